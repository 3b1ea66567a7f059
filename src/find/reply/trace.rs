//! A reply's explanation: its paths through the automaton, and how words align with tokens.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{
    find::{
        pack::{alphabet::Alphabet, automaton::Node},
        score::translations::Translations,
        text::vocabulary::Query,
    },
    search::yen::{Event, Hop},
};

/// How a query was read, and the path of each result. A reply has one if its request asks to `explain`.
///
/// ```
/// # use showtell::find::{Entry, Pack, Request};
/// # let pack = Pack::build(vec![
/// #     Entry::new("os", "mkdir", "mkdir(path)").with_summary("Create a directory."),
/// #     Entry::new("os", "unlink", "unlink(path)").with_summary("Remove a file."),
/// # ])?;
/// let mut request = Request::new("remove zebra");
/// request.explain = true;
/// let trace = pack.find(&request)?.trace.expect("it was asked for");
/// assert_eq!(trace.words, ["remove"]);
/// assert_eq!(trace.unknown, ["zebra"]);
/// assert_eq!(trace.paths[0].tokens, ["unlink", "path"]);
/// # Ok::<(), showtell::find::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Trace {
    /// The query's subwords that were read.
    pub words: Vec<String>,
    /// The words that were skipped, as the pack does not know them.
    pub unknown: Vec<String>,
    /// The part of the automaton that the paths and the steps cross, in topological order. Nodes are
    /// numbered from the source, 0.
    pub edges: Vec<TraceEdge>,
    /// One for each result, in the same order.
    pub paths: Vec<TracePath>,
    /// In Figure 2, which is drawn whole: the paths that are not among the results.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<_>", optional))]
    pub others: Vec<TracePath>,
    /// From `lexical` and `neural`: the first thousand steps of Yen's algorithm.
    pub steps: Vec<YenStep>,
}

/// A step of Yen's algorithm for the k shortest paths. Each list holds places in the trace's
/// `edges`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum YenStep {
    /// The best path that starts with `root` and takes no `blocked` edge became a candidate. With no
    /// cost, there is no such path.
    Spur { root: Vec<usize>, blocked: Vec<usize>, path: Vec<usize>, cost: Option<f32> },
    /// The cheapest candidate became a result.
    Accept { path: Vec<usize> },
}

/// An edge of the automaton.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TraceEdge {
    /// The node that it leaves.
    pub from: usize,
    /// The node that it reaches.
    pub to: usize,
    /// A token, `<!api!>` or `*end*`.
    pub token: String,
}

/// One entry's way through the automaton, and how the query's words align with it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TracePath {
    /// Places in the trace's `edges`.
    pub edges: Vec<usize>,
    /// Without `<!api!>` and `*end*`.
    pub tokens: Vec<String>,
    /// Model 1's `-ln p(x|z)`, whichever engine ranked.
    pub cost: f32,
    /// That cost so far, after each edge. The path's length is charged at the last.
    pub costs: Vec<f32>,
    /// For each word, the posterior of its coming from NULL, then from each token.
    pub alignment: Vec<Vec<f32>>,
    /// From `neural`: for each edge, the decoder's attention on each word.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub attention: Option<Vec<Vec<f32>>>,
}

impl Trace {
    /// Every edge must lead to a lower node, as in the automaton.
    pub(in crate::find) fn new(
        query: &Query,
        alphabet: &Alphabet,
        translations: &Translations,
        walks: &[Vec<Hop<Node>>],
        log: &[Event<Node>],
    ) -> Self {
        let mut crossed: BTreeSet<Hop<Node>> = walks.iter().flatten().copied().collect();
        for event in log {
            if let Event::Spur { root, blocked, found } = event {
                crossed
                    .extend(root.iter().chain(blocked).chain(found.iter().flat_map(|own| &own.0)));
            }
        }
        let ends: BTreeSet<Node> = crossed.iter().flat_map(|&(from, to, _)| [from, to]).collect();
        let crossed: Vec<_> = crossed.into_iter().rev().collect();
        let ends: Vec<Node> = ends.into_iter().rev().collect();
        let id = |node: Node| ends.partition_point(|&other| other > node);
        let edge = |&(from, to, label): &Hop<Node>| TraceEdge {
            from: id(from),
            to: id(to),
            token: alphabet.spell(label),
        };
        let places = |hops: &[Hop<Node>]| -> Vec<usize> {
            hops.iter().map(|hop| crossed.partition_point(|other| other > hop)).collect()
        };
        let path = |walk: &Vec<Hop<Node>>| {
            let tokens: Vec<_> = walk[1..walk.len() - 1].iter().map(|hop| hop.2).collect();
            TracePath {
                edges: places(walk),
                tokens: tokens.iter().map(|&label| alphabet.spell(label)).collect(),
                cost: translations.cost(&tokens),
                costs: translations.running_costs(&tokens),
                alignment: translations.alignment(&tokens),
                attention: None,
            }
        };
        let step = |event: &Event<Node>| match event {
            Event::Accept(path) => YenStep::Accept { path: places(path) },
            Event::Spur { root, blocked, found } => YenStep::Spur {
                root: places(root),
                blocked: places(blocked),
                path: found.as_ref().map_or(Vec::new(), |own| places(&own.0)),
                cost: found.as_ref().map(|own| own.1),
            },
        };
        Self {
            words: query.known.clone(),
            unknown: query.unknown.clone(),
            edges: crossed.iter().map(edge).collect(),
            paths: walks.iter().map(path).collect(),
            others: Vec::new(),
            steps: log.iter().map(step).collect(),
        }
    }
}
