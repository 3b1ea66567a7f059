//! What Fill answers.

use itertools::Itertools;
use serde::Serialize;

use super::{
    Engine, Request, SavedColumn,
    assess::{Assessment, Row},
    doubt::{self, Doubt, Reason},
    next_example::next_example,
    solve::{Ranked, Solution},
    verdict::{Cause, Verdict},
};
use crate::search::{Fate, Stop};

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// For each row; `None` where the program does not apply.
    pub outputs: Vec<Option<String>>,
    /// The readable form. `None` if nothing explains the examples, and always from `induction`.
    pub program: Option<String>,
    pub verdict: Verdict,
    /// Why it is not believed.
    pub cause: Option<Cause>,
    /// The probability that every row is right.
    pub confidence: f32,
    /// The examples that the program misses, which are taken for typos.
    pub suspects: Vec<usize>,
    /// The rows to check. The first is the most useful next example.
    pub doubtful: Vec<usize>,
    /// The same rows in a handful of groups, the most useful first.
    pub doubts: Vec<Doubt>,
    /// The engine that really ran: `Auto` without a network is `Prior`.
    pub engine: Engine,
    pub stop: Stop,
    /// The program in the form that can be run, saved and exported.
    pub saved: Option<SavedColumn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// Best first. The graph's candidates all behave differently on the rows.
    pub candidates: Vec<Candidate>,
    /// While the network wrote or scored the answer's first branch; with no answer, its best attempt.
    pub attention: Option<Attention>,
    /// Under `auto`, where the best program has conditions: each of its branches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<BranchAttention>,
    /// For the beam engines.
    pub beam: Vec<BeamStep>,
}

/// Costs are in nats; lower is better.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    pub program: String,
    /// For each branch.
    pub tokens: Vec<Vec<String>>,
    pub cost: f32,
    /// With the evidence of the unfilled rows.
    pub prior: Option<f32>,
    /// Under `auto`, what the network adds to the prior, which may be less than nothing.
    pub network: Option<f32>,
    /// Its share among the candidates.
    pub probability: f32,
    /// The number of rows on which it differs from the answer, and the first with its value there.
    pub differs: usize,
    pub difference: Option<(usize, Option<String>)>,
}

