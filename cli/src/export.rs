//! `showtell export`: a saved program as code that needs no Showtell.

use std::{
    io::{self, Write},
    num::NonZero,
    path::{Path, PathBuf},
};

use anyhow::ensure;
use showtell::{
    fill::{ExportOptions, Saved, Separator, Target},
    table::Row,
};

use crate::{
    files::{self, ReadArgs},
    formats::Input,
};

/// The row of a sheet that a formula is written for, unless the data starts elsewhere.
const FORMULA_ROW: usize = 2;

#[derive(clap::Args)]
pub struct Args {
    /// The file that `showtell fill --save` or the playground wrote
    program: PathBuf,
    /// python, pandas, polars, sql (DuckDB), postgres, formula (Excel), sheets (Google) or calc (LibreOffice)
    #[arg(long, value_name = "TARGET")]
    to: Target,
    /// Only this one of its columns
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The table that the code is for. Short code is written where it is right on every row
    #[arg(long)]
    table: Option<PathBuf>,
    /// Write the general form, which follows the program on any row
    #[arg(long)]
    exact: bool,
    /// What parts a formula's arguments: comma, or semicolon where numbers have a decimal comma
    #[arg(long)]
    separator: Option<Separator>,
    #[command(flatten)]
    reading: ReadArgs,
}

/// Only the cells that the job reads are kept.
fn read_table(path: &Path, job: &Saved, args: &Args) -> anyhow::Result<ExportOptions> {
    let mut options = args.reading.options();
    options.as_shown = job.columns.iter().all(|column| column.as_shown);
    let mut reader = Input::open_once(path, options)?.reader()?;
    let headers = reader.layout.headers().to_vec();
    let inputs = job.columns.iter().flat_map(|column| &column.inputs);
    let places: Vec<_> = inputs.filter_map(|name| reader.layout.column(name).ok()).collect();
    let width = places.iter().max().map_or(0, |last| last + 1);
    let (mut rows, mut row, mut first) = (Vec::new(), Row::default(), None);
    while reader.read(&mut row)? {
        first.get_or_insert(row.line());
        let kept = |(at, cell): (usize, &String)| {
            if places.contains(&at) { cell.clone() } else { String::new() }
        };
        rows.push(row.cells().iter().take(width).enumerate().map(kept).collect());
    }
    // Parquet and JSON Lines count from 1, but a sheet would show their headers there.
    let first = first.filter(|&line| line > FORMULA_ROW || !reader.layout.has_header());
    let mut options = ExportOptions::for_table(headers, rows);
    options.first_row = NonZero::new(first.unwrap_or(FORMULA_ROW));
    Ok(options)
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut job = files::open_program(&args.program)?;
    if let Some(name) = &args.column {
        let names: Vec<_> = job.columns.iter().map(|column| column.name.clone()).collect();
        job.columns.retain(|column| column.name == *name);
        ensure!(job.columns.len() == 1, "choose a --column among {names:?}");
    }
    ensure!(args.separator.is_none() || args.to.is_formula(), "--separator is only for formulas");
    ensure!(
        args.table.is_some() || args.reading == ReadArgs::default(),
        "the flags that say how to read a table need --table"
    );
    let table = args.table.as_ref().map(|path| read_table(path, &job, args));
    let mut options = table.transpose()?.unwrap_or_default();
    (options.exact, options.separator) = (args.exact, args.separator);
    let export = job.export(args.to, &options)?;
    if args.to.is_formula() {
        eprintln!("note: {}", export.note);
    }
    Ok(writeln!(io::stdout(), "{}", export.code.trim_end())?)
}
