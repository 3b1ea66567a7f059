//! Maximum likelihood for a log-linear choice, by Adam over all the observations at each step.
//!
//! An alternative is chosen with a probability that falls as `exp(-cost)`. A Gaussian prior holds
//! each weight near its start, so a feature that the tasks seldom show hardly moves.

use std::ops::RangeInclusive;

use itertools::Itertools;

const STEPS: usize = 200;
const LEARNING_RATE: f32 = 0.06;
const MOMENTUM: f32 = 0.8;
const SCALE_MEMORY: f32 = 0.99;

pub const POSITIVE: RangeInclusive<f32> = 0.0..=f32::MAX;
pub const NEGATIVE: RangeInclusive<f32> = f32::MIN..=0.0;
pub const ANY_SIGN: RangeInclusive<f32> = f32::MIN..=f32::MAX;

/// The places of some weights, each with the amount of its feature.
pub type Amounts = Vec<(usize, f32)>;
/// The place of a weight that may move, and how far. Features that come together could otherwise
/// take large weights of opposite signs.
pub type Free = (usize, RangeInclusive<f32>);

#[derive(Clone)]
pub struct Observation {
    /// Each with whether it is one of those that came true.
    pub alternatives: Vec<(Amounts, bool)>,
    pub weight: f32,
}

pub struct Problem<'a> {
    pub observations: &'a [Observation],
    pub start: &'a [f32],
    /// One over the prior's variance.
    pub firmness: f32,
}

impl Observation {
    /// An event whose features score its log odds is a choice between it and something that costs nothing.
    pub fn of_event(amounts: Amounts, came_true: bool, weight: f32) -> Self {
        let costs = amounts.into_iter().map(|(at, amount)| (at, -amount)).collect();
        Self { alternatives: vec![(costs, came_true), (Vec::new(), !came_true)], weight }
    }

    /// How much more probability each alternative should have: its share among those that came
    /// true, less its share among all.
    fn shortfalls(&self, weights: &[f32]) -> Vec<f32> {
        let cost =
            |amounts: &Amounts| amounts.iter().map(|&(at, own)| weights[at] * own).sum::<f32>();
        let costs = self.alternatives.iter().map(|(amounts, _)| cost(amounts)).collect_vec();
        let shares = |counts: &dyn Fn(usize) -> bool| {
            let least = (0..costs.len())
                .filter(|&at| counts(at))
                .map(|at| costs[at])
                .fold(f32::INFINITY, f32::min);
            let odds = (0..costs.len())
                .map(|at| if counts(at) { (least - costs[at]).exp() } else { 0.0 })
                .collect_vec();
            let total: f32 = odds.iter().sum();
            odds.into_iter().map(move |own| own / total)
        };
        shares(&|at| self.alternatives[at].1)
            .zip(shares(&|_| true))
            .map(|(due, given)| due - given)
            .collect()
    }
}

impl Problem<'_> {
    /// Of the negative log posterior.
    fn gradient(&self, weights: &[f32]) -> Vec<f32> {
        let pulls = weights.iter().zip(self.start);
        let mut gradient =
            pulls.map(|(weight, start)| self.firmness * (weight - start)).collect_vec();
        for observation in self.observations {
            let shortfalls = observation.shortfalls(weights);
            for ((amounts, _), shortfall) in observation.alternatives.iter().zip(shortfalls) {
                for &(at, amount) in amounts {
                    gradient[at] += observation.weight * shortfall * amount;
                }
            }
        }
        gradient
    }

    /// The best weights, where only those of `free` may move.
    pub fn solve(&self, free: &[Free]) -> Vec<f32> {
        let mut weights = self.start.to_vec();
        let (mut means, mut scales) = (vec![0.0; weights.len()], vec![0.0; weights.len()]);
        for step in 1..=STEPS {
            let gradient = self.gradient(&weights);
            let rate = LEARNING_RATE * (1.0 - step as f32 / STEPS as f32);
            for &(at, ref range) in free {
                means[at] += (1.0 - MOMENTUM) * (gradient[at] - means[at]);
                scales[at] += (1.0 - SCALE_MEMORY) * (gradient[at].powi(2) - scales[at]);
                let scale = (scales[at] / (1.0 - SCALE_MEMORY.powi(step as i32))).sqrt();
                let moved = weights[at] - rate * means[at] / (scale + f32::EPSILON);
                weights[at] = moved.clamp(*range.start(), *range.end());
            }
        }
        weights
    }

    /// The weights that would do the most good by moving: far when all are free, and under a
    /// strong pull at the start.
    pub fn most_pulled(&self, among: &[Free], count: usize) -> Vec<Free> {
        let (pull, moved) = (self.gradient(self.start), self.solve(among));
        let gain = |&(at, _): &Free| pull[at] * (self.start[at] - moved[at]);
        among.iter().cloned().sorted_by(|a, b| gain(b).total_cmp(&gain(a))).take(count).collect()
    }
}
