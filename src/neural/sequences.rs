//! Lists of numbered symbols, as tensors take them.

use burn::tensor::{Device, Int, Tensor, TensorData};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// An attention's score past the end of a sequence, which the softmax turns into nothing.
pub const NEVER: f32 = -1e4;

/// The logarithm of the softmax, for numbers that have been read back.
pub fn log_shares(scores: &[f32]) -> impl Iterator<Item = f32> {
    let most = scores.iter().copied().fold(f32::MIN, f32::max);
    let total = most + scores.iter().map(|score| (score - most).exp()).sum::<f32>().ln();
    scores.iter().map(move |score| score - total)
}

pub fn indices(values: impl Iterator<Item = usize>, device: &Device) -> Tensor<1, Int> {
    let values = values.map(|value| value as i32).collect_vec();
    let length = values.len();
    Tensor::from_data(TensorData::new(values, [length]), device)
}

/// `[N, 1, T]`, to add to attention's scores: 0 on a sequence, and hugely negative past its end.
pub fn padding(lengths: &[usize], width: usize, device: &Device) -> Tensor<3> {
    let row = |&length: &usize| (0..width).map(move |at| if at < length { 0.0 } else { NEVER });
    let values = lengths.iter().flat_map(row).collect();
    Tensor::from_data(TensorData::new(values, [lengths.len(), 1, width]), device)
}

pub struct Sequences(pub Vec<Vec<usize>>);

impl Sequences {
    pub fn lengths(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().map(Vec::len)
    }

    pub fn width(&self) -> usize {
        self.lengths().max().unwrap_or(0)
    }

    /// Step by step, with 0 past a sequence's end.
    pub fn by_step(&self) -> impl Iterator<Item = usize> {
        (0..self.width()).flat_map(|at| self.0.iter().map(move |row| *row.get(at).unwrap_or(&0)))
    }

    /// The symbols that occur, and the sequences with each symbol's place among those.
    pub fn renumbered(&self) -> (Vec<usize>, Self) {
        let used = self.0.iter().flatten().copied().unique().collect_vec();
        let places: FxHashMap<usize, usize> = used.iter().copied().zip(0..).collect();
        let renumber = |row: &Vec<usize>| row.iter().map(|symbol| places[symbol]).collect();
        (used, Self(self.0.iter().map(renumber).collect()))
    }

    pub fn reversed(&self) -> Self {
        Self(self.0.iter().map(|row| row.iter().rev().copied().collect()).collect())
    }

    /// For each of the `N × T` steps of these, its place among the steps of the reversed sequences.
    pub fn mirrored_places(&self, width: usize) -> Vec<usize> {
        let places = self.lengths().enumerate().flat_map(|(row, length)| {
            (0..length).rev().chain(length..width).map(move |at| row * width + at)
        });
        places.collect()
    }
}
