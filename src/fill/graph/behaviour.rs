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

/// The rows on which behaviours are told apart, and what each counts for.
pub struct Trial<'a> {
    pub rows: Vec<&'a [String]>,
    pub weights: Vec<f32>,
    /// Scales the cost of failing on a row.
    pub failure: f32,
    /// The rows that are known to give a blank.
    pub blanks: Vec<usize>,
}

pub struct Behaviour {
    /// Cheapest first.
    pub spellings: Vec<Expr>,
    /// The first spelling as it was found. A constant has none.
    pub chain: Option<Chain>,
    /// The prior and the evidence.
    pub cost: f32,
    /// For each row; `None` where it fails.
    pub written: Vec<Option<Digest>>,
    pub novelty: Vec<Novelty>,
}

/// So many examples make the profile that the rows are compared with.
const PROFILED_EXAMPLES: usize = 16;
/// A table whose entries no second example bears out must serve this share of the rows.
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

    pub fn new(chain: &Chain, examples: &[&Example], trial: &Trial) -> Self {
        let expr = chain.expr();
        let looks = examples
            .iter()
            .take(PROFILED_EXAMPLES)
            .filter_map(|example| Some(Look::at(&expr, &example.inputs)?.1))
            .collect_vec();
        let profile: Profile = looks.iter().copied().collect();
        let rows = trial.rows.iter().map(|row| Look::at(&expr, row)).collect_vec();
        let written =
            rows.iter().map(|row| row.as_ref().map(|(value, _)| Digest::of(value))).collect_vec();
        let novelty = rows
            .iter()
            .map(|row| row.as_ref().map(|(_, look)| profile.novelty(look)))
            .collect_vec();
        let evidence = Novelty::weigh(novelty.iter().copied(), &trial.weights, trial.failure);
        // Some expression has to fail on a blank example, though not each.
        let fills_blank = trial
            .blanks
            .iter()
            .any(|&row| written[row].is_some_and(|digest| digest != Digest::EMPTY));
        let is_whole_cell = matches!(&expr, Expr::Read { ops, .. } if ops.is_empty());

        // A table that has an entry for each example, and serves few other rows, has learned nothing.
        let is_served = |row: &Option<(_, Look)>| {
            row.as_ref().is_some_and(|(_, look)| look.choice != Some(Choice::Fallback))
        };
        let served: f32 = rows
            .iter()
            .zip(&trial.weights)
            .filter(|(row, _)| is_served(row))
            .map(|(_, weight)| weight)
            .sum();
        let only_recites = expr.is_table()
            && looks.iter().all(|look| {
                look.choice == Some(Choice::Fallback) || profile.support(look) == Some(1)
            })
            && served < LEAST_SERVED * trial.weights.iter().sum::<f32>();
        let cost = chain.cost + evidence.with(F::FillsBlank, fills_blank && !is_whole_cell).cost();
        Self {
            cost: if only_recites { f32::INFINITY } else { cost },
            novelty: novelty.into_iter().map(Option::unwrap_or_default).collect(),
            spellings: vec![expr.clone()],
            chain: Some(chain.clone()),
            written,
        }
    }
}
