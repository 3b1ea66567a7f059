//! Finds the ways to read a date in the examples' cells.
//!
//! **Idea.** Each plausible reading of the lead gives a reader with one layout. A column may mix
//! layouts, so the reader is then taken through the other examples, and gains a layout wherever it
//! reads less of a date than the cell holds. The outputs tell its century, and the unfilled rows its
//! order of day and month.
//!
//! **Invariant.** No two layouts of a reader differ only in the order of day, month and short year,
//! so one reader never takes `1/2/03` in two ways.
//!
//! **Cost.** Each cell is searched for readings once. Each of the lead's [`MAX_READINGS`] is counted
//! from the front and from the back, and grows into at most [`MAX_READERS_EACH`] readers.

use itertools::Itertools;

use crate::fill::language::{
    dates::{
        moment::{Moment, USUAL_FIRST_YEAR, Unit},
        rarity::FURTHER_LAYOUT_SHARE,
        reader::{Layout, Reader},
        readings::{Reading, readings},
        survey::Survey,
    },
    pattern::indices,
    site::{Column, Site},
};

const MAX_READINGS: usize = 10;
const MAX_READERS_EACH: usize = 6;
/// How far from either end of a cell its dates are counted.
const MAX_INDEX: usize = 3;
/// The layouts that are tried for an example that a reader cannot read.
const MAX_NEW_LAYOUTS: usize = 3;
/// In which an output is searched for a year that its cell gave as two digits, likeliest first.
const CENTURIES: [i16; 3] = [1900, 2000, 1800];
/// Where people start the hundred years that two digits stand for, likeliest first.
const FIRST_YEARS: [i16; 11] =
    [USUAL_FIRST_YEAR, 1930, 1900, 2000, 1970, 1940, 1920, 1960, 1980, 1990, 1910];

/// The readers that see a date in each example that has one, each with the rarity of its layouts.
pub fn readers(texts: &[&str]) -> Vec<(Reader, f32)> {
    let cells = texts.iter().map(|&text| Cell { text, readings: readings(text) }).collect_vec();
    let (lead, others) = (&cells[0], &cells[1..]);
    let mut found = Vec::new();
    for reading in lead.readings.iter().take(MAX_READINGS) {
        for index in lead.indices_of(reading) {
            let mut readers = vec![(Reader::new(&reading.layout, index), reading.cost)];
            for cell in others {
                let grown = readers
                    .iter()
                    .flat_map(|(reader, rarity)| cell.teach(reader, *rarity, &reading.moment));
                readers = grown.take(MAX_READERS_EACH).collect();
            }
            found.extend(readers);
        }
    }
    found
}

/// An example's cell, with the dates that can be seen in it.
struct Cell<'a> {
    text: &'a str,
    readings: Vec<Reading>,
}

impl Cell<'_> {
    /// The indices that pick `reading` among the matches of its layout. An only match is the first.
    fn indices_of(&self, reading: &Reading) -> Vec<i16> {
        let spans = reading.layout.matches(self.text).map(|(span, _)| span).collect_vec();
        let Some(place) = spans.iter().position(|span| *span == reading.span) else {
            return Vec::new();
        };
        let indices = indices(place, spans.len(), MAX_INDEX);
        indices.filter(|&index| index > 0 || spans.len() > 1).collect()
    }

    /// `reader` with each new layout that reads more of this cell, or as it is if there is none.
    fn teach(&self, reader: &Reader, rarity: f32, lead: &Moment) -> Vec<(Reader, f32)> {
        let fields_read =
            reader.read(self.text).map_or(0, |(layout, _)| layout.format.fields().count());
        let is_new = |reading: &&Reading| {
            are_of_one_kind(&reading.moment, lead)
                && reading.layout.fields().count() > fields_read
                && reading.layout.read(self.text, reader.index) == Some(reading.moment)
                && reader.layouts.iter().all(|layout| layout.format.key() != reading.layout.key())
        };
        let mut grown = Vec::new();
        for reading in self.readings.iter().filter(is_new).take(MAX_NEW_LAYOUTS) {
            let mut reader = reader.clone();
            reader.add(Layout::settled(&reading.layout));
            grown.push((reader, rarity + FURTHER_LAYOUT_SHARE * reading.cost));
        }
        if grown.is_empty() { vec![(reader.clone(), rarity)] } else { grown }
    }
}

/// Whether both are dates, both are times, or both are dates with a time.
fn are_of_one_kind(a: &Moment, b: &Moment) -> bool {
    a.seconds.is_some() == b.seconds.is_some() && a.month.is_some() == b.month.is_some()
}

/// `reader` with each century that the outputs allow: the likeliest, the earliest and the latest.
/// Those that lose still tell which rows the examples leave open.
pub fn centuries(reader: Reader, site: &Site) -> Vec<Reader> {
    let shown = site.pairs().filter_map(|(text, output)| year_in_full(&reader, text, output));
    let Some((earliest, latest)) = shown.minmax().into_option() else {
        return vec![reader];
    };
    let holds_all = |first_year: &i16| (latest - 99..=earliest).contains(first_year);
    let mut allowed = FIRST_YEARS.into_iter().filter(holds_all).collect_vec();
    if allowed.is_empty() {
        allowed.push(earliest);
    }
    let starting_in = |&year: &i16| Reader {
        first_year: (year != USUAL_FIRST_YEAR).then_some(year),
        ..reader.clone()
    };
    let chosen = [allowed.first(), allowed.iter().min(), allowed.iter().max()];
    chosen.into_iter().flatten().unique().map(starting_in).collect()
}

/// The year that `output` writes in full, where `text` has only its last two digits.
fn year_in_full(reader: &Reader, text: &str, output: &str) -> Option<i16> {
    let (_, moment) = reader.read(text).filter(|(layout, _)| layout.format.has(Unit::ShortYear))?;
    let short = moment.year? % 100;
    let mut years = CENTURIES.into_iter().map(|century| century + short);
    years.find(|year| output.contains(&year.to_string()))
}

/// Weighs the examples' order of day and month against the column, and learns its other layouts.
/// Gives the number of layouts whose other order more rows bear out.
pub fn settle(
    reader: &mut Reader,
    units: &[Unit],
    rarity: f32,
    texts: &[&str],
    column: &Column,
) -> usize {
    let survey = column.dates.get_or_init(|| Survey::new(&column.cells));
    let (unsettled, mut opposed) = (reader.clone(), 0);
    for layout in &mut reader.layouts {
        let Some(swapped) = layout.swapped() else { continue };
        let rows_for = survey.support(&column.cells, &layout.format, unsettled.index);
        let rows_against = survey.support(&column.cells, &swapped, unsettled.index);
        // An example such as 3/3/2001 says nothing of the order.
        let mut read = texts.iter().filter_map(|text| unsettled.read(text));
        let is_shown = read.any(|(used, moment)| used == layout && moment.day != moment.month);
        layout.settled = is_shown || rows_for > rows_against;
        opposed += usize::from(rows_for < rows_against);
    }
    survey.extend(&column.cells, reader, units, rarity);
    opposed
}
