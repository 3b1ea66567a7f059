//! Counts what became of a column's rows, and tells the user.

use std::fmt;

use anyhow::{bail, ensure};

use crate::files::TableArgs;

/// Scripts can tell this failure from others by its exit status.
#[derive(Debug)]
pub struct Doubted(usize);

impl Doubted {
    pub const STATUS: u8 = 3;
}

impl fmt::Display for Doubted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "--fail-on-doubt is set, and cells are doubtful: {}", self.0)
    }
}

#[derive(Default)]
pub struct Tally {
    pub kept: usize,
    pub filled: usize,
    pub empty: usize,
    pub doubtful: usize,
    /// Examples that may hold a typo.
    pub suspects: usize,
}

/// A few of the `count` rows that share a doubt.
pub const SHOWN_ROWS: usize = 3;

impl Tally {
    pub fn count(&mut self, value: Option<&str>) {
        *if value.is_some() { &mut self.filled } else { &mut self.empty } += 1;
    }

    pub fn print(&self, column: &str) {
        let Self { kept, filled, empty, doubtful, .. } = self;
        eprintln!(
            "{column}: {filled} filled, {empty} empty, {doubtful} doubtful, {kept} already typed"
        );
    }
}

pub fn print_doubt(reason: impl fmt::Display, count: usize, lines: impl Iterator<Item = usize>) {
    let lines: Vec<String> = lines.take(SHOWN_ROWS).map(|line| line.to_string()).collect();
    let more = if count > lines.len() {
        format!(" and {} more", count - lines.len())
    } else {
        String::new()
    };
    eprintln!(
        "  check row{} {}{more}: {reason}",
        if count > 1 { "s" } else { "" },
        lines.join(", ")
    );
}

/// `withheld` values were worked out, but had no place in the output.
pub fn check(args: &TableArgs, tallies: &[Tally], withheld: usize) -> anyhow::Result<()> {
    let empty = withheld + tallies.iter().map(|tally| tally.empty).sum::<usize>();
    ensure!(!args.strict || empty == 0, "--strict is set, and cells are unfilled: {empty}");
    match tallies.iter().map(|tally| tally.doubtful + tally.suspects).sum() {
        doubtful @ 1.. if args.fail_on_doubt => bail!(Doubted(doubtful)),
        _ => Ok(()),
    }
}
