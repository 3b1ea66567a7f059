//! One number for a whole list. All but the count read each item's first number, and fail on an
//! empty list.

use super::{prelude::*, read_number::ReadNumber};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Summary {
    Count,
    Sum,
    Min,
    Max,
    Mean,
    Median,
}

pub const SUMMARIES: [(&str, Summary); 6] = [
    ("count()", Summary::Count),
    ("sum()", Summary::Sum),
    ("min()", Summary::Min),
    ("max()", Summary::Max),
    ("mean()", Summary::Mean),
    ("median()", Summary::Median),
];

fn sum(numbers: &[Decimal]) -> Option<Decimal> {
    numbers.iter().try_fold(Decimal::ZERO, |sum, number| sum.checked_add(*number))
}

fn mean(numbers: &[Decimal]) -> Option<Decimal> {
    sum(numbers)?.checked_div(numbers.len().into())
}

impl Summary {
    pub fn of(self, items: &[String]) -> Option<Decimal> {
        let sorted = || {
            let numbers: Vec<_> =
                items.iter().map(|item| ReadNumber::FIRST.read(item)).collect::<Option<_>>()?;
            (!numbers.is_empty()).then(|| numbers.into_iter().sorted().collect_vec())
        };
        match self {
            Self::Count => Some(items.len().into()),
            Self::Sum => sum(&sorted()?),
            Self::Min => sorted()?.first().copied(),
            Self::Max => sorted()?.last().copied(),
            Self::Mean => mean(&sorted()?),
            Self::Median => mean(&sorted()?[(items.len() - 1) / 2..=items.len() / 2]),
        }
    }
}

impl Operation for Summary {
    fn types(&self) -> (Type, Type) {
        (Type::List, Type::Number)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        self.of(arguments[0].list()?).map(Value::from)
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::List).then(|| text.choice(SUMMARIES))?
    }

    fn features(&self) -> Features {
        Features::of(match self {
            Self::Count => F::Counts,
            Self::Sum => F::Sums,
            Self::Min | Self::Max | Self::Mean => F::OtherSummary,
            Self::Median => F::Median,
        })
    }

    fn sample(sampler: &mut Sampler) -> Self {
        sampler.choose(&SUMMARIES).1
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(SUMMARIES[*self as usize].0)
    }
}
