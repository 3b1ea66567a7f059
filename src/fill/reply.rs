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

/// The filled rows, the program that filled them, and how far to trust both.
///
/// Look at the [`verdict`](Self::verdict) first, and then at the rows that are in doubt.
///
/// ```
/// use showtell::fill::{Example, Reason, Request, Verdict, fill};
///
/// let examples =
///     vec![Example::new(["Ada Byron"], "Byron, A."), Example::new(["Grace Hopper"], "Hopper, G.")];
/// let rows = ["Alan Turing", "Plato", ""].map(|name| vec![name.to_owned()]);
/// let reply = fill(&Request::new(examples, rows.into()))?;
///
/// assert_eq!(reply.verdict, Verdict::Believed);
/// assert_eq!(reply.outputs[0].as_deref(), Some("Turing, A."));
/// // No example shows what to do with a single name, or with none.
/// assert_eq!(reply.doubtful, [1, 2]);
/// assert_eq!(reply.doubts[1].reason, Reason::EmptyInput);
/// # Ok::<(), showtell::fill::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FillReply"))]
#[non_exhaustive]
pub struct Reply {
    /// A value for each row of the request, or `None` where the program does not apply.
    pub outputs: Vec<Option<String>>,
    /// The readable form. `None` if nothing explains the examples, and always from `induction`.
    pub program: Option<String>,
    /// Whether the answer as a whole can be trusted.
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
    /// Why the search ended.
    pub stop: Stop,
    /// The program in the form that can be run, saved and exported.
    pub saved: Option<SavedColumn>,
    /// How the answer was found, if the request asked to `explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub explanation: Option<Explanation>,
}

/// How an answer was found: the programs that competed, and what the network did.
///
/// ```
/// use showtell::fill::{Example, Request, fill};
///
/// let examples = vec![Example::new(["Ada Byron"], "Byron")];
/// let mut request = Request::new(examples, vec![vec!["Mary Ann Evans".into()]]);
/// request.explain = true;
/// let candidates = fill(&request)?.explanation.expect("it was asked for").candidates;
///
/// // One example cannot tell the last word from the second, so both programs are candidates.
/// assert_eq!(candidates[0].difference, None);
/// assert!(candidates.iter().any(|other| other.difference == Some((0, Some("Ann".into())))));
/// # Ok::<(), showtell::fill::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Explanation {
    /// Best first. The graph's candidates all behave differently on the rows.
    pub candidates: Vec<Candidate>,
    /// While the network wrote or scored the answer's first branch; with no answer, its best attempt.
    pub attention: Option<Attention>,
    /// Under `auto`, where the best program has conditions: each of its branches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub branches: Vec<BranchAttention>,
    /// For the beam engines.
    pub beam: Vec<BeamStep>,
}

impl Explanation {
    /// The candidates after the best, each with how much it counts in a dispute.
    #[doc(hidden)]
    pub fn alternatives(&self) -> impl Iterator<Item = (&str, f32)> {
        let voices =
            super::dispute::voices(self.candidates.iter().map(|own| (own.cost, own.prior)));
        self.candidates.iter().map(|own| own.program.as_str()).zip(voices).skip(1)
    }
}

/// A program that competed to be the answer. Its costs are in nats, and lower is better.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Candidate {
    /// The readable form.
    pub program: String,
    /// The network's tokens for each branch.
    pub tokens: Vec<Vec<String>>,
    /// What the candidates are ranked by.
    pub cost: f32,
    /// Its cost without the network, which includes how it fares on the unfilled rows.
    pub prior: Option<f32>,
    /// Under `auto`, what the network adds to the prior, which may be less than nothing.
    pub network: Option<f32>,
    /// Its share among the candidates.
    pub probability: f32,
    /// The number of rows on which it differs from the answer.
    pub differs: usize,
    /// The first of those rows, and its value there.
    pub difference: Option<(usize, Option<String>)>,
}

/// One branch of a program, as the network reads it beside that branch's own examples.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BranchAttention {
    /// Its line of the readable form.
    pub text: String,
    /// The number of the request's rows that it fills.
    pub rows: usize,
    /// `None` if it has no example, or if the network does not know its first token.
    pub attention: Option<Attention>,
}

/// Where the network looked while it wrote or scored one branch.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Attention {
    /// The tokens of the branch.
    pub tokens: Vec<String>,
    /// The network's score for each token, as it was written.
    pub logits: Vec<f32>,
    /// One for each example that the network was shown.
    pub examples: Vec<ExampleAttention>,
}

/// Where the network looked in one example.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ExampleAttention {
    /// Its index in the request.
    pub example: usize,
    /// Under `induction`, this is the first filled row's input.
    pub input: Heatmap,
    /// The attention over the example's output.
    pub output: Heatmap,
    /// Over the example's input, with a row for each of the output's characters as it was encoded.
    pub encoding: Heatmap,
    /// For each token, the share of the pooled units in which this example had the maximum.
    pub pooling: Vec<f32>,
}

/// The network's attention over the characters of one text.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Heatmap {
    /// What the network read, in the characters that a reader sees. The last is empty, and marks the end.
    pub characters: Vec<String>,
    /// For each token, a weight for each character. Empty if this variant does not attend there.
    pub weights: Vec<Vec<f32>>,
}

/// One step of a beam search, in which each unfinished program grows by a token.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BeamStep {
    /// The extensions, cheapest first.
    pub entries: Vec<BeamEntry>,
    /// The number of costlier ones that were pruned too.
    pub unlisted: usize,
}

/// A program of the step before, extended by one token.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BeamEntry {
    /// Its parent's place in the step before.
    pub parent: Option<usize>,
    /// The token that it adds.
    pub token: String,
    /// The cost of all its tokens so far, in nats.
    pub cost: f32,
    /// What the search did with it.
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
