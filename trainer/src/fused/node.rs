//! Makes a kernel with its own gradient one node of burn's autodiff.

use std::fmt;

use burn::backend::{
    Autodiff, Backend,
    autodiff::{
        checkpoint::{base::Checkpointer, strategy::NoCheckpointing},
        grads::Gradients,
        ops::{Backward, Ops, OpsKind},
    },
    tensor::FloatTensor,
};
use itertools::izip;

/// burn wants a constant number of inputs. The last of fewer is named again, and gets no more gradient.
const MAX_INPUTS: usize = 8;

/// From the gradient of the output, the gradient of each input.
pub type Gradient<B> = Box<dyn FnOnce(FloatTensor<B>) -> Vec<FloatTensor<B>> + Send>;

struct Node<B: Backend>(Gradient<B>);

impl<B: Backend> fmt::Debug for Node<B> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a fused kernel")
    }
}

impl<B: Backend> Backward<B, MAX_INPUTS> for Node<B> {
    type State = ();

    fn backward(self, ops: Ops<(), MAX_INPUTS>, all: &mut Gradients, _: &mut Checkpointer) {
        let gradients = self.0(all.consume::<B>(&ops.node));
        for (parent, gradient) in izip!(ops.parents, gradients) {
            if let Some(parent) = parent {
                all.register::<B>(parent.id, gradient);
            }
        }
    }
}

pub fn apply<B: Backend>(
    inputs: &[FloatTensor<Autodiff<B>>],
    kernel: impl FnOnce(Vec<FloatTensor<B>>) -> (FloatTensor<B>, Gradient<B>),
) -> FloatTensor<Autodiff<B>> {
    let nodes = std::array::from_fn(|at| inputs[at.min(inputs.len() - 1)].node());
    let (output, gradient) = kernel(inputs.iter().map(|input| input.primitive().clone()).collect());
    match Node::<B>(gradient).prepare::<NoCheckpointing>(nodes).compute_bound().stateful() {
        OpsKind::Tracked(node) => node.finish((), output),
        OpsKind::UnTracked(node) => node.finish(output),
    }
}
