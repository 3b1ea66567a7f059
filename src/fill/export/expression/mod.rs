//! What SQL and formulas share: a program as one expression, built from a dialect's primitives.
//!
//! A value that does not exist *fails*: it is `NULL` in SQL and an error in a spreadsheet, and
//! either spreads to whatever uses it. A function that gives `None` has no faithful code to give.

mod date;
mod layout;
pub mod number;
pub mod program;
pub mod regex;
pub mod text;

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use crate::fill::language::{
    Op,
    get_span::Side,
    pattern::Pattern,
    round::{Mode, Round},
};

/// What a dialect can tell of a whole date. Weeks are those of ISO 8601, and Monday is 1.
#[derive(Clone, Copy)]
pub enum DatePart {
    Year,
    Month,
    Day,
    Weekday,
    Week,
}

/// Arguments are code, but for those named `text`, `from`, `to`, `separator`, `names`, `table`,
/// `regex` and `replacement`, which the dialect quotes. Indices count from 1, or back from -1.
pub trait Dialect {
    /// The reason that an error gives for a part which the dialect lacks.
    fn refusal(&self) -> &'static str;
    /// Why the engine would not take this code, if it would not.
    fn objection(&self, _code: &str) -> Option<&'static str> {
        None
    }

    /// Code that may be repeated in place of `value`, until the innermost scope ends.
    fn bind(&self, value: &str) -> String {
        value.to_owned()
    }
    fn scope(&self, body: &dyn Fn() -> Option<String>) -> Option<String> {
        body()
    }

    fn quote(&self, text: &str) -> String;
    fn concat(&self, parts: &[String]) -> String;
    /// A function that has the same name, but for case, in every dialect.
    fn call(&self, name: &str, arguments: &[&str]) -> String;
    /// A cell that may be missing, as text.
    fn cell_text(&self, cell: &str) -> String;

    /// Fails unless the condition holds.
    fn when(&self, condition: &str, value: &str) -> String;
    fn either(&self, condition: &str, value: &str, otherwise: &str) -> String;
    /// `otherwise` where `value` fails.
    fn or_else(&self, value: &str, otherwise: &str) -> String;
    fn all(&self, conditions: &[String]) -> String;
    fn equals(&self, left: &str, right: &str) -> String;

    /// In the engine's own units, as are `slice` and all places.
    fn length(&self, value: &str) -> String;
    fn slice(&self, value: &str, first: &str, count: &str) -> String;
    /// As a reader counts them, where the engine can.
    fn count_characters(&self, value: &str) -> String {
        self.length(value)
    }
    fn slice_characters(&self, value: &str, first: &str, count: &str) -> String {
        self.slice(value, first, count)
    }
    /// From 1, of a part that is there.
    fn position(&self, part: &str, value: &str) -> String;
    /// A negative count is none.
    fn repeat(&self, text: &str, count: &str) -> String;
    fn substitute(&self, value: &str, from: &str, to: &str) -> String;
    /// Replaces every match. `$1` stands for the first group.
    fn rewrite(&self, value: &str, regex: &str, replacement: &str) -> String;
    /// A match of a regular expression that has no groups.
    fn extract(&self, value: &str, regex: &str, index: i16) -> String;

    fn take(&self, value: &str, pattern: &Pattern, index: i16) -> Option<String>;
    /// The length of what comes before one side of a match.
    fn place(&self, value: &str, pattern: &Pattern, index: i16, side: Side) -> Option<String>;
    /// Fails if the places are in the wrong order.
    fn between(&self, value: &str, start: &str, end: &str) -> String;
    fn join_first(&self, value: &str, pattern: &Pattern, count: u8) -> Option<String>;
    fn each(&self, value: &str, pattern: &Pattern, body: &[Op], separator: &str) -> Option<String>;
    fn lookup(&self, value: &str, table: &BTreeMap<String, String>) -> Option<String>;
    fn title_case(&self, value: &str) -> String;
    fn unaccent(&self, value: &str) -> Option<String>;

    /// Rounds a [plain numeral](number) and adds to it, and gives another.
    fn calculate(&self, plain: &str, round: Option<Round>, added: Decimal) -> Option<String>;
    fn parse_integer(&self, value: &str) -> String;
    fn write_integer(&self, integer: &str, width: usize) -> String;
    fn divide(&self, integer: &str, divisor: i64, mode: Mode) -> String;
    /// Never negative.
    fn modulo(&self, integer: &str, divisor: i64) -> String;
    fn choose(&self, index: &str, names: &[String]) -> String;

    /// A day that does not exist fails, or falls in another month.
    fn date(&self, year: &str, month: &str, day: &str) -> String;
    fn add_days(&self, date: &str, days: &str) -> String;
    fn date_part(&self, date: &str, part: DatePart) -> String;
}

/// `value` plus a constant, as one operand.
pub fn plus(value: &str, amount: i64) -> String {
    match amount {
        0 => value.to_owned(),
        1.. => format!("({value} + {amount})"),
        _ => format!("({value} - {})", amount.unsigned_abs()),
    }
}
