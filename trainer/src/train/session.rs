//! A run's learner and records: where they start from, and how they are saved.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, bail, ensure};
use burn::tensor::{Device, Tensor, TensorData};
use itertools::Itertools;
use pollster::block_on;
use showtell::{
    Backend,
    fill::training::{Model, Settings, Variant, Vocabulary, Weights},
    training::{Precision, open, read},
};

use super::{
    checkpoint::{CONTAINER, Checkpoint, History, Run, Stored},
    curves,
    learner::Learner,
    optimizer::Optimizer,
    options::Args,
};
use crate::{files::write_whole, lessons::vocabulary_of};

/// The key under which the card has the weight of the pointing loss.
const POINTING: &str = "pointing";
/// And the file of tasks, if the run has one.
const LESSONS: &str = "lessons";

pub struct Session {
    pub learner: Learner,
    pub settings: Settings,
    pub card: BTreeMap<String, String>,
    pub run: Run,
    pub history: History,
}

impl Session {
    fn new(model: Model, settings: Settings, vocabulary: Vocabulary, args: &Args) -> Self {
        let optimizer = Optimizer::new(args.plan.optimizer, settings.hidden);
        let learner = Learner::new(model, vocabulary, optimizer, args.pointing as f32);
        let run = Run { plan: args.plan.clone(), mix: args.mix.clone(), steps: 0, seconds: 0.0 };
        let card = args.lessons.iter().map(|path| (LESSONS.into(), path.display().to_string()));
        Self { learner, settings, card: card.collect(), run, history: History::default() }
    }

    fn from_weights(weights: Weights, args: &Args, device: &Device) -> anyhow::Result<Self> {
        let mut model = weights.model(device)?;
        let (mut settings, mut vocabulary) = (weights.settings.clone(), weights.vocabulary.clone());
        if args.bidirectional {
            ensure!(
                settings.variant == Variant::AttentionB,
                "only attention-b can be made bidirectional"
            );
            settings.variant = Variant::AttentionC;
        }
        // A new run learns today's language.
        if !args.resume {
            vocabulary = vocabulary_of(settings.variant);
        }
        if (&settings, &vocabulary) != (&weights.settings, &weights.vocabulary) {
            device.seed(args.plan.seed);
            let fresh = Model::new(&settings, vocabulary.0.len(), device);
            model = model.grow_into(fresh, &weights.vocabulary, &vocabulary);
        }
        let mut session = Self::new(model, settings, vocabulary, args);
        if args.resume {
            let stored = weights.card.get(POINTING).and_then(|weight| weight.parse().ok());
            session.learner.pointing = stored.unwrap_or(0.0);
            if let Some(path) = weights.card.get(LESSONS) {
                ensure!(args.lessons.is_some(), "that run needs its tasks: add --lessons {path}");
            }
        }
        let count =
            |key: &str| weights.card.get(key).and_then(|count| count.parse().ok()).unwrap_or(0);
        (session.history.programs, session.history.contests) =
            (count("programs"), count("contests"));
        // Its scores will no longer be true.
        session.card.extend(weights.card.into_iter().filter(|(key, _)| key.starts_with("run ")));
        Ok(session)
    }

    fn from_checkpoint(
        checkpoint: Checkpoint,
        args: &Args,
        device: &Device,
    ) -> anyhow::Result<Self> {
        let Checkpoint { weights, optimizer: (method, steps, moments), run, history } = checkpoint;
        let shape = (weights.settings.clone(), weights.vocabulary.clone());
        let mut session = Self { history, ..Self::from_weights(weights, args, device)? };
        let has_grown = (&shape.0, &shape.1) != (&session.settings, &session.learner.vocabulary);
        if args.resume {
            session.run = run;
        }
        let Learner { optimizer, values, .. } = &mut session.learner;
        optimizer.method = session.run.plan.optimizer;
        if method == optimizer.method && !has_grown {
            let restore = |(own, value): (Vec<Vec<f32>>, &Tensor<2>)| {
                let tensor =
                    |numbers| Tensor::from_data(TensorData::new(numbers, value.dims()), device);
                own.into_iter().map(tensor).collect()
            };
            (optimizer.steps, optimizer.moments) =
                (steps, moments.into_iter().zip(&*values).map(restore).collect());
        }
        Ok(session)
    }

    pub fn open(args: &Args, device: &Device) -> anyhow::Result<Self> {
        let from = args.resume.then_some(&args.output).or(args.from.as_ref());
        ensure!(
            from == Some(&args.output) || !args.output.exists(),
            "{} exists: finish its run with --resume, go on from it with --from, or choose another name",
            args.output.display()
        );
        match from.map(|path| Stored::read(path)).transpose()? {
            Some(Stored::Checkpoint(checkpoint)) => {
                Self::from_checkpoint(*checkpoint, args, device)
            }
            Some(Stored::Weights(_)) if from == Some(&args.output) => {
                bail!(
                    "{} holds weights, not a checkpoint: give it to --from, and choose another output",
                    args.output.display()
                )
            }
            Some(Stored::Weights(weights)) => Self::from_weights(*weights, args, device),
            None => {
                let (settings, vocabulary) =
                    (args.shape.settings(), vocabulary_of(args.shape.variant));
                device.seed(args.plan.seed);
                Ok(Self::new(
                    Model::new(&settings, vocabulary.0.len(), device),
                    settings,
                    vocabulary,
                    args,
                ))
            }
        }
    }

    /// Refuses parameters that are no longer numbers, so the file is always a good one.
    pub fn save(&self, path: &Path) -> anyhow::Result<()> {
        let Learner { vocabulary, optimizer, .. } = &self.learner;
        // The known answer always comes from the CPU, so that it can judge a GPU.
        let model = self.learner.model(&block_on(open(Backend::Cpu))?.device);
        let mut weights =
            block_on(Weights::new(&model, &self.settings, vocabulary, Precision::Single))
                .context(super::DIVERGED)?;
        weights.card = self.card.clone();
        weights.card.insert("programs".into(), self.history.programs.to_string());
        weights.card.insert("contests".into(), self.history.contests.to_string());
        weights.card.insert(POINTING.into(), self.learner.pointing.to_string());
        let numbers = |own: &Vec<Tensor<2>>| {
            own.iter().map(|moment| block_on(read(moment.clone()))).try_collect()
        };
        let optimizer = (
            optimizer.method,
            optimizer.steps,
            optimizer.moments.iter().map(numbers).try_collect()?,
        );
        let checkpoint =
            Checkpoint { weights, optimizer, run: self.run.clone(), history: self.history.clone() };
        write_whole(path, &CONTAINER.seal(&checkpoint))?;
        write_whole(&path.with_added_extension("svg"), curves::svg(&self.history.curves).as_bytes())
    }
}
