//! The engine `keyword`: BM25 alone, on signatures and summaries. It does not use the automaton.

use super::ranked::{Ranked, cheapest};
use crate::find::score::ranking::Ranking;

impl Ranking<'_> {
    /// The records that hold a word of the query, each at minus its score.
    pub fn keyword(&self) -> Vec<Ranked> {
        let index = &self.pack.index;
        let mut scores = vec![0.0; index.records.len()];
        for field in [&index.names, &index.summaries] {
            field.score(&self.query.words, &mut |record, score| scores[record] += score);
        }
        let holders = self.candidates().filter(|&record| scores[record] > 0.0);
        cheapest(holders.map(|record| Ranked { record, cost: -scores[record] }), self.k)
    }
}
