//! Each search against brute force, on seeded random graphs.

use std::collections::HashMap;

use itertools::Itertools;
use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{
    beam::Beam,
    best_first::BestFirst,
    yen::{Acyclic, Event, Hop, Yen},
    *,
};

/// Edges go from lower to higher nodes, and may be parallel. A label is an edge's number.
struct Random {
    labels: Vec<Vec<Label>>,
    /// Each edge's target, if it is no dead end, and its weight.
    edges: Vec<(Option<usize>, f32)>,
    first_sink: usize,
}

impl Random {
    fn new(seed: u64, sinks: usize) -> Self {
        let mut rng = StdRng::seed_from_u64(seed);
        let first_sink = rng.random_range(1..8);
        let mut graph =
            Self { labels: vec![vec![]; first_sink + sinks], edges: vec![], first_sink };
        for from in 0..first_sink {
            for _ in 0..rng.random_range(1..5) {
                let to = rng.random_range(from + 1..first_sink + sinks);
                graph.labels[from].push(graph.edges.len() as Label);
                graph.edges.push((rng.random_bool(0.9).then_some(to), rng.random_range(0.0..9.0)));
            }
        }
        graph
    }

    /// Every path with its sink, cheapest first.
    fn brute_force(&self) -> Vec<(usize, Path)> {
        let (mut open, mut done) = (vec![(0, Path { labels: vec![], cost: 0.0 })], vec![]);
        while let Some((node, path)) = open.pop() {
            for &label in &self.labels[node] {
                if let (Some(to), weight) = self.edges[label as usize] {
                    let labels = [&path.labels[..], &[label]].concat();
                    open.push((to, Path { labels, cost: path.cost + weight }));
                }
            }
            if self.is_sink(&node) {
                done.push((node, path));
            }
        }
        done.sort_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
        done
    }

    fn cheapest(&self, k: usize) -> Vec<Path> {
        self.brute_force().into_iter().map(|(_, path)| path).take(k).collect()
    }

    /// Keeps each prefix's cost as its state, as a model would.
    fn solve<'g>(&self, search: &mut impl Search<'g>) -> Stop {
        let weight = |label: Label| self.edges[label as usize].1;
        let mut states = HashMap::new();
        search.run(|expansion, costs| {
            let own = expansion.from.map_or(0.0, |(parent, label)| states[&parent] + weight(label));
            assert!(states.insert(expansion.prefix, own).is_none(), "a prefix was scored twice");
            costs.extend(expansion.labels.iter().map(|&label| own + weight(label)));
        })
    }
}

impl Graph for Random {
    type Node = usize;

    fn source(&self) -> usize {
        0
    }
    fn is_sink(&self, node: &usize) -> bool {
        *node >= self.first_sink
    }
    fn labels(&self, node: &usize) -> &[Label] {
        &self.labels[*node]
    }
    fn follow(&self, node: &usize, edge: usize) -> Option<usize> {
        self.edges[self.labels[*node][edge] as usize].0
    }
}

impl Acyclic for Random {
    fn layer(&self, node: &usize) -> usize {
        *node
    }
}

#[test]
fn yen_finds_the_k_cheapest_paths() {
    for (seed, k) in (0..300).cartesian_product([1, 4, 1000]) {
        let graph = Random::new(seed, 1);
        let mut search = Yen::new(&graph, k, usize::MAX);
        let (stop, expected) = (graph.solve(&mut search), graph.cheapest(k));
        assert_eq!(stop, if expected.len() == k { Stop::Found } else { Stop::Exhausted });
        assert_eq!(search.paths(), expected, "seed {seed}");
    }
}

#[test]
fn each_logged_spur_is_the_cheapest_path_that_its_root_and_blocks_allow() {
    let labels = |hops: &[Hop<usize>]| hops.iter().map(|hop| hop.2).collect_vec();
    for seed in 0..300 {
        let graph = Random::new(seed, 1);
        let mut search = Yen::new(&graph, 5, usize::MAX).logging(usize::MAX);
        graph.solve(&mut search);
        let (all, mut accepted) = (graph.cheapest(usize::MAX), Vec::new());
        for event in &search.log {
            match event {
                Event::Accept(path) => accepted.push(labels(path)),
                Event::Spur { root, blocked, found } => {
                    let is_allowed = |path: &&Path| {
                        path.labels.starts_with(&labels(root))
                            && !labels(blocked).contains(&path.labels[root.len()])
                    };
                    let found = found
                        .as_ref()
                        .map(|(path, cost)| Path { labels: labels(path), cost: *cost });
                    assert_eq!(found.as_ref(), all.iter().find(is_allowed), "seed {seed}");
                }
            }
        }
        assert_eq!(accepted, all.into_iter().take(5).map(|path| path.labels).collect_vec());
    }
}

