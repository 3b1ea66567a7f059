//! The guards that part the working examples, a few for each way of parting them.

use itertools::Itertools;

use super::pool::{Pool, Subset, members};
use crate::fill::{
    costs::{Feature as F, Features},
    graph::patterns::landmarks,
    language::{
        guard::{Guard, Test},
        program::cell,
        site::Budget,
    },
};

const GUARDS_PER_SUBSET: usize = 3;
const MAX_WORK: usize = 20_000_000;
/// Columns suggest tests until so many bytes of examples have been read.
const MAX_CELLS_BYTES: usize = 40_000;

pub struct Split {
    pub guard: Guard,
    pub examples: Subset,
    /// Whether it holds on each row of the evidence.
    pub rows: Vec<bool>,
    pub features: Features,
    pub cost: f32,
}

impl Split {
    fn new(guard: Guard, pool: &Pool) -> Option<Self> {
        let examples: Subset =
            pool.examples.iter().positions(|e| guard.holds(&e.inputs)).map(|at| 1 << at).sum();
        if examples == 0 || examples == pool.all() {
            return None;
        }
        let rows = pool.evidence.rows.iter().map(|row| guard.holds(row)).collect_vec();
        // A row should go the way of the examples that it resembles.
        let astray = rows.iter().zip(&pool.affinities).zip(&pool.evidence.weights).map(
            |((&holds, affinity), weight)| {
                let inside: f32 = members(examples).map(|at| affinity[at]).sum();
                weight * (if holds { 1.0 - 2.0 * inside } else { 2.0 * inside - 1.0 }).max(0.0)
            },
        );
        let features =
            guard.features().with(F::Branch, true).with(F::RowsAstray, astray.sum::<f32>());
        Some(Self { guard, examples, rows, cost: features.cost(), features })
    }
}

/// Cheapest first.
pub fn splits(pool: &Pool) -> Vec<Split> {
    let (mut guards, reading) = (Vec::new(), Budget::new(MAX_CELLS_BYTES));
    for (column, known) in pool.evidence.columns.iter().enumerate() {
        let cells = pool.examples.iter().map(|example| cell(&example.inputs, column));
        let tests = cells
            .take_while(|cell| reading.spend(cell.len()))
            .flat_map(|cell| Test::propose(cell, &landmarks(cell, &known.sample)))
            .unique();
        guards.extend(tests.cartesian_product([false, true]).map(|(test, negated)| Guard {
            column,
            test,
            negated,
        }));
    }
    // The cheapest are tried first, as far as the work allows.
    let costed = guards.into_iter().map(|guard| (guard.test.features().cost(), guard));
    let guards = costed.sorted_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, guard)| guard);
    let rows = pool
        .examples
        .iter()
        .map(|example| &example.inputs[..])
        .chain(pool.evidence.rows.iter().copied());
    let budget = Budget::new(MAX_WORK);
    let size = |guard: &Guard| rows.clone().map(|row| 20 + cell(row, guard.column).len()).sum();
    let splits = guards
        .take_while(|guard| budget.spend(size(guard)))
        .filter_map(|guard| Split::new(guard, pool));
    let distinct = splits
        .sorted_by(|a, b| a.cost.total_cmp(&b.cost))
        .unique_by(|split| (split.examples, split.rows.clone()));
    let mut counts = rustc_hash::FxHashMap::default();
    distinct
        .filter(|split| {
            *counts.entry(split.examples).and_modify(|n| *n += 1).or_insert(1) <= GUARDS_PER_SUBSET
        })
        .collect()
}
