//! `trainer index`: from an API's documentation to a pack.

mod discover;
mod exclude;
mod folder;
mod harvest;
mod input;
mod inventory;
mod jsonl;
mod links;
mod openapi;
mod prose;
mod python;
mod rustdoc;
mod site;
mod sources;
mod typescript;
mod usage;
mod widget;
mod yaml;

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use itertools::Itertools;
use regex::Regex;
use serde_json::Value;
use showtell::find::{Entry, Pack, training::owner_and_name};

use self::{
    harvest::{Found, Harvest},
    inventory::Inventory,
    links::Links,
    sources::Source,
};
use crate::files::write_lines;

/// On each line a word, and then others of nearly its meaning. `models/README.md` says where it is from.
const THESAURUS: &str = include_str!("../../related.tsv");

#[derive(clap::Args)]
#[command(after_long_help = format!("Rust: {}", rustdoc::ADVICE))]
pub struct Args {
    /// A built HTML site or a folder of Markdown; a Python package or module, rustdoc's JSON, an npm
    /// package, OpenAPI in JSON or YAML, entries in a .jsonl file, or a folder of these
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
    /// Leave out the entries with this id or page, and all inside it. `*` stands for any text
    #[arg(long, value_name = "PATTERN", value_parser = exclude::pattern)]
    exclude: Vec<Regex>,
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
    let value: Value = input::parse(path)?;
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

fn check_apart(args: &Args, sources: &[Source]) -> anyhow::Result<()> {
    let Ok(output) = args.output.canonicalize() else { return Ok(()) };
    let listings = sources.iter().filter_map(|source| match source {
        Source::Jsonl(path) => Some(path),
        _ => None,
    });
    let mut read = listings.chain(&args.phrases).filter_map(|path| path.canonicalize().ok());
    ensure!(
        !read.contains(&output),
        "{} is one of the files to read, and would be lost: choose another -o",
        args.output.display()
    );
    Ok(())
}

/// What an inventory has not made public stays out. An alias that is another word may be typed too.
fn settle_names(harvest: &mut Harvest) {
    let (internal, mut public): (Vec<_>, Vec<_>) =
        std::mem::take(&mut harvest.found).into_iter().partition(|found| found.is_internal);
    for found in internal {
        harvest.skip("what only internal modules offer", found.entry.id);
    }
    for Found { entry, aliases, .. } in public.iter_mut().filter(|found| !found.aliases.is_empty())
    {
        let names = [&entry.id].into_iter().chain(&*aliases).unique_by(|own| owner_and_name(own).1);
        entry.aliases = names.skip(1).cloned().collect();
    }
    harvest.replace(public);
}

/// Sites come last, as they add pages and text to what the sources have.
fn gather(args: &Args, links: &mut Links, harvest: &mut Harvest) -> anyhow::Result<()> {
    let (sources, mut scripts, mut sites) =
        (discover::list(&args.sources, harvest)?, Vec::new(), Vec::new());
    check_apart(args, &sources)?;
    for source in sources {
        let outcome = match source {
            Source::Jsonl(path) => {
                input::read_lines(&path, harvest).map(|text| jsonl::entries(&path, &text, harvest))
            }
            Source::Document(path) => document(&path, harvest),
            Source::Python(path) => python::read(&path, harvest),
            Source::TypeScript(path) => {
                scripts.push(path);
                Ok(())
            }
            Source::Site(path) => {
                sites.push(path);
                Ok(())
            }
        };
        harvest.survive(outcome);
    }
    typescript::read(&scripts, harvest);
    if !args.import.is_empty() {
        python::import(&args.python, &args.import, harvest)?;
    }
    let own = sites.iter().map(|site| site.join(inventory::FILE)).find(|path| path.exists());
    if let Some(path) = own.filter(|_| links.inventory.is_none()) {
        links.inventory = harvest.survive(Inventory::read(&path));
    }
    links.inventory.iter().for_each(|inventory| inventory.publish(harvest));
    settle_names(harvest);
    let project = links.inventory.as_ref().map(|inventory| &inventory.project[..]);
    sites.iter().try_for_each(|site| site::read(site, project, harvest))
}

fn build(found: Vec<Found>) -> anyhow::Result<(Pack, Vec<Entry>)> {
    use showtell::find::Error::{BlankField, DuplicateId};
    let (entries, places): (Vec<_>, Vec<_>) =
        found.into_iter().map(|found| (found.entry, found.place)).unzip();
    let lines = THESAURUS.lines().filter_map(|line| line.split_once('\t'));
    let thesaurus = lines.map(|(word, others)| (word, others.split(' ').collect())).collect_vec();
    let pack = Pack::build_with(entries.clone(), &thesaurus).map_err(|error| match &error {
        BlankField { entry, .. } | DuplicateId { entry, .. } if !places[*entry].is_empty() => {
            anyhow!("{}: {error}", places[*entry])
        }
        _ => anyhow!("{error}"),
    })?;
    Ok((pack, entries))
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
    let (mut links, mut harvest) = (args.links.open()?, Harvest::new(args.api.clone()));
    gather(&args, &mut links, &mut harvest)?;
    links.add_listed_pages(&mut harvest);
    exclude::apply(&args.exclude, &mut harvest);
    usage::count(&mut harvest);
    if let Some(path) = &args.phrases {
        jsonl::phrases(path, &input::read(path)?, &mut harvest)?;
    }
    links.apply(&mut harvest);
    harvest.report(args.verbose);
    links.check(&harvest, args.verbose)?;
    let (pack, entries) = build(harvest.found)?;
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
