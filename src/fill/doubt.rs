//! Which rows to check, in a handful of groups.

use std::{cmp::Reverse, fmt};

use itertools::{Itertools, izip};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::{
    Program, Request,
    evidence::Look,
    language::{
        number::read::{MINUSES, numerals},
        program::{Branch, Expr, cell},
    },
    solve::{Solution, fits, misses_half},
    text::{outline, span_in},
};

/// Rivals with this share of the probability between them make a row disputed.
const DISPUTED: f32 = 0.25;
const ODD: f32 = 1.3;
/// Each reason gets so many groups by shape, and one for the rest.
const SHAPES_PER_REASON: usize = 3;

/// Why a row should be checked. The earlier reasons make better next examples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// The program does not apply.
    Unfilled,
    /// Other likely programs give another value.
    Disputed,
    /// Neither the examples nor the column settle whether the day or the month comes first.
    DateOrder,
    /// The induction network gives its own value less than even odds.
    Unsure,
    /// It looks unlike every example.
    Unlike,
    /// The cells that the program reads are empty, so it gives nothing.
    EmptyInput,
    /// The whole program is only a guess.
    Guess,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Unfilled => "the program does not apply",
            Self::Disputed => "other likely programs disagree",
            Self::DateOrder => "day and month could be either way round",
            Self::Unsure => "the network is unsure",
            Self::Unlike => "unlike the examples",
            Self::EmptyInput => "the input is empty",
            Self::Guess => "the program is only a guess",
        })
    }
}

#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Doubt {
    pub reason: Reason,
    /// Of the inputs, with `a` for words and `9` for numbers; `None` for a mix of rarer shapes.
    pub shape: Option<String>,
    /// Never empty.
    pub rows: Vec<usize>,
}

pub fn row_outline(row: &[impl AsRef<str>], columns: &[usize]) -> String {
    columns.iter().map(|&column| outline(cell(row, column))).join(" | ")
}

/// The doubts that a program has of a row all by itself.
pub fn own_reason(
    program: &Program,
    columns: &[usize],
    row: &[impl AsRef<str>],
    is_filled: bool,
) -> Option<Reason> {
    match is_filled {
        true => program.guesses(row).then_some(Reason::DateOrder),
        false if columns.iter().all(|&at| cell(row, at).trim().is_empty()) => {
            Some(Reason::EmptyInput)
        }
        false => Some(Reason::Unfilled),
    }
}

/// For each branch and expression, how its values look in the examples.
fn looks(program: &Program, request: &Request) -> Vec<Vec<Vec<Look>>> {
    let sound = request.examples.iter().take(200).filter(|example| fits(program, example));
    let by_branch = sound.into_group_map_by(|example| program.route(&example.inputs));
    let branch = |(at, branch): (usize, &Branch)| {
        let examples = by_branch.get(&Some(at)).map_or(&[][..], Vec::as_slice);
        branch
            .concat
            .iter()
            .map(|expr| examples.iter().filter_map(|e| Look::of(expr, &e.inputs)).collect())
            .collect()
    };
    program.branches.iter().enumerate().map(branch).collect()
}

/// Whether two expressions select the same text, as the first and last word of one word do.
fn overlaps(program: &Program, row: &[String]) -> bool {
    let span = |expr: &Expr| {
        let Expr::Read { column, .. } = *expr else { return None };
        let selected =
            expr.trace(row).map(|(_, selected)| selected).filter(|part| !part.is_empty())?;
        Some((column, span_in(cell(row, column), selected)))
    };
    let spans = program
        .route(row)
        .into_iter()
        .flat_map(|at| &program.branches[at].concat)
        .filter_map(span)
        .collect_vec();
    spans
        .iter()
        .tuple_combinations()
        .any(|(a, b)| a.0 == b.0 && a.1.start < b.1.end && b.1.start < a.1.end)
}

/// Whether an amount has what may be a sign, which its output lacks, and no example is written so.
fn loses_sign(request: &Request, column: usize, row: &[String], output: &str) -> bool {
    let (own, is_sign) = (cell(row, column), |c: char| c == '(' || MINUSES.contains(&c));
    let is_shown = || {
        request
            .examples
            .iter()
            .take(200)
            .any(|example| outline(cell(&example.inputs, column)) == outline(own))
    };
    own.contains(is_sign)
        && !own.contains(char::is_alphabetic)
        && !output.contains(is_sign)
        && numerals(own, '.').len() == 1
        && !is_shown()
}

