//! The flags of `trainer train`. A checkpoint keeps those that decide what is learned.

use std::path::PathBuf;

use serde::{Deserialize, Serialize, de::value::StrDeserializer};
use showtell::fill::training::{Settings, Variant};

use super::optimizer::Method;
use crate::{
    device::Choice,
    lessons::{Mix, share, size},
};

/// The usual weight of the pointing loss.
pub const POINTING: f64 = 0.05;

fn variant(name: &str) -> Result<Variant, serde::de::value::Error> {
    Variant::deserialize(StrDeserializer::new(name))
}

pub fn positive(text: &str) -> anyhow::Result<f64> {
    let number: f64 = text.parse()?;
    anyhow::ensure!(number > 0.0 && number.is_finite(), "it must be above 0");
    Ok(number)
}

#[derive(clap::Args)]
pub struct Args {
    /// The checkpoint to write. The loss curves go beside it, as FILE.svg
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Finish the run that was writing that checkpoint, with the flags that it had
    #[arg(long, conflicts_with_all = ["from", "preset", "bidirectional", "pointing", "Shape", "Plan", "Mix"])]
    pub resume: bool,
    /// Start a new run from this checkpoint or these weights
    #[arg(long, value_name = "FILE", conflicts_with = "Shape")]
    pub from: Option<PathBuf>,
    /// With --from: make an attention-b network read both ways, as attention-c does
    #[arg(long, requires = "from")]
    pub bidirectional: bool,
    /// Take the tasks from this file of `trainer prepare`, whose batches it keeps
    #[arg(long, value_name = "FILE", conflicts_with_all = ["batch", "contests", "Mix"])]
    pub lessons: Option<PathBuf>,
    /// How strongly attention is drawn to what each piece reads and writes; 0 is the paper's loss
    #[arg(long, value_name = "WEIGHT", value_parser = share, default_value_t = POINTING, default_value_if("preset", "paper", "0"))]
    pub pointing: f64,
    /// The paper's sizes, tasks and optimiser, as defaults
    #[arg(long, value_parser = ["paper"])]
    preset: Option<String>,
    #[arg(long, value_enum, default_value_t)]
    pub device: Choice,
    /// Threads that make tasks and, on the CPU, train [default: one for each core]
    #[arg(long, value_parser = size(1..=1024))]
    pub threads: Option<usize>,
    /// Seconds between checkpoints
    #[arg(long, value_name = "SECONDS", default_value_t = 60.0, value_parser = positive)]
    pub save_every: f64,
    #[command(flatten)]
    pub shape: Shape,
    #[command(flatten)]
    pub plan: Plan,
    #[command(flatten)]
    pub mix: Mix,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Network")]
pub struct Shape {
    /// basic, attention-a, attention-b, attention-c or induction
    #[arg(long, value_parser = variant, default_value = "attention-b", default_value_if("preset", "paper", "attention-c"))]
    pub variant: Variant,
    #[arg(long, value_parser = size(1..=4096), default_value = "128", default_value_if("preset", "paper", "512"))]
    pub hidden: usize,
    #[arg(long, value_parser = size(1..=4096), default_value = "48", default_value_if("preset", "paper", "128"))]
    pub embedding: usize,
}

impl Shape {
    pub fn settings(&self) -> Settings {
        Settings { variant: self.variant, hidden: self.hidden, embedding: self.embedding }
    }
}

#[derive(Clone, clap::Args, Serialize, Deserialize)]
#[command(next_help_heading = "Run")]
pub struct Plan {
    /// How long to train
    #[arg(long, default_value_t = 10.0, value_parser = positive)]
    pub minutes: f64,
    /// Train for so many batches instead
    #[arg(long, value_parser = size(1..=u32::MAX.into()), conflicts_with = "minutes")]
    pub steps: Option<usize>,
    /// Programs to write in a batch
    #[arg(long, default_value_t = 128, value_parser = size(1..=65_536))]
    pub batch: usize,
    /// Choices among fitting programs in a batch, which train `auto` [default: a sixteenth of --batch]
    #[arg(long, value_parser = size(0..=65_536), default_value_if("preset", "paper", "0"))]
    pub contests: Option<usize>,
    #[arg(long, value_enum, default_value = "muon", default_value_if("preset", "paper", "sgd"))]
    pub optimizer: Method,
    /// The peak learning rate; it falls to nothing by the end [default: 0.008, or 1 for sgd]
    #[arg(long, value_parser = positive)]
    pub rate: Option<f64>,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}
