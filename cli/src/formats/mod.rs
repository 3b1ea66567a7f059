//! The files that tables come in: those of the library, and JSON Lines and Parquet.

mod file_reader;
mod format;
mod input;
mod json_lines;
mod output;
mod parquet;

use std::collections::BTreeSet;

use anyhow::ensure;
use showtell::table::{Layout, Row, Table};

pub use self::{
    format::Format,
    input::{Input, Rows},
    output::Output,
};

/// Number formats that say what a column holds, as a workbook's would.
const NUMBERS: &str = "General";
const TIMES: &str = "yyyy-mm-dd";
pub const TEXTS: &str = "@";

/// From each column's name and number format.
fn layout_of(columns: Vec<(String, Option<&str>)>) -> Layout {
    let (names, formats): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let mut layout = Table::new(names, Vec::new()).layout;
    for (column, format) in formats.into_iter().enumerate() {
        format.inspect(|format| layout.suggest_number_format(column, format));
    }
    layout
}

/// The names of the columns, for a format that knows them by nothing else.
fn keys(layout: &Layout) -> anyhow::Result<Vec<String>> {
    let key = |(at, name): (usize, &String)| match name.as_str() {
        "" => format!("Column {}", at + 1),
        _ => name.clone(),
    };
    let (keys, mut seen) =
        (layout.headers().iter().enumerate().map(key).collect::<Vec<_>>(), BTreeSet::new());
    for key in &keys {
        ensure!(seen.insert(key), "more than one column is called {key:?}: rename all but one");
    }
    Ok(keys)
}

/// A column that was added has a cell only once it is set.
pub fn cell(row: &Row, column: usize) -> &str {
    row.cells().get(column).map_or("", String::as_str)
}

fn check_width(row: &Row) -> anyhow::Result<()> {
    ensure!(
        !row.overflows(),
        "row {} has more cells than there are headers: write CSV instead",
        row.line()
    );
    Ok(())
}
