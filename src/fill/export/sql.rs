//! A program as one DuckDB expression. A value that is needed twice is bound by a lambda over a
//! list of one, so the code grows in step with the program.

use std::{cell::RefCell, collections::BTreeMap};

use itertools::Itertools;
use rust_decimal::Decimal;

use super::{
    ExportError,
    expression::{DatePart, Dialect, plus, program::program, regex, text},
};
use crate::fill::{
    SavedColumn,
    language::{
        Op,
        class::Class,
        get_span::Side,
        pattern::Pattern,
        round::{Mode, Round},
    },
    text::PLAIN_LETTERS,
};

/// Holds 19 digits before the point, and leaves room for sums.
const DECIMAL: &str = "DECIMAL(37, 18)";
/// RE2 cannot look ahead, so this non-character is put where an acronym must end.
const HUMP_MARK: &str = "chr(65535)";

pub fn expression(saved: &SavedColumn) -> Result<String, ExportError> {
    let inputs = &saved.inputs;
    if let Some(header) = inputs.iter().find(|name| name.is_empty() || name.contains('\0')) {
        return Err(ExportError::column(header, "SQL has no name for it"));
    }
    if let Some(header) = inputs.iter().duplicates_by(|name| name.to_ascii_lowercase()).next() {
        return Err(ExportError::column(header, "DuckDB does not tell names apart by their case"));
    }
    let cells =
        inputs.iter().map(|name| format!("\"{}\"", name.replace('"', "\"\""))).collect_vec();
    let sql =
        Sql { cells: cells.clone(), variables: RefCell::default(), bound: RefCell::default() };
    program(&sql, saved, &cells)
}

struct Sql {
    cells: Vec<String>,
    variables: RefCell<Vec<String>>,
    /// The variables of the innermost scope, with their values.
    bound: RefCell<Vec<(String, String)>>,
}

impl Sql {
    /// A new name, which hides no column that the program reads.
    fn variable(&self) -> String {
        let mut variables = self.variables.borrow_mut();
        let mut name = format!("v{}", variables.len() + 1);
        while self.cells.iter().any(|cell| cell.trim_matches('"').eq_ignore_ascii_case(&name)) {
            name.push('_');
        }
        variables.push(name.clone());
        name
    }

    fn all_matches(&self, value: &str, regex: &str) -> String {
        format!("regexp_extract_all({value}, {})", self.quote(regex))
    }

    /// What to search, and for what.
    fn search(&self, value: &str, pattern: &Pattern) -> Option<(String, String)> {
        if *pattern != Pattern::Class(Class::Hump) {
            return Some((value.to_owned(), regex::pattern(pattern)?));
        }
        let word = self.quote(regex::PROP_CASE);
        let marked = format!(r"regexp_replace({value}, {word}, {HUMP_MARK} || '\0', 'g')");
        Some((marked, regex::hump(regex::ALL_CAPS)))
    }

    fn matches(&self, value: &str, pattern: &Pattern) -> Option<String> {
        if let Pattern::Field(delimiter) = pattern {
            let fields = format!("string_split({value}, {})", self.quote(delimiter));
            return (!delimiter.is_empty()).then_some(fields);
        }
        let (searched, sought) = self.search(value, pattern)?;
        Some(self.all_matches(&searched, &sought))
    }

    /// Cuts a value into matches, changes each, and joins them again.
    fn map_pieces(&self, value: &str, regex: &str, change: impl Fn(&str) -> String) -> String {
        let (pieces, piece) = (self.all_matches(value, regex), self.variable());
        let changed = format!("list_transform({pieces}, lambda {piece}: {})", change(&piece));
        format!("array_to_string({}, '')", self.bind(&changed))
    }
}

fn decimal(amount: Decimal) -> Option<String> {
    let amount = amount.normalize();
    let fits = amount.scale() <= 18 && amount.abs() < Decimal::from(10_i64.pow(18));
    fits.then(|| format!("CAST('{amount}' AS {DECIMAL})"))
}

