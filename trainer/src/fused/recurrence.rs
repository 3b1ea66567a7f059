//! A whole run of the attending LSTM, forward and back, on plain numbers.
//!
//! The sequences are sorted longest first, so each step works on a prefix of them and padding costs
//! nothing. A row of the tape is one sequence at one step.

use std::{cmp::Reverse, ops::Range};

use itertools::{Itertools, izip};
use showtell::training::{Encoded, FORGET_BIAS, NEVER, Sizes};

use super::{
    lanes::{add_scaled, dot, sigmoid, softmax, tanh, widest},
    matrix::View,
};

/// An attention's weight and its score's gradient are ignored when both are less than these.
const LEAST_WEIGHT: f32 = 1e-5;
const LEAST_GRADIENT: f32 = 1e-9;

/// The inputs of the kernel, or their gradients. All are row-major.
pub struct Inputs<T> {
    /// `[symbols, (4 + attentions) × H]`: each symbol after the LSTM's input layer.
    pub table: T,
    /// `[sequences, 2H]`: the output and the cell.
    pub start: T,
    pub gates: T,
    /// For each attention, its query's weights and its encoder's states `[N × T, H]`.
    pub attentions: Vec<(T, T)>,
}

impl<T> Inputs<T> {
    pub fn from_list(list: impl IntoIterator<Item = T>) -> Self {
        let mut list = list.into_iter();
        let (table, start, gates) = list.next_tuple().expect("the first three are always there");
        Self { table, start, gates, attentions: list.tuples().collect() }
    }

    pub fn into_list(self) -> Vec<T> {
        let attentions = self.attentions.into_iter().flat_map(<[T; 2]>::from);
        [self.table, self.start, self.gates].into_iter().chain(attentions).collect()
    }
}

/// One attention's part of the tape.
struct Attended {
    /// For each sequence, in sorted order, where its encoder's states lie.
    spans: Vec<Range<usize>>,
    /// Where its scores start among those of all attentions.
    offset: usize,
    width: usize,
    /// `[rows, width]`
    weights: Vec<f32>,
}

pub struct Tape {
    sizes: Sizes,
    /// The sequences, longest first.
    order: Vec<usize>,
    /// The rows of each step.
    steps: Vec<Range<usize>>,
    symbols: Vec<usize>,
    /// For each row: the last output, then the contexts.
    read: Vec<f32>,
    /// For each row: the gates, then the queries. Going back, their gradients take their place.
    active: Vec<f32>,
    /// For each row: the last cell, then the tanh of the new one.
    cells: Vec<f32>,
    attended: Vec<Attended>,
}

fn rows<T>(values: &mut [T], width: usize, range: Range<usize>) -> &mut [T] {
    &mut values[range.start * width..range.end * width]
}

#[inline(always)]
fn quarters(gates: &mut [f32], hidden: usize) -> [&mut [f32]; 4] {
    let (forget, rest) = gates.split_at_mut(hidden);
    let (input, rest) = rest.split_at_mut(hidden);
    let (new, rest) = rest.split_at_mut(hidden);
    [forget, input, new, &mut rest[..hidden]]
}

#[inline(always)]
fn cell(gates: &mut [f32], cells: &mut [f32], h: &mut [f32], c: &mut [f32]) {
    let [forget, input, new, output] = quarters(gates, h.len());
    let (before, squashed) = cells.split_at_mut(h.len());
    before.copy_from_slice(c);
    for (forget, input, new, c) in izip!(forget, input, new, c.iter_mut()) {
        (*forget, *input, *new) = (sigmoid(*forget + FORGET_BIAS), sigmoid(*input), tanh(*new));
        *c = *forget * *c + *input * *new;
    }
    for (output, squashed, c, h) in izip!(output, squashed, c, h) {
        (*output, *squashed) = (sigmoid(*output), tanh(*c));
        *h = *output * *squashed;
    }
}

