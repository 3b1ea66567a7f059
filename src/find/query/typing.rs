//! Reads a query as people type it: a word may be unfinished, or hold a slip.

use std::cmp::Reverse;

use itertools::Itertools;
use strsim::osa_distance;

use crate::find::{
    pack::index::Index,
    text::{
        asking::without_asking,
        vocabulary::{Query, Vocabulary, Word},
        words::{is_unspaced, split, stem},
    },
};

/// The words that one typed word may stand for, each with its weight.
pub type Guesses = Vec<(Word, f32)>;

const MAX_GUESSES: usize = 12;
/// A text with more unknown words is no typing.
const MAX_GUESSED: usize = 8;
/// The weight of another word, when the last one typed is known as it stands.
const UNFINISHED: f32 = 0.05;
/// A word may hold one slip from the first length, and two from the second.
const SLIPS_FROM: [usize; 2] = [4, 9];

/// A query as it was understood. The lists have an item for each of its known words.
pub struct Typed {
    pub query: Query,
    pub guesses: Vec<Guesses>,
    /// Whether the word is unknown as it stands, and begins no known one.
    pub is_corrected: Vec<bool>,
}

/// The known words that it is with two neighbouring letters swapped. A stemmer makes little of
/// such a word, so it may be far from its own stem.
fn unswapped(vocabulary: &Vocabulary, typed: &str) -> Vec<Word> {
    let letters = typed.chars().collect_vec();
    let swap = |at: usize| {
        let mut letters = letters.clone();
        letters.swap(at - 1, at);
        vocabulary.number(&String::from_iter(letters))
    };
    (1..letters.len()).filter(|_| letters.len() >= SLIPS_FROM[0]).filter_map(swap).collect()
}

/// The stems that begin with it. Failing those, one that it runs past, as `creati` does `creat`.
fn completions(stems: &[String], typed: &str) -> Vec<Word> {
    let first = stems.partition_point(|stem| stem.as_str() < typed);
    let longer = (first..stems.len()).take_while(|&at| stems[at].starts_with(typed)).collect_vec();
    let cuts = typed.char_indices().skip(4).collect_vec().into_iter().rev().take(3);
    let mut shorter = cuts.filter_map(|(at, _)| stems.binary_search(&typed[..at].into()).ok());
    if longer.is_empty() { Vec::from_iter(shorter.next()) } else { longer }
}

/// The nearest stems, if they are near enough.
fn corrections(stems: &[String], typed: &str) -> Vec<Word> {
    let slips = SLIPS_FROM.iter().filter(|&&from| typed.chars().count() >= from).count();
    if slips == 0 {
        return Vec::new();
    }
    let letters = |word: &str| word.chars().fold(0_u32, |set, c| set | 1 << (c as u32 % 32));
    let mut near = Vec::new();
    for form in [typed.to_owned(), stem(typed)].into_iter().dedup() {
        let (own, length) = (letters(&form), form.chars().count());
        // A slip changes the length by at most one, and the set of letters by two.
        let may_be = |stem: &String| {
            stem.chars().count().abs_diff(length) <= slips
                && (letters(stem) ^ own).count_ones() as usize <= 2 * slips
        };
        near.extend(stems.iter().positions(may_be).map(|at| (osa_distance(&form, &stems[at]), at)));
    }
    let nearest = near.into_iter().filter(|near| near.0 <= slips).min_set_by_key(|near| near.0);
    nearest.into_iter().map(|(_, word)| word).collect()
}

pub fn read(Index { vocabulary, model1, .. }: &Index, text: &str) -> Typed {
    let mut is_corrected = Vec::new();
    let (mut query, mut guesses, mut guessed) = (Query::default(), Vec::new(), 0);
    let text = without_asking(text);
    let subwords = split(&text).flat_map(|word| vocabulary.subwords(word)).collect_vec();
    let open = text.ends_with(char::is_alphanumeric).then(|| subwords.len().saturating_sub(1));
    for (at, subword) in subwords.into_iter().enumerate() {
        let (known, is_open) = (vocabulary.number(&subword), open == Some(at));
        guessed += usize::from(known.is_none());
        let (mut others, mut is_slip) = (Vec::new(), false);
        if !is_unspaced(&subword) && (is_open || known.is_none() && guessed <= MAX_GUESSED) {
            if subword.chars().count() >= if is_open { 2 } else { 3 } {
                others = completions(&vocabulary.stems, &subword);
            }
            if known.is_none() {
                is_slip = others.is_empty();
                let swaps = unswapped(vocabulary, &subword);
                others.extend(if swaps.is_empty() {
                    corrections(&vocabulary.stems, &subword)
                } else {
                    swaps
                });
            }
        }
        let others = others.into_iter().unique().filter(|&word| Some(word) != known);
        let likeliest = others.sorted_by_key(|&word| Reverse(model1.rows[word].frequency));
        let weight = if known.is_some() { UNFINISHED } else { 1.0 };
        let others = likeliest.take(MAX_GUESSES).map(|word| (word, weight));
        let meant = known.map(|word| (word, 1.0)).into_iter().chain(others).collect_vec();
        if let Some(&(word, _)) = meant.first() {
            query.words.push(word);
            query.known.push(subword);
            guesses.push(meant);
            is_corrected.push(is_slip);
        } else {
            query.unknown.push(subword);
        }
    }
    Typed { query, guesses, is_corrected }
}
