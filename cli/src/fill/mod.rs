//! `showtell fill`: learns each column from the cells typed in it, and fills in the rest.

mod examples;
mod job;
mod sample;

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::ArgMatches;
use serde_json::json;
use showtell::{
    fill::{Engine, Program, Reply, Request, Saved, SavedColumn},
    table::{Error, Layout, Table},
};

use self::{examples::Apart, job::Job, sample::Sample};
use crate::{
    draft::{cannot_write, write_whole},
    engine::{EngineArgs, Filler},
    files::TableArgs,
    formats::{Input, cell},
    jsonl,
    running::{self, Bound, found_or_added, reasons_column},
    tally::{self, Tally},
};

#[derive(clap::Args)]
pub struct Args {
    /// A CSV, TSV, xlsx, Parquet or JSON Lines file, or - for standard input
    #[arg(required_unless_present = "jsonl")]
    table: Option<PathBuf>,
    /// A column to fill. The cells already typed in it are its examples
    #[arg(long, value_name = "NAME", num_args = 1.., required_unless_present = "jsonl")]
    column: Vec<String>,
    /// The columns to read, for each --column since the last --from [default: all the others]
    #[arg(long, value_name = "NAME", num_args = 1..)]
    from: Vec<String>,
    /// A cell that holds just this text is an example of a blank
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    blank: Option<String>,
    /// Save the programs, for `apply` and `export`
    #[arg(long, value_name = "PROGRAM")]
    save: Option<PathBuf>,
    #[command(flatten)]
    apart: Apart,
    #[command(flatten)]
    files: TableArgs,
    #[command(flatten)]
    engine: EngineArgs,
    /// Answer each line of JSON on standard input; its own keys win over these flags
    #[arg(long, conflicts_with_all = ["table", "column", "from", "blank", "save", "output", "strict", "apart", "doubts", "fail_on_doubt"])]
    jsonl: bool,
}

/// For each `--column`, the names of the next `--from`; failing that, of one before all columns.
fn chosen_inputs<'a>(args: &'a Args, matches: &ArgMatches) -> anyhow::Result<Vec<Vec<&'a String>>> {
    let places = |id| matches.indices_of(id).into_iter().flatten().collect::<Vec<_>>();
    let (columns, froms) = (places("column"), places("from"));
    let is_mixed =
        froms.first().is_some_and(|&from| from < columns[0]) && froms.last() > columns.first();
    ensure!(!is_mixed, "put each --from after the --column that it is for");
    let between = |start: usize, end: usize| {
        let named = froms.iter().zip(&args.from).filter(|(at, _)| (start..end).contains(at));
        named.map(|(_, name)| name).collect()
    };
    let inputs = |&column: &usize| match froms.iter().find(|&&from| from > column) {
        Some(&start) => {
            between(start, *columns.iter().find(|&&next| next > start).unwrap_or(&usize::MAX))
        }
        None => between(0, columns[0]),
    };
    Ok(columns.iter().map(inputs).collect())
}

/// Names the first cell of `input` that is too long for filling `column`.
fn check_lengths(table: &Table, column: usize, input: usize) -> anyhow::Result<()> {
    for row in &table.rows {
        let is_example = !cell(row, column).trim().is_empty();
        let limit = if is_example { Request::MAX_EXAMPLE_CELL } else { Request::MAX_CELL };
        let (cell, header) = (cell(row, input), &table.layout.headers()[input]);
        ensure!(
            cell.len() <= limit || cell.chars().count() <= limit,
            "{header:?} has more than {limit} characters in row {}",
            row.line()
        );
    }
    Ok(())
}

/// What came of one column.
#[derive(Default)]
struct Learned {
    saved: Option<SavedColumn>,
    tally: Tally,
    /// Where only a sample was filled: the other programs that fit, with their voices in a dispute.
    alternatives: Vec<(Program, f32)>,
}

fn alternatives(reply: &Reply, layout: &Layout) -> Vec<(Program, f32)> {
    let others = reply.explanation.iter().flat_map(|own| own.alternatives());
    let parse = |text: &str| Program::parse(text, layout.headers()).ok();
    others.filter_map(|(text, voice)| Some((parse(text)?, voice))).collect()
}

