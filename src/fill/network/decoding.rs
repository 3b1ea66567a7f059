//! Drives beams with the decoder: one batch and one read-back a step, for all of them together.

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use super::{Network, Proceed, model::Memory};
use crate::{
    fill::Error,
    neural::{device::read, sequences::log_shares},
    search::{Graph, Search, Step, beam::Beam},
};

impl Network {
    /// Runs a beam for each task of `memory` to its end. A label is a token's number.
    pub(super) async fn decode<G: Graph>(
        &self,
        memory: &Memory,
        beams: &mut [Beam<'_, G>],
        proceed: &mut impl Proceed,
    ) -> Result<(), Error> {
        let size = self.vocabulary.0.len();
        // Of the last step: the decoder's states, the hypotheses in a task, and for each task and
        // prefix its place among them and the costs of its extensions.
        let (mut state, mut last_k) = (memory.start.clone(), 1);
        let mut scored = FxHashMap::<_, (usize, Vec<f32>)>::default();
        loop {
            let batches = beams.iter_mut().map(|beam| match beam.step() {
                Step::Score(batch) => batch,
                Step::Done(_) => Vec::new(),
            });
            let batches = batches.collect_vec();
            let Some(k @ 1..) = batches.iter().map(Vec::len).max() else { return Ok(()) };
            proceed.or_cancel().await?;
            let hypothesis = |(task, at): (usize, usize)| {
                let from = batches[task].get(at).and_then(|expansion| expansion.from);
                from.map_or((0, self.vocabulary.start(), 0.0), |(parent, label)| {
                    let (place, costs) = &scored[&(task, parent)];
                    (*place, label as usize, costs[label as usize])
                })
            };
            let (parents, tokens, spent): (Vec<usize>, Vec<usize>, Vec<f32>) =
                iproduct!(0..beams.len(), 0..k).map(hypothesis).multiunzip();
            let rows =
                memory.rows(tokens.len()).map(|(example, at)| example * last_k + parents[at]);
            let logits;
            (state, logits) =
                self.model.decode(&*self.kernels, memory, &tokens, state.select(rows));
            let logits = read(logits).await?;

            (last_k, scored) = (k, FxHashMap::default());
            for (task, batch) in batches.iter().enumerate().filter(|(_, batch)| !batch.is_empty()) {
                let mut offered = Vec::new();
                for (at, expansion) in batch.iter().enumerate() {
                    let row = task * k + at;
                    let costs = log_shares(&logits[row * size..][..size])
                        .map(|log| spent[row] - log)
                        .collect_vec();
                    offered.extend(expansion.labels.iter().map(|&label| costs[label as usize]));
                    scored.insert((task, expansion.prefix), (at, costs));
                }
                beams[task].resume(&offered);
            }
        }
    }
}
