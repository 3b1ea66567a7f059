//! A program is guarded branches, a branch is the paper's `Concat` of expressions, and an
//! expression is a constant, a pipeline of text steps on one cell, or a typed tree.

use std::borrow::Cow;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

pub use super::columns::cell;
use super::{
    Op, Stage,
    columns::column_token,
    dates::DateOrder,
    guard::Guard,
    pipe,
    term::{Function, Source, Term},
};
use crate::fill::text::span_in;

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
    /// A typed tree that gives text.
    Compute {
        term: Term,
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
///
/// A reply's program is in [`Reply::saved`](crate::fill::Reply::saved). You can also write one in
/// the readable form.
///
/// ```
/// use showtell::fill::Program;
///
/// let names = ["Name".to_owned()];
/// let text = r#"[Name].after(last " ").upper()"#;
/// let program = Program::parse(text, &names)?;
///
/// assert_eq!(program.run(&["Ada Byron"]).as_deref(), Some("BYRON"));
/// // There is no space to look after, so the program does not apply.
/// assert_eq!(program.run(&["Plato"]), None);
/// assert_eq!(program.describe(&names), text);
/// # Ok::<(), showtell::fill::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Program {
    pub(crate) branches: Vec<Branch>,
}

/// A cell, the text steps that it passes through, and the function of a tree that then takes it.
pub struct Reading<'a> {
    pub column: usize,
    pub ops: &'a [Op],
    pub reader: Option<&'a Function>,
}

impl Reading<'_> {
    /// The part of the cell that the pipeline selects, narrowed by the first step that computes new
    /// text from it.
    #[cfg(any(feature = "web", feature = "network", test))]
    pub fn places(&self, text: &str) -> Vec<std::ops::Range<usize>> {
        let ops = self.ops;
        let selects =
            |&count: &usize| matches!(pipe(&ops[..count], text), Some((Cow::Borrowed(_), _)));
        let count = (1..=ops.len()).take_while(selects).count();
        let part = pipe(&ops[..count], text).map_or(text, |(_, part)| part);
        let inner = match (ops.get(count), self.reader) {
            (Some(op), _) => op.reads(part),
            (None, Some(reader)) => reader.reads(part),
            (None, None) => std::iter::once(0..part.len()).collect(),
        };
        let start = span_in(text, part).start;
        inner.into_iter().map(|range| start + range.start..start + range.end).collect()
    }

    fn date_order(&self, row: &[impl AsRef<str>]) -> Option<DateOrder> {
        let as_step = self.ops.iter().enumerate().find_map(|(at, op)| match op {
            Op::Date(date) => Some((at, &date.reader)),
            _ => None,
        });
        let (before, reader) = match self.reader {
            Some(Function::ReadTime(time)) => (self.ops.len(), time.reader()?),
            _ => as_step?,
        };
        reader.order(&pipe(&self.ops[..before], cell(row, self.column))?.0)
    }
}

/// The tokens that end an expression and a program.
pub const NEXT: &str = "|";
pub const EOS: &str = "EOS";

/// Constants outside printable ASCII share a placeholder.
pub fn const_token(c: char) -> String {
    if (' '..='~').contains(&c) { format!("Const({c})") } else { "Const(Other)".into() }
}

impl Expr {
    pub fn read(column: usize, ops: Vec<Op>) -> Self {
        Self::Read { column, ops, default: None }
    }

    /// The term's own pipeline, if it is no more than that.
    pub fn of(term: Term, default: Option<String>) -> Self {
        match term {
            Term::Source(Source { column, ops }) => Self::Read { column, ops, default },
            term => Self::Compute { term, default },
        }
    }

    /// Before any default. It is `None` where the expression fails.
    pub fn own_value<'a>(&'a self, row: &'a [impl AsRef<str>]) -> Option<Cow<'a, str>> {
        match self {
            Self::Const(text) => Some(text.into()),
            Self::Read { column, ops, .. } => {
                let text = Some(cell(row, *column)).filter(|text| !text.is_empty())?;
                Some(pipe(ops, text)?.0)
            }
            Self::Compute { term, .. } => term.write(row).map(Cow::from),
        }
    }

    pub fn is_constant(&self) -> bool {
        matches!(self, Self::Const(_))
    }

    /// Whether its values are spelled out in the program, and only chosen by the row.
    pub fn is_mapping(&self) -> bool {
        match self {
            Self::Const(_) => false,
            Self::Read { ops, .. } => {
                ops.iter().any(|op| matches!(op, Op::Lookup(_) | Op::Keywords(_)))
            }
            Self::Compute { term, .. } => matches!(term, Term::Call(Function::Bands(_), _)),
        }
    }

