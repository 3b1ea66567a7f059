//! Whether the best program is believed.
//!
//! A rival stands in every contest: a rule that the language lacks. It writes the examples by
//! spelling them out, so a program beats it by explaining much at little cost. It gains from
//! whatever a program has only memorised, and from rows that the program cannot cope with.

use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use super::{
    Example,
    costs::{Feature as F, Features},
    familiar::Familiar,
    language::{program::Expr, spelled_out},
    solve::{
        MAX_PLAIN, Ranked,
        typo::{is_another_number, is_slip},
    },
};

/// A program is believed if the rival's probability is below the first, and refused above the second.
const BELIEVED_BELOW: f32 = 0.3;
const REFUSED_ABOVE: f32 = 0.93;
/// Typos are few: a program that misses more than one example in so many of a long list is wrong.
const TYPO_RATE: usize = 5;
const LONG_LIST: usize = 12;
/// With fewer examples, one that is far from the program is more likely right than mistyped.
const LEAST_TO_ACCUSE: usize = 4;
/// More examples than this add nothing to the rival's features.
const WEIGHED_EXAMPLES: usize = 16;
/// Some place in a cell's numbers gives fewer digits than this by chance.
const LEAST_CUT_DIGITS: usize = 4;
const MOST_CONSTANTS: f32 = 1.5;
/// A program is not believed if it doubts or fails this share of the rows, and there are so many.
const MOSTLY_DOUBTFUL: f32 = 0.8;
const LEAST_ROWS_TO_DOUBT: usize = 5;

/// Whether an answer as a whole can be trusted. If it is believed, only the doubtful rows need a
/// check. A guess has values that all need one, and an unexplained answer has no values.
///
/// ```
/// use showtell::fill::{Example, Request, Verdict, fill};
///
/// // A constant gives this example, but nothing shows that it is the rule.
/// let examples = vec![Example::new(["Ada"], "yes")];
/// let reply = fill(&Request::new(examples, vec![vec!["Alan".into()]]))?;
/// assert_eq!((reply.verdict, reply.doubtful), (Verdict::Guess, vec![0]));
///
/// // Fill knows no geography.
/// let capitals = [("France", "Paris"), ("Japan", "Tokyo"), ("Kenya", "Nairobi")];
/// let examples = capitals.map(|(country, city)| Example::new([country], city));
/// let reply = fill(&Request::new(examples.into(), vec![vec!["Peru".into()]]))?;
/// assert_eq!((reply.verdict, reply.outputs), (Verdict::Unexplained, vec![None]));
/// assert!(reply.cause.is_some());
/// # Ok::<(), showtell::fill::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// The rows that are not doubtful can be trusted.
    Believed,
    /// There are values, and every row is doubtful unless it repeats an example.
    Guess,
    /// Nothing explains the examples, and there are no values.
    Unexplained,
}

/// The kinds of [`Cause`], for code that must tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CauseKind {
    /// There are too few examples to tell the program from others.
    FewExamples,
    /// Every example has the same output.
    SameOutputs,
    /// The program learns examples by heart.
    Memorised,
    /// The program is so involved that it may fit by accident.
    Accidental,
    /// Many rows are unlike the examples.
    RowsUnlike,
    /// The program misses too many examples.
    Misses,
    /// One example follows another rule than the rest.
    OddExample,
    /// The search found no program.
    NoProgram,
    /// The search spent its budget before it found a program.
    Budget,
    /// The examples look like a lookup table, with more keys than Fill learns.
    TooManyKeys,
    /// The engine writes values without a program.
    NoRule,
}

/// Why an answer is only a guess, or why there is none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Cause {
    /// Which cause it is.
    pub kind: CauseKind,
    /// The example that stands apart from the others, if one does.
    pub example: Option<usize>,
    /// In plain words.
    pub text: String,
}

impl From<CauseKind> for Cause {
    fn from(kind: CauseKind) -> Self {
        let text = match kind {
            CauseKind::FewExamples => "there are too few examples to tell this program from others",
            CauseKind::SameOutputs => "every example has the same value, so they show no rule",
            CauseKind::Memorised => {
                "the best program learns examples by heart, and no other example bears it out"
            }
            CauseKind::Accidental => {
                "the best program is so involved that it may fit the examples by accident"
            }
            CauseKind::RowsUnlike => "many rows are unlike the examples",
            CauseKind::Misses => "the best program misses too many of the examples",
            CauseKind::OddExample => "one example follows another rule than the rest",
            CauseKind::NoProgram => "the search found no program that gives these examples",
            CauseKind::Budget => {
                "the search spent its budget before it found a program: use shorter examples, or fewer input columns"
            }
            CauseKind::TooManyKeys => &format!(
                "the examples look like a table, and one is learned from at most {MAX_PLAIN} keys"
            ),
            CauseKind::NoRule => "this engine writes values with no rule that could be checked",
        };
        Self { kind, example: None, text: text.into() }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// How the best program fares on the examples and the rows.
pub struct Record<'a> {
    pub best: &'a Ranked,
    pub familiar: &'a Familiar,
    pub all: &'a [Example],
    /// Distinct ones. Those that it misses come with their places in the request.
    pub fitted: &'a [&'a Example],
    pub missed: &'a [(usize, &'a Example)],
    /// How many rows have an input.
    pub rows: usize,
    /// Shares of the rows: those that it leaves empty, those that are doubtful, and the mean of the
    /// voices of the candidates that give other values.
    pub unfilled: f32,
    pub doubtful: f32,
    pub disputed: f32,
}

