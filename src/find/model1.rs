//! IBM Model 1: `p(x|z) = Π_i Σ_j t(x_i|z_j) / (|z|+1)^|x|`, where `z_0` is the NULL token.

use std::{collections::BTreeMap, iter::once};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{alphabet::NULL, table::Table, typing::Reading, vocabulary::Word};
use crate::search::Label;

const EM_ROUNDS: usize = 3;
/// How often each token is paired with itself, so that a name finds its call without a text.
const SELF_PAIRS: f32 = 3.0;
/// Dropping smaller counts halves the table.
const MIN_COUNT: f32 = 0.03;
/// Of a smoothed translation, the share that is the token's own name.
const OWN_SHARE: f32 = 0.5;
/// Added to a token's count, so that one or two texts are not taken for all that it can mean.
const SHRINKAGE: f32 = 10.0;

/// Added to the words of all texts, as in a small pack every word would seem a common one.
const UNSEEN: f32 = 5000.0;
/// When a query names an API, the links in that API's own texts count so many times more.
const OWN_API: f32 = 9.0;

/// A text, and the tokens that it translates.
pub struct Pair {
    pub x: Vec<Word>,
    pub z: Vec<Label>,
    /// Its API's identifier, if the model is to tell APIs apart.
    pub api: Option<Label>,
}

