//! A column as text that never changes, so that any thread can read it without the GIL.

use std::{ops::Range, sync::Arc};

use pyo3::{
    prelude::*,
    types::{PyList, PyString},
};

use crate::{
    arrow::{Built, Exported, Imported},
    error,
};

enum Chunk {
    Built(Arc<Built>),
    Imported(Imported),
    Empty(usize),
}

impl Chunk {
    fn len(&self) -> usize {
        match self {
            Self::Built(built) => built.len(),
            Self::Imported(imported) => imported.len(),
            Self::Empty(rows) => *rows,
        }
    }

    fn read<'a>(&'a self, rows: Range<usize>, cells: &mut Vec<&'a str>) -> PyResult<()> {
        match self {
            Self::Built(built) => cells.extend(rows.map(|row| built.get(row))),
            Self::Empty(_) => cells.extend(rows.map(|_| "")),
            Self::Imported(imported) => {
                for row in rows {
                    let text = str::from_utf8(imported.get(row));
                    cells.push(text.map_err(|_| error("a column of text is not valid UTF-8"))?);
                }
            }
        }
        Ok(())
    }
}

/// A missing value is an empty cell.
#[pyclass(frozen, module = "showtell._native")]
pub struct Cells {
    chunks: Vec<Chunk>,
    /// For each chunk, the row after its last.
    ends: Vec<usize>,
}

impl Cells {
    fn new(chunks: impl IntoIterator<Item = Chunk>) -> Self {
        let (mut cells, mut end) = (Self { chunks: Vec::new(), ends: Vec::new() }, 0);
        for chunk in chunks {
            end += chunk.len();
            cells.chunks.push(chunk);
            cells.ends.push(end);
        }
        cells
    }

    pub fn built(parts: impl IntoIterator<Item = Built>) -> Self {
        Self::new(parts.into_iter().map(|part| Chunk::Built(Arc::new(part))))
    }

    pub fn len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn slice(&self, rows: Range<usize>) -> PyResult<Vec<&str>> {
        let mut cells = Vec::with_capacity(rows.len());
        let first = self.ends.partition_point(|&end| end <= rows.start);
        for (chunk, &end) in self.chunks.iter().zip(&self.ends).skip(first) {
            let start = end - chunk.len();
            if start >= rows.end {
                break;
            }
            chunk.read(rows.start.max(start) - start..rows.end.min(end) - start, &mut cells)?;
        }
        Ok(cells)
    }

    pub fn all(&self) -> PyResult<Vec<&str>> {
        self.slice(0..self.len())
    }
}

#[pymethods]
impl Cells {
    #[staticmethod]
    fn empty(rows: usize) -> Self {
        Self::new([Chunk::Empty(rows)])
    }

    #[staticmethod]
    fn from_arrow(column: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self::new(Imported::all(column)?.into_iter().map(Chunk::Imported)))
    }

    /// `show` gives the text of a value that is neither text nor `None`.
    #[staticmethod]
    fn from_values(values: &Bound<PyList>, show: &Bound<PyAny>) -> PyResult<Self> {
        let mut built = Built::with_capacity(values.len());
        for value in values {
            match value.cast::<PyString>() {
                Ok(text) => built.push(text.to_str()?),
                Err(_) if value.is_none() => built.push(""),
                Err(_) => built.push(show.call1((&value,))?.cast::<PyString>()?.to_str()?),
            }
        }
        Ok(Self::built([built]))
    }

    fn __contains__(&self, text: &str) -> PyResult<bool> {
        Ok(self.all()?.contains(&text))
    }

    /// The positions of the cells that hold more than white space.
    fn filled(&self) -> PyResult<Vec<usize>> {
        let cells = self.all()?;
        Ok((0..cells.len()).filter(|&row| !cells[row].trim().is_empty()).collect())
    }

    fn to_list(&self) -> PyResult<Vec<Option<&str>>> {
        Ok(self.all()?.into_iter().map(|cell| (!cell.is_empty()).then_some(cell)).collect())
    }

    fn to_arrow(&self) -> PyResult<Vec<Exported>> {
        let export = |chunk: &Chunk| match chunk {
            Chunk::Built(built) => Ok(Exported(built.clone())),
            _ => Err(error("only a column that a program wrote can be exported")),
        };
        self.chunks.iter().map(export).collect()
    }
}
