//! A pack: one or more APIs, ready to be stored and asked.

use super::{
    Entry, Error, Hit, Reply, Request, Trace,
    automaton::Automaton,
    entry,
    index::{Index, Record},
    rank::Ranking,
};
use crate::{container::Container, search::Label};

pub const CONTAINER: Container = Container { kind: "pack", magic: *b"SHOWPACK", version: 1 };

/// The entries of one or more APIs, their automaton, and the models learned from them.
#[derive(Debug)]
pub struct Pack {
    index: Index,
    /// Not stored: one pass over the sorted paths makes it, and then it cannot disagree with them.
    automaton: Automaton,
}

impl Pack {
    /// Learns a pack. The same entries always give the same bytes.
    pub fn build(entries: Vec<Entry>) -> Result<Self, Error> {
        entry::check(&entries)?;
        Ok(Self::new(Index::learn(entries)))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let index: Index = CONTAINER.open(bytes)?;
        if !index.is_sound() {
            return Err(CONTAINER.damaged().into());
        }
        Ok(Self::new(index))
    }

    fn new(index: Index) -> Self {
        let automaton = Automaton::new(index.records.iter().map(|record| &record.path[..]));
        Self { index, automaton }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        CONTAINER.seal(&self.index)
    }

    /// The names of its APIs, sorted.
    pub fn apis(&self) -> &[String] {
        &self.index.alphabet.apis
    }

    /// The number of entries.
    #[allow(clippy::len_without_is_empty, reason = "a pack is never empty")]
    pub fn len(&self) -> usize {
        self.index.records.len()
    }

    /// Ranks the entries for a query. One with no known word has no results.
    pub fn find(&self, request: &Request) -> Result<Reply, Error> {
        request.check()?;
        let Self { index, automaton } = self;
        let api = request.api.as_deref().map(|api| self.identifier(api)).transpose()?;
        let query = index.vocabulary.read(&request.query);
        let table = index.model1.table(&query.words, index.alphabet.size());
        let ranking =
            Ranking { index, automaton, words: &query.words, table: &table, api, k: request.k };
        let ranked = ranking.by(request.engine);

        let trace = request.explain.then(|| {
            let records: Vec<&Record> = ranked.iter().map(|&(at, _)| &index.records[at]).collect();
            Trace::new(&query, &records, automaton, &index.alphabet, &table)
        });
        let results = ranked.iter().map(|&(at, cost)| self.hit(&index.records[at], cost)).collect();
        Ok(Reply { results, engine: request.engine, trace })
    }

    fn identifier(&self, api: &str) -> Result<Label, Error> {
        let unknown = || Error::UnknownApi { api: api.to_owned(), held: self.apis().join(", ") };
        self.index.alphabet.api_label(api).ok_or_else(unknown)
    }

    fn hit(&self, record: &Record, cost: f32) -> Hit {
        Hit {
            id: record.id.clone(),
            api: self.index.alphabet.api(record.api()).unwrap_or_default().to_owned(),
            signature: record.signature.clone(),
            summary: record.summary.clone(),
            url: record.url.clone(),
            cost,
        }
    }
}
