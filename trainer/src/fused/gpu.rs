//! The library's recurrence and additive attention for a GPU, with their gradients.

use burn::{
    backend::{Autodiff, Cube, tensor::FloatTensor},
    nn::Linear,
    tensor::Tensor,
};
use itertools::Itertools;
use showtell::training::{
    Attended, Composed, Encoded, Kernels, Lstm, Run, Sequences, State,
    gpu::{Additive, Inputs, Operands, Recurrence},
};

use super::node;

const ON_A_GPU: &str = "it is on a GPU";

/// For tensors on a GPU, with autodiff.
pub struct Fused;

fn primitive(tensor: Tensor<2>) -> FloatTensor<Cube> {
    tensor.try_into_primitive::<Cube>().expect(ON_A_GPU)
}

fn tracked(tensor: Tensor<2>) -> FloatTensor<Autodiff<Cube>> {
    tensor.try_into_primitive::<Autodiff<Cube>>().expect(ON_A_GPU)
}

fn run_attention(
    additive: Additive,
    inputs: Vec<FloatTensor<Cube>>,
) -> (FloatTensor<Cube>, node::Gradient<Cube>) {
    let operands = inputs.into_iter().map(Tensor::from_primitive::<Cube>);
    let operands: Operands = operands.collect_array().expect("`attend` gave them all");
    let result = additive.forward(&operands);
    let output = primitive(result.clone());
    let gradient = move |d_result| {
        let all = additive.backward(&operands, &result, &Tensor::from_primitive::<Cube>(d_result));
        all.map(primitive).into()
    };
    (output, Box::new(gradient))
}

fn run_recurrence(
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
        let (sizes, inputs) = (recurrence.sizes, inputs.into_iter().map(tracked).collect_vec());
        let result = node::apply::<Cube>(&inputs, |inputs| run_recurrence(recurrence, inputs));
        sizes.unpack(Tensor::from_primitive::<Autodiff<Cube>>(result))
    }

    fn attend(
        &self,
        energy: &Linear,
        queries: Tensor<2>,
        keys: Tensor<2>,
        over: &Encoded,
    ) -> Attended {
        let Some(additive) = Additive::new(&queries, over) else {
            return Composed.attend(energy, queries, keys, over);
        };
        let states = over.states.clone().flatten(0, 1);
        let inputs = [queries, keys, states, Additive::weights(energy)].map(tracked);
        let result = node::apply::<Cube>(&inputs, |inputs| run_attention(additive.clone(), inputs));
        additive.unpack(Tensor::from_primitive::<Autodiff<Cube>>(result))
    }
}

#[cfg(test)]
mod tests {
    use burn::{
        module::Param,
        tensor::{Distribution, TensorData},
    };
    use pollster::block_on;
    use showtell::{
        Backend,
        training::{gpu, open, read},
    };

    use super::*;

    /// Each size is more than a workgroup has threads.
    const WIDTH: usize = 131;
    const KEY_SIZE: usize = 133;
    const STATE_SIZE: usize = 135;
    const LENGTHS: [usize; 3] = [WIDTH, 1, 7];
    const ROWS: usize = 2 * LENGTHS.len();

    /// The operands, and then a weight in the loss for each energy and each unit of a context.
    fn random_values() -> [TensorData; 7] {
        let (cpu, words) = (block_on(open(Backend::Cpu)).unwrap().device, LENGTHS.len() * WIDTH);
        cpu.seed(1);
        [
            [ROWS, KEY_SIZE],
            [words, KEY_SIZE],
            [words, STATE_SIZE],
            [KEY_SIZE, 1],
            [1, 1],
            [ROWS, WIDTH],
            [ROWS, STATE_SIZE],
        ]
        .map(|shape| Tensor::<2>::random(shape, Distribution::Uniform(-1.0, 1.0), &cpu).to_data())
    }

    /// The energies, the contexts and, if it `learns`, each operand's gradient.
    fn results(
        values: &[TensorData; 7],
        backend: Backend,
        kernels: &dyn Kernels,
        learns: bool,
    ) -> Vec<Vec<f32>> {
        let device = block_on(open(backend)).unwrap().device;
        let tensors = values.clone().map(|own| {
            let tensor = Tensor::<2>::from_data(own, &device);
            if learns { Tensor::from_inner(tensor).require_grad() } else { tensor }
        });
        let [queries, keys, states, weight, bias, per_energy, per_unit] = tensors.clone();
        let energy = Linear {
            weight: Param::initialized(Default::default(), weight),
            bias: Some(Param::initialized(Default::default(), bias.reshape([1]))),
        };
        let over = Encoded::new(states.reshape([LENGTHS.len(), WIDTH, STATE_SIZE]), LENGTHS.into());
        let Attended { energies, contexts } = kernels.attend(&energy, queries, keys, &over);
        let mut all = vec![energies.clone(), contexts.clone()];
        if learns {
            let gradients =
                ((energies * per_energy).sum() + (contexts * per_unit).sum()).backward();
            all.extend(tensors[..5].iter().map(|operand| operand.grad(&gradients).unwrap()));
        }
        all.into_iter().map(|tensor| block_on(read(tensor)).unwrap()).collect()
    }

    #[test]
    #[ignore = "needs a GPU or Mesa's software driver (Debian: mesa-vulkan-drivers)"]
    fn additive_attention_gives_the_composed_values_and_gradients() {
        let values = random_values();
        for (kernels, learns) in [(&gpu::Fused::default() as &dyn Kernels, false), (&Fused, true)] {
            let defined = results(&values, Backend::Cpu, &Composed, learns);
            let fused = results(&values, Backend::Gpu, kernels, learns);
            for (at, (defined, fused)) in defined.iter().zip_eq(fused).enumerate() {
                for (a, b) in defined.iter().zip_eq(fused) {
                    assert!((a - b).abs() <= 1e-3 * (1.0 + a.abs()), "result {at}: {a} and {b}");
                }
            }
        }
    }
}
