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
mod asking;
mod auto;
mod automaton;
mod bpe;
mod details;
mod entry;
mod error;
mod evidence;
mod exact;
#[cfg(any(feature = "web", test))]
pub(crate) mod figure;
mod index;
mod keyword;
mod lexical;
mod model1;
mod names;
#[cfg(feature = "network")]
mod network;
mod pack;
mod parts;
mod priors;
mod rank;
mod reply;
mod request;
mod table;
#[cfg(test)]
mod tests;
mod trace;
mod typing;
mod unsure;
mod vocabulary;
mod weights;
mod why;
mod words;

pub use entry::{Entry, Kind};
pub use error::Error;
#[cfg(feature = "network")]
pub use network::Finder;
pub use pack::Pack;
pub use reply::{Hit, Reply};
pub use request::{Engine, Request};
pub use trace::{Trace, TraceEdge, TracePath, YenStep};
pub use why::Span;

/// What `trainer` is built from. It may change in any release.
#[doc(hidden)]
pub mod training {
    #[cfg(feature = "network")]
    pub use super::network::{
        bert::{Bert, Pretrained},
        encoder::Encoder,
        lexicon::{Lesson, Lessons, Lexicon},
        matrix::Matrix,
        model::Model,
    };
    pub use super::{
        model1::Estimate,
        names::{abbreviates, owner_and_name},
        parts::{Answer, PartialPack, split},
        rank::Ranking,
        weights::{Column, Feature, Role, Weights},
    };

    /// The files of a pack's folder.
    pub const PACK: &str = "pack.bin";
    pub const DECODER: &str = "decoder.bin";
    pub const ENCODER: &str = "encoder.bin";

    /// Whether a file does not start as Showtell's do. One that is cut off may be Showtell's.
    pub fn is_foreign(file: impl std::io::Read) -> bool {
        const MAGIC: &[u8] = b"SHOW";
        let mut start = Vec::new();
        let read = std::io::Read::read_to_end(&mut file.take(MAGIC.len() as u64), &mut start);
        read.is_ok() && !MAGIC.starts_with(&start)
    }
}

/// Reads a key that is null as one that is absent, since many writers of JSON make no difference.
fn null_as_default<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: serde::Deserializer<'de>,
    T: serde::Deserialize<'de> + Default,
{
    let value: Option<T> = serde::Deserialize::deserialize(deserializer)?;
    Ok(value.unwrap_or_default())
}
