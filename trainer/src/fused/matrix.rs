//! Products of matrices that lie inside wider ones.

use std::ops::Range;

/// Some columns of row-major `values`, or their transpose.
#[derive(Clone, Copy)]
pub struct View<'a> {
    values: &'a [f32],
    shape: [usize; 2],
    strides: [usize; 2],
}

impl<'a> View<'a> {
    pub fn new(values: &'a [f32], width: usize) -> Self {
        Self { values, shape: [values.len() / width, width], strides: [width, 1] }
    }

    pub fn columns(self, range: Range<usize>) -> Self {
        assert!(range.end <= self.shape[1]);
        Self {
            values: &self.values[range.start * self.strides[1]..],
            shape: [self.shape[0], range.len()],
            ..self
        }
    }

    pub fn transposed(self) -> Self {
        let ([rows, columns], [down, across]) = (self.shape, self.strides);
        Self { shape: [columns, rows], strides: [across, down], ..self }
    }

    pub fn to_vec(self) -> Vec<f32> {
        let mut values = Vec::with_capacity(self.shape[0] * self.shape[1]);
        for row in 0..self.shape[0] {
            values.extend(
                self.values[row * self.strides[0]..]
                    .iter()
                    .step_by(self.strides[1])
                    .take(self.shape[1]),
            );
        }
        values
    }

    /// Adds `self × other` to `sum`, whose rows are `width` long, from column `start` on.
    pub fn add_product(self, other: View, sum: &mut [f32], width: usize, start: usize) {
        let ([m, k], [rows, n]) = (self.shape, other.shape);
        assert!(k == rows && start + n <= width && m * width == sum.len());
        let ([a_down, a_across], [b_down, b_across]) =
            (self.strides.map(|s| s as isize), other.strides.map(|s| s as isize));
        let (a, b, sum) = (self.values.as_ptr(), other.values.as_ptr(), sum[start..].as_mut_ptr());
        // SAFETY: a view's shape lies within its values by construction, and the sum's by the assertion.
        #[rustfmt::skip]
        unsafe {
            gemm::gemm(
                m, n, k,
                sum, 1, width as isize, true,
                a, a_across, a_down,
                b, b_across, b_down,
                1.0, 1.0, false, false, false, gemm::Parallelism::None,
            );
        };
    }
}