/// Leading zeros and the like come free with any formula.
fn telling_digits(value: &str) -> usize {
    value.trim_start_matches(['0', '.']).matches(|c: char| c.is_ascii_digit()).count()
}

impl Record<'_> {
    fn count(&self) -> usize {
        self.fitted.len() + self.missed.len()
    }

    fn memorised(&self) -> f32 {
        let weighed = &self.fitted[..self.fitted.len().min(MAX_PLAIN)];
        let memorised = weighed
            .iter()
            .filter(|example| self.familiar.has_memorised(&self.best.program, example));
        memorised.count() as f32 / weighed.len().max(1) as f32
    }

    /// The example that the program has learned by heart, if there is just one.
    fn lone_memorised(&self) -> Option<usize> {
        let is_memorised =
            |example: &&&Example| self.familiar.has_memorised(&self.best.program, example);
        let lone = self.fitted.iter().take(MAX_PLAIN).filter(is_memorised).exactly_one().ok()?;
        self.all.iter().position(|example| example == *lone)
    }

    /// The parts of the examples' outputs that the program takes from their inputs.
    fn derived_values(&self) -> Vec<String> {
        let program = &self.best.program;
        let mut values = Vec::new();
        for Example { inputs, .. } in self.fitted.iter().take(WEIGHED_EXAMPLES) {
            let Some(route) = program.route(inputs) else { continue };
            let derived = program.branches[route].concat.iter().filter(|expr| !expr.is_constant());
            values.extend(derived.filter_map(|expr| expr.value(inputs)).map(String::from));
        }
        values
    }

    /// The nats that the program saves on spelling out what it does not spell out itself.
    fn saving(&self) -> f32 {
        let program = &self.best.program;
        let derived: f32 =
            self.derived_values().iter().map(|value| spelled_out(value).cost()).sum();
        let constants = program
            .expressions()
            .filter(|expr| expr.is_constant())
            .filter_map(|expr| expr.value(&[""]).map(|text| spelled_out(&text).cost()));
        derived + constants.sum::<f32>() - self.best.features.cost()
    }

    /// The digits of constants that a formula has for each digit that it explains.
    fn constants_per_digit(&self, expr: &Expr) -> f32 {
        let Expr::Compute { term, .. } = expr else { return 0.0 };
        let features = term.features();
        let of_constants =
            features.iter().filter(|(own, _)| matches!(own, F::NumberConstant | F::ConstantDigit));
        let constants: f32 = of_constants.map(|(_, amount)| amount).sum();
        if constants <= 0.0 {
            return 0.0;
        }
        let weighed = self.fitted.iter().take(WEIGHED_EXAMPLES);
        let values = weighed.filter_map(|example| expr.value(&example.inputs)).unique();
        let digits: usize = values.map(|value| telling_digits(&value)).sum();
        (constants / digits.max(1) as f32).min(MOST_CONSTANTS)
    }

    /// Copied text beside it must not vouch for a formula that fits by accident.
    fn weakest_formula(&self) -> f32 {
        let expressions = self.best.program.expressions();
        expressions.map(|expr| self.constants_per_digit(expr)).fold(0.0, f32::max)
    }

    fn derived_characters(&self) -> usize {
        self.derived_values().iter().map(|value| value.chars().count()).sum()
    }

    fn may_cut_by_chance(&self) -> bool {
        self.familiar.cuts_a_number() && self.derived_characters() < LEAST_CUT_DIGITS
    }

    fn is_mostly_doubtful(&self) -> bool {
        self.rows >= LEAST_ROWS_TO_DOUBT && self.unfilled + self.doubtful >= MOSTLY_DOUBTFUL
    }

    fn has_same_outputs(&self) -> bool {
        self.count() > 1 && self.fitted.iter().map(|example| &example.output).all_equal()
    }

    /// Their cost is the log odds that the values which are not doubtful cannot be trusted.
    pub fn rival(&self) -> Features {
        let (own, saving) = (&self.best.features, self.saving());
        let amount =
            |features: &[F]| features.iter().map(|&feature| own.amount(feature)).sum::<f32>();
        let has = |features: &[F]| amount(features) > 0.0;
        // A program that works the one value out of each example has been shown one example. One
        // that merely knows the value has been shown nothing.
        let is_constant = has(&[F::IgnoresInputs])
            || self.has_same_outputs()
                && (has(&[F::Fallback]) || self.best.program.expressions().any(Expr::is_mapping));
        let telling = if self.has_same_outputs() { 1 } else { self.count() };
        Features::of(F::Rival)
            .with(F::RivalForShortValues, 1.0 / self.derived_characters().max(1) as f32)
            .with(F::RivalForCutNumber, self.familiar.cuts_a_number())
            .with(F::RivalForMargin, saving.max(0.0).ln_1p())
            .with(F::RivalForDeficit, (-saving).max(0.0).ln_1p())
            .with(F::RivalForCost, own.cost().max(1.0).ln())
            .with(F::RivalForFewExamples, 1.0 / telling as f32)
            .with(F::RivalForMemorised, self.memorised())
            .with(F::RivalForMisses, self.missed.len() as f32 / self.count() as f32)
            .with(F::RivalForBranches, amount(&[F::Branch]))
            .with(F::RivalForSameOutputs, is_constant)
            .with(
                F::RivalForSplices,
                amount(&[F::JoinInWord, F::JoinInNumber, F::ConstantEndsWord, F::RaggedCut])
                    .ln_1p(),
            )
            .with(F::RivalForSpelledDigits, amount(&[F::SpelledDigit]).ln_1p())
            .with(F::RivalForConstants, self.weakest_formula())
            .with(F::RivalForDefaults, has(&[F::Fallback]))
            .with(F::RivalForCategories, has(&[F::Labels, F::Band, F::Dictionary]))
            .with(F::RivalForUnfilled, self.unfilled)
            .with(F::RivalForDoubtful, self.doubtful)
            .with(F::RivalForDisputed, self.disputed)
    }

    /// Whether every miss could be a slip of the hand. Among few examples only the plainest counts.
    /// Among more, so do a keystroke or two and a garbled input, unless each miss is merely another
    /// number: that is how a formula shows that the program lacks.
    fn are_misses_slips(&self) -> bool {
        let all = |test: fn(&str, &Example) -> bool| {
            self.missed.iter().all(|(_, example)| {
                self.best.program.run(&example.inputs).is_some_and(|text| test(&text, example))
            })
        };
        let has = |feature| self.best.features.amount(feature) > 0.0;
        let are_near = !has(F::TypoOfThreeEdits) && !has(F::WrongExample);
        all(is_slip) || self.count() >= LEAST_TO_ACCUSE && are_near && !all(is_another_number)
    }

    /// What the misses alone decide, whatever the weights say.
    fn verdict_on_misses(&self) -> Option<(Verdict, Cause)> {
        let (misses, count) = (self.missed.len(), self.count());
        let are_slips = self.are_misses_slips();
        match self.missed {
            [] => None,
            _ if 2 * misses >= count => Some((
                if are_slips { Verdict::Guess } else { Verdict::Unexplained },
                CauseKind::Misses.into(),
            )),
            _ if count >= LONG_LIST && TYPO_RATE * misses > count => {
                Some((Verdict::Unexplained, CauseKind::Misses.into()))
            }
            [(odd, _)] if count < LEAST_TO_ACCUSE && !are_slips => Some((
                Verdict::Unexplained,
                Cause { example: Some(*odd), ..CauseKind::OddExample.into() },
            )),
            _ => None,
        }
    }

    /// The plainest thing to say against the program.
    fn cause(&self) -> Cause {
        let kind = match self.missed {
            [(odd, _)] => return Cause { example: Some(*odd), ..CauseKind::OddExample.into() },
            [_, ..] => CauseKind::Misses,
            _ if self.has_same_outputs() => CauseKind::SameOutputs,
            _ if self.memorised() > 0.0 => {
                return Cause { example: self.lone_memorised(), ..CauseKind::Memorised.into() };
            }
            _ if self.count() == 1 => CauseKind::FewExamples,
            _ if self.saving() < 0.0 => CauseKind::Accidental,
            _ if self.unfilled + self.doubtful > 0.5 => CauseKind::RowsUnlike,
            _ => CauseKind::FewExamples,
        };
        kind.into()
    }

    /// `rival` is the probability of a rule that the language lacks.
    pub fn verdict(&self, rival: f32) -> (Verdict, Option<Cause>) {
        if let Some((verdict, cause)) = self.verdict_on_misses() {
            return (verdict, Some(cause));
        }
        // One example leaves much open, but what is likeliest is still worth showing.
        // So is a mapping that serves most rows.
        let serves_rows =
            self.best.program.expressions().any(Expr::is_mapping) && self.unfilled < 0.5;
        let may_refuse =
            self.count() > 1 && !serves_rows && (self.saving() < 0.0 || self.memorised() > 0.5);
        match rival {
            _ if rival > REFUSED_ABOVE && may_refuse => (Verdict::Unexplained, Some(self.cause())),
            _ if rival >= BELIEVED_BELOW || self.best.program.columns().is_empty() => {
                (Verdict::Guess, Some(self.cause()))
            }
            _ if self.is_mostly_doubtful() || self.may_cut_by_chance() => {
                (Verdict::Guess, Some(self.cause()))
            }
            _ => (Verdict::Believed, None),
        }
    }
}
