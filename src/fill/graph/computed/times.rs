//! Computing with time: shifts, offsets, timestamps and differences.
//!
//! Each way of getting a moment or a duration from a row is a candidate. Reading the outputs as
//! moments gives the shift that a candidate would need. The layouts that write the result are then
//! found as they are for a date that is only reformatted.

use std::cell::OnceCell;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::{problem::Problem, quantities::Quantity};
use crate::fill::{
    costs::{Feature as F, Features},
    graph::tree::Tree,
    language::{
        dates::{
            Reader,
            format::Item,
            moment::{DAY, Moment, Unit},
            rarity::PLAIN,
        },
        numbers::read::float,
        operators::date::{
            drafts::{Draft, formats},
            readers::{readers, settle},
        },
        program::cell,
        term::{
            Function, Term, Type,
            arithmetic::{Arithmetic, Sign},
            calendar::Calendar,
            duration::{Duration, TimeUnit},
            read_time::ReadTime,
            timestamp::{EPOCHS, Timestamp},
            write_time::WriteTime,
        },
    },
};

const READERS_PER_COLUMN: usize = 6;
const MAX_READ: usize = 12;
const LAYOUTS_KEPT: usize = 4;
/// A number is taken for a timestamp only between 1927 and 2100.
const LIKELY_SECONDS: std::ops::Range<i64> = -1_350_000_000..4_100_000_000;
/// Every small number is a second of 1970, and none means that.
const TOO_NEAR_1970: i64 = 300 * DAY;

/// A moment or a duration, in seconds for each example.
#[derive(Clone)]
struct Time {
    tree: Tree,
    seconds: Vec<Decimal>,
    has_date: bool,
    has_clock: bool,
}

impl Time {
    fn with(&self, problem: &Problem, tree: Option<Tree>) -> Option<Self> {
        let tree = tree?;
        Some(Self { seconds: problem.scalars(&tree.term)?, tree, ..*self })
    }

    fn is_moment(&self) -> bool {
        self.tree.term.result() == Type::Moment
    }
}

fn join(left: &Tree, sign: Sign, right: &Tree) -> Option<Tree> {
    let term = Arithmetic::join(left.term.clone(), sign, right.term.clone())?;
    Some(Tree { term, surcharge: left.surcharge.clone().and(&right.surcharge) })
}

fn count_on(moment: &Tree, calendar: Calendar, second: &Tree) -> Tree {
    let term = Term::Call(calendar.into(), vec![moment.term.clone(), second.term.clone()]);
    Tree { term, surcharge: moment.surcharge.clone().and(&second.surcharge) }
}

/// The plain readings that every text has, each with its rarity.
fn plain_readers(texts: &[&str]) -> Vec<(Reader, f32)> {
    let reads_all = |(reader, rarity): &(Reader, f32)| {
        *rarity <= PLAIN && texts.iter().all(|text| reader.read(text).is_some())
    };
    // One that reads both the date and the time goes before those that read either.
    let fullness =
        |(reader, _): &(Reader, f32)| std::cmp::Reverse(reader.layouts[0].format.fields().count());
    readers(texts)
        .into_iter()
        .filter(reads_all)
        .sorted_by_key(fullness)
        .take(READERS_PER_COLUMN)
        .collect()
}

fn has_digits(text: &str) -> bool {
    text.bytes().filter(u8::is_ascii_digit).nth(1).is_some()
}

/// The moments and durations that the examples' inputs hold, read when first asked for.
#[derive(Default)]
pub struct Clocks(OnceCell<Vec<Time>>);

impl Clocks {
    fn read(&self, problem: &Problem) -> &[Time] {
        self.0.get_or_init(|| {
            let columns = problem.filled_columns().filter(|(_, cells)| has_digits(cells[0]));
            columns
                .flat_map(|(column, cells)| Self::read_column(problem, column, &cells))
                .take(MAX_READ)
                .collect()
        })
    }

    fn read_column(problem: &Problem, column: usize, cells: &[&str]) -> Vec<Time> {
        if !problem.budget.spend(cells.iter().map(|cell| 500 * cell.len().min(200)).sum()) {
            return Vec::new();
        }
        let time = |(mut reader, rarity): (Reader, f32)| {
            let (layout, moment) = reader.read(cells[0])?;
            let is_total = layout.format.fields().any(|field| field.0.is_total());
            let units = [Unit::Year, Unit::Month, Unit::Day]
                .into_iter()
                .filter(|&unit| moment.get(unit).is_some())
                .collect_vec();
            let opposed = settle(&mut reader, &units, rarity, cells, &problem.columns[column]);
            let read = if is_total { ReadTime::Duration(reader) } else { ReadTime::Moment(reader) };
            let tree = Tree::of_cell(column).then(read).charged(
                &Features::none().with(F::RareLayout, rarity).with(F::AgainstColumnOrder, opposed),
            );
            Some(Time {
                seconds: problem.scalars(&tree.term)?,
                tree,
                has_date: moment.month.is_some(),
                has_clock: moment.seconds.is_some(),
            })
        };
        plain_readers(cells).into_iter().filter_map(time).collect()
    }

