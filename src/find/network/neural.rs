//! The paper's neural shortest path: the decoder gives the costs while Yen's algorithm searches.

use burn::tensor::{Tensor, TensorData};
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    decoder::Decoder,
    model::{Choices, Memory},
};
use crate::{
    find::{
        Error,
        pack::{
            alphabet::{END, NULL},
            automaton::{Automaton, Node},
        },
        text::vocabulary::Word,
    },
    neural::{
        device::read,
        lstm::State,
        sequences::{Sequences, log_shares},
    },
    search::{
        Expansion, Graph, Label, Path, Prefix, Search, Step,
        yen::{Event, Yen},
    },
};

/// Of the edges out of a node, only so many of the likeliest are relaxed.
const BEAM: usize = 3;

#[derive(Clone)]
struct Reached {
    node: Node,
    depth: usize,
    /// The decoder's output and cell, before its step at this node and then after.
    state: Vec<f32>,
    /// Of the prefix, and then of each of its extensions.
    costs: Vec<f32>,
}

struct Scorer<'a> {
    decoder: &'a Decoder,
    automaton: &'a Automaton,
    words: &'a [Word],
    memory: Memory,
    api: Option<Label>,
    reached: FxHashMap<Prefix, Reached>,
}

impl Scorer<'_> {
    fn reach(&self, expansion: &Expansion) -> Option<Reached> {
        let Some((parent, label)) = expansion.from else {
            return self.reached.get(&expansion.prefix).cloned();
        };
        let Reached { node, depth, state, costs } = self.reached.get(&parent)?;
        let edge = self.automaton.labels(node).binary_search(&label).ok()?;
        let node = self.automaton.follow(node, edge)?;
        // With one way left to go, the decoder has no more to say.
        let state = if self.automaton.paths_from(node) > 1 { state.clone() } else { Vec::new() };
        Some(Reached { node, depth: depth + 1, state, costs: vec![costs[edge]] })
    }

    /// One step of the decoder, and one read-back, for all of these prefixes.
    async fn advance(&self, open: &mut [(&Expansion<'_>, &mut Reached)]) -> Result<(), Error> {
        let (Decoder { lexicon, model, kernels }, device) =
            (self.decoder, self.memory.start.0.device());
        let hidden = self.memory.start.hidden();
        let states = open.iter().map(|(_, reached)| &reached.state[..]).collect_vec().concat();
        let g =
            State(Tensor::from_data(TensorData::new(states, [open.len(), 2 * hidden]), &device));
        let last =
            open.iter().map(|(at, _)| lexicon.label(at.from.map_or(NULL, |(_, label)| label)));
        let (g, step) = model.step(&**kernels, &self.memory, model.embed(last), g);
        let mut choices = Choices::default();
        for (row, (expansion, _)) in open.iter().enumerate() {
            lexicon.offer(&mut choices, row, expansion.labels, self.words, self.words.len());
        }
        let states = g.0.reshape([-1, 1]);
        let all = read(Tensor::cat(vec![states, model.logits(&step, choices)], 0)).await?;
        let (states, mut logits) = all.split_at(open.len() * 2 * hidden);
        for ((expansion, reached), state) in open.iter_mut().zip(states.chunks(2 * hidden)) {
            let own;
            (own, logits) = logits.split_at(expansion.labels.len());
            reached.costs = log_shares(own).map(|log| reached.costs[0] - log).collect();
            reached.state = state.into();
        }
        Ok(())
    }

    async fn score(&mut self, batch: &[Expansion<'_>]) -> Result<Vec<f32>, Error> {
        let reach = |expansion| self.reach(expansion).expect("a parent is expanded first");
        let mut all = batch.iter().map(reach).collect_vec();
        let mut open =
            batch.iter().zip(&mut all).filter(|(_, at)| !at.state.is_empty()).collect_vec();
        if !open.is_empty() {
            self.advance(&mut open).await?;
        }
        let mut offered = Vec::new();
        for (expansion, mut reached) in batch.iter().zip(all) {
            for (&label, cost) in expansion.labels.iter().zip(&mut reached.costs) {
                if let (0, Some(api)) = (reached.depth, self.api) {
                    *cost = if label == api { 0.0 } else { f32::INFINITY };
                }
                offered.push(if label == END { *cost / reached.depth as f32 } else { *cost });
            }
            self.reached.insert(expansion.prefix, reached);
        }
        Ok(offered)
    }
}

impl Decoder {
    /// The k shortest paths, by their cost for each label. There is at least one word.
    pub async fn search(
        &self,
        automaton: &Automaton,
        words: &[Word],
        api: Option<Label>,
        k: usize,
        logged: usize,
        mut proceed: impl AsyncFnMut() -> bool,
    ) -> Result<(Vec<Path>, Vec<Event<Node>>), Error> {
        let memory = self.model.encode(&*self.kernels, &Sequences(vec![self.lexicon.text(words)]));
        let state = read(memory.start.0.clone()).await?;
        let start = Reached { node: automaton.source(), depth: 0, state, costs: vec![0.0] };
        let reached = FxHashMap::from_iter([(0, start)]);
        let mut scorer = Scorer { decoder: self, automaton, words, memory, api, reached };
        let mut yen = Yen::new(automaton, k, BEAM).logging(logged);
        while let Step::Score(batch) = yen.step() {
            proceed().await.then_some(()).ok_or(Error::Cancelled)?;
            yen.resume(&scorer.score(&batch).await?);
        }
        Ok((yen.paths(), yen.log))
    }
}
