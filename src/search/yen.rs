//! Yen's k shortest paths in an acyclic graph, with Lawler's trick.
//!
//! **Idea.** The next best path follows an accepted one for a while, and then takes another edge. So
//! each prefix of an accepted path is the root of a *spur*, whose own best path becomes a candidate,
//! and the cheapest candidate is accepted next.
//!
//! **Invariant.** Every path that is not yet accepted belongs to exactly one spur.
//!
//! **Cost.** One sweep over the graph for each edge of each accepted path, at most.
//!
//! A sweep goes in topological order, and a node keeps only its cheapest prefix. That is exact for
//! additive costs, and the Polyglot paper's approximation for all others.

use std::{
    collections::{BTreeMap, BinaryHeap, hash_map::Entry},
    hash::Hash,
};

use rustc_hash::FxHashMap;

use super::{
    Graph, Label, Path, Prefix, Search, Step, Stop,
    tree::{Offer, PrefixTree, ROOT},
};

pub trait Acyclic: Graph<Node: Eq + Hash> {
    /// Grows along every edge. Nodes of one layer are scored in one batch.
    fn layer(&self, node: &Self::Node) -> usize;
}

/// The paths that begin with `root` and then take none of the `blocked` edges.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Spur {
    root: Prefix,
    blocked: Vec<usize>,
}

/// An edge, as (from, to, label).
pub type Hop<N> = (N, N, Label);

/// What the algorithm did, for pictures.
pub enum Event<N> {
    /// It sought the best way on from a root, and the whole path became a candidate.
    Spur { root: Vec<Hop<N>>, blocked: Vec<Hop<N>>, found: Option<(Vec<Hop<N>>, f32)> },
    /// It took the cheapest candidate for the next result.
    Accept(Vec<Hop<N>>),
}

/// The shortest-path search for one spur.
struct Sweep<N> {
    spur: Spur,
    /// The prefixes of the current layer, whose edges are still to be relaxed.
    layer: Vec<Prefix>,
    ahead: BTreeMap<usize, Vec<N>>,
    cheapest: FxHashMap<N, Offer>,
    end: Option<Offer>,
}

pub struct Yen<'g, G: Acyclic> {
    tree: PrefixTree<'g, G>,
    k: usize,
    beam: usize,
    /// Spurs overlap widely, so each prefix is made and scored once.
    children: FxHashMap<(Prefix, usize), Prefix>,
    scored: FxHashMap<Prefix, Vec<Offer>>,
    unscored: Vec<Prefix>,
    spurs: Vec<Spur>,
    sweep: Option<Sweep<G::Node>>,
    /// The paper's B and A.
    candidates: BinaryHeap<(Offer, Spur)>,
    ends: Vec<Offer>,
    /// The first events, as many as there is room for.
    pub log: Vec<Event<G::Node>>,
    room: usize,
}

impl<'g, G: Acyclic> Yen<'g, G> {
    /// Of the open edges out of a prefix, only the `beam` cheapest are relaxed.
    pub fn new(graph: &'g G, k: usize, beam: usize) -> Self {
        Self {
            tree: PrefixTree::new(graph),
            k,
            beam,
            children: FxHashMap::default(),
            scored: FxHashMap::default(),
            unscored: Vec::new(),
            spurs: vec![Spur { root: ROOT, blocked: Vec::new() }],
            sweep: None,
            candidates: BinaryHeap::new(),
            ends: Vec::new(),
            log: Vec::new(),
            room: 0,
        }
    }

    pub fn logging(self, room: usize) -> Self {
        Self { room, ..self }
    }

    fn hops(&self, offers: impl IntoIterator<Item = Offer>) -> Vec<Hop<G::Node>> {
        let tree = &self.tree;
        let hop = |offer: Offer| {
            Some((tree.node(offer.from).clone(), tree.follow(offer)?, tree.label(offer)))
        };
        offers.into_iter().filter_map(hop).collect()
    }

    fn spur_event(&self, sweep: &Sweep<G::Node>) -> Event<G::Node> {
        let (tree, Spur { root, blocked }) = (&self.tree, &sweep.spur);
        Event::Spur {
            root: self.hops(tree.last(*root).into_iter().flat_map(|last| tree.trail(last))),
            blocked: self.hops(blocked.iter().map(|&edge| Offer { cost: 0.0, from: *root, edge })),
            found: sweep.end.map(|end| (self.hops(tree.trail(end)), end.cost)),
        }
    }

