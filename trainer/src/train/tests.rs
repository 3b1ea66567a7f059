//! The fused kernels against the network's definition, through burn's autodiff.

use burn::tensor::{Device, Distribution, Tensor};
use clap::{Args, Command, FromArgMatches};
use itertools::Itertools;
use showtell::{
    fill::training::{Generator, Model, Settings, Variant, Vocabulary},
    training::{Composed, Kernels},
};

use super::{
    loss::{picking, writing},
    parameters,
};
use crate::{
    fused::Fused,
    lessons::{Mix, Source},
};

#[test]
fn fused_kernels_give_the_same_losses_and_gradients() {
    use Variant::*;
    let mix = Mix::from_arg_matches(
        &Mix::augment_args(Command::new("mix").arg(clap::arg!(--preset <NAME>)))
            .get_matches_from(["mix"]),
    )
    .unwrap();
    let (device, programs) = (Device::flex(), Vocabulary(Generator::vocabulary()));
    for variant in [Basic, AttentionA, AttentionB, AttentionC, Induction] {
        let vocabulary =
            if variant == Induction { Vocabulary::of_characters() } else { programs.clone() };
        let source = Source::new(&mix, &vocabulary, variant == Induction).unwrap();
        let step = source.steps("test", 1, [5, if variant == Induction { 0 } else { 2 }]).remove(0);
        // Not a multiple of the vectors' width, and with a judge that is not zero.
        let template = Model::new(
            &Settings { variant, hidden: 19, embedding: 5 },
            vocabulary.0.len(),
            &device,
        );
        device.seed(1);
        let random = |value: Tensor<2>| value.random_like(Distribution::Uniform(-0.5, 0.5));
        let values = parameters::values(&template).into_iter().map(random).collect_vec();
        let [composed, fused] = [&Composed as &dyn Kernels, &Fused].map(|kernels| {
            let model = parameters::with_values(&template, &values, true);
            let mut loss =
                writing(&model, kernels, &vocabulary, &step.lessons.iter().collect_vec());
            if variant != Induction {
                loss = loss
                    + picking(&model, kernels, &vocabulary, &step.contests.iter().collect_vec());
            }
            let mut all = parameters::gradients(&model, loss.backward());
            all.push(loss.inner().unsqueeze());
            all
        });
        for (at, (composed, fused)) in composed.into_iter().zip(fused).enumerate() {
            let largest = |tensor: Tensor<2>| -> f32 { tensor.abs().max().into_scalar() };
            let (error, size) = (largest(composed.clone() - fused), largest(composed));
            assert!(error <= 2e-3 * size + 1e-5, "{variant:?}, parameter {at}: {error} of {size}");
        }
    }
}
