//! IBM Model 1: `p(x|z) = Π_i Σ_j t(x_i|z_j) / (|z|+1)^|x|`, where `z_0` is the NULL token.

use std::iter::once;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::{alphabet::NULL, words::Word};
use crate::search::Label;

/// A text and the tokens that it translates.
pub struct Pair {
    pub x: Vec<Word>,
    pub z: Vec<Label>,
    /// How many times the pair counts.
    pub weight: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Model1 {
    /// For each word, `t(word|token)` of the tokens that it was seen with. NULL comes first.
    pub t: Vec<Vec<(Label, f32)>>,
}

impl Model1 {
    /// Expectation maximisation from a uniform start.
    pub fn train(pairs: &[Pair], words: usize, labels: usize, rounds: u32) -> Self {
        let mut t: Vec<FxHashMap<Label, f64>> = vec![FxHashMap::default(); words];
        for _ in 0..rounds {
            let mut counts: Vec<FxHashMap<Label, f64>> = vec![FxHashMap::default(); words];
            let mut totals = vec![0.0_f64; labels];
            for pair in pairs {
                let z = || once(NULL).chain(pair.z.iter().copied());
                for &word in &pair.x {
                    // Only the first round finds no value, and there all are equal.
                    let t_of = |token: Label| t[word].get(&token).copied().unwrap_or(1.0);
                    let sum: f64 = z().map(t_of).sum();
                    for token in z() {
                        let count = pair.weight * t_of(token) / sum;
                        *counts[word].entry(token).or_default() += count;
                        totals[token as usize] += count;
                    }
                }
            }
            for (&token, count) in counts.iter_mut().flatten() {
                *count /= totals[token as usize];
            }
            t = counts;
        }
        let sorted = |row: FxHashMap<Label, f64>| {
            let narrow = |(token, t): (Label, f64)| (token, (t as f32).max(f32::MIN_POSITIVE));
            let mut row: Vec<(Label, f32)> = row.into_iter().map(narrow).collect();
            row.sort_unstable_by_key(|&(token, _)| token);
            row
        };
        Self { t: t.into_iter().map(sorted).collect() }
    }

    /// Whether every index is in range, and every cost will be finite.
    pub fn is_sound(&self, words: usize, labels: usize) -> bool {
        let fits = |&(token, t): &(Label, f32)| {
            (token as usize) < labels && (f32::MIN_POSITIVE..=1.0).contains(&t)
        };
        self.t.len() == words
            && self.t.iter().all(|row| matches!(row[..], [(NULL, _), ..]) && row.iter().all(fits))
    }

    pub fn table(&self, x: &[Word], labels: usize) -> Table {
        let mut t = vec![0.0; labels * x.len()];
        for (i, &word) in x.iter().enumerate() {
            for &(token, value) in &self.t[word] {
                t[token as usize * x.len() + i] = value;
            }
        }
        Table { width: x.len(), t }
    }
}

/// The model for one text x, laid out densely so that scoring an edge reads one short row.
pub struct Table {
    /// |x|
    pub width: usize,
    t: Vec<f32>,
}

impl Table {
    /// `t(x_i|label)` for each i. It is zero for identifiers and `*end*`.
    pub fn row(&self, label: Label) -> &[f32] {
        &self.t[label as usize * self.width..][..self.width]
    }

    /// `-Σ_i ln(sums_i + t(x_i|label))`
    pub fn offer(&self, sums: &[f32], label: Label) -> f32 {
        // Logarithms are the slow part. Eight normal f32 factors cannot underflow an f64.
        let ln = |(sums, row): (&[f32], &[f32])| {
            sums.iter().zip(row).map(|(s, t)| f64::from(s + t)).product::<f64>().ln()
        };
        -sums.chunks(8).zip(self.row(label).chunks(8)).map(ln).sum::<f64>() as f32
    }

    /// `|x| ln(|z|+1)`
    pub fn normaliser(&self, tokens: usize) -> f32 {
        self.width as f32 * (tokens as f32 + 1.0).ln()
    }

    /// `-ln p(x|z)`
    pub fn cost(&self, z: &[Label]) -> f32 {
        let mut sums = vec![0.0; self.width];
        for &token in z {
            self.add(&mut sums, token);
        }
        self.offer(&sums, NULL) + self.normaliser(z.len())
    }

    pub fn add(&self, sums: &mut [f32], label: Label) {
        for (sum, t) in sums.iter_mut().zip(self.row(label)) {
            *sum += t;
        }
    }

    /// For each word, the posterior of its coming from NULL, then from each token of z.
    pub fn alignment(&self, z: &[Label]) -> Vec<Vec<f32>> {
        let posterior = |i: usize| -> Vec<f32> {
            let t = || once(&NULL).chain(z).map(|&token| self.row(token)[i]);
            let sum: f32 = t().sum();
            t().map(|t| t / sum).collect()
        };
        (0..self.width).map(posterior).collect()
    }
}
