//! The plausible ways of seeing a date or a time in a text.

use std::ops::Range;

use itertools::Itertools;

use super::{
    field::{Field, Style},
    format::{Format, Item},
    moment::{Moment, USUAL_FIRST_YEAR, Unit, Unit::*},
    rarity::*,
};
use crate::fill::text::runs;

#[derive(Clone)]
pub struct Reading {
    pub layout: Format,
    pub span: Range<usize>,
    pub moment: Moment,
    /// How unusual the layout is.
    pub cost: f32,
}

const MERIDIEM: Field = Field(Meridiem, Style::Short);
const MAX_GAP: usize = 8;
/// Of a long text, only so many numbers and names are looked at.
const MAX_WORDS: usize = 32;

fn is_spelled(field: Field, word: &str) -> bool {
    field.read(word).any(|(_, length)| length == word.len())
}

/// The field of this unit that `word` spells.
fn field(unit: Unit, word: &str) -> Option<Field> {
    let fields: &[Field] = match unit {
        Year => &[Field(Year, Style::Padded), Field(ShortYear, Style::Padded)],
        WeekYear => &[Field(WeekYear, Style::Padded)],
        Weekday => &[Field(Weekday, Style::Short)],
        Month => &[Field(Month, Style::Plain), Field(Month, Style::Short)],
        Day | NthWeekday => &[Field(unit, Style::Plain), Field(unit, Style::Ordinal)],
        _ => &[Field(unit, Style::Plain)],
    };
    fields.iter().copied().find(|&field| is_spelled(field, word))
}

/// The numbers and the names of months and days. An ordinal's suffix stays with its digits.
fn words(text: &str) -> Vec<Range<usize>> {
    let joins = |a: Range<usize>, b: Range<usize>| match field(Day, &text[a.start..b.end]) {
        Some(_) => Ok(a.start..b.end),
        None => Err((a, b)),
    };
    let is_word = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit())
            || field(Month, word).or(field(Weekday, word)).is_some()
    };
    runs(text)
        .into_iter()
        .coalesce(joins)
        .filter(|run| is_word(&text[run.clone()]))
        .take(MAX_WORDS)
        .collect()
}

/// How unusual `gap` is between two fields; `None` if it parts them for good.
fn gap_cost(before: Field, gap: &str, after: Field) -> Option<f32> {
    let has_letters = gap.contains(char::is_alphabetic);
    let cost = match (before.0.is_time(), after.0.is_time()) {
        _ if gap.chars().count() > MAX_GAP => return None,
        (true, true) if gap == ":" => 0.0,
        (true, true) if gap.trim_start().starts_with(['h', 'H', 'm']) => LETTERS_IN_TIME,
        (true, true) if gap == "." => POINT_IN_TIME,
        (true, true) if gap.len() == 1 && gap != "/" => OTHER_MARK_IN_TIME,
        (true, true) => return None,
        (false, false) if gap.contains(':') => COLON_IN_DATE,
        (false, false) if has_letters && before.0 != Weekday && before.0 != Week => LETTERS_IN_DATE,
        (false, false) if gap == " " && !before.is_name() && !after.is_name() => {
            SPACE_BETWEEN_NUMBERS
        }
        _ => LONG_GAP * gap.len().saturating_sub(3) as f32,
    };
    Some(cost)
}

fn spaced(text: &str, words: &[Range<usize>], units: &[Unit]) -> Option<(Vec<Item>, f32)> {
    let fields = units.iter().zip(words).map(|(&unit, word)| field(unit, &text[word.clone()]));
    let fields: Vec<Field> = fields.collect::<Option<_>>()?;
    let gaps = words.windows(2).map(|pair| &text[pair[0].end..pair[1].start]).collect_vec();
    let (mut items, mut cost) = (vec![Item::Field(fields[0])], 0.0);
    for (pair, &gap) in fields.windows(2).zip(&gaps) {
        cost += gap_cost(pair[0], gap, pair[1])?;
        items.extend((!gap.is_empty()).then(|| Item::Text(gap.into())));
        items.push(Item::Field(pair[1]));
    }
    if let Some(place) = fields.iter().position(|field| field.0 == ShortYear) {
        cost += if place == 0 { LEADING_SHORT_YEAR } else { SHORT_YEAR };
    }
    if fields.iter().all(|field| field.1 != Style::Short && !field.0.is_time()) {
        cost += if gaps.is_empty() || !gaps.iter().all_equal() { UNEQUAL_GAPS } else { 0.0 };
        cost += if gaps.first() == Some(&".") && fields[0].0 == Month {
            MONTH_FIRST_WITH_POINTS
        } else {
            0.0
        };
    }
    Some((items, cost))
}