/// How `t` comes from the counts.
#[derive(Clone, Copy)]
pub enum Estimate {
    /// As in the paper.
    Plain,
    /// NULL gives words by their frequency. A token's own name has a fixed share, which training
    /// text would otherwise dilute: the better documented a call, the harder it would be to find.
    Smoothed,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Row {
    /// The expected links to each token, sorted.
    pub counts: Vec<(Label, f32)>,
    /// The tokens that are spelled with this word, and its share of each.
    pub names: Vec<(Label, f32)>,
    /// How often it occurs in texts.
    pub frequency: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Model1 {
    /// For each word.
    pub rows: Vec<Row>,
    /// For each label, the sum of its counts.
    pub totals: Vec<f32>,
    /// Each API's part of the counts, by its identifier.
    dialects: BTreeMap<Label, Dialect>,
}

/// A word's counts in all texts, and then in each dialect: most of a model's size.
#[derive(Serialize, Deserialize)]
pub struct Links(Vec<Vec<(Label, f32)>>);

/// Both lists are sorted.
#[derive(Debug, Default, Serialize, Deserialize)]
struct Dialect {
    counts: Vec<(Word, Label, f32)>,
    totals: Vec<(Label, f32)>,
}

impl Dialect {
    fn new(links: FxHashMap<(Word, Label), f32>) -> Self {
        let all = links.into_iter().map(|((word, token), count)| (word, token, count));
        let mut counts =
            all.sorted_unstable_by_key(|&(word, token, _)| (word, token)).collect_vec();
        let mut totals = BTreeMap::<Label, f32>::new();
        counts.iter().for_each(|&(_, token, count)| *totals.entry(token).or_default() += count);
        counts.retain(|&(_, token, count)| token != NULL && count >= MIN_COUNT);
        Self { counts, totals: totals.into_iter().collect() }
    }

    fn row(&self, word: Word) -> impl Iterator<Item = (Label, f32)> {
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
        let mut rows = (0..words).map(|_| Row::default()).collect_vec();
        for (label, name) in (0..).zip(names) {
            for &word in name.iter().unique() {
                rows[word].names.push((label, 1.0 / name.len() as f32));
            }
        }
        pairs.iter().flat_map(|pair| &pair.x).for_each(|&word| rows[word].frequency += 1);

        // The first round finds no counts, so there only a token's own name stands out.
        let (mut counts, mut totals) =
            (Vec::<FxHashMap<Label, f32>>::new(), vec![0.0; names.len()]);
        let (mut shares, mut dialects) = (Vec::new(), BTreeMap::<Label, FxHashMap<_, f32>>::new());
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
                        *dialects.entry(api).or_default().entry((word, token)).or_default() +=
                            share / sum;
                    }
                }
            }
        }
        for (row, counts) in rows.iter_mut().zip(counts) {
            let kept = counts.into_iter().filter(|&(_, count)| count >= MIN_COUNT);
            row.counts = kept.sorted_unstable_by_key(|&(token, _)| token).collect();
        }
        let dialects =
            dialects.into_iter().map(|(api, links)| (api, Dialect::new(links))).collect();
        Self { rows, totals: totals.into_iter().map(|total| total as f32).collect(), dialects }
    }

    /// Moves out each word's links.
    pub fn take_links(&mut self) -> Vec<Links> {
        let of_word = |(word, row): (Word, &mut Row)| {
            let dialects = self.dialects.values().map(|dialect| dialect.row(word).collect());
            Links(once(std::mem::take(&mut row.counts)).chain(dialects).collect())
        };
        let links = self.rows.iter_mut().enumerate().map(of_word).collect();
        self.dialects.values_mut().for_each(|dialect| dialect.counts.clear());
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
        for (Dialect { counts, .. }, own) in self.dialects.values_mut().zip(lists) {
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
            && self.dialects.values().all(|own| {
                own.totals.iter().all(fits)
                    && own.counts.iter().all(|&(_, token, count)| fits(&(token, count)))
            })
            && self.rows.iter().all(|row| row.counts.iter().chain(&row.names).all(fits))
    }

    /// The plain `t(word|token)`.
    #[cfg(feature = "network")]
    pub fn t(&self, word: Word, token: Label) -> f32 {
        let Row { counts, names, .. } = &self.rows[word];
        (value(counts, token) + SELF_PAIRS * value(names, token))
            / (self.totals[token as usize] + SELF_PAIRS)
    }

    /// The words of all texts. Each counts half a time more, so that none is impossible.
    pub fn tokens(&self) -> f32 {
        self.rows.iter().map(|row| row.frequency as f32 + 0.5).sum::<f32>() + UNSEEN
    }

    /// `tokens` is what [`Self::tokens`] gives.
    pub fn table(
        &self,
        x: &[Reading],
        estimate: Estimate,
        api: Option<Label>,
        tokens: f32,
    ) -> Table {
        let mut table = Table::new(x.len(), self.totals.len());
        let dialect = api.and_then(|api| self.dialects.get(&api));
        let (learned, extra, dialect) = match estimate {
            Estimate::Plain => (1.0, SELF_PAIRS, None),
            Estimate::Smoothed => {
                (1.0 - OWN_SHARE, SHRINKAGE * dialect.map_or(1.0, |_| 2.0), dialect)
            }
        };
        let total = |token: Label| {
            self.totals[token as usize]
                + dialect.map_or(0.0, |own| OWN_API * value(&own.totals, token))
        };
        for (i, reading) in x.iter().enumerate() {
            let mut frequency = 0.0;
            for &(word, weight) in reading {
                let (row, own) =
                    (&self.rows[word], dialect.into_iter().flat_map(|own| own.row(word)));
                for (token, count) in own
                    .map(|(token, count)| (token, OWN_API * count))
                    .chain(row.counts.iter().copied())
                {
                    *table.at(i, token) += weight * learned * count / (total(token) + extra);
                }
                for &(token, share) in &row.names {
                    let own = match estimate {
                        Estimate::Plain => SELF_PAIRS / (total(token) + SELF_PAIRS),
                        Estimate::Smoothed => OWN_SHARE,
                    };
                    *table.at(i, token) += weight * share * own;
                }
                frequency += weight * (row.frequency as f32 + 0.5);
            }
            *table.at(i, NULL) = match estimate {
                Estimate::Plain => table.at(i, NULL).max(MIN_COUNT / tokens),
                Estimate::Smoothed => frequency / tokens,
            };
        }
        table
    }
}
