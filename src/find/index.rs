//! What a pack stores, and how it is learned from entries.

use std::iter::once;

use serde::{Deserialize, Serialize};

use super::{
    Entry,
    alphabet::Alphabet,
    keyword::Bm25,
    model1::{Model1, Pair},
    words::{self, Vocabulary, Word},
};
use crate::search::Label;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Settings {
    pub em_rounds: u32,
    /// How often each token is paired with itself, so that a name finds its call without a text.
    pub self_pairs: u32,
    pub bm25_k1: f32,
    pub bm25_b: f32,
    /// What `auto` pays for a point of BM25, in nats of Model 1.
    pub keyword_weight: f32,
}

const SETTINGS: Settings =
    Settings { em_rounds: 3, self_pairs: 3, bm25_k1: 1.2, bm25_b: 0.75, keyword_weight: 2.0 };

/// What is kept of an entry.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub signature: String,
    pub summary: String,
    pub url: Option<String>,
    /// Its API's identifier, its tokens and `*end*`.
    pub path: Vec<Label>,
}

impl Record {
    pub fn api(&self) -> Label {
        self.path[0]
    }

    pub fn tokens(&self) -> &[Label] {
        &self.path[1..self.path.len() - 1]
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Index {
    pub settings: Settings,
    pub alphabet: Alphabet,
    pub vocabulary: Vocabulary,
    /// Sorted by path, so those of one API, and those of one path, lie together.
    pub records: Vec<Record>,
    pub model1: Model1,
    pub bm25: Bm25,
}

impl Index {
    pub fn learn(mut entries: Vec<Entry>) -> Self {
        let settings = SETTINGS;
        entries.iter_mut().for_each(Entry::tokenise);
        // Labels are numbered in the order of their names, so this sorts the paths.
        entries.sort_by(|a, b| (&a.api, &a.tokens).cmp(&(&b.api, &b.tokens)));
        let alphabet = Alphabet::of(&entries);
        let records: Vec<Record> = entries.iter().map(|entry| record(entry, &alphabet)).collect();

        let all_texts = entries.iter().flat_map(texts).chain(&alphabet.tokens);
        let (vocabulary, numbers) = Vocabulary::of(all_texts.map(String::as_str));
        let read = |text: &str| -> Vec<Word> { words::split(text).map(|w| numbers[w]).collect() };

        let mut pairs = Vec::new();
        for (entry, record) in entries.iter().zip(&records) {
            for text in texts(entry) {
                pairs.push(Pair { x: read(text), z: record.tokens().to_vec(), weight: 1.0 });
            }
        }
        for token in &alphabet.tokens {
            let z = alphabet.token_label(token).into_iter().collect();
            pairs.push(Pair { x: read(token), z, weight: f64::from(settings.self_pairs) });
        }
        let model1 = Model1::train(&pairs, vocabulary.size(), alphabet.size(), settings.em_rounds);

        let document = |entry: &Entry| -> Vec<Word> {
            once(&entry.summary).chain(&entry.tokens).flat_map(|text| read(text)).collect()
        };
        let bm25 = Bm25::new(entries.iter().map(document), vocabulary.size());
        Self { settings, alphabet, vocabulary, records, model1, bm25 }
    }

    /// Whether a decoded index keeps the promises that searches rely on.
    /// A checksum catches accidents, but not a file that some other program wrote.
    pub fn is_sound(&self) -> bool {
        let Self { settings, alphabet, vocabulary, records, model1, bm25 } = self;
        (0.0..=100.0).contains(&settings.bm25_k1)
            && (0.0..=1.0).contains(&settings.bm25_b)
            && (0.0..=100.0).contains(&settings.keyword_weight)
            && !records.is_empty()
            && records.iter().all(|record| alphabet.is_path(&record.path))
            && records.is_sorted_by(|a, b| a.path <= b.path)
            && model1.is_sound(vocabulary.size(), alphabet.size())
            && bm25.is_sound(vocabulary.size(), records.len())
    }
}

fn texts(entry: &Entry) -> impl Iterator<Item = &String> {
    once(&entry.summary).chain(&entry.phrases)
}

fn record(entry: &Entry, alphabet: &Alphabet) -> Record {
    Record {
        id: entry.id.clone(),
        signature: entry.signature.clone(),
        summary: entry.summary.clone(),
        url: entry.url.clone(),
        path: alphabet.path(entry),
    }
}
