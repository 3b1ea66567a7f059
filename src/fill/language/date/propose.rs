//! Finds the readings, roundings and formats that take the examples' cells to parts of their outputs.

use rust_decimal::Decimal;
use rustc_hash::FxHashMap;

use super::{
    Date, Layout, Reader, Survey,
    field::FIELDS,
    format::{Format, Item},
    moment::{DAY, Moment, USUAL_FIRST_YEAR, Unit},
    rarity::{FURTHER_LAYOUT_SHARE, STEPS},
    readings::{Reading, readings},
    rounded,
};
use crate::fill::{
    language::{
        pattern::indices,
        prelude::*,
        round::{Mode, Round, Until},
        site::{Budget, Column},
    },
    text::splits_run,
};

const MAX_READINGS: usize = 10;
const MAX_READERS_EACH: usize = 6;
/// Formats kept for each stretch of the output.
const FORMATS_PER_SPAN: usize = 6;
const MAX_TEXT: usize = 8;
const MAX_DATES: usize = 150;
/// Where people start the hundred years that two digits stand for, likeliest first.
const FIRST_YEARS: [i16; 11] =
    [USUAL_FIRST_YEAR, 1930, 1900, 2000, 1970, 1940, 1920, 1960, 1980, 1990, 1910];

/// The readers that see a date in each example that has one, with what they cost.
pub fn readers(texts: &[&str]) -> Vec<(Reader, f32)> {
    let all = texts.iter().map(|text| readings(text)).collect_vec();
    let mut found = Vec::new();
    for lead in all[0].iter().take(MAX_READINGS) {
        let spans = lead.layout.matches(texts[0]).map(|(span, _)| span).collect_vec();
        let Some(place) = spans.iter().position(|span| *span == lead.span) else { continue };
        for index in indices(place, spans.len(), 3).filter(|&index| index > 0 || spans.len() > 1) {
            let mut open = vec![(Reader::new(&lead.layout, index), lead.cost)];
            for (text, readings) in texts.iter().zip(&all).skip(1) {
                let grown = open
                    .iter()
                    .flat_map(|(reader, cost)| grow(reader, *cost, lead, text, readings));
                open = grown.take(MAX_READERS_EACH).collect();
            }
            found.extend(open);
        }
    }
    found
}

/// `reader` as it is if it reads all of the date in `text`, or else with each layout that does.
fn grow(
    reader: &Reader,
    cost: f32,
    lead: &Reading,
    text: &str,
    readings: &[Reading],
) -> Vec<(Reader, f32)> {
    let size = reader.read(text).map_or(0, |(layout, _)| layout.format.fields().count());
    let kind = |moment: &Moment| (moment.seconds.is_some(), moment.month.is_some());
    let is_new = |reading: &&Reading| {
        kind(&reading.moment) == kind(&lead.moment)
            && reading.layout.fields().count() > size
            && reading.layout.read(text, reader.index) == Some(reading.moment)
            && reader.layouts.iter().all(|layout| layout.format.key() != reading.layout.key())
    };
    let grown = readings.iter().filter(is_new).take(3).map(|reading| {
        let mut reader = reader.clone();
        reader.add(Layout::settled(&reading.layout));
        (reader, cost + FURTHER_LAYOUT_SHARE * reading.cost)
    });
    let grown = grown.collect_vec();
    if grown.is_empty() { vec![(reader.clone(), cost)] } else { grown }
}

/// A format in the making, with what it has written for each example.
#[derive(Clone)]
pub struct Draft {
    pub format: Format,
    pub texts: Vec<String>,
    pub cost: f32,
}

