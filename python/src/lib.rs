//! The native part of the Python package: what is done for each row, without the GIL.
//! `showtell/_native.pyi` gives its types.

mod arrow;
mod cells;
mod column;
mod job;
mod learn;
mod pack;
mod rows;

use pyo3::{create_exception, exceptions::PyValueError, prelude::*};

/// On macOS it can clash with the copy in pyarrow.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

create_exception!(showtell, Error, PyValueError, "Showtell cannot do what it was asked.");

fn error(cause: impl ToString) -> PyErr {
    Error::new_err(cause.to_string())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        Error,
        arrow::Exported,
        cells::Cells,
        column::{Column, with_disputes},
        job::{export, from_json, to_json},
        learn::learn,
        pack::Pack,
        rows::Rows,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
