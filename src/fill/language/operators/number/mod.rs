//! Reads a number in a text as an exact decimal, scales and rounds it, and writes it anew.

mod propose;

use rust_decimal::Decimal;

use super::prelude::*;
use crate::fill::language::{
    numbers::{format::NumberFormat, read::numerals},
    pattern::{Nth, counting, number_token, pick},
    round::{Mode, Round, Until},
    spelled_out,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Number {
    /// Which of the text's numbers.
    pub index: i16,
    /// The decimal mark that is read: a point or a comma.
    pub point: char,
    /// Multiplies by ten to this power.
    pub power: i8,
    pub round: Option<Round>,
    pub format: NumberFormat,
    pub until: Option<Until>,
}

/// Moves the decimal point, and keeps every digit: 1.50 becomes 15.0 or 0.150.
fn shifted(value: Decimal, power: i8) -> Option<Decimal> {
    let scale = i64::from(value.scale()) - i64::from(power);
    let factor = 10_i128.checked_pow((-scale).max(0) as u32)?;
    Decimal::try_from_i128_with_scale(value.mantissa().checked_mul(factor)?, scale.max(0) as u32)
        .ok()
}

impl Number {
    fn write(&self, read: Decimal) -> Option<String> {
        let value = shifted(read, self.power)?;
        let value = self.round.map_or(Some(value), |round| round.apply(value))?;
        let mut text = self.format.write(value);
        if let Some(Until { separator, length }) = &self.until {
            text += separator;
            text += &self.format.write(value.checked_add(*length)?.normalize());
        }
        Some(text)
    }

    fn rounding(&self, round: Round) -> Features {
        let step = round.step.normalize();
        let last_place = Decimal::try_new(1, self.format.decimals.unwrap_or(0).into());
        let mut features = Features::of(F::Rounds);
        match step.mantissa().to_string().trim_end_matches('0') {
            "1" => features.add(F::StepOfOne, last_place != Ok(step)),
            "5" => features.add(F::StepOfFive, true),
            "25" | "2" => features.add(F::StepOfQuarter, true),
            _ => features.add(F::OtherStep, true),
        }
        let starts_range = round.mode == Mode::Down && self.until.is_some();
        features
            .with(F::Truncates, round.mode == Mode::TowardZero)
            .with(F::RoundsOneWay, matches!(round.mode, Mode::Down | Mode::Up) && !starts_range)
            .with(F::OffsetOfOne, round.offset == Decimal::ONE)
            .with(F::OtherOffset, !round.offset.is_zero() && round.offset != Decimal::ONE)
    }
}

impl Operator for Number {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let value = pick(&numerals(text, self.point), self.index)?.value?;
        self.write(value).map(Cow::from)
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        let (index, point) = text.call("number", |text| {
            Some((Nth::parse(text)?, if text.has(", decimal comma") { ',' } else { '.' }))
        })?;
        let zeros = |text: &mut Scanner| {
            let power = text.attempt(|text| {
                let factor = text.number::<u128>()?;
                factor.checked_ilog10().filter(|&power| 10_u128.pow(power) == factor)
            });
            power.map(|power| power as i8).or_else(|| text.expect("a power of ten"))
        };
        let power = text.step("times", zeros).or_else(|| Some(-text.step("divide", zeros)?));
        let (round, until) =
            (Round::parse(text, Scanner::number), Until::parse(text, Scanner::number));
        let (format, is_open) = text.step("write", NumberFormat::parse)?;
        // As in a spreadsheet, a mask that leaves no room for more decimals rounds.
        let step = format
            .decimals
            .filter(|_| !is_open)
            .and_then(|count| Decimal::try_new(1, count.into()).ok());
        let round = round.or(step.map(|step| Round::new(Mode::Nearest, step)));
        Some(Self { index, point, power: power.unwrap_or(0), round, format, until })
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        Vec::from_iter(
            pick(&numerals(text, self.point), self.index).map(|numeral| numeral.span.clone()),
        )
    }

    fn features(&self) -> Features {
        let is_common_scale = matches!(self.power.unsigned_abs(), 2 | 3 | 6 | 9);
        let is_tenths = self.round.is_some_and(|round| round.step == Decimal::new(1, 1));
        let range = |until: &Until| {
            let is_usual = until.separator.contains(['-', '–', '—', '~'])
                || until.separator.contains("to")
                || until.separator.contains("..");
            spelled_out(&until.separator)
                .with(F::NumberRange, true)
                .with(F::OddRangeSeparator, !is_usual)
        };
        Features::of(F::ReformatsNumber)
            .with(F::ReadsDecimalComma, self.point != '.')
            .with(F::CommonScale, is_common_scale)
            .with(F::OtherScale, self.power != 0 && !is_common_scale)
            .with(F::LoneDecimal, self.format.decimals == Some(1) && !is_tenths)
            .with(F::UnroundedPlaces, self.round.is_none() && self.format.decimals > Some(2))
            .with(F::ChangesDecimalMark, self.point != self.format.point)
            .and(&counting(self.index))
            .and(&self.round.map(|round| self.rounding(round)).unwrap_or_default())
            .and(&self.until.as_ref().map(range).unwrap_or_default())
            .and(&self.format.features())
    }

    fn tokens(&self) -> Vec<String> {
        let mut tokens = vec!["ReadNumber".into(), number_token(self.index)];
        tokens.extend((self.power != 0).then(|| "Scale".into()));
        tokens.extend(self.round.as_ref().map(Round::token));
        tokens.extend(self.format.tokens());
        tokens.extend(self.until.as_ref().map(|_| "Until".into()));
        tokens
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        proposals.extend(propose::numbers(site).into_iter().map(Proposal::from));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let step = Decimal::new(sampler.choose(&[1, 5, 10, 100]), sampler.range(0..=2)).normalize();
        let mode = sampler.choose(&[Mode::Nearest, Mode::Down, Mode::Up, Mode::TowardZero]);
        let round = sampler.chance(0.5).then_some(Round::new(mode, step));
        let until = round.filter(|_| mode == Mode::Down && sampler.chance(0.7));
        Self {
            index: sampler.signed(2),
            point: sampler.choose(&['.', '.', '.', ',']),
            power: sampler.choose(&[0, 0, 0, 2, -3]),
            round,
            format: NumberFormat::sample(sampler),
            until: until.map(|_| Until { separator: sampler.delimiter(), length: step }),
        }
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        for _ in 0..self.index.unsigned_abs() {
            let value = Decimal::new(sampler.range(-9_999..999_999), sampler.range(0..=3));
            needs.texts.push(value.to_string().replace('.', &self.point.to_string()));
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let comma = if self.point == '.' { "" } else { ", decimal comma" };
        write!(f, "number({}{comma})", Nth(self.index))?;
        if self.power != 0 {
            let verb = if self.power > 0 { "times" } else { "divide" };
            write!(f, ".{verb}(1{})", "0".repeat(self.power.unsigned_abs().into()))?;
        }
        let amount = |amount: Decimal| amount.normalize().to_string();
        self.round.iter().try_for_each(|round| f.write_str(&round.describe(amount)))?;
        self.until.iter().try_for_each(|until| f.write_str(&until.describe(amount)))?;
        let is_coarse = |round: Round| {
            round.step.scale().max(round.offset.scale()) <= self.format.decimals.unwrap_or(0).into()
        };
        if self.round.is_some_and(is_coarse) {
            write!(f, ".write({:#})", self.format)
        } else {
            write!(f, ".write({})", self.format)
        }
    }
}
