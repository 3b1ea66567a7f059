//! Counts what became of a column's rows, and tells the user.

use anyhow::bail;

#[derive(Default)]
pub struct Tally {
    pub kept: usize,
    pub filled: usize,
    pub empty: usize,
    pub doubtful: usize,
}

/// A few of the `count` rows that share a doubt.
pub const SHOWN_ROWS: usize = 3;

impl Tally {
    pub fn count(&mut self, value: Option<&str>) {
        *if value.is_some() { &mut self.filled } else { &mut self.empty } += 1;
    }

    pub fn print(&self, column: &str) {
        let Self { kept, filled, empty, doubtful } = self;
        eprintln!(
            "{column}: {filled} filled, {empty} empty, {doubtful} doubtful, {kept} already typed"
        );
    }
}

pub fn print_doubt(
    reason: impl std::fmt::Display,
    count: usize,
    lines: impl Iterator<Item = usize>,
) {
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

pub fn check_strict(strict: bool, empty: usize) -> anyhow::Result<()> {
    if strict && empty > 0 {
        bail!("--strict is set, and cells are unfilled: {empty}");
    }
    Ok(())
}
