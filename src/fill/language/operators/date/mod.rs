//! Reads a date, a time or a duration in a text, rounds it, and writes it anew.

pub mod drafts;
mod propose;
pub mod readers;

use rust_decimal::Decimal;

use super::prelude::*;
use crate::fill::language::{
    dates::{
        Layout, Reader,
        field::FIELDS,
        format::{Format, Item},
        moment::{Moment, Unit},
        rarity::{STEPS, UNLISTED_STEP},
        readings::readings,
        style::link,
    },
    delimiter::delimiter_name,
    pattern::{counting, number_token},
    round::{Mode, Round, Until},
};

/// `round` and `until` count in seconds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Date {
    pub reader: Reader,
    pub round: Option<Round>,
    pub format: Format,
    pub until: Option<Until>,
}

impl Date {
    pub fn is_sound(&self) -> bool {
        self.reader.is_sound()
    }
}

/// Two digits that are read as this year or a later one may well mean the century before.
const DOUBTFUL_YEARS: i16 = 2030;
/// Examples that moved the hundred years have said where they start at the latest, not where they do.
const TURN_OF_CENTURY: i16 = 2000;

fn rounded(moment: Moment, round: Round) -> Option<Moment> {
    moment.at(round.apply(moment.seconds?.into())?.try_into().ok()?)
}

fn rounding(round: Round) -> Features {
    let known = STEPS.iter().find(|(minutes, _)| round.step == (60 * minutes).into());
    Features::of(F::RoundsTime)
        .with(F::RareTimeStep, known.map_or(UNLISTED_STEP, |&(_, rarity)| rarity))
        .with(F::RoundsTimeOtherThanDown, round.mode != Mode::Down)
        .with(F::TimeOffset, !round.offset.is_zero())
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
        let reader = text.call("date", Reader::parse)?;
        let (round, until) = (Round::parse(text, seconds), Until::parse(text, seconds));
        Some(Self { reader, round, format: text.step("write", Format::parse)?, until })
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        Vec::from_iter(self.reader.span(text))
    }

    fn features(&self) -> Features {
        let reads_duration = self.reader.layouts.iter().all(|layout| layout.format.is_duration());
        let range = |until: &Until| {
            let is_short = self.round.is_none_or(|round| round.step != until.length);
            link(&until.separator).with(F::ShortTimeRange, is_short)
        };
        self.format
            .features()
            .with(F::ReformatsDate, true)
            .with(
                F::WritesUnreadSecond,
                self.format.has(Unit::Second)
                    && !self.reader.layouts.iter().any(|layout| {
                        layout.format.has(Unit::Second) || layout.format.has(Unit::TotalSeconds)
                    }),
            )
            .with(F::OtherCentury, self.reader.first_year.is_some())
            .with(F::DurationAsClock, reads_duration && !self.format.is_duration())
            .and(&counting(self.reader.index))
            .and(&self.round.map(rounding).unwrap_or_default())
            .and(&self.until.as_ref().map(range).unwrap_or_default())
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

    fn choice(&self, text: &str) -> Option<Choice> {
        let has_short_year = |layout: &Layout| layout.format.has(Unit::ShortYear);
        (self.format.has(Unit::Year) && self.reader.layouts.iter().any(has_short_year))
            .then_some(())?;
        let (layout, moment) = self.reader.read(text)?;
        let doubtful =
            if self.reader.first_year.is_some() { TURN_OF_CENTURY } else { DOUBTFUL_YEARS };
        (has_short_year(layout) && moment.year >= Some(doubtful)).then_some(Choice::LateYear)
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        proposals.extend(site.column.into_iter().flat_map(|column| propose::dates(site, column)));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let specimens =
            ["2001-12-31", "12/31/2001", "31 Dec 2001", "20011231", "23:59:59", "11:59 PM"];
        let reading = readings(sampler.choose(&specimens)).swap_remove(0);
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
            reader: Reader::new(&reading.layout, sampler.choose(&[1, 1, 1, -1])),
            round,
            format: Format(items),
            until: until.map(|_| Until { separator: "-".into(), length: step }),
        }
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        needs.texts.extend(self.reader.specimen(sampler));
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "date({})", self.reader)?;
        self.round.iter().try_for_each(|round| f.write_str(&round.describe(duration)))?;
        self.until.iter().try_for_each(|until| f.write_str(&until.describe(duration)))?;
        write!(f, ".write({})", self.format)
    }
}
