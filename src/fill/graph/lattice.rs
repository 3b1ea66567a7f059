//! The graph of programs that fit. A node is one position in each example's output, and an edge is
//! a piece or a constant that writes the text between two nodes in every example.

use std::collections::BinaryHeap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::pieces::Piece;
use crate::fill::{
    Example,
    costs::{Feature as F, Features},
    language::spelling,
    text::{is_mark, kind, neighbours, runs, splits_run},
};

/// A constant may end at so many places, and wherever the outputs part.
const CONSTANT_ENDS: usize = 32;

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

pub struct Lattice<'a> {
    /// Out of each node. The source is node 0.
    pub edges: Vec<Vec<Edge<'a>>>,
    /// Every edge leads to a later node of this.
    order: Vec<usize>,
    pub sink: Option<usize>,
    pub is_complete: bool,
    /// Each node's place in each output.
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
            .and(&spelling(text))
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
    let near = shared.iter().filter(|&&end| end <= 8 || !splits_run(lead, end)).take(CONSTANT_ENDS);
    near.chain(shared.last()).copied().dedup().collect()
}

impl<'a> Lattice<'a> {
    /// Explores furthest first, so that a graph cut short by its budget still reaches the sink.
    pub fn new(examples: &[&'a Example], pieces: &[Piece], max_edges: usize) -> Self {
        let outputs = examples.iter().map(|example| example.output.as_str()).collect_vec();
        let by_first_byte =
            (0..pieces.len()).into_group_map_by(|&piece| pieces[piece].values[0].bytes().next());
        let tariff = Tariff { outputs: outputs.clone(), copyable: copyable(examples[0]) };
        let mut nodes = vec![vec![0; outputs.len()]];
        let mut numbers = FxHashMap::from_iter([(nodes[0].clone(), 0)]);
        let (mut edges, mut count) = (vec![Vec::new()], 0);
        let mut open = BinaryHeap::from([(0, 0)]);
        while count < max_edges
            && let Some((_, from)) = open.pop()
        {
            let here = nodes[from].clone();
            let rests = outputs.iter().zip(&here).map(|(output, &at)| &output[at..]).collect_vec();
            let mut link = |writes, length: &dyn Fn(usize) -> usize| {
                let there =
                    here.iter().enumerate().map(|(example, at)| at + length(example)).collect_vec();
                let cost = tariff.features(writes, &there).cost();
                let to = *numbers.entry(there).or_insert_with_key(|there| {
                    open.push((there[0], nodes.len()));
                    nodes.push(there.clone());
                    edges.push(Vec::new());
                    nodes.len() - 1
                });
                edges[from].push(Edge { to, writes, cost });
                count += 1;
            };
            for &piece in by_first_byte.get(&rests[0].bytes().next()).into_iter().flatten() {
                let values = &pieces[piece].values;
                // Many values are empty, and `memcmp` takes very long over a dangling pointer.
                let fits =
                    |(rest, value): (&&str, &String)| value.is_empty() || rest.starts_with(value);
                if rests.iter().zip(values).all(fits) {
                    link(Writes::Piece(piece), &|example| values[example].len());
                }
            }
            for length in constants(&rests) {
                link(Writes::Const(&rests[0][..length]), &|_| length);
            }
        }
        let end = outputs.iter().map(|output| output.len()).collect_vec();
        let order = (0..nodes.len()).sorted_by_key(|&node| nodes[node][0]).collect();
        Self {
            edges,
            order,
            sink: numbers.get(&end).copied(),
            is_complete: open.is_empty(),
            nodes,
            tariff,
        }
    }

    /// What the edge's cost is made of.
    pub fn features(&self, edge: &Edge) -> Features {
        self.tariff.features(edge.writes, &self.nodes[edge.to])
    }

    /// The least cost from the source to each node.
    pub fn costs_from_source(&self, cost: impl Fn(&Edge) -> f32) -> Vec<f32> {
        let mut least = vec![f32::INFINITY; self.edges.len()];
        least[0] = 0.0;
        for &node in &self.order {
            for edge in &self.edges[node] {
                least[edge.to] = least[edge.to].min(least[node] + cost(edge));
            }
        }
        least
    }

    /// The least cost from each node to the sink.
    pub fn costs_to_sink(&self, cost: impl Fn(&Edge) -> f32) -> Vec<f32> {
        let mut least = vec![f32::INFINITY; self.edges.len()];
        for &node in self.order.iter().rev() {
            let start = if Some(node) == self.sink { 0.0 } else { f32::INFINITY };
            least[node] = self.edges[node]
                .iter()
                .map(|edge| cost(edge) + least[edge.to])
                .fold(start, f32::min);
        }
        least
    }
}
