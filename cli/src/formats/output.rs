//! Chooses the format to write, and writes it.

use std::{io::Write, path::Path};

use anyhow::{bail, ensure};
use showtell::table::{self, Layout, Report, Row, Writer};

use super::{Input, input::Source, json_lines, parquet};

/// Excel opens a workbook only under the one of these that is right for it.
const WORKBOOKS: [&str; 4] = ["xlsx", "xlsm", "xltx", "xltm"];
/// A file with one of these endings is expected to hold something that Showtell does not write.
const OTHER_FORMATS: &str = "7z accdb arrow arrows avro bz2 db dbf doc docx dta duckdb feather fods geojson gz \
    h5 hdf5 htm html ipc json jpg lz4 mat md mdb msgpack npy npz numbers ods odt orc pdf pickle pkl png \
    rar rdata rds rtf sas7bdat sav sql sqlite sqlite3 tar tex tgz toml xls xlsb xlt xml xpt xz yaml yml zip zst";

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Table(table::Format),
    JsonLines,
    Parquet,
}

const XLSX: Format = Format::Table(table::Format::Xlsx);

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Format {
    pub(super) fn of_name(path: &Path) -> Option<Self> {
        match ending(path).as_str() {
            "jsonl" | "ndjson" => Some(Self::JsonLines),
            "parquet" | "pq" => Some(Self::Parquet),
            ending if WORKBOOKS.contains(&ending) => Some(XLSX),
            ending => table::Format::from_extension(ending).map(Self::Table),
        }
    }

    /// Refuses a name that promises a format which cannot be written.
    pub fn check_name(path: &Path) -> anyhow::Result<()> {
        let ending = ending(path);
        ensure!(
            OTHER_FORMATS.split(' ').all(|other| other != ending),
            "cannot write .{ending} files: end the name in .csv, .tsv, .xlsx, .parquet or .jsonl"
        );
        Ok(())
    }

    fn of_input(input: &Input, layout: &Layout) -> Self {
        match input.source {
            Source::File(_) | Source::Pipe(_) => Self::Table(layout.format()),
            Source::JsonLines(_) => Self::JsonLines,
            Source::Parquet(_) => Self::Parquet,
        }
    }

    /// The one that the name asks for. Failing that, text stays as it is, and all else becomes CSV.
    fn chosen(path: Option<&Path>, is_input: bool, own: Self) -> Self {
        let is_text = !matches!(own, XLSX | Self::Parquet);
        match path.and_then(Self::of_name) {
            // In another format, it would lose all that is not in the table.
            _ if is_input && !is_text => own,
            Some(named) => named,
            None if is_text => own,
            None => Self::Table(table::Format::Csv),
        }
    }
}

/// Whether the whole workbook can go under this name.
fn fits_workbook(path: &Path, layout: &Layout) -> anyhow::Result<bool> {
    let (wanted, own) = (ending(path), layout.workbook_extension());
    match own {
        Some(own) if own == wanted => return Ok(true),
        _ if wanted != "xlsx" => bail!(
            "only a .{wanted} workbook can be written as one: end the name in .{}",
            own.unwrap_or("xlsx")
        ),
        Some(own) => eprintln!(
            "note: the output gets only this sheet's values: end its name in .{own} to keep the whole workbook"
        ),
        None => {}
    }
    Ok(false)
}

pub enum Output<'w> {
    Table(Box<Writer<&'w mut dyn Write>>),
    JsonLines(Box<json_lines::Writer<'w>>),
    Parquet(Box<parquet::Writer<'w>>),
}

impl<'w> Output<'w> {
    /// `path` is the name that the sink will have, and `is_input` says whether it replaces the input.
    pub fn new(
        sink: &'w mut dyn Write,
        (path, is_input): (Option<&Path>, bool),
        input: &Input,
        layout: &Layout,
    ) -> anyhow::Result<Self> {
        let own = Format::of_input(input, layout);
        let (format, mut layout) = (Format::chosen(path, is_input, own), layout.clone());
        if own == XLSX && path.is_some() {
            layout.mark_for_excel();
        }
        let (lines, columns) = match &input.source {
            Source::JsonLines(source) => (Some(source), None),
            Source::Parquet(source) => (None, Some(source)),
            Source::File(_) | Source::Pipe(_) => (None, None),
        };
        if let Some(name) =
            columns.filter(|_| format != own).and_then(|source| source.unread().next())
        {
            bail!(
                "the column {name:?} can only be written to Parquet: give -o a name that ends in .parquet"
            );
        }
        Ok(match format {
            Format::JsonLines => {
                Self::JsonLines(json_lines::Writer::new(sink, layout, lines)?.into())
            }
            Format::Parquet => Self::Parquet(parquet::Writer::new(sink, layout, columns)?.into()),
            Format::Table(table) => {
                let is_whole = match path {
                    Some(path) if format == XLSX => {
                        is_input && own == XLSX || fits_workbook(path, &layout)?
                    }
                    _ => false,
                };
                let begin = if is_whole { Writer::in_place } else { Writer::new };
                Self::Table(Box::new(begin(sink, &layout, table)?))
            }
        })
    }

    pub fn write(&mut self, row: &Row) -> anyhow::Result<()> {
        match self {
            Self::Table(writer) => Ok(writer.write(row)?),
            Self::JsonLines(writer) => writer.write(row),
            Self::Parquet(writer) => writer.write(row),
        }
    }

    /// Gives the number of values for which a workbook had no place.
    pub fn finish(self) -> anyhow::Result<usize> {
        let writer = match self {
            Self::Table(writer) => writer,
            Self::JsonLines(writer) => return writer.finish().map(|()| 0),
            Self::Parquet(writer) => return writer.finish().map(|()| 0),
        };
        if let guarded @ 1.. = writer.guarded() {
            eprintln!(
                "note: {guarded} cells got a leading ' so that no spreadsheet runs them; xlsx output needs none, and --no-guard turns it off"
            );
        }
        let (_, Report { withheld, notes, .. }) = writer.finish_with_report()?;
        notes.iter().for_each(|note| eprintln!("note: {note}"));
        Ok(withheld)
    }
}
