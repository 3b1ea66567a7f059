//! Reads a date, a time or a duration in a text, rounds it, and writes it anew.

pub mod field;
pub mod format;
pub mod moment;
mod propose;
mod readings;
mod survey;

use std::cmp::Reverse;

use rust_decimal::Decimal;

pub use self::survey::Survey;
use self::{
    field::{FIELDS, Field},
    format::{Format, Item, link_cost},
    moment::{Moment, Unit},
    propose::STEPS,
};
use super::{
    pattern::{Nth, delimiter_name, index_cost, number_token, pick},
    prelude::*,
    round::{Mode, Round, Until},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Layout {
    pub format: Format,
    /// Whether the examples or the column ruled out the other order of day and month.
    pub settled: bool,
}

impl Layout {
    fn settled(format: &Format) -> Self {
        Self { format: format.clone(), settled: true }
    }

    /// Each field is tried at every width, so their number must be small.
    fn is_sound(&self) -> bool {
        self.format.is_sound() && self.format.fields().all_unique()
    }

    /// With day and month the other way round, if that could be meant.
    fn swapped(&self) -> Option<Format> {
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
}

impl Date {
    pub fn is_sound(&self) -> bool {
        self.reader.layouts.iter().all(Layout::is_sound)
    }
}

impl Reader {
    /// Fuller layouts go first, or `H:m` would take the start of `h:m AM`.
    fn add(&mut self, layout: Layout) {
        self.layouts.push(layout);
        self.layouts.sort_by_key(|layout| Reverse(layout.format.fields().count()));
    }

    fn read(&self, text: &str) -> Option<(&Layout, Moment)> {
        self.layouts.iter().find_map(|layout| Some((layout, layout.format.read(text, self.index)?)))
    }
}

/// `round` and `until` count in seconds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Date {
    pub reader: Reader,
    pub round: Option<Round>,
    pub format: Format,
    pub until: Option<Until>,
}

fn rounded(moment: Moment, round: Round) -> Option<Moment> {
    moment.at(round.apply(moment.seconds?.into())?.try_into().ok()?)
}

fn duration(seconds: Decimal) -> String {
    let units = [(3600, "h"), (60, "min")].map(|(size, name)| (Decimal::from(size), name));
    match units.into_iter().find(|(size, _)| (seconds % size).is_zero()) {
        Some((size, name)) => format!("{} {name}", (seconds / size).normalize()),
        None => format!("{seconds} s"),
    }
}

fn seconds(text: &mut Scanner) -> Option<Decimal> {
    let count: Decimal = text.number()?;
    let size = text.choice([("h", 3600), ("min", 60), ("s", 1)])?;
    Some(count.checked_mul(size.into())?.normalize())
}

impl Operator for Date {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let (_, moment) = self.reader.read(text)?;
        let moment = self.round.map_or(Some(moment), |round| rounded(moment, round))?;
        let mut text = String::with_capacity(32);
        self.format.write(&moment, &mut text)?;
        if let Some(Until { separator, length }) = &self.until {
            text.push_str(separator);
            let end = moment.seconds?.checked_add((*length).try_into().ok()?)?;
            self.format.write(&moment.at(end)?, &mut text)?;
        }
        Some(text.into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        let reader = text.call("date", |text| {
            let (index, mut layouts) = (text.attempt(Nth::parse).unwrap_or(1), Vec::new());
            while layouts.is_empty() || text.has("or") {
                let layout = text.attempt(|text| {
                    Some(Layout::settled(&Format::parse(text)?)).filter(Layout::is_sound)
                });
                layouts
                    .push(layout.or_else(|| text.expect("a layout that reads each field once"))?);
            }
            Some(Reader { layouts, index })
        })?;
        let (round, until) = (Round::parse(text, seconds), Until::parse(text, seconds));
        Some(Self { reader, round, format: text.step("write", Format::parse)?, until })
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        let found = self.reader.read(text).and_then(|(layout, _)| {
            let matches = layout.format.matches(text).map(|(range, _)| range).collect_vec();
            pick(&matches, self.reader.index).cloned()
        });
        Vec::from_iter(found)
    }

    fn cost(&self) -> f32 {
        let round = self.round.map_or(0.0, |round| {
            let step = STEPS.iter().find(|(minutes, _)| round.step == (60 * minutes).into());
            let mode = if round.mode == Mode::Down { 0.0 } else { 0.4 };
            let offset = if round.offset.is_zero() { 0.0 } else { 1.6 };
            1.5 + step.map_or(3.0, |&(_, cost)| cost) + mode + offset
        });
        let until = self.until.as_ref().map_or(0.0, |until| {
            let is_short = self.round.is_none_or(|round| round.step != until.length);
            link_cost(&until.separator) + if is_short { 0.8 } else { 0.0 }
        });
        let is_duration = |format: &Format| format.fields().any(|field| field.0.is_total());
        let reads_duration = self.reader.layouts.iter().all(|layout| is_duration(&layout.format));
        // A duration that is written as a clock would start again after a day.
        let wraps = if reads_duration && !is_duration(&self.format) { 1.5 } else { 0.0 };
        1.6 + index_cost(self.reader.index) + round + until + wraps + self.format.cost()
    }

    fn tokens(&self) -> Vec<String> {
        let mut tokens = vec!["ReadDate".into(), number_token(self.reader.index)];
        tokens.extend(self.round.as_ref().map(Round::token));
        tokens.extend(self.format.0.iter().map(|item| match item {
            Item::Field(field) => format!("Write_{field}"),
            Item::Text(text) => delimiter_name(text).into(),
        }));
        tokens.extend(self.until.as_ref().map(|_| "Until".into()));
        tokens
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        proposals.extend(site.column.into_iter().flat_map(|column| propose::dates(site, column)));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let specimens =
            ["2001-12-31", "12/31/2001", "31 Dec 2001", "20011231", "23:59:59", "11:59 PM"];
        let reading = readings::readings(sampler.choose(&specimens)).swap_remove(0);
        let mut fields = FIELDS.map(|(field, ..)| field).to_vec();
        fields.retain(|field| reading.moment.get(field.0).is_some());
        let mut items = vec![Item::Field(sampler.choose(&fields))];
        for _ in 0..sampler.range(0..=2) {
            let text = sampler.choose(&[" ", "-", "/", ":", ".", ", "]);
            items.extend([Item::Text(text.into()), Item::Field(sampler.choose(&fields))]);
        }
        let step = Decimal::from(60 * sampler.choose(&STEPS).0);
        let mode = sampler.choose(&[Mode::Down, Mode::Down, Mode::Nearest, Mode::Up]);
        let round =
            reading.moment.seconds.filter(|_| sampler.chance(0.5)).map(|_| Round::new(mode, step));
        let until = round.filter(|_| mode == Mode::Down && sampler.chance(0.5));
        Self {
            reader: Reader {
                layouts: vec![Layout::settled(&reading.layout)],
                index: sampler.choose(&[1, 1, 1, -1]),
            },
            round,
            format: Format(items),
            until: until.map(|_| Until { separator: "-".into(), length: step }),
        }
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        let moment = Moment {
            year: Some(sampler.range(1900..2100)),
            month: Some(sampler.range(1..=12)),
            day: Some(sampler.range(1..=28)),
            weekday: None,
            seconds: Some(sampler.range(0..86_400)),
        };
        let mut text = String::new();
        let layout = sampler.choose(&self.reader.layouts);
        needs.texts.extend(layout.format.write(&moment, &mut text).map(|()| text));
    }

    fn guesses(&self, text: &str) -> bool {
        self.reader.layouts.iter().any(|layout| !layout.settled)
            && self.reader.read(text).is_some_and(|(layout, moment)| {
                !layout.settled && moment.day != moment.month && moment.day <= Some(12)
            })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let layouts = self.reader.layouts.iter().map(|layout| &layout.format).format(" or ");
        match self.reader.index {
            1 => write!(f, "date({layouts})")?,
            index => write!(f, "date({} {layouts})", Nth(index))?,
        }
        self.round.iter().try_for_each(|round| f.write_str(&round.describe(duration)))?;
        self.until.iter().try_for_each(|until| f.write_str(&until.describe(duration)))?;
        write!(f, ".write({})", self.format)
    }
}
