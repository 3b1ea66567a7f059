//! Concatenations that fit subsets of the working examples, with one graph for each subset, and
//! what it costs to take each example that they miss for a typo.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::typo::Miss;
use crate::{
    fill::{
        Example, Request,
        costs::{Feature as F, Features},
        evidence::Evidence,
        graph::{
            self, Breadth, Fit,
            behaviour::{Digest, Trial},
        },
        language::program::Branch,
        look::Novelty,
    },
    search::Stop,
};

/// Some of the working examples, a bit for each.
pub type Subset = u64;

pub fn members(subset: Subset) -> impl Iterator<Item = usize> + Clone {
    (0..(Subset::BITS - subset.leading_zeros()) as usize).filter(move |at| subset >> at & 1 == 1)
}

/// No new subset is tried once about this many bytes have been read.
const WORK_BUDGET: usize = 70_000_000;
/// A subset takes in another example if that costs less than a branch would.
const GROWTH: f32 = 12.0;
const FAILURE_AMONG_BLANKS: f32 = 0.25;
const OTHER_ROWS_SHARE: f32 = 0.3;

pub struct Entry {
    pub fit: Fit,
    /// For each working example.
    pub misses: Vec<Option<Miss>>,
    pub fitted: Subset,
}

pub struct Pool<'r, 'a> {
    pub examples: Vec<&'a Example>,
    /// Their places in the request.
    pub places: &'r [usize],
    pub evidence: &'r Evidence<'a>,
    pub affinities: Vec<Vec<f32>>,
    pub entries: Vec<Entry>,
    pub stop: Stop,
    pub breadth: Breadth,
    /// The cheapest entry of each subset that has been tried.
    solved: FxHashMap<Subset, Option<usize>>,
    work: &'r mut usize,
}

impl<'r, 'a> Pool<'r, 'a> {
    pub fn new(
        request: &'a Request,
        places: &'r [usize],
        evidence: &'r Evidence<'a>,
        breadth: Breadth,
        work: &'r mut usize,
    ) -> Self {
        let examples = places.iter().map(|&at| &request.examples[at]).collect_vec();
        let (affinities, entries, solved) =
            (evidence.affinities(&examples), Vec::new(), FxHashMap::default());
        Self {
            examples,
            places,
            evidence,
            affinities,
            entries,
            stop: Stop::Exhausted,
            breadth,
            solved,
            work,
        }
    }

    pub fn all(&self) -> Subset {
        Subset::MAX >> (Subset::BITS as usize - self.examples.len())
    }

    /// Each row counts for a subset as far as it resembles those examples.
    pub fn weights(&self, subset: Subset) -> Vec<f32> {
        let rows = self.evidence.weights.iter().zip(&self.affinities);
        rows.map(|(weight, affinity)| weight * members(subset).map(|at| affinity[at]).sum::<f32>())
            .collect()
    }

    /// Where some rows are meant to be blank, failing on a row says little.
    pub fn failure(&self) -> f32 {
        if self.examples.iter().any(|example| example.output.is_empty()) {
            FAILURE_AMONG_BLANKS
        } else {
            1.0
        }
    }

    /// An entry's prior, and the evidence of rows with these weights.
    pub fn cost(&self, entry: usize, weights: &[f32]) -> f32 {
        let fit = &self.entries[entry].fit;
        fit.prior
            + Novelty::weigh(
                fit.rows.iter().map(|row| row.map(|(_, novelty)| novelty)),
                weights,
                self.failure(),
            )
            .cost()
    }

    fn add(&mut self, fit: Fit) -> usize {
        self.entries
            .iter()
            .position(|entry| entry.fit.spellings[0] == fit.spellings[0])
            .unwrap_or_else(|| {
                let misses = self
                    .examples
                    .iter()
                    .map(|example| {
                        Miss::new(
                            fit.spellings[0].run(&example.inputs),
                            example,
                            self.examples.len(),
                            self.evidence,
                        )
                    })
                    .collect_vec();
                let fitted = misses.iter().positions(Option::is_none).map(|at| 1 << at).sum();
                self.entries.push(Entry { fit, misses, fitted });
                self.entries.len() - 1
            })
    }

