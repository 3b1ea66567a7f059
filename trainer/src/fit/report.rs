//! How the weights fare on the tasks that they were not fitted to.

use std::{collections::BTreeMap, fmt};

use showtell::fill::Verdict;

use super::{
    lessons::Lesson,
    observations::{is_silent, share_right, shares_right},
};
use crate::parallel::in_parallel;

const BINS: usize = 5;

/// What became of one request.
struct Outcome {
    /// Whether some candidate is right on every row, which bounds any ranking.
    is_among: bool,
    is_solved: bool,
    is_silent: bool,
    is_clear: bool,
    verdict: Verdict,
    confidence: f32,
}

impl Outcome {
    fn new(lesson: &Lesson) -> Self {
        let assessment = lesson.contest.assess();
        let is_believed = assessment.verdict == Verdict::Believed;
        Self {
            is_among: shares_right(lesson).contains(&1.0),
            is_solved: assessment.verdict != Verdict::Unexplained
                && share_right(&assessment, &lesson.rows) == 1.0,
            is_silent: is_believed && assessment.rows.iter().zip(&lesson.rows).any(is_silent),
            is_clear: is_believed && assessment.rows.iter().all(|row| row.reason.is_none()),
            verdict: assessment.verdict,
            confidence: assessment.confidence(),
        }
    }
}

/// By file and protocol.
#[derive(Default)]
pub struct Report(BTreeMap<(String, String), Vec<Outcome>>);

impl Report {
    /// Judges these by the weights in use.
    pub fn add(&mut self, lessons: &[&Lesson]) {
        let judged = in_parallel(lessons, |lesson| {
            lesson.group.clone().map(|group| (group, Outcome::new(lesson)))
        });
        judged
            .into_iter()
            .flatten()
            .for_each(|(group, outcome)| self.0.entry(group).or_default().push(outcome));
    }
}

fn percent<'a>(
    outcomes: impl Iterator<Item = &'a Outcome> + Clone,
    measure: fn(&Outcome) -> f32,
) -> String {
    format!(
        "{:.1}%",
        100.0 * outcomes.clone().map(measure).sum::<f32>() / outcomes.count().max(1) as f32
    )
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "| tasks | protocol | count | among candidates | solved | silent | clear | guessed | refused |"
        )?;
        writeln!(f, "|---|---|---|---|---|---|---|---|---|")?;
        for ((source, protocol), outcomes) in &self.0 {
            let of_all = |measure| percent(outcomes.iter(), measure);
            let shares = [
                of_all(|own| own.is_among.into()),
                of_all(|own| own.is_solved.into()),
                of_all(|own| own.is_silent.into()),
                percent(outcomes.iter().filter(|own| own.is_solved), |own| own.is_clear.into()),
                of_all(|own| (own.verdict == Verdict::Guess).into()),
                of_all(|own| (own.verdict == Verdict::Unexplained).into()),
            ];
            writeln!(f, "| {source} | {protocol} | {} | {} |", outcomes.len(), shares.join(" | "))?;
        }
        writeln!(
            f,
            "\n| confidence | answers | mean confidence | right in every row |\n|---|---|---|---|"
        )?;
        for bin in 0..BINS {
            let is_inside = |own: &&Outcome| {
                own.verdict != Verdict::Unexplained
                    && ((own.confidence * BINS as f32) as usize).min(BINS - 1) == bin
            };
            let inside = self.0.values().flatten().filter(is_inside);
            let (mean, right) = (
                percent(inside.clone(), |own| own.confidence),
                percent(inside.clone(), |own| own.is_solved.into()),
            );
            writeln!(
                f,
                "| {} to {}% | {} | {mean} | {right} |",
                100 * bin / BINS,
                100 * (bin + 1) / BINS,
                inside.count()
            )?;
        }
        Ok(())
    }
}
