//! Rewrites a sheet's cells as it shows them, where their stored values would mislead.

use std::cmp::Reverse;

use calamine::Dimensions;

use super::{Row, kind::Kind, number_format::NumberFormat};

/// A time of day that has run past midnight is stored with this date.
const FIRST_DAY: &str = "1900-01-01";
const MIDNIGHT: &str = "00:00:00";

/// The text and kind that a cell is shown with, if they are not those that it is stored with.
pub fn shown(text: &str, kind: Kind, format: &NumberFormat) -> Option<(String, Kind)> {
    match kind {
        Kind::Number(value) => Some((format.code(value)?, Kind::Text)),
        Kind::Time(days, _) if format.shows_clock() && days >= 1.0 && text.contains('-') => {
            match text.split_once(' ').unwrap_or((text, MIDNIGHT)) {
                (FIRST_DAY, time) if !format.shows_day() => {
                    Some((time.to_owned(), Kind::Time(days, "hh:mm:ss")))
                }
                (date, time) => {
                    Some((format!("{date} {time}"), Kind::Time(days, "yyyy-mm-dd hh:mm:ss")))
                }
            }
        }
        _ => None,
    }
}

/// Carries the value of a merged cell down the rows that it spans. It is not carried across, where it
/// is a heading and no value of the other columns.
#[derive(Default)]
pub struct Merges {
    /// The topmost is last.
    waiting: Vec<Dimensions>,
    open: Vec<(Dimensions, String, Kind)>,
}

impl Merges {
    pub fn new(mut merges: Vec<Dimensions>) -> Self {
        merges.retain(|merge| merge.end.0 > merge.start.0);
        merges.sort_by_key(|merge| Reverse(merge.start));
        Self { waiting: merges, open: Vec::new() }
    }

    /// Takes the data rows in order, so a merge that begins in the header carries nothing.
    pub fn carry(&mut self, row: &mut Row, index: u32) {
        self.open.retain(|(merge, ..)| merge.end.0 >= index);
        for (merge, text, kind) in &self.open {
            row.show(merge.start.1 as usize, text, *kind);
        }
        while let Some(merge) = self.waiting.pop_if(|merge| merge.start.0 <= index) {
            let column = merge.start.1 as usize;
            if let Some(text) = row.cells.get(column).filter(|_| merge.start.0 == index) {
                self.open.push((merge, text.clone(), row.kind(column)));
            }
        }
    }
}
