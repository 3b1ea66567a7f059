//! The k cheapest concatenations that fit some examples and differ in behaviour.

pub mod behaviour;
mod chain;
mod computed;
mod lattice;
pub mod patterns;
mod pieces;
mod steps;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::{
    behaviour::{Behaviour, Digest, Trial},
    lattice::{Edge, Lattice, Writes},
    pieces::Piece,
};
use super::{
    Example,
    costs::Features,
    language::{
        program::Branch,
        site::{Budget, Column},
    },
    look::Novelty,
};
use crate::search::{Graph, Label, Search, Stop, best_first::BestFirst};

const SPELLINGS: usize = 3;
/// How many expressions may be run on the trial's rows, and how many edges followed.
const MAX_TRIALS: usize = 2_500;
const MAX_STEPS: usize = 4_000;
/// For finding the pieces, roughly in bytes read.
const MAX_WORK: usize = 100_000_000;
const MAX_COMPUTING: usize = 30_000_000;

/// How many programs are looked for, and how much more than the best they may cost.
#[derive(Clone, Copy)]
pub struct Breadth {
    pub k: usize,
    pub margin: f32,
    /// Of the lattice.
    pub max_edges: usize,
}

impl Breadth {
    /// Enough for the prior to know its rivals.
    pub const NARROW: Self = Self { k: 12, margin: 6.5, max_edges: 60_000 };
    /// For learning, which may come to prefer what the prior thinks unlikely.
    pub const WIDE: Self = Self { k: 20, margin: 8.0, ..Self::NARROW };
}

/// A concatenation that fits.
pub struct Fit {
    /// They behave alike. The first is the cheapest.
    pub spellings: Vec<Branch>,
    pub features: Features,
    /// Their cost.
    pub prior: f32,
    /// For each of the trial's rows, what it writes and what is new there; `None` where it fails.
    pub rows: Vec<Option<(Digest, Novelty)>>,
}

/// A piece's behaviours, as far as its chains have been tried.
#[derive(Default)]
struct Tried {
    count: usize,
    behaviours: Vec<Behaviour>,
}

impl Tried {
    /// No behaviour of the piece, tried or not, costs less.
    fn least(&self, piece: &Piece) -> f32 {
        let untried = piece.chains.get(self.count).map_or(f32::INFINITY, |chain| chain.cost);
        self.behaviours.iter().map(|behaviour| behaviour.cost).fold(untried, f32::min)
    }

    fn add(&mut self, mut new: Behaviour) {
        self.count += 1;
        let Some(known) = self.behaviours.iter_mut().find(|known| known.written == new.written)
        else {
            return self.behaviours.push(new);
        };
        // It writes the same, but may read it from a likelier place.
        if new.cost < known.cost {
            std::mem::swap(known, &mut new);
        }
        known.spellings.append(&mut new.spellings);
        known.spellings.truncate(SPELLINGS);
    }
}

/// Runs on the trial's rows only the chains that could lie on a path within the margin. Evidence
/// only adds to a cost, so each round can but raise the bar, and bring more chains under it.
fn try_pieces(
    lattice: &Lattice,
    pieces: &[Piece],
    examples: &[&Example],
    trial: &Trial,
    margin: f32,
) -> (Vec<Tried>, usize) {
    let mut tried = pieces.iter().map(|_| Tried::default()).collect_vec();
    let mut count = 0;
    loop {
        let least = tried.iter().zip(pieces).map(|(tried, piece)| tried.least(piece)).collect_vec();
        let cost = |edge: &Edge| {
            edge.cost + if let Writes::Piece(piece) = edge.writes { least[piece] } else { 0.0 }
        };
        let (before, after) = (lattice.costs_from_source(cost), lattice.costs_to_sink(cost));
        let mut room = vec![f32::NEG_INFINITY; pieces.len()];
        for (from, edges) in lattice.edges.iter().enumerate() {
            for edge in edges {
                if let Writes::Piece(piece) = edge.writes {
                    room[piece] = room[piece]
                        .max(after[0] + margin - before[from] - edge.cost - after[edge.to]);
                }
            }
        }
        let due = (0..pieces.len()).flat_map(|piece| {
            let room = room[piece];
            let chains = pieces[piece].chains[tried[piece].count..].iter();
            chains
                .take_while(move |chain| chain.cost <= room)
                .map(move |chain| (chain.cost - room, piece, chain))
        });
        let due = due.sorted_by(|a, b| a.0.total_cmp(&b.0)).take(MAX_TRIALS - count).collect_vec();
        if due.is_empty() {
            return (tried, count);
        }
        count += due.len();
        for (_, piece, chain) in due {
            tried[piece].add(Behaviour::new(chain, examples, trial));
        }
    }
}

