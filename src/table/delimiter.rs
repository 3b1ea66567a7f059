//! Finds the delimiter. It has to split the header: a comma that only data rows hold is part of their text.

use std::{cmp::Reverse, iter::from_fn};

use encoding_rs::UTF_8;

use super::{Error, Header, Row, header, limits, records::Records};

/// The last wins a tie: it is the least likely to be part of a cell.
const DELIMITERS: [u8; 4] = *b",|;\t";

/// The delimiter that fits the start of a file best, or none if the table has one column.
pub fn detect(sample: &[u8], header: Header) -> Option<u8> {
    // With no delimiter, a row of too many columns would pass for one long header.
    let is_too_wide = |&delimiter: &u8| {
        let first = Records::new(sample, UTF_8, Some(delimiter)).read(&mut Row::default());
        matches!(first, Err(Error::TooWide { .. }))
    };
    if let Some(delimiter) = DELIMITERS.into_iter().find(is_too_wide) {
        return Some(delimiter);
    }
    let scored = DELIMITERS.iter().filter_map(|&delimiter| {
        let rows =
            split(sample, delimiter, header.rows_above().saturating_add(limits::SAMPLE_ROWS));
        let (titles, table) = rows.split_at(header::position(&rows, header)?);
        let plausible = match header {
            Header::None => splits_data(table, delimiter),
            Header::Row(_) => splits_header(&table[0]),
            Header::Auto => {
                splits_header(&table[0]) && (delimiter == b'\t' || are_titles(titles, table))
            }
        };
        plausible.then(|| (score(table), delimiter))
    });
    scored.max_by_key(|&(score, _)| score).map(|(_, delimiter)| delimiter)
}

/// The first rows, up to any error: the sample may stop in mid-row, and the delimiter may be wrong.
fn split(sample: &[u8], delimiter: u8, count: usize) -> Vec<Row> {
    let mut records = Records::new(sample, UTF_8, Some(delimiter));
    let rows = from_fn(|| {
        let mut row = Row::default();
        records.read(&mut row).ok()?.then_some(row)
    });
    rows.take(count).collect()
}

/// Best is the most rows that fit under the first, then the fewest cells that look torn, then the most columns.
fn score(table: &[Row]) -> (usize, Reverse<usize>, usize) {
    let width = table[0].cells.len();
    let fitting = table.iter().filter(|row| (2..=width).contains(&row.cells.len())).count();
    let torn = table
        .iter()
        .flat_map(Row::cells)
        .filter(|cell| cell.starts_with(' ') || cell.contains('"'))
        .count();
    (fitting, Reverse(torn), width)
}

/// `Name (last, first)` is one header.
fn splits_header(header: &Row) -> bool {
    let unclosed = |cell: &String| cell.contains('(') && !cell.contains(')');
    header.cells.len() > 1 && !(is_prose(header) && header.cells.iter().any(unclosed))
}

/// With no header to go by, the first row or most rows must be split, and not as prose is.
fn splits_data(table: &[Row], delimiter: u8) -> bool {
    let is_split = |row: &Row| row.cells.len() > 1 && (delimiter == b'\t' || !is_prose(row));
    is_split(&table[0]) || 2 * table.iter().filter(|row| is_split(row)).count() > table.len()
}

/// Whether a space follows every delimiter, as in `Byron, Ada`.
fn is_prose(row: &Row) -> bool {
    row.cells.iter().skip(1).all(|cell| cell.starts_with(' '))
}

/// A line with no delimiter may as well be the header of one column, so it takes evidence to call it a title.
fn are_titles(titles: &[Row], table: &[Row]) -> bool {
    let padded = |row: &Row| row.cells.len() > 1 && row.cells.last().is_some_and(String::is_empty);
    if titles.iter().all(Row::is_blank) || titles.iter().any(padded) {
        return true;
    }
    let (head, body) = (&table[0], &table[1..]);
    let has_digit = |cell: &String| cell.contains(|c: char| c.is_ascii_digit());
    let names_numbers = |column: usize| {
        let mut below = body
            .iter()
            .filter_map(|row| row.cells.get(column))
            .filter(|cell| !cell.is_empty())
            .peekable();
        !has_digit(&head.cells[column]) && below.peek().is_some() && below.all(has_digit)
    };
    let recurs =
        body.iter().any(|row| row.cells.contains(&head.cells[0])) && !head.cells[0].is_empty();
    let like_a_header = header::is_labels(head) && !is_prose(head) && !recurs;
    like_a_header
        && (titles.last().is_some_and(header::sets_apart)
            || body.iter().any(padded)
            || (0..head.cells.len()).any(names_numbers))
}
