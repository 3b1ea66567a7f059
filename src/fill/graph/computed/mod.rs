//! Finds the typed trees that write a part of every example's output, searching from both ends.
//!
//! The outputs are read as numbers, moments or lists, which gives the values that are wanted. The
//! inputs are read likewise, and combined in a step or two. Where the two meet, a tree is built.
//! The search may propose too much, as each tree is then run exactly on every example.

mod bands;
mod linear;
mod lists;
mod numbers;
mod problem;
mod quantities;
mod times;

use itertools::Itertools;

use self::problem::Problem;
use super::{
    chain::Chain,
    pieces::{self, Piece},
    tree::Tree,
};
use crate::fill::{
    Example,
    language::site::{Budget, Column},
};

/// `text_cost` is what the cheapest program of text steps costs, and bounds the search.
pub fn pieces(
    examples: &[&Example],
    columns: &[Column],
    budget: &Budget,
    text_cost: f32,
) -> Vec<Piece> {
    let problem = Problem { examples, columns, budget, text_cost, item_search: Some(whole_trees) };
    pieces::of_trees(trees(&problem), examples)
}

fn trees(problem: &Problem) -> Vec<Tree> {
    let (read, clocks) = (quantities::read(problem), times::Clocks::default());
    let mut trees = numbers::trees(problem, &read, &clocks);
    trees.extend(times::trees(problem, &read, &clocks));
    trees.extend(lists::trees(problem));
    trees.extend(bands::trees(problem, &read));
    trees
}

/// The trees that each write all of every output by themselves, cheapest first.
fn whole_trees(examples: &[Example], budget: &Budget) -> Vec<Tree> {
    if examples.iter().any(|example| example.output.is_empty()) {
        return Vec::new();
    }
    let (examples, columns) = (&examples.iter().collect_vec(), &[Column::default()]);
    let problem =
        Problem { examples, columns, budget, text_cost: f32::INFINITY, item_search: None };
    let mut found = pieces::of_text(examples, columns, budget);
    found.extend(pieces::of_trees(trees(&problem), examples));

    let is_a_rule = |chain: &Chain| chain.expr().default().is_none() && !chain.expr().is_mapping();
    let whole = found.into_iter().filter(|piece| piece.is_whole(examples));
    let chains = whole.flat_map(|piece| piece.chains).filter(is_a_rule);
    chains.sorted_by(|a, b| a.cost.total_cmp(&b.cost)).map(|chain| chain.tree()).collect()
}
