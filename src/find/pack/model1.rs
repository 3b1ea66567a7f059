//! IBM Model 1: `p(x|z) = Π_i Σ_j t(x_i|z_j) / (|z|+1)^|x|`, where `z_0` is the NULL token.
//!
//! A pack stores the counts of links between words and tokens. `score::estimate` makes `t` of them.

use std::{collections::BTreeMap, iter::once};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::alphabet::NULL;
use crate::{find::text::vocabulary::Word, search::Label};

const EM_ROUNDS: usize = 3;
/// How often each token is paired with itself, so that a name finds its call without a text.
pub const SELF_PAIRS: f32 = 3.0;
/// Dropping smaller counts halves the model.
pub const MIN_COUNT: f32 = 0.03;
/// Added to the words of all texts, as in a small pack every word would seem a common one.
const UNSEEN: f32 = 5000.0;

/// A text, and the tokens that it translates.
pub struct Pair {
    pub x: Vec<Word>,
    pub z: Vec<Label>,
    /// Its API's identifier, if the model is to tell APIs apart.
    pub api: Option<Label>,
}

/// What is known of one word.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct WordCounts {
    /// The expected links to each token, sorted.
    pub counts: Vec<(Label, f32)>,
    /// The tokens that are spelled with this word, and its share of each.
    pub names: Vec<(Label, f32)>,
    /// How often it occurs in texts.
    pub frequency: u32,
}

impl WordCounts {
    /// Its frequency and a half, so that no word is impossible.
    pub fn occurrences(&self) -> f32 {
        self.frequency as f32 + 0.5
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Model1 {
    /// For each word.
    pub rows: Vec<WordCounts>,
    /// For each label, the sum of its counts.
    pub totals: Vec<f32>,
    /// Each API's part of the counts, by its identifier.
    pub by_api: BTreeMap<Label, ApiCounts>,
}

/// A word's counts in all texts, and then in those of each API: most of a model's size.
#[derive(Serialize, Deserialize)]
pub struct Links(Vec<Vec<(Label, f32)>>);

/// The counts from one API's texts alone. Both lists are sorted.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct ApiCounts {
    counts: Vec<(Word, Label, f32)>,
    totals: Vec<(Label, f32)>,
}

impl ApiCounts {
    fn new(links: FxHashMap<(Word, Label), f32>) -> Self {
        let all = links.into_iter().map(|((word, token), count)| (word, token, count));
        let mut counts =
            all.sorted_unstable_by_key(|&(word, token, _)| (word, token)).collect_vec();
        let mut totals = BTreeMap::<Label, f32>::new();
        counts.iter().for_each(|&(_, token, count)| *totals.entry(token).or_default() += count);
        counts.retain(|&(_, token, count)| token != NULL && count >= MIN_COUNT);
        Self { counts, totals: totals.into_iter().collect() }
    }

    pub fn total(&self, token: Label) -> f32 {
        value(&self.totals, token)
    }