impl Dialect for Sql {
    fn refusal(&self) -> &'static str {
        "a SQL expression cannot express it; Python can"
    }

    fn bind(&self, value: &str) -> String {
        let is_name = |names: &[String]| names.iter().any(|name| name == value);
        if is_name(&self.cells) || is_name(&self.variables.borrow()) {
            return value.to_owned();
        }
        let name = self.variable();
        self.bound.borrow_mut().push((name.clone(), value.to_owned()));
        name
    }

    fn scope(&self, body: &dyn Fn() -> Option<String>) -> Option<String> {
        let outer = self.bound.take();
        let code = body();
        let bound = self.bound.replace(outer);
        Some(bound.into_iter().rev().fold(code?, |code, (name, value)| {
            format!("list_transform([{value}], lambda {name}: {code})[1]")
        }))
    }

    /// Control characters are spelled out, so that the expression stays on one line.
    fn quote(&self, text: &str) -> String {
        let mut quoted = String::from("'");
        for c in text.chars() {
            match c {
                '\'' => quoted.push_str("''"),
                _ if c.is_control() => quoted += &format!("' || chr({}) || '", u32::from(c)),
                _ => quoted.push(c),
            }
        }
        quoted + "'"
    }

    fn concat(&self, parts: &[String]) -> String {
        if parts.is_empty() { self.quote("") } else { parts.join(" || ") }
    }

    fn call(&self, name: &str, arguments: &[&str]) -> String {
        format!("{}({})", name.to_ascii_lowercase(), arguments.join(", "))
    }

    fn cell_text(&self, cell: &str) -> String {
        format!("coalesce({cell}, '')")
    }

    fn when(&self, condition: &str, value: &str) -> String {
        format!("CASE WHEN {condition} THEN {value} END")
    }

    fn either(&self, condition: &str, value: &str, otherwise: &str) -> String {
        format!("CASE WHEN {condition} THEN {value} ELSE {otherwise} END")
    }

    fn or_else(&self, value: &str, otherwise: &str) -> String {
        format!("coalesce({value}, {otherwise})")
    }

    fn all(&self, conditions: &[String]) -> String {
        conditions.join(" AND ")
    }

    fn equals(&self, left: &str, right: &str) -> String {
        format!("{left} = {right}")
    }

    fn length(&self, value: &str) -> String {
        format!("length({value})")
    }

    fn slice(&self, value: &str, first: &str, count: &str) -> String {
        format!("substr({value}, {first}, {count})")
    }

    fn count_characters(&self, value: &str) -> String {
        format!("length_grapheme({value})")
    }

    fn slice_characters(&self, value: &str, first: &str, count: &str) -> String {
        format!("substring_grapheme({value}, {first}, {count})")
    }

    fn position(&self, part: &str, value: &str) -> String {
        format!("strpos({value}, {part})")
    }

    fn repeat(&self, text: &str, count: &str) -> String {
        format!("repeat({}, {count})", self.quote(text))
    }

    fn substitute(&self, value: &str, from: &str, to: &str) -> String {
        format!("replace({value}, {}, {})", self.quote(from), self.quote(to))
    }

    fn rewrite(&self, value: &str, regex: &str, replacement: &str) -> String {
        let replacement = self.quote(&replacement.replace('$', "\\"));
        format!("regexp_replace({value}, {}, {replacement}, 'g')", self.quote(regex))
    }

    fn extract(&self, value: &str, regex: &str, index: i16) -> String {
        format!("{}[{index}]", self.all_matches(value, regex))
    }

    fn take(&self, value: &str, pattern: &Pattern, index: i16) -> Option<String> {
        Some(format!("{}[{index}]", self.matches(value, pattern)?))
    }

    fn place(&self, value: &str, pattern: &Pattern, index: i16, side: Side) -> Option<String> {
        let found = self.take(value, pattern, index)?;
        // The text up to the end of the match.
        let through = match pattern {
            Pattern::Text(part) if index == 1 => {
                let position = format!("nullif({}, 0)", self.position(&self.quote(part), value));
                let skipped = if side == Side::Start { 0 } else { part.chars().count() as i64 };
                return Some(plus(&position, skipped - 1));
            }
            Pattern::Field(delimiter) => {
                let fields = self.matches(value, pattern)?;
                format!("array_to_string({fields}[:{index}], {})", self.quote(delimiter))
            }
            _ => {
                let (searched, sought) = self.search(value, pattern)?;
                let stretches = self.all_matches(&searched, &format!("(?s).*?(?:{sought})"));
                let joined = format!("array_to_string({stretches}[:{index}], '')");
                if searched == value {
                    joined
                } else {
                    format!("replace({joined}, {HUMP_MARK}, '')")
                }
            }
        };
        Some(match side {
            Side::Start => format!("(length({through}) - length({found}))"),
            Side::End => self.when(&format!("{found} IS NOT NULL"), &self.length(&through)),
        })
    }

    fn between(&self, value: &str, start: &str, end: &str) -> String {
        let (start, end) = (self.bind(start), self.bind(end));
        let part = self.slice(value, &format!("{start} + 1"), &format!("{end} - {start}"));
        self.when(&format!("{start} <= {end}"), &part)
    }

    fn join_first(&self, value: &str, pattern: &Pattern, count: u8) -> Option<String> {
        let parts = self.bind(&self.matches(value, pattern)?);
        let joined = format!("array_to_string({parts}[:{count}], '')");
        Some(self.when(&format!("len({parts}) >= {count}"), &joined))
    }

    fn each(&self, value: &str, pattern: &Pattern, body: &[Op], separator: &str) -> Option<String> {
        let mut parts = self.matches(value, pattern)?;
        if !body.is_empty() {
            let part = self.variable();
            let changed = body.iter().try_fold(part.clone(), |v, op| text::step(self, &v, op))?;
            parts = format!("list_transform({parts}, lambda {part}: {changed})");
        }
        let parts = self.bind(&parts);
        let is_whole = format!("len({parts}) > 0 AND list_count({parts}) = len({parts})");
        Some(self.when(&is_whole, &format!("array_to_string({parts}, {})", self.quote(separator))))
    }

    fn lookup(&self, value: &str, table: &BTreeMap<String, String>) -> Option<String> {
        let mut entries = table
            .iter()
            .map(|(key, entry)| format!("WHEN {} THEN {}", self.quote(key), self.quote(entry)));
        Some(format!("CASE lower({}) {} END", self.bind(value), entries.join(" ")))
    }

    fn title_case(&self, value: &str) -> String {
        self.map_pieces(value, r"(?s)[\p{L}\p{M}]+|.", |word| text::sentence_case(self, word))
    }

    /// `strip_accents` alone would also take the vowels out of Indic scripts.
    fn unaccent(&self, value: &str) -> Option<String> {
        let accented = r"'[\p{Latin}\p{Greek}\p{Cyrillic}\x{300}-\x{36f}]'";
        let stripped = self.map_pieces(value, "(?s).", |c| {
            let is_accented = format!("regexp_matches({c}, {accented})");
            self.either(&is_accented, &format!("strip_accents({c})"), c)
        });
        let composed = format!("nfc_normalize({stripped})");
        Some(PLAIN_LETTERS.into_iter().fold(composed, |code, (letter, plain)| {
            self.substitute(&code, &letter.to_string(), plain)
        }))
    }

    /// By remainders, because DuckDB divides decimals in floating point.
    fn calculate(&self, plain: &str, round: Option<Round>, added: Decimal) -> Option<String> {
        let mut value = self.bind(&format!("TRY_CAST({plain} || '0' AS {DECIMAL})"));
        if let Some(Round { mode, step, offset }) = round {
            let step = decimal(step)?;
            let rest = self.bind(&format!("({value} - {}) % {step}", decimal(offset)?));
            let outward = match mode {
                Mode::TowardZero => String::new(),
                Mode::Down => format!(" - CASE WHEN {rest} < 0 THEN {step} ELSE 0 END"),
                Mode::Up => format!(" + CASE WHEN {rest} > 0 THEN {step} ELSE 0 END"),
                Mode::Nearest => format!(
                    " + CASE WHEN {rest} + {rest} >= {step} THEN {step} \
                     WHEN {rest} + {rest} <= -{step} THEN -{step} ELSE 0 END"
                ),
            };
            value = format!("{value} - {rest}{outward}");
        }
        if !added.is_zero() {
            value = format!("{value} + {}", decimal(added)?);
        }
        Some(format!("CAST({value} AS VARCHAR)"))
    }

    fn parse_integer(&self, value: &str) -> String {
        format!("TRY_CAST({value} AS BIGINT)")
    }

    fn write_integer(&self, integer: &str, width: usize) -> String {
        format!("printf('%0{width}d', {integer})")
    }

    fn divide(&self, integer: &str, divisor: i64, mode: Mode) -> String {
        let function = match mode {
            Mode::Nearest => "round",
            Mode::Down => "floor",
            Mode::Up => "ceil",
            Mode::TowardZero => "trunc",
        };
        format!("CAST({function}({integer} / {divisor}) AS BIGINT)")
    }

    fn modulo(&self, integer: &str, divisor: i64) -> String {
        format!("(({integer} % {divisor} + {divisor}) % {divisor})")
    }

    fn choose(&self, index: &str, names: &[String]) -> String {
        format!("[{}][{index}]", names.iter().map(|name| self.quote(name)).join(", "))
    }

    fn date(&self, year: &str, month: &str, day: &str) -> String {
        format!("TRY(make_date({year}, {month}, {day}))")
    }

    fn add_days(&self, date: &str, days: &str) -> String {
        format!("TRY({date} + CAST({days} AS INTEGER))")
    }

    fn date_part(&self, date: &str, part: DatePart) -> String {
        let function = match part {
            DatePart::Year => "year",
            DatePart::Month => "month",
            DatePart::Day => "day",
            DatePart::Weekday => "isodow",
            DatePart::Week => "week",
        };
        format!("{function}({date})")
    }
}
