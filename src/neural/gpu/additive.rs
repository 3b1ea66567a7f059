//! Additive attention in one dispatch, and its gradient in another. A workgroup takes one query.
//!
//! The shapes are those of [`crate::neural::additive`].

use burn::{nn::Linear, tensor::Tensor};

use super::shader::{MAX_GROUPS, MAX_WIDTH, Shader, blank};
use crate::neural::{additive::Attended, lstm::Encoded};

/// The queries, the keys, the states as `[N × T, D]`, and [`Additive::weights`]. Or their gradients.
pub type Operands = [Tensor<2>; 4];

/// All that one use of the attention has besides its tensors.
#[derive(Clone)]
pub struct Additive {
    /// N × K
    rows: usize,
    width: usize,
    key_size: usize,
    state_size: usize,
    lengths: Vec<usize>,
}

impl Additive {
    /// `None` if it is too large for the kernel.
    pub fn new(queries: &Tensor<2>, over: &Encoded) -> Option<Self> {
        let ([rows, key_size], [_, width, state_size]) = (queries.dims(), over.states.dims());
        let fits = rows <= MAX_GROUPS && width <= MAX_WIDTH;
        fits.then(|| Self { rows, width, key_size, state_size, lengths: over.lengths.clone() })
    }

    /// `[A + 1, 1]`: the layer's weights and then its bias, as a shader may bind only eight buffers.
    pub fn weights(energy: &Linear) -> Tensor<2> {
        let bias = energy.bias.as_ref().expect("the energy's layer has a bias");
        Tensor::cat(vec![energy.weight.val(), bias.val().unsqueeze()], 0)
    }

    /// The `Job` of additive.wgsl.
    fn job(&self) -> Vec<usize> {
        let queries_each = self.rows / self.lengths.len();
        [&[queries_each, self.width, self.key_size, self.state_size], &self.lengths[..]].concat()
    }

    /// `[N × K, T + D]`: each query's energies, and beside them its context.
    pub fn forward(&self, [queries, keys, states, weights]: &Operands) -> Tensor<2> {
        let result = blank([self.rows, self.width + self.state_size], queries);
        let tensors = [queries, keys, states, weights, &result];
        Shader::AdditiveForward.run([self.rows, 1], &self.job(), &tensors);
        result
    }

    pub fn unpack(&self, result: Tensor<2>) -> Attended {
        Attended {
            energies: result.clone().narrow(1, 0, self.width),
            contexts: result.narrow(1, self.width, self.state_size),
        }
    }

    /// Workgroups cannot add into one number, so each writes its own share of every gradient, and
    /// the shares are summed here.
    pub fn backward(
        &self,
        operands: &Operands,
        result: &Tensor<2>,
        d_result: &Tensor<2>,
    ) -> Operands {
        let Self { rows, width, key_size, state_size, .. } = *self;
        let ([queries, keys, states, weights], n) = (operands, self.lengths.len());
        let sizes = [key_size, width * key_size, width * state_size, key_size + 1];
        let shares = blank([rows, sizes.iter().sum()], queries);
        let tensors = [queries, keys, states, weights, result, d_result, &shares];
        Shader::AdditiveBackward.run([rows, 1], &self.job(), &tensors);

        let part = |at: usize| shares.clone().narrow(1, sizes[..at].iter().sum(), sizes[at]);
        let by_text = |at: usize| part(at).reshape([n, rows / n, sizes[at]]).sum_dim(1);
        [
            part(0),
            by_text(1).reshape([n * width, key_size]),
            by_text(2).reshape([n * width, state_size]),
            part(3).sum_dim(0).reshape([key_size + 1, 1]),
        ]
    }
}
