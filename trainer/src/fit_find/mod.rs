//! `trainer fit-find`: fits one column of Find's table of weights to questions with known answers.
//!
//! First the score: a right result should be the likeliest among the best hundred. Then the log
//! odds that a pack answers a query at all, from questions that it does and does not answer.

mod sets;

use std::path::PathBuf;

use anyhow::ensure;
use itertools::Itertools;
use showtell::find::training::{Feature, Role, WeightColumn, Weights};

use self::sets::{Outcome, Question, Set};
use crate::{
    descent::{ANY_SIGN, Free, Observation, POSITIVE, Problem},
    files,
    parallel::in_parallel,
};

/// How strongly a weight is pulled towards zero, once its feature has a spread of 1.
const FIRMNESS: f32 = 2.0;
/// The search needs Model 1 to count for something.
const LEAST_TRANSLATION: f32 = 0.05;
/// The questions of a set together count as so many times the root of their number.
const SET_WEIGHT: f32 = 10.0;
/// A question counts as answered if a right result is among the first so many.
const ANSWERED_RANK: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder and its questions, as JSON Lines of {"query", "gold": [id, ...]} or {"query", "pages": [link, ...]}
    #[arg(required = true, value_name = "PACK=QUESTIONS", value_parser = pair)]
    sets: Vec<(PathBuf, PathBuf)>,
    /// JSON Lines of {"query"} that none of the packs answers
    #[arg(long, value_name = "FILE")]
    unanswerable: PathBuf,
    /// Fit the column for packs with the encoder, which these must have
    #[arg(long)]
    encoder: bool,
    /// Leave the ranking as it is, and fit only when to be unsure
    #[arg(long)]
    only_unsure: bool,
    /// Measure by cross-validation: each question is judged by weights fitted without it
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u8).range(2..))]
    folds: Option<u8>,
    /// Where to write the table. Showtell is built with models/find.tsv
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn pair(text: &str) -> Result<(PathBuf, PathBuf), &'static str> {
    let (pack, questions) = text.split_once('=').ok_or("it needs a = between the two")?;
    Ok((pack.into(), questions.into()))
}

/// A question with its set.
struct Asked<'s> {
    set: &'s Set,
    question: &'s Question,
    /// Its place in its file.
    number: usize,
    is_answerable: bool,
    choice: Option<Observation>,
}

impl Asked<'_> {
    fn outcome(&self, weights: &Weights) -> Outcome {
        self.set.outcome(self.question, weights).expect("it has been asked before")
    }
}

fn ask(set: &Set) -> anyhow::Result<Vec<Asked<'_>>> {
    let weight = SET_WEIGHT / (set.questions.len() as f32).sqrt();
    let mut all = Vec::new();
    for (questions, is_answerable) in [(&set.questions, true), (&set.unanswerable, false)] {
        let alternatives = in_parallel(questions, |question| set.alternatives(question));
        for (number, (question, alternatives)) in questions.iter().zip(alternatives).enumerate() {
            let alternatives = Some(alternatives?).filter(|all| all.iter().any(|own| own.1));
            let choice = alternatives.map(|alternatives| Observation { alternatives, weight });
            all.push(Asked { set, question, number, is_answerable, choice });
        }
    }
    Ok(all)
}

/// For each feature, the root of its mean variance within a choice; 1 if it never varies.
fn spreads(observations: &[Observation]) -> Vec<f32> {
    let mut variances = vec![0.0; Feature::ALL.len()];
    for Observation { alternatives, .. } in observations {
        let mut moments = vec![(0.0, 0.0); variances.len()];
        for &(at, amount) in alternatives.iter().flat_map(|(amounts, _)| amounts) {
            moments[at].0 += amount / alternatives.len() as f32;
            moments[at].1 += amount * amount / alternatives.len() as f32;
        }
        for (variance, (mean, square)) in variances.iter_mut().zip(moments) {
            *variance += (square - mean * mean) / observations.len() as f32;
        }
    }
    variances
        .into_iter()
        .map(|variance| if variance > 1e-6 { variance.sqrt() } else { 1.0 })
        .collect()
}

/// Fits the weights of one role from zero. The features are brought to one spread first, so that
/// one rate and one prior suit them all.
fn fit_role(role: Role, mut observations: Vec<Observation>, weights: &mut Weights) {
    let spreads = spreads(&observations);
    let alternatives = observations.iter_mut().flat_map(|own| &mut own.alternatives);
    alternatives.flat_map(|(amounts, _)| amounts).for_each(|(at, amount)| *amount /= spreads[*at]);
    let free = |&feature: &Feature| -> Free {
        let at = feature as usize;
        match feature {
            Feature::Guide | Feature::Answered => (at, ANY_SIGN),
            Feature::Translation => (at, LEAST_TRANSLATION * spreads[at]..=f32::MAX),
            _ => (at, POSITIVE),
        }
    };
    let free = Feature::ALL.iter().filter(|feature| feature.role() == role).map(free).collect_vec();
    let mut start = weights.0.iter().zip(&spreads).map(|(own, spread)| own * spread).collect_vec();
    free.iter().for_each(|&(at, _)| start[at] = 0.0);
    let fitted =
        Problem { observations: &observations, start: &start, firmness: FIRMNESS }.solve(&free);
    free.iter().for_each(|&(at, _)| weights.0[at] = fitted[at] / spreads[at]);
}

