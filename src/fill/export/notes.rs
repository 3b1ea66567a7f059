//! What an export says of itself.

use super::{ExportOptions, job::Column};

const GUESS: &str = "Only a guess: check what it gives for every row.";

/// Which columns of a job have short code.
pub struct Checked {
    rows: usize,
    is_exact: bool,
    short: usize,
    /// The names of the others.
    general: Vec<String>,
    has_guess: bool,
    /// What a target has to add.
    pub remarks: Vec<String>,
}

impl Checked {
    pub fn new(options: &ExportOptions) -> Self {
        Self {
            rows: options.rows.len(),
            is_exact: options.exact,
            short: 0,
            general: Vec::new(),
            has_guess: false,
            remarks: Vec::new(),
        }
    }

    pub fn add(&mut self, column: &Column, is_short: bool) {
        self.has_guess |= column.saved.guess;
        self.short += usize::from(is_short);
        self.general.extend((!is_short).then(|| format!("{:?}", column.saved.name)));
    }

    /// Whether it says more than that this is the general form, as was asked.
    pub fn has_news(&self) -> bool {
        self.has_guess || self.rows > 0 && !self.is_exact
    }

    pub fn note(&self) -> String {
        let rows = match self.rows {
            1 => "the table's one row".into(),
            count => format!("the table's {count} rows"),
        };
        let mut sentences = Vec::from_iter(self.has_guess.then(|| GUESS.to_owned()));
        sentences.push(match (self.short, self.general.as_slice()) {
            (0, _) if self.rows == 0 || self.is_exact => "This is the general form.".into(),
            (0, _) => format!("This is the general form, as no short code is sure to fit {rows}."),
            (_, []) => format!("Checked on {rows} only."),
            (_, names) => {
                format!("Checked on {rows} only, but for the general form of {}.", names.join(", "))
            }
        });
        sentences.extend(self.remarks.iter().cloned());
        sentences.join(" ")
    }
}

/// For a comment, which a line break in a header would end.
pub fn one_line(text: &str) -> String {
    let show =
        |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(show).collect()
}
