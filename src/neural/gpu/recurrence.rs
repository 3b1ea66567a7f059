//! A whole run of the attending LSTM in one dispatch, and its gradient in another.

use burn::tensor::Tensor;
use itertools::Itertools;

use super::{
    shader::{MAX_GROUPS, MAX_WIDTH, Shader, THREADS, blank},
    sums::Columns,
};
use crate::neural::{
    device::is_native_software,
    lstm::{Encoded, GATES, Lstm, Sizes, State},
    sequences::Sequences,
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
    /// Of all rows, one after another.
    symbols: Vec<usize>,
    /// Where each row starts among those, and where the last ends.
    bounds: Vec<usize>,
    /// For each attention: T, and the lengths of its N strings.
    attended: Vec<(usize, Vec<usize>)>,
}

/// No thread's loops turn more often than this in one run, in either direction.
fn loop_turns(Sizes { steps, hidden, width, .. }: Sizes) -> usize {
    steps * hidden.div_ceil(THREADS) * (GATES * hidden + 3 * width)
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
        let mut bounds = vec![0];
        for length in symbols.lengths() {
            bounds.push(bounds[bounds.len() - 1] + length);
        }
        fits.then(|| Self { sizes, symbols: symbols.0.concat(), bounds, attended })
    }

    /// The gates' and the queries' matrices in one row, as a shader may bind only eight buffers.
    pub fn weights(lstm: &Lstm) -> Tensor<2> {
        let all = [&lstm.gates].into_iter().chain(&lstm.queries);
        Tensor::cat(all.map(|matrix| matrix.val().reshape([1, -1])).collect(), 1)
    }

    /// The same row with each matrix transposed.
    fn transposed(&self, weights: &Tensor<2>) -> Tensor<2> {
        let (hidden, attentions) = (self.sizes.hidden, self.attended.len());
        let queries = (1..=attentions).map(|read| [read * hidden, hidden]);
        let (mut all, mut start) = (Vec::new(), 0);
        for shape in [[(1 + attentions) * hidden, GATES * hidden]].into_iter().chain(queries) {
            let matrix = weights.clone().narrow(1, start, shape[0] * shape[1]).reshape(shape);
            all.push(matrix.transpose().reshape([1, -1]));
            start += shape[0] * shape[1];
        }
        Tensor::cat(all, 1)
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
            job.extend([self.bounds[row + 1] - self.bounds[row], self.bounds[row]]);
            job.extend(for_each_attention(&|_, lengths| string(lengths)));
            job.extend(for_each_attention(&|_, lengths| lengths[string(lengths)]));
        }
        job.extend(&self.symbols);
        job
    }

    fn run(
        &self,
        shader: Shader,
        keeps_tape: bool,
        weights: &Tensor<2>,
        states: &[Tensor<2>],
        own: [&Tensor<2>; 4],
    ) {
        // Each binding needs a buffer of its own, even one that is never read.
        let states = states.iter().cloned();
        let states = states.pad_using(MAX_ATTENTIONS, |_| blank([1, 1], weights)).collect_vec();
        let tensors = [weights].into_iter().chain(&states).chain(own).collect_vec();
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
        let (Sizes { hidden, width, .. }, [.., shares]) = (self.sizes, self.record());
        let tape = if keeps_tape { [self.symbols.len(), shares + width] } else { [1, 1] };
        let (result, tape) = (
            blank([1, self.sizes.total().next_multiple_of(ALIGNMENT)], &inputs.table),
            blank(tape, &inputs.table),
        );
        let own = [&tape, &inputs.table, &inputs.start, &result];
        self.run(Shader::Forward { hidden }, keeps_tape, &inputs.weights, &inputs.states, own);
        (result, tape)
    }

    /// The gradient of each input. Both tapes have a row for each step of each sequence.
    pub fn backward(&self, inputs: &Inputs, tape: &Tensor<2>, d_result: &Tensor<2>) -> Inputs {
        let (Sizes { rows, hidden, width, .. }, attentions) = (self.sizes, self.attended.len());
        let [gates, queries, shares] = self.record();
        let (d_queries, d_contexts) = (GATES * hidden, (GATES + attentions) * hidden);
        let d_scores = d_contexts + attentions * hidden;
        let start = blank([rows, 2 * hidden], tape);
        let d_tape = &blank([self.symbols.len(), d_scores + width], tape);
        let (transposed, own) =
            (self.transposed(&inputs.weights), [tape, d_result, &start, d_tape]);
        self.run(Shader::Backward { hidden }, true, &transposed, &inputs.states, own);

        let mut weights = vec![Columns(tape, 0..gates).product(&Columns(d_tape, 0..d_queries))];
        let (mut states, mut before) = (Vec::new(), 0);
        for (at, (width, lengths)) in self.attended.iter().enumerate() {
            let own = |first: usize| first + at * hidden..first + (at + 1) * hidden;
            let scores = |first: usize| first + before..first + before + width;
            let read = Columns(tape, 0..(1 + at) * hidden);
            weights.push(read.product(&Columns(d_tape, own(d_queries))));
            // A state counts once in the context, and once in its own score.
            let strings = self.bounds.iter().copied().step_by(rows / lengths.len()).collect_vec();
            let in_contexts =
                Columns(tape, scores(shares)).products(&Columns(d_tape, own(d_contexts)), &strings);
            let in_scores =
                Columns(d_tape, scores(d_scores)).products(&Columns(tape, own(queries)), &strings);
            states.push((in_contexts + in_scores).reshape([lengths.len() * width, hidden]));
            before += width;
        }
        let d_symbols = Columns(d_tape, 0..d_contexts);
        let table = d_symbols.totals(self.symbols.iter().copied(), inputs.table.dims()[0]);
        Inputs { table, weights: Tensor::cat(weights, 1), start, states }
    }
}
