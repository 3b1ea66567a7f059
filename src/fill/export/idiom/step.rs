//! The steps of short code.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use crate::fill::language::{
    dates::format::Format,
    operators::{pad::Pad, to_case::ToCase},
    round::Mode,
    term::arithmetic::Sign,
};

/// Indices count from 1, or back from -1, and lengths are in code points.
#[derive(Clone)]
pub enum Step {
    Field(String, i16),
    Before(String, i16),
    After(String, i16),
    Left(usize),
    Right(usize),
    /// So many are skipped, and so many taken.
    Middle(usize, usize),
    /// So many are dropped at each end.
    Inner(usize, usize),
    /// A match of a regular expression, or its group if it has one.
    Extract(String, i16),
    /// Every match, with a separator.
    JoinAll(String, String),
    Replace(String, String),
    /// Every match of a regular expression is replaced. `$1` is its first group.
    Rewrite(String, String),
    Case(ToCase),
    /// Each part between spaces in sentence case.
    CapitalizeWords,
    Trim,
    Squeeze,
    Pad(Pad),
    Lookup(BTreeMap<String, String>),
    /// Texts before and after the value.
    Around(String, String),

    ToNumber,
    Compute(Sign, Decimal),
    /// To a multiple of a step.
    Round(Mode, Decimal),
    WriteNumber(Digits),

    /// By the first layout that fits the whole text.
    ReadTime(Vec<Format>),
    /// To a multiple of so many seconds, which divide a day.
    FloorTime(i64),
    AddTime(i64),
    WriteTime(Format),

    Equals(String),
    Contains(String),
    Matches(String),
    LongerThan(usize),
    AtLeast(i32),
    Not,
}

/// How a number is written, with a decimal point and commas between groups.
#[derive(Clone, Copy)]
pub struct Digits {
    /// `None` is as many as it has.
    pub decimals: Option<u8>,
    pub is_grouped: bool,
}

/// Why a step gives no value.
pub enum Miss {
    /// The step has no value in any engine.
    Fails,
    /// The engines differ, or may.
    Unsure,
}

pub fn sure(holds: bool) -> Result<(), Miss> {
    if holds { Ok(()) } else { Err(Miss::Unsure) }
}

impl Step {
    /// Whether there are texts on which it fails.
    pub fn can_fail(&self) -> bool {
        match self {
            Self::Field(_, index) => index.abs() > 1,
            Self::Before(..) | Self::After(..) | Self::Extract(..) | Self::Lookup(_) => true,
            _ => false,
        }
    }

    pub fn regex_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Extract(regex, _)
            | Self::JoinAll(regex, _)
            | Self::Rewrite(regex, _)
            | Self::Matches(regex) => Some(regex),
            _ => None,
        }
    }
}
