//! The operations in which the networks spend their time. The trait's own methods are their
//! definitions, and each fused kernel is tested against them.

use burn::{
    nn::{Embedding, Linear},
    tensor::{Tensor, activation::log_softmax},
};

use super::{
    additive::{self, Attended},
    lstm::{Encoded, Lstm, Run, State, tanh},
    sequences::{Sequences, indices},
};

/// A table with a row for each symbol that occurs, however often it does.
pub fn used_table(
    kernels: &(impl Kernels + ?Sized),
    lstm: &Lstm,
    embedding: &Embedding,
    symbols: &Sequences,
) -> (Tensor<2>, Sequences) {
    let ((used, rows), all) = (symbols.renumbered(), embedding.weight.val());
    let used = indices(used.into_iter(), &all.device());
    (kernels.linear(&lstm.input, all.select(0, used)), rows)
}

pub trait Kernels: Send + Sync {
    /// An LSTM's run. A symbol is a row of `table`, which has been through the LSTM's input layer.
    fn recur(
        &self,
        lstm: &Lstm,
        table: Tensor<2>,
        symbols: &Sequences,
        start: State,
        over: &[Encoded],
    ) -> Run {
        lstm.compose(table, symbols, start, over)
    }

    /// A table for these symbols, and their rows in it.
    fn table(
        &self,
        lstm: &Lstm,
        embedding: &Embedding,
        symbols: &Sequences,
    ) -> (Tensor<2>, Sequences) {
        used_table(self, lstm, embedding, symbols)
    }

    fn run(
        &self,
        lstm: &Lstm,
        embedding: &Embedding,
        symbols: &Sequences,
        start: State,
        over: &[Encoded],
    ) -> Run {
        let (table, rows) = self.table(lstm, embedding, symbols);
        self.recur(lstm, table, &rows, start, over)
    }

    /// Each of `[N × K, A]` queries attends to its own text, whose words have `[N × T, A]` keys.
    fn attend(
        &self,
        energy: &Linear,
        queries: Tensor<2>,
        keys: Tensor<2>,
        over: &Encoded,
    ) -> Attended {
        additive::compose(energy, queries, keys, over)
    }

    fn linear(&self, layer: &Linear, x: Tensor<2>) -> Tensor<2> {
        layer.forward(x)
    }

    /// The rows of `x` at these places, which may repeat.
    fn select(&self, x: Tensor<2>, places: &[usize]) -> Tensor<2> {
        let places = indices(places.iter().copied(), &x.device());
        x.select(0, places)
    }

    /// Puts `[N, T, H]` outputs for the reversed `sequences` in the order of those.
    fn mirror(&self, sequences: &Sequences, outputs: Tensor<3>) -> Tensor<3> {
        let shape = outputs.dims();
        self.select(outputs.flatten(0, 1), &sequences.mirrored_places(shape[1])).reshape(shape)
    }

    /// For each run of `group` places, the largest `tanh(layer(row))` among the rows of `x` there.
    fn pool(&self, layer: &Linear, x: Tensor<2>, places: &[usize], group: usize) -> Tensor<2> {
        let (count, hidden) = (places.len() / group, layer.weight.dims()[1]);
        let bids = self.linear(layer, self.select(x, places)).reshape([count, group, hidden]);
        // The same as the maximum of the tanhs, with fewer of them.
        tanh(bids.max_dim(1).reshape([count, hidden]))
    }

    /// The cost of each row's target, in nats.
    fn costs(&self, logits: Tensor<2>, targets: &[usize]) -> Tensor<2> {
        let targets = indices(targets.iter().copied(), &logits.device()).unsqueeze_dim(1);
        -log_softmax(logits, 1).gather(1, targets)
    }
}

/// Kernels made of burn's own operations, for any device.
pub struct Composed;

impl Kernels for Composed {}
