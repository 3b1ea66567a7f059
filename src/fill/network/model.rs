//! RobustFill's Attention-B network with late pooling. Training and inference share it.
//!
//! In the shapes, N is tasks × examples, K programs for each task, T characters, L program tokens,
//! H the hidden size and V the vocabulary.

use burn::{
    module::Module,
    nn::{Embedding, EmbeddingConfig, Linear, LinearConfig},
    tensor::{
        Device, Int, Tensor,
        activation::{log_softmax, sigmoid, softmax},
    },
};
use serde::{Deserialize, Serialize};

use super::encoding::{ALPHABET, Programs, Strings, indices};
use crate::fill::Example;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Also the size of the pooling layer. The paper's is 512.
    pub hidden: usize,
    /// The paper's is 128.
    pub embedding: usize,
}

/// An LSTM's output and cell, `[N, K, H]` each.
#[derive(Clone)]
pub struct State {
    h: Tensor<3>,
    c: Tensor<3>,
}

impl State {
    /// The states of these of the K programs, which may repeat.
    pub fn select(&self, programs: &[usize]) -> Self {
        let programs: Tensor<1, Int> =
            indices(programs.iter().copied(), [programs.len()], &self.h.device());
        Self {
            h: self.h.clone().select(1, programs.clone()),
            c: self.c.clone().select(1, programs),
        }
    }
}

#[derive(Module, Debug)]
struct Lstm {
    /// All four gates in one product.
    gates: Linear,
}

impl Lstm {
    fn new(input: usize, hidden: usize, device: &Device) -> Self {
        Self { gates: LinearConfig::new(input + hidden, 4 * hidden).init(device) }
    }

    fn step(&self, mut inputs: Vec<Tensor<3>>, state: State) -> State {
        let hidden = state.h.dims()[2];
        inputs.push(state.h);
        let gates = self.gates.forward(Tensor::cat(inputs, 2));
        let gate = |number: usize| gates.clone().narrow(2, number * hidden, hidden);
        // The forget gate starts open.
        let c = sigmoid(gate(0) + 1.0) * state.c + sigmoid(gate(1)) * gate(2).tanh();
        State { h: sigmoid(gate(3)) * c.clone().tanh(), c }
    }
}

/// What an encoder leaves to attend to.
struct Encoded {
    /// `[N, T, H]`
    states: Tensor<3>,
    /// `[N, 1, T]`: 0 on a string, and hugely negative past its end.
    padding: Tensor<3>,
}

/// Supplement section A.
#[derive(Module, Debug)]
struct Attention {
    query: Linear,
}

impl Attention {
    fn new(query: usize, hidden: usize, device: &Device) -> Self {
        Self { query: LinearConfig::new(query, hidden).init(device) }
    }

    /// The context `[N, K, H]`, and the weights `[N, K, T]`.
    fn attend(&self, query: Vec<Tensor<3>>, over: &Encoded) -> (Tensor<3>, Tensor<3>) {
        let t = self.query.forward(Tensor::cat(query, 2)).tanh();
        let weights =
            softmax(t.matmul(over.states.clone().swap_dims(1, 2)) + over.padding.clone(), 2);
        (weights.clone().matmul(over.states.clone()), weights)
    }
}

/// The examples, encoded.
pub struct Memory {
    input: Encoded,
    output: Encoded,
    /// Where the decoder starts, with K = 1.
    pub start: State,
    examples: usize,
}

/// One step of the decoder.
pub struct Decoded {
    pub state: State,
    /// `[tasks, K, H]`
    pub pooled: Tensor<3>,
    /// `[N, K, T]` each.
    pub over_input: Tensor<3>,
    pub over_output: Tensor<3>,
}

/// The decoder, made to write given programs.
pub struct Forced {
    pub steps: Vec<Decoded>,
    /// `[tasks, K, L]`: the logit of each token written, and its cost, which is 0 past the end.
    pub logits: Tensor<3>,
    pub costs: Tensor<3>,
}

#[derive(Module, Debug)]
pub struct Model {
    characters: Embedding,
    tokens: Embedding,
    input: Lstm,
    output: Lstm,
    output_over_input: Attention,
    program: Lstm,
    program_over_output: Attention,
    program_over_input: Attention,
    pooling: Linear,
    logits: Linear,
}

