//! Fill: from a few finished cells to the rest of the column, and the program that writes it.
//!
//! ```
//! use showtell::fill::{Example, Request, fill};
//!
//! let examples = vec![Example::new(["Ada Byron"], "A.B.")];
//! let reply = fill(&Request::new(examples, vec![vec!["Alan Turing".into()]]))?;
//! assert_eq!(reply.outputs[0].as_deref(), Some("A.T."));
//! # Ok::<(), showtell::fill::Error>(())
//! ```

mod doubt;
mod evidence;
mod export;
mod generator;
mod graph;
mod language;
#[cfg(feature = "network")]
mod network;
mod reply;
mod request;
mod saved;
mod solve;
mod teach;
mod text;

#[cfg(feature = "network")]
pub use self::network::{Network, shipped_weights};
pub use self::{
    doubt::{Doubt, Reason},
    export::{ExportError, Target},
    language::{program::Program, scanner::ParseError},
    reply::{
        Attention, BeamEntry, BeamStep, Candidate, ExampleAttention, Explanation, Heatmap, Reply,
    },
    request::{Engine, Error, Example, Request},
    saved::{Saved, SavedColumn, SavedError},
};
pub use crate::search::{Fate, Stop};

/// What `trainer` is built from. It may change in any release.
#[doc(hidden)]
pub mod training {
    #[cfg(feature = "network")]
    pub use super::network::{
        MAX_EXAMPLES,
        encoding::{Programs, Vocabulary},
        model::{Model, Settings, Variant},
        weights::Weights,
    };
    pub use super::{
        generator::{Generator, GeneratorSettings, Task},
        language::program::{EOS, NEXT, const_token},
        teach::{Fitting, fitting, rivals},
    };
}

/// Answers by the prior alone, which needs no weights.
pub fn fill(request: &Request) -> Result<Reply, Error> {
    match request.engine {
        Engine::Auto | Engine::Prior => {
            Ok(Reply::new(request, &solve::solve(request, solve::Breadth::NARROW)?, Engine::Prior))
        }
        engine => Err(Error::NeedsNetwork(engine)),
    }
}
