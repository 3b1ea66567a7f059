//! Finds a date's layout in a text, and reads the numbers in its fields.
//!
//! A match may not start or end inside a run of ASCII digits or letters. With no way to look
//! around, each such run is put in angle brackets first, and the regular expression has them too.

use itertools::Itertools;

use super::{Dialect, plus};
use crate::fill::language::{
    dates::{
        field::{Field, Style},
        format::{Format, Item},
        moment::{Moment, Unit},
    },
    regex::escape,
    round::Mode,
};

#[derive(Clone, Copy, PartialEq)]
enum Run {
    Digits,
    Letters,
}

pub fn bracket_runs(dialect: &dyn Dialect, value: &str) -> String {
    dialect.rewrite(value, "([0-9]+|[A-Za-z]+)", "<$1>")
}

/// What a field writes for 1, 2 and so on, if its unit has names.
pub fn names(field: Field) -> Option<Vec<String>> {
    let count: i8 = match field.0 {
        Unit::Month => 12,
        Unit::Weekday => 7,
        Unit::Meridiem => 2,
        _ => return None,
    };
    let name = |number: i8| {
        let (month, weekday) = (Some(number), Some(number));
        let seconds = Some(i64::from(number - 1) * 12 * 3600);
        let mut text = String::new();
        field.write(&Moment { year: None, month, day: None, weekday, seconds }, &mut text)?;
        Some(text)
    };
    (1..=count).map(name).collect()
}

fn spellings(unit: Unit) -> Option<String> {
    let mut found: Vec<String> = Vec::new();
    for name in names(Field(unit, Style::Long))? {
        let name = name.to_lowercase();
        let forms = [name.as_str(), name.get(..3).unwrap_or(&name), "sept", "tues", "thurs"];
        found.extend(forms.into_iter().filter(|&form| name.starts_with(form)).map(String::from));
    }
    Some(format!("(?i:{})", found.iter().unique().join("|")))
}

/// With `captured`, it is for taking that item out of a match, and need not check names again.
fn regex(layout: &Format, captured: Option<usize>) -> Option<String> {
    let mut pieces: Vec<(Option<Run>, String)> = Vec::new();
    for (at, item) in layout.0.iter().enumerate() {
        match item {
            Item::Text(text) => pieces.extend(text.chars().map(|c| {
                let letters = c.is_ascii_alphabetic().then_some(Run::Letters);
                (c.is_ascii_digit().then_some(Run::Digits).or(letters), escape(&c.to_string()))
            })),
            Item::Field(field) if field.is_name() => {
                let name = match captured {
                    _ if field.0 == Unit::Meridiem => {
                        let half = if captured == Some(at) { "([AaPp])" } else { "[AaPp]" };
                        format!(r"{half}(?:>\.<)?[Mm]")
                    }
                    None => spellings(field.0)?,
                    Some(wanted) if wanted == at => "([A-Za-z]{2,3})[A-Za-z]*".to_owned(),
                    Some(_) => "[A-Za-z]+".to_owned(),
                };
                pieces.push((Some(Run::Letters), name));
            }
            // As digits these could be out of range, and no such layout is ever learned.
            Item::Field(Field(Unit::Weekday | Unit::Meridiem, _)) => return None,
            Item::Field(field @ Field(unit, style)) => {
                let digits = match style {
                    Style::Padded => format!("[0-9]{{{}}}", field.padded_width()),
                    _ => format!("[0-9]{{1,{}}}", unit.max_digits()),
                };
                let digits = if captured == Some(at) { format!("({digits})") } else { digits };
                pieces.push((Some(Run::Digits), digits));
                if *style == Style::Ordinal {
                    pieces.push((Some(Run::Letters), "(?i:st|nd|rd|th)".to_owned()));
                }
            }
        }
    }
    pieces.push((None, String::new()));
    let (mut joined, mut open) = (String::new(), None);
    for (run, piece) in pieces {
        if run != open {
            joined.extend(open.map(|_| '>'));
            joined.extend(run.map(|_| '<'));
        }
        joined.push_str(&piece);
        open = run;
    }
    let starts_with_run = match layout.0.first()? {
        Item::Text(text) => text.starts_with(|c: char| c.is_ascii_alphanumeric()),
        Item::Field(_) => true,
    };
    starts_with_run.then_some(joined)
}

/// One match of a layout, and the number in each of its fields.
pub struct Match {
    pub text: String,
    parts: Vec<(Unit, String)>,
}

impl Match {
    pub fn new(
        dialect: &dyn Dialect,
        bracketed: &str,
        layout: &Format,
        index: i16,
    ) -> Option<Self> {
        let text = dialect.bind(&dialect.extract(bracketed, &regex(layout, None)?, index));
        let mut parts = Vec::new();
        for (at, item) in layout.0.iter().enumerate() {
            let Item::Field(field) = item else { continue };
            let word = dialect.rewrite(&text, &regex(layout, Some(at))?, "$1");
            let number = if field.is_name() {
                // Each name takes four places, so its position tells its number.
                let short = names(Field(field.0, Style::ShortLower))?;
                let list = short.iter().map(|name| format!("{name:<3}")).join(" ");
                let word = dialect.call("LOWER", &[&word]);
                let position = dialect.position(&word, &dialect.quote(&list));
                dialect.divide(&plus(&position, 3), 4, Mode::Down)
            } else {
                dialect.parse_integer(&word)
            };
            parts.push((field.0, dialect.bind(&number)));
        }
        Some(Self { text, parts })
    }

    pub fn get(&self, unit: Unit) -> Option<String> {
        self.parts.iter().rfind(|part| part.0 == unit).map(|part| part.1.clone())
    }
}