    pub fn row(&self, word: Word) -> impl Iterator<Item = (Label, f32)> {
        let rest = &self.counts[self.counts.partition_point(|link| link.0 < word)..];
        rest.iter().take_while(move |link| link.0 == word).map(|&(_, token, count)| (token, count))
    }
}

fn is_count(count: &f32) -> bool {
    (0.0..1e12).contains(count)
}

fn value(row: &[(Label, f32)], label: Label) -> f32 {
    row.binary_search_by_key(&label, |&(own, _)| own).map_or(0.0, |at| row[at].1)
}

impl Model1 {
    /// Expectation maximisation. `names` holds the words that each label is spelled with.
    pub fn train(pairs: &[Pair], words: usize, names: &[Vec<Word>]) -> Self {
        let mut rows = (0..words).map(|_| WordCounts::default()).collect_vec();
        for (label, name) in (0..).zip(names) {
            for &word in name.iter().unique() {
                rows[word].names.push((label, 1.0 / name.len() as f32));
            }
        }
        pairs.iter().flat_map(|pair| &pair.x).for_each(|&word| rows[word].frequency += 1);

        // The first round finds no counts, so there only a token's own name stands out.
        let (mut counts, mut totals) =
            (Vec::<FxHashMap<Label, f32>>::new(), vec![0.0; names.len()]);
        let (mut shares, mut by_api) = (Vec::new(), BTreeMap::<Label, FxHashMap<_, f32>>::new());
        for round in 1..=EM_ROUNDS {
            let last = std::mem::replace(&mut counts, vec![FxHashMap::default(); words]);
            let last_totals = std::mem::replace(&mut totals, vec![0.0_f64; names.len()]);
            for (&word, Pair { z, api, .. }) in
                pairs.iter().flat_map(|pair| pair.x.iter().map(move |word| (word, pair)))
            {
                let z = || once(NULL).chain(z.iter().copied());
                let t = |token: Label| {
                    let count = last.get(word).map_or(1.0 / SELF_PAIRS, |row| row[&token]);
                    let own = SELF_PAIRS * value(&rows[word].names, token);
                    (count + own) / (last_totals[token as usize] as f32 + SELF_PAIRS)
                };
                shares.clear();
                shares.extend(z().map(t));
                let sum: f32 = shares.iter().sum();
                for (token, share) in z().zip(&shares) {
                    *counts[word].entry(token).or_default() += share / sum;
                    totals[token as usize] += f64::from(share / sum);
                    if let Some(api) = api.filter(|_| round == EM_ROUNDS) {
                        *by_api.entry(api).or_default().entry((word, token)).or_default() +=
                            share / sum;
                    }
                }
            }
        }
        for (row, counts) in rows.iter_mut().zip(counts) {
            let kept = counts.into_iter().filter(|&(_, count)| count >= MIN_COUNT);
            row.counts = kept.sorted_unstable_by_key(|&(token, _)| token).collect();
        }
        let by_api = by_api.into_iter().map(|(api, links)| (api, ApiCounts::new(links))).collect();
        Self { rows, totals: totals.into_iter().map(|total| total as f32).collect(), by_api }
    }

    /// Moves out each word's links.
    pub fn take_links(&mut self) -> Vec<Links> {
        let of_word = |(word, row): (Word, &mut WordCounts)| {
            let by_api = self.by_api.values().map(|own| own.row(word).collect());
            Links(once(std::mem::take(&mut row.counts)).chain(by_api).collect())
        };
        let links = self.rows.iter_mut().enumerate().map(of_word).collect();
        self.by_api.values_mut().for_each(|own| own.counts.clear());
        links
    }

    /// Puts a word's links back. `None` if they cannot be this model's.
    pub fn put_links(&mut self, word: Word, Links(lists): Links) -> Option<()> {
        let fits = |(token, count): &(Label, f32)| {
            (*token as usize) < self.totals.len() && is_count(count)
        };
        lists.iter().flatten().all(fits).then_some(())?;
        let mut lists = lists.into_iter();
        self.rows[word].counts = lists.next()?;
        for (ApiCounts { counts, .. }, own) in self.by_api.values_mut().zip(lists) {
            let at = counts.partition_point(|link| link.0 < word);
            counts.splice(at..at, own.into_iter().map(|(token, count)| (word, token, count)));
        }
        Some(())
    }

    /// Whether every index is in range, and every cost will be finite.
    pub fn is_sound(&self, words: usize, labels: usize) -> bool {
        let fits = |(token, count): &(Label, f32)| (*token as usize) < labels && is_count(count);
        (self.rows.len(), self.totals.len()) == (words, labels)
            && self.totals.iter().all(is_count)
            && self.by_api.values().all(|own| {
                own.totals.iter().all(fits)
                    && own.counts.iter().all(|&(_, token, count)| fits(&(token, count)))
            })
            && self.rows.iter().all(|row| row.counts.iter().chain(&row.names).all(fits))
    }

    /// The plain `t(word|token)`.
    #[cfg(feature = "network")]
    pub fn t(&self, word: Word, token: Label) -> f32 {
        let WordCounts { counts, names, .. } = &self.rows[word];
        (value(counts, token) + SELF_PAIRS * value(names, token))
            / (self.totals[token as usize] + SELF_PAIRS)
    }

    /// The smoothed number of words in all texts.
    pub fn word_total(&self) -> f32 {
        self.rows.iter().map(WordCounts::occurrences).sum::<f32>() + UNSEEN
    }
}
