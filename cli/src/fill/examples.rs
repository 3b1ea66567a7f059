//! Examples that are given apart from the table.

use std::path::PathBuf;

use anyhow::{Context, bail, ensure};
use showtell::{fill::Example, table::Table};

use crate::{files, formats::Input, running::cell};

const ARROW: &str = "=>";
/// Parts the cells of an example that reads several columns.
const BAR: char = '|';

#[derive(clap::Args)]
#[group(id = "apart", multiple = false)]
pub struct Apart {
    /// An example, as in 'Ada Byron=>Byron, A.'. With several --from, | parts the cells. The column need not exist
    #[arg(long, value_name = "IN=>OUT", allow_hyphen_values = true)]
    example: Vec<String>,
    /// A table of examples, which has the column to fill and those to read
    #[arg(long, value_name = "FILE")]
    examples: Option<PathBuf>,
    /// Run this program, written as `fill` prints one, and learn nothing
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "from")]
    pub program: Option<String>,
}

/// Examples, and the table's columns that they read.
pub type Given = (Vec<Example>, Vec<usize>);

/// The only other column, or the only one that has this cell.
fn column_with(table: &Table, target: usize, wanted: &str) -> anyhow::Result<usize> {
    let mut others: Vec<_> =
        (0..table.layout.headers().len()).filter(|&own| own != target).collect();
    if others.len() > 1 {
        others.retain(|&column| table.rows.iter().any(|row| cell(row, column) == wanted));
    }
    let [column] = others[..] else { bail!("say with --from which column the examples read") };
    Ok(column)
}

fn typed(
    texts: &[String],
    table: &Table,
    target: usize,
    mut inputs: Vec<usize>,
) -> anyhow::Result<Given> {
    let mut examples = Vec::new();
    for text in texts {
        let (from, to) = text
            .split_once(ARROW)
            .with_context(|| format!("the example {text:?} needs a {ARROW}"))?;
        ensure!(
            !to.contains(ARROW),
            "the example {text:?} has {ARROW} twice: give it in a file, with --examples"
        );
        // As in `a => b`. A space on one side alone belongs to the cell.
        let (from, to) = from.strip_suffix(' ').zip(to.strip_prefix(' ')).unwrap_or((from, to));
        if inputs.is_empty() {
            inputs.push(column_with(table, target, from)?);
        }
        let cells: Vec<_> = if inputs.len() == 1 { vec![from] } else { from.split(BAR).collect() };
        ensure!(
            cells.len() == inputs.len(),
            "the example {text:?} needs {} cells, parted by {BAR}",
            inputs.len()
        );
        examples.push(Example::new(cells, to));
    }
    Ok((examples, inputs))
}

fn listed(
    own: &Table,
    table: &Table,
    target: usize,
    mut inputs: Vec<usize>,
) -> anyhow::Result<Given> {
    let headers = table.layout.headers();
    let output = own.layout.column(&headers[target])?;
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

    /// `inputs` are the columns that `--from` names.
    pub fn read(&self, table: &Table, target: usize, inputs: Vec<usize>) -> anyhow::Result<Given> {
        let Some(path) = &self.examples else { return typed(&self.example, table, target, inputs) };
        let own = Input::open_once(path, files::usual_options())?.table()?;
        listed(&own, table, target, inputs).with_context(|| path.display().to_string())
    }
}
