//! A job as spreadsheet formulas for its first row.

mod general;
mod short;

use super::{
    ExportError, ExportOptions, Separator, Target,
    job::{Cells, Column, Job},
    nesting,
    notes::Checked,
};

// Excel's limits.
const MAX_LENGTH: usize = 8_192;
const MAX_DEPTH: usize = 64;
const MAX_LENGTH_IN_SHEETS: usize = 50_000;
/// A string holds 255 UTF-16 units, and a character may take two.
const MAX_STRING: usize = 127;

/// A tenth of a second, added to a time that floating point may have left just short of a whole
/// second. Calc would write the second before.
const NUDGE: &str = "+1E-6";

#[derive(Clone, Copy)]
struct Notation {
    target: Target,
    separator: char,
    /// Whether the spreadsheet may be taken to have a decimal point, and English codes and names
    /// for dates. One that needs semicolons has not.
    is_english: bool,
}

impl Notation {
    /// Why the spreadsheet would not take this code, if it would not.
    fn objection(self, code: &str) -> Option<&'static str> {
        let length = code.encode_utf16().count();
        if code.contains('\0') {
            Some("a formula cannot hold a null character")
        } else if self.target == Target::Sheets {
            (length > MAX_LENGTH_IN_SHEETS)
                .then_some("the formula would pass the 50,000 characters that Google Sheets allows")
        } else if length > MAX_LENGTH {
            Some("the formula would pass the 8,192 characters that Excel allows")
        } else if nesting(code) > MAX_DEPTH {
            Some("the formula would pass the 64 levels of nesting that Excel allows")
        } else {
            None
        }
    }

    fn call(self, name: &str, arguments: &[&str]) -> String {
        format!("{name}({})", arguments.join(&self.separator.to_string()))
    }
}

/// The parts of a constant. Line breaks and tabs are spelled out, or pasting the formula would
/// spread it over cells.
fn strings(text: &str) -> Vec<String> {
    let is_spelled = |c: &char| c.is_control() && *c != '\0';
    let (chars, mut parts) = (Vec::from_iter(text.chars()), Vec::new());
    for run in chars.chunk_by(|a, b| !is_spelled(a) && !is_spelled(b)) {
        parts.extend(run.chunks(MAX_STRING).map(|piece| match piece {
            [c] if is_spelled(c) => format!("UNICHAR({})", u32::from(*c)),
            _ => format!("\"{}\"", String::from_iter(piece).replace('"', "\"\"")),
        }));
    }
    parts
}

const ROW_UNDER_HEADER: usize = 2;

/// An input of a formula.
struct Reference {
    cell: String,
    /// The cell's text, which is what Showtell reads for a date, a time or a number with zeros before it.
    text: String,
    /// Whether a number in it would be a date or a time.
    may_be_dated: bool,
}

impl Reference {
    fn new(cell: String, cells: Cells, notation: Notation) -> Self {
        let may_be_dated = !cells.has_numeral;
        let zeros = |width| notation.call("TEXT", &[&cell, &format!("\"{}\"", "0".repeat(width))]);
        let shown = match may_be_dated && cells.has_date_or_time() {
            true => Some(iso_text(&cell, cells, notation)),
            false => cells.padded_to.map(zeros),
        };
        let text = match shown {
            Some(shown) => notation.call("IF", &[&format!("ISNUMBER({cell})"), &shown, &cell]),
            None => cell.clone(),
        };
        Self { cell, text, may_be_dated }
    }
}

/// A real date or time in the layouts that its column has.
fn iso_text(cell: &str, cells: Cells, notation: Notation) -> String {
    let digits =
        |function: &str| notation.call("TEXT", &[&format!("{function}({cell})"), "\"00\""]);
    let [date, time, moment] = if notation.is_english {
        let nudged = format!("{cell}{}", if notation.target == Target::Calc { NUDGE } else { "" });
        [(cell, "yyyy-mm-dd"), (cell, "hh:mm:ss"), (&nudged, "yyyy-mm-dd hh:mm:ss")]
            .map(|(value, mask)| notation.call("TEXT", &[value, &format!("\"{mask}\"")]))
    } else {
        let date = ["YEAR", "MONTH", "DAY"].map(digits).join("&\"-\"&");
        let time = ["HOUR", "MINUTE", "SECOND"].map(digits).join("&\":\"&");
        let moment = format!("{date}&\" \"&{time}");
        [date, time, moment]
    };
    let dated = match (cells.has_date, cells.has_moment) {
        (true, true) => notation.call("IF", &[&format!("{cell}=INT({cell})"), &date, &moment]),
        (true, false) => date,
        (false, true) => moment,
        (false, false) => return time,
    };
    if cells.has_time { notation.call("IF", &[&format!("{cell}<1"), &time, &dated]) } else { dated }
}

fn column_letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

fn address(column: usize, row: usize) -> String {
    format!("{}{row}", column_letters(column))
}

fn formula(
    column: &Column,
    row: usize,
    notation: Notation,
    checked: &mut Checked,
) -> Result<String, ExportError> {
    let places = column.places.iter().zip(&column.cells);
    let inputs: Vec<_> = places
        .map(|(&place, &cells)| Reference::new(address(place, row), cells, notation))
        .collect();
    let short = column.is_checkable.then(|| short::formula(column, &inputs, notation)).flatten();
    checked.add(column, short.is_some());
    short.map_or_else(|| general::formula(column, &inputs, notation), Ok)
}

/// With tabs between them, so that they can be pasted side by side.
pub fn formulas(
    job: &Job,
    target: Target,
    &ExportOptions { separator, first_row, .. }: &ExportOptions,
    checked: &mut Checked,
) -> Result<String, ExportError> {
    let usual = if target == Target::Calc { Separator::Semicolon } else { Separator::Comma };
    let notation = Notation {
        target,
        separator: if separator.unwrap_or(usual) == Separator::Comma { ',' } else { ';' },
        is_english: separator != Some(Separator::Semicolon),
    };
    let (row, mut formulas) = (first_row.map_or(ROW_UNDER_HEADER, usize::from), Vec::new());
    for column in &job.columns {
        formulas.push(formula(column, row, notation, checked)?);
    }
    let cells: Vec<_> = job.columns.iter().map(|column| address(column.place, row)).collect();
    let paste = format!("Paste into {} and fill down.", cells.join(", "));
    checked.remarks.push(paste);
    if first_row.is_none() {
        checked.remarks.push(format!("The data is taken to start in row {row}."));
    }
    Ok(formulas.join("\t"))
}
