//! The library's kernels for a GPU, with their gradients.

use burn::{
    backend::{Autodiff, Cube, tensor::FloatTensor},
    nn::Linear,
    tensor::Tensor,
};
use itertools::Itertools;
use showtell::training::{
    Attended, Composed, Encoded, Kernels, Lstm, Run, Sequences, State,
    gpu::{Additive, Columns, Inputs, Operands, Recurrence},
};

use super::node;

const ON_A_GPU: &str = "it is on a GPU";
const ALL_GIVEN: &str = "a kernel gets the inputs that `fuse` was given";

/// For tensors on a GPU, with autodiff.
pub struct Fused;

fn primitive(tensor: Tensor<2>) -> FloatTensor<Cube> {
    tensor.try_into_primitive::<Cube>().expect(ON_A_GPU)
}

/// Runs `kernel` on the inputs without autodiff. It gives its result, and a function from the
/// gradient of that to the gradient of each input.
fn fuse<G: FnOnce(Tensor<2>) -> Vec<Tensor<2>> + Send + 'static>(
    inputs: impl IntoIterator<Item = Tensor<2>>,
    kernel: impl FnOnce(Vec<Tensor<2>>) -> (Tensor<2>, G),
) -> Tensor<2> {
    let tracked = |input: Tensor<2>| input.try_into_primitive::<Autodiff<Cube>>().expect(ON_A_GPU);
    let result = node::apply::<Cube>(&inputs.into_iter().map(tracked).collect_vec(), |inputs| {
        let (result, gradient) =
            kernel(inputs.into_iter().map(Tensor::from_primitive::<Cube>).collect());
        let gradient = |d_result| {
            gradient(Tensor::from_primitive::<Cube>(d_result)).into_iter().map(primitive).collect()
        };
        (primitive(result), Box::new(gradient))
    });
    Tensor::from_primitive::<Autodiff<Cube>>(result)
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
        let sizes = recurrence.sizes;
        sizes.unpack(fuse(inputs, |inputs| {
            let inputs = Inputs::from_list(inputs);
            let (result, tape) = recurrence.forward(&inputs, true);
            (result, move |d_result| recurrence.backward(&inputs, &tape, &d_result).into_list())
        }))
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
        additive.unpack(fuse([queries, keys, states, Additive::weights(energy)], |inputs| {
            let operands: Operands = inputs.into_iter().collect_array().expect(ALL_GIVEN);
            let (additive, result) = (additive.clone(), additive.forward(&operands));
            (result.clone(), move |d_result| {
                additive.backward(&operands, &result, &d_result).into()
            })
        }))
    }

    fn linear(&self, layer: &Linear, x: Tensor<2>) -> Tensor<2> {
        let Some(bias) = &layer.bias else { return layer.forward(x) };
        fuse([x, layer.weight.val(), bias.val().unsqueeze()], |inputs| {
            let [x, weight, bias] = inputs.into_iter().collect_array().expect(ALL_GIVEN);
            let result = x.clone().matmul(weight.clone()) + bias;
            let gradient = move |d_result: Tensor<2>| {
                let ones = Tensor::ones([x.dims()[0], 1], &x.device());
                let [d_weight, d_bias] =
                    [&x, &ones].map(|read| Columns::all(read).product(&Columns::all(&d_result)));
                let d_weight = d_weight.reshape(weight.dims());
                vec![d_result.matmul(weight.transpose()), d_weight, d_bias]
            };
            (result, gradient)
        })
    }

    fn select(&self, x: Tensor<2>, places: &[usize]) -> Tensor<2> {
        fuse([x], |inputs| {
            let [x] = inputs.into_iter().collect_array().expect(ALL_GIVEN);
            let (rows, targets) = (x.dims()[0], places.to_vec());
            let gradient =
                move |d_result| vec![Columns::all(&d_result).totals(targets.iter().copied(), rows)];
            (Composed.select(x, places), gradient)
        })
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
