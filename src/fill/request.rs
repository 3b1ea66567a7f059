//! What Fill is asked, and the limits on it.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize, de::value::StrDeserializer};

/// A row's input cells, and the cell that should come of them. An empty output means "blank".
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Example {
    /// The cells that a program may read, one for each input column.
    #[serde(rename = "in")]
    pub inputs: Vec<String>,
    /// The cell that the user typed.
    #[serde(rename = "out")]
    pub output: String,
}

impl Example {
    /// Makes an example from any kind of strings.
    pub fn new(inputs: impl IntoIterator<Item: Into<String>>, output: impl Into<String>) -> Self {
        Self { inputs: inputs.into_iter().map(Into::into).collect(), output: output.into() }
    }
}

/// How programs are found and ranked. An engine has the same name in JSON, on the command line and
/// in text, such as `dp-beam`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FillEngine"))]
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

/// The examples to learn from, the rows to fill, and how to do it.
///
/// [`Request::new`] takes what every request needs. Set the other fields afterwards.
///
/// ```
/// use showtell::fill::{Example, Request, fill};
///
/// let examples = vec![Example::new(["Ada", "Byron"], "Byron, Ada")];
/// let mut request = Request::new(examples, vec![vec!["Alan".into(), "Turing".into()]]);
/// request.names = vec!["First".into(), "Last".into()];
/// let reply = fill(&request)?;
/// assert_eq!(reply.program.as_deref(), Some(r#"[Last] + ", " + [First]"#));
/// # Ok::<(), showtell::fill::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FillRequest"))]
#[non_exhaustive]
pub struct Request {
    /// The finished rows. There must be at least one.
    pub examples: Vec<Example>,
    /// The input cells of the rows to fill. A short row ends in empty cells.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub rows: Vec<Vec<String>>,
    /// Headers of the input columns, for the readable program.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub names: Vec<String>,
    /// How to find the program.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub engine: Engine,
    /// The width of the beam engines.
    #[serde(default = "default_beam")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub beam: usize,
    /// For the beam engines, the tokens that every program must start with.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub prefix: Vec<String>,
    /// For the beam engines, the tokens that no program may hold.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub banned: Vec<String>,
    /// Whether the reply shows how it was found.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub explain: bool,
}

fn default_beam() -> usize {
    10
}

/// Why a request was refused. Examples and rows are counted from 1 in messages, and from 0 in
/// fields.
///
/// ```
/// use showtell::fill::{Error, Request, fill};
///
/// let error = fill(&Request::new(Vec::new(), Vec::new())).unwrap_err();
/// assert_eq!(error, Error::NoExamples);
/// assert_eq!(error.to_string(), "there are no examples: fill in at least one cell");
/// ```
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The request has no examples.
    #[error("there are no examples: fill in at least one cell")]
    NoExamples,
    /// Two examples have the same inputs and different outputs.
    #[error(
        "examples {} and {} contradict each other: the same input gives both {first_output:?} and {second_output:?}",
        first + 1, second + 1
    )]
    Contradiction { first: usize, second: usize, first_output: String, second_output: String },
    /// The request exceeds one of the limits of [`Request`].
    #[error("{what} is {found}, and the limit is {limit}")]
    Limit { what: String, found: usize, limit: usize },
    /// [`Request::beam`] is 0.
    #[error("the beam needs a width of at least 1")]
    NoBeam,
    /// The prefix or the bans name a token that the network lacks.
    #[error("the network has no token {0:?}")]
    UnknownToken(String),
    /// No program can start with the prefix.
    #[error("the token {0:?} cannot stand at its place in the prefix")]
    BadPrefix(String),
    /// Only a `Network` can run this engine.
    #[error("the engine {0} needs the network, which is not loaded")]
    NeedsNetwork(Engine),
    /// The loaded weights are for another engine.
    #[error("these weights do not serve the engine {0}: induction has a network of its own")]
    WrongNetwork(Engine),
    /// The weights cannot be opened.
    #[error(transparent)]
    Weights(#[from] crate::FormatError),
    /// The CPU or GPU failed to run the network.
    #[error("the network's device failed: {0}")]
    Device(String),
    /// The caller stopped the search.
    #[error("the request was cancelled")]
    Cancelled,
}

impl Request {
    /// The most examples that a request may have.
    pub const MAX_EXAMPLES: usize = 100_000;
    /// The most input cells that an example or a row may have.
    pub const MAX_COLUMNS: usize = 256;
    /// The most characters in a cell of an example.
    pub const MAX_EXAMPLE_CELL: usize = 2_000;
    /// The most characters in a cell of a row to fill, which is also Excel's limit.
    pub const MAX_CELL: usize = 32_767;
    /// The widest beam that a request may ask for.
    pub const MAX_BEAM: usize = 1_000;
    /// `induction` runs its network on every row.
    const MAX_INDUCED_ROWS: usize = 5_000;

    /// Makes a request for the default engine, with no names for its columns.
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
