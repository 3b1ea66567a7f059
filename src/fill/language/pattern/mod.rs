//! What can be looked for in a string: the paper's types and delimiters, and a few more.

pub mod class;
pub mod known;
pub mod shape;

use std::{fmt, ops::Range};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use self::{
    class::Class,
    known::Known,
    shape::{Part, Shape},
};
use super::{
    delimiter::{DELIMITERS, delimiter_name},
    regex::{self, Regex},
    sampler::Sampler,
    scanner::Scanner,
};
use crate::fill::{
    costs::{Feature as F, Features},
    text::is_alphanumeric,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    Class(Class),
    Text(String),
    /// What lies between two of this delimiter, or an end; it may be empty.
    Field(String),
    Shape(Shape),
    Known(Known),
    Regex(Regex),
}

/// A longer delimiter costs no more.
const LONG_DELIMITER: usize = 4;
/// Each further step of counting adds a little less than the one before.
const STEP_POWER: f32 = 0.85;

pub type Matches = SmallVec<[Range<usize>; 16]>;

impl Pattern {
    /// The paper's `r`.
    pub fn papers() -> impl Iterator<Item = Self> {
        let delimiters = DELIMITERS.iter().map(|(text, _)| Self::Text((*text).into()));
        Class::PAPER.into_iter().map(Self::Class).chain(delimiters)
    }

    pub fn parse(text: &mut Scanner) -> Option<Self> {
        if text.has("field split by") {
            text.string().map(Self::Field)
        } else if text.has("match of") {
            let mask = text.quoted("a mask such as \"AA-999\"", Shape::from_mask).map(Self::Shape);
            mask.or_else(|| Regex::parse(text).map(Self::Regex))
        } else {
            let classes = Class::PAPER.into_iter().chain(Class::ADDED).map(Self::Class);
            let named = classes.chain(Known::ALL.map(Self::Known));
            let found = text.choice(named.map(|pattern| (pattern.to_string(), pattern)));
            found.or_else(|| text.string().map(Self::Text))
        }
    }

    /// As a regular expression. Fields, humps and some shapes have none that every engine reads.
    pub fn regex(&self) -> Option<String> {
        match self {
            Self::Class(class) => class.regex(),
            Self::Text(text) => (!text.is_empty()).then(|| regex::escape(text)),
            Self::Field(_) => None,
            Self::Shape(shape) => shape.regex(),
            Self::Known(known) => Some(known.regex().into()),
            Self::Regex(own) => Some(own.source().into()),
        }
    }

    /// Calls `visit` with each match, left to right and never overlapping, while it says to.
    fn scan(&self, text: &str, mut visit: impl FnMut(Range<usize>) -> bool) {
        let mut at = 0;
        match self {
            Self::Text(part) | Self::Field(part) if part.is_empty() => {}
            Self::Text(part) => {
                while let Some(start) = find(text, at, part) {
                    at = start + part.len();
                    if !visit(start..at) {
                        return;
                    }
                }
            }
            Self::Field(delimiter) => {
                while let Some(end) = find(text, at, delimiter) {
                    if !visit(at..end) {
                        return;
                    }
                    at = end + delimiter.len();
                }
                visit(at..text.len());
            }
            Self::Class(class) => scan_with(text, |at| class.end(text, at).ok_or(at), visit),
            Self::Shape(shape) => scan_with(text, |at| shape.end(text, at), visit),
            Self::Known(known) => _ = regex::matches(known.regex(), text).into_iter().all(visit),
            Self::Regex(own) => _ = regex::matches(own.source(), text).into_iter().all(visit),
        }
    }

    pub fn matches(&self, text: &str) -> Matches {
        let mut found = Matches::new();
        self.scan(text, |range| {
            found.push(range);
            true
        });
        found
    }

    /// Counts from 1, or back from -1.
    pub fn nth(&self, text: &str, index: i16) -> Option<Range<usize>> {
        if index <= 0 {
            return pick(&self.matches(text), index).cloned();
        }
        let (mut left, mut found) = (index, None);
        self.scan(text, |range| {
            left -= 1;
            found = (left == 0).then_some(range);
            left > 0
        });
        found
    }

    pub fn features(&self) -> Features {
        let delimiter = |feature, text: &str| {
            Features::of(feature).with(F::DelimiterLength, text.len().min(LONG_DELIMITER))
        };
        match self {
            Self::Class(class) => class.features(),
            Self::Text(text) if text.contains(is_alphanumeric) => Features::of(F::PatternLabel),
            Self::Text(text) => delimiter(F::PatternDelimiter, text),
            Self::Field(text) if text == " " => Features::of(F::PatternSpacedField),
            Self::Field(text) => delimiter(F::PatternField, text),
            Self::Shape(shape) => shape.features(),
            Self::Known(known) => known.features(),
            Self::Regex(_) => Features::of(F::PatternRegex),
        }
    }

    pub fn token(&self) -> String {
        match self {
            Self::Class(class) => format!("{class:?}"),
            Self::Text(text) => delimiter_name(text).into(),
            Self::Field(text) => format!("Field_{}", delimiter_name(text)),
            Self::Shape(_) => "Shape".into(),
            Self::Known(known) => format!("{known:?}"),
            Self::Regex(_) => "Other".into(),
        }
    }

    /// With a shape's parts spelled out, for where an index follows to end them.
    pub fn tokens(&self) -> Vec<String> {
        let parts = if let Self::Shape(shape) = self { &shape.0[..] } else { &[] };
        [self.token()].into_iter().chain(parts.iter().map(Part::token)).collect()
    }

