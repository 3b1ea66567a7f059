//! The steps of short code, and what the engines make of them.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use super::{
    numbers::{Digits, Number},
    patterns, times,
};
use crate::fill::{
    export::Target,
    language::{
        Operator,
        dates::format::Format,
        operators::{get_span::Side, pad::Pad, to_case::ToCase},
        pattern::pick,
        round::Mode,
        term::arithmetic::Sign,
    },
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

#[derive(Clone, PartialEq)]
pub enum Value {
    Text(String),
    Number(Number),
    /// In seconds since 1970. A time alone is on the first day.
    Time(i64),
    Truth(bool),
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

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

    pub fn run(&self, value: &Value, target: Target) -> Result<Value, Miss> {
        match (self, value) {
            (Self::Not, Value::Truth(holds)) => Ok(Value::Truth(!holds)),
            (_, Value::Number(number)) => number.run(self, target),
            (_, Value::Time(seconds)) => times::run(self, *seconds, target),
            (_, Value::Text(text)) => self.on_text(text, target),
            _ => Err(Miss::Unsure),
        }
    }

    fn on_text(&self, text: &str, target: Target) -> Result<Value, Miss> {
        Ok(match self {
            Self::ToNumber => Value::Number(Number::read(text)?),
            Self::ReadTime(layouts) => Value::Time(times::read(text, layouts, target)?),
            Self::Equals(other) => Value::Truth(text == other),
            Self::Contains(part) => Value::Truth(text.contains(part.as_str())),
            Self::Matches(regex) => Value::Truth(patterns::ready(regex, text)?.is_match(text)),
            Self::LongerThan(length) => Value::Truth(counted(text, target)?.len() > *length),
            _ => Value::Text(self.new_text(text, target)?),
        })
    }

    fn new_text(&self, text: &str, target: Target) -> Result<String, Miss> {
        Ok(match self {
            Self::Field(delimiter, index) => {
                places(text, delimiter, *index, target)?;
                let fields: Vec<_> = text.split(delimiter.as_str()).collect();
                (*pick(&fields, *index).ok_or(Miss::Fails)?).into()
            }
            Self::Before(delimiter, index) | Self::After(delimiter, index) => {
                let places = places(text, delimiter, *index, target)?;
                let start = *pick(&places, *index).ok_or(Miss::Fails)?;
                let is_before = matches!(self, Self::Before(..));
                if is_before { &text[..start] } else { &text[start + delimiter.len()..] }.into()
            }
            Self::Left(_) | Self::Right(_) | Self::Middle(..) | Self::Inner(..) => {
                self.slice(&counted(text, target)?)?
            }
            Self::Extract(regex, index) => patterns::extract(regex, text, *index)?,
            Self::JoinAll(regex, separator) => patterns::join_all(regex, text, separator)?,
            Self::Replace(from, to) if !from.is_empty() => text.replace(from.as_str(), to),
            Self::Rewrite(regex, to) => patterns::rewrite(regex, text, to)?,
            Self::Case(case) => in_case(text, *case, target)?,
            Self::CapitalizeWords => {
                let words = text.split(' ').map(|word| in_case(word, ToCase::Sentence, target));
                words.collect::<Result<Vec<_>, _>>()?.join(" ")
            }
            Self::Trim => {
                let trimmed = text.trim_matches(' ');
                sure(trimmed.trim_matches(is_space_somewhere) == trimmed)?;
                sure(!target.is_formula() || !trimmed.contains("  "))?;
                trimmed.into()
            }
            Self::Squeeze => {
                sure(!text.contains(|c| c != ' ' && is_space_somewhere(c)))?;
                text.split_whitespace().collect::<Vec<_>>().join(" ")
            }
            Self::Pad(Pad { side, width, fill }) => {
                let missing = usize::from(*width).saturating_sub(counted(text, target)?.len());
                let filling = fill.to_string().repeat(missing);
                if *side == Side::Start { filling + text } else { text.to_owned() + &filling }
            }
            Self::Lookup(table) => {
                // A spreadsheet compares texts as it sorts them, where some unlike ones are equal.
                let is_plain = |text: &str| text.chars().all(|c| matches!(c, ' '..='~'));
                let are_plain = || is_plain(text) && table.keys().all(|key| is_plain(key));
                sure(!target.is_formula() || are_plain())?;
                table.get(text).ok_or(Miss::Fails)?.clone()
            }
            Self::Around(before, after) => [before, text, after].concat(),
            _ => return Err(Miss::Unsure),
        })
    }

    fn slice(&self, chars: &[char]) -> Result<String, Miss> {
        let length = chars.len();
        let range = match *self {
            Self::Left(count) => 0..count.min(length),
            Self::Right(count) => length.saturating_sub(count)..length,
            Self::Middle(skipped, count) => skipped..length.min(skipped + count),
            Self::Inner(head, tail) => head..length.saturating_sub(tail),
            _ => 0..0,
        };
        // Python's index of one character raises where a slice is empty.
        sure(!range.is_empty())?;
        Ok(chars[range].iter().collect())
    }
}

fn is_space_somewhere(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

/// Excel counts some characters twice.
fn counted(text: &str, target: Target) -> Result<Vec<char>, Miss> {
    sure(!target.is_formula() || text.chars().all(|c| c.len_utf16() == 1))?;
    Ok(text.chars().collect())
}

/// Where a delimiter stands, if that is the same from either end.
fn places(text: &str, delimiter: &str, index: i16, target: Target) -> Result<Vec<usize>, Miss> {
    let places: Vec<_> = text.match_indices(delimiter).map(|found| found.0).collect();
    let from_end = text.rmatch_indices(delimiter).map(|found| found.0);
    sure(!delimiter.is_empty() && !text.is_empty() && from_end.eq(places.iter().rev().copied()))?;
    // Excel has another error for a count that passes the length.
    sure(target != Target::Formula || usize::from(index.unsigned_abs()) <= text.chars().count())?;
    Ok(places)
}

/// Engines agree on Latin and Cyrillic letters that have one plain partner.
fn in_case(text: &str, case: ToCase, target: Target) -> Result<String, Miss> {
    let is_cased = |c: char| c.is_lowercase() || c.is_uppercase();
    let is_plain =
        |c: char| matches!(c, '\0'..='\u{7f}' | 'À'..='ž' | 'Ѐ'..='џ') && !"ßİıĸŉ".contains(c);
    let is_sign = |c: char| !c.is_alphanumeric() && !crate::fill::text::is_mark(c);
    let has_no_case = |c: char| !is_cased(c) && c.to_lowercase().eq([c]);
    sure(text.chars().all(|c| is_plain(c) || has_no_case(c)))?;
    if case == ToCase::Proper {
        // They differ on where a word starts.
        sure(text.chars().all(|c| is_plain(c) || is_sign(c)))?;
        let joins_words = |pair: &[char]| !pair[0].is_alphabetic() && !" -".contains(pair[0]);
        let chars: Vec<_> = text.chars().collect();
        let is_odd = chars.windows(2).any(|pair| joins_words(pair) && pair[1].is_alphabetic());
        sure(!is_odd || !matches!(target, Target::Postgres | Target::Polars))?;
    }
    case.apply(text).map(String::from).ok_or(Miss::Unsure)
}
