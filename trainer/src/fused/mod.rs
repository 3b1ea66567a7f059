//! The network's kernels, fused for training on the CPU. Composed of burn's operations, a step of an
//! LSTM is some forty passes over memory, and its gradient twice as many.

mod lanes;
mod matrix;
mod operation;
mod recurrence;

use std::collections::HashMap;

use burn::{nn::Embedding, tensor::Tensor};
use itertools::{Itertools, izip};
use showtell::training::{Encoded, Kernels, Lstm, Run, Sequences, State, indices};

use self::{
    lanes::{softmax, widest},
    recurrence::{Inputs, Tape},
};

/// For tensors on the CPU, with autodiff.
pub struct Fused;

impl Kernels for Fused {
    fn run(
        &self,
        lstm: &Lstm,
        embedding: &Embedding,
        symbols: &Sequences,
        state: State,
        over: &[Encoded],
    ) -> Run {
        let ([rows, hidden], width) = (state.h.dims(), symbols.width());
        // The input layer runs once for each symbol, however often that occurs.
        let used = symbols.0.iter().flatten().copied().unique().collect_vec();
        let places: HashMap<usize, usize> = used.iter().copied().zip(0..).collect();
        let sequences = symbols
            .0
            .iter()
            .map(|row| row.iter().map(|symbol| places[symbol]).collect())
            .collect_vec();
        let table = lstm.input.forward(
            embedding.weight.val().select(0, indices(used.into_iter(), &state.h.device())),
        );

        let attentions = lstm
            .queries
            .iter()
            .zip(over)
            .map(|(query, over)| (query.val(), over.states.clone().flatten(0, 1)));
        let inputs = Inputs {
            table,
            h: state.h,
            c: state.c,
            gates: lstm.gates.val(),
            attentions: attentions.collect(),
        };
        let mut tape =
            Tape::new(hidden, &sequences, &over.iter().map(|over| &over.lengths[..]).collect_vec());
        let all = operation::apply(inputs.into_list(), hidden, |inputs| {
            let outputs = tape.forward(&Inputs::from_list(inputs.iter().copied()));
            (
                outputs,
                Box::new(|inputs, output| {
                    tape.backward(&Inputs::from_list(inputs.iter().copied()), output).into_list()
                }),
            )
        });
        let ends = all.clone().narrow(0, rows * width, 2 * rows);
        Run {
            outputs: all.narrow(0, 0, rows * width).reshape([rows, width, hidden]),
            end: State { h: ends.clone().narrow(0, 0, rows), c: ends.narrow(0, rows, rows) },
            attention: Vec::new(),
        }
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
