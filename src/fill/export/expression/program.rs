//! Branches, guards and defaults, and the blame for what cannot be expressed.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::{Dialect, text};
use crate::fill::{
    SavedColumn,
    export::{
        ExportError,
        lower::{
            self, checked,
            steps::{pipeline, step},
        },
    },
    language::{
        guard::{Guard, Test},
        numbers::format::NumberFormat,
        operators::{get_span::Side, number::Number},
        program::Expr,
        round::{Mode, Round},
    },
};

/// `cells` holds the code for each of the program's inputs.
pub fn program(
    dialect: &dyn Dialect,
    saved: &SavedColumn,
    cells: &[String],
) -> Result<String, ExportError> {
    let mut rest: Option<String> = None;
    for branch in saved.program.branches.iter().rev() {
        let value = concat(dialect, &branch.concat, cells)?;
        let Some(guard) = &branch.guard else {
            rest = Some(value);
            continue;
        };
        let part = format!("if [{}] {guard}", saved.inputs[guard.column]);
        let holds = checked(dialect, &part, condition(dialect, guard, &cells[guard.column]))?;
        rest = Some(match rest {
            Some(rest) => dialect.either(&holds, &value, &rest),
            None => dialect.when(&holds, &value),
        });
    }
    let code = rest.unwrap_or_else(|| dialect.when("FALSE", &dialect.quote("")));
    checked(dialect, &saved.program.describe(&saved.inputs), Some(code))
}

/// A cell's text, which fails where it is empty.
pub fn filled(dialect: &dyn Dialect, cell: &str) -> String {
    dialect.when(&format!("{cell} <> {}", dialect.quote("")), &dialect.cell_text(cell))
}

fn concat(dialect: &dyn Dialect, exprs: &[Expr], cells: &[String]) -> Result<String, ExportError> {
    let (mut parts, mut needed) = (Vec::new(), Vec::new());
    for expr in exprs {
        let part = match expr {
            Expr::Const(constant) => {
                checked(dialect, &format!("{constant:?}"), Some(dialect.quote(constant)))?
            }
            Expr::Read { column, ops, default } => {
                let value = pipeline(dialect, &cells[*column], ops)?;
                let is_filled = format!("{} <> {}", cells[*column], dialect.quote(""));
                if let Some(default) = default {
                    let code = or_default(dialect, &is_filled, &value, default);
                    checked(dialect, &format!("or({default:?})"), code)?
                } else {
                    needed.push(is_filled);
                    value
                }
            }
            Expr::Compute { term, default } => {
                let texts = cells.iter().map(|cell| filled(dialect, cell)).collect_vec();
                let value = lower::term(dialect, term, &texts)?;
                match default {
                    Some(text) => checked(
                        dialect,
                        &format!("or({text:?})"),
                        or_default(dialect, "TRUE", &value, text),
                    )?,
                    None => value,
                }
            }
        };
        parts.push(part);
    }
    let (value, needed) = (dialect.concat(&parts), needed.into_iter().unique().collect_vec());
    Ok(if needed.is_empty() { value } else { dialect.when(&dialect.all(&needed), &value) })
}

fn or_default(dialect: &dyn Dialect, is_filled: &str, value: &str, text: &str) -> Option<String> {
    dialect.scope(&|| {
        let value = dialect.bind(value);
        let is_usable = [is_filled.to_owned(), format!("{} > 0", dialect.length(&value))];
        let usable = dialect.when(&dialect.all(&is_usable), &value);
        Some(dialect.or_else(&usable, &dialect.quote(text)))
    })
}

pub fn condition(dialect: &dyn Dialect, guard: &Guard, cell: &str) -> Option<String> {
    let cell = dialect.cell_text(cell);
    // A test on a match that is not there fails, and must not take the row with it.
    let found = |test: String| dialect.or_else(&test, "FALSE");
    let holds = match &guard.test {
        Test::Blank => format!("{} = 0", dialect.length(&text::trim(dialect, &cell))),
        Test::Equals(text) => dialect.equals(&cell, &dialect.quote(text)),
        Test::Has(pattern, count) => {
            let last = dialect.take(&cell, pattern, i16::from(*count))?;
            found(format!("{} >= 0", dialect.length(&last)))
        }
        Test::StartsWith(pattern) => {
            found(format!("{} = 0", dialect.place(&cell, pattern, 1, Side::Start)?))
        }
        Test::EndsWith(pattern) => {
            let end = dialect.place(&cell, pattern, -1, Side::End)?;
            found(format!("{end} = {}", dialect.length(&cell)))
        }
        Test::Is(pattern) => found(dialect.equals(&dialect.take(&cell, pattern, 1)?, &cell)),
        Test::AtLeast(least) => {
            let format = NumberFormat { decimals: Some(0), ..NumberFormat::PLAIN };
            let round = Some(Round::new(Mode::Down, Decimal::ONE));
            let floor = Number { index: 1, point: '.', power: 0, round, format, until: None };
            let whole = step(dialect, &cell, &floor.into())?;
            found(format!("{} >= {least}", dialect.parse_integer(&whole)))
        }
        Test::LongerThan(length) => format!("{} > {length}", dialect.count_characters(&cell)),
    };
    Some(if guard.negated { format!("NOT({holds})") } else { holds })
}
