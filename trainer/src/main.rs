//! The `trainer` command.

// Unlike the standard ones, these do not panic once a reader such as `head` has left.
#[macro_use(eprintln, println)]
extern crate anstream;

#[cfg(feature = "train")]
mod calibrate;
mod columns;
mod descent;
#[cfg(feature = "train")]
mod device;
mod eval;
#[cfg(feature = "train")]
mod export;
mod files;
mod fit;
mod fit_find;
#[cfg(feature = "train")]
mod fused;
mod index;
#[cfg(feature = "train")]
mod lessons;
mod networks;
mod parallel;
#[cfg(feature = "train")]
mod prepare;
#[cfg(feature = "train")]
mod sample;
mod tasks;
#[cfg(feature = "train")]
mod train;

use std::process::ExitCode;

use clap::Parser;

/// Training frees large buffers at every step, which the system's allocator gives back to the kernel.
#[cfg(feature = "train")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Trains Showtell's networks, and indexes an API's documentation.
#[derive(Parser)]
#[command(name = "trainer", version)]
enum Command {
    /// Train Fill's network on synthetic tasks, into a checkpoint
    #[cfg(feature = "train")]
    Train(Box<train::Args>),
    /// Make the tasks of a run ahead of time, on all cores
    #[cfg(feature = "train")]
    Prepare(prepare::Args),
    /// Measure how fast a device trains
    #[cfg(feature = "train")]
    Bench(Box<train::bench::Args>),
    /// Print some of the tasks that it is trained on
    #[cfg(feature = "train")]
    Sample(sample::Args),
    /// Measure a checkpoint, and turn it into weights for `showtell` and the playground
    #[cfg(feature = "train")]
    Export(export::Args),
    /// Fit the weights by which Fill ranks and doubts its programs
    Fit(fit::Args),
    /// Fit the weights by which Find ranks entries and knows when it is unsure
    FitFind(fit_find::Args),
    /// Measure Fill on by-example tasks, or Find on questions of your own or the Polyglot paper's
    Eval(Box<eval::Args>),
    /// Turn an API's documentation into a pack for Find
    Index(Box<index::Args>),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        #[cfg(feature = "train")]
        Command::Train(args) => train::run(&args),
        #[cfg(feature = "train")]
        Command::Prepare(args) => prepare::run(&args),
        #[cfg(feature = "train")]
        Command::Bench(args) => train::bench::run(&args),
        #[cfg(feature = "train")]
        Command::Sample(args) => sample::run(&args),
        #[cfg(feature = "train")]
        Command::Export(args) => export::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::FitFind(args) => fit_find::run(&args),
        Command::Eval(args) => eval::run(&args),
        Command::Index(args) => index::run(*args),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
