//! Finds the date steps that take the examples' cells to parts of their outputs.
//!
//! **Idea.** Reading and writing meet in the moment, so they are searched one after the other.
//!
//! 1. [`readers`] gives the ways to read the cells, and [`centuries`] those to read a short year.
//! 2. For each reader, a [`StepSearch`] finds the formats in which the outputs hold its moments: as they
//!    are, rounded, or as the start of a range.
//! 3. The steps are ranked by their cost, less that of spelling out what they write.
//! 4. The readers of the best are settled against the column's unfilled rows.
//!
//! **Invariant.** Until phase 4, each step writes a part of the output of the lead, and of every
//! other example that it can read. The graph then tries each proposal on all the examples.
//!
//! **Cost.** The search for formats takes most of the work. It runs once for each reader, and again
//! for each rounding that gives moments which no earlier one gave. At most [`MAX_DATES`] steps are
//! proposed, and those that share a reader and its units share one pass over the column.

use rust_decimal::Decimal;
use rustc_hash::FxHashMap;

use super::{
    Date,
    drafts::{Draft, MAX_GAP, formats},
    readers::{centuries, readers, settle},
    rounded,
};
use crate::fill::language::{
    dates::{
        format::Format,
        moment::{DAY, Moment, Unit},
        rarity::STEPS,
        reader::Reader,
    },
    operators::prelude::*,
    round::{Mode, Round, Until},
    site::{Budget, Column},
};

const MAX_DATES: usize = 150;
/// For each rounding, so many formats are proposed, and so many are tried as the start of a range.
const FORMATS_PER_ROUNDING: usize = 3;
const RANGES_PER_ROUNDING: usize = 12;

const MINUTE: i64 = 60;
const MINUTES_PER_HOUR: i64 = 60;
/// In minutes. Shorter steps are only counted from the full hour.
const MIN_SHIFTED_STEP: i64 = 10;
/// The seconds by which a range may end before the next begins, as `9:00-9:59` does by 60.
const SHORTFALLS: [i64; 8] = [0, 1, 60, 300, 600, 900, 1800, 3600];

const WORK_PER_BYTE_READ: usize = 500;
const MAX_BYTES_CHARGED: usize = 200;
const WORK_PER_RANGE: usize = 300;
const WORK_PER_CELL_SETTLED: usize = 100;

pub fn dates(site: &Site, column: &Column) -> Vec<Proposal> {
    let texts = site.pairs().map(|(text, _)| text).collect_vec();
    let bytes: usize = texts.iter().map(|text| text.len().min(MAX_BYTES_CHARGED)).sum();
    if site.lead().is_empty() || !site.budget.spend(WORK_PER_BYTE_READ * bytes) {
        return Vec::new();
    }
    let mut found = Vec::new();
    for (reader, rarity) in readers(&texts) {
        for reader in centuries(reader, site) {
            found.extend(
                StepSearch::new(&reader, rarity, site).into_iter().flat_map(StepSearch::steps),
            );
        }
    }
    found.sort_by(|a, b| a.net_cost.total_cmp(&b.net_cost));
    found.truncate(MAX_DATES);
    settled(found, &texts, column, site.budget)
}

/// A step that writes a part of the outputs.
struct Found {
    date: Date,
    /// Of its reader's layouts.
    rarity: f32,
    /// Its cost, less that of spelling out what it writes for the lead.
    net_cost: f32,
}

/// The search for the steps that use one reader.
struct StepSearch<'a> {
    reader: &'a Reader,
    rarity: f32,
    /// Of the examples that the reader can read, the lead first.
    moments: Vec<Moment>,
    outputs: Vec<&'a str>,
    /// A reading of both date and time is for formats that write both. Others read either alone.
    reads_date_and_time: bool,
    /// A duration is no time of day, unless an example shows one that passes midnight.
    reads_duration: bool,
    budget: &'a Budget,
}

impl<'a> StepSearch<'a> {
    /// `None` if the reader cannot read the lead.
    fn new(reader: &'a Reader, rarity: f32, site: &Site<'a>) -> Option<Self> {
        let (_, lead) = reader.read(site.lead())?;
        let read = site.pairs().filter_map(|(text, output)| Some((reader.read(text)?.1, output)));
        let (moments, outputs): (Vec<Moment>, Vec<&str>) = read.unzip();
        let reads_date_and_time = lead.month.is_some()
            && lead.seconds.is_some()
            && is_one_date_and_one_time(&reader.layouts[0].format);
        let reads_duration = reader.layouts.iter().any(|layout| layout.format.is_duration())
            && moments.iter().filter_map(|moment| moment.seconds).all(|seconds| seconds < DAY);
        let budget = site.budget;
        Some(Self { reader, rarity, moments, outputs, reads_date_and_time, reads_duration, budget })
    }

    fn steps(self) -> Vec<Found> {
        let plain = formats(&self.moments, &self.outputs, self.budget);
        let suitable = plain.iter().filter(|draft| self.uses_all_that_is_read(draft));
        let mut found = suitable.map(|draft| self.step(draft, None, None)).collect_vec();
        // Many roundings give the same moments, and so the same formats.
        let mut drafts_of = FxHashMap::from_iter([(self.moments.clone(), plain)]);
        for round in roundings() {
            // A date without a time cannot be rounded at all.
            let Some(moments) = self.rounded_moments(round) else { break };
            let drafts = drafts_of
                .entry(moments.clone())
                .or_insert_with(|| formats(&moments, &self.outputs, self.budget));
            found.extend(self.rounded_steps(round, &moments, drafts));
        }
        if self.reads_duration {
            found.retain(|found| !found.date.format.is_clock());
        }
        found
    }

