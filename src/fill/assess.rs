//! Runs the best program on every row, and weighs each value and then the answer as a whole.

use itertools::Itertools;
use rust_decimal::Decimal;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Example, Program, Request,
    costs::{Feature as F, Features},
    dispute::{Dissent, voices},
    doubt::{Reason, plain_reason},
    familiar::{Familiar, Suspicion, row_outline},
    language::{
        dates::DateOrder,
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
const LEAST_ALTERNATIVE: f32 = 0.01;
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

impl Row {
    /// Where there is no program.
    fn unfilled(cells: &[String]) -> Self {
        let is_blank = cells.iter().all(|cell| cell.trim().is_empty());
        Self {
            output: None,
            risk: None,
            reason: Some(if is_blank { Reason::EmptyInput } else { Reason::Unfilled }),
            outline: row_outline(cells, &(0..cells.len()).collect_vec()),
            is_shown: false,
            disputed: 0.0,
        }
    }

    fn has_doubtful_value(&self) -> bool {
        self.output.is_some() && self.reason.is_some()
    }
}

pub struct Assessment {
    /// What the best program does, even if it is refused.
    pub rows: Vec<Row>,
    /// Those that the rows' outlines are of.
    pub columns: Vec<usize>,
    pub suspects: Vec<usize>,
    pub familiar: Familiar,
    /// Their cost is the log odds of a rule that the language lacks.
    pub rival: Features,
    /// Their cost is the log odds that every row is right.
    pub confidence: Features,
    pub verdict: Verdict,
    pub cause: Option<Cause>,
}

/// Of a program of bands: its number, and the least and the most that each label was shown for.
/// Outside those, the examples have not said where a band ends, or that there is no other.
struct BandRanges<'a> {
    number: &'a Term,
    by_label: FxHashMap<&'a str, (Decimal, Decimal)>,
}

impl<'a> BandRanges<'a> {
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
        let ranges = shown.into_grouping_map().minmax().into_iter();
        Some(Self {
            number,
            by_label: ranges
                .filter_map(|(label, range)| Some((label, range.into_option()?)))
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

/// The request's examples, by whether the best program writes them.
struct Checked<'a> {
    /// The places of all that it misses, repeats included.
    suspects: Vec<usize>,
    /// Distinct ones. Those that it misses come with their places.
    fitted: Vec<&'a Example>,
    missed: Vec<(usize, &'a Example)>,
}

impl<'a> Checked<'a> {
    fn new(program: &Program, examples: &'a [Example]) -> Self {
        let suspects = examples.iter().positions(|example| !fits(program, example)).collect_vec();
        let (mut fitted, mut missed) = (Vec::new(), Vec::new());
        for at in distinct(examples) {
            match suspects.binary_search(&at) {
                Ok(_) => missed.push((at, &examples[at])),
                Err(_) => fitted.push(&examples[at]),
            }
        }
        Self { suspects, fitted, missed }
    }
}

/// The best program, and what its values are compared with.
struct RowAssessor<'a> {
    program: &'a Program,
    /// Those that the program reads.
    columns: &'a [usize],
    familiar: &'a Familiar,
    /// The other candidates, with their voices.
    alternatives: Vec<(&'a Program, f32)>,
    shown_rows: FxHashSet<&'a [String]>,
    shown_outlines: FxHashSet<String>,
    /// Whether most rows have an example's outline. In free text each has its own, which says nothing.
    is_regular: bool,
    /// Whether some row is a date only with day and month the other way round.
    is_order_contradicted: bool,
    band_ranges: Option<BandRanges<'a>>,
    examples: usize,
}

impl RowAssessor<'_> {
    fn row(&self, row: &[String], outline: String) -> Row {
        let written = self.program.run(row);
        let output =
            written.or_else(|| self.familiar.is_meant_blank(row, self.columns).then(String::new));
        let plain = plain_reason(
            self.program,
            self.columns,
            row,
            output.is_some(),
            self.is_order_contradicted,
        );
        let is_shown = self.shown_rows.contains(row);
        let Some(value) = output.as_deref().filter(|_| !is_shown) else {
            let reason = plain.filter(|_| output.is_none());
            return Row { output, risk: None, reason, outline, is_shown, disputed: 0.0 };
        };

        let dissent = Dissent::new(self.alternatives.iter().copied(), row, value);
        let suspicion = self.familiar.suspicion(self.program, self.columns, row, value);
        let (is_new, is_memorised) =
            suspicion.as_ref().map_or((false, false), |own| (own.is_new, own.is_memorised));
        let risk = suspicion.map(|suspicion| self.risk(suspicion, &dissent, &outline));
        let is_risky =
            dissent.is_dispute() || risk.as_ref().is_some_and(|risk| risk.probability() > RISKY);
        let reason = match plain {
            Some(reason) => Some(reason),
            None if is_memorised => Some(Reason::Memorised),
            None if is_risky && dissent.disputed > NOTABLE_DISPUTE => Some(Reason::Disputed),
            None if is_risky || is_new || self.is_outside_bands(row, value) => Some(Reason::Unlike),
            None => None,
        };
        Row { output, risk, reason, outline, is_shown, disputed: dissent.disputed }
    }

    /// What the program alone can tell, and what only the whole request does.
    fn risk(&self, suspicion: Suspicion, dissent: &Dissent, outline: &str) -> Features {
        let is_new_outline = !self.shown_outlines.contains(outline);
        suspicion
            .risk
            .with(F::RiskOfDispute, dissent.disputed.sqrt())
            .with(F::RiskOfRivalsFailing, dissent.abandoned.sqrt())
            .with(F::RiskOfOutline, is_new_outline)
            .with(F::RiskOfRareOutline, is_new_outline && self.is_regular)
            .with(F::RiskOfFewExamples, 1.0 / self.examples as f32)
    }

    fn is_outside_bands(&self, row: &[String], label: &str) -> bool {
        self.band_ranges.as_ref().is_some_and(|ranges| !ranges.hold(row, label))
    }
}

/// The candidates after the best that are likely enough to matter, with their voices.
fn alternatives(solution: &Solution) -> Vec<(&Program, f32)> {
    let voices = voices(solution.ranked.iter().map(|ranked| (ranked.cost, ranked.prior)));
    let all = solution.ranked.iter().map(|ranked| &ranked.program).zip(voices);
    all.skip(1).filter(|(_, voice)| *voice > LEAST_ALTERNATIVE).collect()
}

/// Runs the best program on every row. `outlined` are the columns that the outlines are of.
fn assess_rows(
    request: &Request,
    solution: &Solution,
    fitted: &[&Example],
    familiar: &Familiar,
    outlined: &[usize],
) -> Vec<Row> {
    let program = &solution.ranked[0].program;
    let outlines = request.rows.iter().map(|row| row_outline(row, outlined)).collect_vec();
    let shown_outlines: FxHashSet<_> =
        fitted.iter().map(|example| row_outline(&example.inputs, outlined)).collect();
    let like_shown = outlines.iter().filter(|outline| shown_outlines.contains(*outline)).count();
    let is_opposite = |row: &Vec<String>| program.date_order(row) == Some(DateOrder::Opposite);
    let assessor = RowAssessor {
        program,
        columns: &program.columns(),
        familiar,
        alternatives: alternatives(solution),
        shown_rows: fitted.iter().map(|example| &example.inputs[..]).collect(),
        shown_outlines,
        is_regular: 3 * like_shown >= 2 * outlines.len(),
        is_order_contradicted: request.rows.iter().any(is_opposite),
        band_ranges: BandRanges::new(program, fitted),
        examples: fitted.len().max(1),
    };
    request.rows.iter().zip(outlines).map(|(row, outline)| assessor.row(row, outline)).collect()
}

/// The rows that have something in one of these columns. The others say nothing about a program.
fn with_input<'r>(rows: &'r [Row], request: &Request, columns: &[usize]) -> Vec<&'r Row> {
    let has_input = |cells: &[String]| columns.iter().any(|&at| !cell(cells, at).trim().is_empty());
    let all = rows.iter().zip(&request.rows);
    all.filter(|(_, cells)| has_input(cells)).map(|(row, _)| row).collect()
}

