//! Rounding and ranges, for numbers and for times of day in seconds.

use rust_decimal::{Decimal, RoundingStrategy};

use super::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Halves go away from zero.
    Nearest,
    Down,
    Up,
    TowardZero,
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
        let strategy = match self.mode {
            Mode::Nearest => RoundingStrategy::MidpointAwayFromZero,
            Mode::Down => RoundingStrategy::ToNegativeInfinity,
            Mode::Up => RoundingStrategy::ToPositiveInfinity,
            Mode::TowardZero => RoundingStrategy::ToZero,
        };
        let steps = value.checked_sub(self.offset)?.checked_div(self.step)?;
        let rounded = steps.round_dp_with_strategy(0, strategy).checked_mul(self.step)?;
        Some(rounded.checked_add(self.offset)?.normalize())
    }

    pub fn token(&self) -> String {
        format!("Round_{:?}", self.mode)
    }

    /// `amount` words a step or an offset.
    pub fn describe(&self, amount: impl Fn(Decimal) -> String) -> String {
        let name = match self.mode {
            Mode::Nearest => "round",
            Mode::Down => "round_down",
            Mode::Up => "round_up",
            Mode::TowardZero => "truncate",
        };
        match self.offset.is_zero() {
            true => format!(".{name}({})", amount(self.step)),
            false => {
                format!(".{name}({}, counting from {})", amount(self.step), amount(self.offset))
            }
        }
    }
}

impl Until {
    pub fn describe(&self, amount: impl Fn(Decimal) -> String) -> String {
        format!(".range(+{}, {:?})", amount(self.length), self.separator)
    }
}
