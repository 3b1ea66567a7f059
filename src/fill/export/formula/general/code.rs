//! The shared lowering's primitives in a formula. A value that fails is an error. A list is one
//! text with ␂ before each item, so it can be split, counted and joined, but not looped over.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::{Application, pattern_regex};
use crate::fill::{
    export::{
        Target,
        expression::{Dialect, SETTLED_DECIMALS, date, number},
        formula,
        lower::{Body, Builtin, Code},
    },
    language::{
        numbers::format::NumberFormat,
        pattern::Pattern,
        regex::SPACES,
        term::{read_number::ReadNumber, rounding::GUARD_DECIMALS, summary::Summary},
    },
};

/// Of those that `LET` takes.
const MAX_NAMES: usize = 126;

impl Code for Application<'_> {
    fn refusal(&self) -> &'static str {
        "a formula cannot express it; SQL or Python can"
    }

    fn objection(&self, code: &str) -> Option<&'static str> {
        let is_sheets = self.notation.target == Target::Sheets;
        if is_sheets && [r"\p", r"\P", "(?!"].iter().any(|part| code.contains(part)) {
            return Some("Google Sheets cannot read its regular expression");
        }
        self.notation.objection(code)
    }

    /// All names are in one `LET`, where a value that fails harms only the code that uses it.
    fn bind(&self, value: &str) -> String {
        let has_room = !self.is_calc() && self.variables.count() < MAX_NAMES;
        if has_room { self.variables.bind(value) } else { value.into() }
    }

    fn quote(&self, text: &str) -> String {
        self.concat(&formula::strings(text))
    }

    fn concat(&self, parts: &[String]) -> String {
        if parts.is_empty() { "\"\"".to_owned() } else { parts.join(" & ") }
    }

    fn when(&self, condition: &str, value: &str) -> String {
        self.either(condition, value, "NA()")
    }

    fn either(&self, condition: &str, value: &str, otherwise: &str) -> String {
        self.call("IF", &[condition, value, otherwise])
    }

    fn or_else(&self, value: &str, otherwise: &str) -> String {
        self.call("IFERROR", &[value, otherwise])
    }

    fn all(&self, conditions: &[String]) -> String {
        match conditions {
            [only] => only.clone(),
            _ => self.call("AND", &conditions.iter().map(String::as_str).collect_vec()),
        }
    }

    fn length(&self, value: &str) -> String {
        self.call("LEN", &[value])
    }

    fn position(&self, part: &str, value: &str) -> String {
        self.call("FIND", &[part, value])
    }

    fn substitute(&self, value: &str, from: &str, to: &str) -> String {
        self.call("SUBSTITUTE", &[value, &self.quote(from), &self.quote(to)])
    }

    fn rewrite(&self, value: &str, regex: &str, replacement: &str) -> String {
        let (regex, replacement) = (self.regex(regex), self.quote(replacement));
        if self.is_calc() {
            return self.call("REGEX", &[value, &regex, &replacement, "\"g\""]);
        }
        self.call("REGEXREPLACE", &[&self.searched(value), &regex, &replacement])
    }

    fn extract(&self, value: &str, regex: &str, index: i16) -> String {
        let count = index.unsigned_abs();
        let (stretch, surplus) = match index {
            1 => return self.first_match(value, regex),
            2.. => (format!("^(?:[^␃]*␃){{{count}}}"), "(?s).*␂|␃"),
            _ => (format!(r"(?:␂[^␂]*){{{count}}}\z"), "(?s)␂|␃.*"),
        };
        self.rewrite(&self.first_match(&self.mark(value, regex), &stretch), surplus, "")
    }

    fn choose(&self, index: &str, names: &[String]) -> String {
        let names = names.iter().map(|name| self.quote(name)).collect_vec();
        let arguments = [index].into_iter().chain(names.iter().map(String::as_str));
        self.call("CHOOSE", &arguments.collect_vec())
    }

    fn slice_characters(&self, value: &str, first: &str, count: &str) -> String {
        self.slice(value, first, count)
    }

    fn builtin(&self, builtin: Builtin, arguments: &[&str]) -> Option<String> {
        let (first, second) = (arguments[0], arguments.get(1).copied().unwrap_or_default());
        let rounded =
            |value: &str, decimals: u32| self.call("ROUND", &[value, &decimals.to_string()]);
        Some(match builtin {
            Builtin::Divide => format!("({first} / {second})"),
            Builtin::Whole(mode) => self.whole(&rounded(first, GUARD_DECIMALS), mode),
            Builtin::Settle => rounded(first, SETTLED_DECIMALS),
            Builtin::Absolute => self.call("ABS", &[first]),
            // The logarithm of zero is an error, and any other error shows where the value is used.
            Builtin::Magnitude => {
                self.or_else(&format!("INT({})", rounded(&format!("LOG10(ABS({first}))"), 14)), "0")
            }
            Builtin::PowerOfTen => self.call("POWER", &["10", first]),
            Builtin::CommonDivisor => self.call("GCD", arguments),
            Builtin::FromBase(base) => self.call("DECIMAL", &[first, &base.to_string()]),
            Builtin::InBase(base) => self.call("BASE", &[first, &base.to_string()]),
            Builtin::Length => self.length(first),
            Builtin::Days | Builtin::Year | Builtin::Month | Builtin::Day => {
                date::builtin(self, builtin, arguments)?
            }
            Builtin::List => self.concat(
                &arguments.iter().flat_map(|&item| [self.quote("␂"), item.into()]).collect_vec(),
            ),
            Builtin::Chunks(size) => self.rewrite(first, &format!("(?s)(.{{1,{size}}})"), "␂$1"),
            Builtin::Tidy => {
                let marks = self.rewrite(first, &format!("[{SPACES}]*␂[{SPACES}␂]*"), "␂");
                self.rewrite(&marks, &format!(r"[{SPACES}␂]+\z"), "")
            }
            Builtin::Summary(Summary::Count) => self.length(&self.rewrite(first, "[^␂]+", "")),
            Builtin::Join => self
                .call("SUBSTITUTE", &[&self.slice(first, "2", "32767"), &self.quote("␂"), second]),
            Builtin::Series
            | Builtin::Distinct
            | Builtin::Reverse
            | Builtin::SortBy
            | Builtin::Summary(_) => return None,
        })
    }

    /// As a quotient of whole numbers, which reads the same whatever the decimal mark is.
    fn constant(&self, constant: Decimal) -> String {
        match constant.normalize() {
            whole if whole.scale() == 0 => format!("({whole})"),
            other => format!("({} / 1{})", other.mantissa(), "0".repeat(other.scale() as usize)),
        }
    }

    fn read_number(&self, value: &str, reader: ReadNumber) -> String {
        self.number_value(&number::append(self, &number::read(self, value, reader), "0"))
    }

    fn write_number(&self, number: &str, format: &NumberFormat) -> Option<String> {
        let digits = self.substitute(&self.call("FIXED", &[number, "15", "TRUE"]), ",", ".");
        number::write_computed(self, self.first_match(&digits, r"^-?[0-9]{1,15}\.[0-9]*\z"), format)
    }

    fn matches(&self, value: &str, pattern: &Pattern) -> Option<String> {
        Some(match pattern {
            Pattern::Field(delimiter) if delimiter.is_empty() => return None,
            Pattern::Field(delimiter) => {
                self.concat(&[self.quote("␂"), self.substitute(value, delimiter, "␂")])
            }
            _ => self.rewrite(
                &self.concat(&[self.quote("␃"), self.mark(value, &pattern_regex(pattern)?)]),
                "␃[^␂]*",
                "",
            ),
        })
    }

    fn map(&self, _list: &str, _body: Body) -> Option<String> {
        None
    }

    fn filter(&self, _list: &str, _test: Body) -> Option<String> {
        None
    }
}
