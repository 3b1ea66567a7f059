//! `trainer export`: halves a checkpoint's precision, and puts its figures on its card.

use std::path::PathBuf;

use anyhow::Context;
use pollster::block_on;
use showtell::fill::{
    Backend, Engine, Network, Request,
    training::{Generator, GeneratorSettings, Precision, Task, Weights},
};

use crate::{
    device::{Choice, read_weights},
    files::write_whole,
    train::{draw, loss},
};

/// No training run starts from this seed by default.
const VALIDATION_SEED: u64 = u64::MAX / 2;
/// As in the paper, a task shows four rows and is assessed on six.
const OBSERVED: usize = 4;
const ASSESSED: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// What `trainer train` wrote
    checkpoint: PathBuf,
    /// The weights to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Where to measure them
    #[arg(long, value_enum, default_value_t)]
    device: Choice,
    /// How many fresh tasks in the paper's language they are measured on
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..))]
    tasks: u16,
}

/// The shares of tasks for which DP-Beam fits the observed rows, and the assessed ones too.
fn accuracy(
    network: &Network,
    tasks: &[(Task, Vec<usize>)],
    assessed: &[Vec<showtell::fill::Example>],
) -> anyhow::Result<String> {
    let (mut consistent, mut general) = (0, 0);
    for ((task, _), assessed) in tasks.iter().zip(assessed) {
        let mut request = Request::new(
            task.examples.clone(),
            assessed.iter().map(|row| row.inputs.clone()).collect(),
        );
        request.engine = Engine::DpBeam;
        let reply = block_on(network.fill(&request))?;
        consistent += usize::from(reply.program.is_some());
        general += usize::from(
            reply.outputs.iter().zip(assessed).all(|(got, row)| got.as_ref() == Some(&row.output)),
        );
    }
    Ok(format!("of {} tasks, {consistent} consistent and {general} generalised", tasks.len()))
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let checkpoint = read_weights(&args.checkpoint)?;
    // The known answer always comes from the CPU, so that it can judge a GPU.
    let cpu = block_on(showtell::fill::training::open(Backend::Cpu))?.device;
    let mut weights = block_on(Weights::new(
        &checkpoint.model(&cpu)?,
        &checkpoint.settings,
        &checkpoint.vocabulary,
        Precision::Half,
    ))?;
    let trained = checkpoint
        .card
        .get("generator")
        .context("the checkpoint does not say what it was trained on")?;
    let settings = GeneratorSettings { paper_share: 1.0, ..serde_json::from_str(trained)? };
    let mut tasks = draw(
        &mut Generator::new(&settings, VALIDATION_SEED),
        &weights.vocabulary,
        args.tasks.into(),
        OBSERVED + ASSESSED,
    );
    let assessed: Vec<_> =
        tasks.iter_mut().map(|(task, _)| task.examples.split_off(OBSERVED)).collect();

    let (backend, adapter) = args.device.open()?;
    let network = block_on(Network::load(&weights.to_bytes(), backend))?;
    let model = weights.model(&adapter.device)?;
    let losses: Vec<f32> = tasks
        .chunks(25)
        .map(|batch| loss(&model, &weights.vocabulary, batch).into_scalar())
        .collect();
    weights.card = checkpoint.card;
    weights.card.extend([
        ("measured on".into(), adapter.name),
        (
            "validation loss".into(),
            format!("{:.3} nats a token", losses.iter().sum::<f32>() / losses.len() as f32),
        ),
        ("dp-beam at width 10".into(), accuracy(&network, &tasks, &assessed)?),
    ]);
    weights.card.iter().for_each(|(key, value)| println!("{key}: {value}"));
    write_whole(&args.output, &weights.to_bytes())
}
