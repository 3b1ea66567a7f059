//! The engines: each orders a pack's records for one query.

use std::ops::Range;

use super::{
    Engine,
    automaton::Automaton,
    index::{Index, Record},
    lexical,
    model1::Table,
    words::Word,
};
use crate::search::Label;

/// A record's place in the index, and its cost.
pub type Ranked = (usize, f32);

pub struct Ranking<'a> {
    pub index: &'a Index,
    pub automaton: &'a Automaton,
    pub words: &'a [Word],
    pub table: &'a Table,
    pub api: Option<Label>,
    pub k: usize,
}

impl Ranking<'_> {
    /// At most k records, cheapest first.
    pub fn by(&self, engine: Engine) -> Vec<Ranked> {
        if self.words.is_empty() {
            return Vec::new();
        }
        let mut ranked = match engine {
            Engine::Auto => self.mixed(),
            Engine::Lexical => self.lexical(),
            Engine::Keyword => self.keyword(),
        };
        let order = |a: &Ranked, b: &Ranked| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0));
        if ranked.len() > self.k {
            ranked.select_nth_unstable_by(self.k, order);
            ranked.truncate(self.k);
        }
        ranked.sort_unstable_by(order);
        ranked
    }

    fn mixed(&self) -> Vec<Ranked> {
        let (scores, weight) = (self.bm25(), self.index.settings.keyword_weight);
        let cost =
            |at: usize| self.table.cost(self.index.records[at].tokens()) - weight * scores[at];
        self.candidates().map(|at| (at, cost(at))).collect()
    }

    fn lexical(&self) -> Vec<Ranked> {
        let mut ranked = Vec::new();
        for path in lexical::search(self.automaton, self.table, self.api, self.k) {
            let sharers = self.run_of(|record| record.path.cmp(&path.labels));
            ranked.extend(sharers.map(|at| (at, path.cost)));
        }
        ranked
    }

    fn keyword(&self) -> Vec<Ranked> {
        let scores = self.bm25();
        self.candidates().filter(|&at| scores[at] > 0.0).map(|at| (at, -scores[at])).collect()
    }

    fn bm25(&self) -> Vec<f32> {
        let settings = self.index.settings;
        self.index.bm25.scores(self.words, settings.bm25_k1, settings.bm25_b)
    }

    /// The records of the API that was asked for.
    fn candidates(&self) -> Range<usize> {
        match self.api {
            Some(api) => self.run_of(|record| record.api().cmp(&api)),
            None => 0..self.index.records.len(),
        }
    }

    /// The records that compare equal.
    fn run_of(&self, compare: impl Fn(&Record) -> std::cmp::Ordering) -> Range<usize> {
        let start = self.index.records.partition_point(|record| compare(record).is_lt());
        let end = self.index.records.partition_point(|record| compare(record).is_le());
        start..end
    }
}
