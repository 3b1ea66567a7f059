//! What it costs to write a date in some layout: its parts, and the conventions that it breaks.

use itertools::Itertools;

use super::{
    field::{Field, Style},
    format::{Format, Item},
    moment::Unit,
};
use crate::fill::{
    costs::{Feature as F, Features},
    language::spelled_out,
};

/// Text is expected between two fields, so it costs only this share of its spelling.
const LINK_SHARE: f32 = 0.5;

/// Of text between two fields.
pub fn link(text: &str) -> Features {
    let is_name = |word: &&str| {
        let mut names = [Unit::Month, Unit::Weekday, Unit::Meridiem].into_iter();
        names.any(|unit| Field(unit, Style::Short).read(word).next().is_some())
    };
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let names = words.clone().filter(is_name).count();
    spelled_out(text)
        .scaled(LINK_SHARE)
        .with(F::NameInLayout, names)
        .with(F::WordInLayout, words.count() - names)
}

impl Format {
    pub fn features(&self) -> Features {
        let mut features = self.broken_conventions();
        for item in &self.0 {
            match item {
                Item::Field(field) => features.add(field.feature(), true),
                Item::Text(text) => features = features.and(&link(text)),
            }
        }
        features
    }

    fn runs_on(&self) -> bool {
        self.0.iter().tuple_windows().any(|pair| match pair {
            (Item::Field(a), Item::Field(b)) => {
                !a.is_name() && !b.is_name() && [a.1, b.1].contains(&Style::Plain)
            }
            _ => false,
        })
    }

    fn broken_conventions(&self) -> Features {
        use Unit::*;
        let has = |unit| self.has(unit);
        let is_plain = |unit| self.fields().contains(&Field(unit, Style::Plain));
        let is_padded = |unit| self.fields().contains(&Field(unit, Style::Padded));
        let has_hours = has(Hour) || has(Hour12) || has(TotalHours);
        let names_month = self.fields().any(|field| field.0 == Month && field.is_name());
        let first_of_time = self.fields().map(|field| field.0).find(|unit| unit.is_time());
        let mut units = self.fields().map(|field| field.0).tuple_windows::<(_, _, _)>();
        let is_lone_padded =
            matches!(self.0[..], [Item::Field(Field(unit, Style::Padded))] if unit != Year);
        Features::none()
            .with(
                F::MixedDatePadding,
                is_plain(Day) && is_padded(Month) || is_padded(Day) && is_plain(Month),
            )
            .with(F::PaddedDayByName, is_padded(Day) && names_month)
            .with(F::DayBetweenYearAndMonth, units.contains(&(Year, Day, Month)))
            .with(F::DayOfYearWithMonth, has(DayOfYear) && has(Month))
            .with(F::FieldsRunOn, self.runs_on())
            .with(F::HalfClock, has(Hour12) != has(Meridiem))
            .with(F::MeridiemOnFullClock, has(Hour) && has(Meridiem))
            .with(F::PlainHourInPaddedDate, is_plain(Hour) && is_padded(Month))
            .with(F::PaddedHourInPlainDate, is_padded(Hour) && (is_plain(Day) || is_plain(Month)))
            .with(F::PlainSecondAfterPaddedMinute, is_plain(Second) && is_padded(Minute))
            .with(F::MinuteBeforeHour, has_hours && matches!(first_of_time, Some(Minute | Second)))
            .with(
                F::TotalInDate,
                self.fields().any(|field| field.0.is_total())
                    && self.fields().any(|field| !field.0.is_time() || field.0 == Meridiem),
            )
            .with(F::WeekWithCalendarYear, has(Week) && has(Year))
            .with(F::SkipsMinute, has(Second) && has_hours && !has(Minute))
            .with(F::LonePaddedField, is_lone_padded)
            .with(F::RepeatedField, self.fields().tuple_combinations().any(|(a, b)| a.0 == b.0))
    }
}
