//! `trainer train`: the loop, its schedule, and what happens when it fails.

pub mod bench;
pub mod checkpoint;
mod curves;
mod learner;
mod loss;
pub mod optimizer;
mod options;
pub mod parameters;
mod session;
#[cfg(test)]
mod tests;

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    sync::Arc,
    time::Instant,
};

use anyhow::{Context, anyhow, ensure};
use burn::tensor::Tensor;
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use pollster::block_on;
use showtell::fill::training::Variant;

pub use self::options::Args;
use self::{checkpoint::Run, curves::Point, learner::Losses, optimizer::Method, session::Session};
use crate::{
    device,
    lessons::{Source, Step, batch_sizes, feed, stock},
};

const WARM_UP_STEPS: f64 = 50.0;
/// Losses are read back only so often, as a GPU must stop for that.
const STEPS_PER_READING: usize = 10;
const READINGS_PER_RUN: f64 = 100.0;
const VALIDATION_BATCHES: usize = 6;

const DIVERGED: &str = "the loss is no longer a number: try a lower --rate";
const DEVICE_FAILED: &str =
    "the device failed, most likely for lack of memory: try a smaller --batch or --hidden";

impl Run {
    /// From 0 to 1.
    fn done(&self) -> f64 {
        let by_time = self.seconds / (60.0 * self.plan.minutes);
        self.plan.steps.map_or(by_time, |steps| self.steps as f64 / steps as f64).min(1.0)
    }

    fn rate(&self) -> f64 {
        let peak =
            self.plan.rate.unwrap_or(if self.plan.optimizer == Method::Sgd { 1.0 } else { 0.008 });
        peak * ((self.steps + 1) as f64 / WARM_UP_STEPS).min(1.0)
            * (2.0 * (1.0 - self.done())).min(1.0)
    }
}

fn mean(losses: Vec<Losses>) -> anyhow::Result<[f32; 2]> {
    let all = Tensor::cat(losses.into_iter().flatten().collect(), 0).reshape([-1, 2]).mean_dim(0);
    // The library's own reading would blame the device for a loss that is no number.
    let failed = |cause: String| anyhow!(cause).context(DEVICE_FAILED);
    let data = block_on(all.into_data_async()).map_err(|cause| failed(cause.to_string()))?;
    let means: Vec<f32> = data.try_into_vec_as().map_err(|cause| failed(cause.to_string()))?;
    ensure!(means.iter().all(|mean| mean.is_finite()), DIVERGED);
    Ok([means[0], means[1]])
}

fn describe([writing, picking]: [f32; 2]) -> String {
    if picking > 0.0 {
        format!("{writing:.3} writing, {picking:.3} picking")
    } else {
        format!("{writing:.3} writing")
    }
}

fn train(session: &mut Session, args: &Args, threads: usize) -> anyhow::Result<()> {
    let (plan, is_induction) =
        (session.run.plan.clone(), session.settings.variant == Variant::Induction);
    let sizes = batch_sizes(plan.batch, plan.contests, is_induction);
    let source =
        Arc::new(Source::new(&session.run.mix, &session.learner.vocabulary, is_induction)?);
    let earlier = session.run.clone();
    let steps: Box<dyn Iterator<Item = anyhow::Result<Step>>> = match &args.lessons {
        Some(path) => Box::new(stock::read(path, &source.vocabulary, earlier.steps)?),
        None => {
            // A run that goes on from another must not see the same tasks again.
            let before = session.history.programs.saturating_sub(earlier.steps * plan.batch);
            let seed = plan.seed.wrapping_add(before as u64);
            Box::new(feed(&source, seed, earlier.steps, sizes, threads).map(Ok))
        }
    };
    let (mut steps, programs_before) = (steps.peekable(), session.history.programs);
    let validation =
        source.steps("validation", VALIDATION_BATCHES, [sizes[0].min(128), sizes[1].min(32)]);
    // The clock starts once there are tasks.
    steps.peek();
    let (start, mut saved) = (Instant::now(), Instant::now());

    let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed_precise} {msg}")?;
    let (bar, mut losses, mut last_reading) =
        (ProgressBar::new(1000).with_style(style), Vec::new(), earlier.done());
    for step in steps {
        let step = step?;
        losses.push(session.learner.learn(&step, session.run.rate()));
        let Session { run, history, learner, .. } = session;
        (run.steps, run.seconds) = (run.steps + 1, earlier.seconds + start.elapsed().as_secs_f64());
        history.programs += step.lessons.len();
        history.contests += step.contests.len();
        let done = run.done();
        let saves = done >= 1.0 || saved.elapsed().as_secs_f64() > args.save_every;
        if saves
            || losses.len() >= STEPS_PER_READING && done - last_reading >= 1.0 / READINGS_PER_RUN
        {
            let training = mean(std::mem::take(&mut losses))?;
            let validation = saves
                .then(|| mean(validation.iter().map(|step| learner.measure(step)).collect()))
                .transpose()?;
            history.curves.push(Point { programs: history.programs, training, validation });
            let speed =
                (history.programs - programs_before) as f64 / (run.seconds - earlier.seconds);
            let message = format!(
                "{} programs, {speed:.0} a second; loss {}",
                history.programs,
                describe(training)
            );
            if let Some(validation) = validation {
                session.save(&args.output)?;
                bar.suspend(|| {
                    eprintln!(
                        "{:>3.0}%: {message}; validation {}",
                        100.0 * done,
                        describe(validation)
                    )
                });
                saved = Instant::now();
            }
            bar.set_message(message);
            last_reading = done;
        }
        bar.set_position((1000.0 * done) as u64);
        if done >= 1.0 {
            bar.finish_and_clear();
            return Ok(());
        }
    }
    Err(anyhow!("a thread that makes tasks has failed"))
}

/// Better to learn now than in an hour that the file cannot be written.
fn check_writable(path: &Path) -> anyhow::Result<()> {
    let folder = std::path::absolute(path)?.with_file_name("");
    tempfile::tempfile_in(folder)
        .map(drop)
        .with_context(|| format!("cannot write {}", path.display()))
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    check_writable(&args.output)?;
    let (backend, adapter) = args.device.open()?;
    let threads = device::threads(args.threads)?;
    let mut session = Session::open(args, &adapter.device)?;
    if session.run.done() >= 1.0 {
        eprintln!("that run has finished: start another from it with --from");
        return Ok(());
    }
    session.learner.settle_on(backend, threads);
    let device =
        format!("{} with {threads} thread{}", adapter.name, if threads > 1 { "s" } else { "" });
    let tokens = session.learner.vocabulary.0.len();
    eprintln!("training {}, {tokens} tokens, on {device}", session.settings);
    if !args.resume {
        let (number, flags) = (session.card.len() + 1, std::env::args().skip(1).join(" "));
        session.card.insert(format!("run {number}"), format!("trainer {flags}, on {device}"));
    }
    // burn's GPU back end panics when it cannot allocate.
    let outcome = catch_unwind(AssertUnwindSafe(|| train(&mut session, args, threads)));
    outcome.unwrap_or_else(|_| Err(anyhow!(DEVICE_FAILED))).map_err(|error| {
        match args.output.exists() {
            true => anyhow!(
                "{error:#}. The last good checkpoint is kept: give {} to --from",
                args.output.display()
            ),
            false => error,
        }
    })?;
    eprintln!("wrote {}", args.output.display());
    Ok(())
}
