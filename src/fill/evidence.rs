//! The unfilled rows as evidence. They are chosen by what they hold, never by where they stand.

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

pub fn row_shape(row: &[String]) -> String {
    row.iter().map(|cell| shape(cell)).join("\t")
}

/// Sorting by this shuffles rows in the same way wherever they stood.
pub fn shuffling_key(row: &[String]) -> (u32, &[String]) {
    (row.iter().fold(0, |key: u32, cell| key.rotate_left(7) ^ fingerprint(cell)), row)
}

/// Items of one shape each, commonest first, and otherwise in the order given.
pub fn by_shape<T, S: Hash + Eq>(
    items: impl Iterator<Item = T>,
    shape: impl Fn(&T) -> S,
) -> Vec<Vec<T>> {
    let (mut groups, mut places) = (Vec::<Vec<T>>::new(), FxHashMap::default());
    for item in items {
        let place = *places.entry(shape(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}

/// Up to `count` items, taken in turn from each group, with the share of all that each stands for.
pub fn in_turn<T: Copy>(groups: &[Vec<T>], count: usize) -> Vec<(T, f32)> {
    let groups = &groups[..groups.len().min(count)];
    let turn = |turn: usize| {
        (0..groups.len())
            .take_while(move |&group| turn < groups[group].len())
            .map(move |group| (turn, group))
    };
    let taken = (0..count).flat_map(turn).take(count).collect_vec();
    let shares = taken.iter().counts_by(|&(_, group)| group);
    let total: usize = groups.iter().map(Vec::len).sum();
    let item = |&(turn, group): &(usize, usize)| {
        (groups[group][turn], groups[group].len() as f32 / (shares[&group] * total) as f32)
    };
    taken.iter().map(item).collect()
}

pub struct Evidence<'a> {
    pub rows: Vec<&'a [String]>,
    /// They sum to 1, if there are any rows.
    pub weights: Vec<f32>,
    pub columns: Vec<Column<'a>>,
    /// Of all the rows.
    pub shapes: FxHashSet<String>,
}

impl<'a> Evidence<'a> {
    pub fn new(examples: &[Example], rows: &'a [Vec<String>]) -> Self {
        let is_usable = |row: &&'a [String]| {
            row.iter().any(|cell| !cell.trim().is_empty())
                && row.iter().all(|cell| cell.len() <= MAX_SAMPLE_BYTES)
        };
        let shuffled = rows
            .iter()
            .map(Vec::as_slice)
            .filter(is_usable)
            .map(shuffling_key)
            .sorted_unstable()
            .dedup();
        let groups = by_shape(shuffled.map(|(_, row)| row), |row| row_shape(row));
        let surveyed = in_turn(&groups, SURVEYED_ROWS);
        let (rows, weights): (Vec<_>, _) = in_turn(&groups, SAMPLE_ROWS).into_iter().unzip();
        let column = |at: usize| Column {
            cells: surveyed
                .iter()
                .map(|(row, _)| cell(row, at))
                .filter(|cell| !cell.is_empty())
                .collect(),
            sample: rows.iter().map(|row| cell(row, at)).filter(|cell| !cell.is_empty()).collect(),
            has_blanks: surveyed.iter().any(|(row, _)| cell(row, at).trim().is_empty()),
            dates: OnceCell::new(),
        };
        let columns = (0..examples.iter().map(|example| example.inputs.len()).max().unwrap_or(0))
            .map(column)
            .collect();
        Self {
            rows,
            weights,
            columns,
            shapes: groups.iter().map(|group| row_shape(group[0])).collect(),
        }
    }

    /// For each row, how much it resembles each of the examples rather than the others.
    pub fn affinities(&self, examples: &[&Example]) -> Vec<Vec<f32>> {
        let brief = |row: &[String]| row_shape(row).chars().take(BRIEF_SHAPE).collect::<String>();
        let shapes = examples.iter().map(|example| brief(&example.inputs)).collect_vec();
        let affinity = |row: &&[String]| {
            let own = brief(row);
            let likeness = |shape: &String| {
                (STEEPNESS * strsim::normalized_levenshtein(&own, shape) as f32
                    + f32::from(own == *shape))
                .exp()
            };
            let likeness = shapes.iter().map(likeness).collect_vec();
            let total: f32 = likeness.iter().sum();
            likeness.iter().map(|likeness| likeness / total).collect()
        };
        self.rows.iter().map(affinity).collect()
    }
}
