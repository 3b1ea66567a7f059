//! `showtell apply`: runs a saved program, row by row.

use std::{io::Read, path::PathBuf};

use anyhow::Context;
use showtell::{
    fill::Saved,
    table::{Layout, Reader},
};

use crate::{
    files::{self, Input, TableArgs},
    running::{self, Bound},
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

fn bind<'s>(
    saved: &'s Saved,
    reader: &Reader<impl Read>,
    args: &Args,
) -> anyhow::Result<(Vec<Bound<'s>>, Layout)> {
    let mut layout = reader.layout().clone();
    files::print_notes(&layout);
    let bind = |saved| {
        Bound::new(saved, &mut layout, &args.files)
            .with_context(|| format!("cannot fill {:?} in {}", saved.name, args.table.display()))
    };
    Ok((saved.columns.iter().map(bind).collect::<anyhow::Result<_>>()?, layout))
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let saved = files::open_program(&args.program)?;
    args.files.check_apart(&args.program, &args.table)?;
    let in_table = || args.table.display().to_string();
    if !args.files.doubts {
        let reader =
            Reader::new(files::open(&args.table)?, &args.files.options()).with_context(in_table)?;
        let (columns, layout) = bind(&saved, &reader, args)?;
        return running::run(columns, (&args.table, reader), &layout, &args.files);
    }
    let input = Input::open(&args.table, args.files.options())?;
    let reader = input.reader()?;
    let (mut columns, layout) = bind(&saved, &reader, args)?;
    running::survey_dates(&mut columns, reader).with_context(in_table)?;
    running::run(columns, (&args.table, input.reader()?), &layout, &args.files)
}
