//! An LSTM that attends before each step (RobustFill's supplement, section A).
//!
//! In the shapes, N is the examples of all tasks, K the sequences that share an example, T a length
//! and H the hidden size.

use burn::{
    module::{Module, Param},
    nn::{Embedding, Initializer, Linear, LinearConfig},
    tensor::{
        Device, Tensor,
        activation::{log_softmax, sigmoid, softmax},
    },
};

use super::sequences::{Sequences, indices, padding};

/// Added to the forget gate, so that it starts open.
pub const FORGET_BIAS: f32 = 1.0;

/// From here on `tanh` is 1 in single precision.
pub const SATURATED: f32 = 15.0;

/// Metal's own gives NaN above about 43, which a cell reaches on a long input.
pub fn tanh<const D: usize>(x: Tensor<D>) -> Tensor<D> {
    x.clamp(-SATURATED, SATURATED).tanh()
}

/// An LSTM's output and cell, `[N × K, H]` each.
#[derive(Clone)]
pub struct State {
    pub h: Tensor<2>,
    pub c: Tensor<2>,
}

impl State {
    /// The rows may repeat.
    pub fn select(&self, rows: impl Iterator<Item = usize>) -> Self {
        let rows = indices(rows, &self.h.device());
        Self { h: self.h.clone().select(0, rows.clone()), c: self.c.clone().select(0, rows) }
    }
}

/// What an encoder leaves to attend to.
#[derive(Clone)]
pub struct Encoded {
    /// `[N, T, H]`
    pub states: Tensor<3>,
    pub lengths: Vec<usize>,
    padding: Tensor<3>,
}

impl Encoded {
    pub fn new(states: Tensor<3>, lengths: Vec<usize>) -> Self {
        Self { padding: padding(&lengths, states.dims()[1], &states.device()), states, lengths }
    }

    pub fn select(&self, rows: impl Iterator<Item = usize> + Clone) -> Self {
        let states = self.states.clone().select(0, indices(rows.clone(), &self.states.device()));
        Self::new(states, rows.map(|row| self.lengths[row]).collect())
    }
}

#[derive(Module, Debug)]
pub struct Lstm {
    /// A symbol's share of the forget, input, cell and output gates, then of each attention's query.
    pub input: Linear,
    /// All four gates in one product, from the last output and every context.
    pub gates: Param<Tensor<2>>,
    /// For each attention, from the last output and the contexts before its own.
    pub queries: Vec<Param<Tensor<2>>>,
}

impl Lstm {
    pub fn new(embedding: usize, hidden: usize, attentions: usize, device: &Device) -> Self {
        let matrix = |rows: usize, columns: usize| {
            let reach = (rows as f64).powf(-0.5);
            Initializer::Uniform { min: -reach, max: reach }.init([rows, columns], device)
        };
        Self {
            input: LinearConfig::new(embedding, (4 + attentions) * hidden).init(device),
            gates: matrix((1 + attentions) * hidden, 4 * hidden),
            queries: (1..=attentions).map(|read| matrix(read * hidden, hidden)).collect(),
        }
    }

    /// `x` has been through `self.input`. Also gives each attention's weights, `[N, K, T]`.
    pub fn step(&self, x: Tensor<2>, state: State, over: &[Encoded]) -> (State, Vec<Tensor<3>>) {
        let [rows, hidden] = state.h.dims();
        let part = |all: &Tensor<2>, at: usize| all.clone().narrow(1, at * hidden, hidden);
        let (mut read, mut attention) = (state.h, Vec::new());
        for (at, (query, over)) in self.queries.iter().zip(over).enumerate() {
            let t = tanh(read.clone().matmul(query.val()) + part(&x, 4 + at));
            let t = t.reshape([over.lengths.len(), rows / over.lengths.len(), hidden]);
            let alpha =
                softmax(t.matmul(over.states.clone().swap_dims(1, 2)) + over.padding.clone(), 2);
            let context = alpha.clone().matmul(over.states.clone()).reshape([rows, hidden]);
            read = Tensor::cat(vec![read, context], 1);
            attention.push(alpha);
        }
        let gates = read.matmul(self.gates.val()) + x.narrow(1, 0, 4 * hidden);
        let gate = |at: usize| part(&gates, at);
        let c = sigmoid(gate(0) + FORGET_BIAS) * state.c + sigmoid(gate(1)) * tanh(gate(2));
        (State { h: sigmoid(gate(3)) * tanh(c.clone()), c }, attention)
    }
}

/// An LSTM's run over sequences.
pub struct Run {
    /// `[N × K, T, H]`. What lies past a sequence's end means nothing.
    pub outputs: Tensor<3>,
    /// After each sequence's last symbol.
    pub end: State,
    /// For each step, each attention's weights. Fused kernels keep none.
    pub attention: Vec<Vec<Tensor<3>>>,
}

/// The two operations in which the network spends its time. These are their definitions; `trainer`
/// has fused ones for the CPU, and tests them against these.
pub trait Kernels {
    fn run(
        &self,
        lstm: &Lstm,
        embedding: &Embedding,
        symbols: &Sequences,
        mut state: State,
        over: &[Encoded],
    ) -> Run {
        let (device, [rows, hidden], width) = (state.h.device(), state.h.dims(), symbols.width());
        let embedded = embedding.weight.val().select(0, indices(symbols.by_step(), &device));
        let x = lstm.input.forward(embedded);
        let (mut hs, mut cs, mut attention) = (Vec::new(), Vec::new(), Vec::new());
        for at in 0..width {
            let weights;
            (state, weights) = lstm.step(x.clone().narrow(0, at * rows, rows), state, over);
            hs.push(state.h.clone());
            cs.push(state.c.clone());
            attention.push(weights);
        }
        let by_row = |steps| Tensor::cat(steps, 1).reshape([rows * width, hidden]);
        let all = State { h: by_row(hs), c: by_row(cs) };
        let ends =
            symbols.lengths().enumerate().map(|(row, length)| row * width + length.max(1) - 1);
        Run { end: all.select(ends), outputs: all.h.reshape([rows, width, hidden]), attention }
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
