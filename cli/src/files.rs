//! Opens tables and saved programs, and writes tables.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use showtell::{
    fill::Saved,
    table::{Header, Layout, Options, Row},
};

use crate::{
    draft::{cannot_write, resolved, write_whole},
    formats::{Format, Input, Output},
};

#[derive(clap::Args)]
pub struct TableArgs {
    /// Where to write the table; its ending picks CSV, TSV, xlsx, Parquet or JSON Lines. It may be the input [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Exit with an error if any row stays unfilled
    #[arg(long)]
    pub strict: bool,
    /// For each column that is filled, add one that says why to check a row
    #[arg(long)]
    pub doubts: bool,
    /// Exit with status 3 if any row is doubtful. The table is still written
    #[arg(long)]
    pub fail_on_doubt: bool,
    #[command(flatten)]
    reading: ReadArgs,
}

#[derive(clap::Args, Default, PartialEq)]
pub struct ReadArgs {
    /// Put no ' before a value that a spreadsheet would run, such as @ada, and take none off
    #[arg(long)]
    no_guard: bool,
    /// The text encoding, such as windows-1252 [default: UTF-8, or what a byte order mark says]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// What parts the cells: one character, or `tab` [default: taken from the file]
    #[arg(long, value_name = "CHAR", value_parser = delimiter)]
    delimiter: Option<char>,
    /// The sheet of an xlsx workbook
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The row that names the columns, counted from 1 [default: the first below any title]
    #[arg(long, value_name = "N", conflicts_with = "no_header")]
    header_row: Option<usize>,
    /// Every row is data, and the columns are called A, B, C…
    #[arg(long)]
    no_header: bool,
}

fn delimiter(text: &str) -> Result<char, std::char::ParseCharError> {
    if matches!(text, "tab" | "\\t") { Ok('\t') } else { text.parse() }
}

/// How a table is read when no flag says otherwise.
pub fn usual_options() -> Options {
    let mut options = Options::default();
    options.as_shown = true;
    options
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    resolved(a).is_ok_and(|a| resolved(b).is_ok_and(|b| a == b))
}

impl ReadArgs {
    pub fn options(&self) -> Options {
        let mut options = usual_options();
        options.encoding.clone_from(&self.encoding);
        options.sheet.clone_from(&self.sheet);
        (options.delimiter, options.no_guard) = (self.delimiter, self.no_guard);
        options.header = if self.no_header {
            Header::None
        } else {
            self.header_row.map_or(Header::Auto, Header::Row)
        };
        options
    }
}

impl TableArgs {
    pub fn options(&self) -> Options {
        self.reading.options()
    }

    /// Refuses a program's file that is also one of the tables, as writing either would lose the other.
    pub fn check_apart(&self, program: &Path, input: &Path) -> anyhow::Result<()> {
        if self
            .output
            .iter()
            .map(PathBuf::as_path)
            .chain([input])
            .any(|table| is_same_file(table, program))
        {
            bail!("{} cannot be both the program and a table", program.display());
        }
        Ok(())
    }

    /// Refuses to write the table or the program over the examples.
    pub fn check_kept(&self, examples: &Path, program: Option<&Path>) -> anyhow::Result<()> {
        let mut written = self.output.as_deref().into_iter().chain(program);
        if written.any(|path| is_same_file(path, examples)) {
            bail!("{} holds the examples, and would be written over", examples.display());
        }
        Ok(())
    }

    pub fn check_output(&self) -> anyhow::Result<()> {
        self.output.as_deref().map_or(Ok(()), Format::check_name)
    }

    /// Writes the rows that `rows` passes to its argument. Gives the number of values that found no place.
    pub fn write(
        &self,
        input: Input,
        layout: &Layout,
        rows: impl FnOnce(&mut dyn FnMut(&Row) -> anyhow::Result<()>) -> anyhow::Result<()>,
    ) -> anyhow::Result<usize> {
        let (path, mut withheld) = (self.output.as_deref(), 0);
        let cannot = || path.map_or("cannot write the table".into(), cannot_write);
        let write = |sink: &mut dyn Write| {
            let is_input = path.is_some_and(|path| is_same_file(path, input.path));
            let mut output =
                Output::new(sink, (path, is_input), &input, layout).with_context(cannot)?;
            // Windows replaces no file that is open.
            drop(input);
            rows(&mut |row| output.write(row).with_context(cannot))?;
            withheld = output.finish().with_context(cannot)?;
            Ok(())
        };
        match path {
            None => write(&mut io::stdout().lock())?,
            Some(path) => write_whole(path, write)?,
        }
        Ok(withheld)
    }
}

pub fn open_program(path: &Path) -> anyhow::Result<Saved> {
    let open = || anyhow::Ok(Saved::from_json(&fs::read_to_string(path)?)?);
    open().with_context(|| path.display().to_string())
}
