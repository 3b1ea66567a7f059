//! Dates and times. Which units a layout gives is known here, so each layout gets only the checks
//! and the arithmetic that it needs.

use rust_decimal::Decimal;

use super::{
    DatePart, Dialect, RealTime,
    layout::{Match, bracket_runs, names},
    number::append,
    plus,
};
use crate::fill::export::lower::Builtin;
use crate::fill::language::{
    dates::{
        Reader,
        field::{Field, Style},
        format::{Format, Item},
        moment::{DAY, USUAL_FIRST_YEAR, Unit},
    },
    operators::date::Date,
    round::{Mode, Round, Until},
    term::Type,
};

/// What `finish` makes of the moment that the first fitting layout gives.
fn read(
    dialect: &dyn Dialect,
    value: &str,
    reader: &Reader,
    finish: &dyn Fn(Moment) -> Option<String>,
) -> Option<String> {
    if reader.index == 0 {
        return None;
    }
    let bracketed = dialect.bind(&bracket_runs(dialect, value));
    let by_layout = |layout: &Format| {
        let (found, mut checks) =
            (Match::new(dialect, &bracketed, layout, reader.index)?, Vec::new());
        let moment = Moment::resolve(
            dialect,
            &found,
            reader.first_year.unwrap_or(USUAL_FIRST_YEAR),
            &mut checks,
        )?;
        if checks.is_empty() {
            // Any other check fails without a match, but what is written might not.
            checks.push(format!("{} > 0", dialect.length(&found.text)));
        }
        Some(dialect.when(&dialect.all(&checks), &finish(moment)?))
    };
    let tries: Option<Vec<_>> =
        reader.layouts.iter().map(|layout| dialect.scope(&|| by_layout(&layout.format))).collect();
    let from_text =
        tries?.into_iter().rev().reduce(|rest, first| dialect.or_else(&first, &rest))?;
    let is_plain = reader.index.abs() == 1
        && reader.layouts.iter().all(|layout| could_be_real(&layout.format));
    let Some(real) = dialect.real_time(value).filter(|_| is_plain) else { return Some(from_text) };
    let from_real = dialect.scope(&|| finish(Moment::of_real(dialect, &real, reader)))?;
    Some(dialect.either(&real.test, &from_real, &from_text))
}

/// Whether a cell in this layout that has become a number is the date or time that it showed.
/// `20240301` and `14.30` are plain numbers, and `yyyy-d-M` or `m:s` would be read another way.
fn could_be_real(layout: &Format) -> bool {
    let is_point = |item: &Item| matches!(item, Item::Text(text) if text == ".");
    let is_number = |item: &&Item| matches!(item, Item::Field(field) if !field.is_name());
    let others = Vec::from_iter(layout.0.iter().filter(|item| !is_number(item)));
    let units = Vec::from_iter(layout.fields().map(|field| field.0));
    let is_numeral = others.len() <= 1 && others.into_iter().all(is_point);
    let starts_oddly = matches!(
        units[..],
        [Unit::Year, Unit::Day, ..] | [Unit::Minute | Unit::TotalMinutes | Unit::Second, ..]
    );
    !is_numeral && !starts_oddly
}

pub fn date(dialect: &dyn Dialect, value: &str, op: &Date) -> Option<String> {
    read(dialect, value, &op.reader, &|moment| reformat(moment, op))
}

fn start_of_1970(dialect: &dyn Dialect) -> String {
    dialect.date("1970", "1", "1")
}

pub fn read_seconds(
    dialect: &dyn Dialect,
    value: &str,
    reader: &Reader,
    of: Type,
) -> Option<String> {
    read(dialect, value, reader, &|Moment { year, month, day, seconds, .. }| {
        if of == Type::Duration {
            return seconds;
        }
        let seconds = seconds.unwrap_or("0".into());
        if year.is_none() && month.is_none() && day.is_none() {
            return Some(seconds);
        }
        let date = dialect.date(
            year.as_deref().unwrap_or("2000"),
            month.as_deref().unwrap_or("1"),
            day.as_deref().unwrap_or("1"),
        );
        Some(format!("({DAY} * ({date} - {}) + {seconds})", start_of_1970(dialect)))
    })
}

pub fn write_seconds(
    dialect: &dyn Dialect,
    seconds: &str,
    of: Type,
    format: &Format,
) -> Option<String> {
    let date = (of == Type::Moment).then(|| start_of_1970(dialect));
    let start =
        Moment { dialect, year: None, month: None, day: None, weekday: None, date, seconds: None };
    Some(dialect.concat(&start.at(&dialect.divide(seconds, 1, Mode::Down)).write(format)?))
}

/// Those that go between a date and its days since 1970.
pub fn builtin(dialect: &dyn Dialect, builtin: Builtin, arguments: &[&str]) -> Option<String> {
    let part =
        |part| dialect.date_part(&dialect.add_days(&start_of_1970(dialect), arguments[0]), part);
    let whole = |at: usize| dialect.divide(arguments[at], 1, Mode::Down);
    match builtin {
        Builtin::Days => Some(format!(
            "({} - {})",
            dialect.date(&whole(0), &whole(1), &whole(2)),
            start_of_1970(dialect)
        )),
        Builtin::Year => Some(part(DatePart::Year)),
        Builtin::Month => Some(part(DatePart::Month)),
        Builtin::Day => Some(part(DatePart::Day)),
        _ => None,
    }
}

