//! The graph of programs that fit. A node is one position in each example's output, and an edge is
//! a piece or a constant that writes the text between two nodes in every example.
//!
//! **Idea.** FlashFill makes a graph for each example and intersects them. This builds the
//! intersection at once, and only as much of it as can be reached from the source.
//!
//! **Invariant.** Every edge moves on in the first output, so there is no cycle, and the nodes can
//! be visited in the order of their positions there. Each path from the source to the sink writes
//! every output exactly.
//!
//! **Cost.** Each node tries the pieces that start with the right byte. No node is explored once
//! there are `max_edges` edges. A distance takes one pass over the edges.

use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::pieces::Piece;
use crate::fill::{
    Example,
    costs::{Feature as F, Features},
    language::spelled_out,
    text::{is_mark, kind, neighbours, runs, splits_run},
};

/// A constant may end at so many places, and wherever the outputs part.
const CONSTANT_ENDS: usize = 32;
/// A constant of more bytes does not end inside a word or a number.
const SHORT_CONSTANT: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Writes<'a> {
    Piece(usize),
    Const(&'a str),
}

pub struct Edge<'a> {
    pub to: usize,
    pub writes: Writes<'a>,
    /// Of ending here, and of a constant; a piece's own cost is apart.
    pub cost: f32,
}

impl Edge<'_> {
    /// Its own cost and its piece's, given a cost for each piece.
    pub fn cost_with(&self, piece_costs: &[f32]) -> f32 {
        match self.writes {
            Writes::Piece(piece) => self.cost + piece_costs[piece],
            Writes::Const(_) => self.cost,
        }
    }
}

/// For each node, the least cost of the way there and of the way on.
pub struct Distances {
    pub from_source: Vec<f32>,
    pub to_sink: Vec<f32>,
}

impl Distances {
    /// Of a whole path. It is infinite if there is none.
    pub fn least_cost(&self) -> f32 {
        self.to_sink[Lattice::SOURCE]
    }
}

pub struct Lattice<'a> {
    /// Out of each node.
    pub edges: Vec<Vec<Edge<'a>>>,
    /// Every edge leads to a later node of this.
    order: Vec<usize>,
    /// The end of every output, if some path reaches it.
    pub sink: Option<usize>,
    /// Whether every node was explored.
    pub is_complete: bool,
    /// Each node's position in each output.
    nodes: Vec<Vec<usize>>,
    tariff: Tariff<'a>,
}

/// People join pieces where the kind of character changes.
fn cut(output: &str, at: usize) -> Option<F> {
    match neighbours(output, at) {
        (_, Some(next)) if is_mark(next) => Some(F::JoinInCharacter),
        (Some(a), Some(b)) if splits_run(output, at) => match (kind(a), kind(b)) {
            ('a' | 'A', 'a') => Some(F::JoinInWord),
            ('9', '9') => Some(F::JoinInNumber),
            ('A', 'A') => Some(F::JoinInCapitals),
            _ => None,
        },
        _ => None,
    }
}

/// What an edge costs, apart from its piece.
struct Tariff<'a> {
    outputs: Vec<&'a str>,
    /// See [`copyable`].
    copyable: Vec<usize>,
}

impl Tariff<'_> {
    /// Of an edge that ends at these places.
    fn features(&self, writes: Writes, ends: &[usize]) -> Features {
        let share = 1.0 / self.outputs.len() as f32;
        let cuts = self.outputs.iter().zip(ends).filter_map(|(output, &at)| cut(output, at));
        let features = cuts.fold(Features::none(), |all, cut| all.with(cut, share));
        let Writes::Const(text) = writes else { return features };
        let place = ends[0] - text.len()..ends[0];
        // Several examples that agree on a word are reason enough to spell it out.
        let uncopied = share * self.copyable.iter().filter(|at| place.contains(at)).count() as f32;
        features
            .and(&spelled_out(text))
            .with(F::Constant, true)
            .with(F::Uncopied, uncopied)
            .with(F::ConstantEndsWord, splits_run(self.outputs[0], place.start))
    }
}

/// The starts of the words and numbers in an example's output that its inputs hold as well.
fn copyable(example: &Example) -> Vec<usize> {
    let inputs = example.inputs.join("\t").to_lowercase();
    let is_held = |word: String| {
        let mut places = inputs.match_indices(&word).map(|(at, _)| at);
        let is_number = word.starts_with(|c: char| c.is_ascii_digit() && c != '0');
        word.starts_with(char::is_alphanumeric)
            && places
                .any(|at| word.len() > 2 || is_number && word.len() > 1 || !splits_run(&inputs, at))
    };
    let held = runs(&example.output)
        .into_iter()
        .filter(|run| is_held(example.output[run.clone()].to_lowercase()));
    held.map(|run| run.start).collect()
}

/// The lengths of the constants that every output goes on with.
fn constants(rests: &[&str]) -> Vec<usize> {
    let lead = rests[0];
    let ends = lead.char_indices().map(|(at, c)| (at, at + c.len_utf8()));
    let is_shared = |&(at, end): &(usize, usize)| {
        rests.iter().all(|rest| rest.get(at..end) == Some(&lead[at..end]))
    };
    let shared = ends.take_while(is_shared).map(|(_, end)| end).collect_vec();
    let near = shared
        .iter()
        .filter(|&&end| end <= SHORT_CONSTANT || !splits_run(lead, end))
        .take(CONSTANT_ENDS);
    near.chain(shared.last()).copied().dedup().collect()
}

