//! The columns of a sheet. One that held nothing is made wide enough, as a date shows as `###` otherwise.

use std::collections::BTreeMap;

use super::xml::{Edits, Element, find, sheet_data, within};
use crate::table::Error;

/// In characters.
const USUAL: f64 = 9.0;
const MARGIN: usize = 2;
const WIDEST: usize = 50;

/// Each `col` element is for a run of columns. Here they are counted from 1, as in the file.
pub struct Columns<'x>(Vec<(u32, u32, Element<'x>)>);

impl<'x> Columns<'x> {
    pub fn new(parts: &[Element<'x>]) -> Result<Self, Error> {
        let run = |own: Element<'x>| Some((own.number("min")?, own.number("max")?, own));
        Ok(Self(within(parts, "cols")?.into_iter().filter_map(run).collect()))
    }

    fn place(&self, number: u32) -> Option<usize> {
        self.0.iter().position(|(first, last, _)| (*first..=*last).contains(&number))
    }

    pub fn style(&self, column: u32) -> Option<u32> {
        self.0[self.place(column + 1)?].2.number("style")
    }

    /// Takes one column out of its run, unless its width was chosen or is enough. Gives what is to be
    /// written for it.
    fn widened(&mut self, number: u32, width: usize, prefix: &str) -> Option<String> {
        let (at, text) = (number.to_string(), width.to_string());
        let Some(place) = self.place(number) else {
            let new = format!(
                "<{prefix}col min=\"{at}\" max=\"{at}\" width=\"{text}\" customWidth=\"1\"/>"
            );
            return (width as f64 > USUAL).then_some(new);
        };
        let (first, last, run) = self.0[place].clone();
        if run.flag("customWidth") || run.number("width").unwrap_or(USUAL) >= width as f64 {
            return None;
        }
        let rest = [(first, number - 1, run.clone()), (number + 1, last, run.clone())];
        self.0.splice(place..=place, rest.into_iter().filter(|(first, last, _)| first <= last));
        let changes = [("min", &*at), ("max", &*at), ("width", &*text), ("customWidth", "1")];
        Some(run.rebuilt(&changes.map(|(key, value)| (key, Some(value))), ""))
    }
}

pub fn widen(
    parts: &[Element],
    widths: &BTreeMap<u32, usize>,
    edits: &mut Edits,
) -> Result<(), Error> {
    let (mut columns, data) = (Columns::new(parts)?, sheet_data(parts)?);
    let (mut runs, prefix) = (BTreeMap::new(), data.prefix());
    for (column, width) in widths {
        let widened = columns.widened(column + 1, WIDEST.min(width + MARGIN), prefix);
        runs.extend(widened.map(|run| (column + 1, run)));
    }
    if runs.is_empty() {
        return Ok(());
    }
    for (first, last, run) in columns.0 {
        let (min, max) = (first.to_string(), last.to_string());
        runs.insert(first, run.rebuilt(&[("min", Some(&min)), ("max", Some(&max))], ""));
    }
    let list = format!("<{prefix}cols>{}</{prefix}cols>", runs.into_values().collect::<String>());
    match find(parts, "cols") {
        Some(old) => edits.replace(&old.span, list),
        None => edits.insert(data.span.start, list),
    }
    Ok(())
}
