//! `trainer index`: from an API's documentation to a pack.

mod folder;
mod harvest;
mod jsonl;
mod links;
mod openapi;
mod prose;
mod python;
mod rustdoc;
mod sources;
mod typescript;
mod widget;

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use serde_json::Value;
use showtell::find::Pack;

use self::{
    harvest::Harvest,
    sources::{Source, read},
};
use crate::files::write_lines;

#[derive(clap::Args)]
#[command(after_long_help = format!("Rust: {}", rustdoc::ADVICE))]
pub struct Args {
    /// A Python package or module, rustdoc's JSON, TypeScript declarations, OpenAPI 3 in JSON or
    /// YAML, entries in a .jsonl file, or a folder of these
    #[arg(required_unless_present = "import", value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The folder to write the pack in. A name that ends in .jsonl gets the entries instead
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The API's name, for all but .jsonl entries that have one [default: the library's own]
    #[arg(long, value_name = "NAME")]
    api: Option<String>,
    /// Have Python import this module, which runs it, and list what it holds: for compiled code.
    /// `stdlib` is the whole standard library
    #[arg(long, value_name = "MODULE")]
    import: Vec<String>,
    /// The interpreter for --import
    #[arg(long, value_name = "PROGRAM", default_value = "python3")]
    python: PathBuf,
    /// More ways to ask for entries, as JSON Lines of {"id", "phrases": [...]}
    #[arg(long, value_name = "FILE")]
    phrases: Option<PathBuf>,
    /// List all that was skipped
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    links: links::Options,
    #[command(flatten)]
    widget: widget::Options,
    #[command(flatten)]
    networks: crate::networks::Options,
}

/// JSON and YAML say by their keys what they are.
fn document(path: &Path, harvest: &mut Harvest) -> anyhow::Result<()> {
    let value: Value = sources::parse(path)?;
    if value.get("format_version").is_some() && value.get("index").is_some() {
        rustdoc::read(&value, harvest).with_context(|| path.display().to_string())
    } else if value.get("openapi").or(value.get("swagger")).is_some() {
        openapi::read(path, value, harvest).with_context(|| path.display().to_string())
    } else {
        bail!(
            "{}: it is neither rustdoc's JSON nor OpenAPI. Entries go one a line, in a .jsonl file",
            path.display()
        )
    }
}

fn gather(args: &Args, harvest: &mut Harvest) -> anyhow::Result<()> {
    let mut declarations = Vec::new();
    for source in sources::list(&args.sources, harvest)? {
        let outcome = match source {
            Source::Jsonl(path) => {
                read(&path).and_then(|text| jsonl::entries(&path, &text, harvest))
            }
            Source::Document(path) => document(&path, harvest),
            Source::Python(path) => python::read(&path, harvest),
            Source::TypeScript(path) => {
                declarations.push(path);
                Ok(())
            }
        };
        harvest.survive(outcome);
    }
    typescript::read(&declarations, harvest);
    if !args.import.is_empty() {
        python::import(&args.python, &args.import, harvest)?;
    }
    Ok(())
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let is_listing = args.output.extension().is_some_and(|extension| extension == "jsonl");
    let has_networks = args.networks.neural || args.networks.encoder;
    ensure!(
        !is_listing || !has_networks && !args.widget.widget,
        "networks and the widget need a folder as --output"
    );
    ensure!(
        is_listing || !args.output.is_file(),
        "{} is a file, and a pack is a folder",
        args.output.display()
    );
    let widget = args.widget.open(&args.output, has_networks)?;
    let (links, mut harvest) = (args.links.open()?, Harvest::new(args.api.clone()));
    gather(&args, &mut harvest)?;
    if let Some(path) = &args.phrases {
        jsonl::phrases(path, &read(path)?, &mut harvest)?;
    }
    links.apply(&mut harvest);
    harvest.report(args.verbose);
    let (entries, places): (Vec<_>, Vec<_>) =
        harvest.found.into_iter().map(|found| (found.entry, found.place)).unzip();
    let pack = Pack::build(entries.clone()).map_err(|error| {
        use showtell::find::Error::{BlankField, DuplicateId};
        match &error {
            BlankField { entry, .. } | DuplicateId { entry, .. } if !places[*entry].is_empty() => {
                anyhow!("{}: {error}", places[*entry])
            }
            _ => anyhow!("{error}"),
        }
    })?;
    if is_listing {
        write_lines(&args.output, &entries)?;
    } else {
        folder::write(&args.output, &pack, args.networks.make(&pack, &entries)?, widget.as_ref())?;
    }
    let noun = if pack.len() == 1 { "entry" } else { "entries" };
    eprintln!(
        "Indexed {} {noun} of {} in {}",
        pack.len(),
        pack.apis().join(", "),
        args.output.display()
    );
    if let Some(widget) = widget {
        if entries.iter().all(|entry| entry.url.is_none()) {
            eprintln!("note: no entry has a page to link to. --inventory or --url gives them one");
        }
        widget.print_tag();
    }
    Ok(())
}
