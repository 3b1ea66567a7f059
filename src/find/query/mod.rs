//! What a query means to a pack: the APIs that it picks, the words that were meant, the entries
//! that it names, and the stored questions that it is like.

pub mod apis;
pub mod naming;
pub mod questions;
pub mod typing;