/// The formats that write a stretch of the lead's output, and a part of each other output.
pub fn formats(moments: &[Moment], outputs: &[&str], budget: &Budget) -> Vec<Draft> {
    let size: usize = outputs.iter().map(|output| 40 + output.len()).sum();
    if !budget.spend(FIELDS.len() * size) {
        return Vec::new();
    }
    let lead = outputs[0];
    let spell = |&(field, ..): &(super::field::Field, _, _)| {
        let text = |(moment, output): (&Moment, &&str)| {
            let mut text = String::new();
            field.write(moment, &mut text).filter(|()| output.contains(&text)).map(|()| text)
        };
        Some((field, moments.iter().zip(outputs).map(text).collect::<Option<Vec<_>>>()?))
    };
    let fields = FIELDS.iter().filter_map(spell).collect_vec();
    let extend = |draft: &Draft, gap: &str, (field, texts): &(_, Vec<String>)| {
        let texts = draft
            .texts
            .iter()
            .zip(texts)
            .map(|(so_far, text)| [so_far, gap, text].concat())
            .collect_vec();
        texts.iter().zip(outputs).all(|(text, output)| output.contains(text)).then(|| {
            let mut format = draft.format.clone();
            format.0.extend((!gap.is_empty()).then(|| Item::Text(gap.into())));
            format.0.push(Item::Field(*field));
            Draft { cost: format.features().cost(), format, texts }
        })
    };
    let begins_at =
        |at: usize| fields.iter().filter(move |(_, texts)| lead[at..].starts_with(&texts[0]));
    let empty =
        Draft { format: Format(Vec::new()), texts: vec![String::new(); outputs.len()], cost: 0.0 };
    let mut found = Vec::new();
    let starts = lead.char_indices().map(|(at, _)| at).filter(|&at| !splits_run(lead, at));
    for start in starts.filter(|&at| begins_at(at).next().is_some()).take(16) {
        let mut open = std::collections::BTreeMap::from([(start, vec![empty.clone()])]);
        while let Some((at, mut drafts)) = open.pop_first() {
            drafts.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            drafts.truncate(FORMATS_PER_SPAN);
            drafts.retain(|draft| draft.format.fields().count() <= 8);
            let is_text = |&(_, c): &(usize, char)| at > start && !c.is_ascii_digit();
            let gaps = lead[at..].char_indices().take_while(is_text).take(MAX_TEXT);
            for next in [at].into_iter().chain(gaps.map(|(offset, c)| at + offset + c.len_utf8())) {
                for (draft, field) in drafts.iter().cartesian_product(begins_at(next).collect_vec())
                {
                    let longer = budget
                        .spend(2 * size)
                        .then(|| extend(draft, &lead[at..next], field))
                        .flatten();
                    open.entry(next + field.1[0].len()).or_default().extend(longer);
                }
            }
            found.extend(drafts.into_iter().filter(|_| at > start && !splits_run(lead, at)));
        }
    }
    found
}

/// Each step to the nearest, down and up; and down from a half step or an hour on.
fn roundings() -> impl Iterator<Item = Round> {
    STEPS.into_iter().flat_map(|(minutes, _)| {
        let down = Round::new(Mode::Down, (60 * minutes).into());
        let offsets =
            [minutes / 2, 60].into_iter().dedup().filter(move |&m| minutes >= 10 && m < minutes);
        let shifted = offsets.map(move |minutes| Round { offset: (60 * minutes).into(), ..down });
        [Mode::Down, Mode::Nearest, Mode::Up]
            .map(|mode| Round { mode, ..down })
            .into_iter()
            .chain(shifted)
    })
}

/// The ends that make a range of `draft`: a step on, or a little less.
fn untils(draft: &Draft, moments: &[Moment], step: Decimal, outputs: &[&str]) -> Vec<Until> {
    let until = |length: i64| {
        let end = |moment: &Moment| {
            let mut text = String::new();
            draft.format.write(&moment.at(moment.seconds? + length)?, &mut text).map(|()| text)
        };
        let (_, rest) = outputs[0].split_once(&draft.texts[0])?;
        let separator =
            &rest[..rest.find(&end(moments.first()?)?).filter(|at| (1..=MAX_TEXT).contains(at))?];
        let fits = |((start, moment), output): ((&String, &Moment), &&str)| {
            end(moment).is_some_and(|end| output.contains(&[start, separator, &end].concat()))
        };
        let until = Until { separator: separator.into(), length: length.into() };
        draft.texts.iter().zip(moments).zip(outputs).all(fits).then_some(until)
    };
    let step = i64::try_from(step).unwrap_or(0);
    let lengths = [0, 1, 60, 300, 600, 900, 1800, 3600].map(|short| step - short);
    lengths.into_iter().filter(|&length| length > 0).filter_map(until).take(1).collect()
}

