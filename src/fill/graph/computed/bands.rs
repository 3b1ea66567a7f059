//! Labels that depend on the band in which a number lies, or on which of two numbers is larger.

use itertools::Itertools;

use super::{problem::Problem, quantities::Quantity};
use crate::fill::{
    Example,
    costs::{Feature as F, Features},
    graph::tree::Tree,
    language::{
        program::cell,
        term::{
            Function, Term,
            arithmetic::{Arithmetic, Sign},
            bands::Bands,
        },
    },
};

/// So many amounts are compared with each other.
const COMPARED: usize = 6;

/// The digits of a code or of a sentence measure nothing.
fn is_amount(problem: &Problem, number: &Quantity) -> bool {
    let column = number.tree.term.sources()[0].0.column;
    let letters = |example: &&Example| {
        cell(&example.inputs, column).replace(|c: char| !c.is_alphabetic(), "")
    };
    number.is_operand
        && (problem.examples.iter().map(letters).all_equal()
            || matches!(number.tree.term, Term::Call(Function::Measure(_), _)))
}

/// The ways to cut the tree's numbers into bands that have these labels.
fn learned(problem: &Problem, tree: &Tree, labels: &[&str]) -> Vec<Bands> {
    Bands::learn(&problem.scalars(&tree.term).unwrap_or_default(), labels)
}

/// The tree that gives the labels by which of two amounts is the larger.
fn comparison(problem: &Problem, left: &Tree, right: &Tree, labels: &[&str]) -> Option<Tree> {
    let difference =
        Tree::from(Arithmetic::join(left.term.clone(), Sign::Minus, right.term.clone())?);
    let is_at_zero = |bands: &Bands| matches!(bands.others[..], [(limit, _)] if limit.is_zero());
    let bands = learned(problem, &difference, labels).into_iter().find(is_at_zero)?;
    Some(difference.then(bands))
}

pub fn trees(problem: &Problem, numbers: &[Quantity]) -> Vec<Tree> {
    let labels = problem.outputs();
    let are_words = labels.iter().all(|label| !label.contains(|c: char| c.is_ascii_digit()));
    // Numbers that follow the order of the inputs are the work of some formula, unless they recur.
    if labels.iter().all_unique() && !are_words {
        return Vec::new();
    }
    let amounts = numbers.iter().filter(|number| is_amount(problem, number));
    let amounts = amounts.map(|number| &number.tree).collect_vec();
    let lone_labels = labels.iter().counts().values().filter(|&&count| count == 1).count();
    let surcharge = Features::none().with(F::LoneBand, lone_labels);

    let mut trees = Vec::new();
    for amount in &amounts {
        let all = learned(problem, amount, &labels).into_iter();
        trees.extend(all.map(|bands| amount.then(bands).charged(&surcharge)));
    }
    for pair in amounts.iter().take(COMPARED).permutations(2) {
        trees.extend(comparison(problem, pair[0], pair[1], &labels));
    }
    trees
}
