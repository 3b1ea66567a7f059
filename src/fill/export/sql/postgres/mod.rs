//! The general form as one PostgreSQL expression. A value that is needed twice is bound by a
//! subquery. Numbers are `numeric`, and so is a date, in days since 1970.

mod code;
mod regex;

use std::collections::BTreeMap;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::rounding;
use crate::fill::{
    SavedColumn,
    export::{
        ExportError,
        expression::{DatePart, Dialect, plus, program::program, text},
        lower::{Code, steps},
        variables::Variables,
    },
    language::{
        Op,
        operators::get_span::Side,
        pattern::Pattern,
        round::{Mode, Round},
    },
    text::PLAIN_LETTERS,
};

/// Stands for a regular expression that cannot be translated, for which the code is refused.
const UNREADABLE: &str = "'\0'";
/// Further from 1970, a count of days is no date that is written, and might raise an error.
const MAX_DAYS: i64 = 700_000;
const EPOCH: &str = "DATE '1970-01-01'";

/// `cells` holds the code for each input.
pub fn expression(saved: &SavedColumn, cells: &[String]) -> Result<String, ExportError> {
    program(&Postgres { variables: Variables::new("v", cells.into()) }, saved, cells)
}

struct Postgres {
    variables: Variables,
}

fn integer(number: &str) -> String {
    format!("CAST({number} AS integer)")
}

fn numeric(value: &str) -> String {
    format!("CAST({value} AS numeric)")
}

impl Postgres {
    fn regex(&self, regex: &str) -> String {
        regex::translate(regex).map_or(UNREADABLE.into(), |own| self.quote(&own))
    }

    fn pattern_regex(&self, pattern: &Pattern) -> Option<String> {
        let is_read =
            |regex: &String| !matches!(pattern, Pattern::Regex(_)) || self.reads_regex(regex);
        pattern.regex().filter(is_read)
    }

    /// Code that has `value` by a name, in a scope of its own.
    fn with(&self, value: &str, body: &dyn Fn(&str) -> String) -> String {
        self.scope(&|| Some(body(&self.bind(value)))).unwrap_or_default()
    }

    /// Calls a function that takes a text, an expression, where to start and which match.
    fn at_match(&self, function: &str, value: &str, regex: &str, index: i16, more: &str) -> String {
        let regex = self.regex(regex);
        if index > 0 {
            return format!("{function}({value}, {regex}, 1, {index}{more})");
        }
        self.with(value, &|value| {
            let count = plus(&format!("regexp_count({value}, {regex})"), i64::from(index) + 1);
            format!("{function}({value}, {regex}, 1, nullif(greatest({count}, 0), 0){more})")
        })
    }

    fn all_matches(&self, value: &str, regex: &str) -> String {
        let regex = self.regex(regex);
        self.with(value, &|value| {
            let found = format!("regexp_matches({value}, {regex}, 'g')");
            self.when(&format!("{value} IS NOT NULL"), &format!("ARRAY(SELECT ({found})[1])"))
        })
    }

    /// The list that a query gives from the items of another, which it knows by a name and a place.
    fn query(
        &self,
        list: &str,
        query: &dyn Fn(&str, &str, &str) -> Option<String>,
    ) -> Option<String> {
        self.scope(&|| {
            let (list, item, at) =
                (self.bind(list), self.variables.fresh(), self.variables.fresh());
            let source = format!("unnest({list}) WITH ORDINALITY AS items({item}, {at})");
            let items = format!("ARRAY({})", query(&source, &item, &at)?);
            Some(self.when(&format!("{list} IS NOT NULL"), &items))
        })
    }
}

impl Dialect for Postgres {
    fn call(&self, name: &str, arguments: &[&str]) -> String {
        format!("{}({})", name.to_ascii_lowercase(), arguments.join(", "))
    }

    fn cell_text(&self, cell: &str) -> String {
        self.or_else(cell, "''")
    }

    fn equals(&self, left: &str, right: &str) -> String {
        format!("({left}) = ({right})")
    }

    fn slice(&self, value: &str, first: &str, count: &str) -> String {
        self.call("substr", &[value, first, count])
    }

    fn repeat(&self, text: &str, count: &str) -> String {
        self.call("repeat", &[&self.quote(text), count])
    }

    fn take(&self, value: &str, pattern: &Pattern, index: i16) -> Option<String> {
        if !matches!(pattern, Pattern::Field(_)) {
            return (index != 0).then_some(self.extract(
                value,
                &self.pattern_regex(pattern)?,
                index,
            ));
        }
        Some(self.with(&self.matches(value, pattern)?, &|fields| match index {
            0.. => format!("{fields}[{index}]"),
            _ => format!("{fields}[cardinality({fields}) + 1 - {}]", index.unsigned_abs()),
        }))
    }

