//! `trainer eval`: Fill's accuracy, and how well its doubts point at its mistakes.

mod protocol;
mod tasks;

use std::path::PathBuf;

use anyhow::ensure;
use rand::{SeedableRng, rngs::StdRng};
use showtell::fill::{Engine, Error, Example, Reply, Request};

use self::protocol::{Outcome, Protocol};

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
    /// auto, prior, beam or dp-beam
    #[arg(long, default_value_t)]
    engine: Engine,
    /// The width of the beam engines
    #[arg(long, value_name = "WIDTH", default_value_t = 10)]
    beam: usize,
    /// In place of the shipped weights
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
    use showtell::fill::{Network, SHIPPED_WEIGHTS};
    let own = args
        .weights
        .as_deref()
        .map(crate::device::read_weights)
        .transpose()?
        .map(|weights| weights.to_bytes());
    let network = pollster::block_on(Network::load(
        own.as_deref().unwrap_or(SHIPPED_WEIGHTS),
        args.device.open()?.0,
    ))?;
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

#[derive(Default)]
struct Doubts {
    /// For each answer with a wrong value: 1 if one of those is flagged.
    caught: Vec<f64>,
    /// For each answer with right values: the share of them that is flagged.
    flagged: Vec<f64>,
}

impl Doubts {
    fn record(&mut self, reply: &Reply, rows: &[Example]) {
        let is_right =
            |row: usize| reply.outputs[row].as_ref().map(|value| *value == rows[row].output);
        let share = |right: bool| {
            let count = |rows: &mut dyn Iterator<Item = usize>| {
                rows.filter(|&row| is_right(row) == Some(right)).count() as f64
            };
            Some(count(&mut reply.doubtful.iter().copied()) / count(&mut (0..rows.len())))
                .filter(|share| !share.is_nan())
        };
        self.caught.extend(share(false).map(f64::ceil));
        self.flagged.extend(share(true));
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut tasks = tasks::read(&args.tasks)?;
    tasks
        .retain(|task| args.tags.is_empty() || task.tags.iter().all(|tag| args.tags.contains(tag)));
    let (filler, mut rng, mut doubts) =
        (filler(args)?, StdRng::seed_from_u64(args.seed), Doubts::default());
    let mut first_wrong = |examples: &[Example], rows: &[Example]| {
        let mut request =
            Request::new(examples.to_vec(), rows.iter().map(|row| row.inputs.clone()).collect());
        (request.engine, request.beam) = (args.engine, args.beam);
        let reply = filler(&request).inspect(|reply| doubts.record(reply, rows));
        let outputs = reply.map_or_else(|_| vec![None; rows.len()], |reply| reply.outputs);
        outputs
            .into_iter()
            .zip(rows)
            .position(|(value, row)| value.unwrap_or_default() != row.output)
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
    let (caught, flagged) = (100.0 * mean(&doubts.caught), 100.0 * mean(&doubts.flagged));
    println!(
        "doubt: caught {caught:.0}% of {} misleading answers, flagged {flagged:.0}% of right rows",
        doubts.caught.len()
    );
    Ok(())
}
