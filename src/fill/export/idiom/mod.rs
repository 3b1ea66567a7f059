//! The short code that a person would write, where it is right on every row of a table.
//!
//! Each operator has a few *spellings*: chains of the [steps](Step) that most engines have. A step
//! is run here as the engines run it, and is *unsure* of any input on which they could differ. The
//! first spelling that a target can print, and that gives the operator's own value on every row, is
//! kept. If some operator has none, the general form is written instead.

mod conditions;
mod numbers;
mod patterns;
mod planner;
mod run;
mod spellings;
mod step;
pub mod times;

use rust_decimal::Decimal;

pub use self::{
    numbers::decimals_of,
    patterns::has_group,
    planner::plan,
    step::{Digits, Step},
};
use super::Target;

/// A part of a concatenation.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Text(&'a str),
    Code(&'a str),
}

/// The code for one input.
pub struct Input {
    /// Its text, where it is not blank.
    pub text: String,
    /// Its text anywhere, which is empty where it is blank.
    pub text_or_blank: String,
    /// The cell itself, if it may hold a real date or time.
    pub dated: Option<String>,
    /// Whether the code must ask if it is blank.
    pub may_be_blank: bool,
}

/// A name for a value that is needed more than once.
pub struct Binding {
    pub name: String,
    pub code: String,
    /// The code for its value where `code` fails.
    pub rescue: Option<String>,
}

/// An expression's default, and where it is needed.
pub struct Fallback<'a> {
    pub text: &'a str,
    /// The inputs whose being blank calls for it.
    pub blanks: &'a [usize],
    pub on_failure: bool,
    pub on_empty: bool,
}

/// One branch of a program.
pub struct Arm {
    /// The last has none.
    pub test: Option<String>,
    /// The inputs that may be blank, in which case it gives nothing.
    pub needs: Vec<usize>,
    pub bindings: Vec<Binding>,
    pub value: String,
    /// Whether the value fails on some row, which must then give nothing.
    pub may_fail: bool,
}

/// How a target prints steps. `None` is a step that it lacks.
pub trait Style {
    fn target(&self) -> Target;
    fn inputs(&self) -> &[Input];
    fn concat(&self, parts: &[Part]) -> String;
    /// With `may_fail`, the code must fail where the step does, in a way that can be caught.
    fn step(&self, value: &str, step: &Step, may_fail: bool) -> Option<String>;
    fn or_default(&self, value: &str, fallback: &Fallback) -> Option<String>;

    fn number(&self, number: Decimal) -> Option<String> {
        Some(number.normalize().to_string())
    }
    /// Whether values can have names.
    fn binds(&self) -> bool {
        false
    }
    /// How many imports and helpers its code has asked for so far.
    fn asked(&self) -> usize {
        0
    }
    /// Forgets those after the first so many, as the code that asked for them is not kept.
    fn keep_asked(&self, _count: usize) {}
    /// Whether the step's code has its value more than once.
    fn repeats(&self, _step: &Step) -> bool {
        false
    }
    /// The cell where it holds a real date or time, and otherwise what is read from its text.
    fn real_time_or(&self, _cell: &str, read: &str) -> String {
        read.into()
    }
}

/// `code` as one operand: in brackets, if it has an operator outside any brackets and strings.
pub fn tight(code: &str, target: Target) -> String {
    let (mut depth, mut quote, mut chars) = (0_usize, None, code.chars());
    while let Some(c) = chars.next() {
        match (quote, c) {
            (Some(_), '\\') if target.is_python() => _ = chars.next(),
            (Some(open), _) => quote = (c != open).then_some(open),
            (None, '"' | '\'') => quote = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth = depth.saturating_sub(1),
            (None, ' ' | '&' | '+' | '-' | '*' | '/' | '=' | '>') if depth == 0 => {
                return format!("({code})");
            }
            _ => {}
        }
    }
    code.into()
}

/// The parts with an operator between them, or an empty text if there are none.
pub fn joined(parts: &[Part], operator: &str, print: &dyn Fn(Part) -> String) -> String {
    match parts {
        [] => print(Part::Text("")),
        _ => parts.iter().map(|&part| print(part)).collect::<Vec<_>>().join(operator),
    }
}