pub fn group(reasons: impl Iterator<Item = (usize, Reason, String)>) -> Vec<Doubt> {
    let mut groups: FxHashMap<(Reason, String), Vec<usize>> = FxHashMap::default();
    for (row, reason, shape) in reasons {
        groups.entry((reason, shape)).or_default().push(row);
    }
    let groups = groups
        .into_iter()
        .sorted_by_key(|((reason, _), rows)| (*reason, Reverse(rows.len()), rows[0]));
    let mut doubts = Vec::new();
    for (reason, mut groups) in &groups.chunk_by(|((reason, _), _)| *reason) {
        let shaped = groups.by_ref().take(SHAPES_PER_REASON);
        doubts.extend(shaped.map(|((_, shape), rows)| Doubt { reason, shape: Some(shape), rows }));
        let rows = groups.flat_map(|(_, rows)| rows).sorted().collect_vec();
        doubts.extend((!rows.is_empty()).then_some(Doubt { reason, shape: None, rows }));
    }
    // An example settles the most where the most rows are alike.
    doubts.sort_by_key(|doubt| {
        (doubt.reason == Reason::EmptyInput, doubt.shape.is_none(), Reverse(doubt.rows.len()))
    });
    doubts
}

pub(super) fn doubts(
    request: &Request,
    solution: &Solution,
    outputs: &[Option<String>],
) -> Vec<Doubt> {
    let Some(program) = solution.ranked.first().map(|best| &best.program) else {
        return Vec::new();
    };
    let (columns, looks) = (program.columns(), looks(program, request));
    let rivals = solution
        .ranked
        .iter()
        .zip(solution.probabilities())
        .skip(1)
        .filter(|(_, p)| *p > 0.01)
        .collect_vec();
    let is_disputed = |row: &[String], output: &str| {
        let against = rivals
            .iter()
            .filter(|(rival, _)| rival.program.run(row).is_some_and(|value| value != output));
        against.map(|(_, probability)| probability).sum::<f32>() > DISPUTED
    };
    let is_unlike = |row: &[String]| {
        let Some(branch) = program.route(row) else { return true };
        let mut exprs = program.branches[branch].concat.iter().zip(&looks[branch]);
        // A program that ignores its inputs has seen nothing like any other row.
        columns.is_empty()
            || exprs.any(|(expr, looks)| {
                Look::of(expr, row).is_some_and(|look| look.oddness(looks) >= ODD)
            })
    };
    let outlines = request.rows.iter().map(|row| row_outline(row, &columns)).collect_vec();
    let shown: FxHashSet<_> =
        request.examples.iter().map(|example| row_outline(&example.inputs, &columns)).collect();
    let examples_overlap =
        request.examples.iter().any(|example| overlaps(program, &example.inputs));
    let is_always_filled = |&column: &usize| {
        request.examples.iter().all(|example| !cell(&example.inputs, column).is_empty())
    };
    let always_filled = columns.iter().copied().filter(is_always_filled).collect_vec();
    // In free text every row has a shape of its own, and that says nothing.
    let is_regular = 3 * outlines.iter().filter(|outline| shown.contains(*outline)).count()
        >= 2 * outlines.len();
    let is_guess = misses_half(program, &request.examples);
    let reason =
        |(at, (row, output, outline)): (usize, (&Vec<String>, &Option<String>, String))| {
            let has_new_gap = always_filled.iter().any(|&column| cell(row, column).is_empty());
            let is_stray = has_new_gap
                || columns.iter().any(|&column| {
                    loses_sign(request, column, row, output.as_deref().unwrap_or(""))
                })
                || !examples_overlap && overlaps(program, row)
                || is_regular && !shown.contains(&outline);
            let reason = own_reason(program, &columns, row, output.is_some())
                .or_else(|| is_disputed(row, output.as_deref()?).then_some(Reason::Disputed))
                .or_else(|| (is_stray || is_unlike(row)).then_some(Reason::Unlike))
                .or(is_guess.then_some(Reason::Guess))?;
            Some((at, reason, outline))
        };
    group(izip!(&request.rows, outputs, outlines).enumerate().filter_map(reason))
}