/// Answered and unanswerable questions count the same in all. Those that were missed are neither.
fn answer_observations(asked: &[&Asked], weights: &Weights) -> Vec<Observation> {
    let outcomes = in_parallel(asked, |own| (own.is_answerable, own.outcome(weights)));
    let is_clear = |(is_answerable, outcome): &(bool, Outcome)| {
        !outcome.answer.is_empty()
            && (!is_answerable || outcome.rank.is_some_and(|rank| rank <= ANSWERED_RANK))
    };
    let outcomes = outcomes.into_iter().filter(is_clear).collect_vec();
    let (total, sizes) = (outcomes.len() as f32, outcomes.iter().counts_by(|own| own.0));
    let observe = |(is_answerable, outcome): (bool, Outcome)| {
        Observation::of_event(outcome.answer, is_answerable, total / sizes[&is_answerable] as f32)
    };
    outcomes.into_iter().map(observe).collect()
}

fn fit(asked: &[&Asked], column: WeightColumn, args: &Args) -> Weights {
    let mut weights = Weights::shipped(column.place());
    if !args.only_unsure {
        let choices = asked.iter().filter_map(|own| own.choice.clone()).collect();
        fit_role(Role::Score, choices, &mut weights);
    }
    fit_role(Role::Answer, answer_observations(asked, &weights), &mut weights);
    weights
}

fn percent(values: impl Iterator<Item = f32>) -> String {
    let values = values.collect_vec();
    format!("{:.1}", 100.0 * values.iter().sum::<f32>() / values.len().max(1) as f32)
}

fn cross_validate(sets: &[Set], asked: &[Asked], folds: usize, column: WeightColumn, args: &Args) {
    let mut outcomes = Vec::new();
    for fold in 0..folds {
        let (held, taught): (Vec<_>, Vec<_>) =
            asked.iter().partition(|own| own.number % folds == fold);
        let weights = fit(&taught, column, args);
        outcomes.extend(held.iter().copied().zip(in_parallel(&held, |own| own.outcome(&weights))));
    }
    println!(
        "| questions | count | MRR | unsure of a right first result | sure without an answer |"
    );
    println!("|---|---|---|---|---|");
    for set in sets {
        let of_set = |is_answerable: bool| {
            let own = outcomes.iter().filter(move |(asked, _)| {
                std::ptr::eq(asked.set, set) && asked.is_answerable == is_answerable
            });
            own.map(|(_, outcome)| outcome)
        };
        let right = of_set(true).filter(|outcome| outcome.rank == Some(1));
        println!(
            "| {} | {} | {} | {}% | {}% |",
            set.name,
            set.questions.len(),
            percent(of_set(true).map(|own| own.rank.map_or(0.0, |rank| 1.0 / rank as f32))),
            percent(right.map(|own| own.is_unsure.into())),
            percent(of_set(false).map(|own| (!own.is_unsure).into())),
        );
    }
}

/// The other columns are those of the table that it replaces, or else the shipped ones.
fn table(column: WeightColumn, fitted: Weights, old: Option<&str>) -> String {
    let kept = |place| old.map_or_else(|| Weights::shipped(place), |old| Weights::read(old, place));
    let mut columns = (0..WeightColumn::NAMES.len()).map(kept).collect_vec();
    columns[column.place()] = fitted;
    let row = |&feature: &Feature| {
        let cells = columns.iter().map(|weights| (weights[feature] * 1000.0).round() / 1000.0);
        format!("{}\t{}\n", feature.name(), cells.format("\t"))
    };
    format!(
        "feature\t{}\n{}",
        WeightColumn::NAMES.join("\t"),
        Feature::ALL.iter().map(row).join("")
    )
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(
        args.output.is_some() || args.folds.is_some(),
        "give -o to write the weights, or --folds to measure them"
    );
    let read = |paths| Set::read(paths, &args.unanswerable, args.encoder);
    let sets: Vec<Set> = args.sets.iter().map(read).try_collect()?;
    let asked: Vec<Asked> = sets.iter().map(ask).flatten_ok().try_collect()?;
    ensure!(
        asked.iter().any(|own| own.choice.is_some()),
        "no question has a right answer in its pack"
    );
    let columns = asked.iter().map(|own| own.set.ranking(own.question).map(|own| own.column()));
    let columns: Vec<WeightColumn> = columns.try_collect()?;
    ensure!(
        columns.iter().all_equal(),
        "some packs have whole texts and some only summaries: fit them apart"
    );
    if let Some(folds) = args.folds {
        cross_validate(&sets, &asked, folds.into(), columns[0], args);
    }
    if let Some(path) = &args.output {
        let weights = fit(&asked.iter().collect_vec(), columns[0], args);
        let old = files::text(path).ok().filter(|text| text.starts_with("feature\t"));
        files::write_whole(path, table(columns[0], weights, old.as_deref()).as_bytes())?;
    }
    Ok(())
}
