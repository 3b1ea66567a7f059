//! What Fill is asked, and the limits on it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize, de::value::StrDeserializer};

/// A row's input cells, and the cell that should come of them. An empty output means "blank".
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Example {
    #[serde(rename = "in")]
    pub inputs: Vec<String>,
    #[serde(rename = "out")]
    pub output: String,
}

impl Example {
    pub fn new(inputs: impl IntoIterator<Item: Into<String>>, output: impl Into<String>) -> Self {
        Self { inputs: inputs.into_iter().map(Into::into).collect(), output: output.into() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Engine {
    /// The graph, ranked by the prior and, where one is loaded, the network.
    #[default]
    Auto,
    /// The graph, ranked by the prior alone.
    Prior,
    /// The paper's beam search: the network alone writes one branch, whose holes the examples fill.
    Beam,
    /// As `Beam`, dropping programs as soon as they stray from the outputs.
    DpBeam,
    /// The paper's program induction: another network writes each output, with no program.
    Induction,
}

impl FromStr for Engine {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(StrDeserializer::new(name))
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
    pub examples: Vec<Example>,
    /// The input cells of the rows to fill. A short row ends in empty cells.
    #[serde(default)]
    pub rows: Vec<Vec<String>>,
    /// Headers of the input columns, for the readable program.
    #[serde(default)]
    pub names: Vec<String>,
    #[serde(default)]
    pub engine: Engine,
    /// The width of the beam engines.
    #[serde(default = "default_beam")]
    pub beam: usize,
    /// For the beam engines: the tokens that every program must start with, and those that none may hold.
    #[serde(default)]
    pub prefix: Vec<String>,
    #[serde(default)]
    pub banned: Vec<String>,
    /// Whether the reply shows how it was found.
    #[serde(default)]
    pub explain: bool,
}

fn default_beam() -> usize {
    10
}

/// Examples and rows are counted from 1 in messages, and from 0 in fields.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("there are no examples: fill in at least one cell")]
    NoExamples,
    #[error(
        "examples {} and {} contradict each other: the same input gives both {first_output:?} and {second_output:?}",
        first + 1, second + 1
    )]
    Contradiction { first: usize, second: usize, first_output: String, second_output: String },
    #[error("{what} is {found}, and the limit is {limit}")]
    Limit { what: String, found: usize, limit: usize },
    #[error("the beam needs a width of at least 1")]
    NoBeam,
    #[error("the network has no token {0:?}")]
    UnknownToken(String),
    #[error("the token {0:?} cannot stand at its place in the prefix")]
    BadPrefix(String),
    #[error("the engine {0} needs the network, which is not loaded")]
    NeedsNetwork(Engine),
    #[error("these weights do not serve the engine {0}: induction has a network of its own")]
    WrongNetwork(Engine),
    #[error(transparent)]
    Weights(#[from] crate::FormatError),
    #[error("the network's device failed: {0}")]
    Device(String),
    #[error("the request was cancelled")]
    Cancelled,
}

impl Request {
    pub const MAX_EXAMPLES: usize = 100_000;
    pub const MAX_COLUMNS: usize = 256;
    /// In characters. A cell to be filled may be as long as a spreadsheet's.
    pub const MAX_EXAMPLE_CELL: usize = 2_000;
    pub const MAX_CELL: usize = 32_767;
    pub const MAX_BEAM: usize = 1_000;
    /// `induction` runs its network on every row.
    const MAX_INDUCED_ROWS: usize = 5_000;

    pub fn new(examples: Vec<Example>, rows: Vec<Vec<String>>) -> Self {
        let (names, engine, prefix, banned, explain) = Default::default();
        Self { examples, rows, names, engine, beam: default_beam(), prefix, banned, explain }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let limit = |what: &dyn fmt::Display, found: usize, limit: usize| match found > limit {
            true => Err(Error::Limit { what: what.to_string(), found, limit }),
            false => Ok(()),
        };
        let row = |name: &str, number: usize, cells: &[String], most: usize| {
            limit(
                &format_args!("the number of cells in {name} {number}"),
                cells.len(),
                Self::MAX_COLUMNS,
            )?;
            let longest = cells
                .iter()
                .filter(|cell| cell.len() > most)
                .map(|cell| cell.chars().count())
                .max();
            limit(
                &format_args!("the length of a cell in {name} {number}"),
                longest.unwrap_or(0),
                most,
            )
        };
        if self.examples.is_empty() {
            return Err(Error::NoExamples);
        }
        if self.beam == 0 {
            return Err(Error::NoBeam);
        }
        limit(&"the beam's width", self.beam, Self::MAX_BEAM)?;
        limit(&"the number of examples", self.examples.len(), Self::MAX_EXAMPLES)?;
        if self.engine == Engine::Induction {
            limit(&"the number of rows for induction", self.rows.len(), Self::MAX_INDUCED_ROWS)?;
        }
        for (example, number) in self.examples.iter().zip(1..) {
            row("example", number, &example.inputs, Self::MAX_EXAMPLE_CELL)?;
            row("example", number, std::slice::from_ref(&example.output), Self::MAX_EXAMPLE_CELL)?;
        }
        self.rows
            .iter()
            .zip(1..)
            .try_for_each(|(cells, number)| row("row", number, cells, Self::MAX_CELL))
    }

    /// The first two examples that have the same inputs and different outputs.
    pub(crate) fn contradiction(&self) -> Option<Error> {
        let mut seen = rustc_hash::FxHashMap::default();
        self.examples.iter().enumerate().find_map(|(second, example)| {
            let first = *seen.entry(&example.inputs).or_insert(second);
            let [first_output, second_output] =
                [first, second].map(|at| self.examples[at].output.clone());
            (first_output != second_output).then_some(Error::Contradiction {
                first,
                second,
                first_output,
                second_output,
            })
        })
    }
}
