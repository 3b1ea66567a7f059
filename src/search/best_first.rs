//! A*: the cheapest path into each of the k nearest sinks.
//!
//! Exact when a prefix's cost never falls as it grows, and the cheaper of two prefixes that meet
//! stays the cheaper. A scorer steers it by adding a lower bound on the rest of the way.

use std::{collections::BinaryHeap, hash::Hash};

use rustc_hash::FxHashSet;

use super::{
    Graph, Path, Prefix, Search, Step, Stop,
    tree::{Offer, PrefixTree, ROOT},
};

pub struct BestFirst<'g, G: Graph> {
    tree: PrefixTree<'g, G>,
    k: usize,
    /// How many more offers may be followed.
    budget: usize,
    open: BinaryHeap<Offer>,
    closed: FxHashSet<G::Node>,
    unscored: Option<Prefix>,
    ends: Vec<Offer>,
}

impl<'g, G: Graph> BestFirst<'g, G> {
    pub fn new(graph: &'g G, k: usize, budget: usize) -> Self {
        Self {
            tree: PrefixTree::new(graph),
            k,
            budget,
            open: BinaryHeap::new(),
            closed: FxHashSet::default(),
            unscored: Some(ROOT),
            ends: Vec::new(),
        }
    }
}

impl<'g, G: Graph<Node: Eq + Hash>> Search<'g> for BestFirst<'g, G> {
    fn step(&mut self) -> Step<'g> {
        loop {
            if self.ends.len() >= self.k {
                return Step::Done(Stop::Found);
            }
            if let Some(prefix) = self.unscored {
                return Step::Score(vec![self.tree.expansion(prefix)]);
            }
            if self.budget == 0 {
                return Step::Done(Stop::Budget);
            }
            let Some(offer) = self.open.pop() else {
                return Step::Done(Stop::Exhausted);
            };
            self.budget -= 1;
            match self.tree.follow(offer).filter(|node| self.closed.insert(node.clone())) {
                Some(node) if self.tree.graph.is_sink(&node) => self.ends.push(offer),
                Some(node) => self.unscored = Some(self.tree.take(offer, node)),
                None => {}
            }
        }
    }

    fn resume(&mut self, costs: &[f32]) {
        self.open.extend(self.tree.offers(self.unscored.take().as_slice(), costs));
    }

    fn paths(&self) -> Vec<Path> {
        self.tree.paths(&self.ends)
    }
}
