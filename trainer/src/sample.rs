//! `trainer sample`: what the network is trained on, as JSON Lines.

use std::io::Write;

use rand::{SeedableRng, rngs::StdRng};
use serde_json::json;
use showtell::fill::training::Variant;

use crate::lessons::{Mix, Source, size, vocabulary_of};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = 20, value_parser = size(1..=1_000_000))]
    count: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The paper's tasks
    #[arg(long, value_parser = ["paper"])]
    preset: Option<String>,
    #[command(flatten)]
    mix: Mix,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let source = Source::new(&args.mix, &vocabulary_of(Variant::AttentionB), false)?;
    // Fewer would all come from one table.
    let lessons = source.lessons(&mut StdRng::seed_from_u64(args.seed), args.count.max(2000));
    let mut out = std::io::stdout().lock();
    for lesson in &lessons[..args.count] {
        let tokens: Vec<_> = lesson.tokens.iter().map(|&at| &source.vocabulary.0[at]).collect();
        writeln!(out, "{}", json!({"examples": lesson.examples, "tokens": tokens}))?;
    }
    Ok(())
}
