//! Changes or tests each item of a list. Inside, the item is the one column `[item]`.

use super::{Source, Term, prelude::*};
use crate::fill::language::{
    guard::{Guard, Test},
    operators::pad::Pad,
    pattern::Pattern,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Map {
    /// It fails if the term fails on any item.
    Change(Box<Term>),
    Filter(Guard),
}

fn names() -> [String; 1] {
    ["item".into()]
}

impl Operation for Map {
    fn types(&self) -> (Type, Type) {
        (Type::List, Type::List)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        let items = arguments[0].list()?.iter();
        match self {
            Self::Change(term) => {
                items.map(|item| term.write(&[item])).collect::<Option<Vec<_>>>().map(Value::from)
            }
            Self::Filter(guard) => {
                Some(items.filter(|item| guard.holds(&[item])).cloned().collect_vec().into())
            }
        }
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::List).then_some(())?;
        // A loop inside a loop could run for as long as it liked.
        let change = |text: &mut Scanner| {
            let term = text.nested(|text| Term::parse_text(text, &names()))?;
            if term.has_list() {
                text.expect("an expression with no list of its own")
            } else {
                Some(Self::Change(term.into()))
            }
        };
        let test = |text: &mut Scanner| {
            text.column(&names()).and_then(|column| Guard::parse(text, column))
        };
        text.call("map", change).or_else(|| text.call("filter", test).map(Self::Filter))
    }

    fn features(&self) -> Features {
        match self {
            Self::Change(term) => term.features().with(F::Maps, true),
            Self::Filter(guard) => guard.features().with(F::Filters, true),
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let padded = Term::Source(Source { column: 0, ops: vec![Pad::sample(sampler).into()] });
        let test = sampler.choose(&[Test::AtLeast(5), Test::Has(Pattern::Text("1".into()), 1)]);
        let filter = Self::Filter(Guard { column: 0, test, negated: sampler.chance(0.3) });
        sampler.choose(&[Self::Change(padded.into()), filter])
    }
}

impl Term {
    pub fn has_list(&self) -> bool {
        self.result() == Type::List
            || matches!(self, Self::Call(_, arguments) if arguments.iter().any(Self::has_list))
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Change(term) => write!(f, "map({})", term.describe(&names())),
            Self::Filter(guard) => write!(f, "filter([item] {guard})"),
        }
    }
}
