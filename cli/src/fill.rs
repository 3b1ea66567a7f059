//! `showtell fill`: learns each column from the cells typed in it, and fills in the rest.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use clap::ArgMatches;
use serde_json::json;
use showtell::{
    fill::{
        CauseKind, Engine, Error, Example, Reason, Reply, Request, Saved, SavedColumn, Verdict,
    },
    table::{Row, Table},
};

use crate::{
    engine::{EngineArgs, Filler},
    files::{self, TableArgs},
    jsonl,
    tally::{Tally, check_strict, print_doubt},
};

#[derive(clap::Args)]
pub struct Args {
    /// A CSV, TSV or xlsx file, or - for standard input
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
    files: TableArgs,
    #[command(flatten)]
    engine: EngineArgs,
    /// Answer each line of JSON on standard input; its own keys win over these flags
    #[arg(long, conflicts_with_all = ["table", "column", "from", "blank", "save", "output", "strict"])]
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

/// A cell from an earlier run, without the apostrophe that kept a spreadsheet from running it.
fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(cell)
}

/// Names the first cell of `input` that is too long for filling `column`.
fn check_lengths(table: &Table, column: usize, input: usize) -> anyhow::Result<()> {
    for row in &table.rows {
        let is_example = !row.cells()[column].trim().is_empty();
        let limit = if is_example { Request::MAX_EXAMPLE_CELL } else { Request::MAX_CELL };
        let (cell, header) = (&row.cells()[input], &table.layout.headers()[input]);
        ensure!(
            cell.len() <= limit || cell.chars().count() <= limit,
            "{header:?} has more than {limit} characters in row {}",
            row.line()
        );
    }
    Ok(())
}

/// One column's request, and where its examples and rows are in the table.
struct Job {
    request: Request,
    examples: Vec<usize>,
    unfilled: Vec<usize>,
}

impl Job {
    fn new(table: &Table, column: usize, inputs: &[usize], args: &Args) -> Self {
        let used = (0..table.rows.len()).filter(|&at| !table.rows[at].is_blank());
        let (unfilled, examples): (Vec<_>, Vec<_>) =
            used.partition(|&at| table.rows[at].cells()[column].trim().is_empty());
        let cells = |&at: &usize| {
            inputs.iter().map(|&input| table.rows[at].cells()[input].clone()).collect::<Vec<_>>()
        };
        let example = |at: &usize| {
            let typed = Some(&table.rows[*at].cells()[column])
                .filter(|&cell| Some(cell) != args.blank.as_ref());
            Example::new(cells(at), typed.map_or("", |cell| unguarded(cell)))
        };
        let mut request = Request::new(
            examples.iter().map(example).collect(),
            unfilled.iter().map(cells).collect(),
        );
        request.names = inputs.iter().map(|&input| table.layout.headers()[input].clone()).collect();
        (request.engine, request.beam) = (args.engine.engine, args.engine.beam);
        Self { request, examples, unfilled }
    }

    fn answer(&self, filler: &Filler, rows: &[Row]) -> anyhow::Result<Reply> {
        filler(&self.request).map_err(|error| match error {
            Error::Contradiction { first, second, first_output, second_output } => {
                let [first, second] = [first, second].map(|example| rows[self.examples[example]].line());
                anyhow!("rows {first} and {second} contradict each other: the same input gives both {first_output:?} and {second_output:?}")
            }
            other => other.into(),
        })
    }

    /// Why the answer is not believed, in the table's own row numbers.
    fn cause(&self, reply: &Reply, rows: &[Row]) -> Option<String> {
        let cause = reply.cause.as_ref()?;
        let place = cause
            .example
            .map(|example| format!(": see row {}", rows[self.examples[example]].line()));
        Some(format!("{cause}{}", place.unwrap_or_default()))
    }

    fn refusal(&self, reply: &Reply, rows: &[Row]) -> String {
        let cause = self.cause(reply, rows).unwrap_or_default();
        let advice = match (reply.cause.as_ref().map(|cause| cause.kind), reply.doubtful.first()) {
            (Some(CauseKind::Budget | CauseKind::TooManyKeys), _) => String::new(),
            (_, Some(&next)) => format!(
                "\n  If there is a rule, type row {} too, or name the right inputs with --from",
                rows[self.unfilled[next]].line()
            ),
            (_, None) => "\n  If there is a rule, name the right inputs with --from".into(),
        };
        format!(
            "nothing explains its {} examples, so no cell was filled: {cause}{advice}",
            self.examples.len()
        )
    }

