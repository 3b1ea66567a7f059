//! One of the numbers in a text.

use super::prelude::*;
use crate::fill::language::{
    numbers::read::{numerals, points},
    pattern::{Nth, counting, indices, pick},
};

/// How far from either end of a text a number is looked for.
const REACH: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReadNumber {
    pub index: i16,
    /// The decimal mark: a point or a comma.
    pub point: char,
}

impl ReadNumber {
    pub const FIRST: Self = Self { index: 1, point: '.' };

    pub fn read(self, text: &str) -> Option<Decimal> {
        pick(&numerals(text, self.point), self.index)?.value
    }

    pub fn parse_point(text: &mut Scanner) -> char {
        if text.has(", decimal comma") { ',' } else { '.' }
    }

    pub fn describe_point(point: char) -> &'static str {
        if point == '.' { "" } else { ", decimal comma" }
    }
}

impl Operation for ReadNumber {
    fn types(&self) -> (Type, Type) {
        (Type::Text, Type::Number)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        self.read(arguments[0].text()?).map(Value::from)
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::Text).then_some(())?;
        text.call("number", |text| {
            Some(Self {
                index: text.attempt(Nth::parse).unwrap_or(1),
                point: Self::parse_point(text),
            })
        })
    }

    fn features(&self) -> Features {
        counting(self.index)
            .with(F::ReadsNumber, true)
            .with(F::ReadsDecimalComma, self.point != '.')
    }

    fn sample(sampler: &mut Sampler) -> Self {
        Self { index: sampler.choose(&[1, 1, -1]), point: sampler.choose(&['.', '.', '.', ',']) }
    }

    fn specimen(&self, sampler: &mut Sampler) -> Option<String> {
        let value = Decimal::new(sampler.range(1..3_000), sampler.choose(&[0, 0, 1, 2]));
        Some(value.to_string().replace('.', &self.point.to_string()))
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        Vec::from_iter(
            pick(&numerals(text, self.point), self.index).map(|numeral| numeral.span.clone()),
        )
    }

    fn readers(texts: &[&str]) -> Vec<Self> {
        let of_point = |&point: &char| {
            let count = numerals(texts[0], point).len();
            (0..count)
                .flat_map(move |place| indices(place, count, REACH))
                .map(move |index| Self { index, point })
        };
        points(texts.iter().copied()).iter().flat_map(of_point).collect()
    }
}

impl fmt::Display for ReadNumber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "number({}{})", Nth(self.index), Self::describe_point(self.point))
    }
}
