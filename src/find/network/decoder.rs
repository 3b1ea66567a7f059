//! A pack's neural decoder: its file, and what it makes of given paths.

use burn::tensor::{Device, IndexingUpdateOp, Tensor, activation::softmax};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    lexicon::{Lesson, Lexicon},
    model::{Choices, Model, Sizes, Step},
};
use crate::{
    container::Container,
    find::{Error, Pack, pack::alphabet::NULL},
    neural::{
        device::{Backend, check, open, read},
        kernels::{Composed, Kernels},
        parameters::{MAX_SIZE, Parameters, Precision},
        sequences::{Sequences, indices},
    },
    search::Graph,
};

const CONTAINER: Container = Container { kind: "decoder", magic: *b"SHOWNEUR", version: 1 };

#[derive(Serialize, Deserialize)]
struct Stored {
    /// Of the pack that it was trained on.
    fingerprint: u32,
    hidden: usize,
    embedding: usize,
    lexicon: Lexicon,
    parameters: Parameters,
    /// The results of the probe, from the CPU.
    known: Vec<f32>,
}

pub struct Decoder {
    pub lexicon: Lexicon,
    pub model: Model,
    pub(super) kernels: Box<dyn Kernels>,
}

/// The decoder, made to follow the paths of N lessons.
pub struct Forced {
    /// `[steps, N]`: the cost of each label among those out of its node.
    pub costs: Tensor<2>,
    energies: Tensor<2>,
}

impl Forced {
    /// `[steps × N, T]`
    pub fn attention(self) -> Tensor<2> {
        softmax(self.energies, 1)
    }
}

impl Lexicon {
    pub fn model(&self, hidden: usize, embedding: usize, device: &Device) -> Model {
        let [words, labels] = self.sizes();
        Model::new(Sizes { words, labels, hidden, embedding }, device)
    }

    /// Teacher forcing. A path may stop short of the sink.
    pub fn force(
        &self,
        model: &Model,
        kernels: &dyn Kernels,
        pack: &Pack,
        lessons: &[Lesson],
    ) -> Forced {
        let texts = Sequences(lessons.iter().map(|lesson| self.text(&lesson.words)).collect());
        let before = |Lesson { path, .. }: &Lesson| {
            [NULL].iter().chain(path).take(path.len()).map(|&label| self.label(label)).collect()
        };
        let previous = Sequences(lessons.iter().map(before).collect());
        let (memory, n) = (model.encode(kernels, &texts), lessons.len());
        let (mut g, mut mixed, mut energies) = (memory.start.clone(), Vec::new(), Vec::new());
        for previous in model.embed(previous.by_step()).split(n, 0) {
            let step;
            (g, step) = model.step(kernels, &memory, previous, g);
            mixed.push(step.mixed);
            energies.push(step.energies);
        }
        let step = Step { mixed: Tensor::cat(mixed, 0), energies: Tensor::cat(energies, 0) };

        // A row past the end of its path has one choice, which costs nothing.
        let (mut choices, mut taken) = (Choices::default(), Vec::new());
        let walks = lessons.iter().map(|lesson| pack.automaton.walk(&lesson.path)).collect_vec();
        for row in 0..previous.width() * n {
            let edge = walks[row % n].get(row / n);
            let labels = edge.map_or(&[NULL][..], |(from, ..)| pack.automaton.labels(from));
            let place = edge.map_or(0, |(.., label)| labels.partition_point(|other| other < label));
            taken.push(choices.rows.len() + place);
            self.offer(&mut choices, row, labels, &lessons[row % n].words, texts.width());
        }
        let device = step.mixed.device();
        let rows = indices(choices.rows.iter().copied(), &device);
        let logits = model.logits(&step, choices);
        let taken = logits.clone().select(0, indices(taken.into_iter(), &device));
        let odds = (logits - taken.clone().select(0, rows.clone())).clamp_max(60.0).exp();
        let sums = taken.zeros_like().select_assign(0, rows, odds, IndexingUpdateOp::Add);
        Forced { costs: sums.log().reshape([previous.width(), n]), energies: step.energies }
    }

    async fn probe(
        &self,
        model: &Model,
        kernels: &dyn Kernels,
        pack: &Pack,
    ) -> Result<Vec<f32>, Error> {
        let words = (0..pack.index.vocabulary.size().min(3)).collect();
        let path = pack.index.records[0].path[..3].into();
        let Forced { costs, energies } =
            self.force(model, kernels, pack, &[Lesson { words, path }]);
        Ok(read(Tensor::cat(vec![costs, energies], 1)).await?)
    }

    /// The decoder's file. `cpu` gives its known answer, so that it can judge a GPU.
    pub async fn seal(
        self,
        model: &Model,
        [hidden, embedding]: [usize; 2],
        pack: &Pack,
        cpu: &Device,
    ) -> Result<Vec<u8>, Error> {
        let parameters = Parameters::of(model, Precision::Half);
        let model = parameters
            .restore(self.model(hidden, embedding, cpu), cpu)
            .ok_or(CONTAINER.damaged())?;
        let (fingerprint, known) = (pack.fingerprint(), self.probe(&model, &Composed, pack).await?);
        Ok(CONTAINER.seal(&Stored {
            fingerprint,
            hidden,
            embedding,
            lexicon: self,
            parameters,
            known,
        }))
    }
}

impl Decoder {
    pub async fn load(bytes: &[u8], pack: &Pack, backend: Backend) -> Result<Self, Error> {
        let (device, kernels) = (&open(backend).await?.device, backend.kernels());
        let Stored { fingerprint, hidden, embedding, lexicon, parameters, known } =
            CONTAINER.open(bytes)?;
        if fingerprint != pack.fingerprint() {
            return Err(Error::OtherPack(CONTAINER.kind));
        }
        let is_sound = [hidden, embedding].iter().all(|size| (1..=MAX_SIZE).contains(size))
            && lexicon.fits(pack)
            && pack.index.vocabulary.size() > 0;
        let model =
            is_sound.then(|| parameters.restore(lexicon.model(hidden, embedding, device), device));
        let model = model.flatten().ok_or(CONTAINER.damaged())?;
        check(&lexicon.probe(&model, &*kernels, pack).await?, &known)?;
        Ok(Self { lexicon, model, kernels })
    }
}
