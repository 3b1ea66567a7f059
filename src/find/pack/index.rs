//! What a pack stores, and how it is learned from entries.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    alphabet::Alphabet,
    bm25::Bm25,
    model1::{Model1, Pair},
};
use crate::{
    find::{
        Entry,
        entry::is_symbol,
        text::{
            asking::without_asking,
            names,
            vocabulary::{Splitter, Vocabulary, Word},
        },
    },
    search::Label,
};

const RELEASE_NOTES: [&str; 4] = ["whatsnew", "changelog", "releasenotes", "changes"];

/// What is kept of an entry.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub signature: String,
    pub summary: String,
    pub url: Option<String>,
    /// Its API's identifier, its tokens and `*end*`.
    pub path: Vec<Label>,
    /// Whether the path was given, in which case the signature may be of any form.
    pub has_tokens: bool,
}

impl Record {
    pub fn name(&self) -> Option<&str> {
        (!self.has_tokens).then(|| names::name(&self.signature))
    }

    pub fn api(&self) -> Label {
        self.path[0]
    }

    pub fn tokens(&self) -> &[Label] {
        &self.path[1..self.path.len() - 1]
    }

    /// For a section, whose id is its link.
    pub fn is_release_note(&self) -> bool {
        let page =
            self.id.split('#').next().unwrap_or_default().to_lowercase().replace(['-', '_'], "");
        RELEASE_NOTES.iter().any(|name| page.contains(name))
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Index {
    pub alphabet: Alphabet,
    pub vocabulary: Vocabulary,
    /// Sorted by path, so those of one API, and those of one path, lie together.
    pub records: Vec<Record>,
    pub model1: Model1,
    pub names: Bm25,
    pub summaries: Bm25,
    /// The words of each of the entries' questions, with its record.
    pub questions: Vec<(usize, Vec<Word>)>,
}

impl Index {
    /// Gives the entries back, in the order of the records.
    pub fn learn(entries: Vec<Entry>) -> (Self, Vec<Entry>) {
        let short = entries
            .iter()
            .flat_map(|entry| entry.texts().chain(entry.code().iter().map(String::as_str)));
        let vocabulary = Vocabulary::learn(short, entries.iter().flat_map(Entry::long_texts));
        let (mut splitter, words) = (Splitter::new(&vocabulary), vocabulary.size());
        let mut entries =
            entries.into_iter().map(|entry| (!entry.tokens.is_empty(), entry)).collect_vec();
        entries.iter_mut().for_each(|(_, entry)| entry.tokenise(&mut splitter));
        // Labels are numbered in the order of their names, so this sorts the paths.
        entries.sort_by(|(_, a), (_, b)| (&a.api, &a.tokens).cmp(&(&b.api, &b.tokens)));
        let (given, entries): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        let alphabet = Alphabet::of(&entries);
        let records = entries
            .iter()
            .zip(given)
            .map(|(entry, given)| record(entry, given, &alphabet))
            .collect_vec();

        let spelling = |label| match alphabet.token(label) {
            Some(token) if is_symbol(token) => {
                splitter.words(token.split('@').next().unwrap_or(token))
            }
            token => Vec::from_iter(token.and_then(|token| vocabulary.number(token))),
        };
        let spellings = (0..alphabet.size() as Label).map(spelling).collect_vec();
        let mut pairs = Vec::new();
        for (entry, record) in entries.iter().zip(&records) {
            pairs.extend(entry.texts().map(|text| Pair {
                x: splitter.words(text),
                z: record.tokens().into(),
                api: (alphabet.apis.len() > 1).then(|| record.api()),
            }));
        }
        let mut questions = Vec::new();
        for (at, entry) in entries.iter().enumerate() {
            questions.extend(
                entry.questions.iter().map(|text| (at, splitter.words(&without_asking(text)))),
            );
        }
        let name = |record: &Record| -> Vec<Word> {
            record.tokens().iter().flat_map(|&token| &spellings[token as usize]).copied().collect()
        };
        let index = Self {
            model1: Model1::train(&pairs, words, &spellings),
            names: Bm25::new(records.iter().map(name), words),
            summaries: Bm25::new(
                records.iter().map(|record| splitter.words(&record.summary)),
                words,
            ),
            alphabet,
            vocabulary,
            records,
            questions,
        };
        (index, entries)
    }

    /// Whether a decoded index keeps the promises that searches rely on.
    /// A checksum catches accidents, but not a file that some other program wrote.
    pub fn is_sound(&self) -> bool {
        let Self { alphabet, vocabulary, records, model1, names, summaries, questions } = self;
        !records.is_empty()
            && records.iter().all(|record| alphabet.is_path(&record.path))
            && records.is_sorted_by(|a, b| a.path <= b.path)
            && questions.iter().all(|(at, words)| {
                *at < records.len() && words.iter().all(|&word| word < vocabulary.size())
            })
            && model1.is_sound(vocabulary.size(), alphabet.size())
            && [names, summaries]
                .iter()
                .all(|field| field.is_sound(vocabulary.size(), records.len()))
    }
}

fn record(entry: &Entry, has_tokens: bool, alphabet: &Alphabet) -> Record {
    Record {
        id: entry.id.clone(),
        signature: entry.signature.clone(),
        summary: entry.summary.clone(),
        url: entry.url.clone(),
        path: alphabet.path(entry),
        has_tokens,
    }
}
