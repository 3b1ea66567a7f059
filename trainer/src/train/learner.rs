//! A model in training, and one step of it on either kind of device.

use std::thread;

use burn::tensor::{Device, Tensor};
use itertools::Itertools;
use showtell::{
    Backend,
    fill::{
        Example,
        training::{Model, Vocabulary},
    },
    training::{Composed, Kernels},
};

use super::{
    loss::{Written, picking},
    optimizer::Optimizer,
    parameters,
};
use crate::{
    fused::{for_learning, for_measuring},
    lessons::{Contest, Lesson, Step},
};

/// Beside the cost of a token.
const CONTEST_WEIGHT: f32 = 0.5;
/// On the CPU a batch is cut into parts of about so many sequences, each of like lengths. They stay
/// in the cache, and do not depend on the number of threads, so neither does the result.
const PART: usize = 160;

pub struct Learner {
    pub template: Model,
    pub values: Vec<Tensor<2>>,
    pub vocabulary: Vocabulary,
    pub optimizer: Optimizer,
    /// What looking in the wrong place costs, beside a token.
    pub pointing: f32,
    /// Those with which it learns.
    pub kernels: &'static dyn Kernels,
    backend: Backend,
    /// `None` on a GPU, which takes a batch whole.
    threads: Option<usize>,
}

enum Part<'a> {
    Lessons(Vec<&'a Lesson>),
    Contests(Vec<&'a Contest>),
}

/// The mean cost of a token, and of a contest.
pub type Losses = [Tensor<1>; 2];

fn length(examples: &[Example]) -> usize {
    examples
        .iter()
        .map(|e| e.inputs.iter().map(String::len).sum::<usize>() + 2 * e.output.len())
        .max()
        .unwrap_or(0)
}

impl Learner {
    /// It learns in the composed form on one thread, until it is told otherwise.
    pub fn new(model: Model, vocabulary: Vocabulary, optimizer: Optimizer, pointing: f32) -> Self {
        let values = parameters::values(&model);
        Self {
            template: model,
            values,
            vocabulary,
            optimizer,
            pointing,
            kernels: &Composed,
            backend: Backend::Cpu,
            threads: None,
        }
    }

    /// Takes the fastest way for this back end.
    pub fn settle_on(&mut self, backend: Backend, threads: usize) {
        (self.backend, self.kernels) = (backend, for_learning(backend));
        self.threads = (backend == Backend::Cpu).then_some(threads);
    }

    /// A copy on that device.
    pub fn model(&self, device: &Device) -> Model {
        let values = self.values.iter().map(|own| Tensor::from_data(own.to_data(), device));
        parameters::with_values(&self.template, &values.collect_vec(), false)
    }

    fn cut<'a, T>(
        &self,
        items: &'a [T],
        examples: impl Fn(&T) -> &[Example],
        rows: impl Fn(&T) -> usize,
    ) -> Vec<Vec<&'a T>> {
        let total: usize = items.iter().map(&rows).sum();
        let (parts, mut before) = (self.threads.map_or(1, |_| total.div_ceil(PART)), 0);
        let sorted = items.iter().sorted_by_key(|item| length(examples(item)));
        let cut = sorted.chunk_by(|item| {
            before += rows(item);
            (before - 1) * parts / total
        });
        cut.into_iter().map(|(_, part)| part.collect()).collect()
    }

    /// The part's share of the step's losses and, if it `learns`, of their gradient.
    fn run(&self, step: &Step, part: &Part, learns: bool) -> (Losses, Vec<Tensor<2>>) {
        let model = parameters::with_values(&self.template, &self.values, learns);
        let measuring = for_measuring(self.backend);
        let kernels = if learns { self.kernels } else { &*measuring };
        let tokens: usize = step.lessons.iter().map(|lesson| lesson.tokens.len()).sum();
        let (at, loss, objective) = match part {
            Part::Lessons(part) => {
                let written = Written::new(&model, kernels, &self.vocabulary, part);
                let loss = written.writing() / tokens as f32;
                let pointing =
                    (learns && self.pointing > 0.0).then(|| written.pointing(kernels)).flatten();
                let weight = self.pointing / tokens as f32;
                (0, loss.clone(), pointing.into_iter().fold(loss, |sum, cost| sum + cost * weight))
            }
            Part::Contests(part) => {
                let loss =
                    picking(&model, kernels, &self.vocabulary, part) / step.contests.len() as f32;
                (1, loss.clone(), loss * CONTEST_WEIGHT)
            }
        };
        let gradients = learns.then(|| parameters::gradients(&model, objective.backward()));
        let loss = if learns { loss.inner() } else { loss };
        let mut losses = [loss.zeros_like(), loss.zeros_like()];
        losses[at] = loss;
        (losses, gradients.unwrap_or_default())
    }

    fn run_all(&self, step: &Step, learns: bool) -> (Losses, Vec<Tensor<2>>) {
        let lessons =
            self.cut(&step.lessons, |lesson| &lesson.examples, |lesson| lesson.examples.len());
        let contests = self.cut(
            &step.contests,
            |contest| &contest.hearing.examples,
            |Contest { hearing, .. }| {
                hearing
                    .contestants
                    .iter()
                    .map(|contestant| hearing.examples.len() + contestant.written.len())
                    .sum()
            },
        );
        let parts = lessons
            .into_iter()
            .map(Part::Lessons)
            .chain(contests.into_iter().map(Part::Contests))
            .collect_vec();
        let threads = self.threads.unwrap_or(1).min(parts.len());
        let share = |first: usize| {
            (first..parts.len())
                .step_by(threads)
                .map(|at| (at, self.run(step, &parts[at], learns)))
                .collect_vec()
        };
        let results = thread::scope(|scope| {
            let others = (1..threads).map(|first| scope.spawn(move || share(first))).collect_vec();
            let mut results = share(0);
            results.extend(
                others.into_iter().flat_map(|other| other.join().expect("a part was computed")),
            );
            results
        });
        let ordered = results.into_iter().sorted_by_key(|(at, _)| *at).map(|(_, result)| result);
        let add = |([a, b], ours): (Losses, Vec<Tensor<2>>),
                   ([c, d], theirs): (Losses, Vec<Tensor<2>>)| {
            (
                [a + c, b + d],
                ours.into_iter().zip(theirs).map(|(ours, theirs)| ours + theirs).collect(),
            )
        };
        ordered.reduce(add).expect("a batch is not empty")
    }

    pub fn measure(&self, step: &Step) -> Losses {
        self.run_all(step, false).0
    }

    pub fn learn(&mut self, step: &Step, rate: f64) -> Losses {
        let (losses, gradients) = self.run_all(step, true);
        self.values = self.optimizer.step(rate, std::mem::take(&mut self.values), gradients);
        losses
    }
}
