//! The inputs' end of the search: the numbers that a row holds.

use std::ops::Range;

use itertools::Itertools;

use super::problem::Problem;
use crate::fill::costs::{Feature as F, Features};
use crate::fill::graph::tree::Tree;
use crate::fill::language::{
    numbers::read::float,
    operators::{get_token::GetToken, ledger::Ledger, sub_str::SubStr},
    pattern::{Pattern, class::Class},
    program::cell,
    term::{
        FAMILIES, Function, Source, Term,
        radix::{COLOUR_DIGITS, Radix},
        read_number::ReadNumber,
        roman::Roman,
        step::Step,
        summary::SUMMARIES,
    },
};

/// Of the trees that give the same in every example, so many are kept for the rows to tell apart.
const SPELLINGS: usize = 3;
const MAX_FIELDS: usize = 4;
/// Of a run of neighbouring columns that is summed.
const MAX_RUN: usize = 16;

#[derive(Clone)]
pub struct Quantity {
    pub tree: Tree,
    pub cost: f32,
    /// For each example.
    pub values: Vec<f64>,
    /// Whether arithmetic is tried on it. Counts and other readings would fit too much by accident.
    pub is_operand: bool,
}

impl Quantity {
    pub fn new(problem: &Problem, tree: Tree, is_operand: bool) -> Option<Self> {
        let values = problem.scalars(&tree.term)?.into_iter().map(float).collect();
        Some(Self { cost: tree.cost(), tree, values, is_operand })
    }
}

/// Cheapest first. Of those that give the same, only the first is an operand.
pub fn distinct(mut all: Vec<Quantity>) -> Vec<Quantity> {
    all.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut kept: Vec<Quantity> = Vec::new();
    for mut quantity in all {
        let twins = kept.iter().filter(|known| known.values == quantity.values).collect_vec();
        // Equal columns are different columns all the same.
        let column =
            |own: &Quantity| own.tree.term.sources().first().map(|(source, _)| source.column);
        let twins =
            twins.into_iter().filter(|twin| column(twin) == column(&quantity)).collect_vec();
        quantity.is_operand &= !twins.iter().any(|twin| twin.is_operand);
        if twins.len() < SPELLINGS {
            kept.push(quantity);
        }
    }
    kept
}

fn take(pattern: Pattern, index: i16) -> Function {
    Step::of(GetToken { pattern, index })
}

/// Numbers that only a part of the cell shows: between commas, as a word, or as a colour's pairs.
fn in_parts(cell: &Tree, lead: &str) -> Vec<(Tree, bool)> {
    let mut trees = Vec::new();
    let fields = lead.split(',').count();
    if (2..=MAX_FIELDS).contains(&fields) && !lead.contains(", ") {
        let field =
            |index| cell.then(take(Pattern::Field(",".into()), index)).then(ReadNumber::FIRST);
        trees.extend((1..=fields as i16).map(|index| (field(index), true)));
    }
    let words = lead.split(' ').collect_vec();
    for (word, index) in
        [(words[0], 1), (words[words.len() - 1], -1)].into_iter().filter(|_| words.len() > 1)
    {
        let is_roman = word.trim_end_matches(['.', ':']).chars().all(|c| "IVXLCDM".contains(c));
        trees.extend(is_roman.then(|| {
            (cell.then(take(Pattern::Class(Class::Word), index)).then(Roman::Read), false)
        }));
    }
    let colour = lead.strip_prefix('#').unwrap_or(lead);
    if colour.len() == COLOUR_DIGITS && colour.chars().all(|c| c.is_ascii_hexdigit()) {
        let pair =
            |first| cell.then(Step::of(SubStr { first, last: first + 1 })).then(Radix::Read(16));
        trees.extend([-6, -4, -2].map(|first| (pair(first), false)));
    }
    trees
}

fn surcharge(reader: &Function, cells: &[&str]) -> Features {
    let is_linked = |link: Option<(char, char)>| {
        link.is_some_and(|(mark, next)| ":/-".contains(mark) && next.is_ascii_digit())
    };
    let is_joined = |part: &Range<usize>| {
        is_linked(cells[0][..part.start].chars().rev().next_tuple())
            || is_linked(cells[0][part.end..].chars().next_tuple())
    };
    match reader {
        Function::ReadNumber(_) => Features::none()
            .with(F::ReadsJoinedNumber, reader.reads(cells[0]).iter().any(is_joined)),
        Function::Radix(own) => own.surcharge(cells),
        _ => Features::none(),
    }
}

/// What the readers find in each column.
pub fn read(problem: &Problem) -> Vec<Quantity> {
    let mut trees = Vec::new();
    for (column, cells) in problem.filled_columns() {
        let plain = Tree::of_cell(column);
        let has_marks =
            cells.iter().chain(&problem.columns[column].sample).any(|cell| Ledger::marks(cell));
        let signed = has_marks.then(|| plain.then(Step::of(Ledger)));
        for reader in FAMILIES.iter().flat_map(|family| (family.readers)(&cells)) {
            let is_operand = match &reader {
                Function::Measure(measure) => measure.unit.factor() == 1.into(),
                other => !matches!(other, Function::Radix(_) | Function::Roman(_)),
            };
            let surcharge = surcharge(&reader, &cells);
            trees.extend(
                [&plain]
                    .into_iter()
                    .chain(&signed)
                    .map(|cell| (cell.then(reader.clone()).charged(&surcharge), is_operand)),
            );
        }
        trees.extend(in_parts(&plain, cells[0]));
    }
    distinct(
        trees
            .into_iter()
            .filter_map(|(tree, is_operand)| Quantity::new(problem, tree, is_operand))
            .collect(),
    )
}

/// Sums, means and extremes over runs of neighbouring columns that hold only numbers or nothing.
pub fn across_columns(problem: &Problem) -> Vec<Tree> {
    let is_numeric = |&column: &usize| {
        let mut cells = problem.examples.iter().map(|example| cell(&example.inputs, column));
        cells.clone().any(|cell| !cell.is_empty())
            && cells.all(|cell| {
                cell.is_empty()
                    || !cell.contains(char::is_alphabetic) && ReadNumber::FIRST.read(cell).is_some()
            })
    };
    let numeric = (0..problem.columns.len()).filter(is_numeric).take(MAX_RUN).collect_vec();
    let runs = (2..=numeric.len())
        .flat_map(|length| numeric.windows(length))
        .filter(|run| run[run.len() - 1] - run[0] + 1 == run.len());
    let lists =
        runs.map(|run| Tree::from(Term::Cells(run.iter().copied().map(Source::cell).collect())));
    lists.cartesian_product(SUMMARIES).map(|(list, (_, summary))| list.then(summary)).collect()
}
