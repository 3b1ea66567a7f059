//! Programs to keep: one for each new column, in one JSON file, bound to their inputs by header.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    Example, Program, Reason, Request,
    doubt::{Doubt, group, plain_reason},
    familiar::{Familiar, row_outline},
    language::{MAX_STEPS, Op, dates::DateOrder, program::Expr},
    solve::fits,
    text::outline,
};

const FORMAT: &str = "showtell-program";
/// Version 2 added operators and keys, and changed none.
const VERSION: u32 = 2;
const MAX_BYTES: usize = 16 << 20;
const MAX_SHAPES: usize = 1_000;
/// A saved program has no alternatives to dispute a row, so it doubts those that surprise it by so many nats.
const SURPRISING: f32 = 1.0;

/// The program of one new column, with what it needs to doubt rows later. [`Saved`] has an example.
///
/// Its JSON has more keys than those described here, and they must be carried along.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SavedColumn {
    /// The new column's header.
    #[serde(default)]
    pub name: String,
    /// The headers of the columns that it reads, and no others. The program numbers them from 0.
    pub inputs: Vec<String>,
    /// The readable form. If it has been edited in a file, opening that makes `program` from it.
    #[serde(default)]
    pub text: String,
    /// Of `text` as it was printed, which tells an edit of it from one of `inputs`. Older files have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(skip))]
    text_checksum: Option<u32>,
    /// The program itself.
    #[cfg_attr(test, ts(skip))]
    pub program: Program,
    /// Of the examples' inputs. It holds no cell of theirs.
    #[cfg_attr(test, ts(skip))]
    shapes: BTreeSet<String>,
    /// What each expression met in the examples. Version 1 has none, and goes by the shapes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(skip))]
    familiar: Option<Familiar>,
    /// Whether it was only a guess when it was learned.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) guess: bool,
    /// Whether it reads a workbook's cells as the sheet shows them. Older programs were learned on
    /// their stored values, and must still get those.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub as_shown: bool,
    /// The number format of its examples, if their file had types. It is `@` for text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub number_format: Option<String>,
}

fn is_within_limits(cells: &[impl AsRef<str>]) -> bool {
    cells
        .iter()
        .map(AsRef::as_ref)
        .all(|cell| cell.len() <= Request::MAX_CELL || cell.chars().count() <= Request::MAX_CELL)
}

impl SavedColumn {
    /// `names` are the headers of the program's columns. Rows unlike these examples will be doubted.
    pub fn new<'a>(
        program: &Program,
        names: &[String],
        examples: impl Iterator<Item = &'a Example>,
    ) -> Self {
        let fitted = examples.filter(|example| fits(program, example)).collect_vec();
        let familiar = Familiar::new(program, &program.columns(), &fitted);
        Self::learned(program, names, fitted.into_iter(), familiar, false)
    }

    pub(super) fn learned<'a>(
        program: &Program,
        names: &[String],
        examples: impl Iterator<Item = &'a Example>,
        familiar: Familiar,
        guess: bool,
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
        let text = program.describe(&inputs);
        Self {
            name: String::new(),
            text_checksum: Some(crc32fast::hash(text.as_bytes())),
            text,
            inputs,
            program,
            shapes,
            familiar: Some(familiar),
            guess,
            as_shown: true,
            number_format: None,
        }
    }

    /// The new cell for these cells of `inputs`, and a reason to check it if there is one.
    ///
    /// The cells must be those of [`Self::inputs`] alone, in that order, and not the whole row.
    pub fn apply(&self, cells: &[impl AsRef<str>]) -> (Option<String>, Option<Reason>) {
        self.apply_in_table(cells, false)
    }

    /// What these cells say of the order of day and month. One `Opposite` row in a table puts all its
    /// `Assumed` rows in doubt, which [`Self::apply`] cannot know from one row.
    pub fn date_order(&self, cells: &[impl AsRef<str>]) -> Option<DateOrder> {
        is_within_limits(cells).then(|| self.program.date_order(cells))?
    }

    fn apply_in_table(
        &self,
        cells: &[impl AsRef<str>],
        is_order_contradicted: bool,
    ) -> (Option<String>, Option<Reason>) {
        let columns = (0..self.inputs.len()).collect_vec();
        let is_blank = || {
            self.familiar.as_ref().is_some_and(|familiar| familiar.is_meant_blank(cells, &columns))
        };
        let value = is_within_limits(cells)
            .then(|| self.program.run(cells).or_else(|| is_blank().then(String::new)))
            .flatten();
        let reason =
            plain_reason(&self.program, &columns, cells, value.is_some(), is_order_contradicted)
                .or_else(|| self.suspect(cells, &columns, value.as_deref()?))
                .or(self.guess.then_some(Reason::Guess));
        (value, reason)
    }

    fn suspect(&self, cells: &[impl AsRef<str>], columns: &[usize], value: &str) -> Option<Reason> {
        let Some(familiar) = &self.familiar else {
            let own = row_outline(cells, columns);
            // Version 1 kept signs beyond ASCII as they were.
            let is_known = self.shapes.is_empty()
                || self.shapes.contains(&own)
                || self.shapes.iter().any(|shape| !shape.is_ascii() && outline(shape) == own);
            return (!is_known).then_some(Reason::Unlike);
        };
        match familiar.suspicion(&self.program, columns, cells, value)? {
            own if own.is_memorised => Some(Reason::Memorised),
            own => (own.is_new || own.surprise > SURPRISING).then_some(Reason::Unlike),
        }
    }

    /// As [`Self::apply`] on each row, with the doubts in groups.
    pub fn apply_all(&self, rows: &[Vec<String>]) -> (Vec<Option<String>>, Vec<Doubt>) {
        let columns = (0..self.inputs.len()).collect_vec();
        let is_contradicted =
            rows.iter().any(|row| self.date_order(row) == Some(DateOrder::Opposite));
        let (outputs, reasons): (_, Vec<_>) =
            rows.iter().map(|row| self.apply_in_table(row, is_contradicted)).unzip();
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

    /// Makes the program say what its text says, if someone has edited that.
    fn follow_text(&mut self) -> Result<(), SavedError> {
        // A user may have bound it to other headers, and left the text as it was.
        let is_untouched =
            self.text_checksum.map(|sum| sum == crc32fast::hash(self.text.as_bytes()));
        let without_names = |text: &str| text.split(['[', ']']).step_by(2).join("");
        let described = self.program.describe(&self.inputs);
        if self.text.is_empty() || self.text == described || is_untouched == Some(true) {
            return Ok(());
        }
        match Program::parse(&self.text, &self.inputs) {
            Ok(edited) if edited.describe(&self.inputs) == described => {}
            Ok(edited) => {
                let name = std::mem::take(&mut self.name);
                let (as_shown, new) =
                    (self.as_shown, Self::new(&edited, &self.inputs, std::iter::empty()));
                *self = Self { name, as_shown, ..new };
            }
            Err(_)
                if is_untouched.is_none()
                    && without_names(&self.text) == without_names(&described) => {}
            Err(error) => {
                let name = &self.name;
                return Err(SavedError::Damaged(format!(
                    "the text of {name:?} was edited, and cannot be read: {error}"
                )));
            }
        }
        Ok(())
    }

    /// Whether it could have been learned: its columns exist, and its pipelines are short and flat.
    pub(crate) fn is_sound(&self) -> bool {
        let is_sound = |op: &Op| match op {
            Op::Each(each) => each.is_sound(),
            Op::Date(date) => date.is_sound(),
            _ => true,
        };
        let mut pipelines =
            self.program.expressions().flat_map(Expr::readings).map(|reading| reading.ops);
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
    /// The text is not a saved program.
    #[error("this is not a saved Showtell program")]
    Foreign,
    /// It was saved by a later release, in this version of the format.
    #[error(
        "this program has format version {0}, and this Showtell reads up to {VERSION}: update Showtell"
    )]
    Version(u32),
    /// It is cut off or wrongly edited, as the text says.
    #[error("this saved program is damaged: {0}")]
    Damaged(String),
}

