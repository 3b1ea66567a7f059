//! Okapi BM25 over one field of the entries: what documentation search does today.

use serde::{Deserialize, Serialize};

use crate::find::text::vocabulary::Word;

const K1: f32 = 1.2;
const B: f32 = 0.75;

/// The documents that hold a word, in order, and how often.
pub type Postings = Vec<(u32, u32)>;

#[derive(Debug, Serialize, Deserialize)]
pub struct Bm25 {
    /// For each word.
    postings: Vec<Postings>,
    lengths: Vec<u32>,
}

impl Bm25 {
    pub fn new(documents: impl Iterator<Item = Vec<Word>>, words: usize) -> Self {
        let mut index = Self { postings: vec![Vec::new(); words], lengths: Vec::new() };
        for (document, mut text) in (0..).zip(documents) {
            text.sort_unstable();
            for run in text.chunk_by(|a, b| a == b) {
                index.postings[run[0]].push((document, run.len() as u32));
            }
            index.lengths.push(text.len() as u32);
        }
        index
    }

    /// Whether every index is in range, and every score will be finite.
    pub fn is_sound(&self, words: usize, documents: usize) -> bool {
        self.postings.len() == words
            && self.lengths.len() == documents
            && self.postings.iter().all(|postings| self.fits(postings))
    }

    pub fn fits(&self, postings: &Postings) -> bool {
        let fits = |&(document, count): &(u32, u32)| {
            self.lengths.get(document as usize).is_some_and(|&length| (1..=length).contains(&count))
        };
        postings.iter().all(fits) && postings.is_sorted_by(|a, b| a.0 < b.0)
    }

    /// Gives what the word had.
    pub fn replace(&mut self, word: Word, postings: Postings) -> Postings {
        std::mem::replace(&mut self.postings[word], postings)
    }

    pub fn holders(&self, word: Word) -> &Postings {
        &self.postings[word]
    }

    pub fn holds(&self, document: usize, word: Word) -> bool {
        self.postings[word].binary_search_by_key(&document, |own| own.0 as usize).is_ok()
    }

    /// In words.
    pub fn length(&self, document: usize) -> u32 {
        self.lengths[document]
    }

    /// The share of the documents that have any word.
    pub fn filled_share(&self) -> f32 {
        self.lengths.iter().filter(|&&length| length > 0).count() as f32 / self.lengths.len() as f32
    }

    fn rarity_among(&self, holders: usize) -> f32 {
        let (documents, holders) = (self.lengths.len() as f32, holders as f32);
        ((documents - holders + 0.5) / (holders + 0.5)).ln_1p()
    }

    /// The inverse document frequency.
    pub fn rarity(&self, word: Word) -> f32 {
        self.rarity_among(self.postings[word].len())
    }

    /// That of a word which no document has.
    pub fn greatest_rarity(&self) -> f32 {
        self.rarity_among(0)
    }

    /// Gives each document that holds a word of the query that word's part of its score.
    pub fn score(&self, query: &[Word], tally: &mut dyn FnMut(usize, f32)) {
        let total = self.lengths.iter().copied().map(u64::from).sum::<u64>();
        let mean_length = total as f32 / self.lengths.len() as f32;
        for &word in query {
            let rarity = self.rarity(word);
            for &(document, count) in &self.postings[word] {
                let (document, tf) = (document as usize, count as f32);
                let length = self.lengths[document] as f32 / mean_length;
                tally(document, rarity * tf * (K1 + 1.0) / (tf + K1 * (1.0 - B + B * length)));
            }
        }
    }
}
