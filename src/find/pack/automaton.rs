//! The minimal acyclic automaton of a pack's paths, by Daciuk's algorithm for sorted input.
//!
//! **Idea.** A trie shares the beginnings of paths. Merging its nodes that accept the same suffixes
//! shares their endings too. In sorted input, no later path passes through a node once one path has
//! turned away before it. So each node is merged as soon as that happens, and the trie is never built.
//!
//! **Invariant.** Only the nodes along the last path are *open*. All others are *finished*: they
//! never change, their edges lead to nodes that were finished earlier, and no two of them accept the
//! same suffixes. Two nodes therefore accept the same suffixes exactly if their edges are equal.
//!
//! **Cost.** Each node of the trie is looked up once in a hash map, so the time is linear in the total
//! length of the paths. The memory is that of the result and its map, and of one path.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::search::{
    Graph, Label,
    yen::{Acyclic, Hop},
};

/// Nodes are numbered as they are finished, so every edge leads to a lower number. The sink is the
/// first node, and the source is the last.
pub type Node = usize;

const SINK: Node = 0;

/// The edges out of one node, sorted by label.
type Edges = Vec<(Label, Node)>;

/// The edges of all nodes lie end to end in three parallel lists, so that a search can borrow the
/// labels of a node as one slice.
#[derive(Debug, Default)]
pub struct Automaton {
    /// Node n has the edges `starts[n]..starts[n + 1]`, sorted by label.
    starts: Vec<u32>,
    labels: Vec<Label>,
    targets: Vec<u32>,
    /// For each edge, how many paths from its node take it or an earlier edge. These counts number
    /// the paths in sorted order, which is how a search knows the records that lie behind a prefix.
    paths_so_far: Vec<u32>,
    /// Each node's longest distance from the source.
    layers: Vec<usize>,
}

impl Automaton {
    /// The paths must be sorted, and each must have `*end*` last and nowhere else. They may repeat.
    pub fn new<'p>(paths: impl IntoIterator<Item = &'p [Label]>) -> Self {
        let mut builder = Builder::new();
        for path in paths {
            builder.add(path);
        }
        builder.finish()
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The places of a node's edges in the parallel lists.
    fn edges(&self, node: Node) -> Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }

    pub fn out_of(&self, node: Node) -> impl Iterator<Item = (Label, Node)> {
        let (labels, targets) = (&self.labels[self.edges(node)], &self.targets[self.edges(node)]);
        labels.iter().zip(targets).map(|(&label, &target)| (label, target as Node))
    }

    /// How many paths lead from this node to the sink. The sink itself has one, which is empty.
    pub fn paths_from(&self, node: Node) -> usize {
        self.paths_so_far[self.edges(node)].last().map_or(1, |&count| count as usize)
    }

    /// How many of them take an earlier edge than this one.
    pub fn paths_before(&self, node: Node, edge: usize) -> usize {
        self.paths_so_far[self.edges(node)][..edge].last().map_or(0, |&count| count as usize)
    }

    /// The edges that spell `path`, for as long as there are any.
    pub fn walk(&self, path: &[Label]) -> Vec<Hop<Node>> {
        let (mut hops, mut from) = (Vec::with_capacity(path.len()), self.source());
        for &label in path {
            let Some(to) = self.target(from, label) else { break };
            hops.push((from, to, label));
            from = to;
        }
        hops
    }

    /// Where the edge with this label leads, if the node has one.
    fn target(&self, node: Node, label: Label) -> Option<Node> {
        let edge = self.labels(&node).binary_search(&label).ok()?;
        self.follow(&node, edge)
    }

    /// Adds a node whose edges lead to earlier nodes.
    fn push_node(&mut self, edges: &[(Label, Node)]) -> Node {
        let mut paths = 0;
        for &(label, target) in edges {
            paths += self.paths_from(target) as u32;
            self.labels.push(label);
            self.targets.push(target as u32);
            self.paths_so_far.push(paths);
        }
        self.starts.push(self.labels.len() as u32);
        self.node_count() - 1
    }

    /// Going down from the source meets each node after all those that lead to it.
    fn longest_distances(&self) -> Vec<usize> {
        let mut distances = vec![0_usize; self.node_count()];
        for node in (0..self.node_count()).rev() {
            for (_, target) in self.out_of(node) {
                distances[target] = distances[target].max(distances[node] + 1);
            }
        }
        distances
    }
}

impl Graph for Automaton {
    type Node = Node;

    fn source(&self) -> Node {
        self.node_count() - 1
    }

    fn is_sink(&self, node: &Node) -> bool {
        *node == SINK
    }

    fn labels(&self, node: &Node) -> &[Label] {
        &self.labels[self.edges(*node)]
    }

    fn follow(&self, node: &Node, edge: usize) -> Option<Node> {
        self.targets[self.edges(*node)].get(edge).map(|&target| target as Node)
    }
}

impl Acyclic for Automaton {
    fn layer(&self, node: &Node) -> usize {
        self.layers[*node]
    }
}

struct Builder<'p> {
    finished: Automaton,
    /// Each finished node, by its edges.
    register: FxHashMap<Edges, Node>,
    last_path: &'p [Label],
    /// The nodes along the last path by depth, each with its edges to finished nodes. The edge from
    /// one open node to the next is left out: its label is `last_path[depth]`.
    open: Vec<Edges>,
}

impl<'p> Builder<'p> {
    /// The source is open, and there is no other node.
    fn new() -> Self {
        Self {
            finished: Automaton { starts: vec![0], ..Automaton::default() },
            register: FxHashMap::default(),
            last_path: &[],
            open: vec![Edges::new()],
        }
    }

    /// Finishes the part of the last path that this one does not share, and opens nodes for its own.
    fn add(&mut self, path: &'p [Label]) {
        let shared = path.iter().zip(self.last_path).take_while(|(a, b)| a == b).count();
        self.finish_below(shared);
        self.open.resize(path.len() + 1, Edges::new());
        self.last_path = path;
    }

    /// Finishes the open nodes that are deeper than `depth`. The deepest goes first, since a node
    /// can be compared with others only once all its edges are known.
    fn finish_below(&mut self, depth: usize) {
        for parent in (depth..self.last_path.len()).rev() {
            let child = self.finish_node(parent + 1);
            self.open[parent].push((self.last_path[parent], child));
        }
    }

    /// Daciuk's "replace or register": the finished node with the same edges, or else a new one.
    fn finish_node(&mut self, depth: usize) -> Node {
        let edges = std::mem::take(&mut self.open[depth]);
        *self.register.entry(edges).or_insert_with_key(|edges| self.finished.push_node(edges))
    }

    fn finish(mut self) -> Automaton {
        const SOURCE_DEPTH: usize = 0;
        self.finish_below(SOURCE_DEPTH);
        self.finish_node(SOURCE_DEPTH);
        let layers = self.finished.longest_distances();
        Automaton { layers, ..self.finished }
    }
}
