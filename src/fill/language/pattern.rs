//! What can be looked for in a string: the paper's types and delimiters, and a few more.

use std::{fmt, ops::Range};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    class::Class,
    sampler::Sampler,
    scanner::Scanner,
    shape::{Part, Shape},
};
use crate::fill::text::is_alphanumeric;

#[rustfmt::skip]
pub const DELIMITERS: [(&str, &str); 22] = [
    (" ", "Space"), ("-", "Dash"), ("&", "Ampersand"), (",", "Comma"), (".", "Dot"),
    ("?", "Question"), ("!", "Bang"), ("@", "At"), ("(", "LeftParen"), (")", "RightParen"),
    ("[", "LeftBracket"), ("]", "RightBracket"), ("%", "Percent"), ("{", "LeftBrace"),
    ("}", "RightBrace"), ("/", "Slash"), (":", "Colon"), (";", "Semicolon"), ("$", "Dollar"),
    ("#", "Hash"), ("\"", "Quote"), ("'", "Apostrophe"),
];

#[rustfmt::skip]
const ADDED_DELIMITERS: [(&str, &str); 14] = [
    ("", "Nothing"), ("_", "Underscore"), ("|", "Bar"), ("\\", "Backslash"), ("=", "Equals"),
    ("+", "Plus"), ("<", "Less"), (">", "Greater"), ("*", "Star"), (", ", "CommaSpace"),
    (". ", "DotSpace"), (": ", "ColonSpace"), ("; ", "SemicolonSpace"), (" - ", "SpacedDash"),
];

pub fn named_delimiters() -> impl Iterator<Item = &'static str> + Clone {
    DELIMITERS.into_iter().chain(ADDED_DELIMITERS).map(|(text, _)| text)
}

/// The network's name for a delimiter. Any other text gets a placeholder.
pub fn delimiter_name(text: &str) -> &'static str {
    let mut named = DELIMITERS.iter().chain(&ADDED_DELIMITERS);
    named.find(|(delimiter, _)| *delimiter == text).map_or("Other", |(_, name)| name)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    Class(Class),
    Text(String),
    /// What lies between two of this delimiter, or an end; it may be empty.
    Field(String),
    Shape(Shape),
}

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
            text.quoted("a mask such as \"AA-999\"", Shape::from_mask).map(Self::Shape)
        } else {
            Class::parse(text).map(Self::Class).or_else(|| text.string().map(Self::Text))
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

    pub fn cost(&self) -> f32 {
        match self {
            Self::Class(class) => class.cost(),
            Self::Text(text) if text.contains(is_alphanumeric) => 1.3,
            Self::Text(text) => 0.55 + 0.05 * text.len().min(4) as f32,
            Self::Field(text) if text == " " => 1.1,
            Self::Field(text) => 0.7 + 0.05 * text.len().min(4) as f32,
            Self::Shape(shape) => shape.cost(),
        }
    }

    pub fn token(&self) -> String {
        match self {
            Self::Class(class) => format!("{class:?}"),
            Self::Text(text) => delimiter_name(text).into(),
            Self::Field(text) => format!("Field_{}", delimiter_name(text)),
            Self::Shape(_) => "Shape".into(),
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
pub fn index_cost(index: i16) -> f32 {
    let steps = f32::from(index.unsigned_abs().max(1) - 1);
    if index > 0 { 0.42 * steps.powf(0.85) } else { 0.1 + 0.6 * steps.powf(0.85) }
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