fn mean(rows: &[&Row], measure: fn(&Row) -> f32) -> f32 {
    rows.iter().map(|row| measure(row)).sum::<f32>() / rows.len().max(1) as f32
}

/// Their cost is the log odds that every row is right.
fn confidence(rows: &[Row], rival: &Features) -> Features {
    /// Log odds beyond this are not told apart.
    const SURE: f32 = 6.0;
    let risks = rows.iter().filter_map(|row| row.risk.as_ref()).map(Features::probability);
    let doubtful = rows.iter().filter(|row| row.has_doubtful_value()).count();
    Features::of(F::Confidence)
        .with(F::ConfidenceForRival, rival.cost().clamp(-SURE, SURE))
        .with(F::ConfidenceForRisk, risks.fold(0.0, f32::max))
        .with(F::ConfidenceForDoubts, (doubtful as f32).ln_1p())
        .with(F::ConfidenceForUnfilled, rows.iter().any(|row| row.reason == Some(Reason::Unfilled)))
}

impl Assessment {
    fn of_nothing(request: &Request, solution: &Solution) -> Self {
        let kind = match solution.stop {
            _ if solution.has_too_many_keys => CauseKind::TooManyKeys,
            Stop::Budget => CauseKind::Budget,
            _ => CauseKind::NoProgram,
        };
        Self {
            rows: request.rows.iter().map(|row| Row::unfilled(row)).collect(),
            columns: (0..request.examples[0].inputs.len()).collect(),
            suspects: Vec::new(),
            familiar: Familiar::default(),
            rival: Features::none(),
            confidence: Features::none(),
            verdict: Verdict::Unexplained,
            cause: Some(kind.into()),
        }
    }

    pub fn new(request: &Request, solution: &Solution) -> Self {
        let Some(best) = solution.ranked.first() else {
            return Self::of_nothing(request, solution);
        };
        let (program, examples) = (&best.program, &request.examples);
        let Checked { suspects, fitted, missed } = Checked::new(program, examples);

        let read = program.columns();
        let familiar =
            Familiar::new(program, &read, &fitted[..fitted.len().min(PROFILED_EXAMPLES)]);
        // A program that reads nothing still has rows of several outlines to ask about.
        let columns = if read.is_empty() { (0..examples[0].inputs.len()).collect() } else { read };
        let rows = assess_rows(request, solution, &fitted, &familiar, &columns);

        let counted = with_input(&rows, request, &columns);
        let record = Record {
            best,
            familiar: &familiar,
            all: examples,
            fitted: &fitted,
            missed: &missed,
            rows: counted.len(),
            unfilled: mean(&counted, |row| row.output.is_none().into()),
            doubtful: mean(&counted, |row| row.has_doubtful_value().into()),
            disputed: mean(&counted, |row| row.disputed),
        };
        let rival = record.rival();
        let (verdict, mut cause) = record.verdict(rival.probability());
        if solution.has_too_many_keys && !suspects.is_empty() && verdict == Verdict::Unexplained {
            cause = Some(CauseKind::TooManyKeys.into());
        }
        Self {
            confidence: confidence(&rows, &rival),
            rows,
            columns,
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
