//! A row of cells, each with what a writer must know about it.

/// What a cell is, beyond its text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Kind {
    /// From delimited text, which has no types.
    #[default]
    Untyped,
    /// Set by the caller, or a text cell in xlsx: it must never turn into a formula.
    Text,
    /// From delimited text, where it had the guard's apostrophe.
    Guarded,
    Number(f64),
    Bool(bool),
    /// Days in the 1900 date system, and the number format that shows them.
    Time(f64, &'static str),
    /// `#N/A` and the like.
    Error,
}

/// One row of a table.
#[derive(Clone, Debug, Default)]
pub struct Row {
    pub(super) cells: Vec<String>,
    /// May be shorter than `cells`; the rest are untyped.
    pub(super) kinds: Vec<Kind>,
    /// Cells past the table's last column. They are kept apart so that a new column cannot land on them.
    pub(super) overflow: Vec<String>,
    pub(super) line: usize,
    /// Read from an empty line, with not even delimiters on it.
    pub(super) bare: bool,
}

impl Row {
    /// The cells: at least one for each header that the table was read with.
    /// A column that was added since has a cell only once it is set.
    pub fn cells(&self) -> &[String] {
        &self.cells
    }

    /// Writes a computed value, growing the row if need be.
    pub fn set(&mut self, column: usize, value: &str) {
        self.put(column, value, Kind::Text);
    }

    /// The row's number as a spreadsheet shows it, or 0 if it belongs to no table.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whether the row holds nothing but white space.
    pub fn is_blank(&self) -> bool {
        self.cells.iter().chain(&self.overflow).all(|cell| cell.trim().is_empty())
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
            (
                self.cells.get(column).map_or("", String::as_str),
                self.kinds.get(column).copied().unwrap_or_default(),
            )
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
