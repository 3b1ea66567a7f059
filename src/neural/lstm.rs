//! An LSTM that attends before each step (RobustFill's supplement, section A).
//!
//! In the shapes, N is the examples of all tasks, K the sequences that share an example, T a length
//! and H the hidden size.

use burn::{
    module::{Module, Param},
    nn::{Initializer, Linear, LinearConfig},
    tensor::{
        Device, Tensor, TensorData,
        activation::{sigmoid, softmax},
    },
};

use super::sequences::{Sequences, indices, padding};

/// Forget, input, cell and output.
pub const GATES: usize = 4;

/// Added to the forget gate, so that it starts open.
pub const FORGET_BIAS: f32 = 1.0;

/// From here on `tanh` is 1 in single precision.
pub const SATURATED: f32 = 15.0;

/// Metal's own gives NaN above about 43, which a cell reaches on a long input.
pub fn tanh<const D: usize>(x: Tensor<D>) -> Tensor<D> {
    x.clamp(-SATURATED, SATURATED).tanh()
}

/// `[N × K, 2H]`: an LSTM's output, and beside it its cell.
#[derive(Clone)]
pub struct State(pub Tensor<2>);

impl State {
    pub fn zeros(rows: usize, hidden: usize, device: &Device) -> Self {
        let zeros = TensorData::new(vec![0.0_f32; rows * 2 * hidden], [rows, 2 * hidden]);
        Self(Tensor::from_data(zeros, device))
    }

    pub fn rows(&self) -> usize {
        self.0.dims()[0]
    }

    pub fn hidden(&self) -> usize {
        self.0.dims()[1] / 2
    }

    pub fn output(&self) -> Tensor<2> {
        self.0.clone().narrow(1, 0, self.hidden())
    }

    fn cell(&self) -> Tensor<2> {
        self.0.clone().narrow(1, self.hidden(), self.hidden())
    }

    /// The rows may repeat.
    pub fn select(&self, rows: impl Iterator<Item = usize>) -> Self {
        Self(self.0.clone().select(0, indices(rows, &self.0.device())))
    }
}

/// What an encoder leaves to attend to.
#[derive(Clone)]
pub struct Encoded {
    /// `[N, T, H]`
    pub states: Tensor<3>,
    pub lengths: Vec<usize>,
    pub(super) padding: Tensor<3>,
}

impl Encoded {
    pub fn new(states: Tensor<3>, lengths: Vec<usize>) -> Self {
        Self { padding: padding(&lengths, states.dims()[1], &states.device()), states, lengths }
    }

    /// T, which may be more than any of the lengths.
    pub fn width(&self) -> usize {
        self.states.dims()[1]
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
            input: LinearConfig::new(embedding, (GATES + attentions) * hidden).init(device),
            gates: matrix((1 + attentions) * hidden, GATES * hidden),
            queries: (1..=attentions).map(|read| matrix(read * hidden, hidden)).collect(),
        }
    }

    /// Gives the new output and cell, and each attention's scores.
    fn step(
        &self,
        x: Tensor<2>,
        [h, c]: [Tensor<2>; 2],
        over: &[Encoded],
    ) -> ([Tensor<2>; 2], Vec<Tensor<2>>) {
        let [rows, hidden] = h.dims();
        let part = |all: &Tensor<2>, at: usize| all.clone().narrow(1, at * hidden, hidden);
        let (mut read, mut all_scores) = (h, Vec::new());
        for (at, (weights, over)) in self.queries.iter().zip(over).enumerate() {
            let (n, states) = (over.lengths.len(), over.states.clone());
            let query = tanh(read.clone().matmul(weights.val()) + part(&x, GATES + at));
            let query = query.reshape([n, rows / n, hidden]); // [N, K, H]
            let scores = query.matmul(states.clone().swap_dims(1, 2)) + over.padding.clone(); // [N, K, T]
            let context = softmax(scores.clone(), 2).matmul(states); // [N, K, H]
            read = Tensor::cat(vec![read, context.reshape([rows, hidden])], 1);
            all_scores.push(scores.reshape([rows, over.width()]));
        }
        let gates = read.matmul(self.gates.val()) + x.narrow(1, 0, GATES * hidden); // [N × K, 4H]
        let [forget, input, new, output] = std::array::from_fn(|at| part(&gates, at));
        let c = sigmoid(forget + FORGET_BIAS) * c + sigmoid(input) * tanh(new);
        ([sigmoid(output) * tanh(c.clone()), c], all_scores)
    }

    /// The definition of a run, in burn's own operations. See [`super::kernels::Kernels::recur`].
    pub(super) fn compose(
        &self,
        table: Tensor<2>,
        symbols: &Sequences,
        start: State,
        over: &[Encoded],
    ) -> Run {
        let (rows, hidden, steps) = (start.rows(), start.hidden(), symbols.width());
        let by_step = indices(symbols.by_step(), &table.device());
        let x = table.select(0, by_step); // [steps × N × K, (4 + attentions) × H]
        let (mut state, mut states, mut scores) =
            ([start.output(), start.cell()], Vec::new(), Vec::new());
        for at in 0..steps {
            let own;
            (state, own) = self.step(x.clone().narrow(0, at * rows, rows), state, over);
            states.extend(state.clone());
            scores.extend(own);
        }
        let all = State(Tensor::cat(states, 1).reshape([rows * steps, 2 * hidden]));
        let last = |(row, length): (usize, usize)| row * steps + length.max(1) - 1;
        let width = over.iter().map(Encoded::width).sum();
        Run {
            outputs: all.output().reshape([rows, steps, hidden]),
            end: all.select(symbols.lengths().enumerate().map(last)),
            scores: (width > 0).then(|| Tensor::cat(scores, 1).reshape([rows, steps, width])),
        }
    }
}

/// An LSTM's run over sequences. What lies past a sequence's end means nothing.
pub struct Run {
    /// `[N × K, steps, H]`
    pub outputs: Tensor<3>,
    /// After each sequence's last symbol.
    pub end: State,
    /// `[N × K, steps, T + T']`: each attention's scores side by side, before the softmax.
    pub scores: Option<Tensor<3>>,
}

/// The sizes of a run. A fused kernel gives its outputs, end and scores as one row, in that order.
#[derive(Clone, Copy)]
pub struct Sizes {
    pub rows: usize,
    pub steps: usize,
    pub hidden: usize,
    /// Of all the attentions' scores together.
    pub width: usize,
}

impl Sizes {
    pub fn new(symbols: &Sequences, start: &State, over: &[Encoded]) -> Self {
        let width = over.iter().map(Encoded::width).sum();
        Self { rows: start.rows(), steps: symbols.width(), hidden: start.hidden(), width }
    }

    /// Where the end starts in the row.
    pub fn end(self) -> usize {
        self.rows * self.steps * self.hidden
    }

    /// Where the scores start.
    pub fn scores(self) -> usize {
        self.end() + self.rows * 2 * self.hidden
    }

    pub fn total(self) -> usize {
        self.scores() + self.rows * self.steps * self.width
    }

    /// `row` may be longer than the total.
    pub fn unpack(self, row: Tensor<2>) -> Run {
        let Self { rows, steps, hidden, width } = self;
        let part = |from: usize, to: usize| row.clone().narrow(1, from, to - from);
        Run {
            outputs: part(0, self.end()).reshape([rows, steps, hidden]),
            end: State(part(self.end(), self.scores()).reshape([rows, 2 * hidden])),
            scores: (width > 0)
                .then(|| part(self.scores(), self.total()).reshape([rows, steps, width])),
        }
    }
}
