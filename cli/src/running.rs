//! Runs programs over a table row by row, in memory that does not grow with it.

use std::{collections::BTreeMap, io::Read, path::Path};

use anyhow::Context;
use showtell::{
    fill::{DateOrder, Program, Reason, SavedColumn},
    table::{Error, Layout, Reader, Row},
};

use crate::{
    files::TableArgs,
    tally::{self, SHOWN_ROWS, Tally, print_doubt},
};

/// A row is disputed if other programs with this share of the probability write something else.
const DISPUTED: f32 = 0.25;

/// A saved column with its places in this table.
pub struct Bound<'a> {
    saved: &'a SavedColumn,
    /// Other programs that fit the examples, each with its probability. They read the whole row.
    pub rivals: &'a [(Program, f32)],
    /// A cell that holds just this stands for a blank.
    pub blank: Option<&'a str>,
    inputs: Vec<usize>,
    output: usize,
    /// The column that gets the reasons for doubt.
    reasons: Option<usize>,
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

pub fn found_or_added(layout: &mut Layout, name: &str) -> Result<usize, Error> {
    match layout.column(name) {
        Err(Error::MissingColumn { .. }) => Ok(layout.add_column(name)),
        found => found,
    }
}

pub fn reasons_column(layout: &mut Layout, filled: &str) -> Result<usize, Error> {
    found_or_added(layout, &format!("{filled} doubt"))
}

/// A column that was added has a cell only once it is set.
pub fn cell(row: &Row, column: usize) -> &str {
    row.cells().get(column).map_or("", String::as_str)
}

impl<'a> Bound<'a> {
    pub fn new(
        saved: &'a SavedColumn,
        layout: &mut Layout,
        args: &TableArgs,
    ) -> Result<Self, Error> {
        Ok(Self {
            saved,
            rivals: &[],
            blank: None,
            inputs: saved
                .inputs
                .iter()
                .map(|name| layout.column(name))
                .collect::<Result<_, _>>()?,
            output: found_or_added(layout, &saved.name)?,
            reasons: args.doubts.then(|| reasons_column(layout, &saved.name)).transpose()?,
            tally: Tally::default(),
            doubts: BTreeMap::new(),
            assumed: Rows::default(),
            is_order_contradicted: false,
        })
    }

    fn cells<'r>(&self, row: &'r Row) -> Vec<&'r str> {
        self.inputs.iter().map(|&column| cell(row, column)).collect()
    }

    fn is_disputed(&self, row: &Row, value: &str) -> bool {
        let differs =
            |(rival, _): &&(Program, f32)| rival.run(row.cells()).is_some_and(|own| own != value);
        self.rivals.iter().filter(differs).map(|(_, probability)| probability).sum::<f32>()
            > DISPUTED
    }

    fn fill(&mut self, row: &mut Row) {
        if !cell(row, self.output).trim().is_empty() {
            self.tally.kept += 1;
            if Some(cell(row, self.output)) == self.blank {
                row.set(self.output, "");
            }
            self.reasons.iter().for_each(|&column| row.set(column, ""));
            return;
        }
        let cells = self.cells(row);
        let ((value, reason), order) = (self.saved.apply(&cells), self.saved.date_order(&cells));
        self.tally.count(value.as_deref());
        self.is_order_contradicted |= order == Some(DateOrder::Opposite);
        let is_assumed = order == Some(DateOrder::Assumed);
        let reason = reason
            .or((is_assumed && self.is_order_contradicted).then_some(Reason::DateOrder))
            .or_else(|| self.is_disputed(row, value.as_deref()?).then_some(Reason::Disputed));
        match reason {
            Some(reason) => self.doubts.entry(reason).or_default().add(row.line()),
            None if is_assumed => self.assumed.add(row.line()),
            None => {}
        }
        if let Some(column) = self.reasons {
            row.set(column, &reason.map(|reason| reason.to_string()).unwrap_or_default());
        }
        if let Some(value) = value {
            row.set(self.output, &value);
        }
    }

    fn report(mut self) -> Tally {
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
        self.tally
    }
}

/// A row's reason is written before the rows below it are read, so the order of day and month must
/// be known beforehand.
pub fn survey_dates(columns: &mut [Bound], mut reader: Reader<impl Read>) -> Result<(), Error> {
    let mut row = Row::default();
    while reader.read(&mut row)? {
        for column in
            columns.iter_mut().filter(|column| cell(&row, column.output).trim().is_empty())
        {
            column.is_order_contradicted |=
                column.saved.date_order(&column.cells(&row)) == Some(DateOrder::Opposite);
        }
    }
    Ok(())
}

/// `layout` is the reader's, with the columns that were added to it.
pub fn run(
    mut columns: Vec<Bound>,
    (path, mut reader): (&Path, Reader<impl Read>),
    layout: &Layout,
    args: &TableArgs,
) -> anyhow::Result<()> {
    args.write(path, layout, |write| {
        let mut row = Row::default();
        while reader.read(&mut row).with_context(|| path.display().to_string())? {
            if !row.is_blank() {
                columns.iter_mut().for_each(|column| column.fill(&mut row));
            }
            write(&row)?;
        }
        Ok(())
    })?;
    tally::check(args, &columns.into_iter().map(Bound::report).collect::<Vec<_>>())
}
