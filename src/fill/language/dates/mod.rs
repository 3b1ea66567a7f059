//! How dates and times are written, for the steps and the trees that read or write one.
//!
//! A `format` is a list of `field`s and texts, and what it reads is a `moment`. A `reader` tries
//! several formats in turn. `readings` guesses the formats of one cell, and `survey` those of a column.

mod codes;
pub mod field;
pub mod format;
pub mod moment;
pub mod rarity;
pub mod reader;
pub mod readings;
pub mod style;
pub mod survey;

pub use self::reader::{DateOrder, Layout, Reader};
