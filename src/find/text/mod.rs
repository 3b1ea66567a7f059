//! Cuts prose and identifiers into words and subwords. Documentation and queries are cut alike.

pub mod asking;
pub mod bpe;
pub mod names;
pub mod vocabulary;
pub mod words;
