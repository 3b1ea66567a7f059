//! The cheapest paths through the lattice that differ in what they write on the trial's rows.
//!
//! **Idea.** The k cheapest paths would mostly be spellings of one program. So each node is split
//! by what has been written on the rows so far. Prefixes that have written the same then meet in
//! one node, and each sink is one behaviour of a whole concatenation. A* finds the k nearest sinks.
//!
//! **Invariant.** A*'s estimate of the rest of the way is the lattice's distance to its sink, with
//! each piece at its cheapest behaviour. That is never too high, so the sinks come cheapest first.
//!
//! **Cost.** The split graph can be exponentially large, and is never built. At most
//! [`MAX_FOLLOWED`] transitions are followed, each at the price of one hash for each row.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    behaviour::{Behaviour, Digest, SPELLINGS, Trial},
    chain::Chain,
    lattice::{Edge, Lattice, Writes},
    tried::TriedPieces,
};
use crate::{
    fill::{costs::Features, language::program::Branch, look::Novelty},
    search::{Graph, Label, Path, Search, Stop, best_first::BestFirst},
};

const MAX_FOLLOWED: usize = 4_000;

/// What a concatenation writes on one row, and what is new to it there.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub written: Digest,
    pub novelty: Novelty,
}

/// A concatenation that writes the output of each example that it was searched for.
pub struct Fit {
    /// They behave alike. The first is the cheapest.
    pub spellings: Vec<Branch>,
    pub features: Features,
    /// The cost of the features.
    pub prior: f32,
    /// For each of the trial's rows; `None` where it fails.
    pub outcomes: Vec<Option<Outcome>>,
}

impl Outcome {
    fn nothing() -> Self {
        Self { written: Digest::EMPTY, novelty: Novelty::default() }
    }
}

impl Fit {
    /// The concatenation of nothing, which leaves each of so many rows blank.
    pub fn blank(features: Features, rows: usize) -> Self {
        Self {
            spellings: vec![Branch::new([])],
            prior: features.cost(),
            features,
            outcomes: vec![Some(Outcome::nothing()); rows],
        }
    }

    fn of_path(path: &[&Transition], lattice: &Lattice, rows: usize) -> Self {
        let of_edges = path.iter().map(|step| lattice.features(step.edge));
        let chains = path.iter().filter_map(|step| step.behaviour.chain.as_ref());
        let features = of_edges.chain(chains.map(Chain::features)).sum::<Features>().merged();
        Self {
            spellings: (0..SPELLINGS).map(|rank| spelling(path, rank)).dedup().collect(),
            prior: features.cost(),
            features,
            outcomes: (0..rows).map(|row| outcome(path, row)).collect(),
        }
    }

    pub fn branch(&self) -> &Branch {
        &self.spellings[0]
    }
}

/// The path with each behaviour in its spelling of this rank, or its last if it has fewer.
fn spelling(path: &[&Transition], rank: usize) -> Branch {
    let spellings = path.iter().map(|step| &step.behaviour.spellings);
    Branch::new(spellings.map(|exprs| exprs[rank.min(exprs.len() - 1)].clone()))
}

fn outcome(path: &[&Transition], row: usize) -> Option<Outcome> {
    let mut whole = Outcome::nothing();
    for Transition { behaviour, .. } in path {
        whole.written = whole.written.then(behaviour.written[row]?);
        whole.novelty = whole.novelty.and(&behaviour.novelty[row]);
    }
    Some(whole)
}

/// The part of the lattice that lies on paths within the margin of the best.
struct Corridor<'a> {
    /// Each with the node that it leaves.
    edges: Vec<(usize, &'a Edge<'a>)>,
    /// For each node of the lattice, the least that the rest of the way costs.
    to_sink: Vec<f32>,
    /// No path may cost more.
    bar: f32,
}

impl<'a> Corridor<'a> {
    fn new(lattice: &'a Lattice<'a>, piece_costs: &[f32], margin: f32) -> Self {
        let distances = lattice.distances(piece_costs);
        let bar = distances.least_cost() + margin;
        let is_near = |&(from, edge): &(usize, &Edge)| {
            let to_its_end = distances.from_source[from] + edge.cost_with(piece_costs);
            bar.is_finite() && to_its_end + distances.to_sink[edge.to] <= bar
        };
        let edges = lattice.all_edges().filter(is_near).collect();
        Self { edges, to_sink: distances.to_sink, bar }
    }

    /// The one behaviour of each constant on its edges.
    fn constants(&self, trial: &Trial) -> FxHashMap<&'a str, Behaviour> {
        let mut constants = FxHashMap::default();
        for (_, edge) in &self.edges {
            if let Writes::Const(text) = edge.writes {
                constants.entry(text).or_insert_with(|| Behaviour::constant(text, trial));
            }
        }
        constants
    }
}

