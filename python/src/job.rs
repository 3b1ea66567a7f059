//! The programs of several columns, as a saved file and as code.

use pyo3::prelude::*;
use showtell::fill::{ExportOptions, Saved, Target};

use crate::{cells::Cells, column::Column, error};

fn job(columns: &[Py<Column>]) -> Saved {
    Saved::new(columns.iter().map(|column| column.get().0.clone()).collect())
}

#[pyfunction]
pub fn to_json(columns: Vec<Py<Column>>) -> String {
    job(&columns).to_json()
}

#[pyfunction]
pub fn from_json(json: &str) -> PyResult<Vec<Column>> {
    Ok(Saved::from_json(json).map_err(error)?.columns.into_iter().map(Column).collect())
}

fn rows(table: &[Py<Cells>]) -> PyResult<Vec<Vec<String>>> {
    let columns = table.iter().map(|cells| cells.get().all()).collect::<PyResult<Vec<_>>>()?;
    let count = columns.iter().map(Vec::len).min().unwrap_or(0);
    let row = |at: usize| columns.iter().map(|column| column[at].to_owned()).collect();
    Ok((0..count).map(row).collect())
}

/// The code, and what was checked. `table` has the cells under each header.
#[pyfunction]
pub fn export(
    py: Python,
    columns: Vec<Py<Column>>,
    target: &str,
    headers: Vec<String>,
    table: Vec<Py<Cells>>,
    exact: bool,
    separator: Option<&str>,
) -> PyResult<(String, String)> {
    let target: Target = target.parse().map_err(error)?;
    let separator = separator.map(str::parse).transpose().map_err(error)?;
    py.detach(|| {
        let mut options = ExportOptions::for_table(headers, rows(&table)?);
        (options.exact, options.separator) = (exact, separator);
        let export = job(&columns).export(target, &options).map_err(error)?;
        Ok((export.code, export.note))
    })
}
