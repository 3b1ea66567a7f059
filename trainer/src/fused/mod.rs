//! The network's kernels, fused for training. Composed of burn's operations, a step of an
//! LSTM is some forty passes over memory, and its gradient twice as many.

#[cfg(feature = "gpu")]
mod gpu;
mod lanes;
mod matrix;
mod node;
mod operation;
mod recurrence;

use burn::tensor::Tensor;
use itertools::izip;
use showtell::{
    Backend,
    training::{Composed, Encoded, Kernels, Lstm, Run, Sequences, Sizes, State},
};

use self::{
    lanes::{softmax, widest},
    recurrence::{Inputs, Tape},
};

/// The fastest kernels for a model that learns on this back end.
pub fn for_learning(backend: Backend) -> &'static dyn Kernels {
    match backend {
        Backend::Cpu => &Fused,
        #[cfg(feature = "gpu")]
        Backend::Gpu => &gpu::Fused,
        _ => &Composed,
    }
}

/// The same for a model that stands still while it is measured.
pub fn for_measuring(backend: Backend) -> Box<dyn Kernels> {
    match backend {
        #[cfg(feature = "gpu")]
        Backend::Gpu => Box::<showtell::training::gpu::Fused>::default(),
        _ => Box::new(Composed),
    }
}

/// For tensors on the CPU, with autodiff.
struct Fused;

impl Kernels for Fused {
    fn recur(
        &self,
        lstm: &Lstm,
        table: Tensor<2>,
        symbols: &Sequences,
        start: State,
        over: &[Encoded],
    ) -> Run {
        let sizes = Sizes::new(symbols, &start, over);
        let attentions = izip!(&lstm.queries, over)
            .map(|(query, over)| (query.val(), over.states.clone().flatten(0, 1)))
            .collect();
        let inputs = Inputs { table, start: start.0, gates: lstm.gates.val(), attentions };
        let mut tape = Tape::new(sizes, &symbols.0, over);
        let row = operation::apply(inputs.into_list(), sizes.total(), |inputs| {
            let row = tape.forward(&Inputs::from_list(inputs.iter().copied()));
            let gradient = |inputs: &[&[f32]], d_row: &[f32]| {
                tape.backward(&Inputs::from_list(inputs.iter().copied()), d_row).into_list()
            };
            (row, Box::new(gradient))
        });
        sizes.unpack(row)
    }

    fn costs(&self, logits: Tensor<2>, targets: &[usize]) -> Tensor<2> {
        let (size, targets) = (logits.dims()[1], targets.to_vec());
        operation::apply(vec![logits], 1, |inputs| {
            let mut shares = inputs[0].to_vec();
            let cost = |(row, &target): (&mut [f32], &usize)| {
                let logit = row[target];
                widest(
                    #[inline(always)]
                    || softmax(row),
                ) - logit
            };
            let costs = shares.chunks_mut(size).zip(&targets).map(cost).collect();
            let gradient = move |_: &[&[f32]], d_costs: &[f32]| {
                for (row, target, d_cost) in izip!(shares.chunks_mut(size), targets, d_costs) {
                    row[target] -= 1.0;
                    row.iter_mut().for_each(|share| *share *= d_cost);
                }
                vec![shares]
            };
            (costs, Box::new(gradient))
        })
    }
}
