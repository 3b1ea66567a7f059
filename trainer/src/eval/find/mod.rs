//! Find on the Polyglot paper's datasets, through packs like any other.

mod apis;
mod geoquery;
pub mod own;
mod searches;
mod sportscaster;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use showtell::find::{Engine, Entry, Error, Pack, Reply, Request};

use super::Args;
use crate::{files::write_lines, networks::Files};

#[derive(clap::Args)]
#[group(id = "find")]
#[command(next_help_heading = "Find")]
pub struct Options {
    /// Score this pack, on JSON Lines of {"query", "gold": [id, ...]}
    #[arg(long, value_name = "DIR", conflicts_with_all = ["validation", "searches", "write", "neural", "encoder"])]
    pub pack: Option<PathBuf>,
    /// Ask the validation questions, not the test ones
    #[arg(long)]
    validation: bool,
    /// The results that count towards the MRR
    #[arg(short, long, default_value_t = 10)]
    k: usize,
    /// Ask only so many questions of each set
    #[arg(long, value_name = "COUNT")]
    limit: Option<usize>,
    /// Print each set's figures too
    #[arg(long)]
    each: bool,
    /// Instead, time the exact search against scoring every signature, and against Yen's
    #[arg(long)]
    searches: bool,
    /// Instead, write entries.jsonl for `trainer index`, and queries.jsonl, in this folder
    #[arg(long, value_name = "DIR")]
    write: Option<PathBuf>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Question {
    /// Figures are averaged within each set first.
    #[serde(skip)]
    set: String,
    query: String,
    api: Option<String>,
    /// The ids of the right answers.
    gold: Vec<String>,
}

/// One pack, and what is asked of it.
struct Trial {
    entries: Vec<Entry>,
    questions: Vec<Question>,
}

pub struct Benchmark {
    trials: Vec<Trial>,
    /// Sets whose test signatures are trained on in another set, each again without those pairs.
    unleaked: Vec<Trial>,
    /// Each engine's published Acc@1, Acc@10 and MRR.
    paper: &'static [(Engine, &'static str)],
}

/// The entries of one API, by their tokens with spaces between.
#[derive(Default)]
struct Signatures(BTreeMap<String, Vec<String>>);

impl Signatures {
    fn add(&mut self, tokens: &str) -> &mut Vec<String> {
        self.0.entry(tokens.split_whitespace().join(" ")).or_default()
    }

    fn entries(&self, api: &str) -> impl Iterator<Item = Entry> {
        self.0.iter().filter(|(id, _)| !id.is_empty()).map(move |(id, phrases)| {
            let mut entry = Entry::new(api, id, id);
            (entry.tokens, entry.phrases) =
                (id.split(' ').map(String::from).collect(), phrases.clone());
            entry
        })
    }
}

/// The public sets hold a few bytes that are not UTF-8.
fn text(path: &Path) -> anyhow::Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into())
}

/// Those that hold `file`, by name: this folder, or else the ones inside it.
fn folders(root: &Path, file: &str) -> anyhow::Result<BTreeMap<String, PathBuf>> {
    let mut all =
        vec![root.canonicalize().with_context(|| format!("cannot read {}", root.display()))?];
    if root.is_dir() && !root.join(file).exists() {
        all = fs::read_dir(root)?.map_ok(|entry| entry.path()).try_collect()?;
    }
    let named = |path: PathBuf| (path.file_name().unwrap_or_default().display().to_string(), path);
    Ok(all.into_iter().filter(|path| path.join(file).is_file()).map(named).collect())
}

/// `None` if the tasks are in none of Find's layouts.
pub fn read(Args { tasks, find, .. }: &Args) -> anyhow::Result<Option<Benchmark>> {
    let (sets, folds) = (folders(tasks, "rank_list.txt")?, folders(tasks, "train_data.txt")?);
    Ok(if !sets.is_empty() {
        Some(apis::read(&sets, find.validation)?)
    } else if !folds.is_empty() {
        ensure!(!find.validation, "Sportscaster has no validation questions");
        Some(sportscaster::read(&folds)?)
    } else if tasks.join("raw_graph.att").exists() {
        Some(geoquery::read(tasks, find.validation)?)
    } else {
        None
    })
}

#[cfg(feature = "train")]
fn finder(
    args: &Args,
    pack: Pack,
    files: Files,
) -> anyhow::Result<impl Fn(&Request) -> Result<Reply, Error> + use<>> {
    use pollster::block_on;
    let (mut finder, backend) = (showtell::find::Finder::new(pack), || args.networks.device.open());
    if let Some(bytes) = files.decoder {
        block_on(finder.load_decoder(&bytes, backend()?.0))?;
    }
    if let Some(bytes) = files.encoder {
        block_on(finder.load_encoder(&bytes, backend()?.0))?;
    }
    Ok(move |request: &Request| block_on(finder.find(request)))
}

#[cfg(not(feature = "train"))]
fn finder(
    _: &Args,
    pack: Pack,
    files: Files,
) -> anyhow::Result<impl Fn(&Request) -> Result<Reply, Error> + use<>> {
    ensure!(files.decoder.or(files.encoder).is_none(), "this trainer was built without networks");
    Ok(move |request: &Request| pack.find(request))
}

