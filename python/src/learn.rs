//! Learns a column's program: from all of a small table, or from a large one's examples and a sample.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use pyo3::prelude::*;
use serde_json::{Value, json};
use showtell::fill::{Error, Example, Reply, Request, fill};

use crate::{
    arrow::Built,
    cells::Cells,
    column::Column,
    error,
    rows::{Row, Rows},
};

/// The command's measure of a row, and its limits on a whole table and on a sample.
const ROW_BYTES: usize = 600;
const CELL_BYTES: usize = 110;
const WHOLE_BYTES: usize = 160 << 20;
const SAMPLE_BYTES: usize = 40 << 20;

fn cost(row: &Row) -> usize {
    let text: usize = row.inputs.iter().map(|cell| cell.len()).sum();
    ROW_BYTES + CELL_BYTES * (row.inputs.len() + 1) + 2 * text
}

/// The positions of the unfilled rows to learn from, and whether they are all. A sample is the
/// distinct rows of least hash, so it does not depend on where they stand.
fn choose(rows: &Rows) -> PyResult<(Vec<usize>, bool)> {
    let (hasher, mut unfilled) = (BuildHasherDefault::<DefaultHasher>::default(), Vec::new());
    rows.visit(0..rows.len(), |row| {
        if !row.is_typed() {
            unfilled.push((hasher.hash_one(row.inputs), row.position, cost(row)));
        }
    })?;
    let is_whole = unfilled.iter().map(|(_, _, cost)| cost).sum::<usize>() <= WHOLE_BYTES;
    if !is_whole {
        unfilled.sort_unstable();
        unfilled.dedup_by_key(|(hash, _, _)| *hash);
        let mut spent = 0;
        unfilled.retain(|(_, _, cost)| {
            spent += cost;
            spent <= SAMPLE_BYTES
        });
    }
    let mut positions: Vec<_> = unfilled.into_iter().map(|(_, position, _)| position).collect();
    positions.sort_unstable();
    Ok((positions, is_whole))
}

/// A request, and where its rows stand in the table.
struct Lesson {
    request: Request,
    unfilled: Vec<usize>,
    is_whole: bool,
}

impl Lesson {
    /// The typed cells are the first examples.
    fn new(rows: &Rows, apart: Vec<(Vec<String>, String)>) -> PyResult<Self> {
        let (unfilled, is_whole) = choose(rows)?;
        let mut request = Request::new(Vec::new(), Vec::new());
        rows.visit(0..rows.len(), |row| {
            if row.is_typed() {
                request.examples.push(Example::new(row.to_owned_inputs(), rows.meaning(row.typed)));
            } else if unfilled.get(request.rows.len()) == Some(&row.position) {
                request.rows.push(row.to_owned_inputs());
            }
        })?;
        let apart = apart.into_iter().map(|(inputs, output)| Example::new(inputs, output));
        request.examples.extend(apart);
        request.names.clone_from(&rows.names);
        // The candidates then dispute the rows that were left out.
        request.explain = !is_whole;
        Ok(Self { request, unfilled, is_whole })
    }

    fn summary(&self, reply: &Reply) -> Value {
        let alternatives = reply.explanation.iter().flat_map(|own| own.alternatives());
        json!({
            "verdict": reply.verdict,
            "confidence": reply.confidence,
            "cause": reply.cause,
            "suspects": reply.suspects,
            "next": reply.doubtful.first().map(|&row| self.unfilled[row]),
            "alternatives": Vec::from_iter(alternatives),
        })
    }

    fn reasons(&self, reply: &Reply, rows: usize) -> Cells {
        let mut reasons = vec![None; rows];
        for doubt in &reply.doubts {
            doubt.rows.iter().for_each(|&row| reasons[self.unfilled[row]] = Some(doubt.reason));
        }
        let mut built = Built::with_capacity(rows);
        for reason in reasons {
            built.push(&reason.map(|reason| reason.to_string()).unwrap_or_default());
        }
        Cells::built([built])
    }
}

/// A summary in JSON, the program if there is one, and each row's doubt unless only a sample was seen.
#[pyfunction]
pub fn learn(
    py: Python,
    name: String,
    rows: &Rows,
    examples: Vec<(Vec<String>, String)>,
) -> PyResult<(String, Option<Column>, Option<Cells>)> {
    py.detach(|| {
        let lesson = Lesson::new(rows, examples)?;
        let reply = match fill(&lesson.request) {
            Ok(reply) => reply,
            Err(Error::Contradiction { first, second, first_output, second_output }) => {
                let both = [(first, first_output), (second, second_output)];
                return Ok((json!({ "contradiction": both }).to_string(), None, None));
            }
            Err(other) => return Err(error(other)),
        };
        let summary = lesson.summary(&reply).to_string();
        let reasons = lesson.is_whole.then(|| lesson.reasons(&reply, rows.len()));
        Ok((summary, reply.saved.map(|saved| Column::named(saved, name)), reasons))
    })
}
