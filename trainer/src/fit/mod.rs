//! `trainer fit`: fits Fill's table of weights to by-example tasks.
//!
//! Each task is searched once, under the starting weights. Four models are then fitted in turn, as
//! each uses the one before: which candidate is meant, which rows are wrong, whether the examples
//! follow a rule that the candidates lack, and whether every row is right.

mod lessons;
mod observations;
mod report;

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::ensure;
use itertools::Itertools;
use showtell::fill::training::{Feature, Role, starting_weights, use_weights};

use self::{lessons::Lesson, report::Report};
use crate::{
    descent::{ANY_SIGN, Free, NEGATIVE, POSITIVE, Problem},
    parallel::in_parallel,
};

/// The models in the order of fitting, each with the number of its weights that `--also` may move,
/// and how strongly its weights are held to where they started.
const STAGES: [(&[Role], usize, f32); 4] = [
    (&[Role::Part, Role::Whole], 24, 25.0),
    (&[Role::Risk], 10, 6.0),
    (&[Role::Rival], 9, 6.0),
    (&[Role::Confidence], 5, 1.0),
];

#[derive(clap::Args)]
pub struct Args {
    /// Files of JSON Lines, or folders in the PROSE layout. Every weight is fitted to these
    #[arg(required = true)]
    tasks: Vec<PathBuf>,
    /// How many tasks of the realistic generator to add to those
    #[arg(long, value_name = "COUNT", default_value_t = 600)]
    generated: u64,
    /// Tasks that may move only the few dozen weights which they have most to say about
    #[arg(long, value_name = "TASKS", num_args = 1..)]
    also: Vec<PathBuf>,
    /// Measure by cross-validation: each family of tasks is judged by weights fitted without it
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u8).range(2..))]
    folds: Option<u8>,
    /// Where to write the table. Showtell is built with models/costs.tsv
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// A weight keeps the sign that it starts with, unless it is a whole candidate's.
fn free(feature: Feature) -> Free {
    let range = match feature.role() {
        Role::Whole => ANY_SIGN,
        _ if feature.start() < 0.0 => NEGATIVE,
        _ => POSITIVE,
    };
    (feature as usize, range)
}

/// Gives the weights, and leaves them in use.
fn fit(lessons: &[&Lesson]) -> Vec<f32> {
    let mut weights = starting_weights();
    for (roles, tuned, firmness) in STAGES {
        use_weights(&weights);
        let observe = |is_extra| {
            let own =
                lessons.iter().filter(|lesson| lesson.is_extra == is_extra).copied().collect_vec();
            in_parallel(&own, |lesson| observations::of(lesson, roles[0])).concat()
        };
        let (main, extra) = (observe(false), observe(true));
        let all = Feature::ALL
            .iter()
            .copied()
            .filter(|feature| roles.contains(&feature.role()))
            .map(free)
            .collect_vec();
        weights = Problem { observations: &main, start: &weights, firmness }.solve(&all);
        if !extra.is_empty() {
            let observations = [main, extra].concat();
            let problem = Problem { observations: &observations, start: &weights, firmness };
            weights = problem.solve(&problem.most_pulled(&all, tuned));
        }
    }
    use_weights(&weights);
    weights
}

/// Whole families go to each fold, the largest first and each to the emptiest.
fn folds_by_family(lessons: &[Lesson], folds: usize) -> BTreeMap<&str, usize> {
    let sizes = lessons.iter().counts_by(|lesson| lesson.family.as_str());
    let (mut loads, mut chosen) = (vec![0; folds], BTreeMap::new());
    for (family, size) in
        sizes.into_iter().sorted_by_key(|&(family, size)| (std::cmp::Reverse(size), family))
    {
        let fold = loads.iter().position_min().unwrap_or(0);
        loads[fold] += size;
        chosen.insert(family, fold);
    }
    chosen
}

fn cross_validate(lessons: &[Lesson], folds: usize) -> Report {
    let (fold_of, mut report) = (folds_by_family(lessons, folds), Report::default());
    for fold in 0..folds {
        let (held, taught): (Vec<_>, Vec<_>) =
            lessons.iter().partition(|lesson| fold_of[lesson.family.as_str()] == fold);
        fit(&taught);
        report.add(&held);
    }
    report
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(
        args.output.is_some() || args.folds.is_some(),
        "give -o to write the weights, or --folds to measure them"
    );
    use_weights(&starting_weights());
    let mut lessons = lessons::generated(args.generated);
    for (path, is_extra) in
        args.tasks.iter().map(|path| (path, false)).chain(args.also.iter().map(|path| (path, true)))
    {
        lessons.extend(lessons::read(path, is_extra)?);
    }
    ensure!(!lessons.is_empty(), "there is no task with a row to spare");
    eprintln!("searched {} requests", lessons.len());
    if let Some(folds) = args.folds {
        print!("{}", cross_validate(&lessons, folds.into()));
    }
    if let Some(path) = &args.output {
        let weights = fit(&lessons.iter().collect_vec());
        let lines = Feature::ALL
            .iter()
            .zip(weights)
            .map(|(feature, weight)| format!("{}\t{weight:.2}\n", feature.name()));
        crate::files::write_whole(path, lines.collect::<String>().as_bytes())?;
    }
    Ok(())
}
