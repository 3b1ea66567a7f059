//! Opens tables and saved programs, and writes files whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};
use showtell::{
    fill::Saved,
    table::{Format, Header, Layout, Options, Row, Writer},
};

#[derive(clap::Args)]
pub struct TableArgs {
    /// Where to write the table; its extension picks CSV, TSV or xlsx [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Exit with an error if any row stays unfilled
    #[arg(long)]
    pub strict: bool,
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

/// Through any links, if it exists yet.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    resolved(a).is_ok_and(|a| resolved(b).is_ok_and(|b| a == b))
}

impl TableArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.encoding.clone_from(&self.encoding);
        options.sheet.clone_from(&self.sheet);
        options.delimiter = self.delimiter;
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

    /// Writes the rows that `rows` passes to its argument.
    pub fn write(
        &self,
        input: &Path,
        layout: &Layout,
        rows: impl FnOnce(&mut dyn FnMut(&Row) -> anyhow::Result<()>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let extension =
            self.output.as_ref().and_then(|path| path.extension()?.to_str()).unwrap_or("");
        if ["xls", "xlsm", "xlsb", "ods"].contains(&extension.to_lowercase().as_str()) {
            bail!("cannot write .{extension} files: end the name in .xlsx, .csv or .tsv");
        }
        let named = Format::from_extension(extension);
        let format = named.unwrap_or(if layout.format() == Format::Xlsx {
            Format::Csv
        } else {
            layout.format()
        });
        let write = |sink: &mut dyn Write| {
            let mut writer = Writer::new(sink, layout, format)?;
            rows(&mut |row| Ok(writer.write(row)?))?;
            if writer.guarded() > 0 {
                eprintln!(
                    "note: {} cells got a leading ' so that no spreadsheet runs them; xlsx output needs none",
                    writer.guarded()
                );
            }
            Ok(writer.finish()?.flush()?)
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

pub fn open_program(path: &Path) -> anyhow::Result<Saved> {
    let open = || anyhow::Ok(Saved::from_json(&fs::read_to_string(path)?)?);
    open().with_context(|| path.display().to_string())
}

pub fn print_notes(layout: &Layout) {
    layout.notes().iter().for_each(|note| eprintln!("note: {note}"));
}

/// Writes beside the file and then takes its place, keeping its permissions and any link to it.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let cannot = || format!("cannot write {}", path.display());
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&mut File::create(path).with_context(cannot)?);
    }
    let target = resolved(path)?;
    let folder = target.parent().with_context(cannot)?;
    let mut draft = tempfile::Builder::new()
        .make_in(folder, |path| File::create_new(path))
        .with_context(cannot)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    write(&mut draft)?;
    draft.persist(&target).with_context(cannot)?;
    Ok(())
}
