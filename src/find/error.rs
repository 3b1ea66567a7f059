//! What can go wrong in building, opening or asking a pack.

use super::limits::{MAX_K, MAX_QUERY_CHARS};
use crate::FormatError;

/// Where a variant has an `entry`, that is its index in the list given to `Pack::build`.
///
/// ```
/// use showtell::find::{Entry, Error, Pack};
///
/// let entries = vec![Entry::new("os", "mkdir", "mkdir(path)"), Entry::new("os", "unlink", "")];
/// let error = Pack::build(entries).unwrap_err();
/// assert_eq!(error, Error::BlankField { entry: 1, field: "signature" });
/// assert_eq!(error.to_string(), "an entry has a blank `signature`");
/// ```
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The list of entries is empty.
    #[error("there are no entries to index")]
    NoEntries,
    /// An entry lacks something that every entry needs.
    #[error("an entry has a blank `{field}`")]
    BlankField { entry: usize, field: &'static str },
    /// Two entries of one API have the same id.
    #[error("the id `{id}` is used twice in the API `{api}`")]
    DuplicateId { entry: usize, api: String, id: String },
    /// The query is blank.
    #[error("the query is empty: say what you want to do")]
    EmptyQuery,
    /// The query has too many characters.
    #[error("the query is too long: the limit is {} characters", MAX_QUERY_CHARS)]
    LongQuery,
    /// The request asks for no results, or for too many.
    #[error("k must be between 1 and {}", MAX_K)]
    KOutOfRange,
    /// The request names an API that the pack lacks.
    #[error("this pack has no API named `{api}`: it holds {held}")]
    UnknownApi { api: String, held: String },
    /// No engine has this name.
    #[error("there is no engine named `{0}`: choose auto, lexical, exact, neural or keyword")]
    UnknownEngine(String),
    /// The engine `neural` was asked for, and no decoder is loaded.
    #[error("the engine neural needs a decoder, which `trainer index --neural` adds to a pack")]
    NeedsDecoder,
    /// A network's file belongs to another pack.
    #[error("this {0} file was made for another pack: run `trainer index` again")]
    OtherPack(&'static str),
    /// The CPU or GPU failed to run a network.
    #[error("the network's device failed: {0}")]
    Device(String),
    /// The caller stopped the search.
    #[error("the request was cancelled")]
    Cancelled,
    /// A stored file cannot be opened.
    #[error(transparent)]
    Format(#[from] FormatError),
}

#[cfg(feature = "network")]
impl From<crate::neural::device::Failure> for Error {
    fn from(failure: crate::neural::device::Failure) -> Self {
        Self::Device(failure.0)
    }
}
