//! The guards that part the working examples, a few for each way of parting them.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{subset::Subset, working::WorkingSet};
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
/// For running guards, roughly in bytes read, and what a cell is charged beyond its bytes.
const MAX_WORK: usize = 20_000_000;
const WORK_OF_A_CELL: usize = 20;
/// Columns suggest tests until so many bytes of examples have been read.
const MAX_CELLS_BYTES: usize = 40_000;

/// A guard, and how it parts the examples and the rows.
pub struct Partition {
    pub guard: Guard,
    /// Those for which it holds.
    pub examples: Subset,
    /// Whether it holds on each row of the evidence.
    pub rows: Vec<bool>,
    pub features: Features,
    pub cost: f32,
}

impl Partition {
    /// `None` if the guard sends every example the same way.
    fn new(guard: Guard, working: &WorkingSet) -> Option<Self> {
        let examples: Subset =
            working.examples.iter().positions(|example| guard.holds(&example.inputs)).collect();
        if examples.is_empty() || examples == working.all() {
            return None;
        }
        let rows = working.evidence.rows.iter().map(|row| guard.holds(row)).collect_vec();
        let astray = share_astray(&rows, examples, working);
        let features = guard.features().with(F::Branch, true).with(F::RowsAstray, astray);
        Some(Self { guard, examples, rows, cost: features.cost(), features })
    }
}

/// A row should go the way of the examples that it resembles. It is astray by as much as it
/// resembles those on the other side more than those on its own.
fn share_astray(holds: &[bool], examples: Subset, working: &WorkingSet) -> f32 {
    let mut astray = 0.0;
    for (row, share) in working.evidence.shares.iter().enumerate() {
        let inside = working.affinity(row, examples);
        let lean = if holds[row] { 1.0 - 2.0 * inside } else { 2.0 * inside - 1.0 };
        astray += share * lean.max(0.0);
    }
    astray
}

/// The tests that the examples' cells suggest, each also negated. The cheapest come first.
fn proposed_guards(working: &WorkingSet) -> impl Iterator<Item = Guard> {
    let (mut guards, reading) = (Vec::new(), Budget::new(MAX_CELLS_BYTES));
    for (column, known) in working.evidence.columns.iter().enumerate() {
        let cells = working.examples.iter().map(|example| cell(&example.inputs, column));
        let tests = cells
            .take_while(|cell| reading.spend(cell.len()))
            .flat_map(|cell| Test::propose(cell, &landmarks(cell, &known.sample)))
            .unique();
        for (test, negated) in tests.cartesian_product([false, true]) {
            guards.push((test.features().cost(), Guard { column, test, negated }));
        }
    }
    guards.sort_by(|a, b| a.0.total_cmp(&b.0));
    guards.into_iter().map(|(_, guard)| guard)
}

fn work_of_running(guard: &Guard, working: &WorkingSet) -> usize {
    let inputs = working.examples.iter().map(|example| &example.inputs[..]);
    let rows = inputs.chain(working.evidence.rows.iter().copied());
    rows.map(|row| WORK_OF_A_CELL + cell(row, guard.column).len()).sum()
}

/// Cheapest first. No two part both the examples and the rows alike.
pub fn partitions(working: &WorkingSet) -> Vec<Partition> {
    let budget = Budget::new(MAX_WORK);
    let mut partitions = proposed_guards(working)
        .take_while(|guard| budget.spend(work_of_running(guard, working)))
        .filter_map(|guard| Partition::new(guard, working))
        .sorted_by(|a, b| a.cost.total_cmp(&b.cost))
        .unique_by(|partition| (partition.examples, partition.rows.clone()))
        .collect_vec();
    let mut counts: FxHashMap<Subset, usize> = FxHashMap::default();
    partitions.retain(|partition| {
        let count = counts.entry(partition.examples).or_default();
        *count += 1;
        *count <= GUARDS_PER_SUBSET
    });
    partitions
}
