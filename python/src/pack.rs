//! A pack to search.

use pyo3::prelude::*;
use showtell::find::{self, Request};

use crate::error;

#[pyclass(frozen, module = "showtell._native")]
pub struct Pack(find::Pack);

#[pymethods]
impl Pack {
    #[new]
    fn new(py: Python, bytes: &[u8]) -> PyResult<Self> {
        py.detach(|| find::Pack::from_bytes(bytes)).map(Self).map_err(error)
    }

    #[getter]
    fn apis(&self) -> Vec<String> {
        self.0.apis().to_vec()
    }

    /// Takes and gives the JSON of `showtell find --jsonl`.
    fn find(&self, py: Python, request: &str) -> PyResult<String> {
        py.detach(|| {
            let request: Request = serde_json::from_str(request).map_err(error)?;
            serde_json::to_string(&self.0.find(&request).map_err(error)?).map_err(error)
        })
    }
}
