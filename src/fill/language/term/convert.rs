//! A number in one unit, as a number in another.

use super::{
    prelude::*,
    units::{Dimension, Unit},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Convert {
    pub from: Unit,
    pub to: Unit,
}

impl Convert {
    pub fn all() -> impl Iterator<Item = Self> {
        let from_unit = |from: Unit| {
            from.dimension().units().filter(move |&to| to != from).map(move |to| Self { from, to })
        };
        Unit::all().filter(|unit| unit.dimension() != Dimension::Count).flat_map(from_unit)
    }

    pub fn convert(self, value: Decimal) -> Option<Decimal> {
        let in_base = value
            .checked_mul(self.from.factor())?
            .checked_add(self.from.zero() - self.to.zero())?;
        in_base.checked_div(self.to.factor())
    }
}

impl Operation for Convert {
    fn types(&self) -> (Type, Type) {
        (Type::Number, Type::Number)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        self.convert(arguments[0].scalar()?).map(Value::from)
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::Number).then_some(())?;
        text.call("convert", |text| {
            let from = Unit::parse(text)?;
            text.word("to")?;
            let to = text.choice(from.dimension().units().map(|unit| (unit.to_string(), unit)))?;
            Some(Self { from, to })
        })
    }

    fn features(&self) -> Features {
        Features::of(F::ConvertsUnits)
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let is_modest = |own: &Self| {
            own.from.factor().max(own.to.factor())
                < own.from.factor().min(own.to.factor()) * Decimal::ONE_HUNDRED
        };
        let from = sampler.choose(&Unit::all().collect_vec());
        let near = from.dimension().units().map(|to| Self { from, to }).filter(is_modest);
        sampler.choose(&near.collect_vec())
    }
}

impl fmt::Display for Convert {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "convert({} to {})", self.from, self.to)
    }
}
