//! Reads a table of any format, row by row.

use std::{io::Read, vec};

use super::{
    Error, Header, Layout, Options, Row, guard, header,
    layout::{Origin, letters},
    limits,
    text_in::{self, Text},
    xlsx_in::Sheet,
};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";
/// PDF, gzip, Zstandard, PNG, JPEG, Parquet and SQLite.
const NOT_TABLES: [&[u8]; 7] = [
    b"%PDF-",
    b"\x1F\x8B",
    b"\x28\xB5\x2F\xFD",
    b"\x89PNG",
    b"\xFF\xD8\xFF",
    b"PAR1\x15",
    b"SQLite format 3\0",
];

/// Reads CSV and TSV in memory that does not grow with the rows. An xlsx file is known by its bytes and read whole.
///
/// ```
/// use showtell::table::{Options, Reader, Row};
///
/// let file = "Item\tCount\nnuts\t3\nbolts\t4\n";
/// let mut reader = Reader::new(file.as_bytes(), &Options::default())?;
/// let count = reader.layout().column("Count")?;
///
/// let (mut row, mut total) = (Row::default(), 0);
/// while reader.read(&mut row)? {
///     total += row.cells()[count].parse::<u32>()?;
/// }
/// assert_eq!(total, 7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<R: Read> {
    source: Source<R>,
    layout: Layout,
    /// The data rows that were read to settle the layout.
    ahead: vec::IntoIter<Row>,
}

impl<R: Read> Reader<R> {
    /// Reads far enough to know the layout.
    pub fn new(source: R, options: &Options) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let (mut source, origin) = Source::open(source, options, &mut notes)?;
        let mut rows = source.sample(options.header)?;
        let start = header::position(&rows, options.header).ok_or(match options.header {
            Header::Row(line) => Error::MissingHeaderRow(line),
            Header::Auto | Header::None => Error::Empty,
        })?;
        let width =
            rows[start..].iter().map(|row| row.cells.len()).fold(source.width(), usize::max);

        let has_header = options.header != Header::None;
        let (titles, mut header) = if has_header {
            let titles: Vec<Row> = rows.drain(..start).collect();
            (titles, rows.remove(0))
        } else {
            (Vec::new(), Row::from((0..width).map(letters).collect::<Vec<_>>()))
        };
        header.fit(width);
        if !options.no_guard && matches!(source, Source::Text(_)) {
            guard::take_off(&mut header);
        }
        if options.header == Header::Auto {
            notes.extend(header_note(&titles, &header));
        }
        let models = match &source {
            Source::Sheet(sheet) => sheet.models(header.line),
            Source::Text(_) => Vec::new(),
        };
        let (guards, bare) = (!options.no_guard, Layout::new(header, origin));
        let layout = Layout { titles, has_header, notes, guards, models, ..bare };
        Ok(Self { source, layout, ahead: rows.into_iter() })
    }

    /// The headers, and how the file was written.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Reads the next data row into `row`, reusing its buffers. Returns false at the end.
    pub fn read(&mut self, row: &mut Row) -> Result<bool, Error> {
        if let Some(next) = self.ahead.next() {
            *row = next;
        } else if !self.source.read(row)? {
            return Ok(false);
        }
        row.fit(self.layout.headers().len());
        match &mut self.source {
            Source::Text(_) if self.layout.guards => guard::take_off(row),
            Source::Text(_) => {}
            Source::Sheet(sheet) => sheet.show(row),
        }
        Ok(true)
    }
}

fn header_note(titles: &[Row], header: &Row) -> Option<String> {
    let line = header.line;
    if !titles.iter().all(Row::is_blank) {
        Some(format!(
            "row {line} was read as the header, and what is above it as a title: if not, set the header row"
        ))
    } else if !header.cells.iter().any(|cell| cell.contains(char::is_alphabetic)) {
        Some(format!(
            "row {line} was read as the header, but has no words: if it is data, say that there is no header"
        ))
    } else {
        None
    }
}

enum Source<R> {
    Text(Box<Text<R>>),
    Sheet(Box<Sheet>),
}

impl<R: Read> Source<R> {
    fn open(
        mut input: R,
        options: &Options,
        notes: &mut Vec<String>,
    ) -> Result<(Self, Origin), Error> {
        let mut bytes = Vec::new();
        input.by_ref().take(512).read_to_end(&mut bytes)?;
        if bytes.starts_with(ZIP) {
            input.take(limits::XLSX_BYTES).read_to_end(&mut bytes)?;
            let sheet = Sheet::open(bytes, options, notes)?;
            let origin = Origin::Sheet(sheet.book.clone());
            Ok((Self::Sheet(Box::new(sheet)), origin))
        } else if bytes.starts_with(COMPOUND_FILE) {
            Err(Error::OldWorkbook)
        } else if NOT_TABLES.iter().any(|magic| bytes.starts_with(magic))
            || bytes.windows(8).any(|run| run == [0; 8])
        {
            Err(Error::Binary)
        } else {
            let (text, dialect) = text_in::open(bytes, input, options)?;
            Ok((Self::Text(Box::new(text)), Origin::Text(dialect)))
        }
    }

    fn read(&mut self, row: &mut Row) -> Result<bool, Error> {
        match self {
            Self::Text(text) => text.read(row),
            Self::Sheet(sheet) => Ok(sheet.read(row)),
        }
    }

    /// The number of columns, as far as it is known without reading rows.
    fn width(&self) -> usize {
        match self {
            Self::Text(_) => 0,
            Self::Sheet(sheet) => sheet.book.width,
        }
    }

    /// The first rows. Blank ones say little, so many more of them are let in.
    fn sample(&mut self, header: Header) -> Result<Vec<Row>, Error> {
        let (mut rows, mut row) = (Vec::new(), Row::default());
        let (mut filled, mut cells) = (0, 0);
        let above = header.rows_above();
        while filled < limits::SAMPLE_ROWS
            && rows.len().saturating_sub(above) < 100 * limits::SAMPLE_ROWS
            && self.read(&mut row)?
        {
            filled += usize::from(rows.len() >= above && !row.is_blank());
            cells += row.cells.len() as u64;
            if cells > limits::CELLS {
                return Err(Error::TooManyCells);
            }
            rows.push(std::mem::take(&mut row));
        }
        Ok(rows)
    }
}
