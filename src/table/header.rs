//! Finds the row where a table starts, below any title.

use super::{Header, Row};

/// How far below the first filled row a header is looked for.
const TITLE_ROWS: usize = 20;

/// The index of the header among the first rows of a file; with no header, that of the first filled row.
pub fn position(rows: &[Row], header: Header) -> Option<usize> {
    let first = rows.iter().position(|row| !row.is_blank());
    match header {
        Header::Row(line) => line.checked_sub(1).filter(|&index| index < rows.len()),
        Header::None => first,
        Header::Auto => {
            let first = first?;
            let mut later = first + 1..rows.len().min(first + TITLE_ROWS);
            Some(
                later
                    .rfind(|&at| is_below_title(&rows[first..at], &rows[at], &rows[at + 1..]))
                    .unwrap_or(first),
            )
        }
    }
}

/// Whether `row` is a header and all `above` it a title. A header is wider than its title; but so is a data row
/// under a header with unnamed columns, so width alone settles nothing.
fn is_below_title(above: &[Row], row: &Row, below: &[Row]) -> bool {
    let title_width = above.iter().map(width).max().unwrap_or(0);
    if width(row) <= title_width {
        return false;
    }
    let count = |rows: &[Row], over: usize| rows.iter().filter(|row| width(row) > over).count();
    let stays_wide = 2 * count(below, title_width) > count(below, 0);
    let short_title = title_width == 1 && count(above, 0) <= 2;
    if above.last().is_some_and(sets_apart) {
        return stays_wide || (short_title && is_labels(row));
    }
    let indent = |row: &Row| row.cells.iter().take_while(|cell| cell.trim().is_empty()).count();
    let wordy = filled(&above[0]).any(|cell| cell.contains(' '));
    // An indented first row is a header over an unnamed index column.
    title_width == 1
        && indent(&above[0]) <= indent(row)
        && is_labels(row)
        && (stays_wide || (short_title && wordy))
}

/// Whether every filled cell could name a column: words and years can, other numbers and addresses cannot.
pub fn is_labels(row: &Row) -> bool {
    let is_year = |cell: &str| matches!(cell.parse::<u16>(), Ok(1900..=2100));
    let is_word =
        |cell: &str| cell.contains(char::is_alphabetic) || !cell.contains(char::is_numeric);
    filled(row).any(is_word)
        && filled(row).all(|cell| is_year(cell) || (is_word(cell) && !cell.contains('@')))
}

/// Whether this row, just above a header, shows that it is no part of the table.
pub fn sets_apart(row: &Row) -> bool {
    row.is_blank() || is_comment(row)
}

/// A line such as `# Exported on March 1, 2024`, as opposed to the header `# of items,name`.
fn is_comment(row: &Row) -> bool {
    row.cells.split_first().is_some_and(|(first, rest)| {
        first.starts_with('#') && rest.iter().all(|cell| cell.is_empty() || cell.starts_with(' '))
    })
}

fn width(row: &Row) -> usize {
    if is_comment(row) { 1 } else { filled(row).count() }
}

fn filled(row: &Row) -> impl Iterator<Item = &str> {
    row.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
}
