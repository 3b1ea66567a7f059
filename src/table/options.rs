//! What a user can say about a file.

use serde::Deserialize;

/// How to read a table. What is left out is taken from the file.
///
/// ```
/// use showtell::table::{Header, Options, Table};
///
/// let mut options = Options::default();
/// options.encoding = Some("windows-1252".into());
/// options.header = Header::None;
/// let table = Table::read(&b"Kurt,G\xF6del\n"[..], &options)?;
/// assert_eq!(table.layout.headers(), ["A", "B"]);
/// assert_eq!(table.rows[0].cells(), ["Kurt", "Gödel"]);
/// # Ok::<(), showtell::table::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TableOptions"))]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// A label such as `windows-1252`, for text without a byte order mark. UTF-8 by default.
    #[cfg_attr(test, ts(optional))]
    pub encoding: Option<String>,
    /// The character between the cells of a text file.
    #[cfg_attr(test, ts(optional))]
    pub delimiter: Option<char>,
    /// The name of a sheet in an xlsx workbook.
    #[cfg_attr(test, ts(optional))]
    pub sheet: Option<String>,
    /// Which row names the columns.
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub header: Header,
    /// Whether to neither put an apostrophe before a value that a spreadsheet would run, nor take
    /// one off when reading.
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub no_guard: bool,
    /// Whether to read a workbook's cells as the sheet shows them, where their stored values would mislead:
    /// `00501` under a format of zeros, midnight in a column of times, and merged cells.
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub as_shown: bool,
}

/// Which row names the columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Header {
    /// The first row below any title.
    #[default]
    Auto,
    /// Every row is data, and the columns are called A, B, C and so on.
    None,
    /// This row, counted from 1.
    Row(usize),
}

impl Header {
    /// The rows that are known to be neither header nor data.
    pub(super) fn rows_above(self) -> usize {
        match self {
            Self::Row(line) => line.saturating_sub(1),
            Self::Auto | Self::None => 0,
        }
    }
}
