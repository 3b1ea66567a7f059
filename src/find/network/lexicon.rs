//! What the decoder knows of a pack's words and labels apart from its weights.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::model::Choices;
use crate::{
    find::{
        Entry, Pack,
        entry::is_symbol,
        pack::{
            alphabet::NULL,
            model1::{Model1, Pair},
        },
        score::ranking::MAX_WORDS,
        text::vocabulary::{Splitter, Word},
    },
    search::Label,
};

/// Whatever is no more frequent shares the embedding of the rare.
const RARE: usize = 2;
/// The decoder follows no longer path.
pub const MAX_LABELS: usize = 60;

/// A text, and its record's path.
#[derive(Clone)]
pub struct Lesson {
    pub words: Vec<Word>,
    pub path: Vec<Label>,
}

/// What a pack's entries teach.
pub struct Lessons {
    pub texts: Vec<Lesson>,
    /// Each signature's own words, or the decoder would learn never to give one that has no text.
    pub names: Vec<Lesson>,
}

impl Lesson {
    /// Cuts the path after its last choice, as the rest teaches nothing.
    fn shortened(mut self, pack: &Pack) -> Self {
        let open = pack
            .automaton
            .walk(&self.path)
            .into_iter()
            .take_while(|&(from, ..)| pack.automaton.paths_from(from) > 1);
        self.path.truncate(open.count().max(1));
        self
    }
}

impl Lessons {
    /// To train the network on, once the lexicon has learned from the whole paths.
    pub fn shortened(self, pack: &Pack) -> Self {
        let [texts, names] = [self.texts, self.names]
            .map(|all| all.into_iter().map(|lesson| lesson.shortened(pack)).collect());
        Self { texts, names }
    }

    /// `entries` are those that the pack was built from.
    pub fn new(pack: &Pack, entries: &[Entry]) -> Self {
        let (alphabet, mut splitter) =
            (&pack.index.alphabet, Splitter::new(&pack.index.vocabulary));
        let by_id: FxHashMap<_, _> =
            entries.iter().map(|e| ((Some(&e.api[..]), &e.id), e)).collect();
        let (mut texts, mut names) = (Vec::new(), Vec::new());
        for record in pack.index.records.iter().filter(|record| record.path.len() <= MAX_LABELS) {
            let mut lesson = |text: &str| {
                let words = splitter.words(text).into_iter().take(MAX_WORDS).collect_vec();
                (!words.is_empty()).then(|| Lesson { words, path: record.path.clone() })
            };
            let entry = by_id.get(&(alphabet.api(record.api()), &record.id));
            texts.extend(entry.iter().flat_map(|entry| entry.texts()).filter_map(&mut lesson));
            // Nobody types a logical form.
            names.extend(
                Some(alphabet.name(record.tokens()))
                    .filter(|name| !is_symbol(name))
                    .and_then(|name| lesson(&name)),
            );
        }
        Self { texts, names }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Lexicon {
    /// The embedding of each word, and of each label. The first is that of the rare.
    words: Vec<u32>,
    labels: Vec<u32>,
    /// Model 1 the other way: its words are labels, and its labels are words plus one.
    reverse: Model1,
}

fn embeddings(size: usize, occurrences: impl Iterator<Item = usize>) -> Vec<u32> {
    let (counts, mut next) = (occurrences.counts(), 1..);
    let is_common = |at: usize| counts.get(&at).is_some_and(|&count| count > RARE);
    (0..size).map(|at| is_common(at).then(|| next.next()).flatten().unwrap_or(0)).collect()
}

impl Lexicon {
    pub fn learn(pack: &Pack, Lessons { texts, names }: &Lessons) -> Self {
        let lessons = texts.iter().chain(names);
        let (forward, labels) = (&pack.index.model1, pack.index.alphabet.size());
        let pair = |Lesson { words, path }: &Lesson| Pair {
            x: path[1..path.len() - 1].iter().map(|&label| label as usize).collect(),
            z: words.iter().map(|&word| word as Label + 1).collect(),
            api: None,
        };
        let names =
            forward.rows.iter().map(|row| row.names.iter().map(|name| name.0 as usize).collect());
        let names = [Vec::new()].into_iter().chain(names).collect_vec();
        // NULL stands before the start of a path.
        let paths = lessons.clone().flat_map(|lesson| lesson.path.iter().chain(&[NULL]));
        Self {
            words: embeddings(
                forward.rows.len(),
                lessons.clone().flat_map(|lesson| &lesson.words).copied(),
            ),
            labels: embeddings(labels, paths.map(|&label| label as usize)),
            reverse: Model1::train(&texts.iter().map(pair).collect_vec(), labels, &names),
        }
    }

    pub fn fits(&self, pack: &Pack) -> bool {
        let (words, labels) = (pack.index.vocabulary.size(), pack.index.alphabet.size());
        (self.words.len(), self.labels.len()) == (words, labels)
            && self.reverse.is_sound(labels, words + 1)
    }

    /// How many embeddings of words there are, and of labels.
    pub fn sizes(&self) -> [usize; 2] {
        [&self.words, &self.labels].map(|all| all.iter().max().map_or(1, |&last| last as usize + 1))
    }

    pub fn text(&self, words: &[Word]) -> Vec<usize> {
        words.iter().map(|&word| self.words[word] as usize).collect()
    }

    pub fn label(&self, label: Label) -> usize {
        self.labels[label as usize] as usize
    }

    /// Adds these labels after one row of a step, whose text is padded to `width`.
    pub fn offer(
        &self,
        choices: &mut Choices,
        row: usize,
        labels: &[Label],
        words: &[Word],
        width: usize,
    ) {
        for &label in labels {
            choices.rows.push(row);
            choices.labels.push(self.label(label));
            let (words, names) = (
                words.iter().map(|&word| word as Label + 1),
                &self.reverse.rows[label as usize].names,
            );
            let copy = |word| if names.iter().any(|name| name.0 == word) { 0.0 } else { -1e4 };
            let translations = words.clone().map(|word| self.reverse.t(label as usize, word));
            choices.translations.extend(translations.pad_using(width, |_| 0.0));
            choices.copies.extend(words.map(copy).pad_using(width, |_| -1e4));
        }
    }
}
