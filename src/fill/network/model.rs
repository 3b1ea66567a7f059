//! RobustFill's networks with late pooling, as settings of one. Training and inference share it.
//!
//! In the shapes, N is tasks × examples, K programs for each task, T characters, L the tokens of all
//! programs, H the hidden size and V the vocabulary.

use std::{fmt, iter::repeat_n, ops::Range};

use burn::{
    module::{Module, Param},
    nn::{Embedding, EmbeddingConfig, Initializer, Linear, LinearConfig},
    tensor::{Device, Tensor},
};
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Serialize};

use super::encoding::{ALPHABET, Programs, Vocabulary, strings};
use crate::{
    fill::Example,
    neural::{
        kernels::Kernels,
        lstm::{Encoded, Lstm, Run, State},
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
    /// `[N, steps, T]`: O's scores over the input, for each direction in which it attends.
    pub alignments: Vec<Tensor<3>>,
}

/// Consecutive ranges of these lengths.
fn ranges(lengths: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    lengths.scan(0, |end, length| Some(std::mem::replace(end, *end + length)..*end)).collect()
}

impl Memory {
    /// Other tasks, each made of some of the N examples, which are not encoded again.
    pub fn regroup(&self, tasks: &[Vec<usize>]) -> Self {
        let examples = || tasks.iter().flatten().copied();
        Self {
            over: self.over.iter().map(|over| over.select(examples())).collect(),
            start: self.start.select(examples()),
            tasks: ranges(tasks.iter().map(Vec::len)),
            alignments: Vec::new(),
        }
    }

    /// Which of the decoder's scores are over the output, and which over the input, where it attends.
    pub fn attended(&self) -> Vec<Range<usize>> {
        ranges(self.over.iter().map(Encoded::width))
    }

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
    /// `[L, 1]`: each token's cost.
    pub costs: Tensor<2>,
    /// `[N × K, steps, T + T']`, as [`Memory::attended`] parts them.
    pub scores: Option<Tensor<3>>,
    /// `[N × K, steps, H]` before the examples meet, and `[L, H]` after.
    outputs: Tensor<3>,
    pooled: Tensor<2>,
}

/// What an encoder makes of some strings.
struct Reading {
    encoded: Encoded,
    end: State,
    /// For each direction, where it attends.
    scores: Vec<Tensor<3>>,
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
    /// when all its contestants fit too. It starts at zero, which leaves the prior's order alone.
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

    /// This model with another vocabulary, and perhaps a second direction. It takes from `fresh`
    /// only what it lacks.
    pub fn grow_into(self, fresh: Self, old: &Vocabulary, new: &Vocabulary) -> Self {
        let place = |(at, name): (usize, &String)| old.number(name).unwrap_or(old.0.len() + at);
        let places = indices(new.0.iter().enumerate().map(place), &self.tokens.weight.device());
        let merge = |own: &Param<Tensor<2>>, other: &Param<Tensor<2>>, dim: usize| {
            let both = Tensor::cat(vec![own.val(), other.val()], dim);
            Param::from_tensor(both.select(dim, places.clone()))
        };
        let bias = self.logits.bias.iter().zip(&fresh.logits.bias).next().map(|(own, other)| {
            let both = Tensor::cat(vec![own.val(), other.val()], 0);
            Param::from_tensor(both.select(0, places.clone()))
        });
        let widen = |own: Encoder, other: Encoder| Encoder {
            backward: own.backward.or(other.backward),
            ..own
        };
        Self {
            tokens: Embedding { weight: merge(&self.tokens.weight, &fresh.tokens.weight, 0) },
            logits: Linear { weight: merge(&self.logits.weight, &fresh.logits.weight, 1), bias },
            input: widen(self.input, fresh.input),
            output: widen(self.output, fresh.output),
            ..self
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
    ) -> Reading {
        let pooling = self.pooling.weight.val();
        let zeros = || State::zeros(strings.0.len(), pooling.dims()[0], &pooling.device());
        let (start, over) = (start.unwrap_or_else(zeros), &over[..encoder.forward.queries.len()]);
        let run = |lstm, strings| kernels.run(lstm, &self.characters, strings, start.clone(), over);
        let Run { mut outputs, mut end, scores } = run(&encoder.forward, strings);
        let (mut scores, reversed) = (Vec::from_iter(scores), strings.reversed());
        if let Some(backward) = &encoder.backward {
            let back = run(backward, &reversed);
            outputs = outputs + kernels.mirror(strings, back.outputs);
            end = State(end.0 + back.end.0);
            scores.extend(back.scores);
        }
        Reading { encoded: Encoded::new(outputs, strings.lengths().collect()), end, scores }
    }

    /// I's final state starts O, and O's starts P.
    pub fn encode(&self, kernels: &dyn Kernels, tasks: &[Vec<&Example>]) -> Memory {
        let examples = tasks.iter().flatten();
        let inputs = strings(examples.clone().map(|example| &example.inputs[..]));
        let outputs = strings(examples.map(|example| std::slice::from_ref(&example.output)));
        let input = self.read(kernels, &self.input, &inputs, None, &[]);
        let over = std::slice::from_ref(&input.encoded);
        let output = self.read(kernels, &self.output, &outputs, Some(input.end), over);
        let over = [output.encoded, input.encoded].into_iter().take(self.program.queries.len());
        Memory {
            over: over.collect(),
            start: output.end,
            tasks: ranges(tasks.iter().map(Vec::len)),
            alignments: output.scores,
        }
    }

    /// For induction (supplement section F): each row becomes a task, whose decoder attends to that
    /// row in place of I. `memory` holds a task for each row, or one for all.
    pub fn ask(&self, kernels: &dyn Kernels, memory: &Memory, rows: &[&[String]]) -> Memory {
        let encoder = self.query.as_ref().expect("only the induction network is asked about rows");
        let asked = self.read(kernels, encoder, &strings(rows.iter().copied()), None, &[]).encoded;
        let tasks = memory.tasks.iter().cycle().take(rows.len()).collect_vec();
        let examples = tasks.iter().flat_map(|&task| task.clone());
        let own_rows = tasks.iter().enumerate().flat_map(|(row, task)| repeat_n(row, task.len()));
        Memory {
            over: vec![memory.over[0].select(examples.clone()), asked.select(own_rows)],
            start: memory.start.select(examples),
            tasks: ranges(tasks.iter().map(|task| task.len())),
            alignments: memory.alignments.clone(),
        }
    }

    /// The examples meet only here. Each example has run the same sequence of tokens by itself, and
    /// the task's opinion of a step is the maximum of its examples' outputs there, unit by unit.
    ///
    /// `outputs` is `[N × K, steps, H]`, and `lengths` has the length of each task's K sequences. The
    /// result is `[L, H]`, with a row for each step of each sequence.
    fn pool(
        &self,
        kernels: &dyn Kernels,
        memory: &Memory,
        outputs: Tensor<3>,
        lengths: &[usize],
    ) -> Tensor<2> {
        let steps = outputs.dims()[1];
        let outputs = outputs.flatten(0, 1); // [N × K × steps, H]
        let (places, group) = pooling_groups(&memory.tasks, lengths, steps);
        kernels.pool(&self.pooling, outputs, &places, group)
    }

    /// One step for K hypotheses a task, after the `previous` token of each. Gives `[tasks × K, V]`.
    pub fn decode(
        &self,
        kernels: &dyn Kernels,
        memory: &Memory,
        previous: &[usize],
        state: State,
    ) -> (State, Tensor<2>) {
        let rows = memory.rows(previous.len());
        let tokens = Sequences(rows.map(|(_, hypothesis)| vec![previous[hypothesis]]).collect());
        let run = kernels.run(&self.program, &self.tokens, &tokens, state, &memory.over);
        let pooled = self.pool(kernels, memory, run.outputs, &vec![1; previous.len()]);
        (run.end, kernels.linear(&self.logits, pooled))
    }

    /// Teacher forcing.
    pub fn force(&self, kernels: &dyn Kernels, memory: &Memory, programs: &Programs) -> Forced {
        let rows = || memory.rows(programs.all.len());
        let previous = Sequences(rows().map(|(_, program)| programs.previous(program)).collect());
        let start = memory.start.select(rows().map(|(example, _)| example));
        let Run { outputs, scores, .. } =
            kernels.run(&self.program, &self.tokens, &previous, start, &memory.over);
        let lengths = programs.all.iter().map(Vec::len).collect_vec();
        let pooled = self.pool(kernels, memory, outputs.clone(), &lengths); // [L, H]
        let logits = kernels.linear(&self.logits, pooled.clone()); // [L, V]
        let costs = kernels.costs(logits.clone(), &programs.all.concat()); // [L, 1]
        Forced { logits, costs, scores, outputs, pooled }
    }

    /// `[L, 1]`: each token's part in the verdict on its program.
    pub fn verdicts(&self, kernels: &dyn Kernels, forced: &Forced) -> Tensor<2> {
        let heard = Tensor::cat(vec![forced.pooled.clone(), forced.costs.clone()], 1);
        kernels.linear(&self.judge, heard)
    }

    /// `[N × K × steps, H]`: what the pooling takes its maxima of.
    pub fn bids(&self, kernels: &dyn Kernels, forced: &Forced) -> Tensor<2> {
        kernels.linear(&self.pooling, forced.outputs.clone().flatten(0, 1))
    }
}

/// Which rows of the `[N × K × steps, H]` outputs are pooled together. Gives L groups of rows one after
/// another, and the size of a group, which is the most examples that a task has.
///
/// Say that one task has the examples 0 and 1, another has only example 2, and each has one sequence
/// of two steps. The groups are then `0 2`, `1 3`, `4 4` and `5 5`. The second task repeats its
/// example to fill its groups, which a maximum does not notice.
fn pooling_groups(tasks: &[Range<usize>], lengths: &[usize], steps: usize) -> (Vec<usize>, usize) {
    let hypotheses = lengths.len() / tasks.len();
    let group = tasks.iter().map(Range::len).max().unwrap_or(0);
    let place = |example, hypothesis, step| (example * hypotheses + hypothesis) * steps + step;
    let mut places = Vec::new();
    for ((task, hypothesis), &length) in iproduct!(tasks, 0..hypotheses).zip(lengths) {
        let examples = task.clone().cycle().take(group);
        for (step, example) in iproduct!(0..length, examples) {
            places.push(place(example, hypothesis, step));
        }
    }
    (places, group)
}