/// A lattice while it is being built.
struct Explorer<'a> {
    tariff: Tariff<'a>,
    nodes: Vec<Vec<usize>>,
    /// The node that has these positions.
    numbers: FxHashMap<Vec<usize>, usize>,
    edges: Vec<Vec<Edge<'a>>>,
    edge_count: usize,
    /// The nodes that are yet to be explored, each after its position in the first output.
    open: BinaryHeap<(usize, usize)>,
}

impl<'a> Explorer<'a> {
    fn new(examples: &[&'a Example]) -> Self {
        let outputs = examples.iter().map(|example| example.output.as_str()).collect();
        let mut explorer = Self {
            tariff: Tariff { outputs, copyable: copyable(examples[0]) },
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            edges: Vec::new(),
            edge_count: 0,
            open: BinaryHeap::new(),
        };
        explorer.node_at(vec![0; examples.len()]);
        explorer
    }

    /// Makes the node if it is new.
    fn node_at(&mut self, positions: Vec<usize>) -> usize {
        *self.numbers.entry(positions).or_insert_with_key(|positions| {
            let node = self.nodes.len();
            self.open.push((positions[0], node));
            self.nodes.push(positions.clone());
            self.edges.push(Vec::new());
            node
        })
    }

    /// What is left of each output at this node.
    fn rests(&self, node: usize) -> Vec<&'a str> {
        self.tariff.outputs.iter().zip(&self.nodes[node]).map(|(&all, &at)| &all[at..]).collect()
    }

    /// Adds an edge that writes so many bytes in each example.
    fn link(&mut self, from: usize, writes: Writes<'a>, lengths: impl Iterator<Item = usize>) {
        let ends = self.nodes[from].iter().zip(lengths).map(|(at, more)| at + more).collect_vec();
        let cost = self.tariff.features(writes, &ends).cost();
        let to = self.node_at(ends);
        self.edges[from].push(Edge { to, writes, cost });
        self.edge_count += 1;
    }

    fn finish(self) -> Lattice<'a> {
        let ends = self.tariff.outputs.iter().map(|output| output.len()).collect_vec();
        Lattice {
            order: (0..self.nodes.len()).sorted_by_key(|&node| self.nodes[node][0]).collect(),
            sink: self.numbers.get(&ends).copied(),
            is_complete: self.open.is_empty(),
            edges: self.edges,
            nodes: self.nodes,
            tariff: self.tariff,
        }
    }
}

/// Whether every output goes on with the piece's value.
fn comes_next(piece: &Piece, rests: &[&str]) -> bool {
    // Many values are empty, and `memcmp` takes very long over a dangling pointer.
    rests.iter().zip(&piece.values).all(|(rest, value)| value.is_empty() || rest.starts_with(value))
}

impl<'a> Lattice<'a> {
    pub const SOURCE: usize = 0;

    /// Explores furthest first, so that a graph cut short by its budget still reaches the sink.
    pub fn new(examples: &[&'a Example], pieces: &[Piece], max_edges: usize) -> Self {
        let by_first_byte =
            (0..pieces.len()).into_group_map_by(|&piece| pieces[piece].values[0].bytes().next());
        let mut explorer = Explorer::new(examples);
        while explorer.edge_count < max_edges
            && let Some((_, from)) = explorer.open.pop()
        {
            let rests = explorer.rests(from);
            for &at in by_first_byte.get(&rests[0].bytes().next()).into_iter().flatten() {
                if comes_next(&pieces[at], &rests) {
                    explorer.link(
                        from,
                        Writes::Piece(at),
                        pieces[at].values.iter().map(String::len),
                    );
                }
            }
            for length in constants(&rests) {
                explorer.link(from, Writes::Const(&rests[0][..length]), std::iter::repeat(length));
            }
        }
        explorer.finish()
    }

    /// Each with the node that it leaves.
    pub fn all_edges(&self) -> impl Iterator<Item = (usize, &Edge<'a>)> {
        let by_node = self.edges.iter().enumerate();
        by_node.flat_map(|(from, edges)| edges.iter().map(move |edge| (from, edge)))
    }

    /// What the edge's cost is made of.
    pub fn features(&self, edge: &Edge) -> Features {
        self.tariff.features(edge.writes, &self.nodes[edge.to])
    }

    /// Of a whole path, given a cost for each piece. It is infinite if there is none.
    pub fn least_cost(&self, piece_costs: &[f32]) -> f32 {
        self.costs_to_sink(piece_costs)[Self::SOURCE]
    }

    pub fn distances(&self, piece_costs: &[f32]) -> Distances {
        Distances {
            from_source: self.costs_from_source(piece_costs),
            to_sink: self.costs_to_sink(piece_costs),
        }
    }

    fn costs_from_source(&self, piece_costs: &[f32]) -> Vec<f32> {
        let mut least = vec![f32::INFINITY; self.edges.len()];
        least[Self::SOURCE] = 0.0;
        for &node in &self.order {
            for edge in &self.edges[node] {
                least[edge.to] = least[edge.to].min(least[node] + edge.cost_with(piece_costs));
            }
        }
        least
    }

    fn costs_to_sink(&self, piece_costs: &[f32]) -> Vec<f32> {
        let mut least = vec![f32::INFINITY; self.edges.len()];
        for &node in self.order.iter().rev() {
            let start = if Some(node) == self.sink { 0.0 } else { f32::INFINITY };
            let ways = self.edges[node].iter();
            least[node] =
                ways.map(|edge| edge.cost_with(piece_costs) + least[edge.to]).fold(start, f32::min);
        }
        least
    }
}
