//! A program is guarded branches, a branch is the paper's `Concat` of expressions, and an
//! expression is a constant or a pipeline of operators on one cell.

use super::{Op, guard::Guard, pipe, prelude::*};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Expr {
    Const(String),
    Read {
        column: usize,
        ops: Vec<Op>,
        /// Written where the cell is empty, or the pipeline fails or gives nothing.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        default: Option<String>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Branch {
    /// The last branch has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guard: Option<Guard>,
    pub concat: Vec<Expr>,
}

/// Turns the cells of a row into a new cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Program {
    pub(crate) branches: Vec<Branch>,
}

/// A short row ends in empty cells.
pub fn cell(row: &[impl AsRef<str>], column: usize) -> &str {
    row.get(column).map_or("", AsRef::as_ref)
}

/// The tokens that end an expression and a program.
pub const NEXT: &str = "|";
pub const EOS: &str = "EOS";

/// Constants outside printable ASCII share a placeholder.
pub fn const_token(c: char) -> String {
    if (' '..='~').contains(&c) { format!("Const({c})") } else { "Const(Other)".into() }
}

/// The last also stands for every column after its own.
pub const COLUMN_TOKENS: usize = 6;

pub fn column_token(column: usize) -> String {
    format!("Column_{}", (column + 1).min(COLUMN_TOKENS))
}

impl Expr {
    pub fn read(column: usize, ops: Vec<Op>) -> Self {
        Self::Read { column, ops, default: None }
    }

    /// The value, and the part of the cell that it came from; of a constant or a default, nothing.
    pub fn trace<'a>(&'a self, row: &'a [impl AsRef<str>]) -> Option<(Cow<'a, str>, &'a str)> {
        match self {
            Self::Const(text) => Some((text.into(), "")),
            Self::Read { column, ops, default } => {
                let piped = Some(cell(row, *column))
                    .filter(|text| !text.is_empty())
                    .and_then(|text| pipe(ops, text));
                match default {
                    Some(text) => {
                        piped.filter(|(value, _)| !value.is_empty()).or(Some((text.into(), "")))
                    }
                    None => piped,
                }
            }
        }
    }

    pub fn ops(&self) -> &[Op] {
        match self {
            Self::Const(_) => &[],
            Self::Read { ops, .. } => ops,
        }
    }

    /// In the paper's order, outermost first. A constant is one expression for each character.
    pub fn tokens(&self) -> Vec<String> {
        match self {
            Self::Const(text) => {
                Itertools::intersperse(text.chars().map(const_token), NEXT.into()).collect()
            }
            Self::Read { column, ops, default } => {
                let mut tokens = Vec::from_iter(default.as_ref().map(|_| "Default".into()));
                tokens.extend(ops.iter().rev().flat_map(Op::tokens));
                tokens.extend((*column > 0 || ops.is_empty()).then(|| column_token(*column)));
                tokens
            }
        }
    }
}

impl Branch {
    /// Neighbouring constants become one.
    pub fn new(concat: impl IntoIterator<Item = Expr>) -> Self {
        let merge = |a, b| match (a, b) {
            (Expr::Const(a), Expr::Const(b)) => Ok(Expr::Const(a + &b)),
            pair => Err(pair),
        };
        Self { guard: None, concat: concat.into_iter().coalesce(merge).collect() }
    }

    pub fn run(&self, row: &[impl AsRef<str>]) -> Option<String> {
        self.concat.iter().map(|expr| Some(expr.trace(row)?.0)).collect()
    }

    pub fn is_constant(&self) -> bool {
        self.concat.iter().all(|expr| matches!(expr, Expr::Const(_)))
    }

    pub fn tokens(&self) -> Vec<String> {
        let mut tokens = self.concat.iter().map(Expr::tokens).collect_vec().join(&NEXT.to_owned());
        tokens.push(EOS.into());
        tokens
    }
}

impl From<Branch> for Program {
    fn from(branch: Branch) -> Self {
        Self { branches: vec![branch] }
    }
}

impl Program {
    /// The new cell, or `None` where the program does not apply.
    pub fn run(&self, row: &[impl AsRef<str>]) -> Option<String> {
        self.branches[self.route(row)?].run(row)
    }

    pub(crate) fn route(&self, row: &[impl AsRef<str>]) -> Option<usize> {
        self.branches
            .iter()
            .position(|branch| branch.guard.as_ref().is_none_or(|guard| guard.holds(row)))
    }

    /// Whether the value for this row rests on a guess, such as the order of day and month.
    pub(crate) fn guesses(&self, row: &[impl AsRef<str>]) -> bool {
        let guesses = |expr: &Expr| match expr {
            Expr::Read { column, ops, .. } => {
                ops.first().is_some_and(|op| op.guesses(cell(row, *column)))
            }
            Expr::Const(_) => false,
        };
        self.route(row).is_some_and(|branch| self.branches[branch].concat.iter().any(guesses))
    }

    /// Every place where an input column is named.
    pub(crate) fn columns_mut(&mut self) -> impl Iterator<Item = &mut usize> {
        self.branches.iter_mut().flat_map(|Branch { guard, concat }| {
            let read = concat.iter_mut().filter_map(|expr| match expr {
                Expr::Read { column, .. } => Some(column),
                Expr::Const(_) => None,
            });
            guard.iter_mut().map(|guard| &mut guard.column).chain(read)
        })
    }

    /// The input columns that it uses, in order.
    pub(crate) fn columns(&self) -> Vec<usize> {
        self.clone().columns_mut().map(|column| *column).sorted().dedup().collect()
    }
}
