//! What a pack of version 2 stores beside its index: its entries' whole texts, and facts about them.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{bm25::Bm25, index::Index};
use crate::find::{
    Entry, Kind,
    text::{
        names::{name, owner_and_name},
        vocabulary::{Splitter, Word},
        words::stem,
    },
};

/// A pack is ranked as one of whole texts if one entry in so many has a body.
const BODY_RARITY: usize = 10;

/// A word, and those that mean nearly the same.
pub type Thesaurus<'t> = [(&'t str, Vec<&'t str>)];

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Facts {
    pub kind: Kind,
    pub uses: u32,
    pub deprecated: bool,
    /// The record to use instead.
    pub successor: Option<usize>,
    pub aliases: Vec<String>,
}

/// What is needed only once an entry is shown.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LongText {
    pub context: String,
    pub body: String,
    pub example: String,
}

/// Each list is in the order of the records.
#[derive(Debug, Serialize, Deserialize)]
pub struct Details {
    pub facts: Vec<Facts>,
    pub texts: Vec<LongText>,
    /// Over the last part of a call's name, or a section's title.
    pub own_names: Bm25,
    pub bodies: Bm25,
    /// For a stem, which the pack need not know, the pack's words of nearly its meaning. Sorted.
    pub related: Vec<(String, Vec<Word>)>,
}

/// Only words of names and summaries are worth leading to.
fn related(thesaurus: &Thesaurus, index: &Index) -> Vec<(String, Vec<Word>)> {
    let is_headline = |&word: &Word| {
        !index.summaries.holders(word).is_empty() || !index.names.holders(word).is_empty()
    };
    let mut related = BTreeMap::<String, Vec<Word>>::new();
    for (word, others) in thesaurus {
        let own = stem(word);
        let known = others.iter().filter_map(|other| index.vocabulary.number(other));
        for other in known.filter(is_headline).filter(|&other| index.vocabulary.stems[other] != own)
        {
            let listed = related.entry(own.clone()).or_default();
            listed.extend((!listed.contains(&other)).then_some(other));
        }
    }
    related.into_iter().collect()
}

impl Details {
    /// Those of a pack of version 1.
    pub fn none(index: &Index) -> Self {
        let count = index.records.len();
        let empty = || Bm25::new((0..count).map(|_| Vec::new()), index.vocabulary.size());
        Self {
            facts: vec![Facts::default(); count],
            texts: vec![LongText::default(); count],
            own_names: empty(),
            bodies: empty(),
            related: Vec::new(),
        }
    }

    /// `entries` are in the order of the records.
    pub fn learn(entries: Vec<Entry>, index: &Index, thesaurus: &Thesaurus) -> Self {
        let (mut splitter, words) = (Splitter::new(&index.vocabulary), index.vocabulary.size());
        let places: FxHashMap<_, _> =
            entries.iter().map(|entry| (&entry.api, &entry.id)).zip(0..).collect();
        let facts = |entry: &Entry| Facts {
            kind: entry.kind,
            uses: entry.uses,
            deprecated: entry.deprecated,
            successor: places.get(&(&entry.api, &entry.successor)).copied(),
            aliases: entry.aliases.clone(),
        };
        let own_name = |entry: &Entry| match entry.kind {
            Kind::Call => splitter.words(owner_and_name(name(&entry.signature)).1),
            Kind::Guide => splitter.words(&entry.signature),
        };
        let own_names = Bm25::new(entries.iter().map(own_name), words);
        let body =
            |entry: &Entry| entry.long_texts().flat_map(|text| splitter.words(text)).collect();
        let bodies = Bm25::new(entries.iter().map(body), words);
        let facts = entries.iter().map(facts).collect_vec();
        let text = |Entry { context, body, example, .. }| LongText { context, body, example };
        let texts = entries.into_iter().map(text).collect();
        Self { facts, texts, own_names, bodies, related: related(thesaurus, index) }
    }

    pub fn has_bodies(&self) -> bool {
        let bodies = (0..self.facts.len()).filter(|&at| self.bodies.length(at) > 0).count();
        BODY_RARITY * bodies >= self.facts.len()
    }

    /// Of a word in lower case.
    pub fn related(&self, word: &str) -> &[Word] {
        let stem = stem(word);
        let place = self.related.binary_search_by(|(own, _)| own.cmp(&stem));
        place.map_or(&[], |at| &self.related[at].1)
    }

    /// Whether every index is in range.
    pub fn is_sound(&self, index: &Index) -> bool {
        let (records, words) = (index.records.len(), index.vocabulary.size());
        (self.facts.len(), self.texts.len()) == (records, records)
            && self.facts.iter().all(|facts| facts.successor.is_none_or(|at| at < records))
            && [&self.own_names, &self.bodies].iter().all(|field| field.is_sound(words, records))
            && self.related.iter().flat_map(|(_, others)| others).all(|&word| word < words)
    }
}