#[test]
fn best_first_finds_the_cheapest_path_into_each_sink() {
    for seed in 0..300 {
        let graph = Random::new(seed, 5);
        let mut search = BestFirst::new(&graph, 3, usize::MAX);
        graph.solve(&mut search);
        let each = graph.brute_force().into_iter().unique_by(|(sink, _)| *sink);
        assert_eq!(search.paths(), each.map(|(_, path)| path).take(3).collect_vec(), "seed {seed}");
    }
}

#[test]
fn a_wide_beam_finds_every_path() {
    for seed in 0..300 {
        let graph = Random::new(seed, 2);
        let mut search = Beam::new(&graph, 100_000, 99);
        assert_eq!(graph.solve(&mut search), Stop::Exhausted);
        assert_eq!(search.paths(), graph.cheapest(usize::MAX), "seed {seed}");
    }
}

#[test]
fn a_narrow_beam_traces_real_edges_and_keeps_to_its_width() {
    for seed in 0..300 {
        let graph = Random::new(seed, 2);
        let mut search = Beam::new(&graph, 2, 99);
        graph.solve(&mut search);
        for (before, step) in search.trace().iter().tuple_windows() {
            assert!(
                step.iter().filter(|c| matches!(c.fate, Fate::Kept | Fate::Finished)).count() <= 2
            );
            for child in step {
                let parent = &before[child.parent.unwrap()];
                assert_eq!(parent.fate, Fate::Kept);
                assert_eq!(child.cost, parent.cost + graph.edges[child.label as usize].1);
            }
        }
    }
}

/// The same graph, which vouches for the nodes from which a sink can be reached.
struct Vouching<'a>(&'a Random);

impl Graph for Vouching<'_> {
    type Node = usize;

    fn source(&self) -> usize {
        self.0.source()
    }

    fn is_sink(&self, node: &usize) -> bool {
        self.0.is_sink(node)
    }

    fn is_sure(&self, node: &usize) -> bool {
        let mut next = (0..self.labels(node).len()).filter_map(|edge| self.follow(node, edge));
        self.is_sink(node) || next.any(|next| self.is_sure(&next))
    }

    fn labels(&self, node: &usize) -> &[Label] {
        self.0.labels(node)
    }

    fn follow(&self, node: &usize, edge: usize) -> Option<usize> {
        self.0.follow(node, edge)
    }
}

#[test]
fn a_narrow_beam_that_keeps_a_sure_prefix_finds_a_path_if_there_is_one() {
    let mut rescued = 0;
    for seed in 0..1000 {
        let mut graph = Random::new(seed, 2);
        graph.edges.iter_mut().step_by(3).for_each(|(to, _)| *to = None);
        let vouching = Vouching(&graph);
        let (mut plain, mut careful) = (Beam::new(&graph, 2, 99), Beam::new(&vouching, 2, 99));
        graph.solve(&mut plain);
        graph.solve(&mut careful);
        assert_eq!(careful.paths().is_empty(), graph.brute_force().is_empty(), "seed {seed}");
        rescued += usize::from(plain.paths().is_empty() && !careful.paths().is_empty());
    }
    assert!(rescued > 0);
}

#[test]
fn searches_say_when_their_budget_ran_out() {
    let chain = Random {
        labels: vec![vec![0], vec![1], vec![]],
        edges: vec![(Some(1), 1.0), (Some(2), 1.0)],
        first_sink: 2,
    };
    assert_eq!(chain.solve(&mut BestFirst::new(&chain, 1, 1)), Stop::Budget);
    assert_eq!(chain.solve(&mut Beam::new(&chain, 1, 1)), Stop::Budget);
}
