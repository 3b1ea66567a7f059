//! Programs to keep: one for each new column, in one JSON file, bound to their inputs by header.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Example, Program, Reason, Request,
    doubt::{Doubt, group, own_reason, row_outline},
    language::{Op, program::Expr, readable::MAX_STEPS},
};

const FORMAT: &str = "showtell-program";
const VERSION: u32 = 1;
const MAX_BYTES: usize = 16 << 20;
const MAX_SHAPES: usize = 1_000;

/// The program of one new column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SavedColumn {
    /// The new column's header.
    #[serde(default)]
    pub name: String,
    /// The headers of the columns that it reads, and no others. The program numbers them from 0.
    pub inputs: Vec<String>,
    /// The readable form, for people. It is `program` that runs.
    #[serde(default)]
    pub text: String,
    pub program: Program,
    /// Of the examples' inputs. It holds no cell of theirs.
    shapes: BTreeSet<String>,
}

impl SavedColumn {
    /// `names` are the headers of the program's columns. Rows unlike these examples will be doubted.
    pub fn new<'a>(
        program: &Program,
        names: &[String],
        examples: impl Iterator<Item = &'a Example>,
    ) -> Self {
        let columns = program.columns();
        let name =
            |&at: &usize| names.get(at).cloned().unwrap_or_else(|| format!("input{}", at + 1));
        let inputs = columns.iter().map(name).collect_vec();
        let shapes = examples
            .map(|example| row_outline(&example.inputs, &columns))
            .unique()
            .take(MAX_SHAPES)
            .collect();
        let mut program = program.clone();
        program
            .columns_mut()
            .for_each(|column| *column = columns.partition_point(|at| at < column));
        Self { name: String::new(), text: program.describe(&inputs), inputs, program, shapes }
    }

    /// The new cell for these cells of `inputs`, and a reason to check it if there is one.
    pub fn apply(&self, cells: &[impl AsRef<str>]) -> (Option<String>, Option<Reason>) {
        let columns = (0..self.inputs.len()).collect_vec();
        let is_usable = cells.iter().map(AsRef::as_ref).all(|cell| {
            cell.len() <= Request::MAX_CELL || cell.chars().count() <= Request::MAX_CELL
        });
        let value = is_usable.then(|| self.program.run(cells)).flatten();
        let is_unlike = || !self.shapes.contains(&row_outline(cells, &columns));
        let reason = own_reason(&self.program, &columns, cells, value.is_some());
        (value, reason.or_else(|| is_unlike().then_some(Reason::Unlike)))
    }

    /// As [`Self::apply`] on each row, with the doubts in groups.
    pub fn apply_all(&self, rows: &[Vec<String>]) -> (Vec<Option<String>>, Vec<Doubt>) {
        let columns = (0..self.inputs.len()).collect_vec();
        let (outputs, reasons): (_, Vec<_>) = rows.iter().map(|row| self.apply(row)).unzip();
        let doubted = reasons.into_iter().enumerate();
        (
            outputs,
            group(
                doubted.filter_map(|(at, reason)| {
                    Some((at, reason?, row_outline(&rows[at], &columns)))
                }),
            ),
        )
    }

    /// Whether it could have been learned: its columns exist, and its pipelines are short and flat.
    pub(crate) fn is_sound(&self) -> bool {
        let is_sound = |op: &Op| match op {
            Op::Each(each) => each.is_sound(),
            Op::Date(date) => date.is_sound(),
            _ => true,
        };
        let mut pipelines =
            self.program.branches.iter().flat_map(|branch| &branch.concat).map(Expr::ops);
        let guards = self.program.branches.iter().map(|branch| branch.guard.is_some());
        guards.rev().enumerate().all(|(back, is_guarded)| is_guarded == (back > 0))
            && !self.program.branches.is_empty()
            && self.program.columns().last().is_none_or(|&last| last < self.inputs.len())
            && pipelines.all(|ops| ops.len() <= MAX_STEPS && ops.iter().all(is_sound))
    }
}

/// Why a saved program cannot be opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SavedError {
    #[error("this is not a saved Showtell program")]
    Foreign,
    #[error(
        "this program has format version {0}, and this Showtell reads {VERSION}: update Showtell"
    )]
    Version(u32),
    #[error("this saved program is damaged: {0}")]
    Damaged(String),
}

/// A whole job. A column may read those before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Saved {
    pub columns: Vec<SavedColumn>,
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    format: String,
    version: u32,
    columns: T,
}

impl Saved {
    pub fn new(columns: Vec<SavedColumn>) -> Self {
        Self { columns }
    }

    pub fn to_json(&self) -> String {
        let file = File { format: FORMAT.into(), version: VERSION, columns: &self.columns };
        serde_json::to_string_pretty(&file).expect("a program has only text for keys") + "\n"
    }

    pub fn from_json(json: &str) -> Result<Self, SavedError> {
        let json = json.trim_start_matches('\u{feff}');
        if json.len() > MAX_BYTES || !json.contains(FORMAT) {
            return Err(SavedError::Foreign);
        }
        let damaged = |error: serde_json::Error| SavedError::Damaged(error.to_string());
        match serde_json::from_str::<File<serde::de::IgnoredAny>>(json).map_err(damaged)? {
            File { format, .. } if format != FORMAT => return Err(SavedError::Foreign),
            File { version, .. } if version != VERSION => return Err(SavedError::Version(version)),
            _ => {}
        }
        let columns =
            serde_json::from_str::<File<Vec<SavedColumn>>>(json).map_err(damaged)?.columns;
        match columns.iter().find(|column| !column.is_sound()) {
            Some(column) => {
                Err(SavedError::Damaged(format!("the program of {:?} is malformed", column.name)))
            }
            None if columns.is_empty() => Err(SavedError::Damaged("it has no columns".into())),
            None => Ok(Self { columns }),
        }
    }
}
