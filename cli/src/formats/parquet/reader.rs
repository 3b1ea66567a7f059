//! Reads Parquet a batch of rows at a time.

use std::{fs::File, rc::Rc, vec};

use anyhow::{Context, ensure};
use parquet::{
    column::reader::ColumnReader,
    file::{
        metadata::ParquetMetaData,
        reader::{FileReader, SerializedFileReader},
    },
    schema::types::TypePtr,
};
use showtell::table::{Layout, Row, Type};

use super::{
    meaning::Meaning,
    values::{self, Value},
};
use crate::formats::{NUMBERS, TEXTS, TIMES, layout_of};

const BATCH_ROWS: usize = 1024;
const DAMAGED: &str = "this file cannot be read as Parquet";

pub struct Column {
    pub field: TypePtr,
    /// None if it is not read.
    pub meaning: Option<Meaning>,
    /// Its places among the chunks of a row group. A record has one for each of its members.
    pub leaves: Vec<usize>,
}

pub struct Source {
    pub(super) file: File,
    reader: SerializedFileReader<File>,
    pub(super) columns: Vec<Column>,
}

impl Source {
    pub fn open(file: File) -> anyhow::Result<Self> {
        let reader = SerializedFileReader::new(file.try_clone()?).context(DAMAGED)?;
        let schema = reader.metadata().file_metadata().schema_descr();
        let column = |field: &TypePtr| Column {
            field: field.clone(),
            meaning: Meaning::of(field),
            leaves: Vec::new(),
        };
        let mut columns: Vec<_> = schema.root_schema().get_fields().iter().map(column).collect();
        (0..schema.num_columns())
            .for_each(|leaf| columns[schema.get_column_root_idx(leaf)].leaves.push(leaf));
        Ok(Self { file, reader, columns })
    }

    pub fn layout(&self) -> Layout {
        let format = |column: &Column| match column.meaning?.cell_type()? {
            Type::Number | Type::Bool => Some(NUMBERS),
            Type::Time => Some(TIMES),
            _ => Some(TEXTS),
        };
        layout_of(
            self.columns.iter().map(|own| (own.field.name().to_owned(), format(own))).collect(),
        )
    }

    /// The names of the columns that are not read.
    pub fn unread(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().filter(|own| own.meaning.is_none()).map(|own| own.field.name())
    }

    /// The names of the columns that have a time zone.
    pub fn zoned(&self) -> impl Iterator<Item = &str> {
        let is_zoned =
            |own: &&Column| matches!(own.meaning, Some(Meaning::Moment { is_utc: true, .. }));
        self.columns.iter().filter(is_zoned).map(|own| own.field.name())
    }

    pub(super) fn metadata(&self) -> &ParquetMetaData {
        self.reader.metadata()
    }

    pub(super) fn rows(&self, group: usize) -> anyhow::Result<usize> {
        usize::try_from(self.metadata().row_group(group).num_rows()).context(DAMAGED)
    }

    pub(super) fn chunk(&self, group: usize, column: &Column) -> anyhow::Result<Chunk> {
        let open = || self.reader.get_row_group(group)?.get_column_reader(column.leaves[0]);
        Ok(Chunk(column.meaning.map(|_| open()).transpose().context(DAMAGED)?))
    }
}

/// A column of one row group. One that is not read holds only nulls.
pub struct Chunk(Option<ColumnReader>);

impl Chunk {
    pub fn read(&mut self, rows: usize) -> anyhow::Result<Vec<Option<Value>>> {
        let Some(reader) = &mut self.0 else { return Ok(vec![None; rows]) };
        let values = values::read(reader, rows).context(DAMAGED)?;
        ensure!(values.len() == rows, "{DAMAGED}: a column ends early");
        Ok(values)
    }
}

pub struct Reader {
    source: Rc<Source>,
    next_group: usize,
    chunks: Vec<Chunk>,
    /// The rows of this group that are in no batch yet.
    waiting: usize,
    batch: vec::IntoIter<Row>,
    line: usize,
}

impl Reader {
    pub fn new(source: &Rc<Source>) -> Self {
        let batch = vec::IntoIter::default();
        Self {
            source: source.clone(),
            next_group: 0,
            chunks: Vec::new(),
            waiting: 0,
            batch,
            line: 0,
        }
    }

    pub fn read(&mut self, row: &mut Row) -> anyhow::Result<bool> {
        while self.batch.len() == 0 && self.next_batch()? {}
        Ok(self.batch.next().map(|next| *row = next).is_some())
    }

    fn next_batch(&mut self) -> anyhow::Result<bool> {
        let source = &self.source;
        while self.waiting == 0 {
            let group = self.next_group;
            if group == source.metadata().num_row_groups() {
                return Ok(false);
            }
            self.chunks = source
                .columns
                .iter()
                .map(|own| source.chunk(group, own))
                .collect::<Result<_, _>>()?;
            (self.next_group, self.waiting) = (group + 1, source.rows(group)?);
        }
        let count = self.waiting.min(BATCH_ROWS);
        let mut rows: Vec<Row> = (1..=count).map(|at| Row::at_line(self.line + at)).collect();
        for (chunk, column) in self.chunks.iter_mut().zip(&source.columns) {
            let meaning = column.meaning.unwrap_or(Meaning::Nothing);
            for (row, value) in rows.iter_mut().zip(chunk.read(count)?) {
                match value.and_then(|value| meaning.text(&value)) {
                    // JSON and sheets have no such number.
                    Some(text) if text.ends_with("inf") => row.push(&text, Some(Type::Text)),
                    Some(text) => row.push(&text, meaning.cell_type()),
                    None => row.push("", None),
                }
            }
        }
        (self.line, self.waiting, self.batch) =
            (self.line + count, self.waiting - count, rows.into_iter());
        Ok(true)
    }
}
