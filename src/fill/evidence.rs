//! The unfilled rows as evidence: the few on which candidates are compared.
//!
//! **Idea.** Rows of one shape mostly tell the same about a program, and a rare shape tells most.
//! So the evidence is a stratified sample: the rows are grouped by shape, and each group gives one
//! in turn. A row's share says how much of the table it stands for.
//!
//! **Invariant.** Rows are chosen by what they hold, never by where they stand.
//!
//! **Cost.** The rows are sorted once, and each distinct row's shape is taken once.

use std::{cell::OnceCell, cmp::Reverse, hash::Hash};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Example,
    language::{program::cell, site::Column},
    text::{fingerprint, shape},
};

const SAMPLE_ROWS: usize = 20;
/// Of a longer table, so many rows are looked at for the layouts of dates and the like.
const SURVEYED_ROWS: usize = 4096;
/// A longer cell would slow every candidate, and tell no more.
const MAX_SAMPLE_BYTES: usize = 4000;
/// Shapes are compared by so many characters, and their likeness counts so steeply.
const BRIEF_SHAPE: usize = 80;
const STEEPNESS: f32 = 8.0;

pub struct Evidence<'a> {
    pub rows: Vec<&'a [String]>,
    /// How much of the table each row stands for. They sum to 1, if there are any rows.
    pub shares: Vec<f32>,
    /// One for each input of the examples.
    pub columns: Vec<Column<'a>>,
    /// Of all the rows.
    pub shapes: FxHashSet<String>,
}

impl<'a> Evidence<'a> {
    pub fn new(examples: &[Example], rows: &'a [Vec<String>]) -> Self {
        let groups = by_shape(shuffled(rows), |row| row_shape(row));
        let surveyed = in_turn(&groups, SURVEYED_ROWS).items;
        let Sample { items: rows, shares } = in_turn(&groups, SAMPLE_ROWS);
        let width = examples.iter().map(|example| example.inputs.len()).max().unwrap_or(0);
        Self {
            columns: (0..width).map(|at| column(at, &surveyed, &rows)).collect(),
            shapes: groups.iter().map(|group| row_shape(group[0])).collect(),
            rows,
            shares,
        }
    }

    /// For each row, how much it resembles each of the examples rather than the others.
    pub fn affinities(&self, examples: &[&Example]) -> Vec<Vec<f32>> {
        let shapes = examples.iter().map(|example| brief_shape(&example.inputs)).collect_vec();
        self.rows.iter().map(|row| affinities(&brief_shape(row), &shapes)).collect()
    }
}

/// The distinct rows that are neither blank nor too long, in an order that their text decides.
fn shuffled(rows: &[Vec<String>]) -> impl Iterator<Item = &[String]> {
    let usable = rows.iter().map(Vec::as_slice).filter(|row| is_usable(row));
    usable.map(shuffling_key).sorted_unstable().dedup().map(|(_, row)| row)
}

fn is_usable(row: &[String]) -> bool {
    row.iter().any(|cell| !cell.trim().is_empty())
        && row.iter().all(|cell| cell.len() <= MAX_SAMPLE_BYTES)
}

fn column<'a>(at: usize, surveyed: &[&'a [String]], sample: &[&'a [String]]) -> Column<'a> {
    Column {
        cells: filled_cells(surveyed, at),
        sample: filled_cells(sample, at),
        has_blanks: surveyed.iter().any(|row| cell(row, at).trim().is_empty()),
        dates: OnceCell::new(),
    }
}

fn filled_cells<'a>(rows: &[&'a [String]], column: usize) -> Vec<&'a str> {
    rows.iter().map(|&row| cell(row, column)).filter(|cell| !cell.is_empty()).collect()
}

fn brief_shape(row: &[String]) -> String {
    row_shape(row).chars().take(BRIEF_SHAPE).collect()
}

/// A softmax of how like each of the `others` a shape is, with a bonus for being the very same.
fn affinities(own: &str, others: &[String]) -> Vec<f32> {
    let likeness = |other: &String| {
        let similarity = strsim::normalized_levenshtein(own, other) as f32;
        (STEEPNESS * similarity + f32::from(own == other)).exp()
    };
    let likenesses = others.iter().map(likeness).collect_vec();
    let total: f32 = likenesses.iter().sum();
    likenesses.iter().map(|likeness| likeness / total).collect()
}

pub fn row_shape(row: &[String]) -> String {
    row.iter().map(|cell| shape(cell)).join("\t")
}

/// Sorting by this shuffles rows in the same way wherever they stood.
pub fn shuffling_key(row: &[String]) -> (u32, &[String]) {
    (row.iter().fold(0, |key: u32, cell| key.rotate_left(7) ^ fingerprint(cell)), row)
}

/// Groups of one shape each, the largest first, and otherwise in the order given.
pub fn by_shape<T, S: Hash + Eq>(
    items: impl Iterator<Item = T>,
    shape: impl Fn(&T) -> S,
) -> Vec<Vec<T>> {
    let (mut groups, mut places) = (Vec::<Vec<T>>::new(), FxHashMap::default());
    for item in items {
        let place = *places.entry(shape(&item)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(item);
    }
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}

pub struct Sample<T> {
    pub items: Vec<T>,
    /// For each item, its group's share of all the groups that were drawn from, divided equally
    /// among the items that the group gave.
    pub shares: Vec<f32>,
}

/// Up to `count` items: the first of each group, then the second of each, and so on.
/// The groups are as [`by_shape`] gives them, the largest first.
pub fn in_turn<T: Copy>(groups: &[Vec<T>], count: usize) -> Sample<T> {
    let groups = &groups[..groups.len().min(count)];
    let (mut items, mut origins, mut given) = (Vec::new(), Vec::new(), vec![0; groups.len()]);
    for turn in 0..groups.first().map_or(0, Vec::len).min(count) {
        let unspent = groups.iter().take_while(|group| turn < group.len());
        for (at, group) in unspent.enumerate().take(count - items.len()) {
            items.push(group[turn]);
            origins.push(at);
            given[at] += 1;
        }
    }
    let total: usize = groups.iter().map(Vec::len).sum();
    let share = |at: usize| groups[at].len() as f32 / (given[at] * total) as f32;
    Sample { items, shares: origins.into_iter().map(share).collect() }
}
