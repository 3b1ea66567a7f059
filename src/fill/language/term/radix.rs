//! Whole numbers in base 2, 8 or 16.

use super::{prelude::*, slots::word_slots, step::Step};
use crate::fill::language::{
    operators::{pad::Pad, to_case::ToCase},
    regex,
};

/// As in `#FF8000`, which is three numbers.
pub const COLOUR_DIGITS: usize = 6;
const BASES: [u32; 3] = [2, 8, 16];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Radix {
    /// The whole text, with or without a prefix such as `0x` or `#`.
    Read(u32),
    /// In capitals. It fails on a fraction or a negative number.
    Write(u32),
}

impl Radix {
    /// Its group is the digits.
    pub fn regex(base: u32) -> &'static str {
        match base {
            2 => r"^ *(?:0[Bb])?([01]+) *\z",
            8 => r"^ *(?:0[Oo])?([0-7]+) *\z",
            _ => r"^ *(?:0[Xx]|#|U\+)?([0-9A-Fa-f]+) *\z",
        }
    }

    pub fn surcharge(self, numerals: &[&str]) -> Features {
        let is_binary = matches!(self, Self::Read(2) | Self::Write(2));
        let has_letters = numerals.iter().any(|numeral| numeral.contains(char::is_alphabetic));
        Features::none().with(F::BaseLooksDecimal, !is_binary && !has_letters)
    }

    fn read(text: &str, base: u32) -> Option<Decimal> {
        u64::from_str_radix(regex::capture(Self::regex(base), text)?, base).ok().map(Decimal::from)
    }

    fn write(value: Decimal, base: u32) -> Option<String> {
        let whole = u64::try_from(value).ok().filter(|_| value.fract().is_zero())?;
        Some(match base {
            2 => format!("{whole:b}"),
            8 => format!("{whole:o}"),
            _ => format!("{whole:X}"),
        })
    }
}

fn without_prefix(word: &str, base: u32) -> &str {
    let prefix = ["0b", "0o", "0x"][BASES.iter().position(|&own| own == base).unwrap_or(0)];
    word.strip_prefix(prefix).unwrap_or(word)
}

impl Operation for Radix {
    fn types(&self) -> (Type, Type) {
        if let Self::Read(_) = self {
            (Type::Text, Type::Number)
        } else {
            (Type::Number, Type::Text)
        }
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        match *self {
            Self::Read(base) => Self::read(arguments[0].text()?, base).map(Value::from),
            Self::Write(base) => Self::write(arguments[0].scalar()?, base).map(Value::from),
        }
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        let base = |text: &mut Scanner| text.choice(BASES.map(|base| (base.to_string(), base)));
        match receiver {
            Type::Text => text.call("from_base", base).map(Self::Read),
            Type::Number => text.call("in_base", base).map(Self::Write),
            _ => None,
        }
    }

    fn features(&self) -> Features {
        Features::of(F::OtherBase)
    }

    fn sample(sampler: &mut Sampler) -> Self {
        sampler.choose(&[Self::Read, Self::Write])(sampler.choose(&BASES))
    }

    fn specimen(&self, sampler: &mut Sampler) -> Option<String> {
        let Self::Read(base) = *self else { return None };
        Self::write(sampler.range(1..3_000).into(), base)
    }

    fn readers(texts: &[&str]) -> Vec<Self> {
        let is_numeral = |text: &str, base| {
            without_prefix(text.trim().trim_start_matches(['#', 'U', '+']), base)
                .chars()
                .all(|c| c.is_digit(base))
        };
        BASES
            .into_iter()
            .filter(|&base| texts.iter().all(|text| is_numeral(text, base)))
            .map(Self::Read)
            .collect()
    }

    fn wanted(outputs: &[&str]) -> Vec<Wanted> {
        let wanted = |(slot, base): (&Vec<&str>, u32)| {
            let digits = slot.iter().map(|word| without_prefix(word, base)).collect_vec();
            let values: Option<Vec<_>> = digits
                .iter()
                .map(|own| u64::from_str_radix(own, base).ok().map(Decimal::from))
                .collect();
            let mut writer = vec![Self::Write(base).into()];
            writer.extend(
                digits
                    .iter()
                    .any(|own| own.contains(char::is_lowercase))
                    .then(|| Step::of(ToCase::Lower)),
            );
            let is_even = base == 16 && digits.iter().all(|own| own.len() == 2);
            let padded = digits.iter().find(|own| own.len() > 1 && own.starts_with('0') || is_even);
            writer.extend(padded.and_then(|own| Pad::zeros(own.len())).map(Step::of));
            Some(Wanted {
                surcharge: Self::Write(base).surcharge(slot),
                ..Wanted::exactly(values?, writer)
            })
        };
        let colours: Option<Vec<_>> = outputs
            .iter()
            .map(|output| {
                output
                    .strip_prefix('#')
                    .filter(|digits| digits.len() == COLOUR_DIGITS && digits.is_ascii())
            })
            .collect();
        let channel = |at| colours.iter().flatten().map(|digits| &digits[at..at + 2]).collect_vec();
        let channels = (0..COLOUR_DIGITS)
            .step_by(2)
            .map(channel)
            .filter(|slot| !slot.is_empty())
            .collect_vec();
        word_slots(outputs)
            .iter()
            .cartesian_product(BASES)
            .chain(channels.iter().map(|slot| (slot, 16)))
            .filter_map(wanted)
            .collect()
    }
}

impl fmt::Display for Radix {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Read(base) => write!(f, "from_base({base})"),
            Self::Write(base) => write!(f, "in_base({base})"),
        }
    }
}
