//! Shortest paths and beams over any graph. Knows neither Fill nor Find.
//!
//! A search never calls a model. It yields the prefixes that it wants to extend and is resumed
//! with their costs, so that its caller can await a GPU, or give up, between two steps.
//! A cost is always that of a whole prefix, not of its last edge: models here are not additive.

#[cfg(any(feature = "network", test))]
pub mod beam;
pub mod best_first;
#[cfg(test)]
mod tests;
mod tree;
#[cfg(any(feature = "find", test))]
pub mod yen;

use serde::Serialize;

/// What an edge writes. Its meaning is the graph's business.
pub type Label = u32;

/// Names one prefix of one search. Numbers are small, so a scorer can index its states by them.
pub type Prefix = usize;

/// A directed graph. Edges are told apart by their place in `labels`, so they may be parallel.
pub trait Graph {
    type Node: Clone;

    fn source(&self) -> Self::Node;
    fn is_sink(&self, node: &Self::Node) -> bool;

    /// Whether all that leads to the node has been checked, and has brought a sink nearer.
    #[cfg(any(feature = "network", test))]
    fn is_sure(&self, _node: &Self::Node) -> bool {
        true
    }
    fn labels(&self, node: &Self::Node) -> &[Label];
    /// Where an edge leads, or `None` if it proves a dead end. Asked as late as possible.
    fn follow(&self, node: &Self::Node, edge: usize) -> Option<Self::Node>;
}

/// A prefix whose extensions need costs.
pub struct Expansion<'g> {
    pub prefix: Prefix,
    /// The prefix that this one extends, always expanded earlier, and the label that it added.
    pub from: Option<(Prefix, Label)>,
    pub labels: &'g [Label],
}

pub enum Step<'g> {
    Score(Vec<Expansion<'g>>),
    Done(Stop),
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stop {
    /// It found as many paths as were asked for.
    Found,
    /// There are no more paths.
    Exhausted,
    /// It ran out of work; better paths may exist.
    Budget,
}

/// What became of an extension of a beam.
#[cfg(any(feature = "fill", test))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fate {
    /// It stays in the beam, to be extended again.
    Kept,
    /// It is a whole path.
    Finished,
    /// The graph refused it, and the next best took its place.
    Pruned,
    /// It was among the next best when the beam was full.
    Outranked,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    pub labels: Vec<Label>,
    pub cost: f32,
}

pub trait Search<'g> {
    fn step(&mut self) -> Step<'g>;
    /// Takes one cost for each label of each expansion of the last step, in order.
    /// An infinite cost forbids the edge.
    fn resume(&mut self, costs: &[f32]);
    /// The paths found so far, cheapest first.
    fn paths(&self) -> Vec<Path>;

    /// Runs to the end with a scorer that need not wait. It pushes one cost for each label.
    fn run(&mut self, mut score: impl FnMut(&Expansion, &mut Vec<f32>)) -> Stop {
        let mut costs = Vec::new();
        loop {
            match self.step() {
                Step::Done(stop) => return stop,
                Step::Score(batch) => {
                    costs.clear();
                    for expansion in &batch {
                        score(expansion, &mut costs);
                    }
                    self.resume(&costs);
                }
            }
        }
    }
}
