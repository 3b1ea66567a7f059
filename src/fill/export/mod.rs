//! A saved program as code that runs without Showtell. Each operator's `apply` is the
//! specification; `docs/export.md` lists the places where a target cannot follow it exactly.
//!
//! Each target has a *general form*, which follows the program on any row, and *short code* from
//! `idiom`, which is known to on the rows of one table.

mod classes;
mod expression;
mod formula;
mod idiom;
mod job;
mod lower;
mod notes;
mod python;
mod sql;
mod variables;

use std::{num::NonZero, str::FromStr};

use serde::{Deserialize, Serialize, de::value::StrDeserializer};

use self::{job::Job, notes::Checked};
use super::{Saved, SavedColumn};

/// What a program can be exported as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
    /// The same formula for Google Sheets.
    Sheets,
    /// A module with `fill(frame)`, which gives a pandas frame with the new columns.
    Pandas,
    /// The same for a Polars frame.
    Polars,
    /// A PostgreSQL expression, which gives `NULL` where the program does not apply.
    Postgres,
}

impl Target {
    /// Whether its code goes in a spreadsheet's cell, where it can hold no comment.
    pub fn is_formula(self) -> bool {
        matches!(self, Self::Formula | Self::Calc | Self::Sheets)
    }

    fn is_python(self) -> bool {
        matches!(self, Self::Python | Self::Pandas | Self::Polars)
    }
}

/// What parts a formula's arguments. It depends on the spreadsheet's language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Separator {
    /// `,`, as in English.
    Comma,
    /// `;`, as in languages that have a decimal comma.
    Semicolon,
}

impl FromStr for Separator {
    type Err = serde::de::value::Error;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "," => Ok(Self::Comma),
            ";" => Ok(Self::Semicolon),
            _ => Self::deserialize(StrDeserializer::new(name)),
        }
    }
}

/// The table that code is for, and how to write it.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// The table's, in order. With none, the table is taken to hold just the inputs.
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub headers: Vec<String>,
    /// The table's cells, under `headers`. Short code is written where it is right on all of them.
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub rows: Vec<Vec<String>>,
    /// Write the general form, even where short code is right on the rows.
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub exact: bool,
    /// By default, a semicolon for [`Target::Calc`] and a comma for the other formulas.
    #[cfg_attr(test, ts(optional))]
    pub separator: Option<Separator>,
    /// The sheet's row, counted from 1, where the data starts and a formula goes. By default it is 2.
    #[cfg_attr(test, ts(optional))]
    pub first_row: Option<NonZero<usize>>,
}

impl ExportOptions {
    /// Asks for short code where that is right on these rows.
    pub fn for_table(headers: Vec<String>, rows: Vec<Vec<String>>) -> Self {
        Self { headers, rows, ..Self::default() }
    }
}

/// Code, and what is known of it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Export {
    /// The module, expression or formula.
    pub code: String,
    /// What was checked, in sentences. Code that can hold a comment has it there too.
    pub note: String,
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

fn export(
    programs: &[SavedColumn],
    target: Target,
    options: &ExportOptions,
) -> Result<Export, ExportError> {
    let job = Job::new(programs, options)?;
    let mut checked = Checked::new(options);
    let code = match target {
        Target::Python | Target::Pandas | Target::Polars => {
            python::module(&job, target, &mut checked)?
        }
        Target::Sql | Target::Postgres => sql::code(&job, target, &mut checked)?,
        Target::Formula | Target::Calc | Target::Sheets => {
            formula::formulas(&job, target, options, &mut checked)?
        }
    };
    Ok(Export { code, note: checked.note() })
}

impl SavedColumn {
    /// The program in the general form. `headers` are the table's, in order, and place a formula's
    /// inputs; with none, the inputs are taken to be in A, B and so on.
    pub fn export(&self, target: Target, headers: &[String]) -> Result<String, ExportError> {
        let headers = if target.is_formula() { headers.into() } else { Vec::new() };
        Ok(self.export_with(target, &ExportOptions::for_table(headers, Vec::new()))?.code)
    }

    /// The program as short code, where that gives its value on every row of the options' table,
    /// and otherwise in the general form.
    ///
    /// ```
    /// use showtell::fill::{Example, ExportOptions, Request, Target, fill};
    ///
    /// let mut request = Request::new(vec![Example::new(["Ada Byron"], "ADA BYRON")], Vec::new());
    /// request.names = vec!["Name".into()];
    /// let column = fill(&request)?.saved.expect("a program was found");
    ///
    /// let headers = vec!["Id".into(), "Name".into()];
    /// let options = ExportOptions::for_table(headers, vec![vec!["2".into(), "Alan Turing".into()]]);
    /// assert_eq!(column.export_with(Target::Formula, &options)?.code.trim_end(), "=UPPER(B2)");
    ///
    /// let sql = column.export_with(Target::Sql, &options)?;
    /// assert_eq!(sql.code.lines().last(), Some(r#"upper("Name")"#));
    /// assert!(sql.note.starts_with("Checked on the table's one row"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn export_with(
        &self,
        target: Target,
        options: &ExportOptions,
    ) -> Result<Export, ExportError> {
        export(std::slice::from_ref(self), target, options)
    }
}

impl Saved {
    /// The whole job as one module or one `SELECT`, or as formulas with tabs between them.
    /// A job of one column gives what that column does.
    pub fn export(&self, target: Target, options: &ExportOptions) -> Result<Export, ExportError> {
        if self.columns.is_empty() {
            return Err(ExportError::new("the job", "it has no columns"));
        }
        export(&self.columns, target, options)
    }
}
