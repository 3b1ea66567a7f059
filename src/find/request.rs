//! What a pack is asked.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, de::IntoDeserializer};

use super::{Error, limits, null_as_default};

/// A query, and how to answer it.
///
/// ```
/// use showtell::find::{Entry, Pack, Request};
///
/// let pack = Pack::build(vec![
///     Entry::new("python", "str.split", "str.split(sep)").with_summary("Split a string."),
///     Entry::new("js", "split", "String.split(separator)").with_summary("Split a string."),
/// ])?;
/// let mut request = Request::new("split a string");
/// assert_eq!(pack.find(&request)?.results.len(), 2);
///
/// request.api = Some("python".into());
/// let reply = pack.find(&request)?;
/// assert_eq!(reply.results.len(), 1);
/// assert_eq!(reply.results[0].id, "str.split");
/// # Ok::<(), showtell::find::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FindRequest"))]
#[non_exhaustive]
pub struct Request {
    /// What the user wants to do, in at most [`Request::MAX_QUERY_CHARS`] characters.
    pub query: String,
    /// The one API to search. Without it, all are searched.
    #[cfg_attr(test, ts(optional))]
    pub api: Option<String>,
    /// The most results to give: 10 by default, and at most [`Request::MAX_K`].
    #[serde(default = "default_k", deserialize_with = "k_or_default")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub k: usize,
    /// How to rank the entries.
    #[serde(default, deserialize_with = "null_as_default")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub engine: Engine,
    /// Whether the reply should hold a trace.
    #[serde(default, deserialize_with = "null_as_default")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub explain: bool,
}

fn default_k() -> usize {
    Request::DEFAULT_K
}

fn k_or_default<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    Ok(Option::<usize>::deserialize(deserializer)?.unwrap_or(Request::DEFAULT_K))
}

impl Request {
    /// A request asks for 10 results unless it says otherwise.
    pub const DEFAULT_K: usize = 10;
    /// A request may ask for at most 1,000 results.
    pub const MAX_K: usize = limits::MAX_K;
    /// A query may have at most 1,000 characters.
    pub const MAX_QUERY_CHARS: usize = limits::MAX_QUERY_CHARS;

    /// Makes a request that searches all APIs with the default engine.
    pub fn new(query: impl Into<String>) -> Self {
        let (k, engine) = (Self::DEFAULT_K, Engine::default());
        Self { query: query.into(), api: None, k, engine, explain: false }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        if self.query.trim().is_empty() {
            Err(Error::EmptyQuery)
        } else if self.query.chars().count() > Self::MAX_QUERY_CHARS {
            Err(Error::LongQuery)
        } else if !(1..=Self::MAX_K).contains(&self.k) {
            Err(Error::KOutOfRange)
        } else {
            Ok(())
        }
    }
}

/// How entries are ranked.
///
/// An engine has the same name in JSON, on the command line and in text.
///
/// ```
/// use showtell::find::Engine;
///
/// assert_eq!("keyword".parse::<Engine>()?, Engine::Keyword);
/// assert_eq!(Engine::default().to_string(), "auto");
/// # Ok::<(), showtell::find::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FindEngine"))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// The exact search, on a smoothed Model 1, names, summaries and the networks that are loaded.
    #[default]
    Auto,
    /// The paper's search: Model 1 over the automaton, with Yen's algorithm.
    Lexical,
    /// The same costs as `Lexical`, with a search that cannot miss the best path.
    Exact,
    /// The paper's attention decoder over the automaton. It needs the pack's decoder.
    Neural,
    /// BM25 alone.
    Keyword,
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let engine: Result<_, serde::de::value::Error> =
            Self::deserialize(name.into_deserializer());
        engine.map_err(|_| Error::UnknownEngine(name.to_owned()))
    }
}
