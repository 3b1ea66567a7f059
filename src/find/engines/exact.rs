//! The exact search, which the paper lacks: A* over the automaton's prefixes.
//!
//! **Idea.** Model 1's cost is `|x| ln(|z|+1) - Σ_i ln(t(x_i|NULL) + Σ_j t(x_i|z_j))`. That is no sum
//! over edges, but each of its two terms is bounded by one. So one pass from the sink gives every node
//! a lower bound on the rest of the way, and the search leaves most prefixes alone.
//!
//! **Invariant.** A prefix never costs more than any path that begins with it, and a whole path has
//! its true cost. Paths therefore come out cheapest first, as if every one had been scored.
//!
//! **Cost.** The bound takes a step for each label and word, and one for each edge. The search then
//! expands only the prefixes whose bound is below the cost of the k-th path: all of them, at worst.

use std::ops::Range;

use super::ranked::{Ranked, cheapest, records_of};
use crate::{
    find::{
        Pack,
        pack::{
            alphabet::{END, NULL},
            automaton::{Automaton, Node},
        },
        score::{ranking::Ranking, translations::Translations},
    },
    search::{Graph, Label, Path, Search, best_first::BestFirst},
};

/// The bound on a word is tight where the tokens give it so many times what NULL does.
const PIVOT: f32 = 4.0;
/// The first term is concave in |z|. So it is no less than the least of its chords between these
/// lengths, and of a flat line from the last.
const KNOTS: [usize; 4] = [1, 4, 9, 24];
/// For rounding, in each word.
const SLACK: f32 = 1e-3;

/// A number for each chord.
type Lanes = [f32; KNOTS.len()];

fn zip(a: Lanes, b: Lanes, join: impl Fn(f32, f32) -> f32) -> Lanes {
    std::array::from_fn(|lane| join(a[lane], b[lane]))
}

fn add(a: Lanes, b: Lanes) -> Lanes {
    zip(a, b, |a, b| a + b)
}

/// Unlike `f32::min`, it is one instruction.
fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// A path costs no less than the least lane of `start` plus its labels' `steps`.
struct Bound {
    start: Lanes,
    steps: Vec<Lanes>,
}

impl Bound {
    /// With `s` the tokens' sum and `c = null + pivot`, `ln(null + s)` is at most
    /// `ln c - pivot / c + gain(s)`. `gain` is its tangent up to the pivot, so it is concave and
    /// passes through zero, and the gain of a sum is at most the sum of the gains.
    fn new(translations: &Translations) -> Self {
        const TOUCH: f32 = PIVOT / (1.0 + PIVOT);
        let scales: Vec<f32> =
            translations.row(NULL).iter().map(|null| 1.0 / (null * (1.0 + PIVOT))).collect();
        let gain = |(t, scale): (&f32, &f32)| match t * scale {
            share @ ..TOUCH => share,
            share => (share + 1.0 - TOUCH).ln() + TOUCH,
        };
        let floor: f32 = scales.iter().map(|scale| scale.ln() + TOUCH - SLACK).sum();
        let slopes: Lanes = std::array::from_fn(|lane| {
            let (from, to) = (KNOTS[lane], KNOTS.get(lane + 1));
            to.map_or(0.0, |&to| {
                (translations.normaliser(to) - translations.normaliser(from)) / (to - from) as f32
            })
        });
        // The identifier and `*end*` take steps too, but are no tokens.
        let start = |lane| {
            floor + translations.normaliser(KNOTS[lane]) - slopes[lane] * (KNOTS[lane] + 2) as f32
        };
        let step = |label| {
            let gain: f32 = translations.row(label).iter().zip(&scales).map(gain).sum();
            slopes.map(|slope| slope - gain)
        };
        Self {
            start: std::array::from_fn(start),
            steps: (0..translations.labels as Label).map(step).collect(),
        }
    }

    /// For each node, the least sum of steps to the sink.
    fn ahead(&self, automaton: &Automaton) -> Vec<Lanes> {
        let mut ahead = Vec::with_capacity(automaton.node_count());
        ahead.push(Lanes::default());
        for node in 1..automaton.node_count() {
            let ways = automaton
                .out_of(node)
                .map(|(label, to)| add(self.steps[label as usize], ahead[to]));
            ahead.push(ways.fold([f32::INFINITY; KNOTS.len()], |a, b| zip(a, b, min)));
        }
        ahead
    }
}

