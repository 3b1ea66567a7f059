//! A list in another order, without its repeats, or with its ranges spelled out.

use super::{prelude::*, read_number::ReadNumber};
use crate::fill::language::regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arrange {
    /// The first of each stays.
    Distinct,
    /// Ignoring letter case, by code point.
    Sort,
    /// By each item's first number. It fails if one has none.
    SortByNumber,
    Reverse,
    /// `3-5` becomes `3`, `4` and `5`. It fails on a range that falls or is too long.
    ExpandRanges,
}

const NAMES: [(&str, Arrange); 5] = [
    ("drop_repeats()", Arrange::Distinct),
    ("sort()", Arrange::Sort),
    ("sort_by_number()", Arrange::SortByNumber),
    ("reverse()", Arrange::Reverse),
    ("expand_ranges()", Arrange::ExpandRanges),
];

/// The groups are a range's ends.
pub const RANGE: [&str; 2] = [
    r"^([0-9]{1,9}) ?(?:-|–|\.\.|to) ?[0-9]{1,9}\z",
    r"^[0-9]{1,9} ?(?:-|–|\.\.|to) ?([0-9]{1,9})\z",
];
pub const LONGEST_RANGE: u32 = 1_000;

fn expanded(item: &str) -> Option<Vec<String>> {
    let [Some(first), Some(last)] = RANGE.map(|end| regex::capture(end, item)?.parse::<u32>().ok())
    else {
        return Some(vec![item.into()]);
    };
    (last.checked_sub(first)? < LONGEST_RANGE)
        .then(|| (first..=last).map(|number| number.to_string()).collect())
}

impl Arrange {
    pub fn arrange(self, items: &[String]) -> Option<Vec<String>> {
        let all = items.iter().cloned();
        Some(match self {
            Self::Distinct => all.unique().collect(),
            Self::Sort => {
                all.sorted_by_cached_key(|item| (item.to_lowercase(), item.clone())).collect()
            }
            Self::SortByNumber => {
                let keyed: Option<Vec<_>> =
                    all.map(|item| Some((ReadNumber::FIRST.read(&item)?, item))).collect();
                keyed?.into_iter().sorted().map(|(_, item)| item).collect()
            }
            Self::Reverse => all.rev().collect(),
            Self::ExpandRanges => {
                let mut numbers = Vec::new();
                for item in items {
                    numbers.extend(
                        expanded(item)
                            .filter(|_| numbers.len() < crate::fill::language::MAX_VALUE_BYTES)?,
                    );
                }
                numbers
            }
        })
    }
}

impl Operation for Arrange {
    fn types(&self) -> (Type, Type) {
        (Type::List, Type::List)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        self.arrange(arguments[0].list()?).map(Value::from)
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::List).then(|| text.choice(NAMES))?
    }

    fn features(&self) -> Features {
        Features::of(match self {
            Self::Distinct => F::DropsRepeats,
            Self::Sort => F::Sorts,
            Self::SortByNumber => F::SortsByNumber,
            Self::Reverse => F::Reverses,
            Self::ExpandRanges => F::ExpandsRanges,
        })
    }

    fn sample(sampler: &mut Sampler) -> Self {
        sampler.choose(&NAMES).1
    }
}

impl fmt::Display for Arrange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMES[*self as usize].0)
    }
}