/// The rows to learn from, and the columns to fill in them.
struct Sheet<'a> {
    table: Table,
    is_whole: bool,
    targets: Vec<usize>,
    args: &'a Args,
}

impl<'a> Sheet<'a> {
    fn read(input: &Input, args: &'a Args) -> anyhow::Result<Self> {
        let mut reader = input.reader()?;
        let mut layout = reader.layout.clone();
        input.print_notes(&layout);
        let target = |name: &String| match args.apart.is_given() {
            true => found_or_added(&mut layout, name).map_err(anyhow::Error::from),
            false => layout.column(name).map_err(|error| match error {
                Error::MissingColumn { .. } => {
                    anyhow!("{error}. For a new column, give an --example")
                }
                other => other.into(),
            }),
        };
        let targets = args.column.iter().map(target).collect::<Result<Vec<_>, _>>()?;
        let Sample { rows, is_whole } = Sample::read(&mut reader, &targets)?;
        Ok(Self { table: Table { layout, rows }, is_whole, targets, args })
    }

    /// All but those to fill, their columns of doubts, and any with a cell that is too long.
    fn readable_columns(&self, column: usize) -> Vec<usize> {
        let headers = self.table.layout.headers();
        let is_result = |input: usize| {
            let is_of = |&target: &usize| {
                input == target || headers[input] == format!("{} doubt", headers[target])
            };
            self.targets.iter().any(is_of)
        };
        let is_usable = |&input: &usize| {
            check_lengths(&self.table, column, input)
                .inspect_err(|cause| eprintln!("note: {cause}, so it is not read"))
                .is_ok()
        };
        (0..headers.len()).filter(|&input| !is_result(input)).filter(is_usable).collect()
    }

    /// The request for the target at this place. `names` are those that `--from` gives it.
    fn job(&mut self, place: usize, names: &[&String]) -> anyhow::Result<Job> {
        let (table, column) = (&mut self.table, self.targets[place]);
        let named =
            names.iter().map(|name| table.layout.column(name)).collect::<Result<Vec<_>, _>>()?;
        ensure!(
            !named.iter().any(|input| self.targets[place + 1..].contains(input)),
            "it reads a column that is filled after it: name that one first"
        );
        let (examples, mut inputs) = self.args.apart.read(table, column, named)?;
        let table = &self.table;
        if inputs.is_empty() && examples.is_empty() {
            inputs = self.readable_columns(column);
        }
        ensure!(!inputs.contains(&column), "a column cannot be filled from itself");
        ensure!(!inputs.is_empty(), "the table has no other column to read");
        ensure!(
            inputs.len() <= Request::MAX_COLUMNS,
            "choose at most {} columns to read, with --from",
            Request::MAX_COLUMNS
        );
        inputs
            .iter()
            .chain([&column])
            .try_for_each(|&input| check_lengths(table, column, input))?;
        Ok(Job::new(table, column, (examples, inputs), self.args))
    }

    fn fill(
        &mut self,
        place: usize,
        names: &[&String],
        filler: &Filler,
    ) -> anyhow::Result<Learned> {
        let (mut job, column) = (self.job(place, names)?, self.targets[place]);
        job.request.explain = !self.is_whole;
        let (reply, name) = (job.answer(filler)?, self.table.layout.headers()[column].clone());
        let tally = job.tally(&reply);
        if self.is_whole {
            tally.print(&name);
            job.print_program(&reply);
            job.print_doubts(&reply);
        } else {
            eprintln!(
                "{name}: the table is large, so {} of its rows were learned from",
                self.table.rows.len()
            );
            job.print_program(&reply);
        }
        job.print_next_example(&reply);
        let has_reasons = self.args.files.doubts && self.is_whole;
        let reasons =
            has_reasons.then(|| reasons_column(&mut self.table.layout, &name)).transpose()?;
        job.write(&reply, &mut self.table, column, reasons);
        let alternatives = alternatives(&reply, &self.table.layout);
        let mut saved = reply.saved;
        if let Some(saved) = &mut saved {
            saved.name = name;
            saved.number_format = self.table.layout.number_format(column).map(str::to_owned);
        }
        Ok(Learned { saved, tally, alternatives })
    }
}

