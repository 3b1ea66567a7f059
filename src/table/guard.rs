//! Tells which values a spreadsheet would run when it opens delimited text.

use super::{Row, kind::Kind};

/// What phone numbers and amounts hold besides digits. No function, link or command can be spelled with it.
const NUMBER_MARKS: &str = " \u{A0}\u{202F}.,'’()-/%$€£¥₹₩₽₺₪¢";

pub fn would_run(value: &str) -> bool {
    match value.as_bytes() {
        [b'=' | b'@' | b'\t' | b'\r', ..] => true,
        [b'-'] => false,
        [b'+' | b'-', ..] => !is_number(&value[1..]),
        _ => false,
    }
}

/// Reads the values of an earlier run as they were meant. They get their apostrophe back when written.
pub fn take_off(row: &mut Row) {
    for column in 0..row.cells.len() {
        if let Some(value) = row.cells[column].strip_prefix('\'').filter(|rest| would_run(rest)) {
            let value = value.to_owned();
            row.put(column, &value, Kind::Guarded);
        }
    }
}

/// Whether what follows a sign is an amount, or a phone number with perhaps an extension.
fn is_number(text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let stem = text.trim_end_matches(is_digit).trim_end();
    let number =
        ["ext.", "ext", "x"].into_iter().find_map(|mark| stem.strip_suffix(mark)).unwrap_or(text);
    number.contains(is_digit)
        && (number.chars().all(|c| is_digit(c) || NUMBER_MARKS.contains(c))
            || text.parse::<f64>().is_ok())
}
