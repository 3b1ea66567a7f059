//! A pack: one or more APIs, ready to be stored and asked.

use std::sync::OnceLock;

use super::{
    Entry, Error, Reply, Request,
    automaton::Automaton,
    details::{Details, Thesaurus},
    entry,
    index::Index,
    names::Names,
    priors::Priors,
    rank::Ranking,
    weights::{Column, Weights},
};
use crate::{FormatError, container::Container};

/// Version 1 holds the index, and version 2 the details after it.
pub const CONTAINER: Container = Container { kind: "pack", magic: *b"SHOWPACK", version: 2 };
const FIRST_VERSION: Container = Container { version: 1, ..CONTAINER };

/// The entries of one or more APIs, their automaton, and the models learned from them.
#[derive(Debug)]
pub struct Pack {
    pub(super) index: Index,
    pub(super) details: Details,
    /// It is stored again as it came, so that its networks still fit it.
    is_first_version: bool,
    /// Not stored: one pass over the sorted paths makes it, and then it cannot disagree with them.
    pub(super) automaton: Automaton,
    /// The first record of each of its paths, and then the number of records.
    pub(super) firsts: Vec<usize>,
    pub(super) names: Names,
    pub(super) priors: Priors,
    has_bodies: bool,
    /// Without and with the encoder.
    weights: [Weights; 2],
    /// The words that Model 1 has seen, smoothed: a sum that every query needs.
    pub(super) tokens: f32,
    #[cfg_attr(not(feature = "network"), expect(dead_code, reason = "only networks need it"))]
    fingerprint: OnceLock<u32>,
}

impl Pack {
    /// Learns a pack. The same entries always give the same bytes.
    pub fn build(entries: Vec<Entry>) -> Result<Self, Error> {
        Self::build_with(entries, &[])
    }

    /// With words that mean nearly the same.
    #[doc(hidden)]
    pub fn build_with(entries: Vec<Entry>, thesaurus: &Thesaurus) -> Result<Self, Error> {
        entry::check(&entries)?;
        let (index, entries) = Index::learn(entries);
        let details = Details::learn(entries, &index, thesaurus);
        Ok(Self::new(index, details))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (index, details): (Index, Option<Details>) = match CONTAINER.open(bytes) {
            Err(FormatError::Version { found: 1, .. }) => (FIRST_VERSION.open(bytes)?, None),
            opened => opened.map(|(index, details)| (index, Some(details)))?,
        };
        let is_first_version = details.is_none();
        let details = details.unwrap_or_else(|| Details::none(&index));
        if !index.is_sound() || !details.is_sound(&index) {
            return Err(CONTAINER.damaged().into());
        }
        let fingerprint = crc32fast::hash(bytes).into();
        Ok(Self { is_first_version, fingerprint, ..Self::new(index, details) })
    }

    pub(super) fn new(index: Index, details: Details) -> Self {
        let (records, has_bodies) = (&index.records, details.has_bodies());
        let is_first = |&at: &usize| at == 0 || records[at].path != records[at - 1].path;
        let weights = |has_encoder| Weights::shipped(Column { has_bodies, has_encoder }.place());
        Self {
            automaton: Automaton::new(records.iter().map(|record| &record.path[..])),
            firsts: (0..records.len()).filter(is_first).chain([records.len()]).collect(),
            names: Names::new(records, &details.facts),
            priors: Priors::new(&index, &details),
            tokens: index.model1.tokens(),
            weights: [false, true].map(weights),
            is_first_version: false,
            fingerprint: OnceLock::new(),
            has_bodies,
            index,
            details,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        match self.is_first_version {
            true => FIRST_VERSION.seal(&self.index),
            false => CONTAINER.seal(&(&self.index, &self.details)),
        }
    }

    pub(super) fn column(&self, has_encoder: bool) -> Column {
        Column { has_bodies: self.has_bodies, has_encoder }
    }

    pub(super) fn weights(&self, has_encoder: bool) -> &Weights {
        &self.weights[usize::from(has_encoder)]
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
