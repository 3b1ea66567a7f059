//! `trainer eval`: Fill's accuracy, and how well its doubts point at its mistakes.

mod protocol;
mod score;

use std::path::PathBuf;

use anyhow::ensure;
use rand::{SeedableRng, rngs::StdRng};
use showtell::fill::{Engine, Error, Example, Reply, Request};

pub use self::score::Score;
use self::{
    protocol::{Outcome, Protocol},
    score::mean,
};
use crate::tasks;

#[derive(clap::Args)]
pub struct Args {
    /// A folder in the PROSE layout, or JSON Lines of {"id", "rows": [{"in", "out"}], "examples"}
    tasks: PathBuf,
    /// interactive: one example, then the first wrong row, up to five; fixed:N: the first N rows;
    /// given: each task's own count; noisy:N: the first four, with N typos
    #[arg(long, default_value = "interactive")]
    protocol: Protocol,
    /// Keep the tasks with no tag outside this comma-separated list
    #[arg(long, value_delimiter = ',')]
    tags: Vec<String>,
    /// auto, prior, beam, dp-beam or induction
    #[arg(long, default_value_t)]
    engine: Engine,
    /// The width of the beam engines
    #[arg(long, value_name = "WIDTH", default_value_t = 10)]
    beam: usize,
    /// Weights or a checkpoint, in place of the shipped weights
    #[cfg(feature = "train")]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[cfg(feature = "train")]
    #[arg(long, value_enum, default_value_t)]
    device: crate::device::Choice,
    /// For the typos
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// List the unsolved tasks
    #[arg(long)]
    failures: bool,
}

#[cfg(feature = "train")]
fn filler(args: &Args) -> anyhow::Result<impl Fn(&Request) -> Result<Reply, Error>> {
    use showtell::fill::{Network, shipped_weights};
    let own = args.weights.as_deref().map(crate::train::checkpoint::Stored::read).transpose()?;
    let own = own.map(|stored| stored.into_weights().to_bytes());
    let bytes = own.as_deref().unwrap_or(shipped_weights(args.engine));
    let network = pollster::block_on(Network::load(bytes, args.device.open()?.0))?;
    ensure!(network.serves(args.engine), Error::WrongNetwork(args.engine));
    Ok(move |request: &Request| pollster::block_on(network.fill(request)))
}

#[cfg(not(feature = "train"))]
fn filler(args: &Args) -> anyhow::Result<impl Fn(&Request) -> Result<Reply, Error>> {
    ensure!(
        args.engine == Engine::Prior,
        "this trainer was built without the network: use --engine prior"
    );
    Ok(showtell::fill::fill)
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(
        (1..=Request::MAX_BEAM).contains(&args.beam),
        "--beam is from 1 to {}",
        Request::MAX_BEAM
    );
    let mut tasks = tasks::read(&args.tasks)?;
    tasks
        .retain(|task| args.tags.is_empty() || task.tags.iter().all(|tag| args.tags.contains(tag)));
    let (filler, mut rng, mut score) =
        (filler(args)?, StdRng::seed_from_u64(args.seed), Score::default());
    let mut first_wrong = |examples: &[Example], rows: &[Example]| {
        let mut request =
            Request::new(examples.to_vec(), rows.iter().map(|row| row.inputs.clone()).collect());
        (request.engine, request.beam) = (args.engine, args.beam);
        score.record(filler(&request).ok().as_ref(), rows)
    };
    let (mut needed, mut unsolved) = (Vec::new(), Vec::new());
    for task in &tasks {
        match args.protocol.run(task, &mut rng, &mut first_wrong)? {
            Outcome::Solved(examples) => needed.push(examples as f64),
            Outcome::Unsolved => unsolved.push(task.id.as_str()),
            Outcome::Skipped => {}
        }
    }
    let (solved, total) = (needed.len(), needed.len() + unsolved.len());
    ensure!(total > 0, "{} holds no task that suits these flags", args.tasks.display());
    if args.failures {
        println!("unsolved: {}", unsolved.join(" "));
    }
    println!(
        "solved {solved}/{total} = {:.1}%, with {:.2} examples",
        100.0 * solved as f64 / total as f64,
        mean(&needed)
    );
    println!("over all requests: {}", score.accuracy(args.engine != Engine::Induction));
    println!("doubt: {}", score.doubts());
    Ok(())
}
