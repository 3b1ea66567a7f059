//! What can go wrong, in words that suit both a terminal and a page.

use itertools::Itertools;

use super::limits;

/// A message lists so many headers or sheets, and so much of each.
const LISTED_NAMES: usize = 30;
const LISTED_CHARS: usize = 80;

/// Why a table cannot be read or written. A `line` is a row's number as a spreadsheet shows it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("the table is empty: it needs at least one filled row")]
    Empty,
    #[error(
        "this is not a CSV, TSV or xlsx file: unpack it if it is compressed, or save it in one of those formats"
    )]
    Binary,
    #[error(
        "this is an old .xls workbook, or one with a password: save it as xlsx or CSV, with no password"
    )]
    OldWorkbook,
    #[error(
        "this file cannot be read as an xlsx workbook ({0}): open it in a spreadsheet and save it as xlsx or CSV"
    )]
    BadWorkbook(String),

    #[error(
        "there is no encoding called {0:?}: set one such as utf-8, windows-1252, utf-16le or shift_jis"
    )]
    UnknownEncoding(String),
    #[error(
        "row {line} is not {encoding} text, so the file has another encoding: \
         set the encoding (often windows-1252 or utf-16le), or save the file as CSV UTF-8"
    )]
    Encoding { line: usize, encoding: &'static str },
    #[error(
        "row {line} has a character that the file's encoding, {encoding}, lacks: \
         write xlsx instead, or save the input as CSV UTF-8"
    )]
    Unencodable { line: usize, encoding: &'static str },
    #[error(
        "{0:?} cannot be the delimiter: set an ASCII character other than a quote or a line break"
    )]
    BadDelimiter(char),
    #[error(
        "row {line} opens a quote (\") that is not closed at the end of a cell: close it or remove it"
    )]
    UnclosedQuote { line: usize },

    #[error(
        "there is no row {0} to take the headers from: set the header row to one in the table, counting from 1"
    )]
    MissingHeaderRow(usize),
    #[error(
        "there is no column {name:?}: the headers are {}. If those are not the headers, set the header row or the delimiter",
        list(.headers)
    )]
    MissingColumn { name: String, headers: Vec<String> },
    #[error("more than one column is called {0:?}: rename all but one")]
    DuplicateColumn(String),
    #[error("this workbook has several sheets: set the sheet to one of {}", list(.0))]
    SeveralSheets(Vec<String>),
    #[error("there is no sheet {name:?}: set the sheet to one of {}", list(.sheets))]
    MissingSheet { name: String, sheets: Vec<String> },

    #[error(
        "row {line} has more than {} columns: check the delimiter, or remove columns",
        limits::COLUMNS
    )]
    TooWide { line: usize },
    #[error(
        "row {line} is longer than {} MiB: look there for a quote (\") that is not closed",
        limits::ROW_BYTES >> 20
    )]
    TooLong { line: usize },
    #[error("the table has more than {} million cells: split it into smaller files", limits::CELLS / 1_000_000)]
    TooManyCells,
    #[error(
        "the sheet is nearly empty but reaches row {line} and column {column}: delete the stray cells far from the table"
    )]
    StrayCell { line: u64, column: String },
    #[error(
        "this workbook is over {} MiB, or over {} MiB unpacked: save the sheet as CSV",
        limits::XLSX_BYTES >> 20,
        limits::INFLATED_BYTES >> 20
    )]
    WorkbookTooLarge,
    #[error("row {line} does not fit in an xlsx file ({cause}): write CSV instead")]
    UnfitForXlsx { line: usize, cause: String },
}

pub(super) fn list(names: &[String]) -> String {
    let quoted = |name: &String| match name.char_indices().nth(LISTED_CHARS) {
        Some((end, _)) => format!("{:?}…", &name[..end]),
        None => format!("{name:?}"),
    };
    let listed = names.iter().take(LISTED_NAMES).map(quoted).join(", ");
    match names.len().saturating_sub(LISTED_NAMES) {
        0 => listed,
        more => format!("{listed} and {more} more"),
    }
}
