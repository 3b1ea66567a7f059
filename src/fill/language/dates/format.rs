//! A date's format: fields with text between them. It serves for reading and for writing.
//! Its readable form is in `codes`, and its features are in `style`.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    field::{Field, Style},
    moment::{Moment, Parts, USUAL_FIRST_YEAR, Unit},
};

/// A format is matched by recursion, an item at a time.
const MAX_ITEMS: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(untagged, expecting = "a date format holds something that is neither a field nor a text")]
pub enum Item {
    Field(Field),
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Format(pub Vec<Item>);

/// What a format holds.
impl Format {
    pub fn is_sound(&self) -> bool {
        self.0.len() <= MAX_ITEMS && self.fields().next().is_some()
    }

    pub fn fields(&self) -> impl Iterator<Item = Field> + Clone {
        self.0.iter().filter_map(|item| match item {
            Item::Field(field) => Some(*field),
            Item::Text(_) => None,
        })
    }

    pub fn has(&self, unit: Unit) -> bool {
        self.fields().any(|field| field.0 == unit)
    }

    /// Whether it has the hour of a day.
    pub fn is_clock(&self) -> bool {
        self.has(Unit::Hour) || self.has(Unit::Hour12)
    }

    /// Whether it has a total of hours, minutes or seconds.
    pub fn is_duration(&self) -> bool {
        self.fields().any(|field| field.0.is_total())
    }

    /// Whether writing this takes the year, the month or the day, as `unit` says.
    pub fn needs(&self, unit: Unit) -> bool {
        self.fields().any(|field| match field.0 {
            Unit::Year | Unit::ShortYear => unit == Unit::Year,
            Unit::Quarter | Unit::Month => unit == Unit::Month,
            Unit::Day | Unit::NthWeekday => unit == Unit::Day,
            // A weekday or a week takes all three.
            other => !other.is_time(),
        })
    }

    /// What two formats share if they differ only in the order of day, month and short year.
    pub fn key(&self) -> Self {
        let erased = |item: &Item| match item {
            Item::Field(Field(
                Unit::Day | Unit::Month | Unit::ShortYear,
                Style::Plain | Style::Padded,
            )) => Item::Field(Field(Unit::Day, Style::Plain)),
            other => other.clone(),
        };
        Self(self.0.iter().map(erased).collect())
    }

    /// Whether the day comes before the month, if both are digits and the year does not lead.
    pub fn is_day_first(&self) -> Option<bool> {
        let (first, second) = self.fields().filter(|field| !field.0.is_time()).next_tuple()?;
        match (first.0, second.0) {
            (Unit::Day, Unit::Month) if !second.is_name() => Some(true),
            (Unit::Month, Unit::Day) if !first.is_name() => Some(false),
            _ => None,
        }
    }
}

/// Writing and reading.
impl Format {
    /// `None` if the moment lacks one of the fields.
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
    pub fn matches<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (Range<usize>, Parts)> {
        Matches { items: &self.0, text, from: 0 }
    }

    /// Counts from 1, or back from -1.
    pub fn nth(&self, text: &str, index: i16) -> Option<(Range<usize>, Parts)> {
        let steps = usize::from(index.unsigned_abs());
        let skipped =
            if index > 0 { steps - 1 } else { self.matches(text).count().checked_sub(steps)? };
        self.matches(text).nth(skipped)
    }

    /// The match at `index`, if it is a real date.
    pub fn read(&self, text: &str, index: i16) -> Option<Moment> {
        let (_, parts) = self.nth(text, index)?;
        parts.resolve(USUAL_FIRST_YEAR)
    }
}

/// The search for a format in a text.
///
/// **Idea.** It matches as a regular expression would, so that the exporters can print one. A field
/// takes as many digits as it can, and gives some back if the items after it do not match.
///
/// **Invariant.** Matches do not overlap, and none starts or ends inside a run of ASCII digits or
/// letters.
///
/// **Cost.** From each start, the widths of the fields are tried in every combination. A reader has
/// each field only once, and most fields have one or two widths.
struct Matches<'a> {
    items: &'a [Item],
    text: &'a str,
    /// No further match starts before this place.
    from: usize,
}

impl Matches<'_> {
    fn can_start_at(&self, at: usize) -> bool {
        self.text.as_bytes()[at].is_ascii_alphanumeric() && !is_inside_run(self.text, at)
    }

    /// Where `items` end if they match from `at`. The numbers that they read are put in `parts`.
    fn end_of(&self, items: &[Item], at: usize, parts: &mut Parts) -> Option<usize> {
        match items {
            [] => (!is_inside_run(self.text, at)).then_some(at),
            [Item::Text(part), rest @ ..] if self.text[at..].starts_with(part) => {
                self.end_of(rest, at + part.len(), parts)
            }
            [Item::Text(_), ..] => None,
            [Item::Field(field), rest @ ..] => {
                field.read(&self.text[at..]).find_map(|(value, length)| {
                    parts.set(field.0, value);
                    self.end_of(rest, at + length, parts)
                })
            }
        }
    }
}

impl Iterator for Matches<'_> {
    type Item = (Range<usize>, Parts);

    fn next(&mut self) -> Option<Self::Item> {
        while self.from < self.text.len() {
            let start = self.from;
            self.from += 1;
            if !self.can_start_at(start) {
                continue;
            }
            let mut parts = Parts::default();
            if let Some(end) = self.end_of(self.items, start, &mut parts) {
                self.from = self.from.max(end);
                return Some((start..end, parts));
            }
        }
        None
    }
}

/// Whether two ASCII digits, or two ASCII letters, meet at this place.
fn is_inside_run(text: &str, at: usize) -> bool {
    let pair = at.checked_sub(1).and_then(|before| text.as_bytes().get(before..=at));
    pair.is_some_and(|p| p.iter().all(u8::is_ascii_digit) || p.iter().all(u8::is_ascii_alphabetic))
}
