//! A job as a Python module: for rows, or for a frame of pandas or Polars.

mod code;
mod frames;
mod general;
mod helpers;
mod names;
mod regex;
mod short;
mod steps;

use serde_json::json;

pub use self::regex::translate;
use self::{
    helpers::{Needs, Preamble},
    short::Dates,
};
use super::{
    ExportError, Target,
    job::{Column, Job},
    notes::{Checked, one_line},
};

const ROW: &str = "row: Mapping[str, object]";
const ROW_DOCSTRING: &str = r#"    """The new cell for a mapping of headers to cells; None where the program does not apply.""""#;

/// Python reads JSON's strings as they are.
fn quote(text: impl std::fmt::Display) -> String {
    json!(text.to_string()).to_string()
}

struct Module {
    dates: Dates,
    /// All its functions but the helpers.
    functions: Vec<String>,
    needs: Needs,
}

impl Module {
    /// Adds a function of a row, or of its cells, and says whether it is short.
    fn add(&mut self, name: &str, column: &Column, takes_cells: bool) -> Result<bool, ExportError> {
        let saved = &column.saved;
        let head = |parameters: &str| format!("def {name}({parameters}) -> str | None:");
        let asked = self.needs.count();
        let short =
            column.is_checkable.then(|| short::body(column, self.dates, &self.needs, takes_cells));
        if let Some(body) = short.flatten() {
            let cells = names::of_inputs(&saved.inputs).join(": str, ") + ": str";
            let function = head(if takes_cells { &cells } else { ROW }) + "\n" + &body.join("\n");
            self.functions.push(function);
            return Ok(true);
        }
        self.needs.truncate(asked);
        let described = saved.program.describe(&saved.inputs);
        let mut lines: Vec<_> =
            described.split('\n').map(|line| format!("# {}", one_line(line))).collect();
        if takes_cells {
            let headers = saved.inputs.iter().map(quote).collect::<Vec<_>>().join(", ");
            lines.push(head("*cells: str"));
            lines.push(format!("    row = dict(zip([{headers}], cells, strict=True))"));
        } else {
            lines.extend([head(ROW), ROW_DOCSTRING.into()]);
        }
        lines.extend(general::body(saved, &self.needs)?);
        self.functions.push(lines.join("\n"));
        Ok(false)
    }

    fn for_rows(&mut self, job: &Job, checked: &mut Checked) -> Result<(), ExportError> {
        self.needs.ask("collections.abc:Mapping");
        if let [only] = job.columns.as_slice() {
            checked.add(only, self.add("transform", only, false)?);
            return Ok(());
        }
        let mut lines = vec![
            format!("def transform({ROW}) -> dict[str, object]:"),
            r#"    """The row with its new cells; None where a program does not apply.""""#.into(),
            "    filled = dict(row)".into(),
        ];
        for (column, name) in job.columns.iter().zip(function_names(job)) {
            checked.add(column, self.add(&name, column, false)?);
            lines.push(format!("    filled[{}] = {name}(filled)", quote(&column.saved.name)));
        }
        self.functions.push(lines.join("\n") + "\n    return filled");
        Ok(())
    }

    fn for_frames(
        &mut self,
        job: &Job,
        target: Target,
        checked: &mut Checked,
    ) -> Result<(), ExportError> {
        let kind = if target == Target::Pandas { "pd.DataFrame" } else { "pl.DataFrame" };
        let mut lines = vec![format!("def fill(frame: {kind}) -> {kind}:")];
        lines.extend((target == Target::Pandas).then(|| "    frame = frame.copy()".into()));
        for (column, name) in job.columns.iter().zip(function_names(job)) {
            let is_tried = column.is_checkable || column.saved.inputs.is_empty();
            if let Some(own) = is_tried.then(|| frames::by_columns(column, target)).flatten() {
                checked.add(column, column.is_checkable);
                lines.extend(own);
            } else {
                checked.add(column, self.add(&name, column, true)?);
                lines.extend(frames::by_rows(column, target, &name));
            }
        }
        self.functions.push(lines.join("\n") + "\n    return frame");
        Ok(())
    }

    fn text(mut self, target: Target, note: &str) -> String {
        let read_time = self.dates.helper(&self.needs);
        let Preamble { imports, helpers: mut definitions } = self.needs.preamble();
        definitions.extend(read_time);
        definitions.append(&mut self.functions);
        let library = match target {
            Target::Pandas => "import pandas as pd",
            Target::Polars => "import polars as pl",
            _ => "",
        };
        let mut head = vec![format!("# {}", one_line(note)), imports, library.into()];
        head.retain(|block| !block.is_empty());
        format!("{}\n\n\n{}\n", head.join("\n\n"), definitions.join("\n\n\n"))
    }
}

fn function_names(job: &Job) -> Vec<String> {
    let headers: Vec<_> = job.columns.iter().map(|column| column.saved.name.as_str()).collect();
    names::of_headers("fill_", &headers)
}

pub fn module(job: &Job, target: Target, checked: &mut Checked) -> Result<String, ExportError> {
    let mut module = Module {
        dates: Dates { is_qualified: job.columns.len() > 1 },
        functions: Vec::new(),
        needs: Needs::default(),
    };
    match target {
        Target::Python => module.for_rows(job, checked)?,
        _ => module.for_frames(job, target, checked)?,
    }
    Ok(module.text(target, &format!("{} Written by Showtell.", checked.note())))
}
