//! `trainer eval`: measures Fill or Find, as the layout of the tasks says.

pub mod fill;
mod find;

use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// For Fill: a folder in the PROSE layout, or JSON Lines of {"id", "rows": [{"in", "out"}]}.
    /// For Find: questions for --pack, or a folder of Richardson and Kuhn's datasets, of GeoQuery, or of Sportscaster's folds
    tasks: PathBuf,
    /// As for `showtell fill` or `find` [default: auto for Fill, and all that can run for Find]
    #[arg(long)]
    engine: Option<String>,
    /// List the tasks or questions that it gets wrong
    #[arg(long)]
    failures: bool,
    #[command(flatten)]
    fill: fill::Options,
    #[command(flatten)]
    find: find::Options,
    #[command(flatten)]
    networks: crate::networks::Options,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    if let Some(pack) = &args.find.pack {
        return find::own::run(args, pack);
    }
    match find::read(args)? {
        Some(benchmark) => find::run(args, benchmark),
        None => fill::run(args),
    }
}
