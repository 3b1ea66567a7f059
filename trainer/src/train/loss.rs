//! What training minimises: the cost of writing each lesson, of looking in the wrong places, and
//! of picking each meant program.

use burn::tensor::{Tensor, TensorData};
use itertools::Itertools;
use showtell::{
    fill::training::{Forced, Gaze, Heard, Memory, Model, Places, Vocabulary, alignment},
    training::{Kernels, NEVER, indices},
};

use crate::lessons::{Contest, Lesson};

/// The log of the sum of the exponentials, along the last dimension.
fn log_total<const D: usize>(scores: Tensor<D>) -> Tensor<D> {
    let most = scores.clone().detach().max_dim(D - 1);
    (scores - most.clone()).exp().sum_dim(D - 1).log() + most
}

/// The sum of the costs of choosing any one of the allowed scores in each row. `bars` is 0 for
/// those, and hugely negative for the others.
fn choosing<const D: usize>(scores: Tensor<D>, bars: Vec<f32>) -> Tensor<1> {
    let bars = Tensor::from_data(TensorData::new(bars, scores.dims()), &scores.device());
    (log_total(scores.clone()) - log_total(scores + bars)).sum()
}

/// `scores` is `[N, steps, T]`, and `targets` has some of the steps for each of the N.
fn straying(scores: Tensor<3>, targets: impl Iterator<Item = Vec<Places>>) -> Tensor<1> {
    let [_, steps, width] = scores.dims();
    let bar =
        |places: Places, at: usize| if places == 0 || places >> at & 1 == 1 { 0.0 } else { NEVER };
    let rows = targets.flat_map(|own| own.into_iter().pad_using(steps, |_| 0));
    choosing(scores, rows.flat_map(|places| (0..width).map(move |at| bar(places, at))).collect())
}

/// The network, made to write some lessons.
pub struct Written<'a> {
    lessons: &'a [&'a Lesson],
    pub memory: Memory,
    pub forced: Forced,
}

impl<'a> Written<'a> {
    pub fn new(
        model: &Model,
        kernels: &dyn Kernels,
        vocabulary: &Vocabulary,
        lessons: &'a [&'a Lesson],
    ) -> Self {
        let tasks = lessons.iter().map(|lesson| lesson.examples.iter().collect()).collect_vec();
        let mut memory = model.encode(kernels, &tasks);
        let asked: Option<Vec<_>> = lessons.iter().map(|lesson| lesson.row.as_deref()).collect();
        if let Some(rows) = asked {
            memory = model.ask(kernels, &memory, &rows);
        }
        let programs = lessons.iter().map(|lesson| vec![lesson.tokens.clone()]).collect();
        let forced = model.force(kernels, &memory, &vocabulary.batch(programs));
        Self { lessons, memory, forced }
    }

    /// The sum of the tokens' costs.
    pub fn writing(&self) -> Tensor<1> {
        self.forced.costs.clone().sum()
    }

    /// Not in the paper. The decoder should look at what each piece reads and writes, and the
    /// output's encoder at where each character came from. This is the cost of looking elsewhere,
    /// summed over the steps of every example.
    pub fn pointing(&self) -> Option<Tensor<1>> {
        let gazes = self.lessons.iter().flat_map(|lesson| &lesson.gazes);
        let targets: [fn(&Gaze) -> Places; 2] = [|gaze| gaze.written, |gaze| gaze.read];
        let mut costs = Vec::new();
        for (own, target) in self.memory.attended().into_iter().zip(targets) {
            let scores = self.forced.scores.clone()?.narrow(2, own.start, own.len());
            costs.push(straying(scores, gazes.clone().map(|own| own.iter().map(target).collect())));
        }
        let examples = self.lessons.iter().flat_map(|lesson| &lesson.examples);
        // The end mark comes from nowhere.
        let sources = examples.map(|own| [alignment(&own.inputs, &own.output), vec![0]].concat());
        let mut sources = sources.collect_vec();
        for scores in &self.memory.alignments {
            costs.push(straying(scores.clone(), sources.iter().cloned()));
            // For the second direction.
            sources.iter_mut().for_each(|own| own.reverse());
        }
        costs.into_iter().reduce(|all, cost| all + cost)
    }
}

/// The sum of the meant behaviours' costs among their contestants, with the verdicts added to the prior.
pub fn picking(
    model: &Model,
    kernels: &dyn Kernels,
    vocabulary: &Vocabulary,
    contests: &[&Contest],
) -> Tensor<1> {
    let hearings = contests.iter().map(|contest| &contest.hearing).collect_vec();
    let (programs, parts) =
        Heard::new(model, kernels, &hearings).verdicts(model, kernels, vocabulary);
    let verdicts = programs.sums(parts); // [contestants, 1]

    // A row for each contest, in which a missing contestant can never win.
    let width = contests.iter().map(|contest| contest.priors.len()).max().unwrap_or(0);
    let (mut places, mut priors, mut bars, mut first) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for contest in contests {
        places.extend((first..first + contest.priors.len()).pad_using(width, |_| first));
        priors.extend(contest.priors.iter().map(|prior| -prior).pad_using(width, |_| NEVER));
        let own = contest.is_meant.iter().map(|&is_meant| if is_meant { 0.0 } else { NEVER });
        bars.extend(own.pad_using(width, |_| NEVER));
        first += contest.priors.len();
    }
    let (shape, device) = ([contests.len(), width], verdicts.device());
    let verdicts = verdicts.select(0, indices(places.into_iter(), &device)).reshape(shape);
    choosing(Tensor::<2>::from_data(TensorData::new(priors, shape), &device) - verdicts, bars)
}
