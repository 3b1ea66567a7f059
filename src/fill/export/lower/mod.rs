//! The lowering that all targets share: operators as code made of a few primitives.
//!
//! A value that does not exist *fails*: it raises in Python, is `NULL` in SQL and an error in a
//! spreadsheet, and it spreads to whatever uses it. A function that gives `None` has no faithful
//! code to give. Numbers are exact in Python and floating point elsewhere.

mod lists;
mod numbers;
pub mod steps;
mod terms;
mod times;

use std::fmt::Display;

use rust_decimal::Decimal;

pub use self::terms::term;
use super::ExportError;
use crate::fill::language::{
    Op,
    dates::{Reader, format::Format},
    guard::Guard,
    numbers::format::NumberFormat,
    pattern::Pattern,
    round::Mode,
    term::{Type, read_number::ReadNumber, summary::Summary},
};

/// A function that each target has in its own words. Its arguments are named after it.
#[derive(Clone, Copy)]
pub enum Builtin {
    /// `a, b`. It fails where `b` is zero.
    Divide,
    /// `x`, to a whole number, once it has been rounded to `GUARD_DECIMALS`.
    Whole(Mode),
    /// `x`, a sum of exact decimals, without the noise of floating point.
    Settle,
    Absolute,
    /// `x`: the power of ten of its first digit.
    Magnitude,
    PowerOfTen,
    /// `a, b`
    CommonDivisor,
    /// `digits`, which are valid.
    FromBase(u32),
    /// `x`, which is whole and not negative.
    InBase(u32),
    /// `text`, as a number.
    Length,
    /// `year, month, day`, as days since 1970.
    Days,
    /// `days` since 1970.
    Year,
    Month,
    Day,
    /// `text, …`
    List,
    /// `text`
    Chunks(u8),
    /// `first, last`, as a list of texts.
    Series,
    /// `list`, trimmed and without its blank items.
    Tidy,
    Distinct,
    Reverse,
    /// `keys, list`
    SortBy,
    /// `list` of texts for the count, and of numbers for the others.
    Summary(Summary),
    /// `list, separator`
    Join,
}

/// Makes the code for one item of a list from the code that names it.
pub type Body<'a> = &'a dyn Fn(&str) -> Option<String>;

/// What Python has helpers for, and the other targets build from the primitives of [`Code`].
pub trait Compound {
    fn condition(&self, guard: &Guard, value: &str) -> Option<String>;
    /// A step that the shared lowering leaves to each target.
    fn own_step(&self, value: &str, op: &Op) -> Option<String>;
    /// In seconds.
    fn read_time(&self, value: &str, reader: &Reader, of: Type) -> Option<String>;
    /// The seconds are whole, and within the years that are written.
    fn write_time(&self, seconds: &str, of: Type, format: &Format) -> Option<String>;
}

/// Arguments are code, but for those named `text`, `from`, `to`, `names`, `regex` and
/// `replacement`, which the target quotes. Indices count from 1, or back from -1.
pub trait Code: Compound {
    /// The reason that an error gives for a part which the target lacks.
    fn refusal(&self) -> &'static str;
    /// Why the engine would not take this code, if it would not.
    fn objection(&self, _code: &str) -> Option<&'static str> {
        None
    }
    /// Whether the engine reads a program's own regular expression as Showtell does.
    fn reads_regex(&self, _regex: &str) -> bool {
        true
    }

    /// Code that may be repeated in place of `value`, until the innermost scope ends.
    fn bind(&self, value: &str) -> String {
        value.to_owned()
    }
    fn scope(&self, body: &dyn Fn() -> Option<String>) -> Option<String> {
        body()
    }

    /// Fails unless the condition holds.
    fn when(&self, condition: &str, value: &str) -> String;
    fn either(&self, condition: &str, value: &str, otherwise: &str) -> String;
    /// `otherwise` where `value` fails.
    fn or_else(&self, value: &str, otherwise: &str) -> String;
    fn all(&self, conditions: &[String]) -> String;

    fn quote(&self, text: &str) -> String;
    fn concat(&self, parts: &[String]) -> String;
    /// In the engine's own units, as are all places.
    fn length(&self, value: &str) -> String;
    /// As a reader counts them, where the engine can.
    fn slice_characters(&self, value: &str, first: &str, count: &str) -> String;
    /// From 1, of a part that is there.
    fn position(&self, part: &str, value: &str) -> String;
    fn substitute(&self, value: &str, from: &str, to: &str) -> String;
    /// Replaces every match. `$1` stands for the first group.
    fn rewrite(&self, value: &str, regex: &str, replacement: &str) -> String;
    /// A match of a regular expression that has no groups.
    fn extract(&self, value: &str, regex: &str, index: i16) -> String;
    /// The first group of the first match, if the target has a way of its own to get it.
    fn capture(&self, _value: &str, _regex: &str) -> Option<String> {
        None
    }
    fn choose(&self, index: &str, names: &[String]) -> String;

    fn builtin(&self, builtin: Builtin, arguments: &[&str]) -> Option<String>;
    fn constant(&self, constant: Decimal) -> String;
    fn read_number(&self, value: &str, reader: ReadNumber) -> String;
    /// With at most fifteen digits.
    fn write_number(&self, number: &str, format: &NumberFormat) -> Option<String>;
    /// Of a number that has been rounded, so that none of its digits is an artefact of division.
    fn write_rounded(&self, number: &str, format: &NumberFormat) -> Option<String> {
        self.write_number(number, format)
    }

    fn matches(&self, value: &str, pattern: &Pattern) -> Option<String>;
    /// Fails if the body fails on any item.
    fn map(&self, list: &str, body: Body) -> Option<String>;
    fn filter(&self, list: &str, test: Body) -> Option<String>;
}

/// Names `part` if there is no code for it, or the engine would not take the code.
pub fn checked(
    target: &dyn Code,
    part: &dyn Display,
    code: Option<String>,
) -> Result<String, ExportError> {
    let code = code.ok_or_else(|| ExportError::new(part, target.refusal()))?;
    match target.objection(&code) {
        Some(reason) => Err(ExportError::new(part, reason)),
        None => Ok(code),
    }
}