/// For each engine and set, its Acc@1, Acc@10 and MRR.
type Figures = Vec<BTreeMap<String, [f64; 3]>>;

fn ask(
    args: &Args,
    engines: &[Engine],
    find: impl Fn(&Request) -> Result<Reply, Error>,
    questions: &[Question],
    figures: &mut Figures,
) -> anyhow::Result<()> {
    let sets = questions.iter().into_group_map_by(|question| &question.set);
    for (set, questions) in BTreeMap::from_iter(sets) {
        let asked = &questions[..questions.len().min(args.find.limit.unwrap_or(usize::MAX))];
        for (&engine, figures) in engines.iter().zip(figures.iter_mut()) {
            let mut sums = [0.0; 3];
            for Question { query, api, gold, .. } in asked {
                let mut request = Request::new(query);
                (request.api, request.engine, request.k) = (api.clone(), engine, args.find.k);
                let results = match find(&request) {
                    Err(Error::EmptyQuery | Error::LongQuery) => Vec::new(),
                    reply => reply?.results,
                };
                let place = results.iter().position(|hit| gold.contains(&hit.id));
                if let Some(place) = place {
                    let own = [(place == 0).into(), (place < 10).into(), 1.0 / (place + 1) as f64];
                    sums = std::array::from_fn(|at| sums[at] + own[at]);
                }
                if args.failures
                    && place != Some(0)
                    && (engine == Engine::Auto || engines.len() == 1)
                {
                    let place =
                        place.map_or("not found".into(), |place| format!("at {}", place + 1));
                    let first = results.first().map_or("nothing", |hit| &hit.id);
                    println!("{query}: {} is {place}, and {first} comes first", gold.join(" or "));
                }
            }
            figures.insert(set.clone(), sums.map(|sum| 100.0 * sum / asked.len().max(1) as f64));
        }
    }
    Ok(())
}

fn measure(
    args: &Args,
    engines: &[Engine],
    trials: &[Trial],
    figures: &mut Figures,
) -> anyhow::Result<()> {
    trials.iter().try_for_each(|Trial { entries, questions }| {
        let pack = Pack::build(entries.clone())?;
        let files = args.networks.make(&pack, entries)?;
        ask(args, engines, finder(args, pack, files)?, questions, figures)
    })
}

fn engines(args: &Args, has_decoder: bool) -> anyhow::Result<Vec<Engine>> {
    let all = [Engine::Keyword, Engine::Lexical, Engine::Auto, Engine::Neural];
    let engines = match &args.engine {
        Some(name) => vec![name.parse()?],
        None => all[..3 + usize::from(has_decoder)].into(),
    };
    ensure!(has_decoder || !engines.contains(&Engine::Neural), "the engine neural needs --neural");
    Ok(engines)
}

fn print(args: &Args, engines: &[Engine], figures: &Figures, paper: &[(Engine, &str)]) {
    let row = |name: &str, [first, ten, mrr]: [f64; 3], paper: &str| {
        println!(
            "{}",
            format!("{name:<14} {first:>6.1} {ten:>6.1} {mrr:>6.1}   {paper}").trim_end()
        );
    };
    println!(
        "{:<14}  Acc@1 Acc@10    MRR{}",
        "engine",
        if paper.is_empty() { "" } else { "   the paper" }
    );
    for (engine, sets) in engines.iter().zip(figures) {
        let mean = |at: usize| sets.values().map(|own| own[at]).sum::<f64>() / sets.len() as f64;
        let published = paper.iter().find(|(own, _)| own == engine).map_or("", |(_, text)| text);
        row(&engine.to_string(), std::array::from_fn(mean), published);
        sets.iter()
            .filter(|_| args.find.each)
            .for_each(|(set, own)| row(&format!("  {set}"), *own, ""));
    }
}

fn write(folder: &Path, trial: &Trial) -> anyhow::Result<()> {
    fs::create_dir_all(folder)?;
    write_lines(&folder.join("entries.jsonl"), &trial.entries)?;
    write_lines(&folder.join("queries.jsonl"), &trial.questions)
}

pub fn run(args: &Args, Benchmark { trials, unleaked, paper }: Benchmark) -> anyhow::Result<()> {
    ensure!(trials.iter().any(|trial| !trial.questions.is_empty()), "these sets hold no questions");
    if let Some(folder) = &args.find.write {
        ensure!(trials.len() == 1, "each fold has entries of its own: name one fold's folder");
        return write(folder, &trials[0]);
    }
    if args.find.searches {
        return searches::compare(&trials[0], &args.find);
    }
    let engines = engines(args, args.networks.neural)?;
    let mut figures = vec![BTreeMap::new(); engines.len()];
    measure(args, &engines, &trials, &mut figures)?;
    print(args, &engines, &figures, paper);
    if !unleaked.is_empty() {
        measure(args, &engines, &unleaked, &mut figures)?;
        println!(
            "\nwithout the pairs that {} sets' test signatures have in other sets:",
            unleaked.len()
        );
        print(args, &engines, &figures, &[]);
    }
    Ok(())
}