    fn report(&self, reply: &Reply, name: &str, rows: &[Row]) -> Tally {
        let mut tally =
            Tally { kept: self.examples.len(), doubtful: reply.doubtful.len(), ..Tally::default() };
        reply.outputs.iter().for_each(|value| tally.count(value.as_deref()));
        tally.print(name);
        let confidence = format!(
            "{:.0}% likely to be right in every row",
            (100.0 * reply.confidence).clamp(1.0, 99.0)
        );
        match self.cause(reply, rows) {
            Some(cause) => eprintln!("  ONLY A GUESS, so check every row: {cause} ({confidence})"),
            None => eprintln!("  the program is believed ({confidence})"),
        }
        reply
            .program
            .iter()
            .flat_map(|program| program.lines())
            .for_each(|line| eprintln!("  = {line}"));
        for &suspect in reply.suspects.iter().take(10) {
            let (line, typed) =
                (rows[self.examples[suspect]].line(), &self.request.examples[suspect].output);
            eprintln!("  row {line} may hold a typo: the program does not give {typed:?} there");
        }
        if reply.suspects.len() > 10 {
            eprintln!("  and so may {} more rows", reply.suspects.len() - 10);
        }
        let line = |&row: &usize| rows[self.unfilled[row]].line();
        for doubt in reply.doubts.iter().filter(|doubt| doubt.reason != Reason::Guess) {
            let shape = doubt
                .shape
                .iter()
                .filter(|shape| !shape.is_empty())
                .map(|shape| format!(" (shaped {shape:?})"));
            print_doubt(
                doubt.reason.to_string() + &shape.collect::<String>(),
                doubt.rows.len(),
                doubt.rows.iter().map(line),
            );
        }
        if let Some(next) = reply.doubtful.first() {
            eprintln!("  the most useful next example is row {}", line(next));
        }
        tally
    }
}

fn fill_column(
    table: &mut Table,
    column: usize,
    inputs: &[usize],
    filler: &Filler,
    args: &Args,
) -> anyhow::Result<(Option<SavedColumn>, Tally)> {
    ensure!(!inputs.contains(&column), "a column cannot be filled from itself");
    ensure!(!inputs.is_empty(), "the table has no other column to read");
    ensure!(
        inputs.len() <= Request::MAX_COLUMNS,
        "choose at most {} columns to read, with --from",
        Request::MAX_COLUMNS
    );
    inputs.iter().chain([&column]).try_for_each(|&input| check_lengths(table, column, input))?;
    let job = Job::new(table, column, inputs, args);
    let reply = job.answer(filler, &table.rows)?;
    ensure!(reply.verdict != Verdict::Unexplained, job.refusal(&reply, &table.rows));
    let (name, mut saved) = (&table.layout.headers()[column], reply.saved.clone());
    saved.iter_mut().for_each(|saved| saved.name.clone_from(name));
    let tally = job.report(&reply, name, &table.rows);
    for (&at, value) in job.unfilled.iter().zip(&reply.outputs) {
        value.iter().for_each(|value| table.rows[at].set(column, value));
    }
    for (&at, _) in job
        .examples
        .iter()
        .zip(&job.request.examples)
        .filter(|(_, example)| example.output.is_empty())
    {
        table.rows[at].set(column, "");
    }
    Ok((saved, tally))
}

fn fill_table(
    path: &Path,
    args: &Args,
    matches: &ArgMatches,
    filler: &Filler,
) -> anyhow::Result<()> {
    args.save.iter().try_for_each(|program| args.files.check_apart(program, path))?;
    let mut table = Table::read(files::open(path)?, &args.files.options())
        .with_context(|| path.display().to_string())?;
    files::print_notes(&table.layout);
    let targets =
        args.column.iter().map(|name| table.layout.column(name)).collect::<Result<Vec<_>, _>>()?;
    let (mut columns, mut empty) = (Vec::new(), 0);
    for (place, (&column, names)) in targets.iter().zip(chosen_inputs(args, matches)?).enumerate() {
        let mut inputs =
            names.iter().map(|name| table.layout.column(name)).collect::<Result<Vec<_>, _>>()?;
        let name = &args.column[place];
        ensure!(!targets[..place].contains(&column), "--column names {name:?} twice");
        ensure!(
            !inputs.iter().any(|input| targets[place + 1..].contains(input)),
            "{name:?} reads a column that is filled after it: name that one first"
        );
        if inputs.is_empty() {
            let is_usable = |&input: &usize| {
                check_lengths(&table, column, input)
                    .inspect_err(|cause| eprintln!("note: {cause}, so it is not read"))
                    .is_ok()
            };
            inputs.extend(
                (0..table.layout.headers().len())
                    .filter(|input| !targets.contains(input))
                    .filter(is_usable),
            );
        }
        let (saved, tally) = fill_column(&mut table, column, &inputs, filler, args)
            .with_context(|| format!("cannot fill {name:?}"))?;
        if args.save.is_some() {
            saved
                .iter()
                .flat_map(|saved| &saved.inputs)
                .try_for_each(|input| table.layout.column(input).map(drop))
                .context("cannot save the program")?;
        }
        columns.extend(saved);
        empty += tally.empty;
    }
    if let Some(program) = &args.save {
        files::write_whole(program, |file| {
            Ok(file.write_all(Saved::new(columns).to_json().as_bytes())?)
        })?;
    }
    args.files.write(path, &table.layout, |write| table.rows.iter().try_for_each(write))?;
    check_strict(args.files.strict, empty)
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