/// An edge of the lattice, taken with one of its behaviours.
struct Transition<'a> {
    edge: &'a Edge<'a>,
    behaviour: &'a Behaviour,
}

impl Transition<'_> {
    fn cost(&self) -> f32 {
        self.edge.cost + self.behaviour.cost
    }
}

/// A node of the lattice, and what was written on each row on the way there.
#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    node: usize,
    /// `None` for a row on which some expression has failed.
    written: Rc<[Option<Digest>]>,
}

/// The corridor, with each node split into states.
struct SplitGraph<'a> {
    corridor: &'a Corridor<'a>,
    /// A label is a place in this.
    transitions: Vec<Transition<'a>>,
    /// Out of each node of the lattice.
    labels: Vec<Vec<Label>>,
    sink: usize,
    rows: usize,
}

impl<'a> SplitGraph<'a> {
    fn new(
        corridor: &'a Corridor<'a>,
        tried: &'a TriedPieces,
        constants: &'a FxHashMap<&'a str, Behaviour>,
        sink: usize,
        rows: usize,
    ) -> Self {
        let (mut transitions, mut labels) = (Vec::new(), vec![Vec::new(); corridor.to_sink.len()]);
        for &(from, edge) in &corridor.edges {
            let behaviours = match edge.writes {
                Writes::Piece(piece) => tried.behaviours(piece),
                Writes::Const(text) => std::slice::from_ref(&constants[text]),
            };
            for behaviour in behaviours {
                labels[from].push(transitions.len() as Label);
                transitions.push(Transition { edge, behaviour });
            }
        }
        Self { corridor, transitions, labels, sink, rows }
    }

    fn transition(&self, label: Label) -> &Transition<'a> {
        &self.transitions[label as usize]
    }

    /// The least that a path can cost if it takes this label after a prefix that cost `spent`.
    /// It is infinite beyond the margin, which forbids the label.
    fn estimate(&self, spent: f32, label: Label) -> f32 {
        let transition = self.transition(label);
        let estimate = spent + transition.cost() + self.corridor.to_sink[transition.edge.to];
        if estimate <= self.corridor.bar { estimate } else { f32::INFINITY }
    }

    fn nearest_sinks(&self, k: usize) -> (Vec<Path>, Stop) {
        let mut search = BestFirst::new(self, k, MAX_FOLLOWED);
        let mut prefix_costs = FxHashMap::default();
        let stop = search.run(|expansion, estimates| {
            let spent = match expansion.from {
                Some((parent, label)) => prefix_costs[&parent] + self.transition(label).cost(),
                None => 0.0,
            };
            prefix_costs.insert(expansion.prefix, spent);
            estimates.extend(expansion.labels.iter().map(|&label| self.estimate(spent, label)));
        });
        (search.paths(), stop)
    }

    fn fit(&self, path: &Path, lattice: &Lattice) -> Fit {
        let transitions = path.labels.iter().map(|&label| self.transition(label)).collect_vec();
        Fit::of_path(&transitions, lattice, self.rows)
    }
}

impl Graph for SplitGraph<'_> {
    type Node = State;

    fn source(&self) -> State {
        State { node: Lattice::SOURCE, written: vec![Some(Digest::EMPTY); self.rows].into() }
    }

    fn is_sink(&self, state: &State) -> bool {
        state.node == self.sink
    }

    fn labels(&self, state: &State) -> &[Label] {
        &self.labels[state.node]
    }

    fn follow(&self, state: &State, edge: usize) -> Option<State> {
        let Transition { edge, behaviour } = self.transition(self.labels[state.node][edge]);
        let rows = state.written.iter().zip(&behaviour.written);
        let written = rows.map(|(&so_far, &next)| Some(so_far?.then(next?))).collect();
        Some(State { node: edge.to, written })
    }
}

/// Up to `k` fits, cheapest first, of which none costs `margin` more than the first.
pub fn cheapest_distinct(
    lattice: &Lattice,
    sink: usize,
    tried: &TriedPieces,
    trial: &Trial,
    k: usize,
    margin: f32,
) -> (Vec<Fit>, Stop) {
    let corridor = Corridor::new(lattice, &tried.least_costs(), margin);
    let constants = corridor.constants(trial);
    let graph = SplitGraph::new(&corridor, tried, &constants, sink, trial.rows.len());
    let (paths, stop) = graph.nearest_sinks(k);
    (paths.iter().map(|path| graph.fit(path, lattice)).collect(), stop)
}
