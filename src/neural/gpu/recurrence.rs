//! A whole run of the attending LSTM in one dispatch, and its gradient in another.

use std::ops::Range;

use burn::tensor::{IndexingUpdateOp, Tensor};
use itertools::Itertools;

use super::shader::{MAX_GROUPS, MAX_WIDTH, Shader, THREADS, blank};
use crate::neural::{
    device::is_native_software,
    lstm::{Encoded, GATES, Lstm, Sizes, State},
    sequences::{Sequences, indices},
};

/// The paper's. Going forward it fits the 16 kB that WebGPU promises a workgroup; going back, which
/// only native code does, it takes 18 kB.
const MAX_HIDDEN: usize = 512;
/// Mesa's software driver silently ends a shader's loops after so many turns.
const MAX_SOFTWARE_TURNS: usize = 65_535;
const MAX_ATTENTIONS: usize = 2;
/// burn cuts a tensor without a dispatch if what lies on either side is a multiple of so many numbers.
const ALIGNMENT: usize = 64;

/// The inputs of the kernel, or their gradients.
pub struct Inputs {
    /// `[symbols, (4 + attentions) × H]`
    pub table: Tensor<2>,
    /// As [`Recurrence::weights`] gives them.
    pub weights: Tensor<2>,
    /// `[N × K, 2H]`
    pub start: Tensor<2>,
    /// `[N × T, H]` for each attention.
    pub states: Vec<Tensor<2>>,
}

impl Inputs {
    pub fn new(table: Tensor<2>, weights: Tensor<2>, start: State, over: &[Encoded]) -> Self {
        let states = over.iter().map(|over| over.states.clone().flatten(0, 1)).collect();
        Self { table, weights, start: start.0, states }
    }

    pub fn from_list(list: impl IntoIterator<Item = Tensor<2>>) -> Self {
        let mut list = list.into_iter();
        let (table, weights, start) = list.next_tuple().expect("the first three are always there");
        Self { table, weights, start, states: list.collect() }
    }

    pub fn into_list(self) -> Vec<Tensor<2>> {
        [self.table, self.weights, self.start].into_iter().chain(self.states).collect()
    }
}

/// All that a run has besides its tensors.
pub struct Recurrence {
    pub sizes: Sizes,
    symbols: Vec<Vec<usize>>,
    /// For each attention: T, and the lengths of its N strings.
    attended: Vec<(usize, Vec<usize>)>,
}

/// No thread's loops turn more often than this in one run, in either direction.
fn loop_turns(Sizes { steps, hidden, width, .. }: Sizes) -> usize {
    steps * hidden.div_ceil(THREADS) * (GATES * hidden + 3 * width)
}

fn columns(tensor: &Tensor<2>, range: Range<usize>) -> Tensor<2> {
    tensor.clone().narrow(1, range.start, range.len())
}

impl Recurrence {
    /// `None` if it is too large for the kernel.
    pub fn new(symbols: &Sequences, start: &State, over: &[Encoded]) -> Option<Self> {
        let sizes = Sizes::new(symbols, start, over);
        let attended = over.iter().map(|over| (over.width(), over.lengths.clone())).collect_vec();
        let fits = sizes.hidden <= MAX_HIDDEN
            && sizes.rows <= MAX_GROUPS
            && (loop_turns(sizes) <= MAX_SOFTWARE_TURNS || !is_native_software())
            && attended.iter().all(|&(width, _)| width <= MAX_WIDTH);
        fits.then(|| Self { sizes, symbols: symbols.0.clone(), attended })
    }

    /// The gates' and the queries' matrices in one row, as a shader may bind only eight buffers.
    pub fn weights(lstm: &Lstm) -> Tensor<2> {
        let all = [&lstm.gates].into_iter().chain(&lstm.queries);
        Tensor::cat(all.map(|matrix| matrix.val().reshape([1, -1])).collect(), 1)
    }

    /// A row's symbols, padded to the longest.
    fn symbols(&self, row: usize) -> impl Iterator<Item = usize> {
        self.symbols[row].iter().copied().pad_using(self.sizes.steps, |_| 0)
    }

    /// The `Job` of recurrence.wgsl.
    fn job(&self, keeps_tape: bool) -> Vec<usize> {
        let Sizes { rows, steps, .. } = self.sizes;
        let for_each_attention = |value: &dyn Fn(usize, &[usize]) -> usize| {
            let own = self.attended.iter().map(|(width, lengths)| value(*width, lengths));
            own.pad_using(MAX_ATTENTIONS, |_| 0).collect_vec()
        };
        let mut job = vec![rows, steps, self.attended.len(), keeps_tape.into()];
        job.extend(for_each_attention(&|width, _| width));
        for row in 0..rows {
            let string = |lengths: &[usize]| row / (rows / lengths.len());
            job.push(self.symbols[row].len());
            job.extend(for_each_attention(&|_, lengths| string(lengths)));
            job.extend(for_each_attention(&|_, lengths| lengths[string(lengths)]));
            job.extend(self.symbols(row));
        }
        job
    }

