//! Patterns learned from the column, such as three digits, a dash and four digits.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::class::Class;
use crate::fill::{
    costs::{Feature as F, Features},
    language::{
        delimiter::delimiter_name,
        regex::escape,
        sampler::{CAPITALS, DIGITS, Sampler},
    },
    text::{caseless_kind, is_alphanumeric, neighbours, runs},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Text(String),
    /// As long as it can be; nothing is given back for a later part's sake.
    Run(Class),
    Digits(u8),
    /// Of ASCII.
    Capitals(u8),
}

/// Longer counts share a token.
pub const MAX_NAMED_COUNT: u8 = 12;

impl Part {
    pub fn token(&self) -> String {
        match self {
            Self::Text(text) => delimiter_name(text).into(),
            Self::Run(class) => format!("{class:?}"),
            Self::Digits(count @ ..=MAX_NAMED_COUNT) => format!("Digits_{count}"),
            Self::Capitals(count @ ..=MAX_NAMED_COUNT) => format!("Capitals_{count}"),
            Self::Digits(_) | Self::Capitals(_) => "Far".into(),
        }
    }

    fn is_counted(&self) -> bool {
        matches!(self, Self::Digits(_) | Self::Capitals(_))
    }

    fn end(&self, text: &str, at: usize) -> Option<usize> {
        let counted = |count: u8, test: fn(&u8) -> bool| {
            let end = at + usize::from(count);
            text.as_bytes().get(at..end)?.iter().all(test).then_some(end)
        };
        match self {
            Self::Text(part) => text[at..].starts_with(part).then_some(at + part.len()),
            Self::Run(class) => class.end(text, at),
            Self::Digits(count) => counted(*count, u8::is_ascii_digit),
            Self::Capitals(count) => counted(*count, u8::is_ascii_uppercase),
        }
    }
}

/// A counted part at either end may not touch an ASCII letter, digit or underscore.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shape(pub Vec<Part>);

const MAX_PARTS: usize = 12;

/// Whether a regular expression could match by giving the end of a run to the part after it.
fn gives_back(part: &Part, next: &Part) -> bool {
    match (part, next) {
        (Part::Run(_), Part::Text(text)) => text.starts_with(is_alphanumeric),
        (Part::Run(Class::Number), Part::Run(Class::Word) | Part::Capitals(_))
        | (Part::Run(Class::Word), Part::Run(Class::Number) | Part::Digits(_)) => false,
        (Part::Run(_), _) => true,
        _ => false,
    }
}

impl Shape {
    /// `None` where a regular expression would match otherwise than `end` does.
    pub fn regex(&self) -> Option<String> {
        let parts = &self.0;
        if parts.iter().tuple_windows().any(|(part, next)| gives_back(part, next)) {
            return None;
        }
        let edge = |part: &Part| {
            if matches!(part, Part::Digits(_) | Part::Capitals(_)) { r"\b" } else { "" }
        };
        let piece = |part: &Part| match part {
            Part::Text(text) if !text.is_empty() => Some(escape(text)),
            Part::Run(kind @ (Class::Number | Class::Word)) => kind.regex(),
            Part::Digits(count @ 1..) => Some(format!("[0-9]{{{count}}}")),
            Part::Capitals(count @ 1..) => Some(format!("[A-Z]{{{count}}}")),
            _ => None,
        };
        let pieces = parts.iter().map(piece).collect::<Option<String>>()?;
        Some(format!("{}{pieces}{}", edge(parts.first()?), edge(parts.last()?)))
    }

    pub fn from_mask(mask: &str) -> Option<Self> {
        let (mut parts, mut rest) = (Vec::new(), mask);
        while let Some(c) = rest.chars().next() {
            let (part, after);
            if let Some(end) = rest.strip_prefix("9…") {
                (part, after) = (Part::Run(Class::Number), end);
            } else if let Some(end) = rest.strip_prefix("a…") {
                (part, after) = (Part::Run(Class::Word), end);
            } else {
                after = rest.trim_start_matches(c);
                let run = &rest[..rest.len() - after.len()];
                part = match c {
                    '9' => Part::Digits(run.len().try_into().ok()?),
                    'A' => Part::Capitals(run.len().try_into().ok()?),
                    _ => Part::Text(run.into()),
                };
            }
            parts.push(part);
            rest = after;
        }
        (!parts.is_empty()).then_some(Self(parts))
    }

    /// Generalisations of `text`: with its runs counted, and with runs of any length.
    pub fn learn(text: &str) -> Vec<Self> {
        let runs = runs(text).into_iter().map(|range| &text[range]).collect_vec();
        if runs.len() > MAX_PARTS {
            return Vec::new();
        }
        let part = |run: &str, counted: bool| {
            let count = u8::try_from(run.len()).ok().filter(|_| counted);
            match (run.chars().next().map(caseless_kind), count) {
                (Some('9'), Some(count)) => Part::Digits(count),
                (Some('9'), None) => Part::Run(Class::Number),
                (_, Some(count)) if run.bytes().all(|b| b.is_ascii_uppercase()) => {
                    Part::Capitals(count)
                }
                (Some('a'), _) => Part::Run(Class::Word),
                _ => Part::Text(run.into()),
            }
        };
        [true, false]
            .into_iter()
            .map(|counted| Self(runs.iter().map(|run| part(run, counted)).collect()))
            .filter(|shape| !matches!(shape.0[..], [] | [Part::Run(_) | Part::Text(_)]))
            .dedup()
            .collect()
    }

    /// The end of a match that starts at `at`, or else a place before which none can start.
    pub fn end(&self, text: &str, at: usize) -> Result<usize, usize> {
        let touches = |part: Option<&Part>, neighbour: Option<char>| {
            part.is_some_and(Part::is_counted)
                && neighbour.is_some_and(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        let (first, rest) = self.0.split_first().ok_or(at)?;
        let after_first = first.end(text, at).ok_or(at)?;
        rest.iter()
            .try_fold(after_first, |end, part| part.end(text, end))
            .filter(|&end| end > at && !touches(Some(first), neighbours(text, at).0))
            .filter(|&end| !touches(self.0.last(), neighbours(text, end).1))
            .ok_or(if matches!(first, Part::Run(_)) { after_first } else { at })
    }

    pub fn features(&self) -> Features {
        let is_counted = self.0.iter().any(Part::is_counted);
        Features::of(if is_counted { F::PatternCountedShape } else { F::PatternOpenShape })
    }

    pub fn sample(sampler: &mut Sampler) -> Self {
        let first = if sampler.chance(0.5) { Part::Digits } else { Part::Capitals };
        let (first, link) = (first(sampler.range(1..=4)), Part::Text(sampler.delimiter()));
        Self(vec![first, link, Part::Digits(sampler.range(1..=4))])
    }

    pub fn instance(&self, sampler: &mut Sampler) -> String {
        let part = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Run(class) => class.instance(sampler),
            Part::Digits(count) => sampler.string(DIGITS, usize::from(*count)),
            Part::Capitals(count) => sampler.string(CAPITALS, usize::from(*count)),
        };
        self.0.iter().map(part).collect()
    }
}

/// As a mask: `match of "AA-999"`, with `9…` and `a…` for runs of any length.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mask = self.0.iter().map(|part| match part {
            Part::Text(text) => text.clone(),
            Part::Run(Class::Number) => "9…".into(),
            Part::Run(_) => "a…".into(),
            Part::Digits(count) => "9".repeat(usize::from(*count)),
            Part::Capitals(count) => "A".repeat(usize::from(*count)),
        });
        write!(f, "match of {:?}", mask.collect::<String>())
    }
}