    /// Each two moments that can be compared, either way round.
    fn pairs(&self, problem: &Problem) -> Vec<(&Time, &Time)> {
        let moments = self.read(problem).iter().filter(|time| time.is_moment());
        let are_alike = |(a, b): &(&Time, &Time)| {
            a.has_date == b.has_date && a.seconds != b.seconds && a.tree.term != b.tree.term
        };
        moments.clone().cartesian_product(moments).filter(are_alike).collect()
    }

    /// The durations that are read, and the differences of moments.
    fn durations(&self, problem: &Problem) -> Vec<Time> {
        let difference = |(start, end): (&Time, &Time)| {
            let tree = join(&end.tree, Sign::Minus, &start.tree)?;
            end.with(
                problem,
                Some(if end.has_date { tree } else { tree.then(Duration::AcrossMidnight) }),
            )
        };
        let read = self.read(problem).iter().filter(|time| !time.is_moment()).cloned();
        read.chain(self.pairs(problem).into_iter().filter_map(difference)).collect()
    }

    /// The numbers that time gives: durations in some unit, ages and timestamps.
    pub fn quantities(&self, problem: &Problem) -> Vec<Quantity> {
        let mut trees = Vec::new();
        for (duration, unit) in self.durations(problem).iter().cartesian_product(TimeUnit::all()) {
            let usual = if duration.has_date && !duration.has_clock {
                TimeUnit::Days
            } else {
                TimeUnit::Hours
            };
            trees.push((duration.tree.then(Duration::In(unit)), unit == usual));
        }
        for (start, end) in self.pairs(problem).into_iter().filter(|(start, _)| start.has_date) {
            trees.extend(
                [Calendar::YearsUntil, Calendar::MonthsUntil]
                    .map(|count| (count_on(&start.tree, count, &end.tree), false)),
            );
        }
        let read = self.read(problem).iter().cloned().chain(self.in_utc(problem));
        for (moment, (_, epoch)) in read.filter(|time| time.has_date).cartesian_product(EPOCHS) {
            trees.push((moment.tree.then(Timestamp::To(epoch)), false));
        }
        trees
            .into_iter()
            .filter_map(|(tree, is_operand)| Quantity::new(problem, tree, is_operand))
            .collect()
    }

    /// The moments that an offset follows, less that offset.
    fn in_utc(&self, problem: &Problem) -> Vec<Time> {
        let in_utc = |time: &Time| {
            let column = time.tree.term.sources().first()?.0.column;
            let mut cells = problem.examples.iter().map(|example| cell(&example.inputs, column));
            cells
                .any(|cell| {
                    cell.rsplit_once(['+', '-']).is_some_and(|(before, _)| before.contains(':'))
                })
                .then_some(())?;
            time.with(
                problem,
                join(&time.tree, Sign::Minus, &Tree::of_cell(column).then(ReadTime::Offset)),
            )
        };
        self.read(problem).iter().filter(|time| time.has_clock).filter_map(in_utc).collect()
    }
}

fn lasting(count: &Tree, unit: TimeUnit) -> Tree {
    count.then(Duration::Of(unit))
}

