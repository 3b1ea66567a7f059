//! The weights file: settings, vocabulary, a card, the numbers, and a known answer.

use std::collections::BTreeMap;

use burn::{module::Module, tensor::Device};
use serde::{Deserialize, Serialize};

use super::{
    encoding::Vocabulary,
    judge::Trust,
    model::{Model, Settings, Variant},
};
use crate::{
    FormatError,
    container::Container,
    fill::{Error, Example},
    neural::{
        device::{check, read},
        kernels::{Composed, Kernels},
        parameters::{MAX_SIZE, Parameters, Precision},
    },
};

const CONTAINER: Container = Container { kind: "weights", magic: *b"SHOWFILL", version: 2 };
/// It had no trust after the weights.
const VERSION_1: Container = Container { version: 1, ..CONTAINER };

const LONG_INPUT: &str = "https://www.example.org/catalogue/garden-furniture/benches?colour=green&page=12#reviews-of-2024";

#[derive(Serialize, Deserialize)]
pub struct Weights {
    pub settings: Settings,
    pub vocabulary: Vocabulary,
    /// How they were made and how they measure, for people.
    pub card: BTreeMap<String, String>,
    parameters: Parameters,
    /// The results of the probe, from the device that made the file.
    known: Vec<f32>,
    /// It is stored after the rest, which is also a part of a checkpoint.
    #[serde(skip)]
    pub trust: Trust,
}

/// Runs every part of the network on two examples. The known answer of version 1 has them tiny;
/// a later one has a long input too, on which a cell grows until a faulty `tanh` fails.
async fn probe(
    model: &Model,
    kernels: &dyn Kernels,
    weights: &Weights,
    is_long: bool,
) -> Result<Vec<f32>, Error> {
    let first = if is_long { LONG_INPUT } else { "A 1" };
    let examples = [Example::new([first], "1."), Example::new(["b2"], "2")];
    let mut memory = model.encode(kernels, &[examples.iter().collect()]);
    if weights.settings.variant == Variant::Induction {
        memory = model.ask(kernels, &memory, &[&examples[0].inputs]);
    }
    // A maximum may pass over a value that is no number, so the encoders' state is read by itself.
    read(memory.start.0.clone()).await?;
    let last = weights.vocabulary.0.len() - 1;
    let programs = weights.vocabulary.batch(vec![vec![vec![0, last], vec![last / 2, last / 3]]]);
    let forced = model.force(kernels, &memory, &programs);
    let verdicts = model.verdicts(kernels, &forced);
    Ok([read(forced.costs).await?, read(verdicts).await?].concat())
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
            trust: Trust::default(),
        };
        let model = weights.model(&model.devices()[0])?;
        for is_long in [false, true] {
            let answer = probe(&model, &Composed, &weights, is_long).await?;
            weights.known.extend(answer);
        }
        Ok(weights)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        CONTAINER.seal(&(self, &self.trust))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let (weights, trust): (Self, Trust) = match CONTAINER.open(bytes) {
            Err(FormatError::Version { found: 1, .. }) => {
                (VERSION_1.open(bytes)?, Trust::VERSION_1)
            }
            opened => opened?,
        };
        let weights = Self { trust, ..weights };
        let sizes = [weights.settings.hidden, weights.settings.embedding];
        let names = &weights.vocabulary.0;
        let is_sound = sizes.iter().all(|size| (1..=MAX_SIZE).contains(size))
            && !names.is_empty()
            && names.is_sorted()
            && weights.trust.is_sound();
        is_sound.then_some(weights).ok_or(CONTAINER.damaged())
    }

    pub fn model(&self, device: &Device) -> Result<Model, FormatError> {
        let model = Model::new(&self.settings, self.vocabulary.0.len(), device);
        self.parameters.restore(model, device).ok_or(CONTAINER.damaged())
    }

    /// Fails if the model's device does not compute what the file's maker did.
    pub async fn check(&self, model: &Model, kernels: &dyn Kernels) -> Result<(), Error> {
        let mut answer = probe(model, kernels, self, false).await?;
        // Where its result is not known, the long input must still give numbers.
        let long = probe(model, kernels, self, true).await?;
        if self.known.len() > answer.len() {
            answer.extend(long);
        }
        Ok(check(&answer, &self.known)?)
    }
}
