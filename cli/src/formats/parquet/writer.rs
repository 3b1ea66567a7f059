//! Writes Parquet. A column's type depends on all its values and is written before them, so the values
//! wait in a file that has no name.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, BufWriter, Seek, Write},
    rc::Rc,
};

use anyhow::{Context, ensure};
use parquet::{
    basic::Compression,
    column::writer::ColumnCloseResult,
    file::{
        properties::WriterProperties,
        writer::{SerializedFileWriter, SerializedRowGroupWriter},
    },
    schema::types::Type as Field,
};
use showtell::table::{Layout, Row};

use super::{
    Source,
    choice::Choice,
    metadata,
    reader::Column,
    values::{self, Value},
};
use crate::formats::{cell, check_width, keys};

/// The cells of a row group, where the input has none to follow.
const GROUP_CELLS: usize = 2_000_000;

/// The cells of one column that are to be written, each with its row in the group.
type Cells = Vec<(usize, Option<String>)>;
type Group<'a> = SerializedRowGroupWriter<'a, File>;

pub struct Writer<'w> {
    sink: &'w mut dyn Write,
    layout: Layout,
    names: Vec<String>,
    source: Option<Rc<Source>>,
    choices: Vec<Choice>,
    /// A line of JSON for each row.
    waiting: BufWriter<File>,
    rows: usize,
}

impl<'w> Writer<'w> {
    pub fn new(
        sink: &'w mut dyn Write,
        layout: Layout,
        source: Option<&Rc<Source>>,
    ) -> anyhow::Result<Self> {
        let names = if source.is_some() { layout.headers().to_vec() } else { keys(&layout)? };
        let choice = |column| Choice::new(source.and_then(|source| source.columns.get(column)));
        let choices = (0..names.len()).map(choice).collect();
        let waiting = BufWriter::new(tempfile::tempfile()?);
        Ok(Self { sink, layout, names, source: source.cloned(), choices, waiting, rows: 0 })
    }

    fn old(&self, column: usize) -> Option<(&Source, &Column)> {
        let source = self.source.as_deref()?;
        Some((source, source.columns.get(column)?))
    }

    pub fn write(&mut self, row: &Row) -> anyhow::Result<()> {
        check_width(row)?;
        let mut cells = Vec::new();
        for column in (0..self.names.len()).filter(|&at| self.source.is_none() || row.is_set(at)) {
            let own = self.layout.cell_type(row, column);
            cells.push((column, self.choices[column].add(cell(row, column), own)));
        }
        serde_json::to_writer(&mut self.waiting, &cells)?;
        self.rows += 1;
        Ok(writeln!(self.waiting)?)
    }

    fn schema(&self) -> anyhow::Result<Field> {
        let mut fields = Vec::new();
        for (at, (choice, name)) in self.choices.iter().zip(&self.names).enumerate() {
            fields.push(match self.old(at) {
                Some((_, old)) if choice.keeps_type() => old.field.clone(),
                Some((_, old)) => {
                    ensure!(old.meaning.is_some(), "{name:?} holds lists, records or the like, and cannot be filled");
                    if old.meaning.and_then(|own| own.cell_type()).is_some() {
                        eprintln!("note: the type of {name:?} has changed, as it could not hold every filled value");
                    }
                    choice.new_field(name)?
                }
                None => choice.new_field(name)?,
            });
        }
        let old_name =
            self.source.as_ref().map(|source| source.metadata().file_metadata().schema().name());
        Ok(Field::group_type_builder(old_name.unwrap_or("schema")).with_fields(fields).build()?)
    }

    fn properties(&self) -> WriterProperties {
        let old = self.source.as_deref().map(Source::metadata);
        let compression =
            old.and_then(|old| Some(old.row_groups().first()?.columns().first()?.compression()));
        let pairs = old.and_then(|old| old.file_metadata().key_value_metadata());
        WriterProperties::builder()
            .set_compression(compression.unwrap_or(Compression::SNAPPY))
            .set_key_value_metadata(
                pairs.map(|pairs| metadata::updated(pairs, &self.names, &self.choices)),
            )
            .build()
    }

    fn group_sizes(&self) -> anyhow::Result<Vec<usize>> {
        if let Some(source) = &self.source {
            return (0..source.metadata().num_row_groups())
                .map(|group| source.rows(group))
                .collect();
        }
        let most = GROUP_CELLS / self.names.len();
        Ok((0..self.rows).step_by(most).map(|start| most.min(self.rows - start)).collect())
    }

    /// The column's old values, in its new type.
    fn old_values(
        &self,
        column: usize,
        (group, rows): (usize, usize),
    ) -> anyhow::Result<Vec<Option<Value>>> {
        let Some((source, old)) = self.old(column) else { return Ok(vec![None; rows]) };
        let values = source.chunk(group, old)?.read(rows)?;
        if self.choices[column].keeps_type() {
            return Ok(values);
        }
        let texts = values.into_iter().map(|value| old.meaning?.text(&value?));
        texts.map(|text| self.value(column, text)).collect()
    }

    fn value(&self, column: usize, text: Option<String>) -> anyhow::Result<Option<Value>> {
        let Some(text) = text else { return Ok(None) };
        let value = self.choices[column].meaning().value(&text);
        ensure!(
            value.is_some() || text.is_empty(),
            "no type holds both {text} and the values filled into {:?}: fill a new column",
            self.names[column]
        );
        Ok(value)
    }

    fn write_group(
        &self,
        out: &mut Group,
        (group, rows): (usize, usize),
        cells: Vec<Cells>,
    ) -> anyhow::Result<()> {
        for (column, cells) in cells.into_iter().enumerate() {
            if let Some((source, old)) =
                self.old(column).filter(|_| !self.choices[column].is_changed)
            {
                copy(source, old, group, out)?;
                continue;
            }
            let mut values = self.old_values(column, (group, rows))?;
            for (row, text) in cells {
                values[row] = self.value(column, text)?;
            }
            let mut writer = out.next_column()?.context("a column is missing from the schema")?;
            values::write(writer.untyped(), &values)?;
            writer.close()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> anyhow::Result<()> {
        self.waiting.rewind()?;
        let mut lines = BufReader::new(self.waiting.get_ref()).lines();
        // The library wants a sink that can go to another thread.
        let draft = tempfile::tempfile()?;
        let mut file =
            SerializedFileWriter::new(draft, self.schema()?.into(), self.properties().into())?;
        for (group, rows) in
            self.group_sizes()?.into_iter().enumerate().filter(|(_, rows)| *rows > 0)
        {
            let mut columns = vec![Cells::new(); self.names.len()];
            for (row, line) in lines.by_ref().take(rows).enumerate() {
                let cells: Vec<(usize, Option<String>)> = serde_json::from_str(&line?)?;
                cells.into_iter().for_each(|(column, text)| columns[column].push((row, text)));
            }
            let mut out = file.next_row_group()?;
            self.write_group(&mut out, (group, rows), columns)?;
            out.close()?;
        }
        let mut draft = file.into_inner()?;
        draft.rewind()?;
        io::copy(&mut draft, self.sink)?;
        Ok(self.sink.flush()?)
    }
}

fn copy(source: &Source, column: &Column, group: usize, out: &mut Group) -> anyhow::Result<()> {
    let group = source.metadata().row_group(group);
    for chunk in column.leaves.iter().map(|&leaf| group.column(leaf)) {
        let copied = ColumnCloseResult {
            bytes_written: chunk.compressed_size() as u64,
            rows_written: group.num_rows() as u64,
            metadata: chunk.clone(),
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        out.append_column(&source.file, copied)?;
    }
    Ok(())
}
