//! The columns that a program reads and the one that it fills, gone through on all cores.

use std::{num::NonZero, ops::Range, panic, thread};

use pyo3::prelude::*;
use showtell::fill::Request;

use crate::{arrow::Built, cells::Cells, error};

/// So many rows are located at a time, which keeps their texts in the cache.
const BLOCK_ROWS: usize = 2_048;
/// Fewer are not worth a thread. A batch of Spark's is smaller, and Spark has its own threads.
const ROWS_PER_THREAD: usize = 16_384;

pub struct Row<'a> {
    pub position: usize,
    pub inputs: &'a [&'a str],
    /// What the column to fill holds already.
    pub typed: &'a str,
}

impl Row<'_> {
    pub fn is_typed(&self) -> bool {
        !self.typed.is_empty() && !self.typed.trim().is_empty()
    }

    pub fn to_owned_inputs(&self) -> Vec<String> {
        self.inputs.iter().map(|&cell| cell.to_owned()).collect()
    }
}

pub fn is_within(cell: &str, characters: usize) -> bool {
    cell.len() <= characters || cell.chars().count() <= characters
}

#[pyclass(frozen, module = "showtell._native")]
pub struct Rows {
    pub names: Vec<String>,
    inputs: Vec<Py<Cells>>,
    typed: Py<Cells>,
    /// A typed cell that holds just this stands for a blank.
    blank: Option<String>,
}

impl Rows {
    pub fn len(&self) -> usize {
        self.typed.get().len()
    }

    /// What a typed cell stands for.
    pub fn meaning<'a>(&self, typed: &'a str) -> &'a str {
        if Some(typed) == self.blank.as_deref() { "" } else { typed }
    }

    pub fn visit(&self, rows: Range<usize>, mut visit: impl FnMut(&Row)) -> PyResult<()> {
        let mut inputs = Vec::new();
        for start in rows.clone().step_by(BLOCK_ROWS) {
            let block = start..rows.end.min(start + BLOCK_ROWS);
            let columns = self.inputs.iter().map(|column| column.get().slice(block.clone()));
            let columns = columns.collect::<PyResult<Vec<_>>>()?;
            for (at, typed) in self.typed.get().slice(block)?.into_iter().enumerate() {
                inputs.clear();
                inputs.extend(columns.iter().map(|column| column[at]));
                visit(&Row { position: start + at, inputs: &inputs, typed });
            }
        }
        Ok(())
    }

    /// The results of `work` on each thread's share of the rows, in order. No pool is kept, as one
    /// would not survive the `fork` of Python's `multiprocessing`.
    pub fn in_parts<T: Send>(
        &self,
        work: impl Fn(Range<usize>) -> PyResult<T> + Sync,
    ) -> PyResult<Vec<T>> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let (rows, work) = (self.len(), &work);
        let parts = (rows / ROWS_PER_THREAD).clamp(1, cores);
        let share = |part: usize| rows * part / parts..rows * (part + 1) / parts;
        thread::scope(|scope| {
            let others: Vec<_> =
                (1..parts).map(|part| scope.spawn(move || work(share(part)))).collect();
            let mut results = vec![work(share(0))];
            for other in others {
                results.push(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            results.into_iter().collect()
        })
    }

    /// A new column. `write` pushes one cell for each row.
    pub fn column(&self, write: impl Fn(&Row, &mut Built) + Sync) -> PyResult<Cells> {
        let parts = self.in_parts(|rows| {
            let mut built = Built::with_capacity(rows.len());
            self.visit(rows, |row| write(row, &mut built))?;
            Ok(built)
        })?;
        Ok(Cells::built(parts))
    }
}

#[pymethods]
impl Rows {
    #[new]
    #[pyo3(signature = (names, inputs, typed, blank=None))]
    fn new(
        names: Vec<String>,
        inputs: Vec<Py<Cells>>,
        typed: Py<Cells>,
        blank: Option<String>,
    ) -> PyResult<Self> {
        let is_even = inputs.iter().all(|input| input.get().len() == typed.get().len());
        if !is_even || names.len() != inputs.len() {
            return Err(error("the columns differ in length, or in number from their names"));
        }
        Ok(Self { names, inputs, typed, blank })
    }

    /// The first row with an input that is too long to learn from, and its limit in characters.
    fn first_too_long(&self, py: Python) -> PyResult<Option<(usize, usize)>> {
        let mut first = None;
        let check = |row: &Row| {
            let limit = if row.is_typed() { Request::MAX_EXAMPLE_CELL } else { Request::MAX_CELL };
            if !row.inputs.iter().all(|cell| is_within(cell, limit)) {
                first.get_or_insert((row.position, limit));
            }
        };
        py.detach(|| self.visit(0..self.len(), check))?;
        Ok(first)
    }
}
