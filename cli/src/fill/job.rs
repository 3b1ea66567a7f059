//! One column's request, and its reply in the table's own row numbers.

use anyhow::{anyhow, ensure};
use showtell::{
    fill::{CauseKind, Error, Example, Reason, Reply, Request, Verdict},
    table::Table,
};

use super::{Args, examples::Given};
use crate::{
    engine::Filler,
    formats::cell,
    running::{SUSPECT, clear_reason},
    tally::{Tally, print_doubt},
};

const SHOWN_SUSPECTS: usize = 10;

pub struct Job {
    pub request: Request,
    /// The rows of the examples that were typed in the table. They come first in the request.
    examples: Vec<usize>,
    unfilled: Vec<usize>,
    /// Each row's number as a spreadsheet shows it.
    lines: Vec<usize>,
}

impl Job {
    pub fn new(table: &Table, column: usize, (apart, inputs): Given, args: &Args) -> Self {
        let used = (0..table.rows.len()).filter(|&at| !table.rows[at].is_blank());
        let (unfilled, examples): (Vec<_>, Vec<_>) =
            used.partition(|&at| cell(&table.rows[at], column).trim().is_empty());
        let cells = |&at: &usize| {
            inputs.iter().map(|&input| cell(&table.rows[at], input).into()).collect::<Vec<String>>()
        };
        let example = |at: &usize| {
            let typed = cell(&table.rows[*at], column);
            Example::new(cells(at), if Some(typed) == args.blank.as_deref() { "" } else { typed })
        };
        let all = examples.iter().map(example).chain(apart).collect();
        let mut request = Request::new(all, unfilled.iter().map(cells).collect());
        request.names = inputs.iter().map(|&input| table.layout.headers()[input].clone()).collect();
        (request.engine, request.beam) = (args.engine.engine, args.engine.beam);
        Self {
            request,
            examples,
            unfilled,
            lines: table.rows.iter().map(|row| row.line()).collect(),
        }
    }

    fn example_line(&self, example: usize) -> Option<usize> {
        self.examples.get(example).map(|&row| self.lines[row])
    }

    fn example_name(&self, example: usize) -> String {
        match self.example_line(example) {
            Some(line) => format!("row {line}"),
            None => format!("example {}", example - self.examples.len() + 1),
        }
    }

    fn line(&self, unfilled: usize) -> usize {
        self.lines[self.unfilled[unfilled]]
    }

    /// Fails if nothing explains the examples.
    pub fn answer(&self, filler: &Filler) -> anyhow::Result<Reply> {
        let reply = filler(&self.request).map_err(|error| match error {
            Error::Contradiction { first, second, first_output, second_output } => {
                let both = match self.example_line(first).zip(self.example_line(second)) {
                    Some((first, second)) => format!("rows {first} and {second}"),
                    None => format!("{} and {}", self.example_name(first), self.example_name(second)),
                };
                anyhow!("{both} contradict each other: the same input gives both {first_output:?} and {second_output:?}")
            }
            other => other.into(),
        })?;
        ensure!(reply.verdict != Verdict::Unexplained, self.refusal(&reply));
        Ok(reply)
    }

    /// Why the answer is not believed.
    fn cause(&self, reply: &Reply) -> Option<String> {
        let cause = reply.cause.as_ref()?;
        let place = cause.example.map(|example| format!(": see {}", self.example_name(example)));
        Some(format!("{cause}{}", place.unwrap_or_default()))
    }

    fn refusal(&self, reply: &Reply) -> String {
        let advice = match (reply.cause.as_ref().map(|cause| cause.kind), reply.doubtful.first()) {
            (Some(CauseKind::Budget | CauseKind::TooManyKeys), _) => String::new(),
            (_, Some(&next)) => format!(
                "\n  If there is a rule, type row {} too, or name the right inputs with --from",
                self.line(next)
            ),
            (_, None) => "\n  If there is a rule, name the right inputs with --from".into(),
        };
        format!(
            "nothing explains its {} examples, so no cell was filled: {}{advice}",
            self.request.examples.len(),
            self.cause(reply).unwrap_or_default()
        )
    }

    pub fn tally(&self, reply: &Reply) -> Tally {
        let mut tally = Tally {
            kept: self.examples.len(),
            doubtful: reply.doubtful.len(),
            suspects: reply.suspects.len(),
            ..Tally::default()
        };
        reply.outputs.iter().for_each(|value| tally.count(value.as_deref()));
        tally
    }

    pub fn print_program(&self, reply: &Reply) {
        let percent = (100.0 * reply.confidence).clamp(1.0, 99.0);
        let confidence = format!("{percent:.0}% likely to be right in every row");
        match self.cause(reply) {
            Some(cause) => eprintln!("  ONLY A GUESS, so check every row: {cause} ({confidence})"),
            None if reply.doubtful.is_empty() => {
                eprintln!("  the program is believed ({confidence})")
            }
            None => {
                eprintln!("  the program is believed, apart from the rows to check ({confidence})")
            }
        }
        for line in reply.program.iter().flat_map(|program| program.lines()) {
            eprintln!("  = {line}");
        }
        for &suspect in reply.suspects.iter().take(SHOWN_SUSPECTS) {
            let (name, typed) =
                (self.example_name(suspect), &self.request.examples[suspect].output);
            eprintln!("  {name} may hold a typo: the program does not give {typed:?} there");
        }
        if let more @ 1.. = reply.suspects.len().saturating_sub(SHOWN_SUSPECTS) {
            eprintln!("  and so may {more} more rows");
        }
    }

    pub fn print_doubts(&self, reply: &Reply) {
        for doubt in reply.doubts.iter().filter(|doubt| doubt.reason != Reason::Guess) {
            let shape = doubt.shape.as_ref().filter(|shape| !shape.is_empty());
            let shape = shape.map(|shape| format!(" (shaped {shape:?})")).unwrap_or_default();
            let lines = doubt.rows.iter().map(|&row| self.line(row));
            print_doubt(format!("{}{shape}", doubt.reason), doubt.rows.len(), lines);
        }
    }

    pub fn print_next_example(&self, reply: &Reply) {
        if let Some(&next) = reply.doubtful.first() {
            eprintln!("  the most useful next example is row {}", self.line(next));
        }
    }

    /// `reasons` is the column that gets the reasons for doubt.
    pub fn write(&self, reply: &Reply, table: &mut Table, column: usize, reasons: Option<usize>) {
        for (&at, value) in self.unfilled.iter().zip(&reply.outputs) {
            value.iter().for_each(|value| table.rows[at].set(column, value));
        }
        for (&at, example) in self.examples.iter().zip(&self.request.examples) {
            if example.output.is_empty() {
                table.rows[at].set(column, "");
            }
        }
        let Some(reasons) = reasons else { return };
        table.rows.iter_mut().for_each(|row| clear_reason(row, column, reasons));
        for &at in reply.suspects.iter().filter_map(|&suspect| self.examples.get(suspect)) {
            table.rows[at].set(reasons, SUSPECT);
        }
        for doubt in &reply.doubts {
            let reason = doubt.reason.to_string();
            doubt.rows.iter().for_each(|&row| table.rows[self.unfilled[row]].set(reasons, &reason));
        }
    }
}
