//! Which alternative of a mapping, a default or a condition a row took. An alternative that only one
//! example took has memorised that example, and has not been tested by another.

use serde::{Deserialize, Serialize};

use crate::fill::text::fingerprint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// An entry whose key stands where the examples' keys stood, or is like its value.
    Entry(u32),
    /// An entry whose key was picked from among other words or numbers.
    Keyword(u32),
    /// The text that is written where an expression fails.
    Fallback,
    /// A dictionary that has none of the words.
    NoEntry,
    /// A year of two digits that is read as one that may be a century late.
    LateYear,
}

impl Choice {
    pub fn entry(key: &str) -> Self {
        Self::Entry(fingerprint(key))
    }

    pub fn keyword(key: &str) -> Self {
        Self::Keyword(fingerprint(key))
    }
}
