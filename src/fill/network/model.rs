//! RobustFill's networks with late pooling, as settings of one. Training and inference share it.
//!
//! In the shapes, N is tasks × examples, K programs for each task, T characters, L the tokens of all
//! programs, H the hidden size and V the vocabulary.

use std::{fmt, ops::Range};

use burn::{
    module::Module,
    nn::{Embedding, EmbeddingConfig, Initializer, Linear, LinearConfig},
    tensor::{Device, Tensor},
};
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::encoding::{ALPHABET, Programs, strings};
use crate::{
    fill::Example,
    neural::{
        lstm::{Encoded, Kernels, Lstm, Run, State, tanh},
        sequences::{Sequences, indices},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Variant {
    /// No attention.
    Basic,
    /// O attends to I, and P to O.
    AttentionA,
    /// P attends to O, then to I.
    AttentionB,
    /// As B, with I and O read both ways.
    AttentionC,
    /// As A, but the decoder writes a new input's output, and attends to that input too.
    Induction,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub variant: Variant,
    /// Also the size of the pooling layer.
    pub hidden: usize,
    pub embedding: usize,
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.variant.serialize(&mut *f)?;
        write!(f, ", hidden size {}, embeddings of {}", self.hidden, self.embedding)
    }
}

#[derive(Module, Debug)]
struct Encoder {
    forward: Lstm,
    backward: Option<Lstm>,
}

/// The examples, encoded.
pub struct Memory {
    /// The output, then the input. The decoder attends to as many as it has attentions.
    over: Vec<Encoded>,
    /// Where the decoder starts, with K = 1.
    pub start: State,
    /// Which of the N belong to each task.
    pub tasks: Vec<Range<usize>>,
    /// For each of O's steps, its weights `[N, 1, T]` over the input, where it attends.
    pub attention: Vec<Vec<Tensor<3>>>,
}

impl Memory {
    /// For each of the decoder's N × K rows, its example and which of all the tasks' programs it is.
    pub fn rows(&self, programs: usize) -> impl Iterator<Item = (usize, usize)> {
        let k = programs / self.tasks.len();
        let tasks = self.tasks.iter().enumerate();
        tasks
            .flat_map(move |(task, examples)| iproduct!(examples.clone(), task * k..(task + 1) * k))
    }
}

/// The decoder, made to write given programs.
pub struct Forced {
    /// `[L, V]`
    pub logits: Tensor<2>,
    /// `[L, 1]`: each token's cost, and its part in the verdict on its program.
    pub costs: Tensor<2>,
    pub verdicts: Tensor<2>,
    /// For each step, the weights `[N, K, T]` over the output and over the input, where it attends.
    pub attention: Vec<Vec<Tensor<3>>>,
    /// `[N × K, T, H]`, before the examples meet.
    outputs: Tensor<3>,
}

#[derive(Module, Debug)]
pub struct Model {
    characters: Embedding,
    tokens: Embedding,
    input: Encoder,
    output: Encoder,
    /// Induction's encoder of the new input.
    query: Option<Encoder>,
    program: Lstm,
    pooling: Linear,
    logits: Linear,
    /// Not in the paper: from a token's cost and pooled state, what to add to a program's prior
    /// when all its rivals fit too. It starts at zero, which leaves the prior's order alone.
    judge: Linear,
}

impl Model {
    pub fn new(settings: &Settings, vocabulary: usize, device: &Device) -> Self {
        let &Settings { variant, hidden, embedding } = settings;
        let lstm = |attentions| Lstm::new(embedding, hidden, attentions, device);
        let encoder = |attentions| Encoder {
            forward: lstm(attentions),
            backward: (variant == Variant::AttentionC).then(|| lstm(attentions)),
        };
        let attentions = match variant {
            Variant::Basic => 0,
            Variant::AttentionA => 1,
            Variant::AttentionB | Variant::AttentionC | Variant::Induction => 2,
        };
        Self {
            characters: EmbeddingConfig::new(ALPHABET, embedding).init(device),
            tokens: EmbeddingConfig::new(vocabulary, embedding).init(device),
            input: encoder(0),
            output: encoder(attentions.min(1)),
            query: (variant == Variant::Induction).then(|| encoder(0)),
            program: lstm(attentions),
            pooling: LinearConfig::new(hidden, hidden).init(device),
            logits: LinearConfig::new(hidden, vocabulary).init(device),
            judge: LinearConfig::new(hidden + 1, 1)
                .with_initializer(Initializer::Zeros)
                .init(device),
        }
    }

    /// The paper leaves open how two directions merge. Here they add, so that no size changes.
    fn read(
        &self,
        kernels: &dyn Kernels,
        encoder: &Encoder,
        strings: &Sequences,
        start: Option<State>,
        over: &[Encoded],
    ) -> (Encoded, Run) {
        let pooling = self.pooling.weight.val();
        let (n, hidden) = (strings.0.len(), pooling.dims()[0]);
        let zeros = || Tensor::zeros([n, hidden], &pooling.device());
        let start = start.unwrap_or_else(|| State { h: zeros(), c: zeros() });
        let over = &over[..encoder.forward.queries.len()];
        let run = |lstm, strings| kernels.run(lstm, &self.characters, strings, start.clone(), over);
        let (mut both, reversed) = (run(&encoder.forward, strings), strings.reversed());
        if let Some(backward) = &encoder.backward {
            let back = run(backward, &reversed);
            both.outputs = both.outputs + strings.mirror(back.outputs);
            both.end = State { h: both.end.h + back.end.h, c: both.end.c + back.end.c };
        }
        (Encoded::new(both.outputs.clone(), strings.lengths().collect()), both)
    }

    /// I's final state starts O, and O's starts P.
    pub fn encode(&self, kernels: &dyn Kernels, tasks: &[Vec<&Example>]) -> Memory {
        let examples = tasks.iter().flatten();
        let inputs = strings(examples.clone().map(|example| &example.inputs[..]));
        let outputs = strings(examples.map(|example| std::slice::from_ref(&example.output)));
        let (input, Run { end: state, .. }) = self.read(kernels, &self.input, &inputs, None, &[]);
        let over = std::slice::from_ref(&input);
        let (output, Run { end: start, attention, .. }) =
            self.read(kernels, &self.output, &outputs, Some(state), over);
        let over = [output, input].into_iter().take(self.program.queries.len()).collect();
        let ranges =
            tasks.iter().scan(0, |end, task| Some(std::mem::replace(end, *end + task.len())..*end));
        Memory { over, start, tasks: ranges.collect(), attention }
    }

    /// For induction (supplement section F): each row becomes a task, whose decoder attends to that
    /// row in place of I. `memory` holds a task for each row, or one for all.
    pub fn ask(&self, kernels: &dyn Kernels, memory: &Memory, rows: &[&[String]]) -> Memory {
        let encoder = self.query.as_ref().expect("only the induction network is asked about rows");
        let (queries, _) = self.read(kernels, encoder, &strings(rows.iter().copied()), None, &[]);
        let (mut own, mut query, mut tasks) = (Vec::new(), Vec::new(), Vec::new());
        for (row, examples) in (0..rows.len()).zip(memory.tasks.iter().cycle()) {
            tasks.push(own.len()..own.len() + examples.len());
            own.extend(examples.clone());
            query.extend(examples.clone().map(|_| row));
        }
        let over =
            vec![memory.over[0].select(own.iter().copied()), queries.select(query.into_iter())];
        Memory { over, start: memory.start.select(own.into_iter()), tasks, attention: Vec::new() }
    }

    /// The examples meet only here. `outputs` is `[N × K, T, H]`; the result has a row for each of
    /// the first `lengths` steps of each task's K sequences.
    fn pool(&self, memory: &Memory, outputs: Tensor<3>, lengths: &[usize]) -> Tensor<2> {
        let ([rows, width, hidden], k) = (outputs.dims(), lengths.len() / memory.tasks.len());
        // A task with fewer examples repeats them, which a maximum does not notice.
        let most = memory.tasks.iter().map(Range::len).max().unwrap_or(0);
        let places = lengths.iter().enumerate().flat_map(|(sequence, &length)| {
            let examples = memory.tasks[sequence / k].clone().cycle().take(most);
            iproduct!(0..length, examples)
                .map(move |(at, example)| (example * k + sequence % k) * width + at)
        });
        let places = indices(places, &outputs.device());
        let each = self.pooling.forward(outputs.reshape([rows * width, hidden]).select(0, places));
        let steps = each.dims()[0] / most;
        // The same as the paper's maximum of the tanhs, with fewer of them.
        tanh(each.reshape([steps, most, hidden]).max_dim(1).reshape([steps, hidden]))
    }

    /// One step for K hypotheses a task, after the `previous` token of each. Gives `[tasks × K, V]`.
    pub fn decode(&self, memory: &Memory, previous: &[usize], state: State) -> (State, Tensor<2>) {
        let shared = memory.rows(previous.len()).map(|(_, hypothesis)| previous[hypothesis]);
        let x = self.tokens.weight.val().select(0, indices(shared, &state.h.device()));
        let (state, _) = self.program.step(self.program.input.forward(x), state, &memory.over);
        let pooled = self.pool(memory, state.h.clone().unsqueeze_dim(1), &vec![1; previous.len()]);
        (state, self.logits.forward(pooled))
    }

    /// Teacher forcing.
    pub fn force(&self, kernels: &dyn Kernels, memory: &Memory, programs: &Programs) -> Forced {
        let rows = || memory.rows(programs.all.len());
        let previous = Sequences(rows().map(|(_, program)| programs.previous(program)).collect());
        let start = memory.start.select(rows().map(|(example, _)| example));
        let run = kernels.run(&self.program, &self.tokens, &previous, start, &memory.over);
        let pooled = self.pool(
            memory,
            run.outputs.clone(),
            &programs.all.iter().map(Vec::len).collect_vec(),
        );
        let logits = self.logits.forward(pooled.clone());
        let costs =
            kernels.costs(logits.clone(), &programs.all.iter().flatten().copied().collect_vec());
        let verdicts = self.judge.forward(Tensor::cat(vec![pooled, costs.clone()], 1));
        Forced { logits, costs, verdicts, attention: run.attention, outputs: run.outputs }
    }

    /// `[N × K, T, H]`: what the pooling takes its maxima of.
    pub fn bids(&self, forced: &Forced) -> Tensor<3> {
        self.pooling.forward(forced.outputs.clone())
    }
}
