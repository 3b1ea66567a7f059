//! Moments as the numbers that computers keep them as.

use super::{prelude::*, rounding::steps};
use crate::fill::language::{dates::moment::DAY, round::Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Epoch {
    UnixSeconds,
    UnixMilliseconds,
    /// Days since 30 December 1899, which is right for every date from March 1900 on.
    Serial,
}

pub const EPOCHS: [(&str, Epoch); 3] = [
    ("unix_seconds", Epoch::UnixSeconds),
    ("unix_milliseconds", Epoch::UnixMilliseconds),
    ("spreadsheet_serial", Epoch::Serial),
];
const SERIAL_OF_1970: i64 = 25_569;

impl Epoch {
    /// The seconds that one unit lasts, and the number that stands for the start of 1970.
    pub fn scale(self) -> (Decimal, Decimal) {
        match self {
            Self::UnixSeconds => (Decimal::ONE, Decimal::ZERO),
            Self::UnixMilliseconds => (Decimal::new(1, 3), Decimal::ZERO),
            Self::Serial => (DAY.into(), SERIAL_OF_1970.into()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Timestamp {
    /// A serial is taken to the nearest second, as it cannot hold one exactly.
    From(Epoch),
    To(Epoch),
}

impl Operation for Timestamp {
    fn types(&self) -> (Type, Type) {
        if let Self::From(_) = self {
            (Type::Number, Type::Moment)
        } else {
            (Type::Moment, Type::Number)
        }
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        let (Self::From(epoch) | Self::To(epoch)) = *self;
        let ((unit, start), value) = (epoch.scale(), arguments[0].scalar()?);
        let result = match self {
            Self::From(Epoch::Serial) => {
                steps(value.checked_sub(start)?.checked_mul(unit)?, Mode::Nearest, Decimal::ONE)
            }
            Self::From(_) => value.checked_mul(unit),
            Self::To(_) => value.checked_div(unit)?.checked_add(start),
        };
        result.map(Value::from)
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        let all = EPOCHS.iter().flat_map(|&(_, epoch)| [Self::From(epoch), Self::To(epoch)]);
        text.choice(all.filter(|own| own.types().0 == receiver).map(|own| (own.to_string(), own)))
    }

    fn features(&self) -> Features {
        Features::of(F::Timestamp)
    }

    fn sample(sampler: &mut Sampler) -> Self {
        sampler.choose(&[Self::From, Self::To])(sampler.choose(&EPOCHS).1)
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::From(epoch) => write!(f, "from_{}()", EPOCHS[epoch as usize].0),
            Self::To(epoch) => write!(f, "to_{}()", EPOCHS[epoch as usize].0),
        }
    }
}
