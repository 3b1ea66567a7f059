//! A kernel on plain numbers as an operation on the CPU's tensors.

use burn::{
    backend::{Autodiff, Flex, TensorMetadata, tensor::FloatTensor},
    tensor::{Shape, Tensor, TensorData},
};
use itertools::{Itertools, izip};

use super::node;

/// From the inputs and the gradient of the output, the gradient of each input.
pub type Gradient = Box<dyn FnOnce(&[&[f32]], &[f32]) -> Vec<Vec<f32>> + Send>;

fn values(tensor: &FloatTensor<Flex>) -> &[f32] {
    tensor.as_slice().expect("it was made contiguous")
}

fn tensor(values: Vec<f32>, shape: impl Into<Shape>) -> FloatTensor<Flex> {
    FloatTensor::<Flex>::from_data(TensorData::new(values, shape.into()))
}

fn on_tensors(inputs: Vec<FloatTensor<Flex>>, gradient: Gradient) -> node::Gradient<Flex> {
    Box::new(move |d_output| {
        let all =
            gradient(&inputs.iter().map(values).collect_vec(), values(&d_output.to_contiguous()));
        izip!(all, &inputs).map(|(own, input)| tensor(own, input.shape())).collect()
    })
}

/// The inputs are on the CPU, with autodiff. The kernel's output has rows of `width`.
pub fn apply(
    inputs: Vec<Tensor<2>>,
    width: usize,
    kernel: impl FnOnce(&[&[f32]]) -> (Vec<f32>, Gradient),
) -> Tensor<2> {
    let primitive =
        |input: Tensor<2>| input.try_into_primitive::<Autodiff<Flex>>().expect("it is on the CPU");
    let output = node::apply::<Flex>(&inputs.into_iter().map(primitive).collect_vec(), |inputs| {
        let inputs = inputs.iter().map(|input| input.to_contiguous()).collect_vec();
        let (output, gradient) = kernel(&inputs.iter().map(values).collect_vec());
        let shape = [output.len() / width, width];
        (tensor(output, shape), on_tensors(inputs, gradient))
    });
    Tensor::from_primitive::<Autodiff<Flex>>(output)
}
