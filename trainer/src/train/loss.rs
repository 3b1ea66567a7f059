//! What training minimises: the cost of writing each lesson, and of picking each meant program.

use burn::tensor::{Tensor, TensorData};
use itertools::Itertools;
use showtell::{
    fill::training::{Model, Vocabulary},
    training::Kernels,
};

use crate::lessons::{Contest, Lesson};

/// The sum of the tokens' costs.
pub fn writing(
    model: &Model,
    kernels: &dyn Kernels,
    vocabulary: &Vocabulary,
    lessons: &[&Lesson],
) -> Tensor<1> {
    let tasks = lessons.iter().map(|lesson| lesson.examples.iter().collect()).collect_vec();
    let mut memory = model.encode(kernels, &tasks);
    if let Some(rows) =
        lessons.iter().map(|lesson| lesson.row.as_deref()).collect::<Option<Vec<_>>>()
    {
        memory = model.ask(kernels, &memory, &rows);
    }
    let programs =
        vocabulary.batch(lessons.iter().map(|lesson| vec![lesson.tokens.clone()]).collect());
    model.force(kernels, &memory, &programs).costs.sum()
}

/// The sum of the meant behaviours' costs among their rivals, with the verdicts added to the prior.
pub fn picking(
    model: &Model,
    kernels: &dyn Kernels,
    vocabulary: &Vocabulary,
    contests: &[&Contest],
) -> Tensor<1> {
    const NEVER: f32 = 1e4;
    let tasks = contests.iter().map(|contest| contest.examples.iter().collect()).collect_vec();
    let tokens = |contest: &&Contest| {
        contest.entrants.iter().map(|entrant| entrant.tokens.clone()).collect()
    };
    let programs = vocabulary.batch(contests.iter().map(tokens).collect());
    let verdicts =
        programs.sums(model.force(kernels, &model.encode(kernels, &tasks), &programs).verdicts);
    // The log of the probability that the entrants which count have between them.
    let total = |only_meant: bool| {
        let priors = contests.iter().flat_map(|contest| {
            let own = contest
                .entrants
                .iter()
                .map(|e| if only_meant && !e.is_meant { NEVER } else { e.prior });
            own.pad_using(programs.k, |_| NEVER)
        });
        let priors = Tensor::from_data(
            TensorData::new(priors.collect(), verdicts.dims()),
            &verdicts.device(),
        );
        let scores = -(verdicts.clone() + priors);
        let most = scores.clone().detach().max_dim(1);
        ((scores - most.clone()).exp().sum_dim(1).log() + most).sum()
    };
    total(false) - total(true)
}
