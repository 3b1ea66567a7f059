//! Finds the typed trees that write a part of every example's output, searching from both ends.
//!
//! The outputs are read as numbers, moments or lists, which gives the values that are wanted. The
//! inputs are read likewise, and combined in a step or two. Where the two meet, a tree is built.
//! The search may propose too much, as each tree is then run exactly on every example.

mod linear;
mod lists;
mod numbers;
mod quantities;
mod times;

use itertools::Itertools;

use crate::fill::{
    Example,
    costs::{Feature as F, Features},
    language::{
        program::cell,
        site::{Budget, Column},
        term::{
            Function, Source, Term,
            arithmetic::{Arithmetic, Sign},
            bands::Bands,
        },
    },
};

/// A tree, and what it costs here beyond its own features.
#[derive(Clone)]
pub struct Tree {
    pub term: Term,
    pub surcharge: Features,
}

impl From<Term> for Tree {
    fn from(term: Term) -> Self {
        Self { term, surcharge: Features::none() }
    }
}

impl Tree {
    fn of_cell(column: usize) -> Self {
        Term::Source(Source::cell(column)).into()
    }

    fn then(&self, function: impl Into<Function>) -> Self {
        Self { term: self.term.clone().then(function), surcharge: self.surcharge.clone() }
    }

    fn charged(self, surcharge: &Features) -> Self {
        Self { surcharge: self.surcharge.and(surcharge), ..self }
    }

    pub fn features(&self) -> Features {
        self.term.features().and(&self.surcharge)
    }

    fn cost(&self) -> f32 {
        self.features().cost()
    }
}

pub struct Task<'t> {
    pub examples: &'t [&'t Example],
    pub columns: &'t [Column<'t>],
    pub budget: &'t Budget,
    /// What the cheapest program of text steps costs. Infinite if there is none.
    pub text_cost: f32,
    /// False in the search for what to do with a list's items.
    pub may_recurse: bool,
}

/// Of a wider table, only so many columns are computed with.
const MAX_COLUMNS: usize = 40;
const COMPARED: usize = 6;
/// A tree is not looked for if it must cost this much more than the text steps do.
const MARGIN: f32 = 2.5;

impl<'t> Task<'t> {
    fn outputs(&self) -> Vec<&'t str> {
        self.examples.iter().map(|example| example.output.as_str()).collect()
    }

    /// Each column that every example has, with its cells.
    fn filled_columns(&self) -> impl Iterator<Item = (usize, Vec<&'t str>)> {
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
    fn scalars(&self, term: &Term) -> Option<Vec<rust_decimal::Decimal>> {
        let scalar = |example: &&Example| {
            self.budget
                .spend(200 + example.inputs.iter().map(String::len).max().unwrap_or(0))
                .then_some(())?;
            term.evaluate(&example.inputs)?.scalar()
        };
        self.examples.iter().map(scalar).collect()
    }

    fn ceiling(&self) -> f32 {
        self.text_cost + MARGIN
    }
}

/// Numbers that follow the order of the inputs are the work of some formula, unless they recur.
fn bands(task: &Task, numbers: &[quantities::Quantity]) -> Vec<Tree> {
    let labels = task.outputs();
    let are_words = labels.iter().all(|label| !label.contains(|c: char| c.is_ascii_digit()));
    if labels.iter().all_unique() && !are_words {
        return Vec::new();
    }
    // The digits of a code or of a sentence measure nothing.
    let is_amount = |number: &&quantities::Quantity| {
        let column = number.tree.term.sources()[0].0.column;
        let letters = |example: &&Example| {
            cell(&example.inputs, column).replace(|c: char| !c.is_alphabetic(), "")
        };
        number.is_operand
            && (task.examples.iter().map(letters).all_equal()
                || matches!(number.tree.term, Term::Call(Function::Measure(_), _)))
    };
    let amounts = numbers.iter().filter(is_amount).map(|number| &number.tree).collect_vec();
    let lone = Features::none()
        .with(F::LoneBand, labels.iter().counts().values().filter(|&&count| count == 1).count());
    let learned =
        |tree: &Tree| Bands::learn(&task.scalars(&tree.term).unwrap_or_default(), &labels);
    let mut trees = amounts
        .iter()
        .flat_map(|tree| learned(tree).into_iter().map(|bands| tree.then(bands).charged(&lone)))
        .collect_vec();
    // Which of two amounts is the larger.
    for pair in amounts.iter().take(COMPARED).permutations(2) {
        let difference = Arithmetic::join(pair[0].term.clone(), Sign::Minus, pair[1].term.clone())
            .map(Tree::from);
        let at_zero = |tree: &Tree| {
            learned(tree)
                .into_iter()
                .find(|bands| matches!(bands.others[..], [(limit, _)] if limit.is_zero()))
        };
        trees.extend(difference.and_then(|tree| Some(tree.then(at_zero(&tree)?))));
    }
    trees
}

pub fn trees(task: &Task) -> Vec<Tree> {
    let (read, clocks) = (quantities::read(task), times::Clocks::default());
    let mut trees = numbers::trees(task, &read, &clocks);
    trees.extend(times::trees(task, &read, &clocks));
    trees.extend(lists::trees(task));
    trees.extend(bands(task, &read));
    trees
}
