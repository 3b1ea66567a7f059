//! The network's say among the graph's candidates.

use itertools::Itertools;

use super::{
    MAX_EXAMPLES, Network, Proceed,
    judge::{Hearing, MAX_CONTESTANTS, Opinion},
};
use crate::fill::{
    Error, Program, Request,
    evidence::Evidence,
    solve::{Ranked, Solution, Spelled, distinct},
};

fn spellings(branch: &Spelled) -> Vec<Program> {
    branch.spellings.iter().cloned().map_into().collect()
}

/// The few of these examples that the network hears under `auto`. Their places do not choose them.
pub(super) fn heard(request: &Request, examples: &[usize]) -> impl Iterator<Item = usize> {
    let own = examples.iter().map(|&at| request.examples[at].clone()).collect_vec();
    distinct(&own).into_iter().take(MAX_EXAMPLES).map(move |at| examples[at])
}

/// Which examples each branch writes.
fn parting(ranked: &Ranked) -> Vec<Vec<usize>> {
    ranked.branches.iter().map(|branch| branch.examples.clone()).collect()
}

impl Network {
    /// What to add to each contestant's prior. Each branch is heard on its own examples and rows.
    async fn surcharges(
        &self,
        request: &Request,
        contestants: &[&mut Ranked],
        weights: Opinion,
        proceed: &mut impl Proceed,
    ) -> Result<Vec<f32>, Error> {
        let mut rows = Evidence::new(&request.examples, &request.rows).rows;
        rows.retain(|_| !self.trust.ignores_rows);
        let (best, mut totals) = (&contestants[0], vec![0.0; contestants.len()]);
        for (at, branch) in best.branches.iter().enumerate() {
            if branch.examples.is_empty() {
                continue;
            }
            proceed.or_cancel().await?;
            let own_rows = rows.iter().copied().filter(|row| best.program.route(row) == Some(at));
            let all = contestants
                .iter()
                .map(|contestant| spellings(&contestant.branches[at]))
                .collect_vec();
            let hearing = Hearing::new(
                &self.vocabulary,
                heard(request, &branch.examples).map(|at| request.examples[at].clone()),
                &own_rows.collect_vec(),
                &all.iter().map(Vec::as_slice).collect_vec(),
            );
            for (total, opinion) in totals.iter_mut().zip(self.opinions(&hearing, weights).await?) {
                *total += opinion.weighed_by(weights);
            }
        }
        Ok(totals)
    }

    /// Contestants are the candidates that part the examples among branches as the best does. Opinions
    /// on other examples do not compare, so branches and typos stay the prior's to decide.
    pub(super) async fn rescore(
        &self,
        request: &Request,
        solution: &mut Solution,
        proceed: &mut impl Proceed,
    ) -> Result<(), Error> {
        let weights = self.trust.weights(request.examples.len());
        if weights == Opinion::default() {
            return Ok(());
        }
        let Some(best) = solution.ranked.first().map(parting) else { return Ok(()) };
        let is_legible = |branch: &Spelled| !self.vocabulary.legible(&spellings(branch)).is_empty();
        let is_contestant =
            |own: &&mut Ranked| parting(own) == best && own.branches.iter().all(is_legible);
        let mut contestants =
            solution.ranked.iter_mut().filter(is_contestant).take(MAX_CONTESTANTS).collect_vec();
        if contestants.len() < 2 {
            return Ok(());
        }
        let surcharges = self.surcharges(request, &contestants, weights, proceed).await?;
        // The best contestant keeps the best prior among them, so that those unheard keep their place.
        let mixed =
            contestants.iter().zip(&surcharges).map(|(contestant, more)| contestant.cost + more);
        let shift = contestants[0].cost - mixed.fold(f32::INFINITY, f32::min);
        for (contestant, surcharge) in contestants.iter_mut().zip(surcharges) {
            contestant.network = Some(surcharge + shift);
            contestant.cost += surcharge + shift;
        }
        solution.sort();
        Ok(())
    }
}
