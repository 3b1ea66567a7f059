//! Find: from plain words to the calls of an API, after *Polyglot Semantic Parsing in APIs*.
//!
//! Build a [`Pack`] from one [`Entry`] for each call, or open one that `trainer index` wrote. Then
//! give it a [`Request`], and it gives a [`Reply`].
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
//!
//! The names are the paper's: a text x, made of words, translates a signature z, made of tokens.

// A query goes through the folders in this order, and each uses only those before it:
//
//   text      cuts prose and names into words
//   pack      holds what was learned from the entries
//   query     reads what was typed
//   score     says what one entry costs
//   engines   search for the cheapest
//   reply     words the results
//
// `answer` joins them. `parts` does so for a pack that comes in parts, and `network` with the networks.

mod answer;
mod engines;
mod entry;
mod error;
#[cfg(any(feature = "web", test))]
pub(crate) mod figure;
mod limits;
#[cfg(any(feature = "web", test))]
pub(crate) mod lines;
#[cfg(feature = "network")]
mod network;
mod pack;
mod parts;
mod query;
mod reply;
mod request;
mod score;
#[cfg(test)]
mod tests;
mod text;

pub use entry::{Entry, Kind};
pub use error::Error;
#[cfg(feature = "network")]
pub use network::Finder;
pub use pack::Pack;
pub use reply::{
    Hit, Reply,
    trace::{Trace, TraceEdge, TracePath, YenStep},
    why::Span,
};
pub use request::{Engine, Request};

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
        engines::ranked::Ranked,
        parts::{Answer, PartialPack, split},
        score::{
            estimate::Estimate,
            ranking::Ranking,
            weights::{Feature, Role, WeightColumn, Weights},
        },
        text::names::{abbreviates, owner_and_name},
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
