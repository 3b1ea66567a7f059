//! The network's say among the graph's candidates.

use itertools::Itertools;

use super::{MAX_EXAMPLES, Network, Proceed, device::read};
use crate::fill::{
    Error, Request,
    solve::{Solution, soft_minimum},
};

/// The network's weight beside the prior's 1.
const WEIGHT: f32 = 0.05;
/// Longer programs keep their prior cost.
const MAX_TOKENS: usize = 120;
/// Candidates this far behind are not worth the network's time.
const MARGIN: f32 = 4.0;

impl Network {
    /// Scores each branch on its own examples, summing over its spellings, in one teacher-forced
    /// batch for each set of examples.
    async fn score(
        &self,
        request: &Request,
        solution: &mut Solution,
        proceed: &mut impl Proceed,
    ) -> Result<(), Error> {
        let bar = solution.ranked.first().map_or(0.0, |best| best.cost + MARGIN);
        let mut batches = std::collections::BTreeMap::<_, Vec<_>>::new();
        let mut totals = vec![None; solution.ranked.len()];
        for (at, ranked) in
            solution.ranked.iter().enumerate().filter(|(_, ranked)| ranked.cost <= bar)
        {
            let written = ranked.branches.iter().filter(|branch| !branch.examples.is_empty());
            let encoded = written.map(|branch| {
                let spellings = branch
                    .spellings
                    .iter()
                    .filter_map(|spelling| self.vocabulary.encode(&spelling.tokens()));
                let spellings =
                    spellings.filter(|tokens| tokens.len() <= MAX_TOKENS).unique().collect_vec();
                (!spellings.is_empty()).then_some((&branch.examples, spellings))
            });
            for (examples, spellings) in encoded.collect::<Option<Vec<_>>>().into_iter().flatten() {
                batches
                    .entry(&examples[..examples.len().min(MAX_EXAMPLES)])
                    .or_default()
                    .push((at, spellings));
            }
        }
        for (examples, branches) in batches {
            proceed.or_cancel().await?;
            let memory =
                self.model.encode(&[examples.iter().map(|&at| &request.examples[at]).collect()]);
            let programs = branches.iter().flat_map(|(_, spellings)| spellings.clone()).collect();
            let costs = read(
                self.model.force(&memory, &self.vocabulary.batch(programs, 1)).costs.sum_dim(2),
            )
            .await?;
            let mut costs = &costs[..];
            for (at, spellings) in branches {
                let own;
                (own, costs) = costs.split_at(spellings.len());
                *totals[at].get_or_insert(0.0) += soft_minimum(own.iter().copied());
            }
        }
        solution.ranked.iter_mut().zip(totals).for_each(|(ranked, total)| ranked.network = total);
        Ok(())
    }

    /// The network shares out again the probability that the prior gave to the candidates which it
    /// can read. The others keep their cost.
    pub(super) async fn rescore(
        &self,
        request: &Request,
        solution: &mut Solution,
        proceed: &mut impl Proceed,
    ) -> Result<(), Error> {
        if solution.ranked.len() < 2 && !request.explain {
            return Ok(());
        }
        self.score(request, solution, proceed).await?;
        let scored = solution
            .ranked
            .iter()
            .filter_map(|ranked| Some((ranked.cost, ranked.cost + WEIGHT * ranked.network?)));
        let shift = soft_minimum(scored.clone().map(|costs| costs.0))
            - soft_minimum(scored.map(|costs| costs.1));
        for ranked in &mut solution.ranked {
            ranked.cost += ranked.network.map_or(0.0, |network| WEIGHT * network + shift);
        }
        solution.sort();
        Ok(())
    }
}
