//! Scientific notation, such as `1.58E+03`.

use super::{
    interval::Interval,
    prelude::*,
    rounding::{MAX_SIGNIFICANT, Rounding, magnitude, power_of_ten},
    write_number::WriteNumber,
};
use crate::fill::language::{
    numbers::{format::NumberFormat, read::float},
    regex,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scientific {
    /// The first number of a text, with or without an exponent.
    Read,
    Write(Mask),
}

/// As in a spreadsheet: `0.00E+00`, or `0.##e0` to drop trailing zeros and the plus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mask {
    pub decimals: u8,
    pub trims: bool,
    pub letter: char,
    pub has_plus: bool,
    pub exponent_width: u8,
}

pub const NUMERAL: &str = r"((?:^-)?[0-9]*\.?[0-9]+(?:[Ee][+\-]?[0-9]+)?)";
/// The groups are a numeral's mantissa and its exponent.
pub const PARTS: [&str; 2] = ["^([^Ee]+)", r"[Ee]\+?(.+)"];

impl Mask {
    fn from_text(mask: &str) -> Option<Self> {
        let (mantissa, exponent) = mask.split_once(['E', 'e'])?;
        let places = mantissa.strip_prefix('0')?.trim_start_matches('.');
        let zeros = exponent.trim_start_matches('+');
        let is_sound = places.chars().all(|c| c == '0' || c == '#')
            && places.len() < MAX_SIGNIFICANT.into()
            && matches!(zeros, "0" | "00" | "000");
        is_sound.then(|| Self {
            decimals: places.len() as u8,
            trims: places.contains('#'),
            letter: if mask.contains('E') { 'E' } else { 'e' },
            has_plus: exponent.starts_with('+'),
            exponent_width: zeros.len() as u8,
        })
    }

    /// For the mantissa, and for the exponent.
    pub fn writers(self) -> [WriteNumber; 2] {
        let decimals = Some(if self.trims { 0 } else { self.decimals });
        let mantissa = NumberFormat { decimals, ..NumberFormat::PLAIN };
        let exponent =
            NumberFormat { width: self.exponent_width, decimals: Some(0), ..NumberFormat::PLAIN };
        [mantissa, exponent].map(|format| WriteNumber { format, ..WriteNumber::open() })
    }

    fn write(self, value: Decimal) -> Option<String> {
        let rounded = Rounding::Significant(self.decimals + 1).round(value)?;
        let (exponent, [first, second]) = (magnitude(rounded), self.writers());
        let plus = if self.has_plus && exponent >= 0 { "+" } else { "" };
        let mantissa = first.write(rounded.checked_div(power_of_ten(exponent)?)?)?;
        Some(format!("{mantissa}{}{plus}{}", self.letter, second.write(exponent.into())?))
    }
}

fn has_exponent(text: &str) -> bool {
    let is_exponent = |w: &[u8]| {
        w[0].is_ascii_digit()
            && w[1].eq_ignore_ascii_case(&b'e')
            && (w[2].is_ascii_digit() || b"+-".contains(&w[2]))
    };
    text.as_bytes().windows(3).any(is_exponent)
}

/// The mantissa, and the exponent as it is written.
fn parts(text: &str) -> Option<(Decimal, &str)> {
    let numeral = regex::capture(NUMERAL, text)?;
    Some((
        regex::capture(PARTS[0], numeral)?.parse().ok()?,
        regex::capture(PARTS[1], numeral).unwrap_or("0"),
    ))
}

fn read(text: &str) -> Option<Decimal> {
    let (mantissa, exponent) = parts(text)?;
    mantissa.checked_mul(power_of_ten(exponent.parse().ok()?)?)
}

impl Operation for Scientific {
    fn types(&self) -> (Type, Type) {
        if *self == Self::Read { (Type::Text, Type::Number) } else { (Type::Number, Type::Text) }
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        match self {
            Self::Read => read(arguments[0].text()?).map(Value::from),
            Self::Write(mask) => mask.write(arguments[0].scalar()?).map(Value::from),
        }
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        match receiver {
            Type::Text => text.word("scientific()").map(|()| Self::Read),
            Type::Number => text
                .call("as_scientific", |text| {
                    text.quoted("a mask such as \"0.00E+00\"", Mask::from_text)
                })
                .map(Self::Write),
            _ => None,
        }
    }

    fn features(&self) -> Features {
        match self {
            Self::Read => Features::of(F::ReadsScientific),
            Self::Write(mask) => {
                Features::of(F::WritesScientific).with(F::RoundsResult, mask.trims)
            }
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let mask = Mask::from_text(sampler.choose(&["0.00E+00", "0.0e0", "0.###E0"]));
        mask.filter(|_| sampler.chance(0.5)).map_or(Self::Read, Self::Write)
    }

    fn specimen(&self, sampler: &mut Sampler) -> Option<String> {
        Some(format!("{}e{}", Decimal::new(sampler.range(100..999), 2), sampler.range(-2..=3)))
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        regex::matches(NUMERAL, text).into_iter().take(1).collect()
    }

    fn readers(texts: &[&str]) -> Vec<Self> {
        Vec::from_iter(texts.iter().any(|text| has_exponent(text)).then_some(Self::Read))
    }

    fn wanted(outputs: &[&str]) -> Vec<Wanted> {
        let shown: Option<Vec<_>> = outputs
            .iter()
            .map(|output| has_exponent(output).then(|| Some((parts(output)?, read(output)?)))?)
            .collect();
        let Some(shown) = shown else { return Vec::new() };
        let decimals = shown
            .iter()
            .map(|((mantissa, _), _)| mantissa.scale() as u8)
            .max()
            .unwrap_or(0)
            .min(MAX_SIGNIFICANT - 1);
        let widths = shown.iter().map(|((_, exponent), _)| exponent.trim_start_matches('-').len());
        let (letter, exponent_width) = (
            if outputs[0].contains('E') { 'E' } else { 'e' },
            widths.min().unwrap_or(1).min(3) as u8,
        );
        let interval = |(_, value): &(_, Decimal)| {
            Interval::around(float(*value), 10_f64.powi(magnitude(*value) - i32::from(decimals)))
        };
        let wanted = |(trims, has_plus)| {
            Wanted::new(
                shown.iter().map(interval),
                vec![
                    Self::Write(Mask { decimals, trims, letter, has_plus, exponent_width }).into(),
                ],
            )
        };
        [false, true].into_iter().cartesian_product([true, false]).map(wanted).collect()
    }
}

impl fmt::Display for Scientific {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Write(mask) = self else { return write!(f, "scientific()") };
        let places = if mask.trims { "#" } else { "0" }.repeat(mask.decimals.into());
        let (point, plus) =
            (if places.is_empty() { "" } else { "." }, if mask.has_plus { "+" } else { "" });
        write!(
            f,
            "as_scientific(\"0{point}{places}{}{plus}{}\")",
            mask.letter,
            "0".repeat(mask.exponent_width.into())
        )
    }
}