fn save(learned: &[Learned], layout: &Layout, args: &Args) -> anyhow::Result<()> {
    let Some(path) = &args.save else { return Ok(()) };
    let columns: Vec<_> = learned.iter().filter_map(|own| own.saved.clone()).collect();
    let mut inputs = columns.iter().flat_map(|saved| &saved.inputs);
    inputs
        .try_for_each(|input| layout.column(input).map(drop))
        .context("cannot save the program")?;
    let json = Saved::new(columns).to_json();
    write_whole(path, |file| file.write_all(json.as_bytes()).with_context(|| cannot_write(path)))
}

/// Reads the table once more, and runs the programs on each row as it comes.
fn stream(learned: &[Learned], input: Input, args: &Args) -> anyhow::Result<()> {
    let (reader, mut columns) = (input.reader()?, Vec::new());
    let mut layout = reader.layout.clone();
    for Learned { saved, alternatives, .. } in learned {
        let saved = saved
            .as_ref()
            .context("this engine writes no program, and the table is too large for it")?;
        let mut column = Bound::new(saved, &mut layout, &args.files)?;
        (column.alternatives, column.blank) = (alternatives, args.blank.as_deref());
        columns.push(column);
    }
    running::run(columns, (input, reader), &layout, &args.files)
}

fn run_written(text: &str, input: Input, args: &Args) -> anyhow::Result<()> {
    let layout = input.reader()?.layout;
    input.print_notes(&layout);
    // `fill` prints a sign before each line of a program.
    let lines = text.lines().map(|line| line.trim_start().strip_prefix('=').unwrap_or(line));
    let text = lines.collect::<Vec<_>>().join("\n");
    let program = Program::parse(&text, layout.headers()).context("cannot read --program")?;
    let mut saved = SavedColumn::new(&program, layout.headers(), std::iter::empty());
    saved.name.clone_from(&args.column[0]);
    let own = layout.column(&saved.name).ok().map(|column| &layout.headers()[column]);
    ensure!(
        own.is_none_or(|own| !saved.inputs.contains(own)),
        "a column cannot be filled from itself"
    );
    let written = [Learned { saved: Some(saved), ..Learned::default() }];
    save(&written, &layout, args)?;
    stream(&written, input, args)
}

fn fill_table(
    path: &Path,
    args: &Args,
    matches: &ArgMatches,
    filler: &Filler,
) -> anyhow::Result<()> {
    args.save.iter().try_for_each(|program| args.files.check_apart(program, path))?;
    args.files.check_output()?;
    args.apart
        .file()
        .map_or(Ok(()), |examples| args.files.check_kept(examples, args.save.as_deref()))?;
    ensure!(
        !args.apart.is_given() || args.column.len() == 1,
        "--example, --examples and --program are for one --column"
    );
    let input = Input::open(path, args.files.options())?;
    if let Some(text) = &args.apart.program {
        return run_written(text, input, args);
    }
    let (mut sheet, mut learned) = (Sheet::read(&input, args)?, Vec::new());
    for (place, (name, names)) in args.column.iter().zip(chosen_inputs(args, matches)?).enumerate()
    {
        ensure!(
            !sheet.targets[..place].contains(&sheet.targets[place]),
            "--column names {name:?} twice"
        );
        learned.push(
            sheet.fill(place, &names, filler).with_context(|| format!("cannot fill {name:?}"))?,
        );
    }
    let Table { layout, rows } = sheet.table;
    save(&learned, &layout, args)?;
    if !sheet.is_whole {
        drop(rows);
        return stream(&learned, input, args);
    }
    let withheld = args.files.write(input, &layout, |write| rows.iter().try_for_each(write))?;
    tally::check(
        &args.files,
        &learned.into_iter().map(|own| own.tally).collect::<Vec<_>>(),
        withheld,
    )
}

pub fn run(args: &Args, matches: &ArgMatches) -> anyhow::Result<()> {
    ensure!(
        args.save.is_none() || args.engine.engine != Engine::Induction,
        "induction writes no program, so there is nothing for --save"
    );
    let filler = args.engine.load()?;
    match &args.table {
        Some(path) => fill_table(path, args, matches, &filler),
        None => jsonl::serve(|line| {
            let flags = [("engine", json!(args.engine.engine)), ("beam", json!(args.engine.beam))];
            Ok(filler(&jsonl::with_flags(line, flags)?)?)
        }),
    }
}
