//! Writes a table in any format, row by row.

use std::io::{BufWriter, IntoInnerError, Write};

use super::{
    Error, Format, Layout, Row,
    layout::{Dialect, Origin},
    text_out::TextOut,
    xlsx_out::SheetOut,
};

/// Writes CSV and TSV as the rows come, through its own buffer, and xlsx at the end.
pub struct Writer<W: Write> {
    sink: BufWriter<W>,
    target: Target,
    width: usize,
    line: usize,
}

enum Target {
    Text(TextOut),
    Sheet(Box<SheetOut>),
}

impl<W: Write> Writer<W> {
    /// Writes the title rows and the header. Text in the format that it was read from is spelled as it was.
    pub fn new(sink: W, layout: &Layout, format: Format) -> Result<Self, Error> {
        let mut sink = BufWriter::with_capacity(64 << 10, sink);
        let same = format == layout.format();
        let mut text = |dialect| TextOut::new(dialect, layout.guards, &mut sink).map(Target::Text);
        let target = match (format, &layout.origin) {
            (Format::Xlsx, Origin::Sheet(name)) => {
                Target::Sheet(Box::new(SheetOut::new(Some(name.as_str()))))
            }
            (Format::Xlsx, _) => Target::Sheet(Box::new(SheetOut::new(None))),
            (_, Origin::Text(dialect)) if same => text(*dialect)?,
            (Format::Csv, _) => text(Dialect::plain(b','))?,
            (Format::Tsv, _) => text(Dialect::plain(b'\t'))?,
        };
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

    pub fn write(&mut self, row: &Row) -> Result<(), Error> {
        self.write_padded(row, self.width)
    }

    /// How many values so far were given an apostrophe, to keep a spreadsheet from running them.
    pub fn guarded(&self) -> usize {
        match &self.target {
            Target::Text(text) => text.guarded,
            Target::Sheet(_) => 0,
        }
    }

    /// Completes the file and flushes the sink.
    pub fn finish(self) -> Result<W, Error> {
        let mut sink = self.sink.into_inner().map_err(IntoInnerError::into_error)?;
        if let Target::Sheet(sheet) = self.target {
            sink.write_all(&sheet.into_bytes()?)?;
        }
        sink.flush()?;
        Ok(sink)
    }

    fn write_padded(&mut self, row: &Row, width: usize) -> Result<(), Error> {
        self.line += 1;
        match &mut self.target {
            Target::Text(text) => text.write(row, width, self.line, &mut self.sink),
            Target::Sheet(sheet) => sheet.write(row, width, self.line),
        }
    }
}
