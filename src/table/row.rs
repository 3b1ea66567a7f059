//! A row of cells, each with what a writer must know about it.

use super::{kind::Kind, typing, xlsx_value};

/// What a cell holds, in a file that has types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// Text, even if it looks like a number.
    Text,
    /// A whole or decimal number.
    Number,
    /// True or false.
    Bool,
    /// A date, a time or both, as in `2024-03-01 13:30:00`.
    Time,
}

/// One row of a table.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub(super) cells: Vec<String>,
    /// May be shorter than `cells`; the rest are untyped.
    pub(super) kinds: Vec<Kind>,
    /// The stored text of the cells that are shown otherwise, with their columns.
    stored: Vec<(usize, String)>,
    /// Cells past the table's last column. They are kept apart so that a new column cannot land on them.
    pub(super) overflow: Vec<String>,
    pub(super) line: usize,
    /// Read from an empty line, with not even delimiters on it.
    pub(super) bare: bool,
}

impl Row {
    /// A row with no cells yet, for a reader of another format to [`push`](Self::push) them.
    pub fn at_line(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    /// Adds a cell as it was read. One with no type and no text is a null.
    pub fn push(&mut self, text: &str, own: Option<Type>) {
        let kind = match own {
            None => Kind::Untyped,
            Some(Type::Text) => Kind::Text,
            Some(Type::Number) => typing::number(text).map_or(Kind::LongNumber, Kind::Number),
            Some(Type::Bool) => typing::truth(text).map_or(Kind::Text, Kind::Bool),
            Some(Type::Time) => xlsx_value::parse_time(text).unwrap_or(Kind::Text),
        };
        self.put(self.cells.len(), text, kind);
    }

    /// The cells: at least one for each header that the table was read with.
    /// A column that was added since has a cell only once it is set.
    pub fn cells(&self) -> &[String] {
        &self.cells
    }

    /// Writes a computed value, growing the row if need be.
    pub fn set(&mut self, column: usize, value: &str) {
        self.stored.retain(|(own, _)| *own != column);
        self.put(column, value, Kind::Set);
    }

    /// Whether this cell was written by [`Self::set`].
    pub fn is_set(&self, column: usize) -> bool {
        self.kind(column) == Kind::Set
    }

    /// What a cell would be without [`Options::as_shown`](super::Options::as_shown).
    pub fn stored(&self, column: usize) -> &str {
        let stored = self.stored.iter().find(|(own, _)| *own == column).map(|(_, text)| text);
        stored.or(self.cells.get(column)).map_or("", String::as_str)
    }

    /// Whether it has text past the table's last column.
    pub fn overflows(&self) -> bool {
        self.overflow.iter().any(|cell| !cell.is_empty())
    }

    /// The row's number as a spreadsheet shows it, or 0 if it belongs to no table.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whether the row holds nothing but white space.
    pub fn is_blank(&self) -> bool {
        self.cells.iter().chain(&self.overflow).all(|cell| cell.trim().is_empty())
    }

    pub(super) fn kind(&self, column: usize) -> Kind {
        self.kinds.get(column).copied().unwrap_or_default()
    }

    pub(super) fn show(&mut self, column: usize, text: &str, kind: Kind) {
        if self.cells[column] != text {
            self.stored.push((column, self.cells[column].clone()));
        }
        self.put(column, text, kind);
    }

    pub(super) fn put(&mut self, column: usize, value: &str, kind: Kind) {
        self.emptied(column).push_str(value);
        if self.kinds.len() <= column {
            self.kinds.resize(column + 1, Kind::Untyped);
        }
        self.kinds[column] = kind;
        self.bare &= value.is_empty();
    }

    /// A cell to write into, with the buffer that it had.
    pub(super) fn emptied(&mut self, column: usize) -> &mut String {
        if self.cells.len() <= column {
            self.cells.resize(column + 1, String::new());
        }
        self.cells[column].clear();
        &mut self.cells[column]
    }

    /// Forgets all but the cells, which a reader is about to write over.
    pub(super) fn restart(&mut self, line: usize) {
        self.kinds.clear();
        self.stored.clear();
        self.overflow.clear();
        self.line = line;
        self.bare = false;
    }

    pub(super) fn fit(&mut self, width: usize) {
        if self.cells.len() > width {
            self.overflow = self.cells.split_off(width);
        }
        self.cells.resize(width, String::new());
    }

    /// The cells as they are written: padded to `width`, then the overflow.
    pub(super) fn written(&self, width: usize) -> impl Iterator<Item = (&str, Kind)> {
        let columns = (0..width.max(self.cells.len())).map(move |column| {
            (self.cells.get(column).map_or("", String::as_str), self.kind(column))
        });
        columns.chain(self.overflow.iter().map(|cell| (cell.as_str(), Kind::Untyped)))
    }
}

impl From<Vec<String>> for Row {
    /// The cells count as read, not as set.
    fn from(cells: Vec<String>) -> Self {
        Self { cells, ..Self::default() }
    }
}
