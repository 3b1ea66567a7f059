//! Runs programs over a table row by row, in memory that does not grow with it.

use std::collections::BTreeMap;

use showtell::{
    fill::{DateOrder, Program, Reason, SavedColumn, dispute, order_doubt},
    table::{Error, Layout, Row},
};

use crate::{
    files::TableArgs,
    formats::{Input, Rows, TEXTS, cell},
    tally::{self, SHOWN_ROWS, Tally, print_doubt},
};

/// The reason for doubting an example.
pub const SUSPECT: &str = "the example may hold a typo";

/// A saved column with its places in this table.
pub struct Bound<'a> {
    saved: &'a SavedColumn,
    /// Other programs that fit the examples, each with its voice in a dispute. They read the whole row.
    pub alternatives: &'a [(Program, f32)],
    /// A cell that holds just this stands for a blank.
    pub blank: Option<&'a str>,
    inputs: Vec<usize>,
    output: usize,
    /// The column that gets the reasons for doubt.
    reasons: Option<usize>,
    tally: Tally,
    doubts: BTreeMap<Reason, Lines>,
    /// Rows whose day and month could be either way round. They are doubtful if another row of the
    /// table turns out to have the other order.
    assumed: Lines,
    is_order_contradicted: bool,
}

/// How many rows there are, and the lines of the first few.
#[derive(Default)]
struct Lines {
    count: usize,
    lines: Vec<usize>,
}

impl Lines {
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

/// A value that an earlier run filled is no surer now, so its reason stays with it.
pub fn clear_reason(row: &mut Row, filled: usize, reasons: usize) {
    let is_earlier = !row.is_set(filled) && !cell(row, filled).trim().is_empty();
    if !is_earlier || ["", SUSPECT].contains(&cell(row, reasons)) {
        row.set(reasons, "");
    }
}

impl<'a> Bound<'a> {
    pub fn new(
        saved: &'a SavedColumn,
        layout: &mut Layout,
        args: &TableArgs,
    ) -> Result<Self, Error> {
        let inputs =
            saved.inputs.iter().map(|name| layout.column(name)).collect::<Result<_, _>>()?;
        let output = found_or_added(layout, &saved.name)?;
        // Older programs have always written text.
        if let Some(format) = saved.number_format.as_deref().or((!saved.as_shown).then_some(TEXTS))
        {
            layout.suggest_number_format(output, format);
        }
        Ok(Self {
            saved,
            alternatives: &[],
            blank: None,
            inputs,
            output,
            reasons: args.doubts.then(|| reasons_column(layout, &saved.name)).transpose()?,
            tally: Tally::default(),
            doubts: BTreeMap::new(),
            assumed: Lines::default(),
            is_order_contradicted: false,
        })
    }

    fn cells<'r>(&self, row: &'r Row) -> Vec<&'r str> {
        let text = if self.saved.as_shown { cell } else { Row::stored };
        self.inputs.iter().map(|&column| text(row, column)).collect()
    }

    fn fill(&mut self, row: &mut Row) {
        if !cell(row, self.output).trim().is_empty() {
            self.tally.kept += 1;
            if Some(cell(row, self.output)) == self.blank {
                row.set(self.output, "");
            }
            self.reasons.iter().for_each(|&column| clear_reason(row, self.output, column));
            return;
        }
        let cells = self.cells(row);
        let ((value, reason), order) = (self.saved.apply(&cells), self.saved.date_order(&cells));
        self.tally.count(value.as_deref());
        self.is_order_contradicted |= order == Some(DateOrder::Opposite);
        let reason = reason
            .or_else(|| order_doubt(order).filter(|_| self.is_order_contradicted))
            .or_else(|| dispute(row.cells(), value.as_deref()?, self.alternatives));
        match reason {
            Some(reason) => self.doubts.entry(reason).or_default().add(row.line()),
            None if order == Some(DateOrder::Assumed) => self.assumed.add(row.line()),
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
fn survey_dates(columns: &mut [Bound], mut reader: Rows) -> anyhow::Result<()> {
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
    (input, reader): (Input, Rows),
    layout: &Layout,
    args: &TableArgs,
) -> anyhow::Result<()> {
    if args.doubts {
        survey_dates(&mut columns, input.reader()?)?;
    }
    let withheld = args.write(input, layout, |write| {
        // The reader is closed before its file is replaced.
        let (mut reader, mut row) = (reader, Row::default());
        while reader.read(&mut row)? {
            if !row.is_blank() {
                columns.iter_mut().for_each(|column| column.fill(&mut row));
            }
            write(&row)?;
        }
        Ok(())
    })?;
    tally::check(args, &columns.into_iter().map(Bound::report).collect::<Vec<_>>(), withheld)
}