/// The automaton with no two prefixes meeting: a node comes with the number of its first path.
struct Unfolded<'a>(&'a Automaton);

impl Graph for Unfolded<'_> {
    type Node = (Node, usize);

    fn source(&self) -> Self::Node {
        (self.0.source(), 0)
    }

    fn is_sink(&self, (node, _): &Self::Node) -> bool {
        self.0.is_sink(node)
    }

    fn labels(&self, (node, _): &Self::Node) -> &[Label] {
        self.0.labels(node)
    }

    fn follow(&self, &(node, first): &Self::Node, edge: usize) -> Option<Self::Node> {
        Some((self.0.follow(&node, edge)?, first + self.0.paths_before(node, edge)))
    }
}

/// The k cheapest paths. `bonus` gives the most that any of a run of paths has off its cost, and
/// `tokens` the tokens of a path. With `api`, only that identifier's edge is taken.
pub fn search<'t>(
    automaton: &Automaton,
    translations: &Translations,
    bonus: impl Fn(Range<usize>) -> f32,
    tokens: impl Fn(usize) -> &'t [Label],
    api: Option<Label>,
    k: usize,
) -> Vec<Path> {
    let (graph, bound) = (Unfolded(automaton), Bound::new(translations));
    let ahead = bound.ahead(automaton);
    let mut search = BestFirst::new(&graph, k, usize::MAX);
    let mut prefixes = vec![(graph.source(), bound.start)];
    search.run(|expansion, costs| {
        if let Some((parent, label)) = expansion.from {
            let (node, spent) = prefixes[parent];
            let edge = graph.labels(&node).partition_point(|&other| other < label);
            let spent = add(spent, bound.steps[label as usize]);
            prefixes.extend(graph.follow(&node, edge).map(|node| (node, spent)));
        }
        let ((node, mut first), spent) = prefixes[expansion.prefix];
        for (label, to) in automaton.out_of(node) {
            let paths = first..first + automaton.paths_from(to);
            first = paths.end;
            costs.push(if expansion.from.is_none() && api.is_some_and(|api| api != label) {
                f32::INFINITY
            } else if label == END {
                translations.cost(tokens(paths.start)) - bonus(paths)
            } else {
                let lanes = add(add(spent, bound.steps[label as usize]), ahead[to]);
                lanes.into_iter().fold(f32::INFINITY, min) - bonus(paths)
            });
        }
    });
    search.paths()
}

/// In lanes, so that it vectorises.
fn most(values: &[f32]) -> f32 {
    let max = |a: f32, b: f32| if a > b { a } else { b };
    let (chunks, rest) = values.as_chunks::<8>();
    let lanes =
        chunks.iter().fold([f32::MIN; 8], |a, b| std::array::from_fn(|at| max(a[at], b[at])));
    lanes.iter().chain(rest).copied().fold(f32::MIN, max)
}

impl Ranking<'_> {
    /// By Model 1's cost, less each record's bonus.
    pub fn exact(&self, translations: &Translations, bonus: &[f32], k: usize) -> Vec<Ranked> {
        let Pack { index, automaton, firsts, .. } = self.pack;
        let most = |paths: Range<usize>| most(&bonus[firsts[paths.start]..firsts[paths.end]]);
        let tokens = |path: usize| index.records[firsts[path]].tokens();
        let paths = search(automaton, translations, most, tokens, self.api, k);
        // A path had the best bonus of its records, and each must now have its own.
        self.scan(records_of(self.pack, paths).map(|own| own.record), translations, bonus, k)
    }

    /// Scores every one of these records. The exact search gives the same, and sooner.
    pub fn scan(
        &self,
        records: impl Iterator<Item = usize>,
        translations: &Translations,
        bonus: &[f32],
        k: usize,
    ) -> Vec<Ranked> {
        let cost = |at: usize| translations.cost(self.pack.index.records[at].tokens()) - bonus[at];
        cheapest(records.map(|record| Ranked { record, cost: cost(record) }), k)
    }
}
