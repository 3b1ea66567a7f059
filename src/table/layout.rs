//! Everything about a table except its data rows.

use std::{iter::successors, sync::Arc};

use encoding_rs::{Encoding, UTF_8};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Error, Row, Type,
    book::Book,
    kind::Kind,
    typing::{self, Model},
};

/// A kind of file. `Csv` stands for any delimiter but the tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Text with commas, semicolons or the like between its cells.
    Csv,
    /// Text with tabs between its cells.
    Tsv,
    /// An Excel workbook.
    Xlsx,
}

impl Format {
    /// The format that a file extension stands for, in any letter case, with or without its dot.
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.trim_start_matches('.').to_ascii_lowercase().as_str() {
            "csv" => Some(Self::Csv),
            "tsv" | "tab" => Some(Self::Tsv),
            "xlsx" => Some(Self::Xlsx),
            _ => None,
        }
    }
}

/// How delimited text is spelled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dialect {
    pub delimiter: u8,
    /// Whether a first line such as `sep=;` names the delimiter.
    pub sep_line: bool,
    pub encoding: &'static Encoding,
    pub bom: bool,
    pub ending: &'static str,
}

impl Dialect {
    pub fn plain(delimiter: u8) -> Self {
        Self { delimiter, sep_line: false, encoding: UTF_8, bom: false, ending: "\n" }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Origin {
    Text(Dialect),
    Sheet(Arc<Book>),
}

/// A table's headers, and what is needed to write it as it came.
#[derive(Clone, Debug)]
pub struct Layout {
    pub(super) titles: Vec<Row>,
    pub(super) header: Row,
    pub(super) has_header: bool,
    pub(super) origin: Origin,
    pub(super) notes: Vec<String>,
    pub(super) guards: bool,
    /// Whether text gets a byte order mark if Excel needs one.
    pub(super) marks: bool,
    /// For each column, how its cells are stored. It may be shorter than the header.
    pub(super) models: Vec<Vec<Model>>,
}

impl Layout {
    /// A header and nothing else.
    pub(super) fn new(header: Row, origin: Origin) -> Self {
        Self {
            titles: Vec::new(),
            header,
            has_header: true,
            origin,
            notes: Vec::new(),
            guards: true,
            marks: false,
            models: Vec::new(),
        }
    }

    /// The names of the columns: A, B, C and so on when the table has no header.
    pub fn headers(&self) -> &[String] {
        self.header.cells()
    }

    /// Whether a row of the file names the columns.
    pub fn has_header(&self) -> bool {
        self.has_header
    }

    /// The one column with exactly this header or, failing that, with this header but for letter case and outer spaces.
    pub fn column(&self, name: &str) -> Result<usize, Error> {
        match matching(self.headers(), name)[..] {
            [column] => Ok(column),
            [] => Err(Error::MissingColumn {
                name: name.to_owned(),
                headers: self.headers().to_vec(),
            }),
            _ => Err(Error::DuplicateColumn(name.to_owned())),
        }
    }

    /// Adds a column after the last one, and returns its index.
    pub fn add_column(&mut self, name: &str) -> usize {
        let column = self.headers().len();
        self.header.set(column, name);
        column
    }

    /// Sets whether delimited text gets an apostrophe before a value that a spreadsheet would run.
    pub fn set_guard(&mut self, guards: bool) {
        self.guards = guards;
    }

    /// Gives UTF-8 text a byte order mark if Excel would misread it without one. To know that, a writer
    /// holds all of the text until it is finished.
    pub fn mark_for_excel(&mut self) {
        self.marks = true;
    }

    /// The number format of a column's cells, such as `0.00`, `General`, or `@` for text. A column has
    /// none if it is empty, or if its file has no types.
    pub fn number_format(&self, column: usize) -> Option<&str> {
        Some(&self.models(column).first()?.format)
    }

    /// Says what the values that are set in a column are, unless its own cells say so.
    pub fn suggest_number_format(&mut self, column: usize, format: &str) {
        self.models.resize(self.models.len().max(column + 1), Vec::new());
        if self.models[column].is_empty() {
            self.models[column].push(Model { format: format.to_owned(), style: None });
        }
    }

    /// The type of a cell, or none for a null. A value that was set has its column's type if it reads as one.
    pub fn cell_type(&self, row: &Row, column: usize) -> Option<Type> {
        let text = row.cells.get(column)?;
        let kind = match row.kind(column) {
            Kind::Set => {
                typing::typed(self.models(column), text).map_or(Kind::Set, |(kind, _)| kind)
            }
            kind => kind,
        };
        match kind {
            Kind::Untyped | Kind::Set if text.is_empty() => None,
            // Such as a postcode, which only its format makes what it is.
            Kind::Number(_) if row.is_set(column) && typing::number(text).is_none() => {
                Some(Type::Text)
            }
            Kind::Number(_) | Kind::LongNumber => Some(Type::Number),
            Kind::Bool(_) => Some(Type::Bool),
            Kind::Time(..) => Some(Type::Time),
            _ => Some(Type::Text),
        }
    }

    pub(super) fn models(&self, column: usize) -> &[Model] {
        self.models.get(column).map_or(&[], Vec::as_slice)
    }

    /// The format that the table was read from.
    pub fn format(&self) -> Format {
        match &self.origin {
            Origin::Text(dialect) if dialect.delimiter == b'\t' => Format::Tsv,
            Origin::Text(_) => Format::Csv,
            Origin::Sheet(_) => Format::Xlsx,
        }
    }

    /// What the user should be told about how the file was read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether [`Writer::new`](super::Writer::new) writes all that the input held. A workbook needs
    /// [`Writer::in_place`](super::Writer::in_place) for that.
    pub fn is_lossless(&self) -> bool {
        self.format() != Format::Xlsx
    }
}

/// Where `wanted` is among `names`: exactly, or else ignoring letter case and outer spaces.
pub(super) fn matching(names: &[String], wanted: &str) -> Vec<usize> {
    let exact: Vec<usize> = names.iter().positions(|name| name == wanted).collect();
    if !exact.is_empty() {
        return exact;
    }
    let wanted = wanted.trim().to_lowercase();
    names.iter().positions(|name| name.trim().to_lowercase() == wanted).collect()
}

/// A column's name in a spreadsheet: A to Z, then AA.
pub(super) fn letters(column: usize) -> String {
    let places: Vec<usize> = successors(Some(column), |&rest| (rest / 26).checked_sub(1)).collect();
    places.iter().rev().map(|&place| char::from(b'A' + (place % 26) as u8)).collect()
}
