//! The prefixes that a search has taken, as a tree over the graph.

use std::cmp::Ordering;

use super::{Expansion, Graph, Label, Path, Prefix};

pub const ROOT: Prefix = 0;

/// A scored edge out of a prefix. Ordered so that a max-heap gives the cheapest, then the oldest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    pub cost: f32,
    pub from: Prefix,
    pub edge: usize,
}

impl Eq for Offer {}

impl Ord for Offer {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_age = || (other.from, other.edge).cmp(&(self.from, self.edge));
        other.cost.total_cmp(&self.cost).then_with(by_age)
    }
}

impl PartialOrd for Offer {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

pub struct PrefixTree<'g, G: Graph> {
    pub graph: &'g G,
    prefixes: Vec<(G::Node, Option<Offer>)>,
}

impl<'g, G: Graph> PrefixTree<'g, G> {
    pub fn new(graph: &'g G) -> Self {
        Self { graph, prefixes: vec![(graph.source(), None)] }
    }

    pub fn node(&self, prefix: Prefix) -> &G::Node {
        &self.prefixes[prefix].0
    }

    /// The offer that made this prefix.
    pub fn last(&self, prefix: Prefix) -> Option<Offer> {
        self.prefixes[prefix].1
    }

    pub fn labels(&self, prefix: Prefix) -> &'g [Label] {
        self.graph.labels(self.node(prefix))
    }

    pub fn label(&self, offer: Offer) -> Label {
        self.labels(offer.from)[offer.edge]
    }

    pub fn follow(&self, offer: Offer) -> Option<G::Node> {
        self.graph.follow(self.node(offer.from), offer.edge)
    }

    pub fn take(&mut self, offer: Offer, node: G::Node) -> Prefix {
        self.prefixes.push((node, Some(offer)));
        self.prefixes.len() - 1
    }

    pub fn expansion(&self, prefix: Prefix) -> Expansion<'g> {
        let from = self.last(prefix).map(|offer| (offer.from, self.label(offer)));
        Expansion { prefix, from, labels: self.labels(prefix) }
    }

    /// Pairs the edges out of `batch` with their costs, less the forbidden ones.
    pub fn offers(&self, batch: &[Prefix], costs: &[f32]) -> impl Iterator<Item = Offer> {
        batch
            .iter()
            .flat_map(|&from| (0..self.labels(from).len()).map(move |edge| (from, edge)))
            .zip(costs)
            .filter(|(_, cost)| cost.is_finite())
            .map(|((from, edge), &cost)| Offer { cost, from, edge })
    }

    /// The offers that lead from the source through `last`.
    pub fn trail(&self, last: Offer) -> Vec<Offer> {
        let before = |offer: &Offer| self.prefixes[offer.from].1;
        let mut trail: Vec<Offer> = std::iter::successors(Some(last), before).collect();
        trail.reverse();
        trail
    }

    /// The paths that end in these offers, cheapest first.
    pub fn paths(&self, ends: &[Offer]) -> Vec<Path> {
        let path = |&last: &Offer| Path {
            labels: self.trail(last).into_iter().map(|offer| self.label(offer)).collect(),
            cost: last.cost,
        };
        let mut paths: Vec<Path> = ends.iter().map(path).collect();
        paths.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        paths
    }
}
