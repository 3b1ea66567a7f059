//! The library's recurrence for a GPU, with its gradient.

use burn::{
    backend::{Autodiff, Cube, tensor::FloatTensor},
    tensor::Tensor,
};
use itertools::Itertools;
use showtell::training::{
    Composed, Encoded, Kernels, Lstm, Run, Sequences, State,
    gpu::{Inputs, Recurrence},
};

use super::node;

const ON_A_GPU: &str = "it is on a GPU";

/// For tensors on a GPU, with autodiff.
pub struct Fused;

fn primitive(tensor: Tensor<2>) -> FloatTensor<Cube> {
    tensor.try_into_primitive::<Cube>().expect(ON_A_GPU)
}

fn forward(
    recurrence: Recurrence,
    inputs: Vec<FloatTensor<Cube>>,
) -> (FloatTensor<Cube>, node::Gradient<Cube>) {
    let inputs = Inputs::from_list(inputs.into_iter().map(Tensor::from_primitive::<Cube>));
    let (result, tape) = recurrence.forward(&inputs, true);
    let gradient = move |d_result| {
        let all = recurrence.backward(&inputs, &tape, &Tensor::from_primitive::<Cube>(d_result));
        all.into_list().into_iter().map(primitive).collect()
    };
    (primitive(result), Box::new(gradient))
}

impl Kernels for Fused {
    fn recur(
        &self,
        lstm: &Lstm,
        table: Tensor<2>,
        symbols: &Sequences,
        start: State,
        over: &[Encoded],
    ) -> Run {
        let Some(recurrence) = Recurrence::new(symbols, &start, over) else {
            return Composed.recur(lstm, table, symbols, start, over);
        };
        let inputs = Inputs::new(table, Recurrence::weights(lstm), start, over).into_list();
        let tracked =
            |input: Tensor<2>| input.try_into_primitive::<Autodiff<Cube>>().expect(ON_A_GPU);
        let (sizes, inputs) = (recurrence.sizes, inputs.into_iter().map(tracked).collect_vec());
        let result = node::apply::<Cube>(&inputs, |inputs| forward(recurrence, inputs));
        sizes.unpack(Tensor::from_primitive::<Autodiff<Cube>>(result))
    }
}
