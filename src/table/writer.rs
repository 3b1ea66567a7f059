//! Writes a table in any format, row by row.

use std::io::{BufWriter, IntoInnerError, Write};

use encoding_rs::UTF_8;

use super::{
    Error, Format, Layout, Report, Row,
    layout::{Dialect, Origin},
    text_out::TextOut,
    workbook::Amendment,
    xlsx_out::SheetOut,
};

const BUFFER_BYTES: usize = 64 << 10;

/// Writes CSV and TSV as the rows come, through its own buffer, and xlsx at the end.
///
/// This copies a table and adds a column, one row at a time.
///
/// ```
/// use showtell::table::{Options, Reader, Row, Writer};
///
/// let file = "Id,User\n1,ada\n2,alan\n";
/// let mut reader = Reader::new(file.as_bytes(), &Options::default())?;
/// let mut layout = reader.layout().clone();
/// let (user, handle) = (layout.column("User")?, layout.add_column("Handle"));
///
/// let mut writer = Writer::in_place(Vec::new(), &layout, layout.format())?;
/// let mut row = Row::default();
/// while reader.read(&mut row)? {
///     let value = format!("@{}", row.cells()[user]);
///     row.set(handle, &value);
///     writer.write(&row)?;
/// }
/// // A spreadsheet would run a value that starts with `@`, so each got an apostrophe.
/// assert_eq!(writer.guarded(), 2);
/// assert_eq!(writer.finish()?, b"Id,User,Handle\n1,ada,'@ada\n2,alan,'@alan\n");
/// # Ok::<(), showtell::table::Error>(())
/// ```
pub struct Writer<W: Write> {
    sink: BufWriter<W>,
    target: Target,
    width: usize,
    line: usize,
}

enum Target {
    Text(TextOut),
    /// Text that may yet need a byte order mark.
    Held(TextOut, Vec<u8>),
    Sheet(Box<SheetOut>),
    Book(Amendment),
}

/// Without a mark, Excel takes text for the system's old encoding, or for a SYLK file if it starts so.
fn needs_mark(text: &[u8]) -> bool {
    !text.is_ascii() || text.starts_with(b"ID")
}

fn text_target(dialect: Dialect, layout: &Layout, sink: &mut impl Write) -> Result<Target, Error> {
    if layout.marks && dialect.encoding == UTF_8 && !dialect.bom {
        let mut held = Vec::new();
        return Ok(Target::Held(TextOut::new(dialect, layout.guards, &mut held)?, held));
    }
    TextOut::new(dialect, layout.guards, sink).map(Target::Text)
}

impl<W: Write> Writer<W> {
    /// Writes the title rows and the header. Text in the format that it was read from is spelled as it was.
    /// An xlsx file is a new one, with the values of the rows that are written and nothing else.
    pub fn new(sink: W, layout: &Layout, format: Format) -> Result<Self, Error> {
        let mut sink = BufWriter::with_capacity(BUFFER_BYTES, sink);
        let same = format == layout.format();
        let mut text = |dialect| text_target(dialect, layout, &mut sink);
        let sheet = |name| Target::Sheet(Box::new(SheetOut::new(name, layout)));
        let target = match (format, &layout.origin) {
            (Format::Xlsx, Origin::Sheet(book)) => sheet(Some(book.sheet.as_str())),
            (Format::Xlsx, _) => sheet(None),
            (_, Origin::Text(dialect)) if same => text(*dialect)?,
            (Format::Csv, _) => text(Dialect::plain(b','))?,
            (Format::Tsv, _) => text(Dialect::plain(b'\t'))?,
        };
        Self::begin(sink, target, layout, same)
    }

    /// As [`Self::new`], but xlsx from a workbook is that whole workbook, in which only the cells that
    /// were set change. Its rows stay where they are, in whatever order they are written.
    pub fn in_place(sink: W, layout: &Layout, format: Format) -> Result<Self, Error> {
        let (Format::Xlsx, Origin::Sheet(book)) = (format, &layout.origin) else {
            return Self::new(sink, layout, format);
        };
        let target = Target::Book(Amendment::new(book.clone(), layout));
        Self::begin(BufWriter::new(sink), target, layout, true)
    }

    fn begin(
        sink: BufWriter<W>,
        target: Target,
        layout: &Layout,
        same: bool,
    ) -> Result<Self, Error> {
        let width = layout.headers().len();
        let mut writer = Self { sink, target, width, line: 0 };
        for title in &layout.titles {
            // A title that was not padded with delimiters stays so.
            let padded = !same || title.cells.last().is_some_and(String::is_empty);
            writer.write_padded(title, if padded { width } else { 0 })?;
        }
        if layout.has_header {
            writer.write(&layout.header)?;
        }
        Ok(writer)
    }

    /// Writes the next data row.
    pub fn write(&mut self, row: &Row) -> Result<(), Error> {
        self.write_padded(row, self.width)
    }

    /// How many values so far were given an apostrophe, to keep a spreadsheet from running them.
    pub fn guarded(&self) -> usize {
        match &self.target {
            Target::Text(text) | Target::Held(text, _) => text.guarded,
            Target::Sheet(_) | Target::Book(_) => 0,
        }
    }

    /// Completes the file and flushes the sink.
    pub fn finish(self) -> Result<W, Error> {
        self.finish_with_report().map(|(sink, _)| sink)
    }

    /// As [`Self::finish`], and also says what could not be written into a workbook.
    pub fn finish_with_report(self) -> Result<(W, Report), Error> {
        let mut sink = self.sink.into_inner().map_err(IntoInnerError::into_error)?;
        let (rest, report) = match self.target {
            Target::Text(_) => Default::default(),
            Target::Held(_, text) => {
                sink.write_all(if needs_mark(&text) { "\u{FEFF}" } else { "" }.as_bytes())?;
                (text, Report::default())
            }
            Target::Sheet(sheet) => (sheet.into_bytes()?, Report::default()),
            Target::Book(amendment) => amendment.finish()?,
        };
        sink.write_all(&rest)?;
        sink.flush()?;
        Ok((sink, report))
    }

    fn write_padded(&mut self, row: &Row, width: usize) -> Result<(), Error> {
        self.line += 1;
        match &mut self.target {
            Target::Text(text) => text.write(row, width, self.line, &mut self.sink),
            Target::Held(text, held) => text.write(row, width, self.line, held),
            Target::Sheet(sheet) => sheet.write(row, width, self.line),
            Target::Book(amendment) => amendment.write(row, self.line),
        }
    }
}
