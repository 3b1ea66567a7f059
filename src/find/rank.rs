//! One query, and the searches that order a pack's records for it.

use std::{collections::BTreeMap, ops::Range};

use itertools::Itertools;

use super::{
    Engine, Error, Pack, Reply, Request, asking, auto,
    automaton::Node,
    exact,
    index::Record,
    lexical,
    model1::Estimate,
    names::Closeness,
    table::Table,
    typing::{self, Reading, Typed},
    vocabulary::{Query, Word},
    weights::{Column, Feature, Weights},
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
    pub weights: &'p Weights,
    /// The query, without the names of APIs.
    pub text: String,
    pub query: Query,
    readings: Vec<Reading>,
    /// For each word, whether it was taken for a slip.
    pub is_corrected: Vec<bool>,
    /// Each of the words once, and those that two neighbours make together, as `groupby`.
    pub terms: Vec<Word>,
    /// Other words, of nearly the same meaning.
    pub related: Vec<Word>,
    pub is_question: bool,
    /// The records that the query names.
    pub named: Vec<(usize, Closeness)>,
    /// The records with a question like the query, and how like.
    pub asked: BTreeMap<usize, f32>,
    /// The APIs that the query's own words pick.
    pub picked: Vec<Label>,
    /// Of the query with each record; empty without the encoder.
    pub cosines: Vec<f32>,
    pub api: Option<Label>,
    pub k: usize,
    /// How many of the events of Yen's algorithm to keep.
    pub logged: usize,
}

/// What a search gives.
pub struct Found {
    pub ranked: Vec<Ranked>,
    table: Table,
    log: Vec<Event<Node>>,
}

impl Found {
    pub fn reply(&self, request: &Request, ranking: &Ranking) -> Reply {
        Reply::new(request, ranking, &self.ranked, &self.table, &self.log)
    }
}

/// Whole words only, as in the paper.
fn read_plainly(pack: &Pack, request: &Request) -> Typed {
    let mut query = pack.index.vocabulary.read(&request.query);
    if request.engine == Engine::Neural {
        query.words.truncate(MAX_WORDS);
        query.unknown.extend(query.known.drain(query.words.len()..));
    }
    let readings = query.words.iter().map(|&word| vec![(word, 1.0)]).collect();
    Typed { readings, is_corrected: vec![false; query.words.len()], query }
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
        let is_auto = request.engine == Engine::Auto;
        let (text, picked) = asking::without_apis(pack, &request.query, api);
        let Typed { query, readings, is_corrected } =
            if is_auto { typing::read(&pack.index, &text) } else { read_plainly(pack, request) };
        let mut ranking = Self {
            weights: pack.weights(false),
            terms: query.words.iter().copied().unique().collect(),
            related: Vec::new(),
            is_question: asking::is_question(&text),
            named: Vec::new(),
            asked: BTreeMap::new(),
            cosines: Vec::new(),
            k: request.k,
            logged: if request.explain { MAX_LOGGED } else { 0 },
            pack,
            text,
            query,
            readings,
            is_corrected,
            picked,
            api,
        };
        if is_auto {
            ranking.read_further(&request.query);
        }
        Ok(ranking)
    }

    /// What only `auto` makes of a query.
    fn read_further(&mut self, whole: &str) {
        let Self { pack, query, .. } = &*self;
        let joined = query
            .known
            .iter()
            .filter(|word| *word != "and")
            .tuple_windows()
            .map(|(a, b)| format!("{a}{b}"));
        let compounds = joined.filter_map(|word| pack.index.vocabulary.number(&word));
        let terms = query.words.iter().copied().chain(compounds).unique().collect_vec();
        let related =
            query.known.iter().chain(&query.unknown).flat_map(|word| pack.details.related(word));
        self.related = related.copied().filter(|word| !terms.contains(word)).unique().collect();
        self.terms = terms;
        self.asked = auto::asked(self.pack, &self.query.words);
        let candidates = self.candidates();
        self.named = self.pack.named_by(whole);
        // As in "groupby in pandas", which is one word once the API's name is gone.
        if self.named.is_empty() && !self.text.trim().contains(' ') {
            self.named = self.pack.named_by(&self.text);
        }
        self.named.retain(|(at, _)| candidates.contains(at));
    }

    /// Has the encoder's cosines count, with the weights that go with them.
    pub fn use_cosines(&mut self, cosines: Vec<f32>) {
        (self.cosines, self.weights) = (cosines, self.pack.weights(true));
    }

    /// The column of the table of weights that suits this pack and its encoder.
    pub fn column(&self) -> Column {
        self.pack.column(!self.cosines.is_empty())
    }

    /// The id of a record, and its link.
    pub fn names_of(&self, at: usize) -> (&str, Option<&str>) {
        let record = &self.pack.index.records[at];
        (&record.id, record.url.as_deref())
    }

    /// Every word that a search looks up.
    pub fn words_read(&self) -> impl Iterator<Item = Word> {
        let guesses = self.readings.iter().flatten().map(|&(word, _)| word);
        guesses.chain(self.terms.iter().chain(&self.related).copied())
    }

    pub fn table(&self, estimate: Estimate) -> Table {
        self.pack.index.model1.table(&self.readings, estimate, self.api, self.pack.tokens)
    }

    /// Whether the pack knows anything of the query.
    pub fn is_known(&self) -> bool {
        let is_related = !self.related.is_empty() && self.weights[Feature::RelatedWords] > 0.0;
        !self.query.words.is_empty() || !self.named.is_empty() || is_related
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
        Ok(self.search(request.engine)?.reply(request, self))
    }

    pub fn search(&self, engine: Engine) -> Result<Found, Error> {
        let table =
            self.table(if engine == Engine::Auto { Estimate::Smoothed } else { Estimate::Plain });
        let (ranked, log) = match engine {
            Engine::Neural => return Err(Error::NeedsDecoder),
            _ if !self.is_known() => Default::default(),
            Engine::Auto => {
                let ranked = self.with_successors(self.auto(&table, &self.bonus()));
                (self.best(ranked.into_iter()), Vec::new())
            }
            Engine::Lexical => self.lexical(&table),
            Engine::Exact => (self.exact(&table, &vec![0.0; self.pack.len()], self.k), Vec::new()),
            Engine::Keyword => (self.keyword(), Vec::new()),
        };
        Ok(Found { ranked, table, log })
    }

    pub fn keyword(&self) -> Vec<Ranked> {
        let index = &self.pack.index;
        let mut scores = vec![0.0; index.records.len()];
        for field in [&index.names, &index.summaries] {
            field.score(&self.query.words, &mut |at, score| scores[at] += score);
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
        self.api.map_or(0..self.pack.len(), |api| self.records_of(api))
    }

    pub(super) fn records_of(&self, api: Label) -> Range<usize> {
        self.run_of(|record| record.api().cmp(&api))
    }

    /// The records that compare equal.
    fn run_of(&self, compare: impl Fn(&Record) -> std::cmp::Ordering) -> Range<usize> {
        let records = &self.pack.index.records;
        records.partition_point(|record| compare(record).is_lt())
            ..records.partition_point(|record| compare(record).is_le())
    }
}
