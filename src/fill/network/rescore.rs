//! The network's say among the graph's candidates.

use itertools::Itertools;

use super::{MAX_EXAMPLES, Network, Proceed, encoding::Vocabulary};
use crate::{
    fill::{
        Error, Request,
        language::program::Branch,
        solve::{Ranked, Solution, soft_minimum},
    },
    neural::{device::read, lstm::Composed},
};

/// How far a verdict on one example is believed: it is learned on synthetic columns, and real ones
/// differ. With more examples the prior measures better, so the judge only breaks near ties.
const TRUST: f32 = 0.5;

impl Vocabulary {
    /// Those of a behaviour's spellings that the network can read.
    pub fn legible(&self, spellings: impl Iterator<Item = Vec<String>>) -> Vec<Vec<usize>> {
        let encoded = spellings.filter_map(|tokens| self.encode(&tokens));
        encoded.filter(|tokens| tokens.len() <= super::MAX_TOKENS).unique().collect()
    }

    fn spellings(&self, spellings: &[Branch]) -> Vec<Vec<usize>> {
        self.legible(spellings.iter().map(Branch::tokens))
    }
}

impl Network {
    /// The verdict on each behaviour, summed over its spellings, in one teacher-forced batch.
    async fn judge(
        &self,
        request: &Request,
        examples: &[usize],
        behaviours: &[Vec<Vec<usize>>],
    ) -> Result<Vec<f32>, Error> {
        let task = examples.iter().take(MAX_EXAMPLES).map(|&at| &request.examples[at]).collect();
        let programs = self.vocabulary.batch(vec![behaviours.concat()]);
        let forced = self.model.force(&Composed, &self.model.encode(&Composed, &[task]), &programs);
        let mut verdicts = read(programs.sums(forced.verdicts)).await?.into_iter();
        let verdict = |spellings: &Vec<Vec<usize>>| {
            let own = verdicts.by_ref().take(spellings.len()).collect_vec();
            // The spellings share the behaviour's prior.
            soft_minimum(own.iter().copied()) + (own.len() as f32).ln()
        };
        Ok(behaviours.iter().map(verdict).collect())
    }

    /// Scores each branch on its own examples. The best of the rivals that the network can read
    /// keeps the best prior among them, so the others keep their cost and their place.
    async fn reorder(
        &self,
        request: &Request,
        rivals: &mut [&mut Ranked],
        proceed: &mut impl Proceed,
    ) -> Result<(), Error> {
        let mut totals = vec![0.0; rivals.len()];
        for (at, branch) in
            rivals[0].branches.iter().enumerate().filter(|(_, b)| !b.examples.is_empty())
        {
            proceed.or_cancel().await?;
            let behaviours =
                rivals.iter().map(|rival| self.vocabulary.spellings(&rival.branches[at].spellings));
            let verdicts = self.judge(request, &branch.examples, &behaviours.collect_vec()).await?;
            let trust = TRUST / (request.examples.len() as f32).powi(4);
            totals.iter_mut().zip(verdicts).for_each(|(total, verdict)| *total += trust * verdict);
        }
        let mixed = rivals.iter().zip(&totals).map(|(rival, total)| rival.cost + total);
        let shift = rivals[0].cost - mixed.fold(f32::INFINITY, f32::min);
        for (rival, total) in rivals.iter_mut().zip(totals) {
            rival.network = Some(total + shift);
            rival.cost += total + shift;
        }
        Ok(())
    }

    /// Rivals are the candidates that part the examples among branches in the same way. Verdicts
    /// on other examples do not compare, so branches and typos stay the prior's to decide.
    pub(super) async fn rescore(
        &self,
        request: &Request,
        solution: &mut Solution,
        proceed: &mut impl Proceed,
    ) -> Result<(), Error> {
        let parting =
            |ranked: &Ranked| ranked.branches.iter().map(|b| b.examples.clone()).collect_vec();
        let Some(best) = solution.ranked.first().map(parting) else { return Ok(()) };
        let is_rival = |ranked: &&mut Ranked| {
            let mut spellings =
                ranked.branches.iter().map(|b| self.vocabulary.spellings(&b.spellings));
            parting(ranked) == best && spellings.all(|known| !known.is_empty())
        };
        let mut rivals = solution.ranked.iter_mut().filter(is_rival).collect_vec();
        if rivals.len() > 1 {
            self.reorder(request, &mut rivals, proceed).await?;
            solution.sort();
        }
        Ok(())
    }
}