    fn run(&self, shader: Shader, keeps_tape: bool, inputs: &Inputs, own: [&Tensor<2>; 4]) {
        // Each binding needs a buffer of its own, even one that is never read.
        let states = inputs.states.iter().cloned();
        let states =
            states.pad_using(MAX_ATTENTIONS, |_| blank([1, 1], &inputs.table)).collect_vec();
        let tensors = [&inputs.weights].into_iter().chain(&states).chain(own).collect_vec();
        shader.run([self.sizes.rows, 1], &self.job(keeps_tape), &tensors);
    }

    /// Where a step's record has its gates, its queries and its attention's weights.
    fn record(&self) -> [usize; 3] {
        let (hidden, attentions) = (self.sizes.hidden, self.attended.len());
        let gates = (1 + attentions) * hidden;
        let queries = gates + GATES * hidden;
        [gates, queries, queries + (attentions + 2) * hidden]
    }

    /// Gives the row that [`Sizes`] describes, and the tape that `backward` needs if it is kept.
    pub fn forward(&self, inputs: &Inputs, keeps_tape: bool) -> (Tensor<2>, Tensor<2>) {
        let (Sizes { rows, steps, hidden, width }, [.., shares]) = (self.sizes, self.record());
        let tape = if keeps_tape { [rows * steps, shares + width] } else { [1, 1] };
        let (result, tape) = (
            blank([1, self.sizes.total().next_multiple_of(ALIGNMENT)], &inputs.table),
            blank(tape, &inputs.table),
        );
        let own = [&tape, &inputs.table, &inputs.start, &result];
        self.run(Shader::Forward { hidden }, keeps_tape, inputs, own);
        (result, tape)
    }

    /// The gradient of each input. In the shapes, R is all steps of all rows.
    pub fn backward(&self, inputs: &Inputs, tape: &Tensor<2>, d_result: &Tensor<2>) -> Inputs {
        let (Sizes { rows, steps, hidden, width }, attentions) = (self.sizes, self.attended.len());
        let [gates, queries, shares] = self.record();
        let (d_queries, d_contexts) = (GATES * hidden, (GATES + attentions) * hidden);
        let d_scores = d_contexts + attentions * hidden;
        let (start, d_tape) =
            (blank([rows, 2 * hidden], tape), blank([rows * steps, d_scores + width], tape));
        self.run(Shader::Backward { hidden }, true, inputs, [tape, d_result, &start, &d_tape]);

        let product = |read: usize, d_sums: Range<usize>| {
            let read = columns(tape, 0..read).transpose(); // [inputs, R]
            read.matmul(columns(&d_tape, d_sums)).reshape([1, -1])
        };
        let (mut weights, mut states) = (vec![product(gates, 0..d_queries)], Vec::new());
        let mut before = 0;
        for (at, (width, lengths)) in self.attended.iter().enumerate() {
            let own = |first: usize| first + at * hidden..first + (at + 1) * hidden;
            let scores = |first: usize| first + before..first + before + width;
            weights.push(product((1 + at) * hidden, own(d_queries)));
            // A state counts once in the context, and once in its own score.
            let spread = |over_places: Tensor<2>, vectors: Tensor<2>| {
                let (n, each) = (lengths.len(), rows * steps / lengths.len());
                let over_places = over_places.reshape([n, each, *width]).swap_dims(1, 2); // [N, T, R / N]
                over_places.matmul(vectors.reshape([n, each, hidden])) // [N, T, H]
            };
            let in_contexts =
                spread(columns(tape, scores(shares)), columns(&d_tape, own(d_contexts)));
            let in_scores = spread(columns(&d_tape, scores(d_scores)), columns(tape, own(queries)));
            states.push((in_contexts + in_scores).flatten(0, 1));
            before += width;
        }
        let symbols = indices((0..rows).flat_map(|row| self.symbols(row)), &tape.device());
        let d_symbols = columns(&d_tape, 0..d_contexts); // [R, (4 + attentions) × H]
        let table =
            inputs.table.zeros_like().select_assign(0, symbols, d_symbols, IndexingUpdateOp::Add);
        Inputs { table, weights: Tensor::cat(weights, 1), start, states }
    }
}
