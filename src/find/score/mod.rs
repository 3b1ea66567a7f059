//! What one entry costs for one query. Nothing here searches.
//!
//! An entry's cost is Model 1's (`estimate`, `translations` and `by_place`), less a bonus for all
//! the other features (`weights` names them, and `measure` measures them). `ranking` holds the query
//! that they all read, and `unsure` gives the odds that the pack answers it at all.

mod by_place;
pub mod estimate;
mod measure;
pub mod ranking;
pub mod translations;
mod unsure;
pub mod weights;
