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
    /// The source or the sink failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The file has no filled row.
    #[error("the table is empty: it needs at least one filled row")]
    Empty,
    /// The file is of another kind, such as PDF or gzip.
    #[error(
        "this is not a CSV, TSV or xlsx file: unpack it if it is compressed, or save it in one of those formats"
    )]
    Binary,
    /// The file is an `.xls` workbook, or has a password.
    #[error(
        "this is an old .xls workbook, or one with a password: save it as xlsx or CSV, with no password"
    )]
    OldWorkbook,
    /// The file is a zip archive, but no sound workbook.
    #[error(
        "this file cannot be read as an xlsx workbook ({0}): open it in a spreadsheet and save it as xlsx or CSV"
    )]
    BadWorkbook(String),

    /// The options name an encoding that does not exist.
    #[error(
        "there is no encoding called {0:?}: set one such as utf-8, windows-1252, utf-16le or shift_jis"
    )]
    UnknownEncoding(String),
    /// A row is not in the encoding that the file is read with.
    #[error(
        "row {line} is not {encoding} text, so the file has another encoding: \
         set the encoding (often windows-1252 or utf-16le), or save the file as CSV UTF-8"
    )]
    Encoding { line: usize, encoding: &'static str },
    /// A value cannot be written in the file's encoding.
    #[error(
        "row {line} has a character that the file's encoding, {encoding}, lacks: \
         write xlsx instead, or save the input as CSV UTF-8"
    )]
    Unencodable { line: usize, encoding: &'static str },
    /// The options name a character that cannot be a delimiter.
    #[error(
        "{0:?} cannot be the delimiter: set an ASCII character other than a quote or a line break"
    )]
    BadDelimiter(char),
    /// A quoted cell does not end.
    #[error(
        "row {line} opens a quote (\") that is not closed at the end of a cell: close it or remove it"
    )]
    UnclosedQuote { line: usize },

    /// The options name a header row that the table lacks.
    #[error(
        "there is no row {0} to take the headers from: set the header row to one in the table, counting from 1"
    )]
    MissingHeaderRow(usize),
    /// No column has this name.
    #[error(
        "there is no column {name:?}: the headers are {}. If those are not the headers, set the header row or the delimiter",
        list(.headers)
    )]
    MissingColumn { name: String, headers: Vec<String> },
    /// Several columns have this name.
    #[error("more than one column is called {0:?}: rename all but one")]
    DuplicateColumn(String),
    /// The options must name one of these sheets.
    #[error("this workbook has several sheets: set the sheet to one of {}", list(.0))]
    SeveralSheets(Vec<String>),
    /// The options name a sheet that the workbook lacks.
    #[error("there is no sheet {name:?}: set the sheet to one of {}", list(.sheets))]
    MissingSheet { name: String, sheets: Vec<String> },

    /// A row has too many columns.
    #[error(
        "row {line} has more than {} columns: check the delimiter, or remove columns",
        limits::COLUMNS
    )]
    TooWide { line: usize },
    /// A row has too many bytes.
    #[error(
        "row {line} is longer than {} MiB: look there for a quote (\") that is not closed",
        limits::ROW_BYTES >> 20
    )]
    TooLong { line: usize },
    /// The table is too large to hold in memory.
    #[error("the table has more than {} million cells: split it into smaller files", limits::CELLS / 1_000_000)]
    TooManyCells,
    /// A cell lies far from the rest of its sheet.
    #[error(
        "the sheet is nearly empty but reaches row {line} and column {column}: delete the stray cells far from the table"
    )]
    StrayCell { line: u64, column: String },
    /// The workbook has too many bytes.
    #[error(
        "this workbook is over {} MiB, or over {} MiB unpacked: save the sheet as CSV",
        limits::XLSX_BYTES >> 20,
        limits::INFLATED_BYTES >> 20
    )]
    WorkbookTooLarge,
    /// A row exceeds one of xlsx's limits.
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