    fn fits(&mut self, subset: Subset) -> Vec<Fit> {
        let (blank, mut filled): (Vec<usize>, Vec<usize>) =
            members(subset).partition(|&at| self.examples[at].output.is_empty());
        // The other examples' inputs tell behaviours apart too.
        let others = members(self.all()).filter(|at| !filled.contains(at)).collect_vec();
        let mut rows = self.evidence.rows.clone();
        let blanks = others
            .iter()
            .positions(|at| blank.contains(at))
            .map(|place| rows.len() + place)
            .collect();
        rows.extend(others.iter().map(|&at| self.examples[at].inputs.as_slice()));
        if filled.is_empty() {
            return vec![Fit {
                spellings: vec![Branch::new([])],
                features: Features::of(F::BlankBranch),
                prior: F::BlankBranch.weight(),
                rows: vec![Some((Digest::EMPTY, Novelty::default())); rows.len()],
            }];
        }
        // Rows like the other examples still count a little: those examples may be typos.
        let weights = self
            .weights(subset)
            .into_iter()
            .zip(&self.evidence.weights)
            .map(|(own, all)| (1.0 - OTHER_ROWS_SHARE) * own + OTHER_ROWS_SHARE * all);
        let trial = Trial { rows, weights: weights.collect(), failure: self.failure(), blanks };
        // The fullest example leads, as it is likeliest to hold every piece.
        filled.sort_by_key(|&at| {
            std::cmp::Reverse(
                self.examples[at]
                    .inputs
                    .iter()
                    .map(|cell| cell.len() + 8 * usize::from(!cell.is_empty()))
                    .sum::<usize>(),
            )
        });
        let examples = filled.iter().map(|&at| self.examples[at]).collect_vec();
        // Of a branch, only the first few programs are ever used.
        let breadth = if subset == self.all() { self.breadth } else { Breadth::NARROW };
        let (fits, stop) =
            graph::cheapest(&examples, &self.evidence.columns, &trial, breadth, self.work);
        if subset == self.all() {
            self.stop = stop;
        }
        fits
    }

    /// The cheapest entry that fits all of `subset`.
    pub fn solve(&mut self, subset: Subset) -> Option<usize> {
        if let Some(&known) = self.solved.get(&subset) {
            return known;
        }
        if self.solved.iter().any(|(&part, entry)| entry.is_none() && part & subset == part) {
            return None;
        }
        if *self.work > WORK_BUDGET && !self.solved.is_empty() {
            self.stop = Stop::Budget;
            return None;
        }
        let added = self.fits(subset).into_iter().map(|fit| self.add(fit)).collect_vec();
        let best = added.into_iter().find(|&entry| self.entries[entry].fitted & subset == subset);
        self.solved.insert(subset, best);
        best
    }

    /// Grows a subset from each example in turn, for as long as its program stays cheap.
    pub fn grow(&mut self) {
        let singles = members(self.all()).map(|at| self.solve(1 << at)).collect_vec();
        let mut grown: Vec<Subset> = Vec::new();
        for (seed, entry) in singles.into_iter().enumerate() {
            let Some(mut entry) = entry else { continue };
            // An example in a cheap majority is explained already.
            if grown.iter().any(|subset| {
                subset >> seed & 1 == 1
                    && 2 * subset.count_ones() as usize > self.examples.len() + 1
            }) {
                continue;
            }
            for other in members(self.all()) {
                let subset = self.entries[entry].fitted;
                let prior = |pool: &Self, entry: usize| pool.entries[entry].fit.prior;
                if subset >> other & 1 == 0
                    && let Some(wider) = self.solve(subset | 1 << other)
                    && prior(self, wider) < prior(self, entry) + GROWTH
                {
                    entry = wider;
                }
            }
            grown.push(self.entries[entry].fitted);
        }
    }
}
