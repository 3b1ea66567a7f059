//! The layouts that a column's unfilled rows use, and how many rows bear each out.

use std::{cell::RefCell, cmp::Reverse};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    format::Format,
    moment::Unit,
    rarity::CLEAR_LEAD,
    reader::{Layout, Reader},
    readings::{Reading, readings},
};
use crate::fill::text::{caseless_kind, runs};

const CELLS_PER_SHAPE: usize = 2;
const MAX_CELLS: usize = 120;
const MAX_LAYOUTS: usize = 32;
/// A layout of the column is taken in if it is no rarer than this, or little rarer than the examples'.
const RARITY_ALLOWED: f32 = 2.5;
const RARITY_SLACK: f32 = 0.5;

pub struct Survey {
    /// A few cells of each shape, with their readings.
    cells: Vec<(String, Vec<Reading>)>,
    support: RefCell<FxHashMap<(Format, i16), usize>>,
}

/// Tells `1/2/03` from `1/2/2003`, but not from `11/12/03`.
fn outline(cell: &str) -> Vec<(Option<char>, usize)> {
    let part = |run: &str| match run.chars().next().map(caseless_kind) {
        digit @ Some('9') => (digit, run.len().max(2)),
        other => (other, 0),
    };
    runs(cell).into_iter().map(|run| part(&cell[run])).collect()
}

/// Whether more of the same stands beside it, as `2021-` does beside `02-30`.
fn is_fragment(cell: &str, reading: &Reading) -> bool {
    let own = &cell[reading.span.clone()];
    let goes_on = |beside: Option<(char, char)>| {
        beside.is_some_and(|(link, next)| {
            link != ' ' && !link.is_alphanumeric() && own.contains(link) && next.is_ascii_digit()
        })
    };
    goes_on(cell[..reading.span.start].chars().rev().next_tuple())
        || goes_on(cell[reading.span.end..].chars().next_tuple())
}

impl Survey {
    pub fn new(cells: &[&str]) -> Self {
        let mut seen = FxHashMap::default();
        let is_among_first = |cell: &&&str| {
            *seen.entry(outline(cell)).and_modify(|count| *count += 1).or_insert(1)
                <= CELLS_PER_SHAPE
        };
        let chosen = cells.iter().filter(is_among_first).take(MAX_CELLS);
        Self {
            cells: chosen.map(|&cell| (cell.into(), readings(cell))).collect(),
            support: RefCell::default(),
        }
    }

    /// How many of the column's `cells` are real dates in this layout.
    pub fn support(&self, cells: &[&str], layout: &Format, index: i16) -> usize {
        let count = || cells.iter().filter(|cell| layout.read(cell, index).is_some()).count();
        *self.support.borrow_mut().entry((layout.clone(), index)).or_insert_with(count)
    }

    /// Adds the layouts that the examples did not show, where they give the `units` to be written.
    /// Their order of day and month is the one that most rows allow, else that of the examples.
    pub fn extend(&self, cells: &[&str], reader: &mut Reader, units: &[Unit], worst: f32) {
        let examples_order = reader.layouts.iter().find_map(|layout| layout.format.is_day_first());
        let kind = |format: &Format| {
            let has = |test: fn(Unit) -> bool| format.fields().any(|field| test(field.0));
            let is_clock = has(|unit| matches!(unit, Unit::Hour | Unit::Hour12));
            (has(Unit::is_time), has(|unit| !unit.is_time()), has(Unit::is_total), is_clock)
        };
        let wanted = kind(&reader.layouts[0].format);
        let index = reader.index;
        for (cell, readings) in &self.cells {
            let serves = |reading: &&Reading| {
                reading.cost <= (worst + RARITY_SLACK).max(RARITY_ALLOWED)
                    && kind(&reading.layout) == wanted
                    && !is_fragment(cell, reading)
                    && units.iter().all(|&unit| reading.moment.get(unit).is_some())
                    && reading.layout.read(cell, index) == Some(reading.moment)
            };
            let Some(best) = readings.iter().find(serves) else { continue };
            let (key, size) = (best.layout.key(), best.layout.fields().count());
            let is_read =
                reader.read(cell).is_some_and(|(layout, _)| layout.format.fields().count() >= size);
            let is_known = reader.layouts.iter().any(|layout| layout.format.key() == key);
            if is_read || is_known || reader.layouts.len() >= MAX_LAYOUTS {
                continue;
            }
            let all = self.cells.iter().flat_map(|(_, readings)| readings);
            let orders = all.filter(|r| {
                r.span.len() > 2 && r.cost < best.cost + CLEAR_LEAD && r.layout.key() == key
            });
            let orders = [best].into_iter().chain(orders).map(|reading| &reading.layout).unique();
            let ranked = orders
                .map(|format| (self.support(cells, format, index), format))
                .sorted_by_key(|&(support, format)| {
                    Reverse((support, format.is_day_first() == examples_order))
                })
                .collect_vec();
            // A row that only the other order allows shows that the column mixes them.
            let reads = |rank: usize, cell: &str| ranked[rank].1.read(cell, index).is_some();
            let is_mixed = || cells.iter().any(|cell| reads(1, cell) && !reads(0, cell));
            let settled = ranked.get(1).is_none_or(|second| second.0 < ranked[0].0 && !is_mixed());
            reader.add(Layout { format: ranked[0].1.clone(), settled });
        }
    }
}
