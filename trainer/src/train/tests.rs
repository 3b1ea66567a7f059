//! The fused kernels against the network's definition, through burn's autodiff.

use burn::tensor::{Distribution, Tensor};
use itertools::Itertools;
use pollster::block_on;
use showtell::{
    Backend,
    fill::training::{Model, Settings, Variant},
    training::{Composed, Kernels, open, read},
};

use super::{
    loss::{Written, picking},
    parameters,
};
use crate::{
    fused::for_learning,
    lessons::{Mix, Source, Step, vocabulary_of},
};

const VARIANTS: [Variant; 5] = [
    Variant::Basic,
    Variant::AttentionA,
    Variant::AttentionB,
    Variant::AttentionC,
    Variant::Induction,
];

struct Case {
    settings: Settings,
    source: Source,
    step: Step,
    values: Vec<Tensor<2>>,
}

impl Case {
    fn new(variant: Variant, hidden: usize) -> Self {
        let (is_induction, vocabulary) = (variant == Variant::Induction, vocabulary_of(variant));
        let source = Source::new(&Mix::default(), &vocabulary, is_induction).unwrap();
        let step = source.steps("test", 1, [5, if is_induction { 0 } else { 2 }]).remove(0);
        let settings = Settings { variant, hidden, embedding: 5 };
        let cpu = block_on(open(Backend::Cpu)).unwrap().device;
        let template = Model::new(&settings, vocabulary.0.len(), &cpu);
        // So that the judge is not zero.
        cpu.seed(1);
        let reach = 2.0 / (hidden as f64).sqrt();
        let random = |value: Tensor<2>| value.random_like(Distribution::Uniform(-reach, reach));
        let values = parameters::values(&template).into_iter().map(random).collect();
        Self { settings, source, step, values }
    }

    /// The sum of all the losses and, if it `learns`, each parameter's gradient.
    fn results(&self, backend: Backend, kernels: &dyn Kernels, learns: bool) -> Vec<Vec<f32>> {
        let (device, vocabulary) =
            (block_on(open(backend)).unwrap().device, &self.source.vocabulary);
        let values = self.values.iter().map(|own| Tensor::from_data(own.to_data(), &device));
        let template = Model::new(&self.settings, vocabulary.0.len(), &device);
        let model = parameters::with_values(&template, &values.collect_vec(), learns);
        let lessons = self.step.lessons.iter().collect_vec();
        let written = Written::new(&model, kernels, vocabulary, &lessons);
        let mut loss = written.pointing(kernels).into_iter().fold(written.writing(), |a, b| a + b);
        if !self.step.contests.is_empty() {
            loss = loss
                + picking(&model, kernels, vocabulary, &self.step.contests.iter().collect_vec());
        }
        let gradients = learns.then(|| parameters::gradients(&model, loss.backward()));
        let all = [loss.unsqueeze()].into_iter().chain(gradients.into_iter().flatten());
        all.map(|tensor| block_on(read(tensor)).unwrap()).collect()
    }

    fn agrees(&self, backend: Backend, kernels: &dyn Kernels, learns: bool) {
        let defined = self.results(Backend::Cpu, &Composed, learns);
        for (at, (defined, fused)) in
            defined.iter().zip_eq(self.results(backend, kernels, learns)).enumerate()
        {
            let size = defined.iter().fold(0.0, |most, value| value.abs().max(most));
            let error =
                defined.iter().zip_eq(fused).fold(0.0, |most, (a, b)| (a - b).abs().max(most));
            assert!(
                error <= 2e-3 * size + 1e-4,
                "{}, result {at}: {error} of {size}",
                self.settings
            );
        }
    }
}

/// Not a multiple of any vector's width.
const ODD: usize = 19;

#[test]
fn the_cpus_kernels_give_the_same_losses_and_gradients() {
    for variant in VARIANTS {
        Case::new(variant, ODD).agrees(Backend::Cpu, for_learning(Backend::Cpu), true);
    }
}

#[cfg(feature = "gpu")]
#[test]
#[ignore = "slow, and needs a GPU or Mesa's software driver (Debian: mesa-vulkan-drivers)"]
fn the_gpus_kernels_give_the_same_losses_and_gradients() {
    // At the shipped size burn cuts tensors without copying them. The last has more units than a
    // workgroup has threads.
    let large = [(Variant::AttentionB, 128), (Variant::AttentionB, 132)];
    for (variant, hidden) in VARIANTS.map(|variant| (variant, ODD)).into_iter().chain(large) {
        let case = Case::new(variant, hidden);
        case.agrees(Backend::Gpu, &showtell::training::gpu::Fused::default(), false);
        case.agrees(Backend::Gpu, for_learning(Backend::Gpu), true);
    }
}