/// The operators that use `reader`, each with the length of what it writes for the lead.
fn written(reader: &Reader, site: &Site) -> Vec<(Date, usize)> {
    let read = site.pairs().filter_map(|(text, output)| Some((reader.read(text)?.1, output)));
    let (moments, outputs): (Vec<Moment>, Vec<&str>) = read.unzip();
    let date = |draft: &Draft, round, until| Date {
        reader: reader.clone(),
        round,
        format: draft.format.clone(),
        until,
    };
    if reader.read(site.lead()).is_none() {
        return Vec::new();
    }
    // A reading of both date and time is for formats that write both.
    let is_both = moments[0].month.is_some() && moments[0].seconds.is_some();
    let is_split =
        |a: &Layout| a.format.fields().map(|field| field.0.is_time()).dedup().count() == 2;
    let uses_all = |draft: &&Draft| {
        !(is_both
            && is_split(&reader.layouts[0])
            && draft.format.fields().map(|f| f.0.is_time()).all_equal())
    };
    let plain = formats(&moments, &outputs, site.budget);
    let mut found = plain
        .iter()
        .filter(uses_all)
        .map(|d| (date(d, None, None), d.texts[0].len()))
        .collect_vec();
    let mut known = FxHashMap::from_iter([(moments.clone(), plain)]);
    for round in roundings() {
        let Some(moments) =
            moments.iter().map(|&moment| rounded(moment, round)).collect::<Option<Vec<_>>>()
        else {
            break;
        };
        let drafts = known
            .entry(moments.clone())
            .or_insert_with(|| formats(&moments, &outputs, site.budget));
        let shows_hour = |draft: &&Draft| {
            draft
                .format
                .fields()
                .any(|f| matches!(f.0, Unit::Hour | Unit::Hour12) || f.0.is_total())
        };
        let worth = |draft: &&Draft| draft.texts[0].len() as f32 - draft.cost;
        let best = drafts
            .iter()
            .filter(uses_all)
            .filter(shows_hour)
            .sorted_by(|a, b| worth(b).total_cmp(&worth(a)));
        for (rank, draft) in best.take(12).enumerate() {
            site.budget.spend(300);
            let length = draft.texts[0].len();
            found.extend((rank < 3).then(|| (date(draft, Some(round), None), length)));
            if round.mode == Mode::Down {
                for until in untils(draft, &moments, round.step, &outputs) {
                    let length = 2 * length + until.separator.len();
                    found.push((date(draft, Some(round), Some(until)), length));
                }
            }
        }
    }
    found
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
    let (shown, mut opposed) = (reader.clone(), 0);
    for layout in &mut reader.layouts {
        let Some(swapped) = layout.swapped() else { continue };
        let [own, other] =
            [&layout.format, &swapped].map(|f| survey.support(&column.cells, f, shown.index));
        let mut read = texts.iter().filter_map(|text| shown.read(text));
        let is_shown = read.any(|(used, moment)| used == layout && moment.day != moment.month);
        layout.settled = is_shown || own > other;
        opposed += usize::from(own < other);
    }
    survey.extend(&column.cells, reader, units, rarity);
    opposed
}

/// `reader` with each century that the outputs allow: the likeliest, the earliest and the latest.
/// Those that lose still tell which rows the examples leave open.
fn centuries(reader: Reader, site: &Site) -> Vec<Reader> {
    let shown_year = |(text, output): (&str, &str)| {
        let (_, moment) =
            reader.read(text).filter(|(layout, _)| layout.format.has(Unit::ShortYear))?;
        let short = moment.year? % 100;
        [1900, 2000, 1800]
            .map(|century| century + short)
            .into_iter()
            .find(|year| output.contains(&year.to_string()))
    };
    let Some((earliest, latest)) = site.pairs().filter_map(shown_year).minmax().into_option()
    else {
        return vec![reader];
    };
    let mut allowed = FIRST_YEARS
        .into_iter()
        .filter(|year| (latest - 99..=earliest).contains(year))
        .collect_vec();
    allowed.extend(allowed.is_empty().then_some(earliest));
    let chosen = [allowed.first(), allowed.iter().min(), allowed.iter().max()]
        .into_iter()
        .flatten()
        .unique();
    chosen
        .map(|&year| Reader {
            first_year: (year != USUAL_FIRST_YEAR).then_some(year),
            ..reader.clone()
        })
        .collect()
}

pub fn dates(site: &Site, column: &Column) -> Vec<Proposal> {
    let texts = site.pairs().map(|(text, _)| text).collect_vec();
    if site.lead().is_empty()
        || !site.budget.spend(texts.iter().map(|text| 500 * text.len().min(200)).sum())
    {
        return Vec::new();
    }
    let mut found = Vec::new();
    let in_centuries =
        |(reader, cost)| centuries(reader, site).into_iter().map(move |reader| (reader, cost));
    for (reader, cost) in readers(&texts).into_iter().flat_map(in_centuries) {
        // A duration is no time of day, unless an example shows one that passes midnight.
        let is_duration = reader
            .layouts
            .iter()
            .any(|layout| layout.format.fields().any(|field| field.0.is_total()))
            && texts
                .iter()
                .filter_map(|text| reader.read(text)?.1.seconds)
                .all(|seconds| seconds < DAY);
        let is_clock = |date: &Date| date.format.has(Unit::Hour) || date.format.has(Unit::Hour12);
        let dates =
            written(&reader, site).into_iter().filter(|(date, _)| !(is_duration && is_clock(date)));
        found.extend(dates.map(|(date, length)| {
            (date.features().cost() + cost - F::SpelledLetter.weight() * length as f32, date, cost)
        }));
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Settling depends only on the reader and on which units are written.
    let mut settled = FxHashMap::default();
    let proposal = |(_, mut date, cost): (f32, Date, f32)| {
        let needs = [Unit::Year, Unit::Month, Unit::Day].map(|unit| date.format.needs(unit));
        let (reader, opposed) = settled.entry((date.reader.clone(), needs)).or_insert_with(|| {
            site.budget.spend(100 * column.cells.len());
            let units = date.format.fields().map(|field| field.0).collect_vec();
            let opposed = settle(&mut date.reader, &units, cost, &texts, column);
            (date.reader.clone(), opposed)
        });
        Proposal::from(Date { reader: reader.clone(), ..date })
            .with(F::RareLayout, cost)
            .with(F::AgainstColumnOrder, *opposed)
    };
    found.into_iter().take(MAX_DATES).map(proposal).collect()
}
