//! Model 1 for one text x, laid out densely so that scoring an edge reads one short row.

use std::iter::once;

use smallvec::SmallVec;

use crate::{find::pack::alphabet::NULL, search::Label};

/// `t(x_i|label)`: how likely each label is to give each word of the query.
pub struct Translations {
    /// |x|
    pub width: usize,
    pub labels: usize,
    t: Vec<f32>,
}

impl Translations {
    pub fn new(width: usize, labels: usize) -> Self {
        Self { width, labels, t: vec![0.0; labels * width] }
    }

    /// `t(x_i|label)`. It must be above zero for NULL, and stay zero for identifiers and `*end*`.
    pub fn at(&mut self, i: usize, label: Label) -> &mut f32 {
        &mut self.t[label as usize * self.width + i]
    }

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
        let mut sums = SmallVec::<[f32; 32]>::from_elem(0.0, self.width);
        for &token in z {
            self.add(&mut sums, token);
        }
        self.offer(&sums, NULL) + self.normaliser(z.len())
    }

    /// What `lexical` has charged after each edge of z's path. The last also charges its length.
    pub fn running_costs(&self, z: &[Label]) -> Vec<f32> {
        let (mut sums, mut costs) = (vec![0.0; self.width], Vec::new());
        for &token in once(&NULL).chain(z) {
            costs.push(self.offer(&sums, token));
            self.add(&mut sums, token);
        }
        costs.push(self.cost(z));
        costs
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
