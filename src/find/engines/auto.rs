//! The engine `auto`: an exact search on all the features, then a closer look at its best few.
//!
//! **Idea.** The exact search can only use costs that it can bound. Some better costs have no bound,
//! or depend on the other results. So the search picks the *leaders*, and only they are scored again:
//!
//! 1. The exact search orders all entries by Model 1's cost, less the bonus for the other features.
//! 2. The leaders get Model 1's cost weighted by place instead.
//! 3. Where several APIs are searched, each leader pays for the better ones of its own API.
//! 4. A `Finder` that has a decoder adds the decoder's cost.
//! 5. The successor of each deprecated leader is brought before it, and the k cheapest are kept.
//!
//! **Invariant.** Steps 2 to 4 only reorder the leaders among themselves. None falls behind an entry
//! that was not scored again, since the two kinds of cost cannot be compared.
//!
//! **Cost.** That of one exact search. Steps 2 to 4 score [`LEADERS`] entries, whatever the pack's size.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::ranked::{Ranked, cheapest};
use crate::{
    find::score::{ranking::Ranking, translations::Translations, weights::Feature},
    search::Label,
};

/// So many of the best get the closer look.
const LEADERS: usize = 30;
/// A deprecated entry's successor costs so much less than it, at least.
const SUCCESSOR_LEAD: f32 = 0.01;

/// What the exact search found, while its leaders are scored again.
pub struct Shortlist<'r> {
    ranking: &'r Ranking<'r>,
    /// In the order that the search gave. New costs move nothing until [`Self::finish`].
    ranked: Vec<Ranked>,
}

impl<'r> Shortlist<'r> {
    /// Steps 1 to 3.
    pub fn new(ranking: &'r Ranking<'r>, translations: &Translations) -> Self {
        let bonus = ranking.bonus();
        let ranked = ranking.exact(translations, &bonus, ranking.k.max(LEADERS));
        let mut shortlist = Self { ranking, ranked };
        let mut costs = shortlist.costs_by_place(translations, &bonus);
        shortlist.charge_crowding(&mut costs);
        shortlist.set_costs(&costs);
        shortlist
    }

    pub fn leaders(&self) -> &[Ranked] {
        &self.ranked[..self.ranked.len().min(LEADERS)]
    }

    /// Takes a new cost for each leader. If the dearest would cost more than the dearest did, all are
    /// lowered by that much, which keeps them ahead of the rest.
    pub fn set_costs(&mut self, costs: &[f32]) {
        let dearest_before =
            self.leaders().iter().map(|leader| leader.cost).fold(f32::MIN, f32::max);
        let dearest_now = costs.iter().copied().fold(f32::MIN, f32::max);
        let excess = (dearest_now - dearest_before).max(0.0);
        for (leader, cost) in self.ranked.iter_mut().zip(costs) {
            leader.cost = cost - excess;
        }
    }

    /// Step 5.
    pub fn finish(mut self) -> Vec<Ranked> {
        for successor in self.successors() {
            self.add_or_lower(successor);
        }
        cheapest(self.ranked, self.ranking.k)
    }

    fn costs_by_place(&self, translations: &Translations, bonus: &[f32]) -> Vec<f32> {
        let records = self.leaders().iter().map(|leader| leader.record);
        records
            .map(|record| self.ranking.cost_by_place(translations, record) - bonus[record])
            .collect()
    }

    /// Keeps one API from filling the page when the query did not say which is meant.
    fn charge_crowding(&self, costs: &mut [f32]) {
        let Ranking { pack, weights, api, .. } = self.ranking;
        if api.is_some() || pack.apis().len() == 1 {
            return;
        }
        let charge = weights.in_nats(Feature::Crowding);
        let cheapest_first = (0..costs.len()).sorted_by(|&a, &b| costs[a].total_cmp(&costs[b]));
        let mut better_by_api = BTreeMap::<Label, f32>::new();
        for place in cheapest_first {
            let record = &pack.index.records[self.ranked[place].record];
            let better = better_by_api.entry(record.api()).or_default();
            costs[place] += charge * *better;
            *better += 1.0;
        }
    }

    /// Each is just cheaper than its deprecated leader. A query that names the old entry wants that.
    fn successors(&self) -> Vec<Ranked> {
        let facts = &self.ranking.pack.details.facts;
        let unnamed = self.leaders().iter().filter(|leader| !self.ranking.is_named(leader.record));
        let successors = unnamed.filter_map(|leader| {
            Some(Ranked {
                record: facts[leader.record].successor?,
                cost: leader.cost - SUCCESSOR_LEAD,
            })
        });
        successors.collect()
    }

    fn add_or_lower(&mut self, new: Ranked) {
        match self.ranked.iter_mut().find(|held| held.record == new.record) {
            Some(held) => held.cost = held.cost.min(new.cost),
            None => self.ranked.push(new),
        }
    }
}