/// The moments that take more than one reading to get.
fn computed_moments(problem: &Problem, numbers: &[&Quantity], clocks: &Clocks) -> Vec<Time> {
    let mut found = clocks.in_utc(problem);
    for (number, (_, epoch)) in numbers.iter().cartesian_product(EPOCHS) {
        let tree = number.tree.then(Timestamp::From(epoch));
        let is_likely = |seconds: &Decimal| {
            i64::try_from(*seconds)
                .is_ok_and(|own| LIKELY_SECONDS.contains(&own) && own.abs() > TOO_NEAR_1970)
        };
        let seconds = problem.scalars(&tree.term).filter(|all| all.iter().all(is_likely));
        found.extend(seconds.map(|seconds| Time {
            tree,
            seconds,
            has_date: true,
            has_clock: true,
        }));
    }
    let column = |tree: &Tree| tree.term.sources().first().map(|(source, _)| source.column);
    for moment in clocks.read(problem).iter().filter(|time| time.is_moment()) {
        let is_apart = |tree: &Tree| column(tree) != column(&moment.tree);
        let units: &[_] = match (moment.has_date, moment.has_clock) {
            (true, true) => &[TimeUnit::Days, TimeUnit::Hours, TimeUnit::Minutes],
            (true, false) => &[TimeUnit::Days, TimeUnit::Weeks],
            (false, _) => &[TimeUnit::Hours, TimeUnit::Minutes],
        };
        let counts =
            numbers.iter().map(|number| &number.tree).filter(|tree| is_apart(tree)).collect_vec();
        let read =
            clocks.read(problem).iter().filter(|time| !time.is_moment() && is_apart(&time.tree));
        let durations = counts
            .iter()
            .cartesian_product(units)
            .map(|(count, &unit)| lasting(count, unit))
            .chain(read.map(|time| time.tree.clone()));
        let moved = durations
            .cartesian_product([Sign::Plus, Sign::Minus])
            .map(|(duration, sign)| join(&moment.tree, sign, &duration));
        let months = counts.iter().map(|count| count_on(&moment.tree, Calendar::AddMonths, count));
        let by_calendar = months
            .chain([moment.tree.then(Calendar::EndOfMonth)])
            .filter(|_| moment.has_date)
            .map(Some);
        found.extend(moved.chain(by_calendar).filter_map(|tree| moment.with(problem, tree)));
    }
    found
}

/// What the outputs hold, read in one way.
struct OutputMoments {
    moments: Vec<Moment>,
    has_seconds: bool,
}

impl OutputMoments {
    fn all(outputs: &[&str]) -> Vec<Self> {
        let shown = |(reader, _): (Reader, f32)| {
            let moments =
                outputs.iter().map(|output| Some(reader.read(output)?.1)).collect::<Option<_>>()?;
            Some(Self { moments, has_seconds: reader.layouts[0].format.has(Unit::Second) })
        };
        plain_readers(outputs).into_iter().filter_map(shown).collect()
    }

    /// The seconds by which every output is later than `time`, as far as the outputs show.
    fn lead_over(&self, time: &Time) -> Option<i64> {
        let lead = |(shown, &seconds): (&Moment, &Decimal)| {
            let own = i64::try_from(seconds.floor()).ok()?;
            let finest = if self.has_seconds {
                1
            } else if shown.seconds.is_some() {
                60
            } else {
                DAY
            };
            let lead = shown.timestamp()? - (own - own.rem_euclid(finest));
            match (shown.month.is_some(), time.has_date) {
                (true, true) if shown.year.is_some() && shown.day.is_some() => Some(lead),
                (false, _) if time.has_clock => {
                    Some((lead + DAY / 2 - 1).rem_euclid(DAY) - DAY / 2 + 1)
                }
                _ => None,
            }
        };
        self.moments.iter().zip(&time.seconds).map(lead).all_equal_value().ok()?
    }

    fn months_after(&self, time: &Time) -> Option<i64> {
        let months =
            |moment: &Moment| Some(12 * moment.get(Unit::Year)? + moment.get(Unit::Month)?);
        let lead = |(shown, &seconds): (&Moment, &Decimal)| {
            Some(months(shown)? - months(&WriteTime::moment(Type::Moment, seconds)?)?)
        };
        self.moments
            .iter()
            .zip(&time.seconds)
            .map(lead)
            .all_equal_value()
            .ok()?
            .filter(|_| time.has_date)
    }

    /// `time`, moved by the one amount that takes it to every output.
    fn shifted(&self, problem: &Problem, time: &Time) -> Vec<Time> {
        let constant = |count: i64| Tree::from(Term::Constant(count.into()));
        let by_seconds = self.lead_over(time).filter(|&lead| lead != 0).and_then(|lead| {
            let units = [TimeUnit::Days, TimeUnit::Hours, TimeUnit::Minutes, TimeUnit::Seconds];
            let (unit, size) = units
                .into_iter()
                .filter_map(|unit| Some((unit, i64::try_from(unit.seconds()).ok()?)))
                .find(|(_, size)| lead % size == 0)?;
            join(
                &time.tree,
                if lead < 0 { Sign::Minus } else { Sign::Plus },
                &lasting(&constant(lead.abs() / size), unit),
            )
        });
        let by_months = self
            .months_after(time)
            .filter(|&months| months != 0)
            .map(|months| count_on(&time.tree, Calendar::AddMonths, &constant(months)));
        [by_seconds, by_months].into_iter().filter_map(|tree| time.with(problem, tree)).collect()
    }
}

