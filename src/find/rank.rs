//! One query, and the searches that order a pack's records for it.

use std::{collections::BTreeMap, ops::Range};

use super::{
    Engine, Error, Pack, Reply, Request, auto,
    automaton::Node,
    exact,
    index::Record,
    lexical,
    model1::Estimate,
    table::Table,
    typing::{self, Reading},
    vocabulary::Query,
};
use crate::search::{Label, Path, yen::Event};

/// The decoder reads no more of a text.
pub const MAX_WORDS: usize = 60;

/// Of the steps of Yen's algorithm, in a trace.
const MAX_LOGGED: usize = 1000;

/// A record's place in the index, and its cost.
pub type Ranked = (usize, f32);

pub struct Ranking<'p> {
    pub pack: &'p Pack,
    pub query: Query,
    readings: Vec<Reading>,
    /// The records that the query names, and how closely.
    pub named: Vec<(usize, u8)>,
    /// The records with a question like the query, and what each gains.
    pub asked: BTreeMap<usize, f32>,
    pub api: Option<Label>,
    pub k: usize,
    /// How many of the events of Yen's algorithm to keep.
    pub logged: usize,
}

/// In lanes, so that it vectorises.
fn most(values: &[f32]) -> f32 {
    let max = |a: f32, b: f32| if a > b { a } else { b };
    let (chunks, rest) = values.as_chunks::<8>();
    let lanes =
        chunks.iter().fold([f32::MIN; 8], |a, b| std::array::from_fn(|at| max(a[at], b[at])));
    lanes.iter().chain(rest).copied().fold(f32::MIN, max)
}

fn cheapest(ranked: impl Iterator<Item = Ranked>, k: usize) -> Vec<Ranked> {
    let mut ranked: Vec<Ranked> = ranked.collect();
    let order = |a: &Ranked, b: &Ranked| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0));
    if ranked.len() > k {
        ranked.select_nth_unstable_by(k, order);
        ranked.truncate(k);
    }
    ranked.sort_unstable_by(order);
    ranked
}

impl<'p> Ranking<'p> {
    pub fn new(pack: &'p Pack, request: &Request) -> Result<Self, Error> {
        request.check()?;
        let identifier = |api: &str| {
            let unknown = || Error::UnknownApi { api: api.into(), held: pack.apis().join(", ") };
            pack.index.alphabet.api_label(api).ok_or_else(unknown)
        };
        let api = request.api.as_deref().map(identifier).transpose()?;
        let (k, logged) = (request.k, if request.explain { MAX_LOGGED } else { 0 });
        if request.engine == Engine::Auto {
            let (query, readings) = typing::read(&pack.index, &request.query);
            let mut named = pack.names.typed(&pack.index.records, &request.query);
            named.retain(|&(at, _)| api.is_none_or(|api| pack.index.records[at].api() == api));
            let asked = auto::asked(pack, &query.words);
            return Ok(Self { pack, query, readings, named, asked, api, k, logged });
        }
        let mut query = pack.index.vocabulary.read(&request.query);
        if request.engine == Engine::Neural {
            query.words.truncate(MAX_WORDS);
            query.unknown.extend(query.known.drain(query.words.len()..));
        }
        let readings = query.words.iter().map(|&word| vec![(word, 1.0)]).collect();
        let (named, asked) = Default::default();
        Ok(Self { pack, query, readings, named, asked, api, k, logged })
    }

    pub fn table(&self, estimate: Estimate) -> Table {
        self.pack.index.model1.table(&self.readings, estimate, self.api, self.pack.tokens)
    }

    /// Whether the pack knows anything of the query.
    pub fn is_known(&self) -> bool {
        !self.query.words.is_empty() || !self.named.is_empty()
    }

    /// By Model 1's cost, less each record's bonus.
    pub fn exact(&self, table: &Table, bonus: &[f32], k: usize) -> Vec<Ranked> {
        let Pack { index, automaton, firsts, .. } = self.pack;
        let most = |paths: Range<usize>| most(&bonus[firsts[paths.start]..firsts[paths.end]]);
        let tokens = |path: usize| index.records[firsts[path]].tokens();
        let paths = exact::search(automaton, table, most, tokens, self.api, k);
        self.scan(self.records(paths).map(|(at, _)| at), table, bonus, k)
    }

    /// Scores every one of these records. The exact search gives the same, and sooner.
    pub fn scan(
        &self,
        records: impl Iterator<Item = usize>,
        table: &Table,
        bonus: &[f32],
        k: usize,
    ) -> Vec<Ranked> {
        let cost = |at: usize| table.cost(self.pack.index.records[at].tokens()) - bonus[at];
        cheapest(records.map(|at| (at, cost(at))), k)
    }

    pub fn lexical(&self, table: &Table) -> (Vec<Ranked>, Vec<Event<Node>>) {
        let (paths, log) =
            lexical::search(&self.pack.automaton, table, self.api, self.k, self.logged);
        (self.best(self.records(paths)), log)
    }

    /// By any engine that needs no network.
    pub fn answer(&self, request: &Request) -> Result<Reply, Error> {
        let is_auto = request.engine == Engine::Auto;
        let table = self.table(if is_auto { Estimate::Smoothed } else { Estimate::Plain });
        let (ranked, log) = match request.engine {
            Engine::Neural => return Err(Error::NeedsDecoder),
            _ if !self.is_known() => Default::default(),
            Engine::Auto => (self.best(self.auto(&table, &self.bonus()).into_iter()), Vec::new()),
            Engine::Lexical => self.lexical(&table),
            Engine::Exact => (self.exact(&table, &vec![0.0; self.pack.len()], self.k), Vec::new()),
            Engine::Keyword => (self.keyword(), Vec::new()),
        };
        Ok(Reply::new(request, self, &ranked, &table, &log))
    }

    pub fn keyword(&self) -> Vec<Ranked> {
        let index = &self.pack.index;
        let mut scores = vec![0.0; index.records.len()];
        for field in [&index.names, &index.summaries] {
            field.add(&self.query.words, 1.0, &mut scores);
        }
        self.best(self.candidates().filter(|&at| scores[at] > 0.0).map(|at| (at, -scores[at])))
    }

    /// At most k, cheapest first.
    pub fn best(&self, ranked: impl Iterator<Item = Ranked>) -> Vec<Ranked> {
        cheapest(ranked, self.k)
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
