//! Opens tables and saved programs, and writes tables.

use std::{
    fs::{self, File},
    io::{self, Read, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use showtell::{
    fill::Saved,
    table::{Format, Header, Layout, Options, Reader, Row, Writer},
};

use crate::draft::{cannot_write, resolved, write_whole};

/// A file with one of these endings is expected to hold something else than delimited text.
const OTHER_FORMATS: [&str; 21] = [
    "xls", "xlsm", "xlsb", "ods", "numbers", "parquet", "arrow", "feather", "orc", "avro", "json",
    "jsonl", "ndjson", "xml", "html", "pdf", "db", "sqlite", "gz", "zip", "zst",
];

#[derive(clap::Args)]
pub struct TableArgs {
    /// Where to write the table; its extension picks CSV, TSV or xlsx [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Exit with an error if any row stays unfilled
    #[arg(long)]
    pub strict: bool,
    /// Add a column that says why to check a row, beside each column that is filled
    #[arg(long)]
    pub doubts: bool,
    /// Exit with status 3 if any row is doubtful. The table is still written
    #[arg(long)]
    pub fail_on_doubt: bool,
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

fn is_same_file(a: &Path, b: &Path) -> bool {
    resolved(a).is_ok_and(|a| resolved(b).is_ok_and(|b| a == b))
}

impl TableArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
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

    /// The one that the output's name asks for.
    pub fn named_format(&self) -> anyhow::Result<Option<Format>> {
        let extension =
            self.output.as_ref().and_then(|path| path.extension()?.to_str()).unwrap_or("");
        if OTHER_FORMATS.contains(&extension.to_lowercase().as_str()) {
            bail!("cannot write .{extension} files: end the name in .xlsx, .csv or .tsv");
        }
        Ok(Format::from_extension(extension))
    }

    /// Writes the rows that `rows` passes to its argument.
    pub fn write(
        &self,
        input: &Path,
        layout: &Layout,
        rows: impl FnOnce(&mut dyn FnMut(&Row) -> anyhow::Result<()>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let cannot =
            || self.output.as_deref().map_or("cannot write the table".into(), cannot_write);
        let format = self.named_format()?.unwrap_or(if layout.format() == Format::Xlsx {
            Format::Csv
        } else {
            layout.format()
        });
        let write = |sink: &mut dyn Write| {
            let mut writer = Writer::new(sink, layout, format).with_context(cannot)?;
            rows(&mut |row| writer.write(row).with_context(cannot))?;
            if writer.guarded() > 0 {
                eprintln!(
                    "note: {} cells got a leading ' so that no spreadsheet runs them; xlsx output needs none, and --no-guard turns it off",
                    writer.guarded()
                );
            }
            writer.finish().map(drop).with_context(cannot)
        };
        match &self.output {
            None => write(&mut io::stdout().lock()),
            Some(path) if !layout.is_lossless() && is_same_file(path, input) => {
                bail!(
                    "writing over {} would lose its formulas, styles and other sheets: choose another -o",
                    path.display()
                )
            }
            Some(path) => write_whole(path, write),
        }
    }
}

/// `-` is standard input.
pub fn open(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot open {}", path.display()))?))
}

/// A table that can be read more than once. A pipe is copied to a file that has no name.
pub struct Input<'p> {
    pub path: &'p Path,
    file: File,
    options: Options,
}

impl<'p> Input<'p> {
    pub fn open(path: &'p Path, options: Options) -> anyhow::Result<Self> {
        if path != Path::new("-") && path.is_file() {
            let file =
                File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
            return Ok(Self { path, file, options });
        }
        let (mut pipe, mut file) = (open(path)?, tempfile::tempfile()?);
        io::copy(&mut pipe, &mut file).with_context(|| path.display().to_string())?;
        Ok(Self { path, file, options })
    }

    /// From its start.
    pub fn reader(&self) -> anyhow::Result<Reader<&File>> {
        (&self.file).rewind()?;
        Reader::new(&self.file, &self.options).with_context(|| self.path.display().to_string())
    }
}

pub fn open_program(path: &Path) -> anyhow::Result<Saved> {
    let open = || anyhow::Ok(Saved::from_json(&fs::read_to_string(path)?)?);
    open().with_context(|| path.display().to_string())
}

pub fn print_notes(layout: &Layout) {
    layout.notes().iter().for_each(|note| eprintln!("note: {note}"));
}
