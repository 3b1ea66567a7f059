//! A program as one SQL expression, and a job as one `SELECT`.

mod duckdb;
mod postgres;
mod short;

use super::{
    ExportError, Target,
    job::{Column, Job},
    notes::{Checked, one_line},
};
use crate::fill::language::round::Mode;

/// What a `SELECT` calls the user's table.
const TABLE: &str = "my_table";

/// Control characters are spelled out, so that an expression stays on one line.
fn quote(text: &str) -> String {
    let mut quoted = String::from("'");
    for c in text.chars() {
        match c {
            '\'' => quoted.push_str("''"),
            _ if c.is_control() => quoted += &format!("' || chr({}) || '", u32::from(c)),
            _ => quoted.push(c),
        }
    }
    quoted + "'"
}

fn rounding(mode: Mode) -> &'static str {
    match mode {
        Mode::Nearest => "round",
        Mode::Down => "floor",
        Mode::Up => "ceil",
        Mode::TowardZero => "trunc",
    }
}

fn identifiers(headers: &[String], target: Target) -> Result<Vec<String>, ExportError> {
    for (at, header) in headers.iter().enumerate() {
        if header.is_empty() || header.contains('\0') {
            return Err(ExportError::column(header, "SQL has no name for it"));
        }
        let is_twin = |other: &String| other.eq_ignore_ascii_case(header);
        if target == Target::Sql && headers[..at].iter().any(is_twin) {
            return Err(ExportError::column(
                header,
                "DuckDB does not tell names apart by their case",
            ));
        }
    }
    Ok(headers.iter().map(|name| format!("\"{}\"", name.replace('"', "\"\""))).collect())
}

fn expression(
    column: &Column,
    target: Target,
    checked: &mut Checked,
) -> Result<String, ExportError> {
    let cells = identifiers(&column.saved.inputs, target)?;
    let short = column.is_checkable.then(|| short::expression(column, &cells, target)).flatten();
    checked.add(column, short.is_some());
    let code = match (short, target) {
        (Some(code), _) => code,
        (None, Target::Sql) => duckdb::expression(&column.saved, &cells)?,
        (None, _) => postgres::expression(&column.saved, &cells)?,
    };
    if target == Target::Postgres && code.contains("' || chr(0) || '") {
        return Err(ExportError::new("the program", "PostgreSQL cannot hold a null character"));
    }
    Ok(code)
}

/// A column that reads another new one is selected from a query that gives that one.
fn select(job: &Job, target: Target, checked: &mut Checked) -> Result<String, ExportError> {
    let mut stages: Vec<Vec<&Column>> = Vec::new();
    for column in &job.columns {
        let is_needed =
            |other: &&Column| other.place == column.place || column.places.contains(&other.place);
        match stages.last_mut() {
            Some(stage) if !stage.iter().any(is_needed) => stage.push(column),
            _ => stages.push(vec![column]),
        }
    }
    let (mut query, mut source, mut width) = (String::new(), TABLE.to_owned(), job.width);
    for (at, stage) in stages.iter().enumerate() {
        // Only a list of the columns can leave out one that is written anew.
        let mut items = match stage.iter().any(|column| column.place < width) {
            true => identifiers(&job.headers[..width], target)?,
            false => vec!["*".into()],
        };
        for column in stage {
            let name = identifiers(std::slice::from_ref(&column.saved.name), target)?.concat();
            let item = format!("{} AS {name}", expression(column, target, checked)?);
            if column.place < width { items[column.place] = item } else { items.push(item) }
        }
        width = stage.iter().fold(width, |width, column| width.max(column.place + 1));
        let own = format!("SELECT\n  {}\nFROM {source}", items.join(",\n  "));
        source = format!("step{}", at + 1);
        let opening = if at == 0 { "WITH" } else { "," };
        query += &match stages.len() - at {
            1 if at == 0 => own,
            1 => format!("\n{own}"),
            _ => format!("{opening} {source} AS (\n{own}\n)"),
        };
    }
    Ok(query)
}

pub fn code(job: &Job, target: Target, checked: &mut Checked) -> Result<String, ExportError> {
    let code = match job.columns.as_slice() {
        [only] => expression(only, target, checked)?,
        _ => select(job, target, checked)?,
    };
    Ok(if checked.has_news() { format!("-- {}\n{code}", one_line(&checked.note())) } else { code })
}