/// A whole job, as `showtell fill --save` stores it. A column may read those before it.
///
/// ```
/// use showtell::fill::{Example, Reason, Request, Saved, fill};
///
/// let mut request = Request::new(vec![Example::new(["1", "Ada Byron"], "ADA BYRON")], Vec::new());
/// request.names = vec!["Id".into(), "Name".into()];
/// let mut column = fill(&request)?.saved.expect("a program was found");
/// column.name = "Capitals".into();
/// let json = Saved::new(vec![column]).to_json();
///
/// // Later, and perhaps on a table with other columns:
/// let column = &Saved::from_json(&json)?.columns[0];
/// assert_eq!(column.inputs, ["Name"]);
/// assert_eq!(column.apply(&["Alan Turing"]), (Some("ALAN TURING".into()), None));
/// assert_eq!(column.apply(&[""]), (None, Some(Reason::EmptyInput)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Saved {
    /// The new columns, in the order in which they are filled.
    pub columns: Vec<SavedColumn>,
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    format: String,
    version: u32,
    columns: T,
}

impl Saved {
    /// Makes a job of these columns. Give each a name first, as a reply leaves it empty.
    pub fn new(columns: Vec<SavedColumn>) -> Self {
        Self { columns }
    }

    /// The text to store, for [`Self::from_json`].
    pub fn to_json(&self) -> String {
        let file = File { format: FORMAT.into(), version: VERSION, columns: &self.columns };
        serde_json::to_string_pretty(&file).expect("a program has only text for keys") + "\n"
    }

    /// Opens a job that this or an earlier release saved.
    pub fn from_json(json: &str) -> Result<Self, SavedError> {
        let json = json.trim_start_matches('\u{feff}');
        if json.len() > MAX_BYTES || !json.contains(FORMAT) {
            return Err(SavedError::Foreign);
        }
        let damaged = |error: serde_json::Error| SavedError::Damaged(error.to_string());
        match serde_json::from_str::<File<serde::de::IgnoredAny>>(json).map_err(damaged)? {
            File { format, .. } if format != FORMAT => return Err(SavedError::Foreign),
            File { version, .. } if !(1..=VERSION).contains(&version) => {
                return Err(SavedError::Version(version));
            }
            _ => {}
        }
        let mut columns =
            serde_json::from_str::<File<Vec<SavedColumn>>>(json).map_err(damaged)?.columns;
        match columns.iter().find(|column| !column.is_sound()) {
            Some(column) => {
                Err(SavedError::Damaged(format!("the program of {:?} is malformed", column.name)))
            }
            None if columns.is_empty() => Err(SavedError::Damaged("it has no columns".into())),
            None => {
                columns.iter_mut().try_for_each(SavedColumn::follow_text)?;
                Ok(Self { columns })
            }
        }
    }
}
