//! `showtell apply`: runs a saved program, row by row.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Context;
use showtell::{
    fill::{DateOrder, Reason, SavedColumn},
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
    doubts: BTreeMap<Reason, Rows>,
    /// Rows whose day and month could be either way round. They are doubtful if another row of the
    /// table turns out to have the other order.
    assumed: Rows,
    is_order_contradicted: bool,
}

/// How many there are, and the lines of the first few.
#[derive(Default)]
struct Rows {
    count: usize,
    lines: Vec<usize>,
}

impl Rows {
    fn add(&mut self, line: usize) {
        self.count += 1;
        self.lines.extend((self.lines.len() < SHOWN_ROWS).then_some(line));
    }
}

impl<'a> Bound<'a> {
    fn new(saved: &'a SavedColumn, layout: &mut Layout) -> Result<Self, Error> {
        let inputs =
            saved.inputs.iter().map(|name| layout.column(name)).collect::<Result<_, _>>()?;
        let output = match layout.column(&saved.name) {
            Err(Error::MissingColumn { .. }) => layout.add_column(&saved.name),
            found => found?,
        };
        Ok(Self {
            saved,
            inputs,
            output,
            tally: Tally::default(),
            doubts: BTreeMap::new(),
            assumed: Rows::default(),
            is_order_contradicted: false,
        })
    }

    fn fill(&mut self, row: &mut Row) {
        let cell = |column: usize| row.cells().get(column).map_or("", String::as_str);
        if !cell(self.output).trim().is_empty() {
            self.tally.kept += 1;
            return;
        }
        let cells = self.inputs.iter().map(|&column| cell(column)).collect::<Vec<_>>();
        let (value, reason) = self.saved.apply(&cells);
        self.tally.count(value.as_deref());
        let order = self.saved.date_order(&cells);
        self.is_order_contradicted |= order == Some(DateOrder::Opposite);
        match (reason, order) {
            (Some(reason), _) => self.doubts.entry(reason).or_default().add(row.line()),
            (None, Some(DateOrder::Assumed)) => self.assumed.add(row.line()),
            (None, _) => {}
        }
        if let Some(value) = value {
            row.set(self.output, &value);
        }
    }

    fn report(&mut self) {
        if self.is_order_contradicted && self.assumed.count > 0 {
            let rows = self.doubts.entry(Reason::DateOrder).or_default();
            rows.count += self.assumed.count;
            rows.lines.append(&mut self.assumed.lines);
            rows.lines.sort_unstable();
        }
        self.tally.doubtful = self.doubts.values().map(|rows| rows.count).sum();
        self.tally.print(&self.saved.name);
        for (reason, rows) in &self.doubts {
            print_doubt(reason, rows.count, rows.lines.iter().copied());
        }
        if self.is_order_contradicted {
            eprintln!("  some rows have day and month in the other order than the program reads");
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
    columns.iter_mut().for_each(Bound::report);
    check_strict(args.files.strict, columns.iter().map(|column| column.tally.empty).sum())
}
