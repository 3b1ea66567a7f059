//! Lists of numbered symbols, as tensors take them.

use burn::tensor::{Device, Int, Tensor, TensorData};
use itertools::Itertools;

pub fn indices(values: impl Iterator<Item = usize>, device: &Device) -> Tensor<1, Int> {
    let values = values.map(|value| value as i32).collect_vec();
    let length = values.len();
    Tensor::from_data(TensorData::new(values, [length]), device)
}

/// `[N, 1, T]`, to add to attention's scores: 0 on a sequence, and hugely negative past its end.
pub fn padding(lengths: &[usize], width: usize, device: &Device) -> Tensor<3> {
    let row = |&length: &usize| (0..width).map(move |at| if at < length { 0.0 } else { -1e4_f32 });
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

    pub fn reversed(&self) -> Self {
        Self(self.0.iter().map(|row| row.iter().rev().copied().collect()).collect())
    }

    /// Puts `[N, T, H]` outputs for the reversed sequences in the order of these.
    pub fn mirror(&self, outputs: Tensor<3>) -> Tensor<3> {
        let [n, width, hidden] = outputs.dims();
        let places = self.lengths().enumerate().flat_map(|(row, length)| {
            (0..length).rev().chain(length..width).map(move |at| row * width + at)
        });
        let places = indices(places, &outputs.device());
        outputs.reshape([n * width, hidden]).select(0, places).reshape([n, width, hidden])
    }
}
