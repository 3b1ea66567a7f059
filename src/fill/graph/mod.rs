//! The k cheapest concatenations that fit some examples and differ in behaviour.
//!
//! Start at `cheapest`, which runs the phases. They are, in order:
//!
//! | file | what it makes |
//! |---|---|
//! | `steps`, `computed` | the expressions that write a part of every example's output |
//! | `pieces` | those expressions, grouped by what they write in the examples |
//! | `lattice` | every way to join pieces and constants into the outputs |
//! | `tried`, `behaviour` | what the promising expressions do on rows that have no output yet |
//! | `paths` | the cheapest paths through the lattice that differ on those rows |
//!
//! `docs/architecture.md` has a glossary, and follows one request through these phases.

pub mod behaviour;
mod chain;
mod cheapest;
mod computed;
mod lattice;
mod paths;
pub mod patterns;
mod pieces;
mod steps;
#[cfg(test)]
mod tests;
mod tree;
mod tried;

#[cfg(feature = "network")]
pub use self::cheapest::expressions;
pub use self::{
    cheapest::{Breadth, cheapest},
    paths::{Fit, Outcome},
};
