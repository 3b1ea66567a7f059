//! `trainer bench`: how fast a device trains, on tasks that were made beforehand.

use std::time::Instant;

use showtell::{
    Backend,
    fill::training::{Model, Variant},
};

use super::{
    learner::Learner,
    mean,
    optimizer::{Method, Optimizer},
    options::{POINTING, Shape, positive},
};
use crate::{
    device::{self, Choice},
    lessons::{Mix, Source, Step, size, vocabulary_of},
};

/// So many batches are gone through again and again. The first time compiles their kernels.
const BATCHES: usize = 4;
const RATE: f64 = 0.001;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_enum, default_value_t)]
    device: Choice,
    /// Threads that train on the CPU [default: one for each core]
    #[arg(long, value_parser = size(1..=1024))]
    threads: Option<usize>,
    /// How long to measure
    #[arg(long, default_value_t = 20.0, value_parser = positive)]
    seconds: f64,
    /// Programs to write in a batch
    #[arg(long, default_value_t = 128, value_parser = size(1..=65_536))]
    batch: usize,
    /// The paper's sizes and tasks, as defaults
    #[arg(long, value_parser = ["paper"])]
    preset: Option<String>,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    mix: Mix,
}

/// Reading the losses waits for the device.
fn learn(learner: &mut Learner, steps: &[Step]) -> anyhow::Result<()> {
    mean(steps.iter().map(|step| learner.learn(step, RATE)).collect()).map(drop)
}

#[cfg(feature = "gpu")]
fn print_dispatches(learner: &mut Learner, step: &[Step]) -> anyhow::Result<()> {
    use showtell::training::{Composed, gpu::count_dispatches};
    let count = |learner: &mut Learner| {
        let mut outcome = Ok(());
        let count = count_dispatches(|| outcome = learn(learner, step));
        outcome.map(|()| count)
    };
    let fused = count(learner)?;
    learner.kernels = &Composed;
    println!("dispatches a step: {fused}; in the composed form: {}", count(learner)?);
    Ok(())
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let ((backend, adapter), settings) = (args.device.open()?, args.shape.settings());
    let threads = device::threads(args.threads)?;
    let vocabulary = vocabulary_of(settings.variant);
    let source = Source::new(&args.mix, &vocabulary, settings.variant == Variant::Induction)?;
    let steps = source.steps("bench", BATCHES, [args.batch, 0]);
    let model = Model::new(&settings, vocabulary.0.len(), &adapter.device);
    let optimizer = Optimizer::new(Method::Muon, settings.hidden);
    let mut learner = Learner::new(model, vocabulary, optimizer, POINTING as f32);
    learner.settle_on(backend, threads);
    let kind = if adapter.is_software { ", a software adapter" } else { "" };
    println!("{settings}, batches of {}, on {}{kind}", args.batch, adapter.name);

    learn(&mut learner, &steps)?;
    let (start, mut programs) = (Instant::now(), 0);
    while start.elapsed().as_secs_f64() < args.seconds {
        learn(&mut learner, &steps)?;
        programs += BATCHES * args.batch;
    }
    println!("programs a second: {:.0}", programs as f64 / start.elapsed().as_secs_f64());
    if backend != Backend::Cpu {
        #[cfg(feature = "gpu")]
        print_dispatches(&mut learner, &steps[..1])?;
    }
    Ok(())
}
