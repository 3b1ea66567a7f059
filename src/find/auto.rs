//! The engine `auto`, short of its networks: the exact search, then a closer look at its best few.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    Pack,
    alphabet::NULL,
    rank::{Ranked, Ranking},
    table::Table,
    vocabulary::Word,
    weights::Feature,
};
use crate::search::Label;

/// So many of the best get the closer look.
pub const SHORTLIST: usize = 30;
/// A query that is only this much like one of an entry's questions gains nothing by it.
const UNLIKE: f32 = 0.3;
/// The i-th word counts i to this power, as a text starts with what matters.
const WORD_DECAY: f32 = -0.25;
/// A token that leads to more paths than this names a module or class, and counts so much.
const OWNER: (usize, f32) = (4, 0.5);
/// Once a path is the only one left, each token counts so much of the last: they are its arguments.
const ARGUMENT_DECAY: f32 = 0.8;
const REPEATED: f32 = 0.2;
/// A deprecated entry's successor costs so much less than it, at least.
const SUCCESSOR_LEAD: f32 = 0.01;

/// Gives the first few new costs, lowered if need be so that they stay ahead of the rest.
pub fn recost(ranked: &mut [Ranked], costs: &[f32]) {
    let worst = |costs: &mut dyn Iterator<Item = f32>| costs.fold(f32::MIN, f32::max);
    let limit = worst(&mut ranked.iter().take(costs.len()).map(|own| own.1));
    let shift = (worst(&mut costs.iter().copied()) - limit).max(0.0);
    ranked.iter_mut().zip(costs).for_each(|(own, cost)| own.1 = cost - shift);
}

/// The records with a question like the query, and how like, up to 1. Each must hold much of the
/// other's information.
pub fn asked(pack: &Pack, query: &[Word]) -> BTreeMap<usize, f32> {
    let (index, tokens) = (&pack.index, pack.tokens);
    let information =
        |&word: &Word| (tokens / (index.model1.rows[word].frequency as f32 + 0.5)).ln();
    let share = |own: &[Word], other: &[Word]| {
        let shared: f32 = own.iter().filter(|word| other.contains(word)).map(information).sum();
        shared / own.iter().map(information).sum::<f32>().max(1.0)
    };
    let gains = index.questions.iter().filter_map(|(at, question)| {
        let excess = share(question, query) * share(query, question) - UNLIKE;
        (excess > 0.0).then_some((*at, excess / (1.0 - UNLIKE)))
    });
    // Of one record's questions, the last is kept.
    gains.sorted_by(|a, b| a.1.total_cmp(&b.1)).collect()
}

impl Ranking<'_> {
    /// How likely each token is to be the source of a word, as in IBM Model 2.
    fn shares(&self, path: &[Label]) -> Vec<(Label, f32)> {
        let (automaton, mut decayed) = (&self.pack.automaton, 1.0);
        let walk = automaton.walk(path);
        let share = |&(from, to, label): &(usize, usize, Label)| {
            if automaton.paths_from(from) == 1 {
                decayed *= ARGUMENT_DECAY;
            }
            (label, if automaton.paths_from(to) > OWNER.0 { OWNER.1 } else { decayed })
        };
        let mut shares = walk[1..walk.len() - 1].iter().map(share).collect_vec();
        shares.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        for same in shares.chunk_by_mut(|a, b| a.0 == b.0) {
            same[1..].iter_mut().for_each(|repeat| repeat.1 *= REPEATED);
        }
        shares
    }

    /// Model 1's cost with each word and token weighted by its place, which no bound could follow.
    pub fn weighted(&self, table: &Table, at: usize) -> f32 {
        let shares = self.shares(&self.pack.index.records[at].path);
        let total = 1.0 + shares.iter().map(|(_, share)| share).sum::<f32>();
        let weight = |i: usize| (i as f32 + 1.0).powf(WORD_DECAY);
        let cost = |i: usize| {
            let sum: f32 = shares.iter().map(|&(token, share)| share * table.row(token)[i]).sum();
            weight(i) * (total / (table.row(NULL)[i] + sum)).ln()
        };
        let scale = table.width as f32 / (0..table.width).map(weight).sum::<f32>().max(1.0);
        scale * (0..table.width).map(cost).sum::<f32>()
    }

    /// At least the shortlist, which comes first, but is no longer in order.
    pub fn auto(&self, table: &Table, bonus: &[f32]) -> Vec<Ranked> {
        let mut ranked = self.exact(table, bonus, self.k.max(SHORTLIST));
        let best = ranked.iter().take(SHORTLIST);
        let mut costs = best.map(|&(at, _)| self.weighted(table, at) - bonus[at]).collect_vec();
        if self.api.is_none() && self.pack.apis().len() > 1 {
            let mut better = BTreeMap::<Label, f32>::new();
            for place in (0..costs.len()).sorted_by(|&a, &b| costs[a].total_cmp(&costs[b])) {
                let count =
                    better.entry(self.pack.index.records[ranked[place].0].api()).or_default();
                costs[place] += self.weights.in_nats(Feature::Crowding) * *count;
                *count += 1.0;
            }
        }
        recost(&mut ranked, &costs);
        ranked
    }

    /// Brings the successor of each deprecated entry of the shortlist before it, unless the query
    /// names the old one.
    pub fn with_successors(&self, mut ranked: Vec<Ranked>) -> Vec<Ranked> {
        for (at, cost) in ranked.clone().into_iter().take(SHORTLIST) {
            let is_named = self.named.iter().any(|named| named.0 == at);
            let Some(successor) = self.pack.details.facts[at].successor.filter(|_| !is_named)
            else {
                continue;
            };
            match ranked.iter_mut().find(|own| own.0 == successor) {
                Some(own) => own.1 = own.1.min(cost - SUCCESSOR_LEAD),
                None => ranked.push((successor, cost - SUCCESSOR_LEAD)),
            }
        }
        ranked
    }
}
