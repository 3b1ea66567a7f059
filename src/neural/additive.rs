//! Additive attention (Bahdanau et al., 2015), as Find's decoder uses it.
//!
//! In the shapes, N is texts, K the queries of each, T words, A the size of a key and D that of a state.

use burn::{
    nn::Linear,
    tensor::{Tensor, activation::softmax},
};

use super::lstm::{Encoded, tanh};

/// What each query made of its text.
pub struct Attended {
    /// `[N × K, T]`, before the softmax.
    pub energies: Tensor<2>,
    /// `[N × K, D]`: the text's states, weighted by the softmax.
    pub contexts: Tensor<2>,
}

/// The definition, in burn's own operations. See [`super::kernels::Kernels::attend`].
pub(super) fn compose(
    energy: &Linear,
    queries: Tensor<2>,
    keys: Tensor<2>,
    over: &Encoded,
) -> Attended {
    let ([rows, size], n, width) = (queries.dims(), over.lengths.len(), over.width());
    let sums = keys.reshape([n, 1, width, size]) + queries.reshape([n, rows / n, 1, size]); // [N, K, T, A]
    let energies = energy.forward(tanh(sums).reshape([rows * width, size])); // [N × K × T, 1]
    let energies = energies.reshape([n, rows / n, width]) + over.padding.clone(); // [N, K, T]
    let contexts = softmax(energies.clone(), 2).matmul(over.states.clone()); // [N, K, D]
    Attended { energies: energies.flatten(0, 1), contexts: contexts.flatten(0, 1) }
}
