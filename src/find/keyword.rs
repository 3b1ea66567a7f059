//! Okapi BM25 over one field of the entries: what documentation search does today.

use serde::{Deserialize, Serialize};

use super::vocabulary::Word;

const K1: f32 = 1.2;
const B: f32 = 0.75;

#[derive(Debug, Serialize, Deserialize)]
pub struct Bm25 {
    /// For each word, the documents that hold it, and how often.
    postings: Vec<Vec<(u32, u32)>>,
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
        let fits = |&(document, count): &(u32, u32)| {
            self.lengths.get(document as usize).is_some_and(|&length| (1..=length).contains(&count))
        };
        self.postings.len() == words
            && self.lengths.len() == documents
            && self.postings.iter().flatten().all(fits)
    }

    /// Adds to the score of each document that holds a word of the query.
    pub fn add(&self, query: &[Word], weight: f32, scores: &mut [f32]) {
        let documents = self.lengths.len() as f32;
        let mean_length =
            self.lengths.iter().copied().map(u64::from).sum::<u64>() as f32 / documents;
        for &word in query {
            let holders = self.postings[word].len() as f32;
            let idf = weight * ((documents - holders + 0.5) / (holders + 0.5)).ln_1p();
            for &(document, count) in &self.postings[word] {
                let (document, tf) = (document as usize, count as f32);
                let length = self.lengths[document] as f32 / mean_length;
                scores[document] += idf * tf * (K1 + 1.0) / (tf + K1 * (1.0 - B + B * length));
            }
        }
    }
}
