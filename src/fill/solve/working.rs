//! The few examples that drive one attempt, and how the rows of the evidence are shared among them.

use itertools::Itertools;

use super::subset::Subset;
use crate::fill::{
    Example, Request,
    costs::Features,
    evidence::Evidence,
    graph::{Outcome, behaviour::Trial},
    look::Novelty,
};

/// Where some rows are meant to be blank, failing on a row says little, and its cost is scaled by this.
const FAILURE_AMONG_BLANKS: f32 = 0.25;
/// In a subset's trial, this much of a row's share counts whichever examples it resembles, as those
/// outside the subset may be typos.
const COMMON_SHARE: f32 = 0.3;

pub struct WorkingSet<'a> {
    pub examples: Vec<&'a Example>,
    /// Their places in the request.
    pub places: &'a [usize],
    pub evidence: &'a Evidence<'a>,
    /// For each row of the evidence, how much it resembles each example. A row's sum to 1.
    affinities: Vec<Vec<f32>>,
}

impl<'a> WorkingSet<'a> {
    pub fn new(request: &'a Request, places: &'a [usize], evidence: &'a Evidence<'a>) -> Self {
        let examples = places.iter().map(|&at| &request.examples[at]).collect_vec();
        Self { affinities: evidence.affinities(&examples), examples, places, evidence }
    }

    pub fn all(&self) -> Subset {
        Subset::first(self.examples.len())
    }

    /// The examples whose outputs are meant to be blank.
    pub fn blanks(&self) -> Subset {
        self.examples.iter().positions(|example| example.output.is_empty()).collect()
    }

    /// How much a row of the evidence resembles these examples rather than the others, from 0 to 1.
    pub fn affinity(&self, row: usize, subset: Subset) -> f32 {
        subset.members().map(|example| self.affinities[row][example]).sum()
    }

    /// Each row counts for a subset as far as it resembles those examples.
    pub fn shares(&self, subset: Subset) -> Vec<f32> {
        let shares = self.evidence.shares.iter().enumerate();
        shares.map(|(row, share)| share * self.affinity(row, subset)).collect()
    }

    fn failure_scale(&self) -> f32 {
        if self.blanks().is_empty() { 1.0 } else { FAILURE_AMONG_BLANKS }
    }

    /// What the rows of the evidence, with these shares, add to a program's prior.
    pub fn weigh(&self, outcomes: &[Option<Outcome>], shares: &[f32]) -> Features {
        let novelty = outcomes.iter().map(|outcome| outcome.map(|own| own.novelty));
        Novelty::weigh(novelty, shares, self.failure_scale())
    }

    /// The rows that tell the behaviours of a subset's fits apart: the evidence, and the inputs of
    /// the examples that give the subset nothing to write.
    pub fn trial(&self, subset: Subset) -> Trial<'a> {
        let (mut rows, mut blanks) = (self.evidence.rows.clone(), Vec::new());
        for at in self.all().without(subset.without(self.blanks())).members() {
            if subset.contains(at) {
                blanks.push(rows.len());
            }
            rows.push(&self.examples[at].inputs);
        }
        let shares = self.shares(subset).into_iter().zip(&self.evidence.shares);
        let shares = shares.map(|(own, all)| (1.0 - COMMON_SHARE) * own + COMMON_SHARE * all);
        Trial { rows, shares: shares.collect(), failure_scale: self.failure_scale(), blanks }
    }
}