#[inline(always)]
fn cell_back(gates: &mut [f32], cells: &[f32], dh: &[f32], dc: &mut [f32]) {
    let [forget, input, new, output] = quarters(gates, dh.len());
    let (before, squashed) = cells.split_at(dh.len());
    for (output, squashed, dh, dc) in izip!(output, squashed, dh, dc.iter_mut()) {
        *dc += dh * *output * (1.0 - squashed * squashed);
        *output = dh * squashed * *output * (1.0 - *output);
    }
    for (forget, input, new, before, dc) in izip!(forget, input, new, before, dc) {
        let (f, i, n) = (*forget, *input, *new);
        (*forget, *input, *new) =
            (*dc * before * f * (1.0 - f), *dc * n * i * (1.0 - i), *dc * i * (1.0 - n * n));
        *dc *= f;
    }
}

#[inline(always)]
fn attend(
    query: &mut [f32],
    states: &[f32],
    (scores, weights): (&mut [f32], &mut [f32]),
    context: &mut [f32],
) {
    for value in query.iter_mut() {
        *value = tanh(*value);
    }
    let (weights, states) =
        (&mut weights[..states.len() / query.len()], states.chunks_exact(query.len()));
    scores.fill(NEVER);
    for (weight, score, state) in izip!(weights.iter_mut(), scores, states.clone()) {
        *score = dot(query, state);
        *weight = *score;
    }
    softmax(weights);
    for (&weight, state) in weights.iter().zip(states) {
        add_scaled(context, weight, state);
    }
}

#[inline(always)]
fn attend_back(
    query: &mut [f32],
    (states, d_states): (&[f32], &mut [f32]),
    (weights, d_scores): (&[f32], &[f32]),
    (context, d_context): (&[f32], &[f32]),
    d_query: &mut [f32],
) {
    let (hidden, mean) = (query.len(), dot(context, d_context));
    d_query.fill(0.0);
    for (&weight, &d_score, state, d_state) in
        izip!(weights, d_scores, states.chunks_exact(hidden), d_states.chunks_exact_mut(hidden))
    {
        // Trained attention is sharp, and what it all but ignores adds nothing to a gradient.
        if weight > LEAST_WEIGHT || d_score.abs() > LEAST_GRADIENT {
            let d_score = d_score + weight * (dot(d_context, state) - mean);
            add_scaled(d_query, d_score, state);
            for (d_state, d_context, query) in izip!(d_state, d_context, query.iter()) {
                *d_state += weight * d_context + d_score * query;
            }
        }
    }
    for (query, d_query) in query.iter_mut().zip(d_query) {
        *query = *d_query * (1.0 - *query * *query);
    }
}

impl Tape {
    pub fn new(sizes: Sizes, sequences: &[Vec<usize>], over: &[Encoded]) -> Self {
        let hidden = sizes.hidden;
        let order =
            (0..sequences.len()).sorted_by_key(|&at| Reverse(sequences[at].len())).collect_vec();
        let (mut steps, mut symbols) = (Vec::new(), Vec::new());
        for at in 0..sequences[order[0]].len() {
            let start = symbols.len();
            symbols.extend(order.iter().map_while(|&sequence| sequences[sequence].get(at)));
            steps.push(start..symbols.len());
        }
        let attended = |(at, encoded): (usize, &Encoded)| {
            let (lengths, width) = (&encoded.lengths, encoded.width());
            let k = sequences.len() / lengths.len();
            let span =
                |&at: &usize| at / k * width * hidden..(at / k * width + lengths[at / k]) * hidden;
            Attended {
                spans: order.iter().map(span).collect(),
                offset: over[..at].iter().map(Encoded::width).sum(),
                width,
                weights: vec![0.0; symbols.len() * width],
            }
        };
        let (attended, count) =
            (over.iter().enumerate().map(attended).collect_vec(), symbols.len() * hidden);
        let (read, cells) = (vec![0.0; (1 + attended.len()) * count], vec![0.0; 2 * count]);
        let active = Vec::with_capacity((4 + attended.len()) * count);
        Self { sizes, order, steps, symbols, read, active, cells, attended }
    }

