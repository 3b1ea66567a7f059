//! `showtell apply`: runs a saved program, row by row.

use std::path::PathBuf;

use anyhow::Context;

use crate::{
    files::{self, TableArgs},
    formats::Input,
    running::{self, Bound},
};

#[derive(clap::Args)]
pub struct Args {
    /// The file that `showtell fill --save` or the playground wrote
    program: PathBuf,
    /// A CSV, TSV, xlsx, Parquet or JSON Lines file, or - for standard input
    table: PathBuf,
    #[command(flatten)]
    files: TableArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let saved = files::open_program(&args.program)?;
    args.files.check_apart(&args.program, &args.table)?;
    args.files.check_output()?;
    let open = if args.files.doubts { Input::open } else { Input::open_once };
    let input = open(&args.table, args.files.options())?;
    let reader = input.reader()?;
    let (mut layout, mut columns) = (reader.layout.clone(), Vec::new());
    input.print_notes(&layout);
    for column in &saved.columns {
        let cannot = || format!("cannot fill {:?} in {}", column.name, args.table.display());
        columns.push(Bound::new(column, &mut layout, &args.files).with_context(cannot)?);
    }
    running::run(columns, (input, reader), &layout, &args.files)
}
