//! Runs the best program on every row, and weighs each value and then the answer as a whole.

use itertools::Itertools;
use rust_decimal::Decimal;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Example, Program, Request,
    costs::{Feature as F, Features},
    doubt::{Reason, plain_reason},
    familiar::{Familiar, row_outline},
    language::{
        date::DateOrder,
        program::{Expr, cell},
        term::{Function, Term},
    },
    solve::{Solution, distinct, fits},
    verdict::{Cause, CauseKind, Record, Verdict},
};
use crate::search::Stop;

/// A row is doubtful if it is wrong with more than this probability.
const RISKY: f32 = 0.2;
/// Less likely candidates are not run on the rows.
const LEAST_RIVAL: f32 = 0.01;
/// Rivals with this share of the probability make a row disputed, whatever else is known of it.
const DISPUTED: f32 = 0.25;
/// From this share on, a dispute is the reason that is given for a row's doubt.
const NOTABLE_DISPUTE: f32 = 0.15;
/// A profile of more examples would tell no more.
const PROFILED_EXAMPLES: usize = 1_000;

pub struct Row {
    pub output: Option<String>,
    /// Their cost is the log odds that the value is wrong. A row has none if it needs no weighing.
    pub risk: Option<Features>,
    /// Whatever the verdict.
    pub reason: Option<Reason>,
    pub outline: String,
    /// Whether it repeats an example that the program fits, so that its value is the user's own.
    pub is_shown: bool,
    disputed: f32,
}

pub struct Assessment {
    /// What the best program does, even if it is refused.
    pub rows: Vec<Row>,
    /// Those that the rows' outlines are of.
    pub columns: Vec<usize>,
    pub suspects: Vec<usize>,
    pub familiar: Familiar,
    pub rival: Features,
    pub confidence: Features,
    pub verdict: Verdict,
    pub cause: Option<Cause>,
}

/// Of a program of bands: its number, and the least and the most that each label was shown for.
/// Outside those, the examples have not said where a band ends, or that there is no other.
struct Spans<'a> {
    number: &'a Term,
    by_label: FxHashMap<&'a str, (Decimal, Decimal)>,
}

impl<'a> Spans<'a> {
    fn new(program: &'a Program, examples: &[&'a Example]) -> Option<Self> {
        let Expr::Compute { term: Term::Call(Function::Bands(_), arguments), .. } =
            program.expressions().exactly_one().ok()?
        else {
            return None;
        };
        // Two amounts that are compared have their limit at zero.
        let number = arguments.first().filter(|number| number.sources().len() == 1)?;
        let shown = examples.iter().filter_map(|example| {
            Some((example.output.as_str(), number.evaluate(&example.inputs)?.scalar()?))
        });
        let spans = shown.into_grouping_map().minmax().into_iter();
        Some(Self {
            number,
            by_label: spans
                .filter_map(|(label, span)| Some((label, span.into_option()?)))
                .collect(),
        })
    }

    fn hold(&self, row: &[String], label: &str) -> bool {
        let number = self.number.evaluate(row).and_then(|value| value.scalar());
        number
            .zip(self.by_label.get(label))
            .is_none_or(|(number, (least, most))| (*least..=*most).contains(&number))
    }
}

/// The best program, and what its values are compared with.
struct Judge<'a> {
    program: &'a Program,
    columns: Vec<usize>,
    familiar: &'a Familiar,
    rivals: Vec<(&'a Program, f32)>,
    shown_rows: FxHashSet<&'a [String]>,
    shown_outlines: FxHashSet<String>,
    /// Whether most rows have an example's outline. In free text each has its own, which says nothing.
    is_regular: bool,
    /// Whether some row is a date only with day and month the other way round.
    is_order_contradicted: bool,
    spans: Option<Spans<'a>>,
    examples: usize,
}

impl Judge<'_> {
    fn row(&self, row: &[String], outline: String) -> Row {
        let written = self.program.run(row);
        let output =
            written.or_else(|| self.familiar.is_meant_blank(row, &self.columns).then(String::new));
        let plain = plain_reason(
            self.program,
            &self.columns,
            row,
            output.is_some(),
            self.is_order_contradicted,
        );
        let is_shown = self.shown_rows.contains(row);
        let Some(value) = output.as_deref().filter(|_| !is_shown) else {
            return Row {
                is_shown,
                reason: plain.filter(|_| output.is_none()),
                output,
                risk: None,
                outline,
                disputed: 0.0,
            };
        };
        let (mut disputed, mut abandoned) = (0.0, 0.0);
        for (rival, probability) in &self.rivals {
            match rival.run(row) {
                Some(other) if other != value => disputed += probability,
                None if !value.is_empty() => abandoned += probability,
                _ => {}
            }
        }
        let suspicion = self.familiar.suspicion(self.program, &self.columns, row, value);
        let is_new_outline = !self.shown_outlines.contains(&outline);
        let (is_new, is_memorised) =
            suspicion.as_ref().map_or((false, false), |own| (own.is_new, own.is_memorised));
        let risk = suspicion.map(|own| {
            own.risk
                .with(F::RiskOfDispute, f32::sqrt(disputed))
                .with(F::RiskOfRivalsFailing, f32::sqrt(abandoned))
                .with(F::RiskOfOutline, is_new_outline)
                .with(F::RiskOfRareOutline, is_new_outline && self.is_regular)
                .with(F::RiskOfFewExamples, 1.0 / self.examples as f32)
        });
        let is_risky =
            disputed > DISPUTED || risk.as_ref().is_some_and(|risk| risk.probability() > RISKY);
        let reason = match plain {
            Some(reason) => Some(reason),
            None if is_memorised => Some(Reason::Memorised),
            None if is_risky && disputed > NOTABLE_DISPUTE => Some(Reason::Disputed),
            None => (is_risky
                || is_new
                || self.spans.as_ref().is_some_and(|spans| !spans.hold(row, value)))
            .then_some(Reason::Unlike),
        };
        Row { output, risk, reason, outline, is_shown, disputed }
    }
}

