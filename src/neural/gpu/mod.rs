//! Fused kernels for a GPU, natively and in a browser.
//!
//! What costs time there is the number of dispatches, and a step of an LSTM takes some forty when it
//! is composed of burn's operations. Here a whole run takes one. Whatever is too large for a kernel
//! falls back on the composed form.

mod additive;
mod recurrence;
mod shader;
mod sums;

use std::sync::{Mutex, PoisonError};

use burn::{
    module::ParamId,
    nn::{Embedding, Linear},
    tensor::Tensor,
};
use rustc_hash::FxHashMap;

use self::shader::{MAX_GROUPS, Shader, THREADS, blank};
pub use self::{
    additive::{Additive, Operands},
    recurrence::{Inputs, Recurrence},
    shader::count_dispatches,
    sums::Columns,
};
use super::{
    additive::Attended,
    kernels::{Composed, Kernels, used_table},
    lstm::{Encoded, Lstm, Run, State},
    sequences::Sequences,
};

/// The table of a larger vocabulary is not kept, as few of its rows are ever read.
const MAX_KEPT_SYMBOLS: usize = 4096;

/// For one model that no longer learns, as it keeps what follows from the weights alone.
#[derive(Default)]
pub struct Fused {
    kept: Mutex<FxHashMap<ParamId, Tensor<2>>>,
}

impl Fused {
    fn keep(&self, source: ParamId, make: impl FnOnce() -> Tensor<2>) -> Tensor<2> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.entry(source).or_insert_with(make).clone()
    }
}

impl Kernels for Fused {
    fn recur(
        &self,
        lstm: &Lstm,
        table: Tensor<2>,
        symbols: &Sequences,
        start: State,
        over: &[Encoded],
    ) -> Run {
        let Some(recurrence) = Recurrence::new(symbols, &start, over) else {
            return Composed.recur(lstm, table, symbols, start, over);
        };
        let weights = self.keep(lstm.gates.id, || Recurrence::weights(lstm));
        let (result, _) = recurrence.forward(&Inputs::new(table, weights, start, over), false);
        recurrence.sizes.unpack(result)
    }

    fn table(
        &self,
        lstm: &Lstm,
        embedding: &Embedding,
        symbols: &Sequences,
    ) -> (Tensor<2>, Sequences) {
        if embedding.weight.dims()[0] > MAX_KEPT_SYMBOLS {
            return used_table(self, lstm, embedding, symbols);
        }
        let whole = || self.linear(&lstm.input, embedding.weight.val());
        (self.keep(lstm.input.weight.id, whole), Sequences(symbols.0.clone()))
    }

    fn attend(
        &self,
        energy: &Linear,
        queries: Tensor<2>,
        keys: Tensor<2>,
        over: &Encoded,
    ) -> Attended {
        let Some(additive) = Additive::new(&queries, over) else {
            return Composed.attend(energy, queries, keys, over);
        };
        let weights = self.keep(energy.weight.id, || Additive::weights(energy));
        let states = over.states.clone().flatten(0, 1);
        additive.unpack(additive.forward(&[queries, keys, states, weights]))
    }

    fn linear(&self, layer: &Linear, x: Tensor<2>) -> Tensor<2> {
        let (rows, [inputs, outputs]) = (x.dims()[0], layer.weight.dims());
        let Some(bias) = layer.bias.as_ref().filter(|_| rows <= MAX_GROUPS) else {
            return Composed.linear(layer, x);
        };
        let result = blank([rows, outputs], &x);
        let tensors = [&x, &layer.weight.val(), &bias.val().unsqueeze(), &result];
        Shader::Linear.run([outputs.div_ceil(THREADS), rows], &[inputs, outputs], &tensors);
        result
    }

    fn pool(&self, layer: &Linear, x: Tensor<2>, places: &[usize], group: usize) -> Tensor<2> {
        let (count, hidden) = (places.len() / group, layer.weight.dims()[1]);
        if count > MAX_GROUPS {
            return Composed.pool(layer, x, places, group);
        }
        let (result, job) = (blank([count, hidden], &x), [&[group, hidden], places].concat());
        Shader::Pool.run(
            [hidden.div_ceil(THREADS), count],
            &job,
            &[&self.linear(layer, x), &result],
        );
        result
    }

    fn costs(&self, logits: Tensor<2>, targets: &[usize]) -> Tensor<2> {
        let [rows, size] = logits.dims();
        let (result, job) = (blank([rows, 1], &logits), [&[rows, size], targets].concat());
        Shader::Costs.run([rows.div_ceil(THREADS), 1], &job, &[&logits, &result]);
        result
    }
}