/// `time` in the layouts that write the most of the outputs for the least cost.
fn written(problem: &Problem, time: &Time) -> Vec<Tree> {
    let of = time.tree.term.result();
    let known = |mut moment: Moment| {
        if !time.has_date {
            moment = Moment::lasting(moment.seconds.unwrap_or(0));
        }
        moment.seconds = moment.seconds.filter(|_| time.has_clock || of == Type::Duration);
        moment
    };
    let moments: Option<Vec<_>> =
        time.seconds.iter().map(|&seconds| WriteTime::moment(of, seconds).map(known)).collect();
    let Some(moments) = moments.filter(|_| time.tree.cost() < problem.ceiling()) else {
        return Vec::new();
    };
    let mut drafts = formats(&moments, &problem.outputs(), problem.budget);
    let is_whole_output = |text: &String| *text == problem.examples[0].output;
    drafts.retain(|draft| {
        draft.format.fields().count() > 1 || of == Type::Moment && is_whole_output(&draft.texts[0])
    });
    drafts.retain(|draft| {
        of == Type::Duration || !draft.format.fields().any(|field| field.0.is_total())
    });
    // Digits alone are a number, whatever duration they could be read as.
    drafts.retain(|draft| {
        of == Type::Moment || draft.format.0.iter().any(|item| matches!(item, Item::Text(_)))
    });
    let worth = |draft: &Draft| F::SpelledDigit.weight() * draft.texts[0].len() as f32 - draft.cost;
    drafts.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    drafts
        .into_iter()
        .take(LAYOUTS_KEPT)
        .map(|draft| time.tree.then(WriteTime { of, format: draft.format }))
        .collect()
}

/// The numbers that, in some unit of time, come within a minute of what the lead's output shows.
fn counted_durations(problem: &Problem, read: &[Quantity], shown: &[OutputMoments]) -> Vec<Time> {
    const MINUTE: f64 = 60.0;
    let mut durations = Vec::new();
    for (number, unit) in read.iter().take(MAX_READ).cartesian_product(TimeUnit::all()) {
        let own = number.values[0] * float(unit.seconds());
        let mut wanted = shown.iter().filter_map(|shown| shown.moments[0].seconds);
        if wanted.any(|seconds| (own - seconds as f64).abs() < MINUTE) {
            let tree = lasting(&number.tree, unit);
            let Some(seconds) = problem.scalars(&tree.term) else { continue };
            durations.push(Time { tree, seconds, has_date: false, has_clock: true });
        }
    }
    durations
}

pub fn trees(problem: &Problem, read: &[Quantity], clocks: &Clocks) -> Vec<Tree> {
    let outputs = problem.outputs();
    let least_cost = F::Expression.weight() + F::ReadsNumber.weight() + F::Timestamp.weight();
    if problem.ceiling() < least_cost || read.is_empty() {
        return Vec::new();
    }
    let shown = if has_digits(outputs[0]) { OutputMoments::all(&outputs) } else { Vec::new() };
    let numbers = read.iter().filter(|number| number.is_operand).take(MAX_READ).collect_vec();
    let is_timestamp = |number: &&Quantity| number.values[0] > TOO_NEAR_1970 as f64;
    if shown.is_empty() && !numbers.iter().any(is_timestamp) {
        return Vec::new();
    }
    let computed = computed_moments(problem, &numbers, clocks);
    let as_read = clocks.read(problem).iter().filter(|time| time.is_moment());
    let is_timestamp =
        |time: &&Time| matches!(&time.tree.term, Term::Call(Function::Timestamp(_), _));
    let movable = as_read
        .chain(computed.iter().filter(is_timestamp))
        .chain(&clocks.in_utc(problem))
        .cloned()
        .collect_vec();
    let mut times = shown
        .iter()
        .cartesian_product(&movable)
        .flat_map(|(shown, time)| shown.shifted(problem, time))
        .collect_vec();
    let is_shown = |time: &Time| shown.iter().any(|shown| shown.lead_over(time) == Some(0));
    times.extend(computed.iter().filter(|time| is_timestamp(time) || is_shown(time)).cloned());

    let differences =
        clocks.durations(problem).into_iter().filter(|time| time.tree.term.sources().len() > 1);
    times.extend(counted_durations(problem, read, &shown));
    times.extend(differences.map(|time| Time { has_date: false, ..time }));
    times.iter().unique_by(|time| &time.tree.term).flat_map(|time| written(problem, time)).collect()
}
