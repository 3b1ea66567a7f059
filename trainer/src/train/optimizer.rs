//! burn's optimisers, with their state kept here so that a checkpoint loads on any device.

use burn::{
    optim::{AdamConfig, AdamState, AdaptiveMomentumState, AdjustLrFn, MuonConfig, Optimizer as _},
    tensor::Tensor,
};
use serde::{Deserialize, Serialize};

const MOMENTUM: f32 = 0.95;
/// Of the gradient's norm.
const CLIP: f32 = 1.0;
const WEIGHT_DECAY: f64 = 0.03;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Muon for the matrices between hidden states, and Adam for the rest
    Muon,
    Adam,
    /// The paper's: plain, with clipping
    Sgd,
}

pub struct Optimizer {
    pub method: Method,
    pub hidden: usize,
    pub steps: usize,
    /// For each parameter: Adam's two moments, Muon's one, or none yet.
    pub moments: Vec<Vec<Tensor<2>>>,
}

impl Optimizer {
    pub fn new(method: Method, hidden: usize) -> Self {
        Self { method, hidden, steps: 0, moments: Vec::new() }
    }

    fn update(
        &self,
        rate: f64,
        value: Tensor<2>,
        gradient: Tensor<2>,
        moments: &mut Vec<Tensor<2>>,
    ) -> Tensor<2> {
        let is_hidden = value.dims().iter().all(|size| size.is_multiple_of(self.hidden));
        match self.method {
            Method::Sgd => value - gradient * rate,
            Method::Muon if is_hidden => {
                let velocity = moments
                    .pop()
                    .map_or(gradient.clone(), |last| last * MOMENTUM + gradient.clone());
                moments.push(velocity.clone());
                let muon = MuonConfig::new().with_adjust_lr_fn(AdjustLrFn::MatchRmsAdamW).build();
                muon.step(
                    rate,
                    value * (1.0 - rate * WEIGHT_DECAY),
                    gradient + velocity * MOMENTUM,
                    None,
                )
                .0
            }
            Method::Muon | Method::Adam => {
                let state =
                    moments.pop().zip(moments.pop()).map(|(moment_2, moment_1)| AdamState {
                        momentum: AdaptiveMomentumState {
                            time: self.steps,
                            moment_1,
                            moment_2,
                            max_moment_2: None,
                        },
                    });
                let adam = AdamConfig::new().with_beta_2(0.99).with_epsilon(1e-8).build();
                let (value, state) = adam.step(rate, value, gradient, state);
                moments.extend(
                    state
                        .into_iter()
                        .flat_map(|state| [state.momentum.moment_1, state.momentum.moment_2]),
                );
                value
            }
        }
    }

    /// Reads nothing back from the device.
    pub fn step(
        &mut self,
        rate: f64,
        values: Vec<Tensor<2>>,
        gradients: Vec<Tensor<2>>,
    ) -> Vec<Tensor<2>> {
        let squares = gradients.iter().map(|gradient| (gradient.clone() * gradient.clone()).sum());
        let scale = (Tensor::cat(squares.collect(), 0).sum().sqrt() / CLIP)
            .clamp_min(1.0)
            .recip()
            .unsqueeze();
        let mut moments = std::mem::take(&mut self.moments);
        moments.resize(values.len(), Vec::new());
        let each = itertools::izip!(values, gradients, &mut moments);
        let values = each
            .map(|(value, gradient, moments)| {
                self.update(rate, value, gradient * scale.clone(), moments)
            })
            .collect();
        (self.moments, self.steps) = (moments, self.steps + 1);
        values
    }
}