    /// A string that matches; for a field, its delimiter.
    pub fn instance(&self, sampler: &mut Sampler) -> String {
        match self {
            Self::Class(class) => class.instance(sampler),
            Self::Text(text) | Self::Field(text) => text.clone(),
            Self::Shape(shape) => shape.instance(sampler),
            Self::Known(known) => known.instance(sampler),
            Self::Regex(_) => String::new(),
        }
    }
}

/// Searching for one byte is far quicker to set up than searching for a string.
fn find(text: &str, from: usize, part: &str) -> Option<usize> {
    let offset = match part.as_bytes() {
        [byte] => text.as_bytes()[from..].iter().position(|b| b == byte),
        _ => text[from..].find(part),
    };
    offset.map(|offset| from + offset)
}

/// `end` gives a match's end, or else a place before which no match can start.
fn scan_with(
    text: &str,
    end: impl Fn(usize) -> Result<usize, usize>,
    mut visit: impl FnMut(Range<usize>) -> bool,
) {
    let mut at = 0;
    while let Some(c) = text[at..].chars().next() {
        at = match end(at) {
            Ok(end) if !visit(at..end) => return,
            Ok(end) | Err(end) => end.max(at + c.len_utf8()),
        };
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Class(class) => write!(f, "{class}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Field(text) => write!(f, "field split by {text:?}"),
            Self::Shape(shape) => write!(f, "{shape}"),
            Self::Known(known) => f.write_str(known.name()),
            Self::Regex(own) => write!(f, "match of {own}"),
        }
    }
}

pub fn pick<T>(items: &[T], index: i16) -> Option<&T> {
    let steps = usize::from(index.unsigned_abs());
    items.get(if index > 0 { steps - 1 } else { items.len().checked_sub(steps)? })
}

/// The indices, from either end and no further than `reach`, of item `place` among `count`.
pub fn indices(place: usize, count: usize, reach: usize) -> impl Iterator<Item = i16> {
    let forward = (place < reach).then(|| place as i16 + 1);
    forward.into_iter().chain((count - place <= reach).then(|| -((count - place) as i16)))
}

/// People count a little from the front, and less from the back.
pub fn counting(index: i16) -> Features {
    let steps = f32::from(index.unsigned_abs().max(1) - 1).powf(STEP_POWER);
    if index > 0 {
        Features::none().with(F::StepsFromStart, steps)
    } else {
        Features::of(F::FromEnd).with(F::StepsFromEnd, steps)
    }
}

/// A number as a token. The vocabulary ends at the paper's 100.
pub fn number_token(number: i16) -> String {
    if number.unsigned_abs() > 100 { "Far".into() } else { number.to_string() }
}

pub fn ordinal_suffix(number: i64) -> &'static str {
    match (number % 10, number / 10 % 10) {
        (_, 1) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    }
}

/// An index in words.
pub struct Nth(pub i16);

impl Nth {
    pub fn parse(text: &mut Scanner) -> Option<i16> {
        text.choice([("first", 1), ("second", 2), ("third", 3), ("last", -1)]).or_else(|| {
            let steps = text.attempt(|text| text.number::<i16>().filter(|&steps| steps > 0))?;
            text.choice(["st", "nd", "rd", "th"].map(|suffix| (suffix, ())))?;
            Some(if text.has("-last") { -steps } else { steps })
        })
    }
}

impl fmt::Display for Nth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let steps = i64::from(self.0).abs();
        match self.0 {
            1 => write!(f, "first"),
            -1 => write!(f, "last"),
            ..=-2 => write!(f, "{steps}{}-last", ordinal_suffix(steps)),
            _ => write!(f, "{steps}{}", ordinal_suffix(steps)),
        }
    }
}

/// Random patterns.
impl Sampler {
    pub fn class(&mut self) -> Class {
        let added = !self.paper && self.chance(0.5);
        self.choose(if added { &Class::ADDED[..] } else { &Class::PAPER[..] })
    }

    /// The paper's `r`: a type or a delimiter.
    pub fn landmark(&mut self) -> Pattern {
        if self.chance(0.5) {
            Pattern::Class(self.class())
        } else {
            Pattern::Text(self.delimiter())
        }
    }

    /// The paper's `t`, or beyond the paper also a field or a learned pattern.
    pub fn token(&mut self) -> Pattern {
        match if self.paper { 9 } else { self.range(0..10) } {
            0 => Pattern::Shape(Shape::sample(self)),
            1 if self.chance(0.5) => Pattern::Known(self.choose(&Known::ALL)),
            1..4 => Pattern::Field(self.delimiter()),
            _ => Pattern::Class(self.class()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_scanners_match_as_their_regular_expressions_do() {
        let alphabet: Vec<char> = "abzABZ019 .,-'’_\t\u{a0}éÉß\u{301}Жж東ก😀".chars().collect();
        let mut sampler = Sampler::new(5, 20);
        for _ in 0..2_000 {
            let text: String = (0..12).map(|_| sampler.choose(&alphabet)).collect();
            // A shape's word boundary is that of ASCII, and the crate's is Unicode's.
            let ascii: String = text.chars().filter(char::is_ascii).collect();
            let classes = Class::PAPER
                .into_iter()
                .chain(Class::ADDED)
                .map(|class| (Pattern::Class(class), &text));
            let shapes = Shape::learn(&ascii[..ascii.len().min(3)])
                .into_iter()
                .map(|shape| (Pattern::Shape(shape), &ascii));
            for (pattern, text) in classes.chain(shapes) {
                let Some(source) = pattern.regex() else { continue };
                assert_eq!(
                    pattern.matches(text).to_vec(),
                    regex::matches(&source, text),
                    "{pattern} in {text:?}"
                );
            }
        }
    }
}