    fn place(&self, value: &str, pattern: &Pattern, index: i16, side: Side) -> Option<String> {
        let regex = self.pattern_regex(pattern).filter(|_| index != 0)?;
        let end = if side == Side::Start { ", 0" } else { ", 1" };
        Some(format!(
            "(nullif({}, 0) - 1)",
            self.at_match("regexp_instr", value, &regex, index, end)
        ))
    }

    fn between(&self, value: &str, start: &str, end: &str) -> String {
        let (start, end) = (self.bind(start), self.bind(end));
        let part = self.slice(value, &plus(&start, 1), &format!("{end} - {start}"));
        self.when(&format!("{start} <= {end}"), &part)
    }

    fn join_first(&self, value: &str, pattern: &Pattern, count: u8) -> Option<String> {
        let parts = self.bind(&self.matches(value, pattern)?);
        let first = format!("array_to_string({parts}[1:{count}], '')");
        Some(self.when(&format!("cardinality({parts}) >= {count}"), &first))
    }

    fn each(&self, value: &str, pattern: &Pattern, body: &[Op], separator: &str) -> Option<String> {
        let change = |part: &str| {
            body.iter().try_fold(part.into(), |own: String, op| steps::step(self, &own, op))
        };
        let parts = self.bind(&self.map(&self.matches(value, pattern)?, &change)?);
        let all = format!("array_to_string({parts}, {})", self.quote(separator));
        Some(self.when(&format!("cardinality({parts}) > 0"), &all))
    }

    fn lookup(&self, value: &str, mapping: &BTreeMap<String, String>) -> Option<String> {
        let entry = |(key, entry): (&String, &String)| {
            format!("WHEN {} THEN {}", self.quote(key), self.quote(entry))
        };
        Some(format!("CASE lower({value}) {} END", mapping.iter().map(entry).join(" ")))
    }

    fn title_case(&self, value: &str) -> String {
        let words = self.all_matches(value, r"(?s)[\p{L}\p{M}]+|.");
        let changed = self.map(&words, &|word| Some(text::sentence_case(self, word)));
        format!("array_to_string({}, '')", changed.unwrap_or_default())
    }

    fn unaccent(&self, value: &str) -> Option<String> {
        let bare = self.rewrite(&format!("normalize({value}, NFD)"), r"\p{M}", "");
        let spell = |code: String, (letter, plain): (char, &str)| {
            self.substitute(&code, &letter.to_string(), plain)
        };
        Some(PLAIN_LETTERS.into_iter().fold(format!("normalize({bare}, NFC)"), spell))
    }

    fn unescape_html(&self, _value: &str) -> Option<String> {
        None
    }

    fn percent_decode(&self, _value: &str) -> Option<String> {
        None
    }

    fn percent_encode(&self, _value: &str) -> Option<String> {
        None
    }

    fn calculate(&self, plain: &str, round: Option<Round>, added: Decimal) -> Option<String> {
        let mut value = numeric(&format!("{plain} || '0'"));
        if let Some(Round { mode, step, offset }) = round {
            let steps = format!("({value} - ({offset})) / {step}");
            value = format!("{}({steps}) * {step} + ({offset})", rounding(mode));
        }
        // The last term gives it a point.
        Some(format!("CAST({value} + ({added}) + 0.0 AS text)"))
    }

    fn parse_integer(&self, value: &str) -> String {
        numeric(value)
    }

    fn write_integer(&self, integer: &str, width: usize) -> String {
        format!("to_char({integer}, 'FM999999999999999{}')", "0".repeat(width))
    }

    fn divide(&self, integer: &str, divisor: i64, mode: Mode) -> String {
        format!("{}({} / {divisor})", rounding(mode), numeric(integer))
    }

    fn modulo(&self, integer: &str, divisor: i64) -> String {
        format!("mod(mod({integer}, {divisor}) + {divisor}, {divisor})")
    }

    /// `make_date` would raise an error for a day that does not exist.
    fn date(&self, year: &str, month: &str, day: &str) -> String {
        let [years, months, days] = [(year, -1970), (month, -1), (day, -1)]
            .map(|(part, start)| integer(&plus(part, start)));
        let date = format!("CAST({EPOCH} + make_interval({years}, {months}, 0, {days}) AS date)");
        numeric(&format!("{date} - {EPOCH}"))
    }

    fn add_days(&self, date: &str, days: &str) -> String {
        self.with(&format!("{date} + {days}"), &|sum| {
            self.when(&format!("abs({sum}) < {MAX_DAYS}"), sum)
        })
    }

    fn date_part(&self, date: &str, part: DatePart) -> String {
        let field = match part {
            DatePart::Year => "year",
            DatePart::Month => "month",
            DatePart::Day => "day",
            DatePart::Weekday => "isodow",
            DatePart::Week => "week",
        };
        format!("extract({field} FROM {EPOCH} + {})", integer(date))
    }
}