/// Runs an LSTM over strings. Gives all its outputs, and its state at each string's end.
fn encode(
    strings: &Strings,
    mut state: State,
    step: impl Fn(Tensor<2, Int>, State) -> State,
) -> (Encoded, State) {
    let device = state.h.device();
    let [n, _, hidden] = state.h.dims();
    let (mut hs, mut cs) = (Vec::new(), Vec::new());
    for at in 0..strings.width() {
        state = step(strings.column(at, &device), state);
        hs.push(state.h.clone());
        cs.push(state.c.clone());
    }
    let states = Tensor::cat(hs, 1);
    let last = |all: Tensor<3>| {
        all.reshape([n * strings.width(), 1, hidden]).select(0, strings.ends(&device))
    };
    let end = State { h: last(states.clone()), c: last(Tensor::cat(cs, 1)) };
    (Encoded { states, padding: strings.padding(&device) }, end)
}

impl Model {
    pub fn new(
        &Settings { hidden, embedding }: &Settings,
        vocabulary: usize,
        device: &Device,
    ) -> Self {
        Self {
            characters: EmbeddingConfig::new(ALPHABET, embedding).init(device),
            tokens: EmbeddingConfig::new(vocabulary, embedding).init(device),
            input: Lstm::new(embedding, hidden, device),
            output: Lstm::new(embedding + hidden, hidden, device),
            output_over_input: Attention::new(hidden + embedding, hidden, device),
            program: Lstm::new(embedding + 2 * hidden, hidden, device),
            program_over_output: Attention::new(hidden + embedding, hidden, device),
            program_over_input: Attention::new(2 * hidden + embedding, hidden, device),
            pooling: LinearConfig::new(hidden, hidden).init(device),
            logits: LinearConfig::new(hidden, vocabulary).init(device),
        }
    }

    /// Every task has the same number of examples. I's final state starts O, and O's starts P.
    pub fn encode(&self, tasks: &[Vec<&Example>]) -> Memory {
        let (inputs, outputs) = Strings::of(tasks.iter().flatten().copied());
        let pooling = self.pooling.weight.val();
        let zeros =
            Tensor::zeros([tasks.len() * tasks[0].len(), 1, pooling.dims()[0]], &pooling.device());
        let (input, state) =
            encode(&inputs, State { h: zeros.clone(), c: zeros }, |characters, state| {
                self.input.step(vec![self.characters.forward(characters)], state)
            });
        let (output, start) = encode(&outputs, state, |characters, state| {
            let x = self.characters.forward(characters);
            let (context, _) =
                self.output_over_input.attend(vec![state.h.clone(), x.clone()], &input);
            self.output.step(vec![x, context], state)
        });
        Memory { input, output, start, examples: tasks[0].len() }
    }

    /// `previous` is `[tasks, K]`. P attends to O, then to I; the examples meet only in the pooling.
    pub fn decode(&self, memory: &Memory, previous: Tensor<2, Int>, state: State) -> Decoded {
        let ([tasks, k], [n, _, hidden]) = (previous.dims(), state.h.dims());
        let shared = previous.reshape([tasks, 1, k]).repeat_dim(1, memory.examples).reshape([n, k]);
        let x = self.tokens.forward(shared);
        let (from_output, over_output) =
            self.program_over_output.attend(vec![state.h.clone(), x.clone()], &memory.output);
        let query = vec![state.h.clone(), x.clone(), from_output.clone()];
        let (from_input, over_input) = self.program_over_input.attend(query, &memory.input);
        let state = self.program.step(vec![x, from_output, from_input], state);
        let each = self.pooling.forward(state.h.clone()).tanh().reshape([
            tasks,
            memory.examples,
            k * hidden,
        ]);
        Decoded {
            state,
            pooled: each.max_dim(1).reshape([tasks, k, hidden]),
            over_input,
            over_output,
        }
    }

    /// `[tasks, K, V]`
    pub fn logits(&self, pooled: Tensor<3>) -> Tensor<3> {
        self.logits.forward(pooled)
    }

    /// Teacher forcing.
    pub fn force(&self, memory: &Memory, programs: &Programs) -> Forced {
        let ([tasks, k, length], device) = (programs.shape(), memory.start.h.device());
        let mut steps: Vec<Decoded> = Vec::new();
        for at in 0..length {
            let state = steps
                .last()
                .map_or_else(|| memory.start.select(&vec![0; k]), |last| last.state.clone());
            steps.push(self.decode(memory, programs.before(at, &device), state));
        }
        let pooled = Tensor::cat(steps.iter().map(|step| step.pooled.clone()).collect(), 2);
        let logits =
            self.logits(pooled.reshape([tasks * k, length, self.pooling.weight.dims()[1]]));
        let written =
            |all: Tensor<3>| all.gather(2, programs.targets(&device)).reshape([tasks, k, length]);
        let costs = -written(log_softmax(logits.clone(), 2)) * programs.mask(&device);
        Forced { steps, logits: written(logits), costs }
    }
}