/// Spreadsheets drop a leading zero, so `227` is a time and `3302021` a date.
fn packed(units: &[Unit], digits: usize) -> Vec<Item> {
    let is_bare = units == [Hour, Minute]
        || digits % 2 == 1 && units.len() == 3 && matches!(units[0], Month | Day | Hour);
    let style = |place| if place == 0 && is_bare { Style::Plain } else { Style::Padded };
    units.iter().enumerate().map(|(place, &unit)| Item::Field(Field(unit, style(place)))).collect()
}

/// Makes a reading of a layout that should match over `span`, taking in an AM or PM after it.
fn reading(
    text: &str,
    mut span: Range<usize>,
    mut items: Vec<Item>,
    mut cost: f32,
) -> Option<Reading> {
    let has_seconds = items.last() == Some(&Item::Field(Field(Second, Style::Plain)));
    let fraction = text[span.end..].strip_prefix('.').filter(|_| has_seconds);
    let after = fraction
        .map_or(&text[span.end..], |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()));
    let rest = after.trim_start();
    if let (Some((_, length)), Item::Field(first)) = (MERIDIEM.read(rest).next(), &mut items[0]) {
        if first.0 != Hour {
            return None;
        }
        first.0 = Hour12;
        if fraction.is_some() {
            items.extend([Item::Text(".".into()), Item::Field(Field(Fraction, Style::Plain))]);
        }
        let gap = &after[..after.len() - rest.len()];
        items.extend((!gap.is_empty()).then(|| Item::Text(gap.into())));
        items.push(Item::Field(MERIDIEM));
        span.end = text.len() - rest.len() + length;
        cost = cost.min(WITH_MERIDIEM);
    }
    let layout = Format(items);
    let (_, parts) =
        layout.matches(&text[span.clone()]).next().filter(|(m, _)| m.len() == span.len())?;
    Some(Reading { moment: parts.resolve(USUAL_FIRST_YEAR)?, layout, span, cost })
}

/// A date and a time that stand together, in either order, as one reading.
fn joined(text: &str, first: &Reading, second: &Reading) -> Option<Reading> {
    let is_all = |reading: &Reading, time: bool| {
        reading.layout.fields().all(|field| field.0.is_time() == time && !field.0.is_total())
    };
    let gap =
        text.get(first.span.end..second.span.start).filter(|gap| (1..=4).contains(&gap.len()))?;
    let are_both = [true, false].iter().any(|&time| is_all(first, time) && is_all(second, !time));
    let has_hour =
        [first, second].iter().any(|part| part.layout.has(Hour) || part.layout.has(Hour12));
    if !are_both
        || !has_hour
        || gap.contains(|c: char| c.is_ascii_digit())
        || first.cost.max(second.cost) > PLAIN
    {
        return None;
    }
    let layout =
        Format([&first.layout.0[..], &[Item::Text(gap.into())], &second.layout.0].concat());
    let span = first.span.start..second.span.end;
    let moment = layout.read(&text[span.clone()], 1)?;
    Some(Reading { layout, span, moment, cost: first.cost + second.cost + DATE_WITH_TIME })
}

/// Cheapest first.
pub fn readings(text: &str) -> Vec<Reading> {
    let words = words(text);
    let mut found = Vec::new();
    for (units, cost) in SPACED {
        for words in words.windows(units.len()) {
            let span = words[0].start..words[units.len() - 1].end;
            let layout = spaced(text, words, units);
            found
                .extend(layout.and_then(|(items, extra)| reading(text, span, items, cost + extra)));
        }
    }
    for (word, (units, cost)) in
        words.iter().filter(|word| word.len() > 2).cartesian_product(PACKED)
    {
        let odd = if word.len() > 3 && word.len() % 2 == 1 { DROPPED_ZERO } else { 0.0 };
        found.extend(reading(text, word.clone(), packed(units, word.len()), cost + odd));
    }
    // A part of a clear date is not a date of its own.
    let hides = |a: &Reading, b: &Reading| {
        let overlaps = a.span != b.span && a.span.start < b.span.end && b.span.start < a.span.end;
        let encloses = a.span.start <= b.span.start && b.span.end <= a.span.end;
        let is_clock = |reading: &Reading| reading.layout.fields().all(|field| field.0.is_time());
        overlaps
            && (a.cost + CLEAR_LEAD < b.cost
                || encloses && a.cost <= b.cost && is_clock(a) == is_clock(b))
    };
    let mut clear =
        found.iter().filter(|b| !found.iter().any(|a| hides(a, b))).cloned().collect_vec();
    clear.extend(
        clear
            .iter()
            .cartesian_product(&clear)
            .filter_map(|(a, b)| joined(text, a, b))
            .collect_vec(),
    );
    clear.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    clear
}
