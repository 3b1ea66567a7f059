//! The phases of the search for concatenations, and their budgets.
//!
//! **Idea.** Far too many concatenations fit to list them, but they share their parts, so they are
//! kept as the paths of one lattice. Most differ only in how they are spelled, so paths are told
//! apart by what they write on rows that have no output yet.
//!
//! **Invariant.** Every fit writes each example's output exactly. Unless the search ends with
//! [`Stop::Budget`], no path of the lattice that behaves in a new way is cheaper than a fit.
//!
//! **Cost.** Each phase has a budget of its own, which counts work and never time.

use itertools::Itertools;

use super::{
    behaviour::Trial,
    computed,
    lattice::Lattice,
    paths::{self, Fit},
    pieces::{self, Piece},
    tried::TriedPieces,
};
use crate::{
    fill::{
        Example,
        language::site::{Budget, Column},
    },
    search::Stop,
};

/// For finding the pieces of text steps and those of typed trees, roughly in bytes read.
const TEXT_BUDGET: usize = 100_000_000;
const TREE_BUDGET: usize = 30_000_000;

/// How many programs are looked for, and how much more than the best they may cost.
#[derive(Clone, Copy)]
pub struct Breadth {
    pub k: usize,
    pub margin: f32,
    /// Of the lattice.
    pub max_edges: usize,
}

impl Breadth {
    /// Enough for the prior to know the alternatives to its best.
    pub const NARROW: Self = Self { k: 12, margin: 6.5, max_edges: 60_000 };
    /// For learning, which may come to prefer what the prior thinks unlikely.
    pub const WIDE: Self = Self { k: 20, margin: 8.0, ..Self::NARROW };
}

/// All the concatenations that were found to fit: the pieces, and the lattice that joins them.
pub struct VersionSpace<'a> {
    pub pieces: Vec<Piece>,
    pub lattice: Lattice<'a>,
    /// What it took to find the pieces, roughly in bytes read.
    work: usize,
    /// Whether the text steps and the lattice both kept within their budgets.
    is_complete: bool,
}

impl<'a> VersionSpace<'a> {
    /// The pieces of text steps come first, as what they cost bounds the search for typed trees.
    pub fn new(examples: &[&'a Example], columns: &[Column<'a>], max_edges: usize) -> Self {
        let (text_budget, tree_budget) = (Budget::new(TEXT_BUDGET), Budget::new(TREE_BUDGET));
        let mut pieces = pieces::of_text(examples, columns, &text_budget);
        let mut lattice = Lattice::new(examples, &pieces, max_edges);

        let text_cost = lattice.least_cost(&pieces.iter().map(Piece::least_prior).collect_vec());
        let computed = computed::pieces(examples, columns, &tree_budget, text_cost);
        if !computed.is_empty() {
            pieces.extend(computed);
            lattice = Lattice::new(examples, &pieces, max_edges);
        }
        Self {
            work: (TEXT_BUDGET - text_budget.left()) + (TREE_BUDGET - tree_budget.left()),
            is_complete: lattice.is_complete && text_budget.left() > 0,
            pieces,
            lattice,
        }
    }
}

/// The fits, cheapest first, and why there are no more. No example's output may be blank.
/// Adds to `work` roughly the bytes that it reads.
pub fn cheapest<'a>(
    examples: &[&'a Example],
    columns: &[Column<'a>],
    trial: &Trial,
    breadth: Breadth,
    work: &mut usize,
) -> (Vec<Fit>, Stop) {
    let space = VersionSpace::new(examples, columns, breadth.max_edges);
    *work += space.work;
    let Some(sink) = space.lattice.sink else {
        return (Vec::new(), if space.is_complete { Stop::Exhausted } else { Stop::Budget });
    };

    let tried = TriedPieces::new(&space.lattice, &space.pieces, examples, trial, breadth.margin);
    *work += tried.runs() * trial.work_of_a_run();

    let (fits, stop) =
        paths::cheapest_distinct(&space.lattice, sink, &tried, trial, breadth.k, breadth.margin);
    (fits, if space.is_complete && tried.is_complete() { stop } else { Stop::Budget })
}

/// Every expression that was found to write a part of each example's output, with its cost.
#[cfg(feature = "network")]
pub fn expressions<'a>(
    examples: &[&'a Example],
    columns: &[Column<'a>],
) -> Vec<(crate::fill::language::program::Expr, f32)> {
    let space = VersionSpace::new(examples, columns, Breadth::NARROW.max_edges);
    let chains = space.pieces.iter().flat_map(|piece| &piece.chains);
    chains.map(|chain| (chain.expr(), chain.cost)).collect()
}
