//! `showtell find`: from plain words to the calls in a pack.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow};
use serde_json::{Value, json};
use showtell::find::{Engine, Hit, Pack, Request};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that `trainer index` wrote
    #[arg(long, value_name = "DIR")]
    pack: PathBuf,
    /// What you want to do, in plain words
    #[arg(required_unless_present = "jsonl", conflicts_with = "jsonl")]
    query: Vec<String>,
    /// How to rank: auto, lexical or keyword
    #[arg(long, default_value_t)]
    engine: Engine,
    /// Search only this API of the pack
    #[arg(long, value_name = "NAME")]
    api: Option<String>,
    /// The most results to give
    #[arg(short, long, default_value_t = Request::DEFAULT_K)]
    k: usize,
    /// Answer each line of JSON on standard input; its own keys win over these flags
    #[arg(long)]
    jsonl: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let pack = open(&args.pack)?;
    if args.jsonl {
        return crate::jsonl::serve(|line: Value| -> anyhow::Result<_> {
            Ok(pack.find(&with_flags(line, &args)?)?)
        });
    }
    let request = with_flags(json!({"query": args.query.join(" ")}), &args)?;
    let hits = pack.find(&request)?.results;
    if hits.is_empty() {
        eprintln!("Nothing in this pack matches those words.");
    }
    Ok(print(&hits, pack.apis().len() > 1)?)
}

fn open(folder: &Path) -> anyhow::Result<Pack> {
    let path = if folder.is_file() { folder.to_owned() } else { folder.join("pack.bin") };
    let bytes = fs::read(&path)
        .with_context(|| format!("cannot read {}, which `trainer index` makes", path.display()))?;
    Pack::from_bytes(&bytes).map_err(|error| anyhow!("{}: {error}", path.display()))
}

fn with_flags(request: Value, args: &Args) -> anyhow::Result<Request> {
    let flags = [("engine", json!(args.engine)), ("api", json!(args.api)), ("k", json!(args.k))];
    crate::jsonl::with_flags(request, flags)
}

fn print(hits: &[Hit], name_apis: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for hit in hits {
        let api = if name_apis { format!("  [{}]", hit.api) } else { String::new() };
        writeln!(out, "{}{api}", hit.signature)?;
        for line in hit.summary.lines().chain(hit.url.as_deref()) {
            writeln!(out, "    {line}")?;
        }
    }
    Ok(())
}
