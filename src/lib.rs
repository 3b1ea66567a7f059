//! Showtell writes the small piece of code that you were about to write.
//!
//! The library touches no file, network or clock: bytes and values in, values out.

#[cfg(any(feature = "find", feature = "network"))]
mod container;
#[cfg(feature = "fill")]
pub mod fill;
#[cfg(feature = "find")]
pub mod find;
#[cfg(any(feature = "find", feature = "fill"))]
mod format_error;
#[cfg(any(feature = "find", feature = "fill"))]
mod search;
#[cfg(feature = "tables")]
pub mod table;
#[cfg(feature = "web")]
mod web;

#[cfg(any(feature = "find", feature = "fill"))]
pub use format_error::FormatError;
