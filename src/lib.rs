//! Showtell writes the small piece of code that you were about to write.
//!
//! The library touches no file, network or clock: bytes and values in, values out.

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
            device::{Adapter, open, read},
            kernels::{Composed, Kernels},
            lstm::{Encoded, FORGET_BIAS, GATES, Lstm, Run, Sizes, State},
            parameters::Precision,
            sequences::{NEVER, Sequences, indices, log_shares},
        },
    };
}
