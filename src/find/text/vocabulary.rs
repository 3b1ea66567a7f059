//! The subwords that a pack knows, and reading a text as their numbers.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{
    bpe::Bpe,
    words::{is_unspaced, split, stem},
};

/// A stem's number in the [`Vocabulary`].
pub type Word = usize;

/// A run without spaces counts so many times, as only merges can make its words.
const UNSPACED_WEIGHT: usize = 5;
/// Of the words that a compound is split into.
const MIN_SUBWORD: usize = 3;
/// A longer word in a body is a key or a checksum, which nobody types.
const MAX_WORD_BYTES: usize = 40;

#[derive(Debug, Serialize, Deserialize)]
pub struct Vocabulary {
    bpe: Bpe,
    /// Sorted.
    pub stems: Vec<String>,
}

#[derive(Default)]
pub struct Query {
    /// The paper's x, less the unknown words.
    pub words: Vec<Word>,
    /// The same words, spelled out.
    pub known: Vec<String>,
    pub unknown: Vec<String>,
}

impl Vocabulary {
    /// Subwords are learned from `texts`. Of `long_texts`, only the runs without spaces need any.
    pub fn learn<'t>(
        texts: impl Iterator<Item = &'t str>,
        long_texts: impl Iterator<Item = &'t str>,
    ) -> Self {
        let (mut runs, mut spaced) = (Vec::new(), FxHashSet::default());
        for word in long_texts.flat_map(split) {
            if is_unspaced(word) {
                runs.push(word);
            } else if word.len() <= MAX_WORD_BYTES {
                spaced.insert(word);
            }
        }
        let mut counts = BTreeMap::<String, usize>::new();
        for (word, count) in texts.flat_map(split).chain(runs).counts() {
            let weight = if is_unspaced(word) { UNSPACED_WEIGHT } else { 1 };
            *counts.entry(word.to_lowercase()).or_default() += weight * count;
        }
        let bpe = Bpe::learn(counts.iter().map(|(word, &count)| (&word[..], count)));
        let parts = |word| if is_unspaced(word) { bpe.split(word) } else { vec![word] };
        let mut stems: BTreeSet<_> = counts.keys().flat_map(|word| parts(word)).map(stem).collect();
        stems.extend(spaced.into_iter().map(|word| stem(&word.to_lowercase())));
        Self { bpe, stems: stems.into_iter().collect() }
    }

    pub fn size(&self) -> usize {
        self.stems.len()
    }

    pub fn number(&self, subword: &str) -> Option<Word> {
        self.stems.binary_search(&stem(subword)).ok()
    }

    /// In lower case. A spaced word is split only into known words, as `lazymodule` is: letters
    /// and syllables would match anything.
    pub fn subwords(&self, word: &str) -> Vec<String> {
        let word = word.to_lowercase();
        let subwords = self.bpe.split(&word);
        let is_word = |subword: &&str| {
            subword.chars().count() >= MIN_SUBWORD && self.number(subword).is_some()
        };
        if subwords.len() > 1 && (is_unspaced(&word) || subwords.iter().all(is_word)) {
            return subwords.into_iter().map(String::from).collect();
        }
        vec![word]
    }

    pub fn read(&self, text: &str) -> Query {
        let mut query = Query::default();
        for subword in split(text).flat_map(|word| self.subwords(word)) {
            match self.number(&subword) {
                Some(word) => {
                    query.words.push(word);
                    query.known.push(subword);
                }
                None => query.unknown.push(subword),
            }
        }
        query
    }
}

/// Reads the texts that the vocabulary was learned from, and splits each spelling only once.
pub struct Splitter<'v> {
    vocabulary: &'v Vocabulary,
    known: rustc_hash::FxHashMap<String, Query>,
}

impl<'v> Splitter<'v> {
    pub fn new(vocabulary: &'v Vocabulary) -> Self {
        Self { vocabulary, known: Default::default() }
    }

    fn each<T: Clone>(&mut self, text: &str, part: impl Fn(&Query) -> &[T]) -> Vec<T> {
        let mut all = Vec::new();
        for word in split(text) {
            if !self.known.contains_key(word) {
                self.known.insert(word.into(), self.vocabulary.read(word));
            }
            all.extend_from_slice(part(&self.known[word]));
        }
        all
    }

    pub fn words(&mut self, text: &str) -> Vec<Word> {
        self.each(text, |query| &query.words)
    }

    pub fn subwords(&mut self, text: &str) -> Vec<String> {
        self.each(text, |query| &query.known)
    }
}
