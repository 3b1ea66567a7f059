//! `+`, `-`, `*` and `/` on numbers, and `+` and `-` on moments and durations.

use super::{Term, prelude::*};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Plus,
    Minus,
    Times,
    Over,
}

impl Sign {
    pub const ALL: [Self; 4] = [Self::Plus, Self::Minus, Self::Times, Self::Over];
    pub const SUMS: [(&str, Self); 3] = [("+", Self::Plus), ("-", Self::Minus), ("−", Self::Minus)];
    pub const PRODUCTS: [(&str, Self); 4] =
        [("*", Self::Times), ("×", Self::Times), ("/", Self::Over), ("÷", Self::Over)];

    pub fn is_product(self) -> bool {
        matches!(self, Self::Times | Self::Over)
    }

    pub fn symbol(self) -> &'static str {
        ["+", "-", "*", "/"][self as usize]
    }

    pub fn feature(self) -> F {
        [F::Adds, F::Subtracts, F::Multiplies, F::Divides][self as usize]
    }

    /// In floating point, for the search.
    pub fn estimate(self, left: f64, right: f64) -> f64 {
        match self {
            Self::Plus => left + right,
            Self::Minus => left - right,
            Self::Times => left * right,
            Self::Over => left / right,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arithmetic {
    pub sign: Sign,
    left: Type,
    right: Type,
    result: Type,
}

impl Arithmetic {
    fn new(left: Type, sign: Sign, right: Type) -> Option<Self> {
        use Type::*;
        let result = match (left, sign, right) {
            (Number, _, Number) | (Duration, Sign::Over, Duration) => Number,
            (Moment, Sign::Plus | Sign::Minus, Duration) => Moment,
            (Moment, Sign::Minus, Moment)
            | (Duration, Sign::Plus | Sign::Minus, Duration)
            | (Duration, Sign::Times | Sign::Over, Number) => Duration,
            _ => return None,
        };
        Some(Self { sign, left, right, result })
    }

    /// `None` if the types do not go together.
    pub fn join(left: Term, sign: Sign, right: Term) -> Option<Term> {
        Some(Term::Call(Self::new(left.result(), sign, right.result())?.into(), vec![left, right]))
    }
}

impl Operation for Arithmetic {
    fn types(&self) -> (Type, Type) {
        (self.left, self.result)
    }

    fn second(&self) -> Option<Type> {
        Some(self.right)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        let (left, right) = (arguments[0].scalar()?, arguments[1].scalar()?);
        let result = match self.sign {
            Sign::Plus => left.checked_add(right),
            Sign::Minus => left.checked_sub(right),
            Sign::Times => left.checked_mul(right),
            Sign::Over => left.checked_div(right),
        };
        result.map(Value::from)
    }

    /// It stands between its arguments, so the tree's own grammar reads it.
    fn parse(_: &mut Scanner, _: Type) -> Option<Self> {
        None
    }

    fn features(&self) -> Features {
        Features::of(self.sign.feature())
    }

    fn sample(sampler: &mut Sampler) -> Self {
        use Type::*;
        let (left, right) = sampler.choose(&[
            (Number, Number),
            (Number, Number),
            (Moment, Duration),
            (Moment, Moment),
        ]);
        Self::new(left, sampler.choose(&Sign::ALL), right).unwrap_or_else(|| Self::sample(sampler))
    }
}

impl fmt::Display for Arithmetic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.sign.symbol())
    }
}