    fn record(&mut self, event: impl FnOnce(&Self) -> Event<G::Node>) {
        if self.log.len() < self.room {
            self.log.push(event(self));
        }
    }

    /// Offers each node ahead the edges out of the current layer. The greater offer is the cheaper.
    fn relax(&self, sweep: &mut Sweep<G::Node>) {
        let Spur { root, blocked } = &sweep.spur;
        let is_open = |offer: &&Offer| offer.from != *root || !blocked.contains(&offer.edge);
        let open = |prefix| self.scored[prefix].iter().filter(is_open).take(self.beam);
        for &offer in sweep.layer.iter().flat_map(open) {
            let Some(node) = self.tree.follow(offer) else { continue };
            if self.tree.graph.is_sink(&node) {
                sweep.end = sweep.end.max(Some(offer));
                continue;
            }
            match sweep.cheapest.entry(node) {
                Entry::Occupied(mut held) => *held.get_mut() = offer.max(*held.get()),
                Entry::Vacant(free) => {
                    let layer = self.tree.graph.layer(free.key());
                    sweep.ahead.entry(layer).or_default().push(free.key().clone());
                    free.insert(offer);
                }
            }
        }
    }

    /// Moves on by one layer. Past the last, the spur's best path becomes a candidate.
    fn advance(&mut self, mut sweep: Sweep<G::Node>) {
        self.relax(&mut sweep);
        let Some((_, nodes)) = sweep.ahead.pop_first() else {
            self.record(|yen| yen.spur_event(&sweep));
            self.candidates.extend(sweep.end.map(|end| (end, sweep.spur)));
            return;
        };
        sweep.layer.clear();
        for node in nodes {
            let offer = sweep.cheapest[&node];
            let child = self.children.entry((offer.from, offer.edge));
            sweep.layer.push(*child.or_insert_with(|| self.tree.take(offer, node)));
        }
        self.enter(sweep);
    }

    fn enter(&mut self, sweep: Sweep<G::Node>) {
        self.unscored.extend(sweep.layer.iter().filter(|p| !self.scored.contains_key(p)));
        self.sweep = Some(sweep);
    }

    /// Lawler's trick: a path spurs only from where it left its parent, as the earlier spurs are
    /// candidates already.
    fn accept(&mut self, end: Offer, spur: &Spur) {
        self.record(|yen| Event::Accept(yen.hops(yen.tree.trail(end))));
        self.ends.push(end);
        for offer in self.tree.trail(end).into_iter().skip_while(|o| o.from != spur.root) {
            let mut blocked = vec![offer.edge];
            if offer.from == spur.root {
                blocked.extend(&spur.blocked);
            }
            self.spurs.push(Spur { root: offer.from, blocked });
        }
    }
}

impl<'g, G: Acyclic> Search<'g> for Yen<'g, G> {
    fn step(&mut self) -> Step<'g> {
        while self.ends.len() < self.k {
            if !self.unscored.is_empty() {
                return Step::Score(
                    self.unscored.iter().map(|&p| self.tree.expansion(p)).collect(),
                );
            } else if let Some(sweep) = self.sweep.take() {
                self.advance(sweep);
            } else if let Some(spur) = self.spurs.pop() {
                let (ahead, cheapest) = Default::default();
                self.enter(Sweep { layer: vec![spur.root], spur, ahead, cheapest, end: None });
            } else if let Some((end, spur)) = self.candidates.pop() {
                self.accept(end, &spur);
            } else {
                return Step::Done(Stop::Exhausted);
            }
        }
        Step::Done(Stop::Found)
    }

    fn resume(&mut self, mut costs: &[f32]) {
        for prefix in self.unscored.drain(..) {
            let (own, rest) = costs.split_at(self.tree.labels(prefix).len());
            let mut offers: Vec<Offer> = self.tree.offers(&[prefix], own).collect();
            if offers.len() > self.beam {
                offers.sort_unstable_by(|a, b| b.cmp(a));
            }
            self.scored.insert(prefix, offers);
            costs = rest;
        }
    }

    fn paths(&self) -> Vec<Path> {
        self.tree.paths(&self.ends)
    }
}
