//! A saved program as code that runs without Showtell. Each operator's `apply` is the
//! specification; `docs/export.md` lists the places where a target cannot follow it exactly.

mod expression;
mod formula;
mod lower;
mod python;
mod sql;
mod variables;

use std::str::FromStr;

use serde::{Deserialize, Serialize, de::value::StrDeserializer};

use self::formula::Application;
use super::SavedColumn;

const GUESS: &str = "Only a guess: check what it gives for every row.";

/// What a program can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// A module with `transform(row)`, which gives `None` where the program does not apply.
    Python,
    /// A DuckDB expression, which gives `NULL` there.
    Sql,
    /// A formula for row 2 in Excel's notation, which gives `""` there.
    Formula,
    /// The same formula in LibreOffice Calc's notation.
    Calc,
}

impl FromStr for Target {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::deserialize(StrDeserializer::new(name))
    }
}

/// Names the part of a program that a target cannot express.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot export {part}: {reason}")]
pub struct ExportError {
    part: String,
    reason: &'static str,
}

impl ExportError {
    fn new(part: impl std::fmt::Display, reason: &'static str) -> Self {
        Self { part: part.to_string(), reason }
    }

    fn column(header: &str, reason: &'static str) -> Self {
        Self::new(format_args!("the column {header:?}"), reason)
    }
}

/// How deep the brackets outside double quotes go.
fn nesting(code: &str) -> usize {
    let (mut depth, mut deepest) = (0_usize, 0_usize);
    for c in code.split('"').step_by(2).flat_map(str::chars) {
        depth = (depth + usize::from(matches!(c, '(' | '[')))
            .saturating_sub(usize::from(matches!(c, ')' | ']')));
        deepest = deepest.max(depth);
    }
    deepest
}

impl SavedColumn {
    /// The program as code. `headers` are the table's, in order, and place a formula's inputs;
    /// with none, the inputs are taken to be in A, B and so on.
    pub fn export(&self, target: Target, headers: &[String]) -> Result<String, ExportError> {
        // The targets index `inputs` by the program's columns.
        if self.program.columns().last().is_some_and(|&last| last >= self.inputs.len()) {
            return Err(ExportError::new("the program", "it reads a column that has no header"));
        }
        let warning =
            |comment: &str| if self.guess { format!("{comment} {GUESS}\n") } else { String::new() };
        match target {
            Target::Python => Ok(warning("#") + &python::module(self)?),
            Target::Sql => Ok(warning("--") + &sql::expression(self)?),
            Target::Formula => formula::formula(self, headers, Application::Excel),
            Target::Calc => formula::formula(self, headers, Application::Calc),
        }
    }
}
