//! A matrix at eight bits a number, with a scale for each row.

use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct Matrix {
    columns: usize,
    scales: Vec<f32>,
    values: Vec<i8>,
}

impl Matrix {
    pub fn new(values: &[f32], columns: usize) -> Self {
        let mut matrix =
            Self { columns, scales: Vec::new(), values: Vec::with_capacity(values.len()) };
        for row in values.chunks(columns) {
            let scale =
                row.iter().fold(f32::MIN_POSITIVE, |most, value| most.max(value.abs() / 127.0));
            matrix.scales.push(scale);
            matrix.values.extend(row.iter().map(|value| (value / scale).round() as i8));
        }
        matrix
    }

    /// `None` if its parts disagree.
    pub fn shape(&self) -> Option<[usize; 2]> {
        let is_whole = self.scales.len().checked_mul(self.columns) == Some(self.values.len());
        let is_sound =
            is_whole && !self.values.is_empty() && self.scales.iter().all(|s| s.is_finite());
        is_sound.then_some([self.scales.len(), self.columns])
    }

    fn codes(&self, row: usize) -> &[i8] {
        &self.values[row * self.columns..][..self.columns]
    }

    pub fn row(&self, row: usize) -> impl Iterator<Item = f32> {
        self.codes(row).iter().map(move |&code| f32::from(code) * self.scales[row])
    }

    /// Of one of its rows with the first of `other`.
    pub fn dot(&self, row: usize, other: &Self) -> f32 {
        let products =
            self.codes(row).iter().zip(other.codes(0)).map(|(&a, &b)| i32::from(a) * i32::from(b));
        products.sum::<i32>() as f32 * self.scales[row] * other.scales[0]
    }
}
