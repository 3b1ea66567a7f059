//! Examples that are given apart from the table.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use showtell::{fill::Example, table::Table};

use crate::{
    files,
    formats::{Input, cell},
};

const ARROW: &str = "=>";
/// Parts the cells of an example that reads several columns.
const BAR: &str = "|";

#[derive(clap::Args)]
#[group(id = "apart")]
pub struct Apart {
    /// An example, as in 'Ada Byron=>Byron, A.'. If it reads several columns, | parts their cells. The column need not exist
    #[arg(long, value_name = "IN=>OUT", allow_hyphen_values = true)]
    example: Vec<String>,
    /// A table of examples, which has the column to fill and those to read
    #[arg(long, value_name = "FILE")]
    examples: Option<PathBuf>,
    /// Run this program, written as `fill` prints one, and learn nothing
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with_all = ["from", "example", "examples"])]
    pub program: Option<String>,
}

/// Examples, and the table's columns that they read.
pub type Given = (Vec<Example>, Vec<usize>);

/// The only other column, or the only one that has this cell.
fn column_with(table: &Table, target: usize, wanted: &str) -> Option<usize> {
    let mut others: Vec<_> =
        (0..table.layout.headers().len()).filter(|&own| own != target).collect();
    if others.len() > 1 {
        others.retain(|&column| table.rows.iter().any(|row| cell(row, column) == wanted));
    }
    if let [column] = others[..] { Some(column) } else { None }
}

/// As in `a => b`. A space on one side alone belongs to the cell.
fn parted<'t>(text: &'t str, sign: &str) -> Vec<&'t str> {
    let spaced: Vec<_> = text.split(&format!(" {sign} ")).collect();
    if spaced.len() > text.matches(sign).count() { spaced } else { text.split(sign).collect() }
}

/// The columns that hold an example's input, as one cell or as several.
fn columns_with(table: &Table, target: usize, from: &str) -> Option<Vec<usize>> {
    let column = |wanted| column_with(table, target, wanted);
    column(from)
        .map(|one| vec![one])
        .or_else(|| parted(from, BAR).into_iter().map(column).collect())
}

fn halves(text: &str) -> anyhow::Result<(&str, &str)> {
    match parted(text, ARROW)[..] {
        [from, to] => Ok((from, to)),
        [_] => bail!("the example {text:?} needs a {ARROW}"),
        _ => bail!("the example {text:?} has {ARROW} twice: give it in a file, with --examples"),
    }
}

fn typed(texts: &[String], table: &Table, target: usize, given: Given) -> anyhow::Result<Given> {
    let (mut examples, mut inputs) = given;
    let pairs = texts.iter().map(|text| halves(text)).collect::<Result<Vec<_>, _>>()?;
    if inputs.is_empty() && !pairs.is_empty() {
        inputs = (pairs.iter().find_map(|(from, _)| columns_with(table, target, from)))
            .context("no one column holds an example's input: say with --from which they read")?;
    }
    for (from, to) in pairs {
        let cells = if inputs.len() == 1 { vec![from] } else { parted(from, BAR) };
        ensure!(
            cells.len() == inputs.len(),
            "the example for {from:?} needs {} cells, parted by {BAR}",
            inputs.len()
        );
        examples.push(Example::new(cells, to));
    }
    Ok((examples, inputs))
}

fn listed(
    own: &Table,
    table: &mut Table,
    target: usize,
    mut inputs: Vec<usize>,
) -> anyhow::Result<Given> {
    let output = own.layout.column(&table.layout.headers()[target])?;
    if let Some(format) = own.layout.number_format(output) {
        table.layout.suggest_number_format(target, format);
    }
    let headers = table.layout.headers();
    if inputs.is_empty() {
        let others = own.layout.headers().iter().enumerate().filter(|(at, _)| *at != output);
        inputs.extend(others.filter_map(|(_, name)| table.layout.column(name).ok()));
    }
    ensure!(
        !inputs.is_empty(),
        "it shares no column to read with the table: give both the same headers"
    );
    let columns = inputs
        .iter()
        .map(|&input| own.layout.column(&headers[input]))
        .collect::<Result<Vec<_>, _>>()?;
    let rows = own.rows.iter().filter(|row| !row.is_blank());
    let examples =
        rows.map(|row| Example::new(columns.iter().map(|&at| cell(row, at)), cell(row, output)));
    let examples: Vec<_> = examples.collect();
    ensure!(!examples.is_empty(), "it has no rows");
    if let blanks @ 1.. = examples.iter().filter(|example| example.output.is_empty()).count() {
        eprintln!(
            "note: examples with an empty {:?} say that such rows stay blank ({blanks} in all)",
            headers[target]
        );
    }
    Ok((examples, inputs))
}

impl Apart {
    pub fn is_given(&self) -> bool {
        !self.example.is_empty() || self.examples.is_some() || self.program.is_some()
    }

    pub fn file(&self) -> Option<&Path> {
        self.examples.as_deref()
    }

    /// `inputs` are the columns that `--from` names. The target takes the type of the examples in a file.
    pub fn read(
        &self,
        table: &mut Table,
        target: usize,
        inputs: Vec<usize>,
    ) -> anyhow::Result<Given> {
        let given = match &self.examples {
            Some(path) => {
                let own = Input::open_once(path, files::usual_options())?.table()?;
                listed(&own, table, target, inputs).with_context(|| path.display().to_string())?
            }
            None => (Vec::new(), inputs),
        };
        typed(&self.example, table, target, given)
    }
}
