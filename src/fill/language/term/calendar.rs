//! Counting in months and years, which have no fixed length.

use jiff::Span;

use super::{prelude::*, write_time::WriteTime};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Calendar {
    /// A day that the new month lacks becomes its last.
    AddMonths,
    EndOfMonth,
    /// Those that are complete by the second moment's day, as an age is counted.
    MonthsUntil,
    YearsUntil,
}

const NAMES: [(&str, Calendar); 4] = [
    ("add_months", Calendar::AddMonths),
    ("end_of_month()", Calendar::EndOfMonth),
    ("whole_months_until", Calendar::MonthsUntil),
    ("whole_years_until", Calendar::YearsUntil),
];

impl Operation for Calendar {
    fn types(&self) -> (Type, Type) {
        (
            Type::Moment,
            if matches!(self, Self::AddMonths | Self::EndOfMonth) {
                Type::Moment
            } else {
                Type::Number
            },
        )
    }

    fn second(&self) -> Option<Type> {
        match self {
            Self::AddMonths => Some(Type::Number),
            Self::EndOfMonth => None,
            Self::MonthsUntil | Self::YearsUntil => Some(Type::Moment),
        }
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        let mut moment = WriteTime::moment(Type::Moment, arguments[0].scalar()?)?;
        let date = moment.date()?;
        match self {
            Self::AddMonths => {
                let months = i64::try_from(arguments[1].scalar()?.floor()).ok()?;
                moment.set_date(date.checked_add(Span::new().try_months(months).ok()?).ok()?);
            }
            Self::EndOfMonth => moment.set_date(date.last_of_month()),
            Self::MonthsUntil | Self::YearsUntil => {
                let end = WriteTime::moment(Type::Moment, arguments[1].scalar()?)?.date()?;
                let begun = 12 * i32::from(end.year() - date.year())
                    + i32::from(end.month() - date.month());
                let months = begun - i32::from(end.day() < date.day());
                return Some(
                    Decimal::from(if *self == Self::YearsUntil {
                        months.div_euclid(12)
                    } else {
                        months
                    })
                    .into(),
                );
            }
        }
        Some(Decimal::from(moment.timestamp()?).into())
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::Moment).then(|| text.choice(NAMES))?
    }

    fn features(&self) -> Features {
        Features::of(F::CountsByCalendar)
    }

    fn sample(sampler: &mut Sampler) -> Self {
        sampler.choose(&NAMES).1
    }
}

impl fmt::Display for Calendar {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}
