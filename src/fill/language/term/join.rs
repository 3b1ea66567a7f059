//! A list as one text, with a separator between each two items.

use super::prelude::*;
use crate::fill::language::{MAX_VALUE_BYTES, spelled_out};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Join(pub String);

impl Operation for Join {
    fn types(&self) -> (Type, Type) {
        (Type::List, Type::Text)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        let items = arguments[0].list()?;
        (items.len().saturating_mul(self.0.len()) <= MAX_VALUE_BYTES)
            .then(|| items.join(&self.0).into())
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::List).then(|| text.call("join", Scanner::string))?.map(Self)
    }

    fn features(&self) -> Features {
        spelled_out(&self.0).with(F::JoinsList, true)
    }

    fn sample(sampler: &mut Sampler) -> Self {
        Self(sampler.choose(&[", ", " ", "-", "|"]).into())
    }
}

impl fmt::Display for Join {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "join({:?})", self.0)
    }
}
