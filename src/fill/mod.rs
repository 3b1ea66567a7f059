//! Fill: from a few finished cells to the rest of the column, and the program that writes it.
//!
//! Give [`fill`] a [`Request`], and it gives a [`Reply`].
//!
//! ```
//! use showtell::fill::{Example, Request, fill};
//!
//! let examples = vec![Example::new(["Ada Byron"], "A.B.")];
//! let reply = fill(&Request::new(examples, vec![vec!["Alan Turing".into()]]))?;
//! assert_eq!(reply.outputs[0].as_deref(), Some("A.T."));
//! # Ok::<(), showtell::fill::Error>(())
//! ```
//!
//! The reply also says which rows to check, and holds the program as a [`SavedColumn`]. You can run
//! that on other rows, store it in a [`Saved`] job, or [export](SavedColumn::export) it as Python,
//! SQL or a formula. [`Program::parse`] reads a program that you wrote yourself.

#[cfg(any(feature = "web", test))]
pub(crate) mod applied;
mod assess;
mod costs;
mod dispute;
mod doubt;
mod evidence;
mod export;
mod familiar;
mod generator;
mod graph;
mod language;
mod look;
#[cfg(feature = "network")]
mod network;
mod next_example;
mod reply;
mod request;
mod saved;
mod solve;
mod teach;
mod text;
mod typos;
mod verdict;

#[doc(hidden)]
pub use self::dispute::{dispute, order_doubt};
#[cfg(test)]
pub(crate) use self::language::{provenance::Touch, readable::Phrase};
#[cfg(feature = "network")]
pub use self::network::{Network, shipped_weights};
pub use self::{
    doubt::{Doubt, Reason},
    export::{Export, ExportError, ExportOptions, Separator, Target},
    language::{dates::DateOrder, program::Program, scanner::ParseError},
    reply::{
        Attention, BeamEntry, BeamStep, BranchAttention, Candidate, ExampleAttention, Explanation,
        Heatmap, Reply,
    },
    request::{Engine, Error, Example, Request},
    saved::{Saved, SavedColumn, SavedError},
    verdict::{Cause, CauseKind, Verdict},
};
pub use crate::search::{Fate, Stop};

/// What `trainer` is built from. It may change in any release.
#[doc(hidden)]
pub mod training {
    #[cfg(feature = "network")]
    pub use super::network::{
        MAX_EXAMPLES, MAX_TOKENS,
        encoding::{Programs, Vocabulary},
        gaze::{Gaze, Places, alignment, gazes},
        judge::{Heard, Hearing, MAX_CONTESTANTS, Opinion, Trust},
        model::{Forced, Memory, Model, Settings, Variant},
        weights::Weights,
    };
    pub use super::{
        assess::{Assessment, Row},
        costs::{Feature, Features, Role, starting_weights, use_weights},
        generator::{Generator, GeneratorSettings, Task},
        teach::{Contest, Fitting, constant, contestants, fitting, join, trial_rows},
        typos::{add_typos, mistype},
    };
}

/// Learns a program from the request's examples, and runs it on the request's rows.
///
/// It ranks programs by the built-in table of costs, and so needs no network. An example that looks
/// mistyped is left out of the program, and named in [`Reply::suspects`].
///
/// ```
/// use showtell::fill::{Example, Request, fill};
///
/// let examples = vec![
///     Example::new(["Ada Byron"], "Byron, A."),
///     Example::new(["Grace Hopper"], "Hopper, G."),
///     Example::new(["Alan Turing"], "Turnig, A."),
///     Example::new(["Kurt Vogel"], "Vogel, K."),
/// ];
/// let reply = fill(&Request::new(examples, vec![vec!["Emmy Noether".into()]]))?;
/// assert_eq!(reply.outputs[0].as_deref(), Some("Noether, E."));
/// assert_eq!(reply.suspects, [2]);
/// # Ok::<(), showtell::fill::Error>(())
/// ```
///
/// # Errors
///
/// It fails if the request has no examples, contradicts itself, exceeds a limit, or names an engine
/// that needs a network. Finding no program is not an error: the verdict is then
/// [`Verdict::Unexplained`].
pub fn fill(request: &Request) -> Result<Reply, Error> {
    match request.engine {
        Engine::Auto | Engine::Prior => {
            Ok(Reply::new(request, &solve::solve(request, solve::Breadth::NARROW)?, Engine::Prior))
        }
        engine => Err(Error::NeedsNetwork(engine)),
    }
}
