//! The language of programs. What a program can do is in two folders: `operators` has the steps from
//! text to text, and `term` has the operations on numbers, times and lists. The other modules are
//! the machinery that they share.

// What a program can do.
pub mod operators;
pub mod term;

// How a program is put together and run.
mod columns;
pub mod guard;
mod pipeline;
pub mod program;

// What an operator provides, and what it is given to do so.
pub mod choice;
pub mod needs;
mod operator;
pub mod recipe;
pub mod sampler;
pub mod site;
mod spelled;

// What operators look for in a text, and how they write it.
pub mod dates;
pub mod delimiter;
pub mod numbers;
pub mod pattern;
pub mod regex;
pub mod round;

// A program as people see it.
#[cfg(any(feature = "web", test))]
pub mod provenance;
pub mod readable;
pub mod scanner;

// A program as the network sees it.
pub mod grammar;
pub mod paper;

pub use self::{
    operator::{Family, Operator, Stage},
    operators::{FAMILIES, Op},
    pipeline::{MAX_STEPS, MAX_VALUE_BYTES, pipe},
    spelled::{mapped_value, spelled_out},
};
