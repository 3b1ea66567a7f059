//! What SQL and formulas share beyond the lowering of all targets: a program as one expression, and
//! the steps that Python has helpers for.

mod compound;
pub mod date;
mod layout;
pub mod number;
pub mod program;
pub mod text;

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use super::lower::Code;
use crate::fill::language::{
    Op,
    operators::get_span::Side,
    pattern::Pattern,
    round::{Mode, Round},
};

/// A sum in floating point is rounded to so many decimals, which takes away its noise.
pub const SETTLED_DECIMALS: u32 = 9;

/// What a dialect can tell of a whole date. Weeks are those of ISO 8601, and Monday is 1.
#[derive(Clone, Copy)]
pub enum DatePart {
    Year,
    Month,
    Day,
    Weekday,
    Week,
}

/// The code for a cell that holds a date or a time as such, and not as text.
pub struct RealTime {
    /// Whether it does.
    pub test: String,
    pub date: String,
    /// Since midnight.
    pub seconds: String,
    /// Of a duration.
    pub total_seconds: String,
}

/// What the two need beyond [`Code`], whose conventions hold here too.
pub trait Dialect: Code {
    /// A function that has the same name, but for case, in every dialect.
    fn call(&self, name: &str, arguments: &[&str]) -> String;
    /// A cell that may be missing, as text.
    fn cell_text(&self, cell: &str) -> String;
    /// If `value` is a cell that may hold a real date or time.
    fn real_time(&self, _value: &str) -> Option<RealTime> {
        None
    }
    fn equals(&self, left: &str, right: &str) -> String;

    fn slice(&self, value: &str, first: &str, count: &str) -> String;
    /// As a reader counts them, where the engine can.
    fn count_characters(&self, value: &str) -> String {
        self.length(value)
    }
    /// A negative count is none.
    fn repeat(&self, text: &str, count: &str) -> String;

    fn take(&self, value: &str, pattern: &Pattern, index: i16) -> Option<String>;
    /// The length of what comes before one side of a match.
    fn place(&self, value: &str, pattern: &Pattern, index: i16, side: Side) -> Option<String>;
    /// Fails if the places are in the wrong order.
    fn between(&self, value: &str, start: &str, end: &str) -> String;
    fn join_first(&self, value: &str, pattern: &Pattern, count: u8) -> Option<String>;
    fn each(&self, value: &str, pattern: &Pattern, body: &[Op], separator: &str) -> Option<String>;
    fn lookup(&self, value: &str, mapping: &BTreeMap<String, String>) -> Option<String>;
    fn title_case(&self, value: &str) -> String;
    fn unaccent(&self, value: &str) -> Option<String>;
    /// It fails on an entity that the dialect does not know.
    fn unescape_html(&self, value: &str) -> Option<String>;
    fn percent_decode(&self, value: &str) -> Option<String>;
    fn percent_encode(&self, value: &str) -> Option<String>;

    /// Rounds a [plain numeral](number) and adds to it, and gives another.
    fn calculate(&self, plain: &str, round: Option<Round>, added: Decimal) -> Option<String>;
    fn parse_integer(&self, value: &str) -> String;
    fn write_integer(&self, integer: &str, width: usize) -> String;
    fn divide(&self, integer: &str, divisor: i64, mode: Mode) -> String;
    /// Never negative.
    fn modulo(&self, integer: &str, divisor: i64) -> String;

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