/// An edge of the lattice, with one behaviour.
struct Arc<'a> {
    edge: &'a Edge<'a>,
    behaviour: &'a Behaviour,
}

/// The lattice, with each node split by what has been written so far on the trial's rows.
/// Its sinks are therefore the distinct behaviours of whole programs.
struct Behaviours<'a> {
    labels: Vec<Vec<Label>>,
    arcs: Vec<Arc<'a>>,
    sink: usize,
    rows: usize,
}

impl Graph for Behaviours<'_> {
    type Node = (usize, Rc<[Option<Digest>]>);

    fn source(&self) -> Self::Node {
        (0, vec![Some(Digest::EMPTY); self.rows].into())
    }

    fn is_sink(&self, node: &Self::Node) -> bool {
        node.0 == self.sink
    }

    fn labels(&self, node: &Self::Node) -> &[Label] {
        &self.labels[node.0]
    }

    fn follow(&self, (at, written): &Self::Node, edge: usize) -> Option<Self::Node> {
        let arc = &self.arcs[self.labels[*at][edge] as usize];
        Some((
            arc.edge.to,
            written.iter().zip(&arc.behaviour.written).map(|(&a, &b)| Some(a?.then(b?))).collect(),
        ))
    }
}

impl Behaviours<'_> {
    fn fit(&self, labels: &[Label], lattice: &Lattice) -> Fit {
        let arcs = labels.iter().map(|&label| &self.arcs[label as usize]).collect_vec();
        let spelling = |choice: usize| {
            let spellings = arcs.iter().map(|arc| &arc.behaviour.spellings);
            Branch::new(spellings.map(|exprs| exprs[choice.min(exprs.len() - 1)].clone()))
        };
        let row = |row: usize| {
            arcs.iter().try_fold((Digest::EMPTY, Novelty::default()), |(digest, novelty), arc| {
                Some((
                    digest.then(arc.behaviour.written[row]?),
                    novelty.and(&arc.behaviour.novelty[row]),
                ))
            })
        };
        let pieces =
            arcs.iter().filter_map(|arc| arc.behaviour.chain.as_ref()).map(chain::Chain::features);
        let features = arcs
            .iter()
            .map(|arc| lattice.features(arc.edge))
            .chain(pieces)
            .sum::<Features>()
            .merged();
        Fit {
            spellings: (0..SPELLINGS).map(spelling).dedup().collect(),
            prior: features.cost(),
            features,
            rows: (0..self.rows).map(row).collect(),
        }
    }
}

