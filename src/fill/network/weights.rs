//! The weights file: settings, vocabulary, a card, the numbers, and a known answer.

use std::collections::BTreeMap;

use burn::{
    module::Module,
    tensor::{Device, Tensor},
};
use serde::{Deserialize, Serialize};

use super::{
    encoding::Vocabulary,
    model::{Model, Settings, Variant},
};
use crate::{
    FormatError,
    container::Container,
    fill::{Error, Example},
    neural::{
        device::{check, read},
        lstm::Composed,
        parameters::{MAX_SIZE, Parameters, Precision},
    },
};

const CONTAINER: Container = Container { kind: "weights", magic: *b"SHOWFILL", version: 1 };

#[derive(Serialize, Deserialize)]
pub struct Weights {
    pub settings: Settings,
    pub vocabulary: Vocabulary,
    /// How they were made and how they measure, for people.
    pub card: BTreeMap<String, String>,
    parameters: Parameters,
    /// The results of the probe, from the device that made the file.
    known: Vec<f32>,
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
    Ok(read(Tensor::cat(vec![forced.costs, forced.verdicts], 0)).await?)
}

impl Weights {
    /// Reads the model back from its device, so not for a browser.
    pub async fn new(
        model: &Model,
        settings: &Settings,
        vocabulary: &Vocabulary,
        precision: Precision,
    ) -> Result<Self, Error> {
        let mut weights = Self {
            settings: settings.clone(),
            vocabulary: vocabulary.clone(),
            card: BTreeMap::new(),
            parameters: Parameters::of(model, precision),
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
        let model = Model::new(&self.settings, self.vocabulary.0.len(), device);
        self.parameters.restore(model, device).ok_or(CONTAINER.damaged())
    }

    /// Fails if the model's device does not compute what the file's maker did.
    pub async fn check(&self, model: &Model) -> Result<(), Error> {
        Ok(check(&probe(model, self).await?, &self.known)?)
    }
}
