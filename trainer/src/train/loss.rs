//! What training minimises: the cost of writing each lesson, of looking in the wrong places, and
//! of picking each meant program.

use std::ops::Range;

use burn::tensor::{Device, Tensor, TensorData};
use itertools::{Itertools, iproduct};
use showtell::{
    fill::training::{Forced, Gaze, Heard, Memory, Model, Places, Vocabulary},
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
fn choosing(scores: Tensor<2>, bars: Tensor<2>) -> Tensor<1> {
    (log_total(scores.clone()) - log_total(scores + bars)).sum()
}

/// `[rows, width]`: the bars that allow each row's places. A GPU would wait for them if they were
/// written out here, so it is sent the places' bytes, and a table of the bars for every byte.
fn bars(places: &[Places], width: usize, device: &Device) -> Tensor<2> {
    const BITS: usize = u8::BITS as usize;
    let bar = |(byte, bit): (u8, usize)| if byte >> bit & 1 == 1 { 0.0 } else { NEVER };
    let table = iproduct!(0..=u8::MAX, 0..BITS).map(bar).collect();
    let table = Tensor::<2>::from_data(TensorData::new(table, [1 << BITS, BITS]), device);
    let count = width.div_ceil(BITS);
    let bytes = places.iter().flat_map(|own| own.to_le_bytes().into_iter().take(count));
    let bars = table.select(0, indices(bytes.map(usize::from), device));
    bars.reshape([places.len(), count * BITS]).narrow(1, 0, width)
}

/// `scores` is `[N, steps, _]`, of which `columns` count. `targets` has some of the steps for each
/// of the N, and a step without places costs nothing.
fn straying(
    kernels: &dyn Kernels,
    scores: Tensor<3>,
    columns: Range<usize>,
    targets: impl Iterator<Item = Vec<Places>>,
) -> Option<Tensor<1>> {
    let steps = scores.dims()[1];
    let numbered = targets.enumerate().flat_map(|(row, own)| (row * steps..).zip(own));
    let (rows, places): (Vec<usize>, Vec<Places>) = numbered.filter(|(_, own)| *own != 0).unzip();
    (!rows.is_empty()).then(|| {
        let bars = bars(&places, columns.len(), &scores.device());
        let scores = kernels.select(scores.flatten(0, 1), &rows);
        choosing(scores.narrow(1, columns.start, columns.len()), bars)
    })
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
    pub fn pointing(&self, kernels: &dyn Kernels) -> Option<Tensor<1>> {
        let gazes = self.lessons.iter().flat_map(|lesson| &lesson.gazes);
        let targets: [fn(&Gaze) -> Places; 2] = [|gaze| gaze.written, |gaze| gaze.read];
        let mut costs = Vec::new();
        for (columns, target) in self.memory.attended().into_iter().zip(targets) {
            let places = gazes.clone().map(|own| own.iter().map(target).collect());
            costs.extend(straying(kernels, self.forced.scores.clone()?, columns, places));
        }
        let sources = self.lessons.iter().flat_map(|lesson| &lesson.sources);
        // The end mark comes from nowhere.
        let mut sources = sources.map(|own| [own, &[0][..]].concat()).collect_vec();
        for scores in &self.memory.alignments {
            let columns = 0..scores.dims()[2];
            costs.extend(straying(kernels, scores.clone(), columns, sources.iter().cloned()));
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
    let verdicts = programs.sums(kernels, parts); // [contestants, 1]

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
    let [priors, bars] =
        [priors, bars].map(|own| Tensor::<2>::from_data(TensorData::new(own, shape), &device));
    choosing(priors - verdicts, bars)
}
