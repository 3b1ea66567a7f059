//! As much of a date and a time as a text gave.

use jiff::{
    Span,
    civil::{Date, ISOWeekDate, Weekday},
};
use serde::{Deserialize, Serialize};

pub const DAY: i64 = 86_400;
/// Two digits stand for one of the hundred years from this one, unless the examples teach another.
pub const USUAL_FIRST_YEAR: i16 = 1950;
/// From the start of the year 1000 to that of 3000, in seconds since 1970.
pub const WRITTEN_SECONDS: std::ops::Range<i64> = -30_610_224_000..32_503_680_000;
const EPOCH: Date = Date::constant(1970, 1, 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    Year,
    ShortYear,
    Quarter,
    Month,
    Day,
    /// Monday is 1.
    Weekday,
    /// 3 for the third Monday of a month.
    NthWeekday,
    DayOfYear,
    /// Of ISO 8601, with the year that the week belongs to.
    Week,
    WeekYear,
    Hour,
    Hour12,
    /// 1 before noon, then 2.
    Meridiem,
    Minute,
    Second,
    /// Of a second. It is read only to get at an AM or PM behind it, and never written.
    Fraction,
    /// A duration, which does not start again at 24 hours or 60 minutes.
    TotalHours,
    TotalMinutes,
    TotalSeconds,
}

impl Unit {
    pub fn is_time(self) -> bool {
        self as u8 >= Self::Hour as u8
    }

    /// The most digits that are read for it, unpadded.
    pub fn max_digits(self) -> usize {
        if self.is_total() || self == Self::Fraction { 9 } else { 2 }
    }

    pub fn is_total(self) -> bool {
        self as u8 >= Self::TotalHours as u8
    }
}

/// The numbers that were read, by unit.
#[derive(Clone, Copy, Default)]
pub struct Parts([Option<i32>; Unit::TotalSeconds as usize + 1]);

impl Parts {
    pub fn set(&mut self, unit: Unit, value: i32) {
        self.0[unit as usize] = Some(value);
    }

    fn get(&self, unit: Unit) -> Option<i32> {
        self.0[unit as usize]
    }

    /// `None` for a day or a time that does not exist.
    pub fn resolve(&self, first_year: i16) -> Option<Moment> {
        let first_year = i32::from(first_year);
        let short_year =
            self.get(Unit::ShortYear).map(|year| first_year + (year - first_year).rem_euclid(100));
        let year = self.get(Unit::Year).or(self.get(Unit::WeekYear)).or(short_year);
        let small = |unit| self.get(unit).map(|value| value.min(99) as i8);
        let mut moment = Moment {
            year: year.map(|year| year as i16),
            month: small(Unit::Month),
            day: small(Unit::Day),
            weekday: small(Unit::Weekday),
            seconds: self.seconds()?,
        };
        let year = Some(moment.year.unwrap_or(2000)).filter(|year| (1000..3000).contains(year))?;
        let date = Date::new(year, moment.month.unwrap_or(1), moment.day.unwrap_or(1)).ok()?;
        let weekday = || Weekday::from_monday_one_offset(moment.weekday?).ok();
        if let Some(week) = small(Unit::Week) {
            moment.set_date(ISOWeekDate::new(year, week, weekday()?).ok()?.date());
        } else if let Some(nth) = small(Unit::NthWeekday) {
            moment.set_date(date.nth_weekday_of_month(nth, weekday()?).ok()?);
        }
        Some(moment)
    }

