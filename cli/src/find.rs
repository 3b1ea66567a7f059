//! `showtell find`: from plain words to the calls in a pack.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use serde_json::{Value, json};
use showtell::find::{Engine, Hit, Reply, Request, Span};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that `trainer index` wrote
    #[arg(long, value_name = "DIR")]
    pack: PathBuf,
    /// What you want to do, in plain words
    #[arg(required_unless_present = "jsonl", conflicts_with = "jsonl")]
    query: Vec<String>,
    /// How to rank: auto, lexical, exact, neural or keyword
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
    let mut pack = crate::pack::Opened::new(&args.pack)?;
    if args.jsonl {
        return crate::jsonl::serve(|line: Value| -> anyhow::Result<_> {
            pack.find(&with_flags(line, &args)?)
        });
    }
    let request = with_flags(json!({"query": args.query.join(" ")}), &args)?;
    let Reply { results: hits, unsure, .. } = pack.find(&request)?;
    if hits.is_empty() {
        eprintln!("Nothing in this pack matches those words.");
    } else if unsure {
        eprintln!("Nothing in this pack answers that well. These are the nearest:");
    }
    Ok(print(&hits, pack.pack().apis().len() > 1)?)
}

fn with_flags(request: Value, args: &Args) -> anyhow::Result<Request> {
    let flags = [("engine", json!(args.engine)), ("api", json!(args.api)), ("k", json!(args.k))];
    crate::jsonl::with_flags(request, flags)
}

/// What matched, unless the summary shows that.
fn why(hit: &Hit) -> Option<String> {
    if let Some(parameter) = &hit.parameter {
        return Some(format!("has the parameter {parameter}"));
    }
    let plain = String::from_iter(hit.snippet.iter().map(|span| &span.text[..]));
    let marked =
        |span: &Span| if span.marked { format!("*{}*", span.text) } else { span.text.clone() };
    (!plain.is_empty() && plain != hit.summary)
        .then(|| format!("> {}", String::from_iter(hit.snippet.iter().map(marked))))
}

fn print(hits: &[Hit], name_apis: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    for hit in hits {
        let api = if name_apis { format!("  [{}]", hit.api) } else { String::new() };
        let context = hit.context.as_ref().map(|context| format!("  in {context}"));
        let deprecated = if hit.deprecated { "  (deprecated)" } else { "" };
        writeln!(out, "{}{}{api}{deprecated}", hit.signature, context.unwrap_or_default())?;
        for line in hit.summary.lines().chain(why(hit).as_deref()).chain(hit.url.as_deref()) {
            writeln!(out, "    {line}")?;
        }
    }
    Ok(())
}