/// The pieces of text steps come first, as what they cost bounds the search for typed trees.
fn build<'a>(
    examples: &[&'a Example],
    columns: &[Column<'a>],
    budget: &Budget,
    max_edges: usize,
    work: &mut usize,
) -> (Vec<Piece>, Lattice<'a>) {
    let mut pieces = pieces::of_text(examples, columns, budget);
    let lattice = Lattice::new(examples, &pieces, max_edges);
    let cost = |edge: &Edge| {
        edge.cost
            + if let Writes::Piece(piece) = edge.writes {
                pieces[piece].chains[0].cost
            } else {
                0.0
            }
    };
    let (text_cost, computing) = (lattice.costs_to_sink(cost)[0], Budget::new(MAX_COMPUTING));
    let computed = pieces::computed(&computed::Task {
        examples,
        columns,
        budget: &computing,
        text_cost,
        may_recurse: true,
    });
    *work += MAX_WORK - budget.left() + MAX_COMPUTING - computing.left();
    if computed.is_empty() {
        return (pieces, lattice);
    }
    pieces.extend(computed);
    let lattice = Lattice::new(examples, &pieces, max_edges);
    (pieces, lattice)
}

/// Every expression that was found to write a part of each example's output, with its cost.
#[cfg(feature = "network")]
pub fn expressions<'a>(
    examples: &[&'a Example],
    columns: &[Column<'a>],
) -> Vec<(super::language::program::Expr, f32)> {
    let (budget, max_edges) = (Budget::new(MAX_WORK), Breadth::NARROW.max_edges);
    let (pieces, _) = build(examples, columns, &budget, max_edges, &mut 0);
    let chains = pieces.iter().flat_map(|piece| &piece.chains);
    chains.map(|chain| (chain.expr().clone(), chain.cost)).collect()
}

/// The examples have outputs that are not blank. Adds to `work` roughly the bytes that it reads.
pub fn cheapest<'a>(
    examples: &[&'a Example],
    columns: &[Column<'a>],
    trial: &Trial,
    Breadth { k, margin, max_edges }: Breadth,
    work: &mut usize,
) -> (Vec<Fit>, Stop) {
    let budget = Budget::new(MAX_WORK);
    let (pieces, lattice) = build(examples, columns, &budget, max_edges, work);
    let cut_short =
        |stop| if lattice.is_complete && budget.left() > 0 { stop } else { Stop::Budget };
    let Some(sink) = lattice.sink else { return (Vec::new(), cut_short(Stop::Exhausted)) };
    let (tried, trials) = try_pieces(&lattice, &pieces, examples, trial, margin);
    *work += trials
        * trial
            .rows
            .iter()
            .map(|row| 40 + row.iter().map(String::len).max().unwrap_or(0))
            .sum::<usize>();

    let least =
        |piece: usize| tried[piece].behaviours.iter().map(|b| b.cost).fold(f32::INFINITY, f32::min);
    let least = (0..pieces.len()).map(least).collect_vec();
    let cost = |edge: &Edge| {
        edge.cost + if let Writes::Piece(piece) = edge.writes { least[piece] } else { 0.0 }
    };
    let (before, after) = (lattice.costs_from_source(cost), lattice.costs_to_sink(cost));
    let bar = after[0] + margin;
    let edges = lattice
        .edges
        .iter()
        .enumerate()
        .flat_map(|(from, edges)| edges.iter().map(move |edge| (from, edge)));
    let near = edges
        .filter(|&(from, edge)| {
            bar.is_finite() && before[from] + cost(edge) + after[edge.to] <= bar
        })
        .collect_vec();

    let mut constants = FxHashMap::default();
    for (_, edge) in &near {
        if let Writes::Const(text) = edge.writes {
            constants.entry(text).or_insert_with(|| Behaviour::constant(text, trial));
        }
    }
    let mut graph = Behaviours {
        labels: vec![Vec::new(); after.len()],
        arcs: Vec::new(),
        sink,
        rows: trial.rows.len(),
    };
    for (from, edge) in near {
        let behaviours = match edge.writes {
            Writes::Piece(piece) => &tried[piece].behaviours,
            Writes::Const(text) => std::slice::from_ref(&constants[text]),
        };
        for behaviour in behaviours {
            graph.labels[from].push(graph.arcs.len() as Label);
            graph.arcs.push(Arc { edge, behaviour });
        }
    }

    let mut search = BestFirst::new(&graph, k, MAX_STEPS);
    let mut spent = FxHashMap::default();
    let stop = search.run(|expansion, costs| {
        let arc = |label: Label| &graph.arcs[label as usize];
        let cost = |label: Label| arc(label).edge.cost + arc(label).behaviour.cost;
        let own = expansion.from.map_or(0.0, |(parent, label)| spent[&parent] + cost(label));
        spent.insert(expansion.prefix, own);
        let bounds =
            expansion.labels.iter().map(|&label| own + cost(label) + after[arc(label).edge.to]);
        costs.extend(bounds.map(|bound| if bound <= bar { bound } else { f32::INFINITY }));
    });
    let stop = if trials == MAX_TRIALS { Stop::Budget } else { cut_short(stop) };
    (search.paths().iter().map(|path| graph.fit(&path.labels, &lattice)).collect(), stop)
}
