//! The `showtell` command.

// Unlike the standard one, this does not panic once a reader such as `head` has left.
#[macro_use(eprintln)]
extern crate anstream;

mod apply;
mod draft;
mod engine;
mod export;
mod files;
mod fill;
mod find;
mod formats;
mod jsonl;
mod pack;
mod running;
mod tally;

use std::{io::ErrorKind, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser};

// Fill's search spends a fifth of its time in the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Writes the small piece of code that you were about to write.
#[derive(Parser)]
#[command(name = "showtell", version)]
enum Command {
    /// Fill columns of a table from the cells already typed in them
    Fill(fill::Args),
    /// Run a saved program on a table
    Apply(apply::Args),
    /// Print a saved program as Python, SQL or a spreadsheet formula
    Export(export::Args),
    /// Find the API calls that do what you say
    Find(find::Args),
}

/// A reader such as `head` may leave once it has enough.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let io = match error.downcast_ref() {
        Some(showtell::table::Error::Io(io)) => Some(io),
        _ => error.downcast_ref::<std::io::Error>(),
    };
    io.is_some_and(|io| io.kind() == ErrorKind::BrokenPipe)
}

fn main() -> ExitCode {
    let matches = Command::command().get_matches();
    let result = match Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) {
        Command::Fill(args) => {
            fill::run(&args, matches.subcommand_matches("fill").unwrap_or(&matches))
        }
        Command::Apply(args) => apply::run(&args),
        Command::Export(args) => export::run(&args),
        Command::Find(args) => find::run(args),
    };
    match result {
        Err(error) if !is_broken_pipe(&error) => {
            eprintln!("error: {error:#}");
            if error.is::<tally::Doubted>() {
                tally::Doubted::STATUS.into()
            } else {
                ExitCode::FAILURE
            }
        }
        _ => ExitCode::SUCCESS,
    }
}
