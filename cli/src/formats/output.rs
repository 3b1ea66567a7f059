//! Chooses the format to write, and writes it.

use std::{io::Write, path::Path};

use anyhow::bail;
use showtell::table::{Layout, Report, Row, Writer};

use super::{
    Input,
    format::{Format, XLSX, ending},
    input::Source,
    json_lines, parquet,
};

fn own_format(input: &Input, layout: &Layout) -> Format {
    match input.source {
        Source::File(_) | Source::Pipe(_) => Format::Table(layout.format()),
        Source::JsonLines(_) => Format::JsonLines,
        Source::Parquet(_) => Format::Parquet,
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
        let own = own_format(input, layout);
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
