//! `trainer train`: maximises the likelihood of fresh synthetic programs.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::ensure;
use burn::{
    grad_clipping::GradientClippingConfig,
    module::Module,
    optim::{AdamConfig, GradientsParams},
    tensor::Tensor,
};
use clap::{builder::RangedU64ValueParser, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use showtell::fill::training::{
    Generator, GeneratorSettings, Model, Precision, Settings, Task, Vocabulary, Weights,
};

use crate::{
    device::{Choice, read_weights},
    files::write_whole,
};

const WARM_UP_STEPS: f64 = 50.0;
const SAVE_EVERY: Duration = Duration::from_secs(60);
/// So many batches are drawn at once and sorted by length, so that little of each is padding.
const BUCKETS: usize = 8;

fn size(range: std::ops::RangeInclusive<u64>) -> RangedU64ValueParser<usize> {
    range.into()
}

#[derive(clap::Args)]
pub struct Args {
    /// The checkpoint to write, every minute and at the end
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Go on from this checkpoint or these weights, with their sizes and vocabulary
    #[arg(long, value_name = "FILE", conflicts_with_all = ["hidden", "embedding"])]
    from: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    device: Choice,
    /// How long to train
    #[arg(long, default_value_t = 10.0)]
    minutes: f64,
    /// Train for so many batches instead
    #[arg(long, value_parser = value_parser!(u32).range(1..), conflicts_with = "minutes")]
    steps: Option<u32>,
    /// Programs in a batch
    #[arg(long, default_value_t = 32, value_parser = size(1..=4096))]
    batch: usize,
    /// Adam's peak learning rate; it falls to nothing by the end
    #[arg(long, default_value_t = 0.003)]
    rate: f64,
    #[arg(long, default_value_t = 128, value_parser = size(1..=4096))]
    hidden: usize,
    #[arg(long, default_value_t = 64, value_parser = size(1..=4096))]
    embedding: usize,
    /// In a program
    #[arg(long, default_value_t = 10, value_parser = size(1..=20))]
    max_expressions: usize,
    /// Of an input or an output, in characters
    #[arg(long, default_value_t = 100, value_parser = size(8..=100))]
    max_length: usize,
    /// The share of programs that keep to the paper's language
    #[arg(long, default_value_t = 0.7)]
    paper_share: f64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The mean cost of a token. All tasks have the same number of examples.
pub fn loss(model: &Model, vocabulary: &Vocabulary, tasks: &[(Task, Vec<usize>)]) -> Tensor<1> {
    let examples: Vec<Vec<_>> =
        tasks.iter().map(|(task, _)| task.examples.iter().collect()).collect();
    let programs: Vec<_> = tasks.iter().map(|(_, tokens)| tokens.clone()).collect();
    let tokens: usize = programs.iter().map(Vec::len).sum();
    model.force(&model.encode(&examples), &vocabulary.batch(programs, tasks.len())).costs.sum()
        / tokens as f32
}

/// Tasks that the vocabulary can spell, with their tokens.
pub fn draw(
    generator: &mut Generator,
    vocabulary: &Vocabulary,
    count: usize,
    examples: usize,
) -> Vec<(Task, Vec<usize>)> {
    let tasks = std::iter::repeat_with(|| generator.task(examples));
    tasks
        .filter_map(|task| {
            vocabulary.encode(&task.program.tokens().concat()).map(|tokens| (task, tokens))
        })
        .take(count)
        .collect()
}

/// Endless batches, with one to four examples in turn.
fn batches(
    mut generator: Generator,
    vocabulary: &Vocabulary,
    size: usize,
) -> impl Iterator<Item = Vec<(Task, Vec<usize>)>> {
    let mut buckets = [const { Vec::new() }; 4];
    (0..4).cycle().map(move |turn| {
        let bucket = &mut buckets[turn];
        if bucket.is_empty() {
            *bucket = draw(&mut generator, vocabulary, BUCKETS * size, turn + 1);
            bucket.sort_by_key(|(task, tokens)| {
                task.examples.iter().map(|e| e.output.len()).max().unwrap_or(0) + tokens.len()
            });
        }
        // Long and short batches alternate, so that the rate's schedule favours neither.
        let start =
            if (bucket.len() / size + turn).is_multiple_of(2) { 0 } else { bucket.len() - size };
        bucket.drain(start..start + size).collect()
    })
}

/// Shows a bar on a terminal, and a line for each tenth of the run elsewhere.
struct Progress {
    bar: ProgressBar,
    losses: Vec<f32>,
    tenths: usize,
}

impl Progress {
    fn new() -> anyhow::Result<Self> {
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}% {elapsed_precise} {msg}")?;
        Ok(Self { bar: ProgressBar::new(1000).with_style(style), losses: Vec::new(), tenths: 0 })
    }

    fn update(&mut self, done: f64, loss: f32, programs: usize) {
        self.losses.push(loss);
        let loss = self.losses.iter().sum::<f32>() / self.losses.len() as f32;
        let speed = programs as f64 / self.bar.elapsed().as_secs_f64();
        let message = format!("loss {loss:.3}, {programs} programs, {speed:.0} a second");
        if (10.0 * done) as usize > self.tenths {
            self.tenths = (10.0 * done) as usize;
            self.losses.clear();
            self.bar.suspend(|| eprintln!("{:>3}%: {message}", 10 * self.tenths));
        }
        self.bar.set_position((1000.0 * done) as u64);
        self.bar.set_message(message);
    }
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(args.minutes > 0.0 && args.rate > 0.0, "--minutes and --rate must be above 0");
    ensure!((0.0..=1.0).contains(&args.paper_share), "--paper-share must be from 0 to 1");
    let (_, adapter) = args.device.open()?;
    eprintln!("training on {}", adapter.name);
    let device = adapter.device.autodiff();
    device.seed(args.seed);
    let &Args { max_expressions, max_length, paper_share, hidden, embedding, .. } = args;
    let tasks = GeneratorSettings { max_expressions, max_length, paper_share };
    let (mut model, settings, vocabulary, mut card) = match &args.from {
        Some(path) => {
            let weights = read_weights(path)?;
            (weights.model(&device)?, weights.settings, weights.vocabulary, weights.card)
        }
        None => {
            let (settings, vocabulary) =
                (Settings { hidden, embedding }, Vocabulary(Generator::vocabulary(&tasks)));
            (
                Model::new(&settings, vocabulary.0.len(), &device),
                settings,
                vocabulary,
                BTreeMap::new(),
            )
        }
    };
    let earlier: usize = card.get("programs").and_then(|count| count.parse().ok()).unwrap_or(0);
    card.insert("generator".into(), serde_json::to_string(&tasks)?);
    card.insert("trained on".into(), adapter.name);
    let mut save = |model: &Model, programs: usize| {
        let mut weights = pollster::block_on(Weights::new(
            &model.valid(),
            &settings,
            &vocabulary,
            Precision::Single,
        ))?;
        card.insert("programs".into(), (earlier + programs).to_string());
        weights.card = card.clone();
        write_whole(&args.output, &weights.to_bytes())
    };
    // Better to learn now than in an hour that the file cannot be written.
    tempfile::tempfile_in(std::path::absolute(&args.output)?.with_file_name(""))
        .map_err(|error| anyhow::anyhow!("cannot write {}: {error}", args.output.display()))?;

    let mut optimizer =
        AdamConfig::new().with_grad_clipping(Some(GradientClippingConfig::Norm(1.0))).init();
    let (mut progress, start, mut saved, mut done) =
        (Progress::new()?, Instant::now(), Instant::now(), 0.0);
    // A run that goes on from another must not see the same programs again.
    let generator = Generator::new(&tasks, args.seed.wrapping_add(earlier as u64));
    for (batch, step) in batches(generator, &vocabulary, args.batch).zip(1_u32..) {
        let loss = loss(&model, &vocabulary, &batch);
        let value: f32 = loss.clone().into_scalar();
        ensure!(value.is_finite(), "the loss is no longer a number: try a lower --rate");
        let gradients = GradientsParams::from_grads(loss.backward(), &model);
        let schedule =
            (f64::from(step) / WARM_UP_STEPS).min(1.0) * (2.5_f64 * (1.0 - done)).min(1.0);
        model = optimizer.step(args.rate * schedule, model, gradients);

        let by_time = start.elapsed().as_secs_f64() / (60.0 * args.minutes);
        done = args.steps.map_or(by_time, |steps| f64::from(step) / f64::from(steps)).min(1.0);
        let programs = step as usize * args.batch;
        progress.update(done, value, programs);
        if done >= 1.0 || saved.elapsed() > SAVE_EVERY {
            save(&model, programs)?;
            saved = Instant::now();
        }
        if done >= 1.0 {
            break;
        }
    }
    progress.bar.finish_and_clear();
    eprintln!("wrote {}", args.output.display());
    Ok(())
}
