//! How rare each way of writing a date is, in nats. These decide what is seen as a date at all, so
//! they are not fitted one by one: `RareLayout` and `RareTimeStep` weigh them as a whole.

use super::moment::{Unit, Unit::*};

/// Orders of units that stand apart, with their rarities. `Year` also covers a short year, and a
/// leading `Hour` one of twelve.
#[rustfmt::skip]
pub const SPACED: [(&[Unit], f32); 25] = [
    (&[Year, Month, Day], 0.0), (&[Month, Day, Year], 0.1), (&[Day, Month, Year], 0.2),
    (&[Year, Day, Month], 2.5), (&[Month, Year], 1.3), (&[Year, Month], 1.6),
    (&[Month, Day], 1.7), (&[Day, Month], 1.8), (&[Month], 2.6), (&[Weekday], 2.6),
    (&[Weekday, Week, WeekYear], 0.5), (&[WeekYear, Week, Weekday], 1.5),
    (&[Weekday, NthWeekday, Month, Year], 0.5), (&[NthWeekday, Weekday, Month, Year], 0.5),
    (&[Month, Day, Hour, Minute, Second, Year], 0.0),
    (&[Hour, Minute, Second], 0.0), (&[Hour, Minute], 0.2), (&[Hour], 3.6), (&[Minute, Second], 2.0),
    (&[TotalHours, Minute, Second], 1.0), (&[TotalHours, Minute], 1.4), (&[TotalMinutes, Second], 1.7),
    (&[TotalHours], 4.0), (&[TotalMinutes], 3.4), (&[TotalSeconds], 3.4),
];

/// Orders of units that share one run of digits.
#[rustfmt::skip]
pub const PACKED: [(&[Unit], f32); 12] = [
    (&[Year, Month, Day], 0.7), (&[Month, Day, Year], 1.2), (&[Day, Month, Year], 1.3),
    (&[ShortYear, Month, Day], 2.2), (&[Month, Day, ShortYear], 2.3), (&[Day, Month, ShortYear], 2.4),
    (&[Year, Month], 2.2), (&[Month, Year], 2.6),
    (&[Year, Month, Day, Hour, Minute], 0.7), (&[Year, Month, Day, Hour, Minute, Second], 0.7),
    (&[Hour, Minute, Second], 2.2), (&[Hour, Minute], 2.0),
];

/// What times are rounded to, in minutes.
#[rustfmt::skip]
pub const STEPS: [(i64, f32); 13] = [
    (60, 0.0), (30, 0.2), (15, 0.4), (120, 0.6), (10, 0.8), (5, 0.9), (1, 1.0),
    (20, 1.1), (180, 1.2), (240, 1.3), (360, 1.5), (720, 1.8), (480, 2.0),
];
pub const UNLISTED_STEP: f32 = 3.0;

// What stands between two fields.
pub const LETTERS_IN_TIME: f32 = 0.4;
pub const POINT_IN_TIME: f32 = 1.4;
pub const OTHER_MARK_IN_TIME: f32 = 2.4;
pub const COLON_IN_DATE: f32 = 3.0;
pub const LETTERS_IN_DATE: f32 = 0.7;
pub const SPACE_BETWEEN_NUMBERS: f32 = 0.5;
/// For each character of a gap after the third.
pub const LONG_GAP: f32 = 0.1;
pub const UNEQUAL_GAPS: f32 = 1.0;
/// Where points part the numbers, the day leads by custom.
pub const MONTH_FIRST_WITH_POINTS: f32 = 0.3;

pub const LEADING_SHORT_YEAR: f32 = 1.3;
pub const SHORT_YEAR: f32 = 0.8;
pub const DROPPED_ZERO: f32 = 0.6;
pub const DATE_WITH_TIME: f32 = 0.3;
/// With AM or PM after it, no time is rarer than this.
pub const WITH_MERIDIEM: f32 = 0.5;
/// A second layout in one column counts for this share of its rarity.
pub const FURTHER_LAYOUT_SHARE: f32 = 0.5;

/// Up to here a reading is plainly a date or a time.
pub const PLAIN: f32 = 2.3;
/// A reading that is this much rarer than another of the same text is no rival to it.
pub const CLEAR_LEAD: f32 = 0.9;
