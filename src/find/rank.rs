//! The engines that need no network: each orders a pack's records for one query.

use std::ops::Range;

use super::{
    Error, Pack, Request, exact, index::Record, lexical, model1::Estimate, table::Table,
    vocabulary::Query,
};
use crate::search::{Label, Path};

/// What `auto` pays for a point of BM25, in nats of Model 1.
const NAME_WEIGHT: f32 = 0.3;
const SUMMARY_WEIGHT: f32 = 0.5;

/// A record's place in the index, and its cost.
pub type Ranked = (usize, f32);

pub struct Ranking<'p> {
    pub pack: &'p Pack,
    pub query: Query,
    pub api: Option<Label>,
    pub k: usize,
}

/// In lanes, so that it vectorises.
fn most(values: &[f32]) -> f32 {
    let max = |a: f32, b: f32| if a > b { a } else { b };
    let (chunks, rest) = values.as_chunks::<8>();
    let lanes =
        chunks.iter().fold([f32::MIN; 8], |a, b| std::array::from_fn(|at| max(a[at], b[at])));
    lanes.iter().chain(rest).copied().fold(f32::MIN, max)
}

impl<'p> Ranking<'p> {
    pub fn new(pack: &'p Pack, request: &Request) -> Result<Self, Error> {
        request.check()?;
        let identifier = |api: &str| {
            let unknown = || Error::UnknownApi { api: api.into(), held: pack.apis().join(", ") };
            pack.index.alphabet.api_label(api).ok_or_else(unknown)
        };
        let api = request.api.as_deref().map(identifier).transpose()?;
        Ok(Self { pack, query: pack.index.vocabulary.read(&request.query), api, k: request.k })
    }

    pub fn table(&self, estimate: Estimate) -> Table {
        self.pack.index.model1.table(&self.query.words, estimate)
    }

    fn bm25(&self, names: f32, summaries: f32) -> Vec<f32> {
        let (index, words) = (&self.pack.index, &self.query.words);
        let mut scores = vec![0.0; index.records.len()];
        index.names.add(words, names, &mut scores);
        index.summaries.add(words, summaries, &mut scores);
        scores
    }

    /// What `auto` takes off each record's cost for the words that it holds.
    pub fn matches(&self) -> Vec<f32> {
        self.bm25(super::tune("WN", NAME_WEIGHT), super::tune("WS", SUMMARY_WEIGHT))
    }

    /// By Model 1's cost, less each record's bonus.
    pub fn exact(&self, table: &Table, bonus: &[f32]) -> Vec<Ranked> {
        let Pack { index, automaton, firsts } = self.pack;
        let most = |paths: Range<usize>| most(&bonus[firsts[paths.start]..firsts[paths.end]]);
        let tokens = |path: usize| index.records[firsts[path]].tokens();
        let paths = exact::search(automaton, table, most, tokens, self.api, self.k);
        self.scan(self.records(paths).map(|(at, _)| at), table, bonus)
    }

    /// Scores every one of these records. The exact search gives the same, and sooner.
    pub fn scan(
        &self,
        records: impl Iterator<Item = usize>,
        table: &Table,
        bonus: &[f32],
    ) -> Vec<Ranked> {
        let cost = |at: usize| table.cost(self.pack.index.records[at].tokens()) - bonus[at];
        self.best(records.map(|at| (at, cost(at))))
    }

    pub fn lexical(&self, table: &Table) -> Vec<Ranked> {
        self.best(self.records(lexical::search(&self.pack.automaton, table, self.api, self.k)))
    }

    pub fn keyword(&self) -> Vec<Ranked> {
        let scores = self.bm25(1.0, 1.0);
        self.best(self.candidates().filter(|&at| scores[at] > 0.0).map(|at| (at, -scores[at])))
    }

    /// At most k, cheapest first.
    pub fn best(&self, ranked: impl Iterator<Item = Ranked>) -> Vec<Ranked> {
        let mut ranked: Vec<Ranked> = ranked.collect();
        let order = |a: &Ranked, b: &Ranked| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0));
        if ranked.len() > self.k {
            ranked.select_nth_unstable_by(self.k, order);
            ranked.truncate(self.k);
        }
        ranked.sort_unstable_by(order);
        ranked
    }

    /// Several records may share a path.
    pub fn records(&self, paths: Vec<Path>) -> impl Iterator<Item = Ranked> {
        paths.into_iter().flat_map(|Path { labels, cost }| {
            self.run_of(|record| record.path.cmp(&labels)).map(move |at| (at, cost))
        })
    }

    /// Of the entries with these ids, the one that Model 1 finds likeliest.
    pub fn likeliest<'i>(&self, table: &Table, ids: &[&'i str]) -> Option<&'i str> {
        let records = self.pack.index.records[self.candidates()].iter();
        let costs = records.filter_map(|record| {
            Some((*ids.iter().find(|&&id| id == record.id)?, table.cost(record.tokens())))
        });
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }

    /// The records of the API that was asked for.
    pub fn candidates(&self) -> Range<usize> {
        self.run_of(|record| record.api().cmp(&self.api.unwrap_or(record.api())))
    }

    /// The records that compare equal.
    fn run_of(&self, compare: impl Fn(&Record) -> std::cmp::Ordering) -> Range<usize> {
        let records = &self.pack.index.records;
        records.partition_point(|record| compare(record).is_lt())
            ..records.partition_point(|record| compare(record).is_le())
    }
}
