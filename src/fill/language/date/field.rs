//! One unit of a date, as digits or as an English name.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

use super::moment::{Moment, Unit};
use crate::fill::language::pattern::ordinal_suffix;

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
];
const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// All the styles of name read alike: in full, by three letters, or as `Sept`, `Tues` and `Thurs`,
/// in any case. `p.m` is read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Style {
    Plain,
    Padded,
    Ordinal,
    Short,
    Long,
    ShortUpper,
    LongUpper,
    ShortLower,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Field(pub Unit, pub Style);

/// The fields that are written, with their codes in a readable format and their priors.
#[rustfmt::skip]
pub const FIELDS: [(Field, &str, f32); 36] = {
    use {Style::*, Unit::*};
    [
        (Field(Year, Padded), "yyyy", 0.3), (Field(ShortYear, Padded), "yy", 1.3),
        (Field(Quarter, Plain), "Q", 2.0),
        (Field(Month, Plain), "M", 0.5), (Field(Month, Padded), "MM", 0.4),
        (Field(Month, Short), "MMM", 0.3), (Field(Month, Long), "MMMM", 0.35),
        (Field(Month, ShortUpper), "^MMM", 0.8), (Field(Month, LongUpper), "^MMMM", 0.9),
        (Field(Day, Plain), "d", 0.45), (Field(Day, Padded), "dd", 0.45), (Field(Day, Ordinal), "do", 0.6),
        (Field(Weekday, Short), "EEE", 0.4), (Field(Weekday, Long), "EEEE", 0.4),
        (Field(Weekday, ShortUpper), "^EEE", 0.9), (Field(Weekday, Plain), "e", 2.8),
        (Field(NthWeekday, Plain), "F", 2.4),
        (Field(DayOfYear, Plain), "D", 2.0), (Field(DayOfYear, Padded), "DDD", 2.2),
        (Field(Week, Plain), "w", 1.8), (Field(Week, Padded), "ww", 1.7), (Field(WeekYear, Padded), "YYYY", 0.9),
        (Field(Hour, Plain), "H", 0.45), (Field(Hour, Padded), "HH", 0.4),
        (Field(Hour12, Plain), "h", 0.4), (Field(Hour12, Padded), "hh", 0.7),
        (Field(Meridiem, Short), "AM", 0.1), (Field(Meridiem, ShortLower), "am", 0.1),
        (Field(Minute, Padded), "mm", 0.3), (Field(Minute, Plain), "m", 0.9),
        (Field(Second, Padded), "ss", 0.35), (Field(Second, Plain), "s", 1.0),
        (Field(TotalHours, Plain), "[h]", 1.3), (Field(TotalHours, Padded), "[hh]", 1.5),
        (Field(TotalMinutes, Plain), "[m]", 1.5), (Field(TotalSeconds, Plain), "[s]", 1.5),
    ]
};

impl Field {
    fn names(self) -> &'static [&'static str] {
        match self.0 {
            Unit::Month => &MONTHS,
            Unit::Weekday => &WEEKDAYS,
            Unit::Meridiem => &["AM", "PM"],
            _ => &[],
        }
    }

    pub fn is_name(self) -> bool {
        !matches!(self.1, Style::Plain | Style::Padded | Style::Ordinal)
    }

    pub fn padded_width(self) -> usize {
        match self.0 {
            Unit::Year | Unit::WeekYear => 4,
            Unit::DayOfYear => 3,
            _ => 2,
        }
    }

    pub fn cost(self) -> f32 {
        FIELDS.iter().find(|(field, ..)| *field == self).map_or(3.0, |&(.., cost)| cost)
    }

    pub fn write(self, moment: &Moment, text: &mut String) -> Option<()> {
        let value = moment.get(self.0)?;
        let long = || self.names().get(usize::try_from(value - 1).ok()?).copied();
        let short = || long().map(|name| name.get(..3).unwrap_or(name));
        match self.1 {
            Style::Plain => write!(text, "{value}").ok()?,
            Style::Padded => write!(text, "{value:00$}", self.padded_width()).ok()?,
            Style::Ordinal => write!(text, "{value}{}", ordinal_suffix(value)).ok()?,
            Style::Short => text.push_str(short()?),
            Style::Long => text.push_str(long()?),
            Style::ShortUpper => text.push_str(&short()?.to_uppercase()),
            Style::LongUpper => text.push_str(&long()?.to_uppercase()),
            Style::ShortLower => text.push_str(&short()?.to_lowercase()),
        }
        Some(())
    }

    /// The value that `text` starts with and its length, for each way of reading it, longest first.
    pub fn read(self, text: &str) -> impl Iterator<Item = (i32, usize)> {
        let digits = text.bytes().take(10).take_while(u8::is_ascii_digit).count();
        let widths = match self.1 {
            Style::Padded => self.padded_width()..self.padded_width() + 1,
            _ if self.is_name() => 0..0,
            _ => 1..self.0.max_digits() + 1,
        };
        let numbers = widths.rev().filter(move |&width| width <= digits).filter_map(move |width| {
            let suffix =
                |s: &str| ["st", "nd", "rd", "th"].iter().any(|x| x.eq_ignore_ascii_case(s));
            let length = match self.1 {
                Style::Ordinal => {
                    text.get(width..width + 2).filter(|s| suffix(s)).map(|_| width + 2)?
                }
                _ => width,
            };
            Some((text[..width].parse().ok()?, length))
        });
        numbers.chain(self.is_name().then(|| self.read_name(text)).flatten())
    }

    fn read_name(self, text: &str) -> Option<(i32, usize)> {
        if self.0 == Unit::Meridiem
            && let Some(start) = text.get(..3)
            && let Some(half) =
                ["a.m", "p.m"].iter().position(|name| name.eq_ignore_ascii_case(start))
        {
            return Some((half as i32 + 1, 3));
        }
        let word = &text[..text.bytes().take(10).take_while(u8::is_ascii_alphabetic).count()];
        let is_clipped = word.len() == 3
            || ["sept", "tues", "thurs"].iter().any(|w| w.eq_ignore_ascii_case(word));
        let is_named = |name: &&str| {
            let name = if is_clipped { name.get(..word.len()).unwrap_or(name) } else { name };
            name.eq_ignore_ascii_case(word)
        };
        Some((self.names().iter().position(is_named)? as i32 + 1, word.len()))
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let unwritten = if self.0 == Unit::Fraction { "S" } else { "?" };
        f.write_str(
            FIELDS.iter().find(|(field, ..)| field == self).map_or(unwritten, |(_, code, _)| code),
        )
    }
}