    /// Of a row of `read`, and of `active`.
    fn widths(&self) -> (usize, usize) {
        let (attentions, hidden) = (self.attended.len(), self.sizes.hidden);
        ((1 + attentions) * hidden, (4 + attentions) * hidden)
    }

    /// The outputs and the cells of some states, each in the sequences' sorted order.
    fn sorted(&self, states: &[f32]) -> [Vec<f32>; 2] {
        let hidden = self.sizes.hidden;
        [0, hidden].map(|half| {
            let own = self.order.iter().map(|at| &states[at * 2 * hidden + half..][..hidden]);
            own.collect_vec().concat()
        })
    }

    fn unsorted(&self, h: &[f32], c: &[f32]) -> Vec<f32> {
        let rows = izip!(&self.order, h.chunks(self.sizes.hidden), c.chunks(self.sizes.hidden));
        rows.sorted_by_key(|(at, ..)| **at).flat_map(|(_, h, c)| [h, c]).collect_vec().concat()
    }

    /// Gives the row that [`Sizes`] describes.
    pub fn forward(&mut self, inputs: &Inputs<&[f32]>) -> Vec<f32> {
        let (sizes, (narrow, wide)) = (self.sizes, self.widths());
        let Sizes { hidden, steps: longest, .. } = sizes;
        let ([mut h, mut c], mut outputs) = (self.sorted(inputs.start), vec![0.0; sizes.total()]);
        for (step, range) in self.steps.iter().enumerate() {
            for symbol in &self.symbols[range.clone()] {
                self.active.extend_from_slice(&inputs.table[symbol * wide..][..wide]);
            }
            let (read, active) = (
                rows(&mut self.read, narrow, range.clone()),
                rows(&mut self.active, wide, range.clone()),
            );
            for (read, h) in read.chunks_mut(narrow).zip(h.chunks(hidden)) {
                read[..hidden].copy_from_slice(h);
            }
            for (at, (attended, (query, states))) in
                self.attended.iter_mut().zip(&inputs.attentions).enumerate()
            {
                let (own, context) = ((4 + at) * hidden, (1 + at) * hidden);
                View::new(read, narrow).columns(0..context).add_product(
                    View::new(query, hidden),
                    active,
                    wide,
                    own,
                );
                let weights = rows(&mut attended.weights, attended.width, range.clone())
                    .chunks_mut(attended.width);
                for (read, active, weights, span, sequence) in izip!(
                    read.chunks_mut(narrow),
                    active.chunks_mut(wide),
                    weights,
                    &attended.spans,
                    &self.order
                ) {
                    let first = sizes.scores() + (sequence * longest + step) * sizes.width;
                    let scores = &mut outputs[first + attended.offset..][..attended.width];
                    let (query, context) =
                        (&mut active[own..][..hidden], &mut read[context..][..hidden]);
                    widest(
                        #[inline(always)]
                        || attend(query, &states[span.clone()], (scores, weights), context),
                    );
                }
            }
            View::new(read, narrow).add_product(
                View::new(inputs.gates, 4 * hidden),
                active,
                wide,
                0,
            );
            let cells = rows(&mut self.cells, 2 * hidden, range.clone()).chunks_mut(2 * hidden);
            for (gates, cells, h, c, sequence) in izip!(
                active.chunks_mut(wide),
                cells,
                h.chunks_mut(hidden),
                c.chunks_mut(hidden),
                &self.order
            ) {
                widest(
                    #[inline(always)]
                    || cell(gates, cells, h, c),
                );
                outputs[(sequence * longest + step) * hidden..][..hidden].copy_from_slice(h);
            }
        }
        outputs[sizes.end()..sizes.scores()].copy_from_slice(&self.unsorted(&h, &c));
        outputs
    }

