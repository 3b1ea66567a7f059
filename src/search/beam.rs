//! Beam search. A path that reaches a sink keeps its place, so the beam narrows as paths end.
//!
//! Where a graph finds out late that a prefix leads nowhere, such prefixes can fill the beam and then
//! all die. So if the graph vouches for none of the others, the last place goes to one that it does.

use std::collections::BinaryHeap;

use super::{
    Fate, Graph, Label, Path, Prefix, Search, Step, Stop,
    tree::{Offer, PrefixTree, ROOT},
};

/// Of the extensions that a full beam had no room for, so many are traced.
const RUNNERS_UP: usize = 2;

/// One extension that the beam looked at.
pub struct Considered {
    /// Its parent's place in the step before.
    pub parent: Option<usize>,
    pub label: Label,
    pub cost: f32,
    pub fate: Fate,
}

pub struct Beam<'g, G: Graph> {
    tree: PrefixTree<'g, G>,
    width: usize,
    max_steps: usize,
    live: Vec<Prefix>,
    ends: Vec<Offer>,
    /// For each prefix, its place in its step of the trace.
    places: Vec<Option<usize>>,
    trace: Vec<Vec<Considered>>,
}

impl<'g, G: Graph> Beam<'g, G> {
    pub fn new(graph: &'g G, width: usize, max_steps: usize) -> Self {
        Self {
            tree: PrefixTree::new(graph),
            width,
            max_steps,
            live: vec![ROOT],
            ends: Vec::new(),
            places: vec![None],
            trace: Vec::new(),
        }
    }

    /// Each step's extensions, cheapest first.
    pub fn trace(&self) -> &[Vec<Considered>] {
        &self.trace
    }

    fn room(&self) -> usize {
        self.width - self.live.len() - self.ends.len()
    }

    fn is_at_risk(&self) -> bool {
        let is_sure = |&prefix: &Prefix| self.tree.graph.is_sure(self.tree.node(prefix));
        self.ends.is_empty() && !self.live.is_empty() && !self.live.iter().any(is_sure)
    }

    /// Drops the offers before the cheapest sure one, if there is one.
    fn skip_to_sure(&self, offers: &mut BinaryHeap<Offer>) {
        let mut rest = offers.clone();
        while let Some(&offer) = rest.peek() {
            if self.tree.follow(offer).is_some_and(|node| self.tree.graph.is_sure(&node)) {
                *offers = rest;
                return;
            }
            rest.pop();
        }
    }
}

impl<'g, G: Graph> Search<'g> for Beam<'g, G> {
    fn step(&mut self) -> Step<'g> {
        if self.ends.len() >= self.width {
            Step::Done(Stop::Found)
        } else if self.live.is_empty() {
            Step::Done(Stop::Exhausted)
        } else if self.trace.len() >= self.max_steps {
            Step::Done(Stop::Budget)
        } else {
            Step::Score(self.live.iter().map(|&prefix| self.tree.expansion(prefix)).collect())
        }
    }

    fn resume(&mut self, costs: &[f32]) {
        let mut offers: BinaryHeap<Offer> = self.tree.offers(&self.live, costs).collect();
        let mut considered = Vec::new();
        self.live.clear();
        while self.room() > 0
            && let Some(offer) = offers.pop()
        {
            let fate = match self.tree.follow(offer) {
                None => Fate::Pruned,
                Some(node) if self.tree.graph.is_sink(&node) => {
                    self.ends.push(offer);
                    Fate::Finished
                }
                Some(node) => {
                    self.live.push(self.tree.take(offer, node));
                    self.places.push(Some(considered.len()));
                    Fate::Kept
                }
            };
            let (parent, label) = (self.places[offer.from], self.tree.label(offer));
            considered.push(Considered { parent, label, cost: offer.cost, fate });
            if fate == Fate::Kept && self.room() == 1 && self.is_at_risk() {
                self.skip_to_sure(&mut offers);
            }
        }
        for offer in std::iter::from_fn(|| offers.pop()).take(RUNNERS_UP) {
            let (parent, label) = (self.places[offer.from], self.tree.label(offer));
            considered.push(Considered { parent, label, cost: offer.cost, fate: Fate::Outranked });
        }
        self.trace.push(considered);
    }

    fn paths(&self) -> Vec<Path> {
        self.tree.paths(&self.ends)
    }
}
