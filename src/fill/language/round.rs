//! Rounding and ranges, for numbers and for times of day in seconds.

use rust_decimal::{Decimal, RoundingStrategy};
use serde::{Deserialize, Serialize};

use super::scanner::Scanner;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Halves go away from zero.
    Nearest,
    Down,
    Up,
    TowardZero,
}

/// In the order of the modes.
pub const NAMES: [(&str, Mode); 4] = [
    ("round", Mode::Nearest),
    ("round_down", Mode::Down),
    ("round_up", Mode::Up),
    ("truncate", Mode::TowardZero),
];

impl Mode {
    pub fn strategy(self) -> RoundingStrategy {
        match self {
            Self::Nearest => RoundingStrategy::MidpointAwayFromZero,
            Self::Down => RoundingStrategy::ToNegativeInfinity,
            Self::Up => RoundingStrategy::ToPositiveInfinity,
            Self::TowardZero => RoundingStrategy::ToZero,
        }
    }
}

/// To `offset` plus a multiple of `step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Round {
    pub mode: Mode,
    pub step: Decimal,
    pub offset: Decimal,
}

/// Makes a range of a value: it is followed by `separator`, then by itself plus `length`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Until {
    pub separator: String,
    pub length: Decimal,
}

impl Round {
    pub fn new(mode: Mode, step: Decimal) -> Self {
        Self { mode, step, offset: Decimal::ZERO }
    }

    /// The result has no trailing zeros.
    pub fn apply(&self, value: Decimal) -> Option<Decimal> {
        let steps = value.checked_sub(self.offset)?.checked_div(self.step)?;
        let rounded =
            steps.round_dp_with_strategy(0, self.mode.strategy()).checked_mul(self.step)?;
        Some(rounded.checked_add(self.offset)?.normalize())
    }

    pub fn token(&self) -> String {
        format!("Round_{:?}", self.mode)
    }

    pub fn parse<'a>(
        text: &mut Scanner<'a>,
        amount: fn(&mut Scanner<'a>) -> Option<Decimal>,
    ) -> Option<Self> {
        NAMES.into_iter().find_map(|(name, mode)| {
            text.step(name, |text| {
                let step = text.attempt(|text| amount(text).filter(|step| *step > Decimal::ZERO));
                let step = step.or_else(|| text.expect("a step above zero"))?;
                let offset =
                    if text.has(", counting from") { amount(text)? } else { Decimal::ZERO };
                Some(Self { mode, step, offset })
            })
        })
    }

    /// `amount` words a step or an offset.
    pub fn describe(&self, amount: impl Fn(Decimal) -> String) -> String {
        let (name, _) = NAMES[self.mode as usize];
        match self.offset.is_zero() {
            true => format!(".{name}({})", amount(self.step)),
            false => {
                format!(".{name}({}, counting from {})", amount(self.step), amount(self.offset))
            }
        }
    }
}

impl Until {
    pub fn parse<'a>(
        text: &mut Scanner<'a>,
        amount: fn(&mut Scanner<'a>) -> Option<Decimal>,
    ) -> Option<Self> {
        text.step("range", |text| {
            text.word("+")?;
            let length = amount(text)?;
            text.word(",")?;
            Some(Self { separator: text.string()?, length })
        })
    }

    pub fn describe(&self, amount: impl Fn(Decimal) -> String) -> String {
        format!(".range(+{}, {:?})", amount(self.length), self.separator)
    }
}
