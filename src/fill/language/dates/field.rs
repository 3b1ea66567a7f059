//! One unit of a date, as digits or as an English name.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

use super::moment::{Moment, Unit};
use crate::fill::{costs::Feature as F, language::pattern::ordinal_suffix};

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

/// The fields that are written, with their codes in a readable format and their features.
#[rustfmt::skip]
pub const FIELDS: [(Field, &str, F); 36] = {
    use {Style::*, Unit::*};
    [
        (Field(Year, Padded), "yyyy", F::WritesYear),
        (Field(ShortYear, Padded), "yy", F::WritesShortYear),
        (Field(Quarter, Plain), "Q", F::WritesQuarter),
        (Field(Month, Plain), "M", F::WritesMonth),
        (Field(Month, Padded), "MM", F::WritesPaddedMonth),
        (Field(Month, Short), "MMM", F::WritesShortMonthName),
        (Field(Month, Long), "MMMM", F::WritesMonthName),
        (Field(Month, ShortUpper), "^MMM", F::WritesNameInCapitals),
        (Field(Month, LongUpper), "^MMMM", F::WritesNameInCapitals),
        (Field(Day, Plain), "d", F::WritesDay),
        (Field(Day, Padded), "dd", F::WritesPaddedDay),
        (Field(Day, Ordinal), "do", F::WritesOrdinalDay),
        (Field(Weekday, Short), "EEE", F::WritesWeekdayName),
        (Field(Weekday, Long), "EEEE", F::WritesWeekdayName),
        (Field(Weekday, ShortUpper), "^EEE", F::WritesNameInCapitals),
        (Field(Weekday, Plain), "e", F::WritesWeekdayNumber),
        (Field(NthWeekday, Plain), "F", F::WritesNthWeekday),
        (Field(DayOfYear, Plain), "D", F::WritesDayOfYear),
        (Field(DayOfYear, Padded), "DDD", F::WritesDayOfYear),
        (Field(Week, Plain), "w", F::WritesWeek),
        (Field(Week, Padded), "ww", F::WritesPaddedWeek),
        (Field(WeekYear, Padded), "YYYY", F::WritesWeekYear),
        (Field(Hour, Plain), "H", F::WritesHour),
        (Field(Hour, Padded), "HH", F::WritesPaddedHour),
        (Field(Hour12, Plain), "h", F::WritesHourOfTwelve),
        (Field(Hour12, Padded), "hh", F::WritesPaddedHourOfTwelve),
        (Field(Meridiem, Short), "AM", F::WritesMeridiem),
        (Field(Meridiem, ShortLower), "am", F::WritesMeridiem),
        (Field(Minute, Padded), "mm", F::WritesPaddedMinute),
        (Field(Minute, Plain), "m", F::WritesMinute),
        (Field(Second, Padded), "ss", F::WritesPaddedSecond),
        (Field(Second, Plain), "s", F::WritesSecond),
        (Field(TotalHours, Plain), "[h]", F::WritesTotalHours),
        (Field(TotalHours, Padded), "[hh]", F::WritesOtherTotal),
        (Field(TotalMinutes, Plain), "[m]", F::WritesOtherTotal),
        (Field(TotalSeconds, Plain), "[s]", F::WritesOtherTotal),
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

    pub fn feature(self) -> F {
        FIELDS
            .iter()
            .find(|(field, ..)| *field == self)
            .map_or(F::WritesOtherField, |&(.., feature)| feature)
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
