//! Writes a moment or a duration in a layout, to the second that has begun.

use super::{prelude::*, rounding::steps};
use crate::fill::language::{
    dates::{format::Format, moment::Moment},
    round::Mode,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WriteTime {
    /// `Moment` or `Duration`.
    pub of: Type,
    pub format: Format,
}

/// So many seconds are some thirty thousand years.
pub const LONGEST: i64 = 1_000_000_000_000;

impl WriteTime {
    /// `None` for a negative duration, and outside the years that are read.
    pub fn moment(of: Type, seconds: Decimal) -> Option<Moment> {
        let whole = steps(seconds, Mode::Down, Decimal::ONE)?;
        match (of, i64::try_from(whole).ok().filter(|seconds| seconds.abs() < LONGEST)?) {
            (Type::Moment, seconds) => Moment::from_timestamp(seconds),
            (_, seconds) => (seconds >= 0).then(|| Moment::lasting(seconds)),
        }
    }
}

impl Operation for WriteTime {
    fn types(&self) -> (Type, Type) {
        (self.of, Type::Text)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        let mut text = String::new();
        self.format.write(&Self::moment(self.of, arguments[0].scalar()?)?, &mut text)?;
        Some(text.into())
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        matches!(receiver, Type::Moment | Type::Duration).then_some(())?;
        Some(Self { of: receiver, format: text.call("write", Format::parse)? })
    }

    fn features(&self) -> Features {
        let is_total = self.format.fields().any(|field| field.0.is_total());
        self.format.features().with(F::DurationAsClock, self.of == Type::Duration && !is_total)
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let layouts = [
            (Type::Moment, "yyyy-MM-dd HH:mm:ss"),
            (Type::Moment, "EEE d MMM yyyy"),
            (Type::Moment, "h:mm AM"),
            (Type::Duration, "[h]:mm"),
            (Type::Duration, "[m]:ss"),
        ];
        let (of, codes) = sampler.choose(&layouts);
        Self { of, format: Format::from_codes(codes).expect("these are layouts") }
    }
}

impl fmt::Display for WriteTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "write({})", self.format)
    }
}
