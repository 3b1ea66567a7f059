//! What the solver gives: candidates, cheapest first.

use crate::{
    fill::{Program, costs::Features, language::program::Branch},
    search::Stop,
};

/// One branch, for the network to score.
#[derive(Clone)]
pub struct Spelled {
    /// The request's examples that it writes.
    #[cfg_attr(not(feature = "network"), allow(dead_code))]
    pub examples: Vec<usize>,
    pub spellings: Vec<Branch>,
}

/// A candidate: a whole program, and what it costs.
#[derive(Clone)]
pub struct Ranked {
    pub program: Program,
    /// What its prior is made of.
    pub features: Features,
    pub cost: f32,
    pub prior: Option<f32>,
    pub network: Option<f32>,
    pub branches: Vec<Spelled>,
}

#[derive(Clone)]
pub struct Solution {
    pub ranked: Vec<Ranked>,
    pub stop: Stop,
    /// Whether the examples seem to be a mapping with more keys than a lookup is learned from.
    pub has_too_many_keys: bool,
}

impl Solution {
    pub fn sort(&mut self) {
        self.ranked.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }

    /// Costs each candidate by its features.
    pub fn weigh(&mut self) {
        for ranked in &mut self.ranked {
            ranked.cost = ranked.features.cost();
            ranked.prior = Some(ranked.cost);
        }
        self.sort();
    }

    pub fn probabilities(&self) -> Vec<f32> {
        probabilities(self.ranked.iter().map(|ranked| ranked.cost))
    }

    pub(super) fn least_cost(&self) -> f32 {
        self.ranked.first().map_or(f32::INFINITY, |best| best.cost)
    }
}

pub fn probabilities(costs: impl Iterator<Item = f32> + Clone) -> Vec<f32> {
    let total = soft_minimum(costs.clone());
    costs.map(|cost| (total - cost).exp()).collect()
}

/// The cost of any one of several things happening.
pub fn soft_minimum(costs: impl Iterator<Item = f32> + Clone) -> f32 {
    let least = costs.clone().fold(f32::INFINITY, f32::min);
    least - costs.map(|cost| (least - cost).exp()).sum::<f32>().ln()
}
