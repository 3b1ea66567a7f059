//! A table held in memory.

use std::io::Read;

use super::{
    Error, Format, Layout, Options, Reader, Row, Writer,
    layout::{Dialect, Origin},
    limits,
};

/// A layout and all its data rows.
///
/// ```
/// use showtell::table::{Format, Options, Table};
///
/// let table = Table::read("Town,Code\nHoltsville,00501\n".as_bytes(), &Options::default())?;
/// assert_eq!(table.layout.headers(), ["Town", "Code"]);
///
/// let workbook = table.to_bytes(Format::Xlsx)?;
/// let again = Table::read(workbook.as_slice(), &Options::default())?;
/// assert_eq!(again.layout.format(), Format::Xlsx);
/// assert_eq!(again.rows[0].cells(), ["Holtsville", "00501"]);
/// # Ok::<(), showtell::table::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    /// The headers, and how the file was written.
    pub layout: Layout,
    /// The rows below the header.
    pub rows: Vec<Row>,
}

impl Table {
    /// A table that came from no file. It counts as plain CSV, and its rows are numbered from 2.
    pub fn new(headers: Vec<String>, mut rows: Vec<Row>) -> Self {
        let width = rows.iter().map(|row| row.cells.len()).fold(headers.len(), usize::max);
        let mut header = Row::from(headers);
        for (index, row) in std::iter::once(&mut header).chain(&mut rows).enumerate() {
            row.fit(width);
            row.line = index + 1;
        }
        Self { layout: Layout::new(header, Origin::Text(Dialect::plain(b','))), rows }
    }

    /// Reads a whole file, whose format is told from its bytes.
    pub fn read(source: impl Read, options: &Options) -> Result<Self, Error> {
        let mut reader = Reader::new(source, options)?;
        let (mut rows, mut row) = (Vec::new(), Row::default());
        let mut cells = 0;
        while reader.read(&mut row)? {
            cells += (row.cells.len() + row.overflow.len()) as u64;
            if cells > limits::CELLS {
                return Err(Error::TooManyCells);
            }
            // A clone has no spare capacity.
            rows.push(row.clone());
        }
        Ok(Self { layout: reader.layout().clone(), rows })
    }

    /// Writes a whole file. An xlsx file is a new one: to keep the rest of a workbook, use
    /// [`Writer::in_place`].
    pub fn to_bytes(&self, format: Format) -> Result<Vec<u8>, Error> {
        let mut writer = Writer::new(Vec::new(), &self.layout, format)?;
        self.rows.iter().try_for_each(|row| writer.write(row))?;
        writer.finish()
    }
}