/// One branch of a program, as the network reads it beside that branch's own examples.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BranchAttention {
    /// Its line of the readable form.
    pub text: String,
    /// The number of the request's rows that it fills.
    pub rows: usize,
    /// `None` if it has no example, or if the network does not know its first token.
    pub attention: Option<Attention>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Attention {
    pub tokens: Vec<String>,
    /// Of each token, as it was written.
    pub logits: Vec<f32>,
    pub examples: Vec<ExampleAttention>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ExampleAttention {
    /// Its index in the request.
    pub example: usize,
    /// Under `induction`, this is the first filled row's input.
    pub input: Heatmap,
    pub output: Heatmap,
    /// Over the example's input, with a row for each of the output's characters as it was encoded.
    pub encoding: Heatmap,
    /// For each token, the share of the pooled units in which this example had the maximum.
    pub pooling: Vec<f32>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Heatmap {
    /// What the network read, in the characters that a reader sees. The last is empty, and marks the end.
    pub characters: Vec<String>,
    /// For each token, a weight for each character. Empty if this variant does not attend there.
    pub weights: Vec<Vec<f32>>,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BeamStep {
    /// The extensions, cheapest first.
    pub entries: Vec<BeamEntry>,
    /// The number of costlier ones that were pruned too.
    pub unlisted: usize,
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BeamEntry {
    /// Its parent's place in the step before.
    pub parent: Option<usize>,
    pub token: String,
    pub cost: f32,
    pub fate: Fate,
    /// For a pruned one, the reason in words.
    pub why: Option<String>,
}

fn candidate(
    request: &Request,
    ranked: &Ranked,
    probability: f32,
    outputs: &[Option<String>],
) -> Candidate {
    let own = request.rows.iter().map(|row| ranked.program.run(row)).enumerate();
    let mut differences = own.filter(|(row, value)| {
        value.as_deref().unwrap_or_default() != outputs[*row].as_deref().unwrap_or_default()
    });
    let difference = differences.next();
    Candidate {
        program: ranked.program.describe(&request.names),
        tokens: ranked.program.tokens(),
        cost: ranked.cost,
        prior: ranked.prior,
        network: ranked.network,
        probability,
        differs: differences.count() + difference.iter().len(),
        difference,
    }
}

/// The doubts in groups, and all their rows. Both start with the next example.
fn doubts(
    reasons: impl Iterator<Item = (usize, Reason, String)>,
    next: Option<usize>,
) -> (Vec<Doubt>, Vec<usize>) {
    let mut doubts = doubt::group(reasons);
    let next = next.or_else(|| Some(doubts.first()?.rows[0]));
    doubts.iter_mut().for_each(|doubt| doubt.rows.sort_by_key(|&row| Some(row) != next));
    doubts.sort_by_key(|doubt| Some(doubt.rows[0]) != next);
    let rows = doubts.iter().flat_map(|doubt| doubt.rows.clone());
    let doubtful = rows.sorted_by_key(|&row| (Some(row) != next, row)).collect();
    (doubts, doubtful)
}

impl Reply {
    /// From what was written for each row, with its probability.
    #[cfg(feature = "network")]
    pub(super) fn induced(request: &Request, written: Vec<Option<(String, f32)>>) -> Self {
        use super::{CauseKind, familiar::row_outline};
        let reason = |(at, row): (usize, &Vec<String>)| {
            let reason = match &written[at] {
                Some((_, probability)) if *probability < 0.5 => Reason::Unsure,
                Some(_) => Reason::Guess,
                None if row.iter().all(|cell| cell.trim().is_empty()) => Reason::EmptyInput,
                None => Reason::Unfilled,
            };
            (at, reason, row_outline(row, &(0..row.len()).collect_vec()))
        };
        let (doubts, doubtful) = doubts(request.rows.iter().enumerate().map(reason), None);
        Self {
            verdict: Verdict::Guess,
            cause: Some(CauseKind::NoRule.into()),
            confidence: written
                .iter()
                .map(|row| row.as_ref().map_or(0.0, |(_, probability)| *probability))
                .product(),
            outputs: written.into_iter().map(|row| row.map(|(output, _)| output)).collect(),
            program: None,
            suspects: Vec::new(),
            doubtful,
            doubts,
            engine: Engine::Induction,
            stop: Stop::Found,
            saved: None,
            explanation: request.explain.then(Explanation::default),
        }
    }

    pub(super) fn new(request: &Request, solution: &Solution, engine: Engine) -> Self {
        let assessment = Assessment::new(request, solution);
        let (confidence, next) = (assessment.confidence(), next_example(request, &assessment));
        let Assessment { rows, suspects, familiar, verdict, cause, .. } = assessment;
        let best = solution
            .ranked
            .first()
            .filter(|_| verdict != Verdict::Unexplained)
            .map(|best| &best.program);
        let reason = |row: &Row| match verdict {
            Verdict::Believed => row.reason,
            Verdict::Guess if row.is_shown && suspects.is_empty() => row.reason,
            Verdict::Guess => row.reason.or(Some(Reason::Guess)),
            Verdict::Unexplained => {
                row.reason.filter(|&own| own == Reason::EmptyInput).or(Some(Reason::Unfilled))
            }
        };
        let (doubts, doubtful) = doubts(
            rows.iter()
                .enumerate()
                .filter_map(|(at, row)| Some((at, reason(row)?, row.outline.clone()))),
            next,
        );
        let written = rows.into_iter().map(|row| row.output).collect_vec();
        let explanation = request.explain.then(|| {
            let ranked = solution.ranked.iter().zip(solution.probabilities());
            let candidates =
                ranked.map(|(ranked, p)| candidate(request, ranked, p, &written)).collect();
            Explanation { candidates, ..Explanation::default() }
        });
        let fitted = request
            .examples
            .iter()
            .enumerate()
            .filter(|(at, _)| suspects.binary_search(at).is_err())
            .map(|(_, example)| example);
        let saved = best.map(|program| {
            SavedColumn::learned(
                program,
                &request.names,
                fitted,
                familiar,
                verdict == Verdict::Guess,
            )
        });
        Self {
            outputs: written.into_iter().map(|output| best.and(output)).collect(),
            program: best.map(|program| program.describe(&request.names)),
            suspects: if best.is_some() { suspects } else { Vec::new() },
            stop: solution.stop,
            verdict,
            cause,
            confidence,
            doubtful,
            doubts,
            engine,
            saved,
            explanation,
        }
    }
}