    pub fn backward(mut self, inputs: &Inputs<&[f32]>, d_outputs: &[f32]) -> Inputs<Vec<f32>> {
        let (sizes, (narrow, wide)) = (self.sizes, self.widths());
        let Sizes { hidden, steps: longest, .. } = sizes;
        let [mut dh, mut dc] = self.sorted(&d_outputs[sizes.end()..sizes.scores()]);
        let zeros = |like: &[f32]| vec![0.0; like.len()];
        let mut attentions = inputs
            .attentions
            .iter()
            .map(|(query, states)| (zeros(query), zeros(states)))
            .collect_vec();
        let gates = View::new(inputs.gates, 4 * hidden).transposed().to_vec();
        let queries = inputs
            .attentions
            .iter()
            .map(|(query, _)| View::new(query, hidden).transposed().to_vec())
            .collect_vec();
        let (mut d_table, mut d_query) = (zeros(inputs.table), vec![0.0; hidden]);

        for (step, range) in self.steps.iter().enumerate().rev() {
            let (read, active) = (
                rows(&mut self.read, narrow, range.clone()),
                rows(&mut self.active, wide, range.clone()),
            );
            let cells = rows(&mut self.cells, 2 * hidden, range.clone()).chunks(2 * hidden);
            for (gates, cells, dh, dc, sequence) in izip!(
                active.chunks_mut(wide),
                cells,
                dh.chunks_mut(hidden),
                dc.chunks_mut(hidden),
                &self.order
            ) {
                add_scaled(dh, 1.0, &d_outputs[(sequence * longest + step) * hidden..]);
                widest(
                    #[inline(always)]
                    || cell_back(gates, cells, dh, dc),
                );
            }
            let mut d_read = zeros(read);
            View::new(active, wide).columns(0..4 * hidden).add_product(
                View::new(&gates, narrow),
                &mut d_read,
                narrow,
                0,
            );
            for (at, attended) in self.attended.iter_mut().enumerate().rev() {
                let (own, context) = ((4 + at) * hidden, (1 + at) * hidden);
                let weights = rows(&mut attended.weights, attended.width, range.clone())
                    .chunks(attended.width);
                for (read, d_read, active, weights, span, sequence) in izip!(
                    read.chunks(narrow),
                    d_read.chunks(narrow),
                    active.chunks_mut(wide),
                    weights,
                    &attended.spans,
                    &self.order
                ) {
                    let first = sizes.scores() + (sequence * longest + step) * sizes.width;
                    let weights = (weights, &d_outputs[first + attended.offset..]);
                    let states = (
                        &inputs.attentions[at].1[span.clone()],
                        &mut attentions[at].1[span.clone()],
                    );
                    let (query, contexts) = (
                        &mut active[own..][..hidden],
                        (&read[context..][..hidden], &d_read[context..][..hidden]),
                    );
                    widest(
                        #[inline(always)]
                        || attend_back(query, states, weights, contexts, &mut d_query),
                    );
                }
                View::new(active, wide).columns(own..own + hidden).add_product(
                    View::new(&queries[at], context),
                    &mut d_read,
                    narrow,
                    0,
                );
            }
            for (dh, d_read, active, symbol) in izip!(
                dh.chunks_mut(hidden),
                d_read.chunks(narrow),
                active.chunks(wide),
                &self.symbols[range.clone()]
            ) {
                dh.copy_from_slice(&d_read[..hidden]);
                widest(
                    #[inline(always)]
                    || add_scaled(&mut d_table[symbol * wide..], 1.0, active),
                );
            }
        }

        // The weights' gradients are one product each, over all steps at once.
        let (read, active, mut d_gates) =
            (View::new(&self.read, narrow), View::new(&self.active, wide), zeros(inputs.gates));
        read.transposed().add_product(active.columns(0..4 * hidden), &mut d_gates, 4 * hidden, 0);
        for (at, (d_weights, _)) in attentions.iter_mut().enumerate() {
            let own = active.columns((4 + at) * hidden..(5 + at) * hidden);
            read.columns(0..(1 + at) * hidden).transposed().add_product(own, d_weights, hidden, 0);
        }
        Inputs { table: d_table, start: self.unsorted(&dh, &dc), gates: d_gates, attentions }
    }
}
