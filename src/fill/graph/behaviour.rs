//! What an expression does on the rows that serve as evidence. Expressions that do the same there
//! are spellings of one behaviour.

use itertools::Itertools;

use crate::fill::{
    Example,
    evidence::{Look, weigh},
    language::{
        Op, pipe,
        program::{Expr, cell},
    },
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
    pub prior: f32,
    /// The prior and the evidence.
    pub cost: f32,
    /// For each row; `None` where it fails.
    pub written: Vec<Option<Digest>>,
    pub oddness: Vec<f32>,
}

/// A table with an entry for each example, and none that any other row uses, has learned nothing.
fn only_recites(expr: &Expr, examples: &[&Example], trial: &Trial) -> bool {
    let Expr::Read { column, ops, .. } = expr else { return false };
    let Some(Op::Lookup(table)) = ops.iter().find(|op| matches!(op, Op::Lookup(_))) else {
        return false;
    };
    let is_found = |row: &[String]| pipe(ops, cell(row, *column)).is_some();
    let uses = examples.iter().map(|example| &example.inputs[..]).chain(trial.rows.iter().copied());
    !trial.rows.is_empty() && uses.filter(|row| is_found(row)).count() <= table.0.len()
}

impl Behaviour {
    pub fn new(expr: Expr, prior: f32, examples: &[&Example], trial: &Trial) -> Self {
        let looks = examples
            .iter()
            .take(8)
            .filter_map(|example| Look::of(&expr, &example.inputs))
            .collect_vec();
        let judge = |&row: &&[String]| match expr.trace(row) {
            Some((value, selected)) => {
                (Some(Digest::of(&value)), Look::new(&expr, row, &value, selected).oddness(&looks))
            }
            None => (None, 0.0),
        };
        let (written, oddness): (Vec<_>, Vec<_>) = trial.rows.iter().map(judge).unzip();
        let evidence = weigh(
            written.iter().zip(&oddness).map(|(w, &odd)| w.map(|_| odd)),
            &trial.weights,
            trial.failure,
        );
        // Some expression has to fail on a blank example, though not each.
        let fills_blank = trial
            .blanks
            .iter()
            .any(|&row| written[row].is_some_and(|digest| digest != Digest::EMPTY));
        let cost = prior + evidence + if fills_blank && !expr.ops().is_empty() { 4.0 } else { 0.0 };
        let cost = if only_recites(&expr, examples, trial) { f32::INFINITY } else { cost };
        Self { spellings: vec![expr], prior, cost, written, oddness }
    }
}
