//! The rows to learn from: all of a table that fits in memory, or else its examples and a sample.
//!
//! The sample is the rows whose hash is below a limit, which is lowered whenever they grow too many.
//! So it depends on what the rows hold, and not on where they stand.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::ensure;
use showtell::{fill::Request, table::Row};

use crate::formats::{Rows, cell};

/// About what a row and a cell cost beside their text, from reading to the reply.
const ROW_BYTES: usize = 600;
const CELL_BYTES: usize = 110;
/// A table is held whole up to the first, and a sample up to the second.
const WHOLE_BYTES: usize = 160 << 20;
const SAMPLE_BYTES: usize = 40 << 20;

pub struct Sample {
    pub rows: Vec<Row>,
    pub is_whole: bool,
}

fn cost(row: &Row) -> usize {
    ROW_BYTES + row.cells().iter().map(|cell| CELL_BYTES + 2 * cell.len()).sum::<usize>()
}

fn hash(row: &Row) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(row.cells())
}

impl Sample {
    /// A row is an example if one of `targets` is typed in it.
    pub fn read(reader: &mut Rows, targets: &[usize]) -> anyhow::Result<Self> {
        let is_example =
            |row: &Row| targets.iter().any(|&column| !cell(row, column).trim().is_empty());
        let (mut rows, mut row) = (Vec::new(), Row::default());
        let (mut examples, mut bytes, mut limit) = (0, 0, None);
        let mut seen = std::collections::HashSet::new();
        while reader.read(&mut row)? {
            if is_example(&row) {
                examples += 1;
                let most = Request::MAX_EXAMPLES * targets.len();
                ensure!(
                    examples <= most,
                    "more than {most} cells are typed already, which is the limit for examples"
                );
                rows.push(row.clone());
            } else if limit.is_none_or(|limit| hash(&row) <= limit && seen.insert(hash(&row))) {
                bytes += cost(&row);
                rows.push(row.clone());
            }
            while bytes > limit.map_or(WHOLE_BYTES, |_| SAMPLE_BYTES) {
                let lower = *limit.insert(limit.map_or(u64::MAX, |limit: u64| limit / 2));
                seen.clear();
                rows.retain(|row| is_example(row) || hash(row) <= lower && seen.insert(hash(row)));
                bytes = rows.iter().filter(|row| !is_example(row)).map(cost).sum();
            }
        }
        Ok(Self { rows, is_whole: limit.is_none() })
    }
}
