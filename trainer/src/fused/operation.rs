//! Makes a kernel with its own gradient one node of burn's autodiff.

use std::fmt;

use burn::{
    backend::{
        Autodiff, Flex, TensorMetadata,
        autodiff::{
            checkpoint::{base::Checkpointer, strategy::NoCheckpointing},
            grads::Gradients,
            ops::{Backward, Ops, OpsKind},
        },
        tensor::FloatTensor,
    },
    tensor::{Shape, Tensor, TensorData},
};
use itertools::{Itertools, izip};

/// burn wants a constant number of inputs. The last of fewer is named again, and gets no more gradient.
const MAX_INPUTS: usize = 8;

/// From the inputs and the gradient of the output, the gradient of each input.
pub type Gradient = Box<dyn FnOnce(&[&[f32]], &[f32]) -> Vec<Vec<f32>> + Send>;

struct Node {
    inputs: Vec<FloatTensor<Flex>>,
    gradient: Gradient,
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a fused kernel")
    }
}

fn values(tensor: &FloatTensor<Flex>) -> &[f32] {
    tensor.as_slice().expect("it was made contiguous")
}

fn tensor(values: Vec<f32>, shape: impl Into<Shape>) -> FloatTensor<Flex> {
    FloatTensor::<Flex>::from_data(TensorData::new(values, shape.into()))
}

impl Backward<Flex, MAX_INPUTS> for Node {
    type State = ();

    fn backward(self, ops: Ops<(), MAX_INPUTS>, all: &mut Gradients, _: &mut Checkpointer) {
        let output = all.consume::<Flex>(&ops.node).to_contiguous();
        let gradients =
            (self.gradient)(&self.inputs.iter().map(values).collect_vec(), values(&output));
        for (parent, input, gradient) in izip!(ops.parents, &self.inputs, gradients) {
            if let Some(parent) = parent {
                all.register::<Flex>(parent.id, tensor(gradient, input.shape()));
            }
        }
    }
}

/// The inputs are on the CPU, with autodiff. The kernel's output has rows of `width`.
pub fn apply(
    inputs: Vec<Tensor<2>>,
    width: usize,
    kernel: impl FnOnce(&[&[f32]]) -> (Vec<f32>, Gradient),
) -> Tensor<2> {
    let primitive =
        |input: Tensor<2>| input.try_into_primitive::<Autodiff<Flex>>().expect("it is on the CPU");
    let tracked = inputs.into_iter().map(primitive).collect_vec();
    let nodes = std::array::from_fn(|at| tracked[at.min(tracked.len() - 1)].node());
    let inputs = tracked.iter().map(|input| input.primitive().to_contiguous()).collect_vec();
    let (output, gradient) = kernel(&inputs.iter().map(values).collect_vec());
    let shape = [output.len() / width, width];
    let output = tensor(output, shape);
    let output = match (Node { inputs, gradient })
        .prepare::<NoCheckpointing>(nodes)
        .compute_bound()
        .stateful()
    {
        OpsKind::Tracked(node) => node.finish((), output),
        OpsKind::UnTracked(node) => node.finish(output),
    };
    Tensor::from_primitive::<Autodiff<Flex>>(output)
}