    fn uses_all_that_is_read(&self, draft: &Draft) -> bool {
        !self.reads_date_and_time || has_date_and_time(&draft.format)
    }

    fn rounded_moments(&self, round: Round) -> Option<Vec<Moment>> {
        self.moments.iter().map(|&moment| rounded(moment, round)).collect()
    }

    /// The steps that write the rounded `moments`, alone or as the start of a range.
    fn rounded_steps(&self, round: Round, moments: &[Moment], drafts: &[Draft]) -> Vec<Found> {
        let worth = |draft: &Draft| draft.texts[0].len() as f32 - draft.cost;
        let best = drafts
            .iter()
            .filter(|draft| self.uses_all_that_is_read(draft))
            .filter(|draft| draft.format.is_clock() || draft.format.is_duration())
            .sorted_by(|a, b| worth(b).total_cmp(&worth(a)));
        let mut found = Vec::new();
        for (rank, draft) in best.take(RANGES_PER_ROUNDING).enumerate() {
            self.budget.spend(WORK_PER_RANGE);
            if rank < FORMATS_PER_ROUNDING {
                found.push(self.step(draft, Some(round), None));
            }
            if round.mode == Mode::Down
                && let Some(until) = self.range_end(draft, moments, round.step)
            {
                found.push(self.step(draft, Some(round), Some(until)));
            }
        }
        found
    }

    /// The end that makes a range of `draft`: a step on, or a little less.
    fn range_end(&self, draft: &Draft, moments: &[Moment], step: Decimal) -> Option<Until> {
        let step = i64::try_from(step).ok()?;
        let lengths = SHORTFALLS.into_iter().map(|shortfall| step - shortfall);
        lengths.filter(|&length| length > 0).find_map(|length| self.range(draft, moments, length))
    }

    /// The range of this length, if every output holds it with the lead's separator.
    fn range(&self, draft: &Draft, moments: &[Moment], length: i64) -> Option<Until> {
        let (_, rest) = self.outputs[0].split_once(&draft.texts[0])?;
        let lead_end = written_later(&draft.format, moments.first()?, length)?;
        let separator = &rest[..rest.find(&lead_end).filter(|at| (1..=MAX_GAP).contains(at))?];
        for ((start, moment), output) in draft.texts.iter().zip(moments).zip(&self.outputs) {
            let end = written_later(&draft.format, moment, length)?;
            if !output.contains(&[start, separator, &end].concat()) {
                return None;
            }
        }
        Some(Until { separator: separator.into(), length: length.into() })
    }

    fn step(&self, draft: &Draft, round: Option<Round>, until: Option<Until>) -> Found {
        let start = draft.texts[0].len();
        // The end of a range is taken to be as long as its start.
        let written = until.as_ref().map_or(start, |until| 2 * start + until.separator.len());
        let date = Date { reader: self.reader.clone(), round, format: draft.format.clone(), until };
        let saved = F::SpelledLetter.weight() * written as f32;
        Found { net_cost: date.features().cost() + self.rarity - saved, date, rarity: self.rarity }
    }
}

/// True of `d MMM H:mm`, but not of `MMM d H:mm yyyy`, whose date stands on both sides of its time.
fn is_one_date_and_one_time(format: &Format) -> bool {
    format.fields().map(|field| field.0.is_time()).dedup().count() == 2
}

fn has_date_and_time(format: &Format) -> bool {
    !format.fields().map(|field| field.0.is_time()).all_equal()
}

fn written_later(format: &Format, moment: &Moment, seconds: i64) -> Option<String> {
    let mut text = String::new();
    format.write(&moment.at(moment.seconds? + seconds)?, &mut text)?;
    Some(text)
}

/// Each step down, to the nearest and up; and down from a half step or an hour on.
fn roundings() -> impl Iterator<Item = Round> {
    STEPS.into_iter().flat_map(|(minutes, _)| roundings_to(minutes))
}

fn roundings_to(minutes: i64) -> impl Iterator<Item = Round> {
    let down = Round::new(Mode::Down, (MINUTE * minutes).into());
    let plain = [Mode::Down, Mode::Nearest, Mode::Up].map(|mode| Round { mode, ..down });
    let shifted = [minutes / 2, MINUTES_PER_HOUR]
        .into_iter()
        .dedup()
        .filter(move |&offset| minutes >= MIN_SHIFTED_STEP && offset < minutes)
        .map(move |offset| Round { offset: (MINUTE * offset).into(), ..down });
    plain.into_iter().chain(shifted)
}

/// Each step with its reader settled against the column. It is charged for each layout that the column
/// opposes, which is one whose day and month more rows have the other way round.
fn settled(found: Vec<Found>, texts: &[&str], column: &Column, budget: &Budget) -> Vec<Proposal> {
    // Settling depends only on the reader and on which units are written.
    let mut known = FxHashMap::default();
    let mut proposals = Vec::new();
    for Found { date, rarity, .. } in found {
        let needs = [Unit::Year, Unit::Month, Unit::Day].map(|unit| date.format.needs(unit));
        let (reader, opposed) = known.entry((date.reader.clone(), needs)).or_insert_with(|| {
            budget.spend(WORK_PER_CELL_SETTLED * column.cells.len());
            let units = date.format.fields().map(|field| field.0).collect_vec();
            let mut reader = date.reader.clone();
            let opposed = settle(&mut reader, &units, rarity, texts, column);
            (reader, opposed)
        });
        let proposal = Proposal::from(Date { reader: reader.clone(), ..date });
        proposals.push(proposal.with(F::RareLayout, rarity).with(F::AgainstColumnOrder, *opposed));
    }
    proposals
}
