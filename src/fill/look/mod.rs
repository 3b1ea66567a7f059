//! What an expression read and wrote on a row, and how that differs from what it did on the
//! examples. The same signs of novelty rank the candidates and pick the rows to doubt.
//!
//! A [`Look`] is of one row, and a [`Profile`] sums up the looks of the examples. What a look has
//! that the profile lacks is its [`Novelty`].

mod kinds;
mod novelty;
mod observe;
mod profile;

pub use self::{
    novelty::{Novelty, NoveltySign},
    observe::Look,
    profile::Profile,
};
