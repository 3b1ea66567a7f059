//! An amount whose unit may differ by row, such as `537K` or `1.2 GB`, or the total of several,
//! such as `5'11"` or `1h 30m`. It fails on a unit that it does not know.

use std::sync::LazyLock;

use super::{
    prelude::*,
    read_number::ReadNumber,
    units::{Dimension, Unit},
};
use crate::fill::language::{
    numbers::read::{numerals, points},
    pattern::{Nth, counting, indices, pick},
    regex,
};

/// Of a total.
pub const MAX_PARTS: usize = 4;
const REACH: usize = 3;
/// Those whose units follow a number as one word, and start from a common zero.
const DIMENSIONS: [Dimension; 8] = {
    use Dimension::*;
    [Count, Data, BinaryData, Time, Length, Mass, Volume, Area]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Measure {
    /// Which of the text's amounts; `None` adds them all up.
    pub index: Option<i16>,
    /// Of the result.
    pub unit: Unit,
    pub point: char,
}

/// The name that follows the number in an amount.
pub const NAME: &str = r"[0-9] ?([^0-9]*)\z";

impl Measure {
    /// The names that cells may use, in lower case, with their units.
    pub fn names(self) -> Vec<(String, Unit)> {
        let dimension = self.unit.dimension();
        let names = dimension
            .units()
            .flat_map(Unit::names)
            .filter(|name| !name.contains(['_', '/', '2', '3']));
        let known = |name: &str| Some((name.to_lowercase(), dimension.unit(name)?));
        names.chain([""]).filter_map(known).collect()
    }

    /// A number, and its unit or the letters that touch it. A minus counts only at the start, as
    /// elsewhere it makes a range.
    pub fn regex(self) -> &'static str {
        static ALL: LazyLock<[String; 8]> = LazyLock::new(|| {
            DIMENSIONS.map(|own| {
                Measure {
                    index: None,
                    unit: own.units().next().expect("each has units"),
                    point: '.',
                }
                .build_regex()
            })
        });
        &ALL[DIMENSIONS.iter().position(|&own| own == self.unit.dimension()).unwrap_or(0)]
    }

    fn build_regex(self) -> String {
        let names = self.names();
        let words = names
            .iter()
            .map(|(name, _)| name.as_str())
            .filter(|name| name.starts_with(char::is_alphabetic));
        let marks = if self.unit.dimension() == Dimension::Length {
            r#"| ?(?:''|['"′″’”])"#
        } else {
            ""
        };
        format!(
            r"(?:^-?[$€£]?\.?)?[0-9]+(?:[.,][0-9]+)*(?: ?{}\b{marks}|[A-Za-z]*)",
            regex::any_of(words)
        )
    }

    fn in_base(self, amount: &str) -> Option<Decimal> {
        let name = amount[amount.rfind(|c: char| c.is_ascii_digit())? + 1..].trim_start();
        let number = ReadNumber { index: 1, point: self.point }.read(amount)?;
        number.checked_mul(self.unit.dimension().unit(name)?.factor())
    }
}

/// The word or mark after each number of a text.
fn suffixes(text: &str) -> impl Iterator<Item = &str> {
    numerals(text, '.').into_iter().map(|numeral| {
        let rest = &text[numeral.span.end..];
        let rest = rest.strip_prefix(' ').unwrap_or(rest);
        let letters = rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_alphabetic()).len();
        &rest[..letters.max(rest.chars().next().map_or(0, char::len_utf8))]
    })
}

impl Operation for Measure {
    fn types(&self) -> (Type, Type) {
        (Type::Text, Type::Number)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        let text = arguments[0].text()?;
        let parts =
            Some(self.reads(text)).filter(|parts| (1..=MAX_PARTS).contains(&parts.len()))?;
        let add = |total: Decimal, part: Range<usize>| {
            let amount = self.in_base(&text[part])?;
            total.checked_add(if total < Decimal::ZERO { -amount } else { amount })
        };
        parts
            .into_iter()
            .try_fold(Decimal::ZERO, add)?
            .checked_div(self.unit.factor())
            .map(Value::from)
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::Text).then_some(())?;
        text.call("amount", |text| {
            let index = if text.has("total") { None } else { Some(Nth::parse(text)?) };
            text.word(", in")?;
            let unit = text.attempt(|text| {
                Unit::parse(text).filter(|unit| DIMENSIONS.contains(&unit.dimension()))
            })?;
            Some(Self { index, unit, point: ReadNumber::parse_point(text) })
        })
    }

    fn features(&self) -> Features {
        let which = self.index.map_or(Features::of(F::TotalsAmounts), counting);
        let is_base = self.unit.factor() == Decimal::ONE;
        which
            .with(F::ReadsAmount, true)
            .with(F::AmountInOtherUnit, !is_base)
            .with(F::ReadsDecimalComma, self.point != '.')
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let unit = sampler
            .choose(&DIMENSIONS[..6])
            .units()
            .nth(sampler.range(0..2))
            .expect("each has two units");
        Self { index: sampler.choose(&[Some(1), Some(-1), None]), unit, point: '.' }
    }

    fn specimen(&self, sampler: &mut Sampler) -> Option<String> {
        let small = self
            .names()
            .into_iter()
            .filter(|(_, unit)| unit.factor() < Decimal::from(2_000_000))
            .collect_vec();
        let mut amount = |_| {
            format!(
                "{}{}{}",
                sampler.range(1..90),
                sampler.choose(&["", ".5", " "]),
                sampler.choose(&small).0
            )
        };
        Some((0..if self.index.is_some() { 1 } else { 2 }).map(&mut amount).join(" "))
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        let amounts = regex::matches(self.regex(), text);
        match self.index {
            Some(index) => Vec::from_iter(pick(&amounts, index).cloned()),
            None => amounts,
        }
    }

    fn readers(texts: &[&str]) -> Vec<Self> {
        let names = texts
            .iter()
            .flat_map(|text| suffixes(text))
            .filter(|name| !name.is_empty())
            .unique()
            .collect_vec();
        let is_named =
            |dimension: &Dimension| names.iter().any(|name| dimension.unit(name).is_some());
        let count = suffixes(texts[0]).count();
        let indices = (0..count)
            .flat_map(|place| indices(place, count, REACH))
            .map(Some)
            .chain([None])
            .collect_vec();
        let units = DIMENSIONS.into_iter().filter(is_named).flat_map(Dimension::units);
        let all = itertools::iproduct!(units, indices, points(texts.iter().copied()));
        all.map(|(unit, index, &point)| Self { index, unit, point }).collect()
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let which = self.index.map_or("total".into(), |index| Nth(index).to_string());
        write!(f, "amount({which}, in {}{})", self.unit, ReadNumber::describe_point(self.point))
    }
}
