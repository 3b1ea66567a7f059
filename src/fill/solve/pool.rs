//! The fits from which plans are made: concatenations that write some of the working examples.
//!
//! **Idea.** A branch has to write only its own examples, but there are too many subsets to search
//! each. So subsets are grown greedily. One starts as a single example, and takes in each other
//! example that its fit can be made to write at little more cost. Every fit that is met on the way
//! joins the pool.
//!
//! **Invariant.** Each fit in the pool has been run on every working example. It either writes that
//! example, or knows what it costs to call it a typo.
//!
//! **Cost.** At worst, n examples take about n² searches of the graph. None is repeated, none is
//! made if a part of its subset has no fit, and none is begun once [`WORK_BUDGET`] is spent.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{subset::Subset, typo::Typo, working::WorkingSet};
use crate::{
    fill::{
        Example,
        costs::{Feature as F, Features},
        graph::{self, Breadth, Fit},
    },
    search::Stop,
};

/// No new subset is tried once about this many bytes have been read for the request.
const WORK_BUDGET: usize = 70_000_000;
/// A subset takes in another example if that adds less than this, about what a branch would cost.
const MAX_GROWTH: f32 = 12.0;

/// A fit, and how it does on all the working examples.
pub struct PooledFit {
    pub fit: Fit,
    /// The examples that it writes.
    pub fitted: Subset,
    /// For each example, unless it writes that one.
    typos: Vec<Option<Typo>>,
}

impl PooledFit {
    fn new(fit: Fit, working: &WorkingSet) -> Self {
        let typo = |example: &&Example| {
            let written = fit.branch().run(&example.inputs);
            Typo::new(written, example, working.examples.len(), working.evidence)
        };
        let typos = working.examples.iter().map(typo).collect_vec();
        Self { fit, fitted: typos.iter().positions(Option::is_none).collect(), typos }
    }

    /// The typos that it must assume, if it is to take these examples.
    pub fn typos(&self, subset: Subset) -> impl Iterator<Item = &Typo> {
        subset.members().filter_map(|example| self.typos[example].as_ref())
    }

    /// Its prior, and what the rows add to that if they have these shares.
    pub fn cost(&self, working: &WorkingSet, shares: &[f32]) -> f32 {
        self.fit.prior + working.weigh(&self.fit.outcomes, shares).cost()
    }
}

pub struct FitPool<'a> {
    working: &'a WorkingSet<'a>,
    breadth: Breadth,
    /// Elsewhere, a fit is named by its place in this.
    pub fits: Vec<PooledFit>,
    /// The cheapest fit of each subset that has been searched, or `None` if it has none.
    searched: FxHashMap<Subset, Option<usize>>,
    /// How the search of all the examples ended, unless the budget has cut another short since.
    pub stop: Stop,
    /// For the whole request, roughly in bytes read.
    work: &'a mut usize,
}

impl<'a> FitPool<'a> {
    pub fn new(working: &'a WorkingSet<'a>, breadth: Breadth, work: &'a mut usize) -> Self {
        let (fits, searched) = (Vec::new(), FxHashMap::default());
        Self { working, breadth, fits, searched, stop: Stop::Exhausted, work }
    }

    /// The cheapest fit that writes all of `subset`. The others that are found join the pool too.
    /// Gives `None` if there is none, or if the budget is spent, which `stop` then says.
    pub fn cheapest_fit(&mut self, subset: Subset) -> Option<usize> {
        if let Some(&known) = self.searched.get(&subset) {
            return known;
        }
        let has_part_without_fit =
            self.searched.iter().any(|(part, fit)| fit.is_none() && part.is_within(subset));
        if has_part_without_fit {
            return None;
        }
        let is_first_search = self.searched.is_empty();
        if *self.work > WORK_BUDGET && !is_first_search {
            self.stop = Stop::Budget;
            return None;
        }
        let found = self.search(subset).into_iter().map(|fit| self.add(fit)).collect_vec();
        let cheapest = found.into_iter().find(|&at| subset.is_within(self.fits[at].fitted));
        self.searched.insert(subset, cheapest);
        cheapest
    }

    /// Grows a subset from each example in turn.
    pub fn grow_subsets(&mut self) {
        let all = self.working.all();
        let seeds = all.members().map(|at| self.cheapest_fit(Subset::only(at))).collect_vec();
        // An example in a cheap majority is explained already.
        let mut majorities: Vec<Subset> = Vec::new();
        for (example, seed) in seeds.into_iter().enumerate() {
            if let Some(seed) = seed
                && !majorities.iter().any(|majority| majority.contains(example))
            {
                let grown = self.grow(seed);
                if is_clear_majority(grown, all) {
                    majorities.push(grown);
                }
            }
        }
    }

    /// Takes in one example after another, as long as the fit stays cheap. Gives all that it writes then.
    fn grow(&mut self, mut fit: usize) -> Subset {
        for example in self.working.all().members() {
            let fitted = self.fits[fit].fitted;
            if !fitted.contains(example)
                && let Some(wider) = self.cheapest_fit(fitted.with(example))
                && self.fits[wider].fit.prior < self.fits[fit].fit.prior + MAX_GROWTH
            {
                fit = wider;
            }
        }
        self.fits[fit].fitted
    }

    fn search(&mut self, subset: Subset) -> Vec<Fit> {
        let working = self.working;
        let (trial, filled) = (working.trial(subset), subset.without(working.blanks()));
        if filled.is_empty() {
            return vec![Fit::blank(Features::of(F::BlankBranch), trial.rows.len())];
        }
        // The fullest example leads, as it is likeliest to hold every piece.
        let mut examples = filled.members().map(|at| working.examples[at]).collect_vec();
        examples.sort_by_key(|example| Reverse(fullness(example)));
        // Of a branch, only the first few fits are ever used.
        let is_all = subset == working.all();
        let breadth = if is_all { self.breadth } else { Breadth::NARROW };
        let (fits, stop) =
            graph::cheapest(&examples, &working.evidence.columns, &trial, breadth, self.work);
        if is_all {
            self.stop = stop;
        }
        fits
    }

    /// Gives the fit's place, which is that of its twin if the pool has one.
    fn add(&mut self, fit: Fit) -> usize {
        if let Some(twin) = self.fits.iter().position(|known| known.fit.branch() == fit.branch()) {
            return twin;
        }
        self.fits.push(PooledFit::new(fit, self.working));
        self.fits.len() - 1
    }
}

/// Whether it outnumbers the rest by two or more. With a lead of one, as in two of three, one of its
/// examples may as well belong with the rest.
fn is_clear_majority(part: Subset, all: Subset) -> bool {
    let rest = all.len() - part.len();
    part.len() > rest + 1
}

/// The bytes of its inputs, with a bonus for each cell that is not empty.
fn fullness(example: &Example) -> usize {
    const FILLED_CELL: usize = 8;
    example.inputs.iter().map(|cell| cell.len() + FILLED_CELL * usize::from(!cell.is_empty())).sum()
}
