//! One column's program, run over rows as `showtell apply` runs it. Values and doubts are separate
//! passes, as the doubts cost several times more and are not always wanted.

use pyo3::prelude::*;
use showtell::fill::{DateOrder, Program, Reason, Request, SavedColumn, dispute, order_doubt};

use crate::{
    cells::Cells,
    error,
    rows::{Row, Rows, is_within},
};

#[pyclass(frozen, module = "showtell._native")]
pub struct Column(pub SavedColumn);

impl Column {
    pub fn named(mut saved: SavedColumn, name: String) -> Self {
        saved.name = name;
        Self(saved)
    }

    fn doubt(&self, row: &Row, is_order_contradicted: bool) -> Option<Reason> {
        let (_, reason) = self.0.apply(row.inputs);
        // Finding the order reads the dates again, so it is left out where it cannot matter.
        reason.or_else(|| {
            is_order_contradicted.then(|| order_doubt(self.0.date_order(row.inputs)))?
        })
    }
}

/// The `rows` of each method hold the program's inputs in its own order, unless it says otherwise.
#[pymethods]
impl Column {
    #[staticmethod]
    fn parse(text: &str, name: String, headers: Vec<String>) -> PyResult<Self> {
        let program = Program::parse(text, &headers).map_err(error)?;
        Ok(Self::named(SavedColumn::new(&program, &headers, std::iter::empty()), name))
    }

    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    #[getter]
    fn inputs(&self) -> Vec<String> {
        self.0.inputs.clone()
    }

    #[getter]
    fn text(&self) -> String {
        self.0.program.describe(&self.0.inputs)
    }

    /// The typed cells, and the program's values between them.
    fn values(&self, py: Python, rows: &Rows) -> PyResult<Cells> {
        py.detach(|| {
            rows.column(|row, values| {
                if row.is_typed() {
                    values.push(rows.meaning(row.typed));
                } else if row.inputs.iter().all(|cell| is_within(cell, Request::MAX_CELL)) {
                    values.push(self.0.program.run(row.inputs).as_deref().unwrap_or_default());
                } else {
                    values.push("");
                }
            })
        })
    }

    /// Whether some unfilled row has day and month the other way round.
    fn is_order_contradicted(&self, py: Python, rows: &Rows) -> PyResult<bool> {
        let is_opposite = |row: &Row| {
            !row.is_typed() && self.0.date_order(row.inputs) == Some(DateOrder::Opposite)
        };
        let survey = |part| {
            let mut is_found = false;
            rows.visit(part, |row| is_found = is_found || is_opposite(row))?;
            Ok(is_found)
        };
        Ok(py.detach(|| rows.in_parts(survey))?.contains(&true))
    }

    /// Why to check each row, in words.
    fn reasons(&self, py: Python, rows: &Rows, is_order_contradicted: bool) -> PyResult<Cells> {
        py.detach(|| {
            rows.column(|row, reasons| {
                let doubt = (!row.is_typed()).then(|| self.doubt(row, is_order_contradicted));
                reasons.push(&doubt.flatten().map(|reason| reason.to_string()).unwrap_or_default());
            })
        })
    }
}

/// `reasons`, and also a doubt where `alternatives` give other `values`. `rows` are those that were
/// learned from.
#[pyfunction]
pub fn with_disputes(
    py: Python,
    rows: &Rows,
    values: &Cells,
    reasons: &Cells,
    alternatives: Vec<(String, f32)>,
) -> PyResult<Cells> {
    py.detach(|| {
        let parse =
            |(text, voice): (String, f32)| Some((Program::parse(&text, &rows.names).ok()?, voice));
        let alternatives = Vec::from_iter(alternatives.into_iter().filter_map(parse));
        let (values, reasons) = (values.all()?, reasons.all()?);
        rows.column(|row, merged| match reasons[row.position] {
            "" if !row.is_typed() => {
                let doubt = dispute(row.inputs, values[row.position], &alternatives);
                merged.push(&doubt.map(|reason| reason.to_string()).unwrap_or_default());
            }
            reason => merged.push(reason),
        })
    })
}
