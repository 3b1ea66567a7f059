//! What an expression does on the rows that serve as evidence. Expressions that do the same there
//! are spellings of one behaviour.

use itertools::Itertools;

use super::chain::Chain;
use crate::fill::{
    Example,
    costs::Feature as F,
    language::{choice::Choice, program::Expr},
    look::{Look, Novelty, Profile},
};

/// A polynomial hash of a string, so that the hash of a concatenation follows from its parts'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest {
    sum: u64,
    power: u64,
}

impl Digest {
    pub const EMPTY: Self = Self { sum: 0, power: 1 };

    pub fn of(text: &str) -> Self {
        let byte = |byte: u8| Self { sum: u64::from(byte) + 1, power: 0x9e37_79b9_7f4a_7c15 };
        text.bytes().map(byte).fold(Self::EMPTY, Self::then)
    }

    pub fn then(self, next: Self) -> Self {
        Self {
            sum: self.sum.wrapping_mul(next.power).wrapping_add(next.sum),
            power: self.power.wrapping_mul(next.power),
        }
    }
}

/// The rows on which behaviours are told apart: the evidence, and then any other examples' inputs.
pub struct Trial<'a> {
    pub rows: Vec<&'a [String]>,
    /// What each row of the evidence counts for. The rows after those count for nothing.
    pub shares: Vec<f32>,
    /// Scales the cost of failing on a row.
    pub failure_scale: f32,
    /// The rows that are known to give a blank.
    pub blanks: Vec<usize>,
}

impl Trial<'_> {
    /// What it takes to run one expression on all the rows, roughly in bytes read.
    pub fn work_of_a_run(&self) -> usize {
        const WORK_OF_A_ROW: usize = 40;
        let longest_cell = |row: &[String]| row.iter().map(String::len).max().unwrap_or(0);
        self.rows.iter().map(|row| WORK_OF_A_ROW + longest_cell(row)).sum()
    }
}

/// So many spellings of a behaviour are kept.
pub const SPELLINGS: usize = 3;

pub struct Behaviour {
    /// Cheapest first.
    pub spellings: Vec<Expr>,
    /// The first spelling as it was found. A constant has none.
    pub chain: Option<Chain>,
    /// The prior, and what the rows add to it.
    pub cost: f32,
    /// For each row; `None` where it fails.
    pub written: Vec<Option<Digest>>,
    pub novelty: Vec<Novelty>,
}

/// So many examples make the profile that the rows are compared with.
const PROFILED_EXAMPLES: usize = 16;
/// A mapping whose entries no second example bears out must serve this share of the rows.
const LEAST_SERVED: f32 = 0.3;

impl Behaviour {
    pub fn constant(text: &str, trial: &Trial) -> Self {
        let rows = trial.rows.len();
        Self {
            spellings: vec![Expr::Const(text.into())],
            chain: None,
            cost: 0.0,
            written: vec![Some(Digest::of(text)); rows],
            novelty: vec![Novelty::default(); rows],
        }
    }

    /// Runs the chain on the trial's rows, and compares what it does there with the examples.
    pub fn new(chain: &Chain, examples: &[&Example], trial: &Trial) -> Self {
        let expr = chain.expr();
        let profiled = examples.iter().take(PROFILED_EXAMPLES);
        let shown = profiled.filter_map(|own| Some(Look::at(&expr, &own.inputs)?.1)).collect_vec();
        let profile: Profile = shown.iter().copied().collect();

        let (written, looks): (Vec<_>, Vec<_>) = trial
            .rows
            .iter()
            .map(|row| Look::at(&expr, row).map(|(value, look)| (Digest::of(&value), look)).unzip())
            .unzip();
        let novelty = looks.iter().map(|look| Some(profile.novelty(look.as_ref()?))).collect_vec();

        let cost = if expr.is_mapping() && only_recites(&shown, &profile, &looks, trial) {
            f32::INFINITY
        } else {
            let on_rows =
                Novelty::weigh(novelty.iter().copied(), &trial.shares, trial.failure_scale);
            chain.cost + on_rows.with(F::FillsBlank, fills_blank(&expr, &written, trial)).cost()
        };
        Self {
            spellings: vec![expr],
            chain: Some(chain.clone()),
            cost,
            written,
            novelty: novelty.into_iter().map(Option::unwrap_or_default).collect(),
        }
    }
}

/// Whether it writes something on a row that is meant to be blank. Some expression has to fail on
/// such a row, though not each, and a whole cell cannot.
fn fills_blank(expr: &Expr, written: &[Option<Digest>], trial: &Trial) -> bool {
    let is_whole_cell = matches!(expr, Expr::Read { ops, .. } if ops.is_empty());
    let mut on_blanks = trial.blanks.iter().filter_map(|&row| written[row]);
    !is_whole_cell && on_blanks.any(|digest| digest != Digest::EMPTY)
}

/// A mapping that has an entry for each example, and serves few other rows, has learned nothing.
fn only_recites(shown: &[Look], profile: &Profile, rows: &[Option<Look>], trial: &Trial) -> bool {
    let falls_back = |look: &Look| look.choice == Some(Choice::Fallback);
    let mut served = 0.0;
    for (look, share) in rows.iter().zip(&trial.shares) {
        if look.as_ref().is_some_and(|look| !falls_back(look)) {
            served += share;
        }
    }
    shown.iter().all(|look| falls_back(look) || profile.support(look) == Some(1))
        && served < LEAST_SERVED * trial.shares.iter().sum::<f32>()
}
