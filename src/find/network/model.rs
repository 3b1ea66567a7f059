//! The paper's attention decoder, with lexical bias and copying. Training and inference share it.
//!
//! In the shapes, N is texts, K the prefixes of each, T words, C choices and H the hidden size.

use burn::{
    module::Module,
    nn::{Embedding, EmbeddingConfig, Initializer, Linear, LinearConfig},
    tensor::{Device, Distribution, Tensor, TensorData, activation::softmax},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::neural::{
    additive::Attended,
    kernels::Kernels,
    lstm::{Encoded, Lstm, State, tanh},
    sequences::{Sequences, indices},
};

/// Keeps the lexical bias from ruling a token out.
const EPSILON: f32 = 0.001;
const DROPOUT: f64 = 0.3;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Sizes {
    pub words: usize,
    pub labels: usize,
    pub hidden: usize,
    pub embedding: usize,
}

#[derive(Module, Debug)]
pub struct Model {
    words: Embedding,
    labels: Embedding,
    forward: Lstm,
    backward: Lstm,
    /// The paper's W1, W2 and v. Here W2 also sees the last label, which the graph may have forced.
    keys: Linear,
    query: Linear,
    energy: Linear,
    decoder: Lstm,
    /// W and b.
    mix: Linear,
    /// A row of Wo for each label, with its bo last.
    outputs: Embedding,
}

/// The texts, encoded.
pub struct Memory {
    /// Its states are `[N, T, 2H]`.
    encoded: Encoded,
    /// `[N × T, H/2]`
    keys: Tensor<2>,
    pub start: State,
}

/// What one step leaves for choosing the next label.
pub struct Step {
    /// `[N × K, H + 1]`, ending in 1.
    pub mixed: Tensor<2>,
    /// The paper's e, `[N × K, T]`.
    pub energies: Tensor<2>,
}

/// Labels to score, each after one row of a step.
#[derive(Default)]
pub struct Choices {
    pub rows: Vec<usize>,
    pub labels: Vec<usize>,
    /// `[C, T]`: the reverse Model 1's `t'(label|x_j)`.
    pub translations: Vec<f32>,
    /// `[C, T]`: 0 where the label could be copied from the word, and hugely negative elsewhere.
    pub copies: Vec<f32>,
}

/// Only while it learns.
fn drop_some<const D: usize>(tensor: Tensor<D>) -> Tensor<D> {
    if !tensor.device().is_autodiff() {
        return tensor;
    }
    let kept = tensor.random_like(Distribution::Bernoulli(1.0 - DROPOUT));
    tensor * (kept / (1.0 - DROPOUT))
}

impl Model {
    pub fn new(Sizes { words, labels, hidden, embedding }: Sizes, device: &Device) -> Self {
        let table = |rows, width, std| {
            let initializer = Initializer::Normal { mean: 0.0, std };
            EmbeddingConfig::new(rows, width).with_initializer(initializer).init(device)
        };
        let linear = |from, to| LinearConfig::new(from, to).init(device);
        let attention = hidden.div_ceil(2);
        Self {
            words: table(words, embedding, 0.3),
            labels: table(labels, embedding, 0.3),
            forward: Lstm::new(embedding, hidden, 0, device),
            backward: Lstm::new(embedding, hidden, 0, device),
            keys: linear(2 * hidden, attention),
            query: linear(hidden + embedding, attention),
            energy: linear(attention, 1),
            decoder: Lstm::new(2 * hidden + embedding, hidden, 0, device),
            mix: linear(3 * hidden, hidden),
            outputs: table(labels, hidden + 1, 0.01),
        }
    }

    /// No text is empty.
    pub fn encode(&self, kernels: &dyn Kernels, texts: &Sequences) -> Memory {
        let mix = self.mix.weight.val();
        let start = State::zeros(texts.0.len(), mix.dims()[1], &mix.device());
        let run = |lstm, texts| kernels.run(lstm, &self.words, texts, start.clone(), &[]);
        let reversed = texts.reversed();
        let (ahead, back) = (run(&self.forward, texts), run(&self.backward, &reversed));
        let states =
            drop_some(Tensor::cat(vec![ahead.outputs, kernels.mirror(texts, back.outputs)], 2));
        Memory {
            keys: kernels.linear(&self.keys, states.clone().flatten(0, 1)),
            encoded: Encoded::new(states, texts.lengths().collect_vec()),
            start: State(ahead.end.0 + back.end.0),
        }
    }

    pub fn embed(&self, labels: impl Iterator<Item = usize>) -> Tensor<2> {
        let table = self.labels.weight.val();
        let labels = indices(labels, &table.device());
        drop_some(table.select(0, labels))
    }

    /// `previous` is the embedded last label of each prefix.
    pub fn step(
        &self,
        kernels: &dyn Kernels,
        memory: &Memory,
        previous: Tensor<2>,
        g: State,
    ) -> (State, Step) {
        let rows = g.rows();
        let query = kernels.linear(&self.query, Tensor::cat(vec![g.output(), previous.clone()], 1));
        let Attended { energies, contexts: context } =
            kernels.attend(&self.energy, query, memory.keys.clone(), &memory.encoded);
        let x =
            kernels.linear(&self.decoder.input, Tensor::cat(vec![context.clone(), previous], 1));
        let own_rows = Sequences((0..rows).map(|row| vec![row]).collect());
        let g = kernels.recur(&self.decoder, x, &own_rows, g, &[]).end;
        let mixed = tanh(kernels.linear(&self.mix, Tensor::cat(vec![g.output(), context], 1)));
        let one = Tensor::ones([rows, 1], &mixed.device());
        let mixed = Tensor::cat(vec![drop_some(mixed), one], 1);
        (g, Step { mixed, energies })
    }

    /// `[C, 1]`. The paper's softmax over logits and energies is left out: its sum cancels once the
    /// labels out of a node are normalised among themselves.
    pub fn logits(&self, step: &Step, choices: Choices) -> Tensor<2> {
        let (device, [_, width]) = (step.energies.device(), step.energies.dims());
        let shape = [choices.rows.len(), width];
        let dense = |values: Vec<f32>| Tensor::from_data(TensorData::new(values, shape), &device);
        let rows = indices(choices.rows.into_iter(), &device);
        let outputs =
            self.outputs.weight.val().select(0, indices(choices.labels.into_iter(), &device));
        let own = (step.mixed.clone().select(0, rows.clone()) * outputs).sum_dim(1);
        let attention = softmax(step.energies.clone(), 1).select(0, rows.clone());
        let bias = ((attention * dense(choices.translations)).sum_dim(1) + EPSILON).log();
        let copied = step.energies.clone().select(0, rows) + dense(choices.copies);
        Tensor::cat(vec![own + bias, copied], 1).max_dim(1)
    }
}