fn whole_seconds(amount: Decimal) -> Option<i64> {
    i32::try_from(amount).ok().filter(|_| amount.fract().is_zero()).map(i64::from)
}

fn reformat(mut moment: Moment, op: &Date) -> Option<String> {
    let dialect = moment.dialect;
    if let Some(Round { mode, step, offset }) = op.round {
        let (step, offset) =
            (whole_seconds(step).filter(|&step| step > 0)?, whole_seconds(offset)?);
        let steps = dialect.divide(&plus(moment.seconds.as_deref()?, -offset), step, mode);
        moment = moment.at(&plus(&format!("({steps} * {step})"), offset));
    }
    let mut parts = moment.write(&op.format)?;
    if let Some(Until { separator, length }) = &op.until {
        let end = moment.at(&plus(moment.seconds.as_deref()?, whole_seconds(*length)?));
        parts.push(dialect.quote(separator));
        parts.extend(end.write(&op.format)?);
    }
    Some(dialect.concat(&parts))
}

/// The seconds that a match gives, if it has a time.
fn seconds(dialect: &dyn Dialect, found: &Match, checks: &mut Vec<String>) -> Option<String> {
    let mut terms = Vec::new();
    for (unit, below, size) in [
        (Unit::Hour, Some(24), 3600),
        (Unit::Hour12, Some(13), 3600),
        (Unit::Meridiem, None, DAY / 2),
        (Unit::Minute, Some(60), 60),
        (Unit::Second, Some(60), 1),
        (Unit::TotalHours, None, 3600),
        (Unit::TotalMinutes, None, 60),
        (Unit::TotalSeconds, None, 1),
    ] {
        let Some(number) = found.get(unit) else { continue };
        checks.extend(below.map(|below: u8| format!("{number} < {below}")));
        let count = match unit {
            Unit::Hour12 => dialect.modulo(&number, 12),
            Unit::Meridiem => plus(&number, -1),
            _ => number,
        };
        terms.push(if size == 1 { count } else { format!("{count} * {size}") });
    }
    (!terms.is_empty()).then(|| dialect.bind(&format!("({})", terms.join(" + "))))
}

/// The code for as much of a date and a time as a layout gives.
#[derive(Clone)]
struct Moment<'a> {
    dialect: &'a dyn Dialect,
    year: Option<String>,
    month: Option<String>,
    day: Option<String>,
    weekday: Option<String>,
    /// The year, month and day together, as the engine's own type.
    date: Option<String>,
    seconds: Option<String>,
}

impl<'a> Moment<'a> {
    /// Adds to `checks` what must hold for the day and the time to exist.
    fn resolve(
        dialect: &'a dyn Dialect,
        found: &Match,
        first_year: i16,
        checks: &mut Vec<String>,
    ) -> Option<Self> {
        let full_year = found.get(Unit::Year).or_else(|| found.get(Unit::WeekYear));
        if let Some(year) = &full_year {
            checks.push(format!("{} = 1", dialect.divide(&plus(year, 1000), 2000, Mode::Down)));
        }
        let first_year = i64::from(first_year);
        let widen = |short: String| {
            plus(&dialect.modulo(&plus(&short, -first_year % 100), 100), first_year)
        };
        let mut moment = Self {
            dialect,
            year: full_year.or_else(|| found.get(Unit::ShortYear).map(widen)),
            month: found.get(Unit::Month),
            day: found.get(Unit::Day),
            weekday: found.get(Unit::Weekday),
            date: None,
            seconds: seconds(dialect, found, checks),
        };
        let year = moment.year.clone().unwrap_or_else(|| "2000".to_owned());
        let month = moment.month.clone().unwrap_or_else(|| "1".to_owned());
        let is_in_month =
            |date: &str| format!("{} = {month}", dialect.date_part(date, DatePart::Month));
        if moment.month.is_some() || moment.day.is_some() {
            let day = moment.day.as_deref().unwrap_or("1");
            let date = dialect.bind(&dialect.date(&year, &month, day));
            checks.push(is_in_month(&date));
            let is_whole = moment.year.is_some() && moment.month.is_some() && moment.day.is_some();
            moment.date = is_whole.then_some(date);
        }
        let days_to_weekday = |date: &str| -> Option<String> {
            let own = dialect.date_part(date, DatePart::Weekday);
            Some(format!("({} - {own})", found.get(Unit::Weekday)?))
        };
        if let Some(week) = found.get(Unit::Week) {
            // The fourth of January is always in the first week.
            let fourth = dialect.date(&year, "1", "4");
            let days = format!("7 * ({week} - 1) + {}", days_to_weekday(&fourth)?);
            let date = moment.set_date(&dialect.add_days(&fourth, &days));
            checks.push(format!("{} = {week}", dialect.date_part(&date, DatePart::Week)));
        } else if let Some(nth) = found.get(Unit::NthWeekday) {
            let first = dialect.date(&year, &month, "1");
            let days =
                format!("7 * ({nth} - 1) + {}", dialect.modulo(&days_to_weekday(&first)?, 7));
            let date = moment.set_date(&dialect.add_days(&first, &days));
            checks.extend([format!("{nth} < 6"), is_in_month(&date)]);
        }
        Some(moment)
    }

