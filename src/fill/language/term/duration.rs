//! Durations from numbers and as numbers.

use super::{prelude::*, rounding::Rounding};
use crate::fill::language::dates::moment::DAY;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TimeUnit {
    Days,
    Hours,
    Minutes,
    Seconds,
    Weeks,
    Milliseconds,
}

/// Each with its name, its symbol and its milliseconds.
const UNITS: [(TimeUnit, &str, &str, i64); 6] = [
    (TimeUnit::Days, "days", "days", 86_400_000),
    (TimeUnit::Hours, "hours", "h", 3_600_000),
    (TimeUnit::Minutes, "minutes", "min", 60_000),
    (TimeUnit::Seconds, "seconds", "s", 1_000),
    (TimeUnit::Weeks, "weeks", "weeks", 604_800_000),
    (TimeUnit::Milliseconds, "milliseconds", "ms", 1),
];

impl TimeUnit {
    pub fn all() -> [Self; 6] {
        UNITS.map(|(unit, ..)| unit)
    }

    pub fn symbol(self) -> &'static str {
        UNITS[self as usize].2
    }

    pub fn seconds(self) -> Decimal {
        Decimal::new(UNITS[self as usize].3, 3).normalize()
    }

    pub fn parse(text: &mut Scanner) -> Option<Self> {
        let names = UNITS.iter().flat_map(|&(unit, name, symbol, _)| {
            [name, name.trim_end_matches('s'), symbol].map(|own| (own, unit))
        });
        text.choice(names)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Duration {
    Of(TimeUnit),
    In(TimeUnit),
    /// Of two times of day: if the second is earlier, it is on the next day.
    AcrossMidnight,
}

impl Operation for Duration {
    fn types(&self) -> (Type, Type) {
        match self {
            Self::Of(_) => (Type::Number, Type::Duration),
            Self::In(_) => (Type::Duration, Type::Number),
            Self::AcrossMidnight => (Type::Duration, Type::Duration),
        }
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        let value = arguments[0].scalar()?;
        let result = match self {
            Self::Of(unit) => value.checked_mul(unit.seconds()),
            Self::In(unit) => value.checked_div(unit.seconds()),
            Self::AcrossMidnight => Rounding::Remainder(DAY.into()).round(value),
        };
        result.map(Value::from)
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        let all = TimeUnit::all()
            .into_iter()
            .flat_map(|unit| [Self::Of(unit), Self::In(unit)])
            .chain([Self::AcrossMidnight]);
        text.choice(all.filter(|own| own.types().0 == receiver).map(|own| (own.to_string(), own)))
    }

    fn features(&self) -> Features {
        match self {
            Self::Of(unit) | Self::In(unit) => Features::of(F::UnitOfTime)
                .with(F::RareUnitOfTime, matches!(unit, TimeUnit::Weeks | TimeUnit::Milliseconds)),
            Self::AcrossMidnight => Features::none(),
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let unit = sampler.choose(&TimeUnit::all());
        sampler.choose(&[Self::Of(unit), Self::In(unit), Self::AcrossMidnight])
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Of(unit) => write!(f, "{}()", UNITS[unit as usize].1),
            Self::In(unit) => write!(f, "in_{}()", UNITS[unit as usize].1),
            Self::AcrossMidnight => write!(f, "across_midnight()"),
        }
    }
}
