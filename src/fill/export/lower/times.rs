//! The operations on moments and durations, which are numbers of seconds.

use super::{
    Builtin, Code,
    numbers::{plain, round, steps, with},
    steps::{capture, has_match},
};
use crate::fill::language::{
    dates::moment::{DAY, WRITTEN_SECONDS},
    round::Mode,
    term::{
        Type,
        arithmetic::Sign,
        calendar::Calendar,
        duration::Duration,
        read_time::{OFFSET, OFFSET_PARTS, ReadTime},
        rounding::Rounding,
        timestamp::{Epoch, Timestamp},
        write_time::LONGEST,
    },
};

pub fn read(code: &dyn Code, value: &str, own: &ReadTime) -> Option<String> {
    match own {
        ReadTime::Moment(reader) => code.read_time(value, reader, Type::Moment),
        ReadTime::Duration(reader) => code.read_time(value, reader, Type::Duration),
        ReadTime::Offset => {
            let offset = code.bind(&capture(code, value, OFFSET));
            let [hours, minutes] = OFFSET_PARTS.map(|part| {
                plain(code, &code.or_else(&capture(code, &offset, part), &code.quote("0")))
            });
            let sign = code.either(&has_match(code, &offset, "-"), "-60", "60");
            Some(code.when(
                &format!("{} > 0", code.length(&offset)),
                &format!("({sign} * (60 * {hours} + {minutes}))"),
            ))
        }
    }
}

/// The second that has begun. It fails where Showtell would write nothing.
pub fn whole_seconds(code: &dyn Code, value: &str, of: Type) -> Option<String> {
    let seconds = code.bind(&code.builtin(Builtin::Whole(Mode::Down), &[value])?);
    let range = if of == Type::Moment { WRITTEN_SECONDS } else { 0..LONGEST };
    Some(code.bind(&code.when(
        &code.all(&[format!("{seconds} >= {}", range.start), format!("{seconds} < {}", range.end)]),
        &seconds,
    )))
}

pub fn timestamp(code: &dyn Code, value: &str, own: Timestamp) -> Option<String> {
    let (Timestamp::From(epoch) | Timestamp::To(epoch)) = own;
    let (unit, start) = epoch.scale();
    if let Timestamp::To(_) = own {
        return with(code, &with(code, value, Sign::Over, unit)?, Sign::Plus, start);
    }
    let seconds = with(code, &with(code, value, Sign::Minus, start)?, Sign::Times, unit)?;
    if epoch == Epoch::Serial {
        code.builtin(Builtin::Whole(Mode::Nearest), &[&seconds])
    } else {
        Some(seconds)
    }
}

pub fn duration(code: &dyn Code, value: &str, own: Duration) -> Option<String> {
    match own {
        Duration::Of(unit) => with(code, value, Sign::Times, unit.seconds()),
        Duration::In(unit) => with(code, value, Sign::Over, unit.seconds()),
        Duration::AcrossMidnight => round(code, value, Rounding::Remainder(DAY.into())),
    }
}

/// A moment as its months since the year 0, its day of the month, and its second of the day.
fn parts(code: &dyn Code, moment: &str) -> Option<[String; 3]> {
    let seconds = whole_seconds(code, moment, Type::Moment)?;
    let days = code.bind(&steps(code, &seconds, Mode::Down, DAY.into())?);
    let [year, month, day] =
        [Builtin::Year, Builtin::Month, Builtin::Day].map(|part| code.builtin(part, &[&days]));
    Some([
        format!("(12 * {} + {} - 1)", year?, month?),
        day?,
        format!("({seconds} - {DAY} * {days})"),
    ])
}

/// The days from 1970 to the start of a month that is counted from the year 0.
fn month_start(code: &dyn Code, months: &str) -> Option<String> {
    let months = code.bind(months);
    let year = code.bind(&steps(code, &months, Mode::Down, 12.into())?);
    code.builtin(Builtin::Days, &[&year, &format!("({months} - 12 * {year} + 1)"), "1"])
}

pub fn calendar(code: &dyn Code, arguments: &[String], own: Calendar) -> Option<String> {
    let [months, day, second] = parts(code, &arguments[0])?;
    let last_day =
        |months: &str| Some(format!("({} - 1)", month_start(code, &format!("({months} + 1)"))?));
    let days = match own {
        Calendar::EndOfMonth => last_day(&months)?,
        Calendar::AddMonths => {
            let months = code.bind(&format!(
                "({months} + {})",
                code.builtin(Builtin::Whole(Mode::Down), &[&arguments[1]])?
            ));
            let (same, last) = (
                code.bind(&format!("({} + {day} - 1)", month_start(code, &months)?)),
                code.bind(&last_day(&months)?),
            );
            code.either(&format!("{same} > {last}"), &last, &same)
        }
        Calendar::MonthsUntil | Calendar::YearsUntil => {
            let [end_months, end_day, _] = parts(code, &arguments[1])?;
            let whole = format!(
                "({end_months} - {months} - {})",
                code.either(&format!("{end_day} < {day}"), "1", "0")
            );
            return steps(
                code,
                &whole,
                Mode::Down,
                if own == Calendar::YearsUntil { 12 } else { 1 }.into(),
            );
        }
    };
    Some(format!("({DAY} * {days} + {second})"))
}
