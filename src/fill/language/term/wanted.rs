//! The outputs' end of the search: which number each example wants, and how it would be written.

use super::{Function, prelude::*};
use crate::fill::language::numbers::read::float;

/// Of an output's numbers or words, only so many are looked at.
pub const MAX_SLOTS: usize = 6;
/// The search uses floating point, so an interval is moved by this share of its size to take in
/// its closed end and leave out its open one. Exact arithmetic checks whatever is found.
const SLACK: f64 = 1e-12;

/// The numbers that would all be written as one example shows.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn exactly(value: f64) -> Self {
        Self { low: value - SLACK * value.abs(), high: value + SLACK * value.abs() }
    }

    /// Those that round to `value` at this step, halves going away from zero.
    pub fn around(value: f64, step: f64) -> Self {
        Self::from(value - step / 2.0, step).moved(-SLACK * value)
    }

    /// From `low`, and short of `low + length`.
    pub fn from(low: f64, length: f64) -> Self {
        Self { low, high: low + length }.moved(-SLACK * length)
    }

    pub fn moved(self, by: f64) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    pub fn divided(self, by: f64) -> Self {
        let (a, b) = (self.low / by, self.high / by);
        Self { low: a.min(b), high: a.max(b) }
    }

    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn middle(self) -> f64 {
        self.low.midpoint(self.high)
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        Some(Self { low: self.low.max(other.low), high: self.high.min(other.high) })
            .filter(|both| both.low <= both.high)
    }
}

pub struct Wanted {
    /// For each example.
    pub intervals: Vec<Interval>,
    /// Each list of functions takes the number to one piece of the output. `5 ft 3 in` has two.
    pub writers: Vec<Vec<Function>>,
    /// What they cost here beyond their own features.
    pub surcharge: Features,
}

impl Wanted {
    pub fn new(intervals: impl IntoIterator<Item = Interval>, writer: Vec<Function>) -> Self {
        Self {
            intervals: intervals.into_iter().collect(),
            writers: vec![writer],
            surcharge: Features::none(),
        }
    }

    pub fn exactly(values: impl IntoIterator<Item = Decimal>, writer: Vec<Function>) -> Self {
        Self::new(values.into_iter().map(|value| Interval::exactly(float(value))), writer)
    }

    pub fn features(&self) -> Features {
        self.writers[0].iter().map(Function::features).sum::<Features>().and(&self.surcharge)
    }
}

/// Lines up the things that each text holds: all the first ones, all the second ones, and so on,
/// and from the end too where the texts hold different numbers of them.
pub fn slots<T: Clone>(found: &[Vec<T>]) -> Vec<Vec<T>> {
    let count = found.iter().map(Vec::len).min().unwrap_or(0).min(MAX_SLOTS);
    let forward = (0..count).map(|at| found.iter().map(|own| own[at].clone()).collect());
    let backward =
        (1..=count).map(|at| found.iter().map(|own| own[own.len() - at].clone()).collect());
    let is_even = found.iter().map(Vec::len).all_equal();
    forward.chain(backward.filter(|_| !is_even)).collect()
}

/// The runs of ASCII letters and digits in each text, lined up.
pub fn word_slots<'a>(texts: &[&'a str]) -> Vec<Vec<&'a str>> {
    let words = |text: &&'a str| {
        text.split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect_vec()
    };
    slots(&texts.iter().map(words).collect_vec())
}
