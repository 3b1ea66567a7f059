//! The weights file: settings, vocabulary, a card, the numbers, and a known answer.

use std::collections::BTreeMap;

use burn::{
    module::{Module, ModuleMapper, ModuleVisitor, Param},
    tensor::{Device, Tensor, TensorData},
};
use half::f16;
use serde::{Deserialize, Serialize};

use super::{
    device::read,
    encoding::Vocabulary,
    lstm::Composed,
    model::{Model, Settings, Variant},
};
use crate::{
    FormatError,
    container::Container,
    fill::{Error, Example},
};

const CONTAINER: Container = Container { kind: "weights", magic: *b"SHOWFILL", version: 1 };
const MAX_SIZE: usize = 4096;
/// How far a device's results may lie from the known answer.
const TOLERANCE: f32 = 0.05;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Precision {
    /// For a checkpoint.
    Single,
    /// For use.
    Half,
}

#[derive(Serialize, Deserialize)]
pub struct Weights {
    pub settings: Settings,
    pub vocabulary: Vocabulary,
    /// How they were made and how they measure, for people.
    pub card: BTreeMap<String, String>,
    precision: Precision,
    /// The little-endian bytes of each parameter, in the model's order.
    parameters: Vec<Vec<u8>>,
    /// The results of the probe, from the device that made the file.
    known: Vec<f32>,
}

struct Collect(Vec<Vec<f32>>);

impl ModuleVisitor for Collect {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        self.0.push(param.val().into_data().iter::<f32>().collect());
    }
}

struct Restore<'a> {
    parameters: std::slice::Iter<'a, Vec<u8>>,
    precision: Precision,
    device: &'a Device,
    is_whole: bool,
}

impl ModuleMapper for Restore<'_> {
    fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
        let bytes = self.parameters.next().map_or(&[][..], Vec::as_slice);
        let values: Vec<f32> = match self.precision {
            Precision::Single => {
                bytes.as_chunks().0.iter().map(|&b| f32::from_le_bytes(b)).collect()
            }
            Precision::Half => {
                bytes.as_chunks().0.iter().map(|&b| f16::from_le_bytes(b).to_f32()).collect()
            }
        };
        let shape = param.lazy_shape();
        self.is_whole &=
            values.len() == shape.num_elements() && values.iter().all(|value| value.is_finite());
        if self.is_whole {
            Param::from_data(TensorData::new(values, shape), self.device)
        } else {
            param
        }
    }
}

/// Runs every part of the network on two tiny examples.
async fn probe(model: &Model, weights: &Weights) -> Result<Vec<f32>, Error> {
    let examples = [Example::new(["A 1"], "1."), Example::new(["b2"], "2")];
    let mut memory = model.encode(&Composed, &[examples.iter().collect()]);
    if weights.settings.variant == Variant::Induction {
        memory = model.ask(&Composed, &memory, &[&examples[0].inputs]);
    }
    let last = weights.vocabulary.0.len() - 1;
    let programs = weights.vocabulary.batch(vec![vec![vec![0, last], vec![last / 2, last / 3]]]);
    let forced = model.force(&Composed, &memory, &programs);
    read(Tensor::cat(vec![forced.costs, forced.verdicts], 0)).await
}

impl Weights {
    /// Reads the model back from its device, so not for a browser.
    pub async fn new(
        model: &Model,
        settings: &Settings,
        vocabulary: &Vocabulary,
        precision: Precision,
    ) -> Result<Self, Error> {
        let mut collected = Collect(Vec::new());
        model.visit(&mut collected);
        let bytes = |values: Vec<f32>| match precision {
            Precision::Single => values.into_iter().flat_map(f32::to_le_bytes).collect(),
            Precision::Half => {
                values.into_iter().flat_map(|value| f16::from_f32(value).to_le_bytes()).collect()
            }
        };
        let (settings, vocabulary, parameters) =
            (settings.clone(), vocabulary.clone(), collected.0.into_iter().map(bytes).collect());
        let mut weights = Self {
            settings,
            vocabulary,
            card: BTreeMap::new(),
            precision,
            parameters,
            known: Vec::new(),
        };
        weights.known = probe(&weights.model(&model.devices()[0])?, &weights).await?;
        Ok(weights)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        CONTAINER.seal(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let weights: Self = CONTAINER.open(bytes)?;
        let sizes = [weights.settings.hidden, weights.settings.embedding];
        let names = &weights.vocabulary.0;
        let is_sound = sizes.iter().all(|size| (1..=MAX_SIZE).contains(size))
            && !names.is_empty()
            && names.is_sorted();
        is_sound.then_some(weights).ok_or(CONTAINER.damaged())
    }

    pub fn model(&self, device: &Device) -> Result<Model, FormatError> {
        let mut restore = Restore {
            parameters: self.parameters.iter(),
            precision: self.precision,
            device,
            is_whole: true,
        };
        let model = Model::new(&self.settings, self.vocabulary.0.len(), device).map(&mut restore);
        (restore.is_whole && restore.parameters.next().is_none())
            .then_some(model)
            .ok_or(CONTAINER.damaged())
    }

    /// Fails if the model's device does not compute what the file's maker did.
    pub async fn check(&self, model: &Model) -> Result<(), Error> {
        let answer = probe(model, self).await?;
        let agrees = answer.len() == self.known.len()
            && answer.iter().zip(&self.known).all(|(a, b)| (a - b).abs() <= TOLERANCE);
        agrees
            .then_some(())
            .ok_or_else(|| Error::Device("it gave wrong results in a known-answer check".into()))
    }
}
