//! A pack: one or more APIs, ready to be stored and asked.

use std::sync::OnceLock;

use super::{
    Entry, Error, Reply, Request, automaton::Automaton, entry, index::Index, names::Names,
    rank::Ranking,
};
use crate::container::Container;

pub const CONTAINER: Container = Container { kind: "pack", magic: *b"SHOWPACK", version: 1 };

/// The entries of one or more APIs, their automaton, and the models learned from them.
#[derive(Debug)]
pub struct Pack {
    pub(super) index: Index,
    /// Not stored: one pass over the sorted paths makes it, and then it cannot disagree with them.
    pub(super) automaton: Automaton,
    /// The first record of each of its paths, and then the number of records.
    pub(super) firsts: Vec<usize>,
    pub(super) names: Names,
    /// The words that Model 1 has seen, smoothed: a sum that every query needs.
    pub(super) tokens: f32,
    #[cfg_attr(not(feature = "network"), expect(dead_code, reason = "only networks need it"))]
    fingerprint: OnceLock<u32>,
}

impl Pack {
    /// Learns a pack. The same entries always give the same bytes.
    pub fn build(entries: Vec<Entry>) -> Result<Self, Error> {
        entry::check(&entries)?;
        Ok(Self::new(Index::learn(entries), OnceLock::new()))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let index: Index = CONTAINER.open(bytes)?;
        if !index.is_sound() {
            return Err(CONTAINER.damaged().into());
        }
        Ok(Self::new(index, crc32fast::hash(bytes).into()))
    }

    fn new(index: Index, fingerprint: OnceLock<u32>) -> Self {
        let automaton = Automaton::new(index.records.iter().map(|record| &record.path[..]));
        let records = &index.records;
        let is_first = |&at: &usize| at == 0 || records[at].path != records[at - 1].path;
        let firsts = (0..records.len()).filter(is_first).chain([records.len()]).collect();
        let (names, tokens) = (Names::new(records), index.model1.tokens());
        Self { index, automaton, firsts, names, tokens, fingerprint }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        CONTAINER.seal(&self.index)
    }

    /// Ties a network's file to the pack that it was made for.
    #[cfg(feature = "network")]
    pub(super) fn fingerprint(&self) -> u32 {
        *self.fingerprint.get_or_init(|| crc32fast::hash(&self.to_bytes()))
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

    /// Ranks the entries for a query, with no network. One with no known word has no results.
    pub fn find(&self, request: &Request) -> Result<Reply, Error> {
        Ranking::new(self, request)?.answer(request)
    }
}
