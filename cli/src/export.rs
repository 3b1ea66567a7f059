//! `showtell export`: a saved program as code that needs no Showtell.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, bail};
use showtell::{
    fill::Target,
    table::{Options, Reader},
};

use crate::files;

#[derive(clap::Args)]
pub struct Args {
    /// The file that `showtell fill --save` or the playground wrote
    program: PathBuf,
    /// python, sql, formula (Excel) or calc (LibreOffice)
    #[arg(long, value_name = "TARGET")]
    to: Target,
    /// Which of its columns, if it has several
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
    /// The table that a formula goes into, so that it refers to the right columns
    #[arg(long)]
    table: Option<PathBuf>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let saved = files::open_program(&args.program)?;
    let chosen = saved
        .columns
        .iter()
        .filter(|column| args.column.as_ref().is_none_or(|name| *name == column.name));
    let [column] = chosen.collect::<Vec<_>>()[..] else {
        bail!(
            "choose a --column among {:?}",
            saved.columns.iter().map(|column| &column.name).collect::<Vec<_>>()
        );
    };
    let headers = |path: &PathBuf| {
        let reader = Reader::new(files::open(path)?, &Options::default())
            .with_context(|| path.display().to_string())?;
        anyhow::Ok(reader.layout().headers().to_vec())
    };
    let headers = args.table.as_ref().map(headers).transpose()?.unwrap_or_default();
    Ok(writeln!(io::stdout(), "{}", column.export(args.to, &headers)?.trim_end())?)
}
