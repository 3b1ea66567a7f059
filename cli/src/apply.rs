//! `showtell apply`: runs a saved program, row by row.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Context;
use showtell::{
    fill::{Reason, SavedColumn},
    table::{Error, Layout, Reader, Row},
};

use crate::{
    files::{self, TableArgs},
    tally::{SHOWN_ROWS, Tally, check_strict, print_doubt},
};

#[derive(clap::Args)]
pub struct Args {
    /// The file that `showtell fill --save` or the playground wrote
    program: PathBuf,
    /// A CSV, TSV or xlsx file, or - for standard input
    table: PathBuf,
    #[command(flatten)]
    files: TableArgs,
}

/// A saved column with its places in this table.
struct Bound<'a> {
    saved: &'a SavedColumn,
    inputs: Vec<usize>,
    output: usize,
    tally: Tally,
    /// How many rows have each doubt, and the first few.
    doubts: BTreeMap<Reason, (usize, Vec<usize>)>,
}

impl<'a> Bound<'a> {
    fn new(saved: &'a SavedColumn, layout: &mut Layout) -> Result<Self, Error> {
        let inputs =
            saved.inputs.iter().map(|name| layout.column(name)).collect::<Result<_, _>>()?;
        let output = match layout.column(&saved.name) {
            Err(Error::MissingColumn { .. }) => layout.add_column(&saved.name),
            found => found?,
        };
        Ok(Self { saved, inputs, output, tally: Tally::default(), doubts: BTreeMap::new() })
    }

    fn fill(&mut self, row: &mut Row) {
        let cell = |column: usize| row.cells().get(column).map_or("", String::as_str);
        if !cell(self.output).trim().is_empty() {
            self.tally.kept += 1;
            return;
        }
        let (value, reason) =
            self.saved.apply(&self.inputs.iter().map(|&column| cell(column)).collect::<Vec<_>>());
        self.tally.count(value.as_deref());
        if let Some(reason) = reason {
            self.tally.doubtful += 1;
            let (count, lines) = self.doubts.entry(reason).or_default();
            *count += 1;
            lines.extend((lines.len() < SHOWN_ROWS).then_some(row.line()));
        }
        if let Some(value) = value {
            row.set(self.output, &value);
        }
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let saved = files::open_program(&args.program)?;
    args.files.check_apart(&args.program, &args.table)?;
    let in_table = || args.table.display().to_string();
    let mut reader =
        Reader::new(files::open(&args.table)?, &args.files.options()).with_context(in_table)?;
    let mut layout = reader.layout().clone();
    files::print_notes(&layout);
    let bind = |saved| {
        Bound::new(saved, &mut layout)
            .with_context(|| format!("cannot fill {:?} in {}", saved.name, in_table()))
    };
    let mut columns = saved.columns.iter().map(bind).collect::<anyhow::Result<Vec<_>>>()?;

    args.files.write(&args.table, &layout, |write| {
        let mut row = Row::default();
        while reader.read(&mut row).with_context(in_table)? {
            if !row.is_blank() {
                columns.iter_mut().for_each(|column| column.fill(&mut row));
            }
            write(&row)?;
        }
        Ok(())
    })?;
    for column in &columns {
        column.tally.print(&column.saved.name);
        for (reason, (count, lines)) in &column.doubts {
            print_doubt(reason, *count, lines.iter().copied());
        }
    }
    check_strict(args.files.strict, columns.iter().map(|column| column.tally.empty).sum())
}
