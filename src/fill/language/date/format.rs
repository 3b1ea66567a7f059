//! A date's layout: fields with text between them. It serves for reading and for writing.

use super::{
    field::{FIELDS, Field, Style},
    moment::{Moment, Parts, USUAL_FIRST_YEAR, Unit},
};
use crate::fill::language::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "a date format holds something that is neither a field nor a text")]
pub enum Item {
    Field(Field),
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Format(pub Vec<Item>);

/// Whether two ASCII digits, or two ASCII letters, meet at this place.
fn is_inside_run(text: &str, at: usize) -> bool {
    let pair = at.checked_sub(1).and_then(|before| text.as_bytes().get(before..=at));
    pair.is_some_and(|p| p.iter().all(u8::is_ascii_digit) || p.iter().all(u8::is_ascii_alphabetic))
}

/// Matches as a regular expression would, and gives the end.
fn matched(items: &[Item], text: &str, at: usize, parts: &mut Parts) -> Option<usize> {
    match items {
        [] => (!is_inside_run(text, at)).then_some(at),
        [Item::Text(part), rest @ ..] => {
            text[at..].starts_with(part).then(|| matched(rest, text, at + part.len(), parts))?
        }
        [Item::Field(field), rest @ ..] => field.read(&text[at..]).find_map(|(value, length)| {
            parts.set(field.0, value);
            matched(rest, text, at + length, parts)
        }),
    }
}

/// A layout is matched by recursion, an item at a time.
const MAX_ITEMS: usize = 64;

/// Stands between two codes that would otherwise read as one, as `M` and `M` do.
const BREAK: &str = "[]";

/// Whether a layout must put this character in quotes.
fn is_reserved(c: char) -> bool {
    c.is_alphabetic() || matches!(c, '[' | '^')
}

impl Format {
    pub fn from_codes(mut rest: &str) -> Option<Self> {
        let (mut items, mut is_quoted) = (Vec::new(), false);
        let fraction = (Field(Unit::Fraction, Style::Plain), "S", F::WritesOtherField);
        while let Some(c) = rest.chars().next() {
            if is_reserved(c) && !is_quoted {
                rest = rest.strip_prefix(BREAK).unwrap_or(rest);
                let codes = FIELDS.iter().chain([&fraction]).filter(|own| rest.starts_with(own.1));
                let (field, code, _) = codes.max_by_key(|own| own.1.len())?;
                items.push(Item::Field(*field));
                rest = &rest[code.len()..];
                continue;
            }
            rest = &rest[c.len_utf8()..];
            if c == '\'' {
                let Some(after) = rest.strip_prefix('\'') else {
                    is_quoted = !is_quoted;
                    continue;
                };
                rest = after;
            }
            match items.last_mut() {
                Some(Item::Text(text)) => text.push(c),
                _ => items.push(Item::Text(c.into())),
            }
        }
        Some(Self(items)).filter(|format| !is_quoted && format.is_sound())
    }

    pub fn parse(text: &mut Scanner) -> Option<Self> {
        text.quoted("a layout such as \"d MMM yyyy\"", Self::from_codes)
    }

    pub fn is_sound(&self) -> bool {
        self.0.len() <= MAX_ITEMS && self.fields().next().is_some()
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> + Clone {
        self.0
            .iter()
            .filter_map(|item| if let Item::Field(field) = item { Some(*field) } else { None })
    }

    pub fn has(&self, unit: Unit) -> bool {
        self.fields().any(|field| field.0 == unit)
    }

    /// Whether writing this takes the year, the month or the day, as `unit` says.
    pub fn needs(&self, unit: Unit) -> bool {
        self.fields().any(|field| match field.0 {
            Unit::Year | Unit::ShortYear => unit == Unit::Year,
            Unit::Quarter | Unit::Month => unit == Unit::Month,
            Unit::Day | Unit::NthWeekday => unit == Unit::Day,
            other => !other.is_time(),
        })
    }

    pub fn write(&self, moment: &Moment, text: &mut String) -> Option<()> {
        for item in &self.0 {
            match item {
                Item::Field(field) => field.write(moment, text)?,
                Item::Text(part) => text.push_str(part),
            }
        }
        Some(())
    }

    /// The matches in `text`, left to right, whether or not they are real dates.
    /// None starts or ends inside a run of ASCII digits or letters.
    pub fn matches(&self, text: &str) -> impl Iterator<Item = (Range<usize>, Parts)> {
        let mut free = 0;
        (0..text.len()).filter_map(move |at| {
            if at < free || !text.as_bytes()[at].is_ascii_alphanumeric() || is_inside_run(text, at)
            {
                return None;
            }
            let mut parts = Parts::default();
            free = matched(&self.0, text, at, &mut parts)?;
            Some((at..free, parts))
        })
    }

    /// Counts from 1, or back from -1.
    pub fn nth(&self, text: &str, index: i16) -> Option<(Range<usize>, Parts)> {
        let steps = usize::from(index.unsigned_abs());
        let skipped =
            if index > 0 { steps - 1 } else { self.matches(text).count().checked_sub(steps)? };
        self.matches(text).nth(skipped)
    }

    pub fn read(&self, text: &str, index: i16) -> Option<Moment> {
        self.nth(text, index)?.1.resolve(USUAL_FIRST_YEAR)
    }

    /// What two layouts share if they differ only in the order of day, month and short year.
    pub fn key(&self) -> Self {
        let erase = |item: &Item| match item {
            Item::Field(field @ Field(Unit::Day | Unit::Month | Unit::ShortYear, _))
                if matches!(field.1, Style::Plain | Style::Padded) =>
            {
                Item::Field(Field(Unit::Day, Style::Plain))
            }
            other => other.clone(),
        };
        Self(self.0.iter().map(erase).collect())
    }

    /// Whether the day comes before the month, if both are digits and the year does not lead.
    pub fn is_day_first(&self) -> Option<bool> {
        let (first, second) = self.fields().filter(|field| !field.0.is_time()).next_tuple()?;
        match (first, second) {
            (Field(Unit::Day, _), month @ Field(Unit::Month, _)) if !month.is_name() => Some(true),
            (month @ Field(Unit::Month, _), Field(Unit::Day, _)) if !month.is_name() => Some(false),
            _ => None,
        }
    }
}

/// Letters that stand for themselves are in single quotes, and a single quote is doubled.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let item = |item: &Item| match item {
            Item::Field(field) => field.to_string(),
            Item::Text(text) => {
                let quote = if text.contains(is_reserved) { "'" } else { "" };
                format!("{quote}{}{quote}", text.replace('\'', "''"))
            }
        };
        let mut codes = String::new();
        for code in self.0.iter().map(item) {
            if code.starts_with(|c: char| c.is_alphabetic() && codes.ends_with(c)) {
                codes += BREAK;
            }
            codes += &code;
        }
        write!(f, "{codes:?}")
    }
}
