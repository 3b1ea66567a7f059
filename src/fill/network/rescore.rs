//! The network's say among the graph's candidates.

use itertools::Itertools;

use super::{
    Network, Proceed,
    judge::{Hearing, MAX_RIVALS, Opinion},
};
use crate::fill::{
    Error, Program, Request,
    evidence::Evidence,
    solve::{Ranked, Solution, Spelled},
};

fn spellings(branch: &Spelled) -> Vec<Program> {
    branch.spellings.iter().cloned().map_into().collect()
}

/// Which examples each branch writes.
fn parting(ranked: &Ranked) -> Vec<Vec<usize>> {
    ranked.branches.iter().map(|branch| branch.examples.clone()).collect()
}

impl Network {
    /// What to add to each rival's prior. Each branch is heard on its own examples and rows.
    async fn surcharges(
        &self,
        request: &Request,
        rivals: &[&mut Ranked],
        weights: Opinion,
        proceed: &mut impl Proceed,
    ) -> Result<Vec<f32>, Error> {
        let mut rows = Evidence::new(&request.examples, &request.rows).rows;
        rows.retain(|_| !self.trust.ignores_rows);
        let (best, mut totals) = (&rivals[0], vec![0.0; rivals.len()]);
        for (at, branch) in best.branches.iter().enumerate() {
            if branch.examples.is_empty() {
                continue;
            }
            proceed.or_cancel().await?;
            let own_rows = rows.iter().copied().filter(|row| best.program.route(row) == Some(at));
            let all = rivals.iter().map(|rival| spellings(&rival.branches[at])).collect_vec();
            let hearing = Hearing::new(
                &self.vocabulary,
                branch.examples.iter().map(|&example| request.examples[example].clone()),
                &own_rows.collect_vec(),
                &all.iter().map(Vec::as_slice).collect_vec(),
            );
            for (total, opinion) in totals.iter_mut().zip(self.opinions(&hearing, weights).await?) {
                *total += opinion.weighed_by(weights);
            }
        }
        Ok(totals)
    }

    /// Rivals are the candidates that part the examples among branches as the best does. Opinions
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
        let is_rival =
            |own: &&mut Ranked| parting(own) == best && own.branches.iter().all(is_legible);
        let mut rivals = solution.ranked.iter_mut().filter(is_rival).take(MAX_RIVALS).collect_vec();
        if rivals.len() < 2 {
            return Ok(());
        }
        let surcharges = self.surcharges(request, &rivals, weights, proceed).await?;
        // The best rival keeps the best prior among them, so that those unheard keep their place.
        let mixed = rivals.iter().zip(&surcharges).map(|(rival, more)| rival.cost + more);
        let shift = rivals[0].cost - mixed.fold(f32::INFINITY, f32::min);
        for (rival, surcharge) in rivals.iter_mut().zip(surcharges) {
            rival.network = Some(surcharge + shift);
            rival.cost += surcharge + shift;
        }
        solution.sort();
        Ok(())
    }
}
