//! The general form as one DuckDB expression. A value that is needed twice is bound by a lambda over a
//! list of one, so the code grows in step with the program.

mod code;

use std::collections::BTreeMap;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::rounding;
use crate::fill::export::{
    ExportError,
    expression::{DatePart, Dialect, plus, program::program, text},
    lower::{Builtin, Code, steps},
    variables::Variables,
};
use crate::fill::{
    SavedColumn,
    language::{
        Op,
        operators::get_span::Side,
        pattern::{
            Pattern,
            class::{self, Class},
        },
        round::{Mode, Round},
    },
    text::PLAIN_LETTERS,
};

/// Holds 19 digits before the point, and leaves room for sums.
const DECIMAL: &str = "DECIMAL(37, 18)";
/// RE2 cannot look ahead, so this non-character is put where an acronym must end.
const HUMP_MARK: &str = "chr(65535)";

/// `cells` holds the code for each input.
pub fn expression(saved: &SavedColumn, cells: &[String]) -> Result<String, ExportError> {
    program(&Sql { variables: Variables::new("v", cells.into()) }, saved, cells)
}

struct Sql {
    variables: Variables,
}

impl Sql {
    fn all_matches(&self, value: &str, regex: &str) -> String {
        format!("regexp_extract_all({value}, {})", self.quote(regex))
    }

    /// What to search, and for what.
    fn search(&self, value: &str, pattern: &Pattern) -> Option<(String, String)> {
        if *pattern != Pattern::Class(Class::Hump) {
            return Some((value.to_owned(), pattern.regex()?));
        }
        let word = self.quote(class::PROP_CASE);
        let marked = format!(r"regexp_replace({value}, {word}, {HUMP_MARK} || '\0', 'g')");
        Some((marked, class::hump(class::ALL_CAPS)))
    }

    /// Cuts a value into matches, changes each, and joins them again.
    fn map_pieces(&self, value: &str, regex: &str, change: impl Fn(&str) -> String) -> String {
        let (pieces, piece) = (self.all_matches(value, regex), self.variables.fresh());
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
    fn call(&self, name: &str, arguments: &[&str]) -> String {
        format!("{}({})", name.to_ascii_lowercase(), arguments.join(", "))
    }

    fn cell_text(&self, cell: &str) -> String {
        format!("coalesce({cell}, '')")
    }

    fn equals(&self, left: &str, right: &str) -> String {
        format!("{left} = {right}")
    }

    fn slice(&self, value: &str, first: &str, count: &str) -> String {
        format!("substr({value}, {first}, {count})")
    }

    fn count_characters(&self, value: &str) -> String {
        format!("length_grapheme({value})")
    }

    fn repeat(&self, text: &str, count: &str) -> String {
        format!("repeat({}, {count})", self.quote(text))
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
            let part = self.variables.fresh();
            let changed = body.iter().try_fold(part.clone(), |v, op| steps::step(self, &v, op))?;
            parts = format!("list_transform({parts}, lambda {part}: {changed})");
        }
        let parts = self.bind(&parts);
        let is_whole = format!("len({parts}) > 0 AND list_count({parts}) = len({parts})");
        Some(self.when(&is_whole, &format!("array_to_string({parts}, {})", self.quote(separator))))
    }

    fn lookup(&self, value: &str, mapping: &BTreeMap<String, String>) -> Option<String> {
        let mut entries = mapping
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

    /// It knows the numeric entities, and the names of Latin-1 and of common punctuation.
    fn unescape_html(&self, value: &str) -> Option<String> {
        let is_common = |text: &str| {
            text.chars().all(|c| matches!(c, '"'..='\'' | '<' | '>' | '\u{a0}'..='ÿ' | '–' | '—' | '‘'..='•' | '…' | '€' | '™'))
        };
        let common = html_escape::NAMED_ENTITIES.iter().filter(|(_, text)| is_common(text));
        let names = common
            .map(|(name, text)| {
                format!("WHEN '&{};' THEN {}", String::from_utf8_lossy(name), self.quote(text))
            })
            .join(" ");
        let character = |piece: &str| {
            let code =
                format!("TRY_CAST(replace(lower(trim({piece}, '&#;')), 'x', '0x') AS INTEGER)");
            let entity = self.either(
                &format!("{piece} LIKE '&#%'"),
                &format!("TRY(chr({code}))"),
                &format!("CASE {piece} {names} END"),
            );
            Some(self.either(&format!("length({piece}) = 1"), piece, &entity))
        };
        self.builtin(
            Builtin::Join,
            &[&self.map(&self.all_matches(value, "(?s)&#?[A-Za-z0-9]+;|."), &character)?, "''"],
        )
    }

    fn percent_decode(&self, value: &str) -> Option<String> {
        Some(format!("TRY(url_decode({}))", self.bind(value)))
    }

    fn percent_encode(&self, value: &str) -> Option<String> {
        Some(format!("url_encode({value})"))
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
        format!("CAST({}({integer} / {divisor}) AS BIGINT)", rounding(mode))
    }

    fn modulo(&self, integer: &str, divisor: i64) -> String {
        format!("(({integer} % {divisor} + {divisor}) % {divisor})")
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
