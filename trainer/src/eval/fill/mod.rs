//! Fill's accuracy, and how well its doubts point at its mistakes.

#[cfg(feature = "train")]
mod attended;
mod protocol;
mod score;
mod trust;

use anyhow::ensure;
use rand::{SeedableRng, rngs::StdRng};
use showtell::fill::{Engine, Error, Example, Reply, Request};

#[cfg(feature = "train")]
pub use self::attended::Attended;
pub use self::score::Score;
use self::{
    protocol::{Outcome, Protocol},
    score::mean,
    trust::{Answer, Trust},
};
use super::Args;
use crate::tasks;

#[derive(clap::Args)]
#[group(id = "fill")]
#[command(next_help_heading = "Fill")]
pub struct Options {
    /// interactive: one example, then the first wrong row, up to five; fixed:N: the first N rows;
    /// given: each task's own count; guided: two, then the first doubtful row, up to eight;
    /// noisy:N: the first four, with N typos
    #[arg(long, default_value = "interactive")]
    protocol: Protocol,
    /// Keep the tasks with no tag outside this comma-separated list
    #[arg(long, value_delimiter = ',')]
    tags: Vec<String>,
    /// The width of the beam engines
    #[arg(long, value_name = "WIDTH", default_value_t = 10)]
    beam: usize,
    /// Weights or a checkpoint, in place of the shipped weights
    #[cfg(feature = "train")]
    #[arg(long, value_name = "FILE")]
    weights: Option<std::path::PathBuf>,
    /// Also measure how much of the decoder's attention is on what each piece reads
    #[cfg(feature = "train")]
    #[arg(long)]
    attention: bool,
    /// For the typos
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[cfg(feature = "train")]
fn filler(
    args: &Args,
    engine: Engine,
) -> anyhow::Result<impl Fn(&Request) -> Result<Reply, Error>> {
    use showtell::fill::{Network, shipped_weights};
    let own =
        args.fill.weights.as_deref().map(crate::train::checkpoint::Stored::read).transpose()?;
    let own = own.map(|stored| stored.into_weights().to_bytes());
    let bytes = own.as_deref().unwrap_or(shipped_weights(engine));
    let network = pollster::block_on(Network::load(bytes, args.networks.device.open()?.0))?;
    ensure!(network.serves(engine), Error::WrongNetwork(engine));
    Ok(move |request: &Request| pollster::block_on(network.fill(request)))
}

#[cfg(not(feature = "train"))]
fn filler(_: &Args, engine: Engine) -> anyhow::Result<impl Fn(&Request) -> Result<Reply, Error>> {
    ensure!(
        engine == Engine::Prior,
        "this trainer was built without the network: use --engine prior"
    );
    Ok(showtell::fill::fill)
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(
        (1..=Request::MAX_BEAM).contains(&args.fill.beam),
        "--beam is from 1 to {}",
        Request::MAX_BEAM
    );
    let engine = args.engine.as_deref().map_or(Ok(Engine::Auto), str::parse)?;
    let mut tasks = tasks::read(&args.tasks)?;
    tasks.retain(|task| {
        args.fill.tags.is_empty() || task.tags.iter().all(|tag| args.fill.tags.contains(tag))
    });
    let (filler, mut rng, mut score) =
        (filler(args, engine)?, StdRng::seed_from_u64(args.fill.seed), Score::default());
    #[cfg(feature = "train")]
    let mut attended = args.fill.attention.then(Attended::default);
    let mut ask = |examples: &[Example], rows: &[Example]| {
        let mut request =
            Request::new(examples.to_vec(), rows.iter().map(|row| row.inputs.clone()).collect());
        (request.engine, request.beam) = (engine, args.fill.beam);
        #[cfg(feature = "train")]
        if attended.is_some() {
            Attended::prepare(&mut request);
        }
        let reply = filler(&request).ok();
        #[cfg(feature = "train")]
        if let Some((attended, reply)) = attended.as_mut().zip(reply.as_ref()) {
            attended.record(&request, reply);
        }
        score.record(reply.as_ref(), rows);
        Answer::new(reply.as_ref(), rows)
    };
    let (mut needed, mut unsolved, mut trust) = (Vec::new(), Vec::new(), Trust::default());
    for task in &tasks {
        match args.fill.protocol.run(task, &mut rng, &mut ask)? {
            Outcome::Answered { examples, last } => {
                match last.first_wrong {
                    None => needed.push(examples as f64),
                    Some(_) => unsolved.push(task.id.as_str()),
                }
                trust.0.push(last);
            }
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
    println!("over all requests: {}", score.accuracy(engine != Engine::Induction));
    println!("doubt: {}", score.doubts());
    println!("trust: {trust}");
    #[cfg(feature = "train")]
    attended.inspect(|attended| println!("attention: {attended}"));
    Ok(())
}