    pub fn default(&self) -> Option<&str> {
        match self {
            Self::Const(_) => None,
            Self::Read { default, .. } | Self::Compute { default, .. } => default.as_deref(),
        }
    }

    pub fn value<'a>(&'a self, row: &'a [impl AsRef<str>]) -> Option<Cow<'a, str>> {
        match (self.own_value(row), self.default()) {
            (Some(value), _) if !value.is_empty() => Some(value),
            (_, Some(default)) => Some(default.into()),
            (value, None) => value,
        }
    }

    /// Each place where it reads the row.
    pub fn readings(&self) -> SmallVec<[Reading<'_>; 2]> {
        match self {
            Self::Const(_) => SmallVec::new(),
            Self::Read { column, ops, .. } => {
                smallvec![Reading { column: *column, ops, reader: None }]
            }
            Self::Compute { term, .. } => {
                let sources = term.sources().into_iter();
                sources
                    .map(|(Source { column, ops }, reader)| Reading {
                        column: *column,
                        ops,
                        reader,
                    })
                    .collect()
            }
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
            Self::Compute { term, default } => {
                default.iter().map(|_| "Default".into()).chain(term.tokens()).collect()
            }
        }
    }
}

impl Branch {
    /// Neighbouring constants become one.
    pub fn new(concat: impl IntoIterator<Item = Expr>) -> Self {
        let mut merged = Vec::new();
        for expr in concat {
            match (merged.last_mut(), expr) {
                (Some(Expr::Const(before)), Expr::Const(text)) => before.push_str(&text),
                (_, expr) => merged.push(expr),
            }
        }
        Self { guard: None, concat: merged }
    }

    pub fn run(&self, row: &[impl AsRef<str>]) -> Option<String> {
        self.concat.iter().map(|expr| expr.value(row)).collect()
    }

    pub fn is_constant(&self) -> bool {
        self.concat.iter().all(Expr::is_constant)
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

    /// Those that it has whatever its examples were.
    #[cfg(feature = "network")]
    pub(crate) fn features(&self) -> crate::fill::costs::Features {
        use crate::fill::costs::{Feature as F, Features};

        let own = |expr: &Expr| match expr {
            Expr::Const(text) => super::spelled_out(text).with(F::Constant, true),
            Expr::Read { ops, .. } => {
                ops.iter().map(Op::features).sum::<Features>().with(F::Expression, true)
            }
            Expr::Compute { term, .. } => term.features().with(F::Expression, true),
        };
        self.expressions().map(own).sum()
    }

    pub(crate) fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.branches.iter().flat_map(|branch| &branch.concat)
    }

    /// Whether two expressions select the same text, as the first and last word of one word do.
    pub(crate) fn reads_twice(&self, row: &[impl AsRef<str>]) -> bool {
        let concat = self.route(row).map_or(&[][..], |route| &self.branches[route].concat);
        if concat.iter().filter(|expr| !expr.is_constant()).count() < 2 {
            return false;
        }
        let span = |expr: &Expr| {
            let Expr::Read { column, ops, .. } = expr else { return None };
            let text = cell(row, *column);
            let (_, selected) = pipe(ops, text)
                .filter(|_| ops.first().is_some_and(|op| op.stage() == Stage::Select))?;
            Some((*column, span_in(text, selected)))
        };
        let spans = concat.iter().filter_map(span).collect_vec();
        spans
            .iter()
            .tuple_combinations()
            .any(|(a, b)| a.0 == b.0 && a.1.start < b.1.end && b.1.start < a.1.end)
    }

    /// The most doubtful thing that the row says of the order of day and month.
    pub(crate) fn date_order(&self, row: &[impl AsRef<str>]) -> Option<DateOrder> {
        let readings = self.branches[self.route(row)?].concat.iter().flat_map(Expr::readings);
        readings.filter_map(|reading| reading.date_order(row)).max()
    }

    /// Every place where an input column is named.
    pub(crate) fn columns_mut(&mut self) -> impl Iterator<Item = &mut usize> {
        self.branches.iter_mut().flat_map(|Branch { guard, concat }| {
            let read = concat.iter_mut().flat_map(|expr| match expr {
                Expr::Const(_) => Vec::new(),
                Expr::Read { column, .. } => vec![column],
                Expr::Compute { term, .. } => term.columns_mut(),
            });
            guard.iter_mut().map(|guard| &mut guard.column).chain(read)
        })
    }

    /// The input columns that it uses, in order.
    pub(crate) fn columns(&self) -> Vec<usize> {
        self.clone().columns_mut().map(|column| *column).sorted().dedup().collect()
    }
}
