//! What every search for typed trees is given.

use itertools::Itertools;

use crate::fill::{
    Example,
    graph::tree::Tree,
    language::{
        program::cell,
        site::{Budget, Column},
        term::Term,
    },
};

/// Finds the trees that take each item of a list to its partner, cheapest first.
pub type ItemSearch = fn(&[Example], &Budget) -> Vec<Tree>;

pub struct Problem<'t> {
    pub examples: &'t [&'t Example],
    pub columns: &'t [Column<'t>],
    pub budget: &'t Budget,
    /// What the cheapest program of text steps costs. Infinite if there is none.
    pub text_cost: f32,
    /// `None` within such a search, as lists do not nest.
    pub item_search: Option<ItemSearch>,
}

/// Of a wider table, only so many columns are computed with.
const MAX_COLUMNS: usize = 40;
/// What evaluating a term is charged, beyond the bytes that it reads.
const WORK_OF_A_TERM: usize = 200;
/// A tree is not looked for if it must cost this much more than the text steps do.
const MARGIN: f32 = 2.5;

impl<'t> Problem<'t> {
    pub fn outputs(&self) -> Vec<&'t str> {
        self.examples.iter().map(|example| example.output.as_str()).collect()
    }

    /// Each column that every example has, with its cells.
    pub fn filled_columns(&self) -> impl Iterator<Item = (usize, Vec<&'t str>)> {
        let cells = |column| {
            (
                column,
                self.examples.iter().map(|example| cell(&example.inputs, column)).collect_vec(),
            )
        };
        (0..self.columns.len())
            .map(cells)
            .filter(|(_, cells)| cells.iter().all(|cell| !cell.is_empty()))
            .take(MAX_COLUMNS)
    }

    /// The term's number, moment or duration in each example.
    pub fn scalars(&self, term: &Term) -> Option<Vec<rust_decimal::Decimal>> {
        let scalar = |example: &&Example| {
            let longest = example.inputs.iter().map(String::len).max().unwrap_or(0);
            self.budget.spend(WORK_OF_A_TERM + longest).then_some(())?;
            term.evaluate(&example.inputs)?.scalar()
        };
        self.examples.iter().map(scalar).collect()
    }

    /// No tree that costs more is of use.
    pub fn ceiling(&self) -> f32 {
        self.text_cost + MARGIN
    }
}