    /// The outer `None` is an impossible time, and the inner one no time at all.
    fn seconds(&self) -> Option<Option<i64>> {
        let mut total = None;
        for (unit, below, seconds) in [
            (Unit::Hour, 24, 3600),
            (Unit::Hour12, 13, 3600),
            (Unit::Meridiem, 3, DAY / 2),
            (Unit::Minute, 60, 60),
            (Unit::Second, 60, 1),
            (Unit::TotalHours, i32::MAX, 3600),
            (Unit::TotalMinutes, i32::MAX, 60),
            (Unit::TotalSeconds, i32::MAX, 1),
        ] {
            let count = match self.get(unit) {
                None => continue,
                Some(value) if value >= below => return None,
                Some(value) if unit == Unit::Hour12 => value % 12,
                Some(value) if unit == Unit::Meridiem => value - 1,
                Some(value) => value,
            };
            *total.get_or_insert(0) += i64::from(count) * seconds;
        }
        Some(total)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Moment {
    pub year: Option<i16>,
    pub month: Option<i8>,
    pub day: Option<i8>,
    pub weekday: Option<i8>,
    /// Since midnight, or a duration.
    pub seconds: Option<i64>,
}

impl Moment {
    /// In seconds since 1970. A time alone is on the first day, and a day with no year is in 2000.
    pub fn timestamp(&self) -> Option<i64> {
        let date = match (self.year, self.month, self.day) {
            (None, None, None) => EPOCH,
            (year, month, day) => {
                Date::new(year.unwrap_or(2000), month.unwrap_or(1), day.unwrap_or(1)).ok()?
            }
        };
        Some(date.duration_since(EPOCH).as_secs() + self.seconds.unwrap_or(0))
    }

    /// `None` outside the years that are read.
    pub fn from_timestamp(seconds: i64) -> Option<Self> {
        let mut start = Self::lasting(0);
        start.set_date(EPOCH);
        WRITTEN_SECONDS.contains(&seconds).then(|| start.at(seconds))?
    }

    pub fn lasting(seconds: i64) -> Self {
        Self { year: None, month: None, day: None, weekday: None, seconds: Some(seconds) }
    }

    pub fn date(&self) -> Option<Date> {
        Date::new(self.year?, self.month?, self.day?).ok()
    }

    pub fn set_date(&mut self, date: Date) {
        (self.year, self.month, self.day) =
            (Some(date.year()), Some(date.month()), Some(date.day()));
    }

    /// At another time. Past midnight, a whole date moves on with it.
    pub fn at(mut self, seconds: i64) -> Option<Self> {
        self.seconds = Some(seconds);
        if let Some(date) = self.date().filter(|_| !(0..DAY).contains(&seconds)) {
            self.set_date(
                date.checked_add(Span::new().try_days(seconds.div_euclid(DAY)).ok()?).ok()?,
            );
            self.seconds = Some(seconds.rem_euclid(DAY));
        }
        Some(self)
    }

    pub fn get(&self, unit: Unit) -> Option<i64> {
        let clock = || self.seconds.map(|seconds| seconds.rem_euclid(DAY));
        let weekday = |date: Date| date.weekday().to_monday_one_offset();
        Some(match unit {
            Unit::Year => self.year?.into(),
            Unit::ShortYear => (self.year? % 100).into(),
            Unit::Quarter => ((self.month? + 2) / 3).into(),
            Unit::Month => self.month?.into(),
            Unit::Day => self.day?.into(),
            Unit::Weekday => self.date().map(weekday).or(self.weekday)?.into(),
            Unit::NthWeekday => ((self.day? + 6) / 7).into(),
            Unit::DayOfYear => self.date()?.day_of_year().into(),
            Unit::Week => self.date()?.iso_week_date().week().into(),
            Unit::WeekYear => self.date()?.iso_week_date().year().into(),
            Unit::Hour => clock()? / 3600,
            Unit::Hour12 => (clock()? / 3600 + 11) % 12 + 1,
            Unit::Meridiem => clock()? / (DAY / 2) + 1,
            Unit::Minute => clock()? / 60 % 60,
            Unit::Second => clock()? % 60,
            Unit::Fraction => return None,
            Unit::TotalHours => self.seconds? / 3600,
            Unit::TotalMinutes => self.seconds? / 60,
            Unit::TotalSeconds => self.seconds?,
        })
    }
}
