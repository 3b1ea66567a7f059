//! Opens a table of any format.

use std::{
    cell::Cell,
    fs::File,
    io::{self, Cursor, Read},
    path::Path,
    rc::Rc,
};

use anyhow::{Context, ensure};
use showtell::table::{Header, Layout, Options, Reader, Row, Table};

use super::{Format, file_reader::FileReader, json_lines, parquet};

/// A format is told from so many bytes.
const START_BYTES: u64 = 512;

pub(super) enum Source {
    /// What the library reads: CSV, TSV or a workbook.
    File(FileReader),
    Pipe(Cell<Option<Box<dyn Read>>>),
    JsonLines(Rc<json_lines::Source>),
    Parquet(Rc<parquet::Source>),
}

/// A table's file. `-` is standard input.
pub struct Input<'p> {
    pub path: &'p Path,
    pub(super) source: Source,
    options: Options,
}

/// `-` is standard input.
fn open_bytes(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

fn has_text_flags(options: &Options) -> bool {
    options.header != Header::Auto || options.delimiter.is_some() || options.encoding.is_some()
}

/// Unless it is one of the library's. A line of JSON could also be a cell, so there the name counts.
fn own_format(path: &Path, start: &[u8], options: &Options) -> Option<Format> {
    let is_json = match Format::of_name(path) {
        Some(Format::JsonLines) => true,
        Some(Format::Table(_)) => false,
        _ => json_lines::begins(start) && !has_text_flags(options),
    };
    if parquet::begins(start) {
        Some(Format::Parquet)
    } else {
        is_json.then_some(Format::JsonLines)
    }
}

impl<'p> Input<'p> {
    /// It can be read more than once. A pipe is copied to a file that has no name.
    pub fn open(path: &'p Path, options: Options) -> anyhow::Result<Self> {
        Self::new(path, options, false)
    }

    /// It will be read once, so CSV from a pipe is taken as it comes.
    pub fn open_once(path: &'p Path, options: Options) -> anyhow::Result<Self> {
        Self::new(path, options, true)
    }

    fn new(path: &'p Path, options: Options, is_once: bool) -> anyhow::Result<Self> {
        let name = || path.display().to_string();
        let (mut rest, mut start) = (open_bytes(path)?, Vec::new());
        rest.by_ref().take(START_BYTES).read_to_end(&mut start).with_context(name)?;
        let (format, mut whole) =
            (own_format(path, &start, &options), Cursor::new(start).chain(rest));
        ensure!(
            format.is_none() || !has_text_flags(&options) && options.sheet.is_none(),
            "--encoding, --delimiter, --sheet, --header-row and --no-header are not for Parquet or JSON Lines"
        );
        let file = if path != Path::new("-") && path.is_file() {
            File::open(path).with_context(name)?
        } else if is_once && format.is_none() {
            return Ok(Self {
                path,
                source: Source::Pipe(Cell::new(Some(Box::new(whole)))),
                options,
            });
        } else {
            let mut file = tempfile::tempfile()?;
            io::copy(&mut whole, &mut file).with_context(name)?;
            file
        };
        let source = match format {
            Some(Format::Parquet) => {
                Source::Parquet(parquet::Source::open(file).with_context(name)?.into())
            }
            Some(_) => Source::JsonLines(
                json_lines::Source::open(FileReader::from_start(file)).with_context(name)?.into(),
            ),
            None => Source::File(FileReader::from_start(file)),
        };
        Ok(Self { path, source, options })
    }

    /// From its start.
    pub fn reader(&self) -> anyhow::Result<Rows> {
        let name = self.path.display().to_string();
        let of_library = |bytes: Box<dyn Read>| {
            let reader = Reader::new(bytes, &self.options).with_context(|| name.clone())?;
            anyhow::Ok((reader.layout().clone(), AnyReader::Table(Box::new(reader))))
        };
        let (layout, reader) = match &self.source {
            Source::File(file) => of_library(Box::new(file.clone()))?,
            Source::Pipe(pipe) => of_library(pipe.take().context("a pipe can be read only once")?)?,
            Source::JsonLines(source) => {
                (source.layout.clone(), AnyReader::JsonLines(json_lines::Reader::new(source)))
            }
            Source::Parquet(source) => {
                (source.layout(), AnyReader::Parquet(parquet::Reader::new(source)))
            }
        };
        Ok(Rows { name, layout, reader })
    }

    pub fn table(&self) -> anyhow::Result<Table> {
        let (mut reader, mut rows, mut row) = (self.reader()?, Vec::new(), Row::default());
        while reader.read(&mut row)? {
            rows.push(row.clone());
        }
        Ok(Table { layout: reader.layout, rows })
    }

    /// Tells the user how it was read.
    pub fn print_notes(&self, layout: &Layout) {
        layout.notes().iter().for_each(|note| eprintln!("note: {note}"));
        if let Source::Parquet(source) = &self.source {
            for name in source.unread() {
                eprintln!(
                    "note: {name:?} holds lists, records or the like, so it is read as empty"
                );
            }
            for name in source.zoned() {
                eprintln!(
                    "note: {name:?} is read in UTC, so its days and hours may not be those of its own time zone"
                );
            }
        }
    }
}

enum AnyReader {
    Table(Box<Reader<Box<dyn Read>>>),
    JsonLines(json_lines::Reader),
    Parquet(parquet::Reader),
}

/// The rows of a table, one after another.
pub struct Rows {
    name: String,
    pub layout: Layout,
    reader: AnyReader,
}

impl Rows {
    /// Returns false at the end.
    pub fn read(&mut self, row: &mut Row) -> anyhow::Result<bool> {
        match &mut self.reader {
            AnyReader::Table(reader) => reader.read(row).map_err(anyhow::Error::from),
            AnyReader::JsonLines(reader) => reader.read(row),
            AnyReader::Parquet(reader) => reader.read(row),
        }
        .with_context(|| self.name.clone())
    }
}