    /// As much of a real date or time as the layouts read.
    fn of_real(dialect: &'a dyn Dialect, real: &RealTime, reader: &Reader) -> Self {
        let reads = |test: &dyn Fn(Unit) -> bool| {
            reader.layouts.iter().any(|layout| layout.format.fields().any(|field| test(field.0)))
        };
        let seconds = if reads(&Unit::is_total) { &real.total_seconds } else { &real.seconds };
        let seconds = reads(&Unit::is_time).then(|| dialect.bind(seconds));
        let mut moment = Self {
            dialect,
            year: None,
            month: None,
            day: None,
            weekday: None,
            date: None,
            seconds,
        };
        if reads(&|unit| !unit.is_time()) {
            moment.set_date(&real.date);
        }
        moment
    }

    /// Gives the code by which the date is known from here on.
    fn set_date(&mut self, date: &str) -> String {
        let (dialect, date) = (self.dialect, self.dialect.bind(date));
        self.year = Some(dialect.date_part(&date, DatePart::Year));
        self.month = Some(dialect.date_part(&date, DatePart::Month));
        self.day = Some(dialect.date_part(&date, DatePart::Day));
        self.date = Some(date.clone());
        date
    }

    /// At another time. Past midnight, a whole date moves on with it.
    fn at(&self, seconds: &str) -> Self {
        let (dialect, mut moved) = (self.dialect, self.clone());
        let mut seconds = dialect.bind(seconds);
        if let Some(date) = &self.date {
            moved.set_date(&dialect.add_days(date, &dialect.divide(&seconds, DAY, Mode::Down)));
            seconds = dialect.modulo(&seconds, DAY);
        }
        moved.seconds = Some(seconds);
        moved
    }

    fn get(&self, unit: Unit) -> Option<String> {
        let dialect = self.dialect;
        let (year, date) = (self.year.as_deref(), self.date.as_deref());
        let (month, day) = (self.month.as_deref(), self.day.as_deref());
        let seconds = self.seconds.as_deref();
        let floor = |value: &str, divisor: i64| dialect.divide(value, divisor, Mode::Down);
        let weekday = date.map(|date| dialect.date_part(date, DatePart::Weekday));
        Some(match unit {
            Unit::Year => year?.to_owned(),
            Unit::ShortYear => dialect.modulo(year?, 100),
            Unit::Quarter => floor(&plus(month?, 2), 3),
            Unit::Month => month?.to_owned(),
            Unit::Day => day?.to_owned(),
            Unit::Weekday => weekday.or_else(|| self.weekday.clone())?,
            Unit::NthWeekday => floor(&plus(day?, 6), 7),
            Unit::DayOfYear => format!("({} - {} + 1)", date?, dialect.date(year?, "1", "1")),
            Unit::Week => dialect.date_part(date?, DatePart::Week),
            Unit::WeekYear => {
                let thursday = dialect.add_days(date?, &format!("4 - {}", weekday?));
                dialect.date_part(&thursday, DatePart::Year)
            }
            Unit::Hour => dialect.modulo(&floor(seconds?, 3600), 24),
            Unit::Hour12 => plus(&dialect.modulo(&plus(&floor(seconds?, 3600), 11), 12), 1),
            Unit::Meridiem => plus(&dialect.modulo(&floor(seconds?, DAY / 2), 2), 1),
            Unit::Minute => dialect.modulo(&floor(seconds?, 60), 60),
            Unit::Second => dialect.modulo(seconds?, 60),
            Unit::TotalHours => dialect.divide(seconds?, 3600, Mode::TowardZero),
            Unit::TotalMinutes => dialect.divide(seconds?, 60, Mode::TowardZero),
            Unit::TotalSeconds => seconds?.to_owned(),
            Unit::Fraction => return None,
        })
    }

    fn write_field(&self, field: Field) -> Option<String> {
        let (dialect, number) = (self.dialect, self.get(field.0)?);
        Some(match field.1 {
            Style::Plain => dialect.write_integer(&number, 1),
            Style::Padded => dialect.write_integer(&number, field.padded_width()),
            Style::Ordinal => {
                let mut text = append(dialect, &dialect.write_integer(&number, 1), "th");
                for (digit, suffix) in [('1', "$1st"), ('2', "$1nd"), ('3', "$1rd")] {
                    text = dialect.rewrite(&text, &format!("((?:^|[^1]){digit})th"), suffix);
                }
                text
            }
            _ => dialect.choose(&number, &names(field)?),
        })
    }

    fn write(&self, format: &Format) -> Option<Vec<String>> {
        let item = |item: &Item| match item {
            Item::Field(field) => self.write_field(*field),
            Item::Text(text) => Some(self.dialect.quote(text)),
        };
        format.0.iter().map(item).collect()
    }
}
