//! A text step, applied to text that was computed.

use super::prelude::*;
use crate::fill::language::{FAMILIES, Op, operators::trim::Trim};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step(pub Op);

impl Step {
    pub fn of(op: impl Into<Op>) -> super::Function {
        Self(op.into()).into()
    }
}

impl Operation for Step {
    fn types(&self) -> (Type, Type) {
        (Type::Text, Type::Text)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        Some(self.0.apply(arguments[0].text()?)?.into_owned().into())
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        FAMILIES
            .iter()
            .filter(|_| receiver == Type::Text)
            .find_map(|family| text.attempt(family.parse))
            .map(Self)
    }

    fn features(&self) -> Features {
        self.0.features()
    }

    fn sample(_: &mut Sampler) -> Self {
        Self(Trim.into())
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
