//! A reply's explanation: its paths through the automaton, and how words align with tokens.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{
    Pack,
    automaton::Node,
    rank::{Ranked, Ranking},
    table::Table,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Trace {
    /// The query's subwords that were read, and those that were skipped.
    pub words: Vec<String>,
    pub unknown: Vec<String>,
    /// The part of the automaton that the paths cross, from the source to the sink.
    pub nodes: Vec<TraceNode>,
    pub edges: Vec<TraceEdge>,
    /// One for each result, in the same order.
    pub paths: Vec<TracePath>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TraceNode {
    /// Its place in `nodes`.
    pub id: usize,
    /// Its longest distance from the source, along the trace's edges.
    pub layer: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct TraceEdge {
    pub from: usize,
    pub to: usize,
    /// A token, `<!api!>` or `*end*`.
    pub token: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TracePath {
    /// Places in the trace's `edges`.
    pub edges: Vec<usize>,
    /// Without `<!api!>` and `*end*`.
    pub tokens: Vec<String>,
    /// Model 1's `-ln p(x|z)`, whichever engine ranked.
    pub cost: f32,
    /// For each word, the posterior of its coming from NULL, then from each token.
    pub alignment: Vec<Vec<f32>>,
    /// From `neural`: for each edge, the decoder's attention on each word.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attention: Option<Vec<Vec<f32>>>,
}

impl Trace {
    pub(super) fn new(ranking: &Ranking, ranked: &[Ranked], table: &Table) -> Self {
        let (Pack { index, automaton, .. }, alphabet) =
            (ranking.pack, &ranking.pack.index.alphabet);
        let records: Vec<_> = ranked.iter().map(|&(at, _)| &index.records[at]).collect();
        let walks: Vec<_> = records.iter().map(|record| automaton.walk(&record.path)).collect();
        // The automaton numbers its nodes from the sink, so falling order is topological.
        let crossed: BTreeSet<_> = walks.iter().flatten().copied().collect();
        let ends: BTreeSet<Node> = crossed.iter().flat_map(|&(from, to, _)| [from, to]).collect();
        let crossed: Vec<_> = crossed.into_iter().rev().collect();
        let ends: Vec<Node> = ends.into_iter().rev().collect();

        let id = |node: Node| ends.partition_point(|&other| other > node);
        let mut nodes: Vec<_> = (0..ends.len()).map(|id| TraceNode { id, layer: 0 }).collect();
        let mut edges = Vec::new();
        for &(from, to, label) in &crossed {
            let (from, to) = (id(from), id(to));
            nodes[to].layer = nodes[to].layer.max(nodes[from].layer + 1);
            edges.push(TraceEdge { from, to, token: alphabet.spell(label) });
        }

        let paths = records.iter().zip(&walks).map(|(record, walk)| TracePath {
            edges: walk.iter().map(|edge| crossed.partition_point(|other| other > edge)).collect(),
            tokens: record.tokens().iter().map(|&label| alphabet.spell(label)).collect(),
            cost: table.cost(record.tokens()),
            alignment: table.alignment(record.tokens()),
            attention: None,
        });
        Self {
            words: ranking.query.known.clone(),
            unknown: ranking.query.unknown.clone(),
            nodes,
            edges,
            paths: paths.collect(),
        }
    }
}
