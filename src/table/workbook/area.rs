//! Places and rectangles of a sheet, and their names, such as `B2` and `$A:$C`.

use std::fmt;

use crate::table::{layout::letters, limits};

/// A row and a column, counted from 0.
pub type Place = (u32, u32);

const ALPHABET: u32 = 26;

pub fn name((row, column): Place) -> String {
    format!("{}{}", letters(column as usize), row + 1)
}

/// The row and the column that a name gives. `B` has no row, and `2` no column.
fn corner(name: &str) -> Option<(Option<u32>, Option<u32>)> {
    let name = name.trim_start_matches('$');
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
    let column = letters.bytes().try_fold(0_u32, |sum, letter| {
        let sum = sum * ALPHABET + u32::from(letter.to_ascii_uppercase() - b'A') + 1;
        (sum as usize <= limits::COLUMNS).then_some(sum)
    })?;
    let row = match digits.trim_start_matches('$') {
        "" => None,
        digits => Some(digits.parse::<u32>().ok()?.checked_sub(1)?),
    };
    Some((row, column.checked_sub(1)))
}

pub fn place(name: &str) -> Option<Place> {
    let (row, column) = corner(name)?;
    row.zip(column)
}

/// Its edges are part of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub top: u32,
    pub left: u32,
    pub bottom: u32,
    pub right: u32,
}

impl Area {
    pub fn between(a: Place, b: Place) -> Self {
        Self { top: a.0.min(b.0), left: a.1.min(b.1), bottom: a.0.max(b.0), right: a.1.max(b.1) }
    }

    pub fn parse(name: &str) -> Option<Self> {
        let Some((first, last)) = name.split_once(':') else {
            return place(name).map(|place| Self::between(place, place));
        };
        let (last_row, last_column) = (limits::XLSX_ROWS as u32 - 1, limits::COLUMNS as u32 - 1);
        let ((top, left), (bottom, right)) = (corner(first)?, corner(last)?);
        Some(Self::between(
            (top.unwrap_or(0), left.unwrap_or(0)),
            (bottom.unwrap_or(last_row), right.unwrap_or(last_column)),
        ))
    }

    pub fn including(self, (row, column): Place) -> Self {
        Self::between(
            (self.top.min(row), self.left.min(column)),
            (self.bottom.max(row), self.right.max(column)),
        )
    }

    /// As in `$A$1:$C$9`.
    pub fn absolute(&self) -> String {
        let corner = |row: u32, column: u32| format!("${}${}", letters(column as usize), row + 1);
        format!("{}:{}", corner(self.top, self.left), corner(self.bottom, self.right))
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", name((self.top, self.left)), name((self.bottom, self.right)))
    }
}
