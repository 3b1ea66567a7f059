//! A program as a Python module. The `.py` files beside this one hold the operators' meanings,
//! so a pipeline is only nested calls.

mod code;
mod helpers;
mod regex;
mod steps;

use itertools::Itertools;
use serde_json::json;

use self::code::Python;
use super::{
    ExportError,
    lower::{self, checked},
    variables::Variables,
};
use crate::fill::{SavedColumn, language::program::Expr};

const DOCSTRING: &str = r#""""Written by Showtell. Call `transform` with each row.""""#;
const SIGNATURE: &str = r#"def transform(row: Mapping[str, str | None]) -> str | None:
    """The new cell for a mapping of headers to cells; None where the program does not apply.""""#;

pub fn module(saved: &SavedColumn) -> Result<String, ExportError> {
    let python = Python(Variables::new(Vec::new()));
    let mut lines = saved.program.describe(&saved.inputs).split('\n').map(comment).collect_vec();
    lines.extend([SIGNATURE.to_owned(), "    try:".to_owned()]);
    let mut otherwise = "None".to_owned();
    for branch in &saved.program.branches {
        let Some(guard) = &branch.guard else {
            otherwise = concat(&python, &branch.concat, &saved.inputs, 8)?;
            break;
        };
        let cell = format!("row[{}] or \"\"", quote(&saved.inputs[guard.column]));
        lines.push(format!(
            "        if {}:",
            checked(&python, guard, steps::condition(guard, &cell))?
        ));
        lines.push(format!(
            "            return {}",
            concat(&python, &branch.concat, &saved.inputs, 12)?
        ));
    }
    let computes = saved.program.expressions().any(|expr| matches!(expr, Expr::Compute { .. }));
    let failures = if computes { "(DoesNotApply, ArithmeticError)" } else { "DoesNotApply" };
    lines.push(format!("        return {otherwise}\n    except {failures}:\n        return None"));
    let transform = lines.join("\n");
    Ok(format!("{DOCSTRING}\n\n{}\n\n\n{transform}\n", helpers::preamble(&transform)))
}

/// A carriage return in a header would end the comment.
fn comment(line: &str) -> String {
    let show =
        |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    format!("# {}", line.chars().map(show).collect::<String>())
}

/// Python reads JSON's strings as they are.
fn quote(text: impl std::fmt::Display) -> String {
    json!(text.to_string()).to_string()
}

fn concat(
    python: &Python,
    exprs: &[Expr],
    inputs: &[String],
    indent: usize,
) -> Result<String, ExportError> {
    let cells = inputs.iter().map(|input| format!("cell(row, {})", quote(input))).collect_vec();
    let parts: Vec<_> = exprs.iter().map(|expr| expression(python, expr, &cells)).try_collect()?;
    let margin = format!("\n{}", " ".repeat(indent));
    Ok(match parts.as_slice() {
        [] => quote(""),
        [only] => only.clone(),
        _ => format!("({margin}    {}{margin})", parts.join(&format!("{margin}    + "))),
    })
}

fn expression(python: &Python, expr: &Expr, cells: &[String]) -> Result<String, ExportError> {
    let value = match expr {
        Expr::Const(text) => quote(text),
        Expr::Read { column, ops, .. } => lower::steps::pipeline(python, &cells[*column], ops)?,
        Expr::Compute { term, .. } => lower::term(python, term, cells)?,
    };
    Ok(match expr.default() {
        Some(text) => format!("or_default(lambda: {value}, {})", quote(text)),
        None => value,
    })
}
