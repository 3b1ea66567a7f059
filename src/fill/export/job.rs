//! A job in the table that its code is for: where each program's inputs stand, and what their cells are like.

use rustc_hash::FxHashSet;

use super::{ExportError, ExportOptions};
use crate::fill::{
    Request, SavedColumn,
    language::{program::cell, regex::compiled},
};

/// A number as a reader of workbooks or frames writes it.
const NUMBER: &str =
    r"^(?:0|-?[1-9][0-9]{0,14}(?:\.[0-9]*[1-9])?|-?0\.0{0,3}[1-9](?:[0-9]*[1-9])?)$";
/// Text that a spreadsheet may turn into a number.
const NUMERAL: &str = r"^-?[0-9][0-9,]*(?:\.[0-9]+)?$";
const DIGITS: &str = "^[0-9]{1,15}$";
const DATE: &str = "^[0-9]{4}-[0-9]{2}-[0-9]{2}$";
const TIME: &str = "^[0-2][0-9]:[0-9]{2}:[0-9]{2}$";
const MOMENT: &str = "^[0-9]{4}-[0-9]{2}-[0-9]{2} [0-9]{2}:[0-9]{2}:[0-9]{2}$";

/// What the cells of an input look like. In the user's engine, they may have a type other than text.
#[derive(Clone, Copy, Default)]
pub struct Cells {
    pub has_blank: bool,
    pub has_numeral: bool,
    pub has_date: bool,
    pub has_time: bool,
    pub has_moment: bool,
    pub are_numbers: bool,
    /// Either all with a time, or all without.
    pub are_dates: bool,
    /// The width to which zeros fill out its cells, if they are all digits.
    pub padded_to: Option<usize>,
}

impl Cells {
    fn of(rows: &[Vec<String>], input: usize) -> Self {
        let filled = || rows.iter().map(|row| &row[input]).filter(|text| !text.is_empty());
        let count = |source: &str| {
            compiled(source).map_or(0, |regex| filled().filter(|text| regex.is_match(text)).count())
        };
        let (total, dates, moments) = (filled().count(), count(DATE), count(MOMENT));
        let padded = || filled().filter(|text| text.len() > 1 && text.starts_with('0'));
        let is_width = |&width: &usize| {
            count(DIGITS) == total
                && padded().all(|text| text.len() == width)
                && filled().all(|text| text.len() >= width)
        };
        Self {
            padded_to: padded().next().map(String::len).filter(is_width),
            has_blank: total < rows.len(),
            has_numeral: count(NUMERAL) > 0,
            has_date: dates > 0,
            has_time: count(TIME) > 0,
            has_moment: moments > 0,
            are_numbers: total > 0 && count(NUMBER) == total,
            are_dates: total > 0 && (dates == total || moments == total),
        }
    }

    pub fn has_date_or_time(self) -> bool {
        self.has_date || self.has_time || self.has_moment
    }
}

/// One program of a job, with what it reads of the table.
pub struct Column {
    /// Its inputs have the table's own spelling.
    pub saved: SavedColumn,
    /// Of the inputs, among the headers.
    pub places: Vec<usize>,
    /// Of the new column.
    pub place: usize,
    /// The inputs' cells, with each distinct row once.
    pub rows: Vec<Vec<String>>,
    pub cells: Vec<Cells>,
    /// Whether short code may be tried.
    pub is_checkable: bool,
}

/// As when a program is applied: the exact header or, failing that, a loose match.
fn matching(headers: &[String], name: &str) -> Vec<usize> {
    let loose = |name: &str| name.trim().to_lowercase();
    let places = || 0..headers.len();
    let exact: Vec<_> = places().filter(|&at| headers[at] == name).collect();
    if exact.is_empty() {
        return places().filter(|&at| loose(&headers[at]) == loose(name)).collect();
    }
    exact
}

fn place(headers: &[String], input: &str) -> Result<usize, ExportError> {
    match matching(headers, input)[..] {
        [] => Err(ExportError::column(input, "the table does not have it")),
        [place] => Ok(place),
        _ => Err(ExportError::column(input, "the table has it more than once")),
    }
}

/// The inputs that no earlier column of the job writes.
fn outer_inputs(job: &[SavedColumn]) -> Vec<String> {
    let mut inputs: Vec<String> = Vec::new();
    for (at, saved) in job.iter().enumerate() {
        for input in &saved.inputs {
            if !inputs.contains(input) && job[..at].iter().all(|before| before.name != *input) {
                inputs.push(input.clone());
            }
        }
    }
    inputs
}

/// The programs of a job, each placed in the table.
pub struct Job {
    /// The table's, with those that the job adds.
    pub headers: Vec<String>,
    /// How many of the headers the table has before the job runs.
    pub width: usize,
    pub columns: Vec<Column>,
}

impl Job {
    pub fn new(programs: &[SavedColumn], options: &ExportOptions) -> Result<Self, ExportError> {
        let headers = if options.headers.is_empty() {
            outer_inputs(programs)
        } else {
            options.headers.clone()
        };
        let mut job = Self { width: headers.len(), headers, columns: Vec::new() };
        let mut written: Vec<(usize, Vec<String>)> = Vec::new();
        for (at, saved) in programs.iter().enumerate() {
            // The targets index `inputs` by the program's columns.
            if saved.program.columns().last().is_some_and(|&last| last >= saved.inputs.len()) {
                return Err(ExportError::new(
                    "the program",
                    "it reads a column that has no header",
                ));
            }
            let mut saved = saved.clone();
            let mut places = Vec::new();
            for input in &mut saved.inputs {
                let place = place(&job.headers, input)?;
                input.clone_from(&job.headers[place]);
                places.push(place);
            }
            let read = |row: usize| -> Vec<&str> {
                let text = |&place: &usize| match written.iter().rfind(|own| own.0 == place) {
                    Some((_, values)) => values[row].as_str(),
                    None => cell(&options.rows[row], place),
                };
                places.iter().map(text).collect()
            };
            let (mut seen, mut rows) = (FxHashSet::<Vec<String>>::default(), Vec::new());
            for row in 0..options.rows.len() {
                let cells: Vec<String> = read(row).into_iter().map(String::from).collect();
                if seen.insert(cells.clone()) {
                    rows.push(cells);
                }
            }
            let place = job.place_for(&mut saved.name);
            if at + 1 < programs.len() {
                let value = |row| saved.program.run(&read(row)).unwrap_or_default();
                let values = (0..options.rows.len()).map(value).collect();
                written.push((place, values));
            }
            let cells = (0..places.len()).map(|input| Cells::of(&rows, input)).collect();
            let fits = rows.iter().flatten().all(|text| text.len() <= Request::MAX_CELL);
            let is_checkable = !options.exact && !rows.is_empty() && fits;
            job.columns.push(Column { saved, places, place, rows, cells, is_checkable });
        }
        Ok(job)
    }

    /// Finds the new column among the headers, or adds it.
    fn place_for(&mut self, name: &mut String) -> usize {
        if name.is_empty() {
            name.push_str("filled");
        }
        if let Some(&place) = matching(&self.headers, name).first() {
            name.clone_from(&self.headers[place]);
            return place;
        }
        self.headers.push(name.clone());
        self.headers.len() - 1
    }
}
