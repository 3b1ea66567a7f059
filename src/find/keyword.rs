//! Okapi BM25: what documentation search does today.

use serde::{Deserialize, Serialize};

use super::words::Word;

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

    /// Each document's score: positive if it holds a word of the query, and zero otherwise.
    pub fn scores(&self, query: &[Word], k1: f32, b: f32) -> Vec<f32> {
        let documents = self.lengths.len() as f32;
        let mean_length =
            self.lengths.iter().copied().map(u64::from).sum::<u64>() as f32 / documents;
        let mut scores = vec![0.0; self.lengths.len()];
        for &word in query {
            let holders = self.postings[word].len() as f32;
            let idf = ((documents - holders + 0.5) / (holders + 0.5)).ln_1p();
            for &(document, count) in &self.postings[word] {
                let (document, tf) = (document as usize, count as f32);
                let length = self.lengths[document] as f32 / mean_length;
                scores[document] += idf * tf * (k1 + 1.0) / (tf + k1 * (1.0 - b + b * length));
            }
        }
        scores
    }
}