/// Their cost is the log odds that every row is right.
fn confidence(rows: &[Row], rival: &Features) -> Features {
    /// Log odds beyond this are not told apart.
    const SURE: f32 = 6.0;
    let risks = rows.iter().filter_map(|row| row.risk.as_ref()).map(Features::probability);
    let doubtful = rows.iter().filter(|row| row.output.is_some() && row.reason.is_some()).count();
    Features::of(F::Confidence)
        .with(F::ConfidenceForRival, rival.cost().clamp(-SURE, SURE))
        .with(F::ConfidenceForRisk, risks.fold(0.0, f32::max))
        .with(F::ConfidenceForDoubts, (doubtful as f32).ln_1p())
        .with(F::ConfidenceForUnfilled, rows.iter().any(|row| row.reason == Some(Reason::Unfilled)))
}

impl Assessment {
    fn of_nothing(request: &Request, solution: &Solution) -> Self {
        let row = |row: &Vec<String>| {
            let reason = if row.iter().all(|cell| cell.trim().is_empty()) {
                Reason::EmptyInput
            } else {
                Reason::Unfilled
            };
            Row {
                output: None,
                risk: None,
                reason: Some(reason),
                is_shown: false,
                outline: row_outline(row, &(0..row.len()).collect_vec()),
                disputed: 0.0,
            }
        };
        let kind = match solution.stop {
            Stop::Budget => CauseKind::Budget,
            _ => CauseKind::NoProgram,
        };
        Self {
            rows: request.rows.iter().map(row).collect(),
            columns: (0..request.examples[0].inputs.len()).collect(),
            suspects: Vec::new(),
            familiar: Familiar::default(),
            rival: Features::none(),
            confidence: Features::none(),
            verdict: Verdict::Unexplained,
            cause: Some(
                if solution.has_too_many_keys { CauseKind::TooManyKeys } else { kind }.into(),
            ),
        }
    }

    pub fn new(request: &Request, solution: &Solution) -> Self {
        let Some(best) = solution.ranked.first() else {
            return Self::of_nothing(request, solution);
        };
        let (program, examples) = (&best.program, &request.examples);
        let suspects = examples.iter().positions(|example| !fits(program, example)).collect_vec();
        let (missed, fitted): (Vec<usize>, Vec<usize>) =
            distinct(examples).into_iter().partition(|at| suspects.binary_search(at).is_ok());
        let fitted: Vec<&Example> = fitted.into_iter().map(|at| &examples[at]).collect();
        let missed = missed.into_iter().map(|at| (at, &examples[at])).collect_vec();

        let columns = program.columns();
        let familiar =
            Familiar::new(program, &columns, &fitted[..fitted.len().min(PROFILED_EXAMPLES)]);
        // A program that reads nothing still has rows of several shapes to ask about.
        let shaped = if columns.is_empty() {
            (0..examples[0].inputs.len()).collect()
        } else {
            columns.clone()
        };
        let outlines = request.rows.iter().map(|row| row_outline(row, &shaped)).collect_vec();
        let shown_outlines: FxHashSet<_> =
            fitted.iter().map(|example| row_outline(&example.inputs, &shaped)).collect();
        let rivals =
            solution.ranked.iter().map(|ranked| &ranked.program).zip(solution.probabilities());
        let judge = Judge {
            program,
            familiar: &familiar,
            rivals: rivals.skip(1).filter(|(_, probability)| *probability > LEAST_RIVAL).collect(),
            shown_rows: fitted.iter().map(|example| &example.inputs[..]).collect(),
            is_regular: 3 * outlines
                .iter()
                .filter(|outline| shown_outlines.contains(*outline))
                .count()
                >= 2 * outlines.len(),
            is_order_contradicted: request
                .rows
                .iter()
                .any(|row| program.date_order(row) == Some(DateOrder::Opposite)),
            spans: Spans::new(program, &fitted),
            examples: fitted.len().max(1),
            shown_outlines,
            columns,
        };
        let rows = request
            .rows
            .iter()
            .zip(outlines)
            .map(|(row, outline)| judge.row(row, outline))
            .collect_vec();

        let has_input = |(_, cells): &(&Row, &Vec<String>)| {
            shaped.iter().any(|&column| !cell(cells, column).trim().is_empty())
        };
        let counted =
            rows.iter().zip(&request.rows).filter(has_input).map(|(row, _)| row).collect_vec();
        let share = |measure: fn(&Row) -> f32| {
            counted.iter().map(|row| measure(row)).sum::<f32>() / counted.len().max(1) as f32
        };
        let record = Record {
            best,
            familiar: &familiar,
            all: examples,
            fitted: &fitted,
            missed: &missed,
            rows: counted.len(),
            unfilled: share(|row| row.output.is_none().into()),
            doubtful: share(|row| (row.output.is_some() && row.reason.is_some()).into()),
            disputed: share(|row| row.disputed),
        };
        let rival = record.rival();
        let (verdict, mut cause) = record.verdict(rival.probability());
        if solution.has_too_many_keys && !suspects.is_empty() && verdict == Verdict::Unexplained {
            cause = Some(CauseKind::TooManyKeys.into());
        }
        Self {
            confidence: confidence(&rows, &rival),
            rows,
            columns: shaped,
            suspects,
            familiar,
            rival,
            verdict,
            cause,
        }
    }

    pub fn confidence(&self) -> f32 {
        if self.verdict == Verdict::Unexplained { 0.0 } else { self.confidence.probability() }
    }
}
