//! Find: from plain words to the calls of an API, after *Polyglot Semantic Parsing in APIs*.
//!
//! The names are the paper's: a text x, made of words, translates a signature z, made of tokens.
//!
//! ```
//! use showtell::find::{Entry, Pack, Request};
//!
//! let pack = Pack::build(vec![
//!     Entry::new("os", "mkdir", "mkdir(path)").with_summary("Create a directory."),
//!     Entry::new("os", "unlink", "unlink(path)").with_summary("Remove a file."),
//! ])?;
//! let reply = pack.find(&Request::new("removing files"))?;
//! assert_eq!(reply.results[0].id, "unlink");
//! # Ok::<(), showtell::find::Error>(())
//! ```

mod alphabet;
mod automaton;
mod entry;
mod error;
mod index;
mod keyword;
mod lexical;
mod model1;
mod pack;
mod rank;
mod reply;
mod request;
#[cfg(test)]
mod tests;
mod trace;
mod words;

pub use entry::Entry;
pub use error::Error;
pub use pack::Pack;
pub use reply::{Hit, Reply};
pub use request::{Engine, Request};
pub use trace::{Trace, TraceEdge, TraceNode, TracePath};

/// Reads a key that is null as one that is absent, since many writers of JSON make no difference.
fn null_as_default<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: serde::Deserializer<'de>,
    T: serde::Deserialize<'de> + Default,
{
    let value: Option<T> = serde::Deserialize::deserialize(deserializer)?;
    Ok(value.unwrap_or_default())
}
