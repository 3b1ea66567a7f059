//! Splitting text and identifiers into words, and numbering their stems.

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// A stem's number in the [`Vocabulary`].
pub type Word = usize;

/// The runs of letters and digits, cut at camelCase humps and after digits.
/// Prose is cut like code, since documentation and questions both quote identifiers.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let is_accent = |c: char| ('\u{300}'..='\u{36f}').contains(&c);
    text.split(move |c: char| !c.is_alphanumeric() && !is_accent(c)).flat_map(|mut run| {
        std::iter::from_fn(move || {
            let (word, rest) = run.split_at(first_word_len(run));
            run = rest;
            (!word.is_empty()).then_some(word)
        })
    })
}

fn first_word_len(run: &str) -> usize {
    for (before, (at, c)) in run.chars().zip(run.char_indices().skip(1)) {
        let rest = &run[at + c.len_utf8()..];
        // `XMLParser` is two words, but `URLs` is one.
        let ends_acronym = rest.starts_with(char::is_lowercase) && rest != "s";
        let hump = c.is_uppercase() && (!before.is_uppercase() || ends_acronym);
        if hump || (before.is_numeric() && c.is_alphabetic()) {
            return at;
        }
    }
    run.len()
}

fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(&word.to_lowercase()).into_owned()
}

/// The stems that a pack knows.
#[derive(Debug, Serialize, Deserialize)]
pub struct Vocabulary {
    /// Sorted.
    stems: Vec<String>,
}

impl Vocabulary {
    /// The vocabulary of some texts, and the number of each word as it is spelled in them.
    pub fn of<'t>(texts: impl Iterator<Item = &'t str>) -> (Self, FxHashMap<&'t str, Word>) {
        let mut spellings: FxHashMap<&str, String> = FxHashMap::default();
        for word in texts.flat_map(split) {
            spellings.entry(word).or_insert_with(|| stem(word));
        }
        let mut stems: Vec<String> = spellings.values().cloned().collect();
        stems.sort_unstable();
        stems.dedup();
        let numbers = spellings
            .into_iter()
            .map(|(word, stem)| (word, stems.partition_point(|other| *other < stem)))
            .collect();
        (Self { stems }, numbers)
    }

    pub fn size(&self) -> usize {
        self.stems.len()
    }

    pub fn read<'q>(&self, text: &'q str) -> Query<'q> {
        let mut query = Query::default();
        for typed in split(text) {
            match self.stems.binary_search(&stem(typed)) {
                Ok(word) => {
                    query.words.push(word);
                    query.known.push(typed);
                }
                Err(_) => query.unknown.push(typed),
            }
        }
        query
    }
}

#[derive(Default)]
pub struct Query<'q> {
    /// The paper's x, less the unknown words.
    pub words: Vec<Word>,
    /// The same words as they were typed.
    pub known: Vec<&'q str>,
    pub unknown: Vec<&'q str>,
}
