//! Rounding to a step or to significant digits, remainders, and dropping a sign.

use rust_decimal::RoundingStrategy;

use super::prelude::*;
use crate::fill::language::round::{Mode, NAMES};

/// A count of steps is first rounded to so many decimals, or `1 / 3 * 3` would round down to 0.
pub const GUARD_DECIMALS: u32 = 7;
pub const MAX_SIGNIFICANT: u8 = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// To a multiple of the step.
    Step(Mode, Decimal),
    Significant(u8),
    /// Of a division that rounds down.
    Quotient(Decimal),
    /// Of the same, so it is never negative.
    Remainder(Decimal),
    Absolute,
}

/// The number of whole steps in `value`.
pub fn steps(value: Decimal, mode: Mode, step: Decimal) -> Option<Decimal> {
    Some(
        value
            .checked_div(step)?
            .round_dp(GUARD_DECIMALS)
            .round_dp_with_strategy(0, mode.strategy()),
    )
}

pub fn to_decimals(value: Decimal, decimals: u8) -> Option<Decimal> {
    Rounding::Step(Mode::Nearest, Decimal::try_new(1, decimals.into()).ok()?).round(value)
}

/// The power of ten of the first digit; for zero, 0.
pub fn magnitude(value: Decimal) -> i32 {
    value
        .mantissa()
        .unsigned_abs()
        .checked_ilog10()
        .map_or(0, |digits| digits as i32 - value.scale() as i32)
}

pub fn power_of_ten(power: i32) -> Option<Decimal> {
    let whole = 10_i128.checked_pow(power.max(0).unsigned_abs())?;
    Decimal::try_from_i128_with_scale(whole, power.min(0).unsigned_abs()).ok()
}

/// Without the digits that only a division which does not come out even has made.
pub fn tidy(value: Decimal) -> Decimal {
    let decimals =
        (i32::from(MAX_SIGNIFICANT) - 1 - magnitude(value)).clamp(0, MAX_SIGNIFICANT.into());
    value.round_dp_with_strategy(decimals.unsigned_abs(), RoundingStrategy::MidpointAwayFromZero)
}

impl Rounding {
    pub fn round(self, value: Decimal) -> Option<Decimal> {
        match self {
            Self::Step(mode, step) => steps(value, mode, step)?.checked_mul(step),
            Self::Significant(digits) => {
                Self::Step(Mode::Nearest, power_of_ten(magnitude(value) + 1 - i32::from(digits))?)
                    .round(value)
            }
            Self::Quotient(divisor) => steps(value, Mode::Down, divisor),
            Self::Remainder(divisor) => {
                value.checked_sub(Self::Step(Mode::Down, divisor).round(value)?)
            }
            Self::Absolute => Some(value.abs()),
        }
    }
}

impl Operation for Rounding {
    fn types(&self) -> (Type, Type) {
        (Type::Number, Type::Number)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        self.round(arguments[0].scalar()?).map(Value::from)
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::Number).then_some(())?;
        let step = |text: &mut Scanner| {
            let step =
                text.attempt(|text| text.number().filter(|step: &Decimal| *step > Decimal::ZERO));
            step.or_else(|| text.expect("a step above zero"))
        };
        NAMES
            .into_iter()
            .find_map(|(name, mode)| Some(Self::Step(mode, text.call(name, step)?)))
            .or_else(|| {
                text.call("significant_digits", |text| text.bounded(1..=MAX_SIGNIFICANT))
                    .map(Self::Significant)
            })
            .or_else(|| text.call("quotient", step).map(Self::Quotient))
            .or_else(|| text.call("remainder", step).map(Self::Remainder))
            .or_else(|| text.word("abs()").map(|()| Self::Absolute))
    }

    fn features(&self) -> Features {
        Features::of(match self {
            Self::Step(Mode::Nearest, _) => F::RoundsResult,
            Self::Step(..) => F::RoundsResultOneWay,
            Self::Significant(_) => F::SignificantDigits,
            Self::Quotient(_) | Self::Remainder(_) => F::TakesRemainder,
            Self::Absolute => F::DropsSign,
        })
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let step = Self::Step(
            sampler.choose(&NAMES).1,
            Decimal::new(sampler.choose(&[1, 5]), sampler.range(0..=2)),
        );
        let digits = Self::Significant(sampler.range(2..=6));
        sampler.choose(&[
            step,
            step,
            digits,
            Self::Quotient(12.into()),
            Self::Remainder(12.into()),
            Self::Absolute,
        ])
    }
}

impl fmt::Display for Rounding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Step(mode, step) => {
                write!(f, "{}({})", NAMES[*mode as usize].0, step.normalize())
            }
            Self::Significant(digits) => write!(f, "significant_digits({digits})"),
            Self::Quotient(divisor) => write!(f, "quotient({})", divisor.normalize()),
            Self::Remainder(divisor) => write!(f, "remainder({})", divisor.normalize()),
            Self::Absolute => write!(f, "abs()"),
        }
    }
}
