//! The general form in Python. The `.py` files beside this one hold the operators' meanings, so a
//! pipeline is only nested calls.

use itertools::Itertools;

use super::{code::Python, helpers::Needs, quote};
use crate::fill::{
    SavedColumn,
    export::{
        ExportError,
        lower::{self, Compound, checked},
    },
    language::program::Expr,
};

/// The lines of a function of `row`.
pub fn body(saved: &SavedColumn, needs: &Needs) -> Result<Vec<String>, ExportError> {
    let python = Python::new(needs);
    needs.ask("DoesNotApply");
    let mut lines = vec!["    try:".to_owned()];
    let mut otherwise = "None".to_owned();
    for branch in &saved.program.branches {
        let Some(guard) = &branch.guard else {
            otherwise = concat(&python, &branch.concat, &saved.inputs, 8)?;
            break;
        };
        let cell = python.call("cell_or_blank", &[&"row", &quote(&saved.inputs[guard.column])]);
        lines.push(format!(
            "        if {}:",
            checked(&python, guard, python.condition(guard, &cell))?
        ));
        lines.push(format!(
            "            return {}",
            concat(&python, &branch.concat, &saved.inputs, 12)?
        ));
    }
    let computes = saved.program.expressions().any(|expr| matches!(expr, Expr::Compute { .. }));
    let failures = if computes { "(DoesNotApply, ArithmeticError)" } else { "DoesNotApply" };
    lines.push(format!("        return {otherwise}\n    except {failures}:\n        return None"));
    Ok(lines)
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
    if !expr.readings().is_empty() {
        python.ask("cell");
    }
    let value = match expr {
        Expr::Const(text) => quote(text),
        Expr::Read { column, ops, .. } => lower::steps::pipeline(python, &cells[*column], ops)?,
        Expr::Compute { term, .. } => lower::term(python, term, cells)?,
    };
    Ok(match expr.default() {
        Some(text) => python.call("or_default", &[&format!("lambda: {value}"), &quote(text)]),
        None => value,
    })
}
