//! The unfilled rows as evidence: a program that fails on many of them, or picks text there that
//! looks unlike what it picked in the examples, is less likely to be meant.

use std::{cell::OnceCell, cmp::Reverse};

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Example,
    language::{
        program::{Expr, cell},
        site::Column,
    },
    text::{caseless_kind, kind, neighbours, shape, span_in},
};

const SAMPLE_ROWS: usize = 20;
/// Of a longer table, an even spread of this many rows is looked at.
const SURVEYED_ROWS: usize = 4096;
/// A longer cell would slow every candidate, and tell no more.
const MAX_SAMPLE_BYTES: usize = 4000;

pub fn row_shape(row: &[String]) -> String {
    row.iter().map(|cell| shape(cell)).join("\t")
}

/// Up to `count` of `items`, taken in turn from each shape, commonest first, with the share of all
/// items that each stands for.
pub fn diverse<T: Copy>(
    items: impl Iterator<Item = T>,
    count: usize,
    shape: impl Fn(T) -> String,
) -> Vec<(T, f32)> {
    let (mut groups, mut places) = (Vec::<Vec<T>>::new(), FxHashMap::default());
    for item in items {
        let place = *places.entry(shape(item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups.sort_by_key(|group| Reverse(group.len()));
    let turns = (0..count).cartesian_product(0..groups.len().min(count));
    let taken = turns.filter(|&(turn, group)| turn < groups[group].len()).take(count).collect_vec();
    let shares = taken.iter().counts_by(|&(_, group)| group);
    let total: usize = groups.iter().take(count).map(Vec::len).sum();
    let item = |&(turn, group): &(usize, usize)| {
        let (members, share) = (&groups[group], shares[&group]);
        (members[turn * members.len() / share], members.len() as f32 / (share * total) as f32)
    };
    taken.iter().map(item).collect()
}

pub struct Evidence<'a> {
    pub rows: Vec<&'a [String]>,
    /// They sum to 1, if there are any rows.
    pub weights: Vec<f32>,
    pub columns: Vec<Column<'a>>,
    /// Of all the rows looked at.
    pub shapes: FxHashSet<String>,
}

impl<'a> Evidence<'a> {
    pub fn new(examples: &[Example], rows: &'a [Vec<String>]) -> Self {
        let is_usable = |row: &&'a [String]| {
            row.iter().any(|cell| !cell.trim().is_empty())
                && row.iter().all(|cell| cell.len() <= MAX_SAMPLE_BYTES)
        };
        let spread =
            rows.iter().step_by(rows.len().div_ceil(SURVEYED_ROWS).max(1)).map(Vec::as_slice);
        let surveyed =
            spread.filter(is_usable).unique().map(|row| (row, row_shape(row))).collect_vec();
        let sample = diverse(surveyed.iter(), SAMPLE_ROWS, |(_, shape)| shape.clone());
        let (rows, weights): (Vec<_>, _) =
            sample.into_iter().map(|((row, _), weight)| (*row, weight)).unzip();
        let column = |at: usize| Column {
            cells: surveyed
                .iter()
                .map(|(row, _)| cell(row, at))
                .filter(|cell| !cell.is_empty())
                .collect(),
            sample: rows.iter().map(|row| cell(row, at)).filter(|cell| !cell.is_empty()).collect(),
            dates: OnceCell::new(),
        };
        let columns = (0..examples.iter().map(|example| example.inputs.len()).max().unwrap_or(0))
            .map(column)
            .collect();
        Self {
            rows,
            weights,
            columns,
            shapes: surveyed.into_iter().map(|(_, shape)| shape).collect(),
        }
    }

    /// For each row, how much it resembles each of the examples rather than the others.
    pub fn affinities(&self, examples: &[&Example]) -> Vec<Vec<f32>> {
        let brief = |row: &[String]| row_shape(row).chars().take(80).collect::<String>();
        let shapes = examples.iter().map(|example| brief(&example.inputs)).collect_vec();
        let affinity = |row: &&[String]| {
            let own = brief(row);
            let likeness = |shape: &String| {
                (8.0 * strsim::normalized_levenshtein(&own, shape) as f32
                    + f32::from(u8::from(own == *shape)))
                .exp()
            };
            let likeness = shapes.iter().map(likeness).collect_vec();
            let total: f32 = likeness.iter().sum();
            likeness.iter().map(|likeness| likeness / total).collect()
        };
        self.rows.iter().map(affinity).collect()
    }
}

/// The cost of a program's oddness on each row, where `None` is a failure.
pub fn weigh(oddness: impl Iterator<Item = Option<f32>>, weights: &[f32], failure: f32) -> f32 {
    let (mut odd, mut failed) = (0.0, 0.0);
    for (oddness, weight) in oddness.zip(weights) {
        match oddness {
            Some(oddness) => odd += weight * oddness.min(MAX_ODDNESS),
            None => failed += weight,
        }
    }
    // That it fails at all says more than how often.
    odd + failure * (8.0 * failed + 1.5 * (10.0 * failed).min(1.0))
}

/// However odd a value is, failing is worse.
const MAX_ODDNESS: f32 = 7.0;

/// What an expression's value looks like, and what stood beside it in the cell.
#[derive(Clone, Copy)]
pub struct Look {
    /// A bit for each kind of character.
    kinds: u128,
    shape: u64,
    beside: [Option<char>; 2],
}

const fn bit(kind: char) -> u128 {
    1 << if kind.is_ascii() { kind as u32 } else { 127 }
}

const LETTERS: u128 = bit('a') | bit('A');

impl Look {
    /// `selected` is a part of the cell that `expr` reads, or else empty.
    pub fn new(expr: &Expr, row: &[String], value: &str, selected: &str) -> Self {
        let mut look = Self { kinds: 0, shape: 0, beside: [None; 2] };
        for kind in value.chars().map(kind).dedup() {
            look.kinds |= bit(kind);
            look.shape = look.shape.wrapping_mul(1_000_003).wrapping_add(kind.into());
        }
        if let Expr::Read { column, .. } = expr
            && !selected.is_empty()
        {
            let cell = cell(row, *column);
            let span = span_in(cell, selected);
            let beside = [neighbours(cell, span.start).0, neighbours(cell, span.end).1];
            look.beside = beside.map(|c| c.map(caseless_kind));
        }
        look
    }

    pub fn of(expr: &Expr, row: &[String]) -> Option<Self> {
        expr.trace(row).map(|(value, selected)| Self::new(expr, row, &value, selected))
    }

    /// How far this is from anything seen in the examples.
    pub fn oddness(&self, examples: &[Self]) -> f32 {
        if self.kinds == 0 {
            return if examples.iter().any(|look| look.kinds == 0) { 0.0 } else { 6.0 };
        }
        let seen = examples.iter().fold(0, |kinds, look| kinds | look.kinds);
        let new = self.kinds & !seen;
        let side = |side: usize| {
            let own = self.beside[side];
            let distance = |look: &Self| match (own, look.beside[side]) {
                (a, b) if a == b => 0.0,
                (Some('a' | '9'), _) => 1.8,
                (None, _) | (_, None) => 0.5,
                _ => 1.2,
            };
            examples.iter().map(distance).fold(2.0, f32::min)
        };
        let signs = [
            (new & LETTERS != 0 && seen & LETTERS == 0, 2.5),
            (new & bit('9') != 0, if seen & LETTERS & self.kinds == 0 { 2.0 } else { 0.7 }),
            (new & !(LETTERS | bit('9')) != 0, 0.7),
            (examples.iter().all(|look| look.shape != self.shape), 0.4),
        ];
        side(0)
            + side(1)
            + signs.iter().filter(|(shows, _)| *shows).map(|(_, cost)| cost).sum::<f32>()
    }
}
