//! A cost is a sum of named features times their weights, in nats: roughly, minus the log of how
//! often people mean such a thing. Operators say which features they have, and hold no weight.
//!
//! `table.rs` names each feature and gives its starting weight. `trainer fit` moves the weights
//! from there, and writes them to `models/costs.tsv`.

mod table;

use std::sync::{
    LazyLock,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use itertools::Itertools;
use smallvec::SmallVec;

pub use self::table::Feature;

/// What a feature's weight decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The cost of a part of a program. The search needs these weights never to be negative.
    Part,
    /// The cost of a whole candidate, added once the search has found it.
    Whole,
    /// The log odds that a row's value is wrong.
    Risk,
    /// The log odds that the examples follow a rule which the candidates lack.
    Rival,
    /// The log odds that every row is right.
    Confidence,
}

/// As bits, so that `trainer fit` can try others.
static WEIGHTS: LazyLock<Vec<AtomicU32>> =
    LazyLock::new(|| fitted_weights().into_iter().map(|weight| weight.to_bits().into()).collect());

/// A feature that the file does not name keeps its starting weight.
fn fitted_weights() -> Vec<f32> {
    let mut weights = starting_weights();
    for line in include_str!("../../../models/costs.tsv").lines() {
        let (name, weight) = line.split_once('\t').expect("a line has a name and a weight");
        if let Some(feature) = Feature::ALL.iter().find(|feature| feature.name() == name) {
            weights[*feature as usize] = weight.parse().expect("a weight is a number");
        }
    }
    weights
}

pub fn starting_weights() -> Vec<f32> {
    Feature::ALL.iter().map(|feature| feature.start()).collect()
}

/// Has this process use other weights than the shipped ones.
pub fn use_weights(weights: &[f32]) {
    WEIGHTS.iter().zip(weights).for_each(|(own, weight)| own.store(weight.to_bits(), Relaxed));
}

impl Feature {
    pub fn weight(self) -> f32 {
        f32::from_bits(WEIGHTS[self as usize].load(Relaxed))
    }
}

/// How much of a feature there is: a measure, a count, or whether it is there at all.
pub trait Amount {
    fn amount(self) -> f32;
}

impl Amount for f32 {
    fn amount(self) -> f32 {
        self
    }
}

impl Amount for usize {
    fn amount(self) -> f32 {
        self as f32
    }
}

impl Amount for bool {
    fn amount(self) -> f32 {
        u8::from(self).into()
    }
}

/// Features with their amounts. One may be listed more than once.
#[derive(Clone, Debug, Default)]
pub struct Features(SmallVec<[(Feature, f32); 8]>);

impl Features {
    pub fn none() -> Self {
        Self::default()
    }

    pub fn of(feature: Feature) -> Self {
        Self::none().with(feature, true)
    }

    pub fn add(&mut self, feature: Feature, amount: impl Amount) {
        let amount = amount.amount();
        if amount != 0.0 {
            self.0.push((feature, amount));
        }
    }

    pub fn with(mut self, feature: Feature, amount: impl Amount) -> Self {
        self.add(feature, amount);
        self
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.0.extend_from_slice(&other.0);
        self
    }

    pub fn scaled(mut self, factor: f32) -> Self {
        self.0.iter_mut().for_each(|(_, amount)| *amount *= factor);
        self
    }

    /// With each feature listed once.
    pub fn merged(mut self) -> Self {
        self.0.sort_by_key(|(feature, _)| *feature as usize);
        let merge = |a: (Feature, f32), b: (Feature, f32)| {
            if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }
        };
        Self(self.0.into_iter().coalesce(merge).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Feature, f32)> {
        self.0.iter().copied()
    }

    pub fn amount(&self, feature: Feature) -> f32 {
        self.iter().filter(|(own, _)| *own == feature).map(|(_, amount)| amount).sum()
    }

    pub fn cost(&self) -> f32 {
        self.iter().map(|(feature, amount)| feature.weight() * amount).sum()
    }

    /// Where the cost is log odds.
    pub fn probability(&self) -> f32 {
        1.0 / (1.0 + (-self.cost()).exp())
    }
}

impl std::iter::Sum for Features {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::none(), |sum, features| sum.and(&features))
    }
}
