//! `trainer export`: halves a checkpoint's precision, and puts its figures on its card.

use std::path::PathBuf;

use anyhow::ensure;
use pollster::block_on;
use rand::{SeedableRng, rngs::StdRng};
use showtell::{
    Backend,
    fill::{
        Engine, Example, Network, Request,
        training::{Generator, GeneratorSettings, Weights},
    },
    training::{Precision, open},
};

use crate::{
    calibrate,
    columns::realistic,
    device::Choice,
    eval::fill::{Attended, Score},
    files::write_whole,
    lessons::size,
    tasks,
    train::checkpoint::Stored,
};

/// No training run draws its tasks from this seed.
const SEED: u64 = u64::MAX / 2;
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
    /// How many fresh tasks from each generator they are measured on
    #[arg(long, default_value_t = 300, value_parser = size(1..=100_000))]
    tasks: usize,
    /// Tasks that it was not trained on, in a layout that `trainer eval` reads. They decide how much
    /// `auto` trusts it [default: the fresh realistic tasks]
    #[arg(long, value_name = "PATH", num_args = 1..)]
    held_out: Vec<PathBuf>,
}

fn accuracy(network: &Network, engine: Engine, tasks: &[Vec<Example>], observed: usize) -> String {
    let mut score = Score::default();
    for rows in tasks {
        let assessed = &rows[OBSERVED..];
        let mut request = Request::new(
            rows[..observed].to_vec(),
            assessed.iter().map(|row| row.inputs.clone()).collect(),
        );
        request.engine = engine;
        score.record(block_on(network.fill(&request)).ok().as_ref(), assessed);
    }
    score.accuracy(engine != Engine::Induction)
}

fn pointing(network: &Network, tasks: &[Vec<Example>]) -> String {
    let mut attended = Attended::default();
    for rows in tasks {
        let mut request = Request::new(rows[..OBSERVED].to_vec(), Vec::new());
        Attended::prepare(&mut request);
        if let Ok(reply) = block_on(network.fill(&request)) {
            attended.record(&request, &reply);
        }
    }
    format!("{attended}, on realistic tasks")
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let is_same = args
        .output
        .canonicalize()
        .is_ok_and(|output| args.checkpoint.canonicalize().is_ok_and(|input| input == output));
    ensure!(!is_same, "the weights would replace their checkpoint: choose another output");
    let trained = Stored::read(&args.checkpoint)?.into_weights();
    // The known answer always comes from the CPU, so that it can judge a GPU.
    let model = trained.model(&block_on(open(Backend::Cpu))?.device)?;
    let mut weights =
        block_on(Weights::new(&model, &trained.settings, &trained.vocabulary, Precision::Half))?;
    let (backend, adapter) = args.device.open()?;
    let mut network = block_on(Network::load(&weights.to_bytes(), backend))?;

    let (rng, rows) = (&mut StdRng::seed_from_u64(SEED), OBSERVED + ASSESSED);
    let mut generator = Generator::new(
        &GeneratorSettings { max_expressions: 3, max_length: 30, paper_share: 1.0 },
        SEED,
    );
    let uniform: Vec<_> = (0..args.tasks).map(|_| generator.task(rows).examples).collect();
    let columns: Vec<_> = (0..args.tasks).map(|_| realistic(rng, rows)).collect();
    let alone = if network.serves(Engine::Induction) { Engine::Induction } else { Engine::DpBeam };
    let mut measures =
        vec![(alone, "uniform", &uniform, OBSERVED), (alone, "realistic", &columns, OBSERVED)];
    weights.card = trained.card;
    if network.serves(Engine::Auto) {
        let mut held_out = Vec::new();
        for path in &args.held_out {
            held_out.extend(tasks::read(path)?.into_iter().map(|task| task.rows));
        }
        if args.held_out.is_empty() {
            held_out = (0..args.tasks).map(|_| realistic(rng, rows)).collect();
        }
        let (trust, entries) = calibrate::trust(&network, &weights.vocabulary, &held_out)?;
        weights.trust = trust;
        weights.card.extend(entries);
        network = block_on(Network::load(&weights.to_bytes(), backend))?;
        weights.card.insert("attention".into(), pointing(&network, &columns));
        measures
            .extend([Engine::Prior, Engine::Auto].map(|engine| (engine, "realistic", &columns, 1)));
    }
    weights.card.insert(
        "measured".into(),
        format!("on {}, with {} fresh tasks for each score", adapter.name, args.tasks),
    );
    for (engine, name, tasks, observed) in measures {
        let key = format!("score of {engine}, {name} tasks, {observed} shown");
        weights.card.insert(key, accuracy(&network, engine, tasks, observed));
    }
    write_whole(&args.output, &weights.to_bytes())?;
    weights.card.iter().for_each(|(key, value)| println!("{key}: {value}"));
    Ok(())
}
