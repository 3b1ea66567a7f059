//! Which rows to check, in a handful of groups.

use std::{cmp::Reverse, fmt};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{
    Program,
    language::{dates::DateOrder, program::cell},
};

/// Each reason gets so many groups by shape, and one for the rest.
const SHAPES_PER_REASON: usize = 3;

/// Why a row should be checked. The earlier reasons make better next examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The program does not apply.
    Unfilled,
    /// Other likely programs give another value.
    Disputed,
    /// Neither the examples nor the column settle whether the day or the month comes first.
    DateOrder,
    /// The induction network gives its own value less than even odds.
    Unsure,
    /// It looks unlike every example.
    Unlike,
    /// The cells that the program reads are empty, so it gives nothing.
    EmptyInput,
    /// The whole program is only a guess.
    Guess,
    /// The value is one that a single example gave, and that the program has learned by heart.
    Memorised,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Unfilled => "the program does not apply",
            Self::Disputed => "other likely programs disagree",
            Self::DateOrder => "day and month could be either way round",
            Self::Unsure => "the network is unsure",
            Self::Unlike => "unlike the examples",
            Self::EmptyInput => "the input is empty",
            Self::Guess => "the program is only a guess",
            Self::Memorised => "the value is copied from a single example",
        })
    }
}

/// A group of rows that should be checked for one reason.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Doubt {
    /// Why they should be checked.
    pub reason: Reason,
    /// The shape of their inputs, with `a` for words and `9` for numbers. It is `None` for a mix of
    /// rarer shapes.
    pub shape: Option<String>,
    /// Their places among the rows, counted from 0. There is at least one.
    pub rows: Vec<usize>,
}

/// The doubts that need no weighing. `is_order_contradicted` says that some row of the table is a
/// date only with day and month the other way round.
pub fn plain_reason(
    program: &Program,
    columns: &[usize],
    row: &[impl AsRef<str>],
    is_filled: bool,
    is_order_contradicted: bool,
) -> Option<Reason> {
    match is_filled {
        true => match program.date_order(row)? {
            DateOrder::Guessed => Some(Reason::DateOrder),
            DateOrder::Assumed => is_order_contradicted.then_some(Reason::DateOrder),
            DateOrder::Opposite => None,
        },
        false if columns.iter().all(|&at| cell(row, at).trim().is_empty()) => {
            Some(Reason::EmptyInput)
        }
        false => Some(Reason::Unfilled),
    }
}

pub fn group(reasons: impl Iterator<Item = (usize, Reason, String)>) -> Vec<Doubt> {
    let mut groups: FxHashMap<(Reason, String), Vec<usize>> = FxHashMap::default();
    for (row, reason, shape) in reasons {
        groups.entry((reason, shape)).or_default().push(row);
    }
    let groups = groups
        .into_iter()
        .sorted_by_key(|((reason, shape), rows)| (*reason, Reverse(rows.len()), shape.clone()));
    let mut doubts = Vec::new();
    for (reason, mut groups) in &groups.chunk_by(|((reason, _), _)| *reason) {
        let shaped = groups.by_ref().take(SHAPES_PER_REASON);
        doubts.extend(shaped.map(|((_, shape), rows)| Doubt { reason, shape: Some(shape), rows }));
        let rows = groups.flat_map(|(_, rows)| rows).sorted().collect_vec();
        doubts.extend((!rows.is_empty()).then_some(Doubt { reason, shape: None, rows }));
    }
    // An example settles the most where the most rows are alike.
    doubts.sort_by_key(|doubt| {
        (
            doubt.reason == Reason::EmptyInput,
            doubt.reason == Reason::Guess,
            doubt.shape.is_none(),
            Reverse(doubt.rows.len()),
        )
    });
    doubts
}
