//! Maximum likelihood for a log-linear choice, by Adam over all the observations at each step.
//!
//! An alternative is chosen with a probability that falls as `exp(-cost)`. A Gaussian prior holds
//! each weight near its start, so a feature that the tasks seldom show hardly moves.

use itertools::Itertools;
use showtell::fill::training::{Feature, Features, Role};

const STEPS: usize = 200;
const LEARNING_RATE: f32 = 0.06;
const MOMENTUM: f32 = 0.8;
const SCALE_MEMORY: f32 = 0.99;

#[derive(Clone)]
pub struct Observation {
    /// Each with whether it is one of those that came true.
    pub alternatives: Vec<(Features, bool)>,
    pub weight: f32,
}

pub struct Problem<'a> {
    pub observations: &'a [Observation],
    pub start: &'a [f32],
    /// One over the prior's variance.
    pub firmness: f32,
}

impl Observation {
    /// How much more probability each alternative should have: its share among those that came
    /// true, less its share among all.
    fn shortfalls(&self, weights: &[f32]) -> Vec<f32> {
        let cost = |features: &Features| {
            features.iter().map(|(feature, amount)| weights[feature as usize] * amount).sum::<f32>()
        };
        let costs = self.alternatives.iter().map(|(features, _)| cost(features)).collect_vec();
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
        let mut gradient = weights
            .iter()
            .zip(self.start)
            .map(|(weight, start)| self.firmness * (weight - start))
            .collect_vec();
        for observation in self.observations {
            for ((features, _), shortfall) in
                observation.alternatives.iter().zip(observation.shortfalls(weights))
            {
                features.iter().for_each(|(feature, amount)| {
                    gradient[feature as usize] += observation.weight * shortfall * amount
                });
            }
        }
        gradient
    }

    /// The best weights, where only those of `free` may move.
    pub fn solve(&self, free: &[Feature]) -> Vec<f32> {
        let mut weights = self.start.to_vec();
        let (mut means, mut scales) = (vec![0.0; weights.len()], vec![0.0; weights.len()]);
        for step in 1..=STEPS {
            let gradient = self.gradient(&weights);
            let rate = LEARNING_RATE * (1.0 - step as f32 / STEPS as f32);
            for &feature in free {
                let at = feature as usize;
                means[at] += (1.0 - MOMENTUM) * (gradient[at] - means[at]);
                scales[at] += (1.0 - SCALE_MEMORY) * (gradient[at].powi(2) - scales[at]);
                let scale = (scales[at] / (1.0 - SCALE_MEMORY.powi(step as i32))).sqrt();
                weights[at] -= rate * means[at] / (scale + f32::EPSILON);
                // Features that come together could otherwise take large weights of opposite signs.
                if feature.role() != Role::Whole {
                    weights[at] = if feature.start() < 0.0 {
                        weights[at].min(0.0)
                    } else {
                        weights[at].max(0.0)
                    };
                }
            }
        }
        weights
    }

    /// The features whose weights would do the most good by moving: far when all are free, and
    /// under a strong pull at the start.
    pub fn most_pulled(&self, among: &[Feature], count: usize) -> Vec<Feature> {
        let (pull, moved) = (self.gradient(self.start), self.solve(among));
        let gain = |feature: &Feature| {
            pull[*feature as usize] * (self.start[*feature as usize] - moved[*feature as usize])
        };
        among.iter().copied().sorted_by(|a, b| gain(b).total_cmp(&gain(a))).take(count).collect()
    }
}
