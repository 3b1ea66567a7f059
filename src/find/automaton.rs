//! The minimal acyclic automaton of a set of paths, by Daciuk's algorithm for sorted input.

use rustc_hash::FxHashMap;

use crate::search::{Graph, Label, yen::Acyclic};

pub type Node = usize;

/// Every edge leads to a lower number, so the sink is the first node and the source the last.
const SINK: Node = 0;

#[derive(Debug, Default)]
pub struct Automaton {
    /// Node n has the edges `starts[n]..starts[n + 1]`, sorted by label.
    starts: Vec<u32>,
    labels: Vec<Label>,
    targets: Vec<u32>,
    /// For each edge, the paths from its node that take it or an earlier edge.
    paths: Vec<u32>,
    /// Each node's longest distance from the source.
    layers: Vec<usize>,
}

impl Automaton {
    /// The paths must be sorted, and each must have `*end*` last and nowhere else. They may repeat.
    pub fn new<'p>(paths: impl IntoIterator<Item = &'p [Label]>) -> Self {
        let automaton = Self { starts: vec![0], ..Self::default() };
        let mut builder = Builder {
            automaton,
            register: FxHashMap::default(),
            last: &[],
            open: vec![Vec::new()],
        };
        for path in paths {
            builder.add(path);
        }
        builder.finish()
    }

    pub fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    fn edges(&self, node: Node) -> std::ops::Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }

    pub fn out_of(&self, node: Node) -> impl Iterator<Item = (Label, Node)> {
        let (labels, targets) = (&self.labels[self.edges(node)], &self.targets[self.edges(node)]);
        labels.iter().zip(targets).map(|(&label, &target)| (label, target as Node))
    }

    /// How many paths lead from this node to the sink.
    pub fn paths_from(&self, node: Node) -> usize {
        self.paths[self.edges(node)].last().map_or(1, |&count| count as usize)
    }

    /// How many of them take an earlier edge.
    pub fn paths_before(&self, node: Node, edge: usize) -> usize {
        self.paths[self.edges(node)][..edge].last().map_or(0, |&count| count as usize)
    }

    /// The edges that spell `path`, as (from, to, label), for as long as there are any.
    pub fn walk(&self, path: &[Label]) -> Vec<(Node, Node, Label)> {
        let mut node = self.source();
        let step = |label: &Label| {
            let from = node;
            node = self.follow(&from, self.labels(&from).binary_search(label).ok()?)?;
            Some((from, node, *label))
        };
        path.iter().map_while(step).collect()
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

type Edges = Vec<(Label, Node)>;

struct Builder<'p> {
    automaton: Automaton,
    /// The finished nodes. Two nodes accept the same suffixes exactly if their edges are equal.
    register: FxHashMap<Edges, Node>,
    last: &'p [Label],
    /// The nodes along the last path, each with its edges to finished nodes.
    open: Vec<Edges>,
}

impl<'p> Builder<'p> {
    fn add(&mut self, path: &'p [Label]) {
        self.close(path.iter().zip(self.last).take_while(|(a, b)| a == b).count());
        self.open.resize(path.len() + 1, Vec::new());
        self.last = path;
    }

    /// Finishes the open nodes deeper than `depth`: in sorted input, no later path reaches them.
    fn close(&mut self, depth: usize) {
        for parent in (depth..self.last.len()).rev() {
            let node = self.replace_or_register(parent + 1);
            self.open[parent].push((self.last[parent], node));
        }
    }

    fn replace_or_register(&mut self, depth: usize) -> Node {
        let automaton = &mut self.automaton;
        let edges = std::mem::take(&mut self.open[depth]);
        *self.register.entry(edges).or_insert_with_key(|edges| {
            let mut paths = 0;
            for &(label, target) in edges {
                paths += automaton.paths_from(target) as u32;
                automaton.labels.push(label);
                automaton.targets.push(target as u32);
                automaton.paths.push(paths);
            }
            automaton.starts.push(automaton.labels.len() as u32);
            automaton.node_count() - 1
        })
    }

    fn finish(mut self) -> Automaton {
        self.close(0);
        self.replace_or_register(0);
        let automaton = self.automaton;
        let mut layers = vec![0_usize; automaton.node_count()];
        for node in (0..automaton.node_count()).rev() {
            for (_, target) in automaton.out_of(node) {
                layers[target] = layers[target].max(layers[node] + 1);
            }
        }
        Automaton { layers, ..automaton }
    }
}
