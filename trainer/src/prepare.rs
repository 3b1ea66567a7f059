//! `trainer prepare`: makes a run's tasks on all cores, for `trainer train --lessons`.

use std::{io::BufWriter, path::PathBuf, sync::Arc};

use anyhow::{Context, ensure};
use indicatif::ProgressIterator;
use showtell::fill::training::Variant;

use crate::{
    device,
    files::draft_of,
    lessons::{Mix, Source, batch_sizes, feed, size, stock::write_record, vocabulary_of},
};

#[derive(clap::Args)]
pub struct Args {
    /// The lessons to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many batches to make
    #[arg(long, value_parser = size(1..=u32::MAX.into()))]
    steps: usize,
    /// Programs to write in a batch
    #[arg(long, default_value_t = 128, value_parser = size(1..=65_536))]
    batch: usize,
    /// Choices among fitting programs in a batch [default: a sixteenth of --batch]
    #[arg(long, value_parser = size(0..=65_536), default_value_if("preset", "paper", "0"))]
    contests: Option<usize>,
    /// For the induction network
    #[arg(long)]
    induction: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The paper's tasks
    #[arg(long, value_parser = ["paper"])]
    preset: Option<String>,
    #[command(flatten)]
    mix: Mix,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    ensure!(!args.output.exists(), "{} exists: choose another name", args.output.display());
    let vocabulary =
        vocabulary_of(if args.induction { Variant::Induction } else { Variant::AttentionB });
    let failed = || format!("cannot write {}", args.output.display());
    let mut file = BufWriter::new(draft_of(&args.output).with_context(failed)?);
    write_record(&mut file, &vocabulary).with_context(failed)?;

    let source = Arc::new(Source::new(&args.mix, &vocabulary, args.induction)?);
    let sizes = batch_sizes(args.batch, args.contests, args.induction);
    let steps = feed(&source, args.seed, 0, sizes, device::threads(None)?).take(args.steps);
    let mut count = 0;
    for step in steps.progress_count(args.steps as u64) {
        write_record(&mut file, &step).with_context(failed)?;
        count += 1;
    }
    ensure!(count == args.steps, "a thread that makes tasks has failed");
    file.into_inner().with_context(failed)?.persist(&args.output).with_context(failed)?;
    eprintln!("wrote {} programs to {}", count * args.batch, args.output.display());
    Ok(())
}
