//! Sums over very many rows, of which gradients are made.
//!
//! burn's kernels give each number of a result one thread, which walks all the rows. With a hundred
//! thousand rows and a small result, most of a GPU then idles. Here the rows are shared out first.

use std::{iter::repeat_n, ops::Range};

use burn::tensor::Tensor;
use itertools::Itertools;

use super::shader::{BLOCK, MAX_GROUPS, Shader, THREADS, blank};

/// One thread of a product walks so many rows.
const SPAN: usize = 256;

/// Some columns of a matrix, which are read where they lie.
#[derive(Clone)]
pub struct Columns<'a>(pub &'a Tensor<2>, pub Range<usize>);

impl<'a> Columns<'a> {
    pub fn all(matrix: &'a Tensor<2>) -> Self {
        Self(matrix, 0..matrix.dims()[1])
    }

    fn job(&self) -> [usize; 3] {
        [self.0.dims()[1], self.1.start, self.1.len()]
    }

    /// `[count, columns]`: each row is added to the row of the result that `targets` gives for it.
    pub fn totals(&self, targets: impl Iterator<Item = usize> + Clone, count: usize) -> Tensor<2> {
        // A counting sort of the rows by their targets.
        let mut bounds = vec![0; count + 1];
        targets.clone().for_each(|target| bounds[target + 1] += 1);
        (0..count).for_each(|target| bounds[target + 1] += bounds[target]);
        let (mut rows, mut next) = (vec![0; bounds[count]], bounds.clone());
        for (row, target) in targets.enumerate() {
            rows[next[target]] = row;
            next[target] += 1;
        }
        let job = [&self.job()[..], &[count], &bounds, &rows].concat();
        let result = blank([count, self.1.len()], self.0);
        let groups = (count * self.1.len()).div_ceil(THREADS);
        let down = groups.div_ceil(MAX_GROUPS);
        Shader::Totals.run([groups.div_ceil(down), down], &job, &[self.0, &result]);
        result
    }

    /// `[ranges, ours × theirs]`: these transposed times `other`, for the rows between each two `bounds`.
    pub fn products(&self, other: &Self, bounds: &[usize]) -> Tensor<2> {
        let (ranges, ours, theirs) = (bounds.len() - 1, self.1.len(), other.1.len());
        let (job, result) =
            ([&self.job(), &other.job(), bounds].concat(), blank([ranges, ours * theirs], self.0));
        let blocks = ours.div_ceil(BLOCK) * theirs.div_ceil(BLOCK);
        Shader::Products.run([blocks.div_ceil(THREADS), ranges], &job, &[self.0, other.0, &result]);
        result
    }

    /// `[1, ours × theirs]`: the same for all rows.
    pub fn product(&self, other: &Self) -> Tensor<2> {
        let rows = self.0.dims()[0];
        let span = SPAN.max(rows.div_ceil(MAX_GROUPS));
        let bounds = (0..rows).step_by(span).chain([rows]).collect_vec();
        let parts = self.products(other, &bounds);
        Columns::all(&parts).totals(repeat_n(0, bounds.len() - 1), 1)
    }
}
