//! Reads a date, a time or a duration in a text, by the first of some layouts that fits.

use std::{
    cmp::Reverse,
    fmt,
    ops::{Range, RangeInclusive},
};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    field::Field,
    format::{Format, Item},
    moment::{DAY, Moment, USUAL_FIRST_YEAR, Unit},
};
use crate::fill::language::{pattern::Nth, sampler::Sampler, scanner::Scanner};

const FIRST_YEARS: RangeInclusive<i16> = 1000..=2900;

/// How a row bears on the order of day and month that a program reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum DateOrder {
    /// It could be read either way, and the examples or the column settled which.
    Assumed,
    /// It could be read either way, and nothing settled which.
    Guessed,
    /// It is a date only in the other order, which puts the `Assumed` rows of its table in doubt.
    Opposite,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layout {
    pub format: Format,
    /// Whether the examples or the column ruled out the other order of day and month.
    pub settled: bool,
}

impl Layout {
    pub fn settled(format: &Format) -> Self {
        Self { format: format.clone(), settled: true }
    }

    /// Each field is tried at every width, so their number must be small.
    pub fn is_sound(&self) -> bool {
        self.format.is_sound() && self.format.fields().all_unique()
    }

    /// With day and month the other way round, if that could be meant.
    pub fn swapped(&self) -> Option<Format> {
        let swap = |item: &Item| match *item {
            Item::Field(Field(Unit::Day, style)) => Item::Field(Field(Unit::Month, style)),
            Item::Field(Field(Unit::Month, style)) => Item::Field(Field(Unit::Day, style)),
            ref other => other.clone(),
        };
        self.format.is_day_first().map(|_| Format(self.format.0.iter().map(swap).collect()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Reader {
    /// The first whose match at `index` is a real date is used.
    pub layouts: Vec<Layout>,
    pub index: i16,
    /// The first of the hundred years that two digits can stand for, if it is not the usual one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_year: Option<i16>,
}

impl Reader {
    pub fn new(format: &Format, index: i16) -> Self {
        Self { layouts: vec![Layout::settled(format)], index, first_year: None }
    }

    pub fn parse(text: &mut Scanner) -> Option<Self> {
        let layout = |text: &mut Scanner| {
            let layout = text.attempt(|text| {
                Some(Layout::settled(&Format::parse(text)?)).filter(Layout::is_sound)
            });
            let layout = layout.or_else(|| text.expect("a layout that reads each field once"))?;
            Some(Layout { settled: !text.has("?"), ..layout })
        };
        let (index, layouts) = (text.attempt(Nth::parse).unwrap_or(1), text.list("or", layout)?);
        let first_year =
            if text.has(", years from") { Some(text.bounded(FIRST_YEARS)?) } else { None };
        Some(Self { layouts, index, first_year })
    }

    pub fn is_sound(&self) -> bool {
        self.layouts.iter().all(Layout::is_sound)
            && self.first_year.is_none_or(|year| FIRST_YEARS.contains(&year))
    }

    /// Where in `text` it reads.
    pub fn span(&self, text: &str) -> Option<Range<usize>> {
        let (layout, _) = self.read(text)?;
        Some(layout.format.nth(text, self.index)?.0)
    }

    /// What a text says of the order of day and month.
    pub fn order(&self, text: &str) -> Option<DateOrder> {
        let Some((layout, moment)) = self.read(text) else {
            let mut swapped = self.layouts.iter().filter_map(Layout::swapped);
            return swapped
                .any(|format| format.read(text, self.index).is_some())
                .then_some(DateOrder::Opposite);
        };
        let could_swap = moment.day != moment.month
            && moment.day <= Some(12)
            && layout.format.is_day_first().is_some();
        could_swap.then_some(if layout.settled { DateOrder::Assumed } else { DateOrder::Guessed })
    }

    /// A text that it reads.
    pub fn specimen(&self, sampler: &mut Sampler) -> Option<String> {
        let moment = Moment {
            year: Some(sampler.range(1900..2100)),
            month: Some(sampler.range(1..=12)),
            day: Some(sampler.range(1..=28)),
            weekday: None,
            seconds: Some(sampler.range(0..DAY)),
        };
        let mut text = String::new();
        sampler.choose(&self.layouts).format.write(&moment, &mut text).map(|()| text)
    }

    /// Fuller layouts go first, or `H:m` would take the start of `h:m AM`.
    pub fn add(&mut self, layout: Layout) {
        self.layouts.push(layout);
        self.layouts.sort_by_key(|layout| Reverse(layout.format.fields().count()));
    }

    pub fn read(&self, text: &str) -> Option<(&Layout, Moment)> {
        let first_year = self.first_year.unwrap_or(USUAL_FIRST_YEAR);
        let read = |layout: &Layout| layout.format.nth(text, self.index)?.1.resolve(first_year);
        self.layouts.iter().find_map(|layout| Some((layout, read(layout)?)))
    }
}

/// The alternate form puts `?` after a layout whose order is not settled.
impl fmt::Display for Reader {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.index != 1 {
            write!(f, "{} ", Nth(self.index))?;
        }
        let mark = |layout: &Layout| if f.alternate() && !layout.settled { "?" } else { "" };
        let layouts = self
            .layouts
            .iter()
            .map(|layout| format!("{}{}", layout.format, mark(layout)))
            .join(" or ");
        f.write_str(&layouts)?;
        self.first_year.iter().try_for_each(|year| write!(f, ", years from {year}"))
    }
}
