//! What the engines make of each step.

use super::{
    numbers::Number,
    patterns,
    step::{Miss, Step, sure},
    times,
};
use crate::fill::{
    export::Target,
    language::{
        Operator,
        dates::moment::DAY,
        operators::{get_span::Side, pad::Pad, to_case::ToCase},
        pattern::pick,
    },
};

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

impl Step {
    pub fn run(&self, value: &Value, target: Target) -> Result<Value, Miss> {
        match (self, value) {
            (Self::Not, Value::Truth(holds)) => Ok(Value::Truth(!holds)),
            (_, Value::Number(number)) => self.on_number(*number, target),
            (_, Value::Time(seconds)) => self.on_time(*seconds, target),
            (_, Value::Text(text)) => self.on_text(text, target),
            _ => Err(Miss::Unsure),
        }
    }

    fn on_number(&self, number: Number, target: Target) -> Result<Value, Miss> {
        match *self {
            Self::Round(mode, step) => number.round(mode, step, target).map(Value::Number),
            Self::WriteNumber(digits) => number.write(digits, target).map(Value::Text),
            Self::AtLeast(least) => Ok(Value::Truth(number.is_at_least(least))),
            _ => Err(Miss::Unsure),
        }
    }

    fn on_time(&self, seconds: i64, target: Target) -> Result<Value, Miss> {
        let moved = match *self {
            Self::FloorTime(size) if size > 0 && DAY % size == 0 => {
                seconds - seconds.rem_euclid(size)
            }
            Self::AddTime(length) => seconds.saturating_add(length),
            Self::WriteTime(ref format) => {
                let mut text = String::new();
                format
                    .write(&times::in_range(seconds, target)?.1, &mut text)
                    .ok_or(Miss::Unsure)?;
                return Ok(Value::Text(text));
            }
            _ => return Err(Miss::Unsure),
        };
        // A time alone is never negative in a spreadsheet.
        sure(!target.is_formula() || !(0..DAY).contains(&seconds) || moved >= 0)?;
        Ok(Value::Time(times::in_range(moved, target)?.0))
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
            Self::Lookup(mapping) => {
                // A spreadsheet compares texts as it sorts them, where some unlike ones are equal.
                let is_plain = |text: &str| text.chars().all(|c| matches!(c, ' '..='~'));
                let are_plain = || is_plain(text) && mapping.keys().all(|key| is_plain(key));
                sure(!target.is_formula() || are_plain())?;
                mapping.get(text).ok_or(Miss::Fails)?.clone()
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
