//! Showtell writes the small piece of code that you were about to write.
//!
//! **Fill** learns a program from a few finished cells, and runs it on the other rows.
//!
//! ```
//! # #[cfg(feature = "fill")] {
//! use showtell::fill::{Example, Request, fill};
//!
//! let examples = vec![Example::new(["Ada", "Byron"], "Byron, Ada")];
//! let rows = vec![vec!["Alan".into(), "Turing".into()]];
//! let reply = fill(&Request::new(examples, rows))?;
//! assert_eq!(reply.outputs[0].as_deref(), Some("Turing, Alan"));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! **Find** turns plain words into the calls of an API.
//!
//! ```
//! # #[cfg(feature = "find")] {
//! use showtell::find::{Entry, Pack, Request};
//!
//! let pack = Pack::build(vec![
//!     Entry::new("os", "mkdir", "mkdir(path)").with_summary("Create a directory."),
//!     Entry::new("os", "unlink", "unlink(path)").with_summary("Remove a file."),
//! ])?;
//! let reply = pack.find(&Request::new("how do I create a directory?"))?;
//! assert_eq!(reply.results[0].signature, "mkdir(path)");
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library opens no file and no connection. You give it bytes and values, and it returns bytes
//! and values.
//!
//! # Features
//!
//! | feature | what it adds | on by default |
//! |---|---|---|
//! | `fill` | the module `fill` | yes |
//! | `find` | the module `find` | yes |
//! | `tables` | the module `table`, which reads and writes CSV, TSV and xlsx | yes |
//! | `cpu`, `gpu` | `fill::Network` and `find::Finder`, which run the neural networks | no |
//! | `web` | the functions that the npm package calls in WebAssembly | no |

#[cfg(feature = "find")]
mod container;
#[cfg(feature = "fill")]
pub mod fill;
#[cfg(feature = "find")]
pub mod find;
#[cfg(any(feature = "find", feature = "fill"))]
mod format_error;
#[cfg(feature = "network")]
mod neural;
#[cfg(any(feature = "find", feature = "fill"))]
mod search;
#[cfg(feature = "tables")]
pub mod table;
#[cfg(all(test, feature = "fill", feature = "find", feature = "tables"))]
mod typescript;
#[cfg(feature = "web")]
mod web;

#[cfg(any(feature = "find", feature = "fill"))]
pub use format_error::FormatError;
#[cfg(feature = "network")]
pub use neural::device::Backend;

/// What `trainer` is built from. It may change in any release.
#[cfg(feature = "network")]
#[doc(hidden)]
pub mod training {
    #[cfg(feature = "gpu")]
    pub use crate::neural::gpu;
    pub use crate::{
        container::Container,
        neural::{
            additive::Attended,
            device::{Adapter, open, read},
            kernels::{Composed, Kernels},
            lstm::{Encoded, FORGET_BIAS, GATES, Lstm, Run, Sizes, State},
            parameters::Precision,
            sequences::{NEVER, Sequences, indices, log_shares},
        },
    };
}
