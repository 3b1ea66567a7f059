//! Works back from the numbers in the outputs to the ways of making them.

use rust_decimal::Decimal;

use super::{Number, shifted};
use crate::fill::language::{
    numbers::{
        format::NumberFormat,
        read::{CURRENCIES, Numeral, float, numerals, points},
    },
    operators::prelude::*,
    pattern::{indices, pick},
    round::{Mode, Round, Until},
};

const POWERS: [i8; 15] = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6, 9, -9];
/// Of a text's numbers, only so many are looked at.
const MAX_NUMERALS: usize = 8;
const MAX_SEPARATOR: usize = 8;

/// The formats that would write `numeral` as it stands in `output`, and their plainer relatives.
fn formats(output: &str, numeral: &Numeral, point: char) -> Vec<NumberFormat> {
    let (before, after) = (&output[..numeral.span.start], &output[numeral.span.end..]);
    let text = &output[numeral.span.clone()];
    let (whole, fraction) = text.split_once(point).unwrap_or((text, ""));
    let small = |count: usize| count.min(28) as u8;
    let currency = before.chars().next_back().filter(|c| CURRENCIES.contains(c));
    let group = whole.chars().find(|c| !c.is_ascii_digit());
    let width = if whole.starts_with('0') { small(whole.len()) } else { 1 };
    let mut found = Vec::new();
    for (currency, decimals) in [None, currency].into_iter().dedup().cartesian_product([
        None,
        Some(0),
        Some(small(fraction.len())),
    ]) {
        found.push(NumberFormat { currency, width, group, point, decimals, fill: '0' });
        // With no decimals to show its mark, a number grouped by spaces may as well have a point.
        if group == Some(' ') && fraction.is_empty() {
            found.push(NumberFormat { currency, width, group, point: '.', decimals, fill: '0' });
        }
    }
    let lead = before.len() - before.trim_end_matches('-').trim_end_matches(' ').len();
    let after = if fraction.is_empty() { after.strip_prefix(point).unwrap_or("") } else { after };
    let trail = after.len() - after.trim_start_matches(' ').len();
    if (lead > 0 || trail > 0) && output.trim().trim_matches(['-', point]) == text {
        let width = if before.contains(' ') { small(whole.len() + lead) } else { 1 };
        let decimals = Some(small(fraction.len() + trail));
        found.push(NumberFormat {
            width,
            group,
            point,
            decimals,
            fill: ' ',
            ..NumberFormat::PLAIN
        });
    }
    found
}

/// The ways of rounding `value` to `target`.
fn roundings(value: Decimal, target: Decimal) -> Vec<Option<Round>> {
    let Some(distance) = value.checked_sub(target).map(|d| d.abs()) else { return Vec::new() };
    let mut found = Vec::from_iter(distance.is_zero().then_some(None));
    let finest = -(target.scale().min(9) as i8);
    for (power, digits) in (finest..finest + 7).cartesian_product([1, 2, 5, 25]) {
        let Some(step) = shifted(digits.into(), power) else { continue };
        let is_plausible = step <= target.abs().max(value.abs().saturating_mul(Decimal::TEN));
        if distance < step && is_plausible && (target % step).is_zero() {
            let rounds = [Mode::Nearest, Mode::Down, Mode::Up, Mode::TowardZero]
                .map(|mode| Round::new(mode, step.normalize()));
            found.extend(rounds.into_iter().filter(|r| r.apply(value) == Some(target)).map(Some));
        }
    }
    found
}

/// The ways of making the range from `low` to `high`: it ends where the next begins, or just before.
fn ranges(value: Decimal, low: Decimal, high: Decimal) -> Vec<(Round, Decimal)> {
    let Some(length) = high.checked_sub(low).filter(|length| *length > Decimal::ZERO) else {
        return Vec::new();
    };
    let unit = Decimal::new(1, low.scale().max(high.scale()));
    let range = |step: Decimal| {
        let offset = low.checked_sub(Round::new(Mode::Down, step).apply(low)?)?;
        let round = Round { mode: Mode::Down, step: step.normalize(), offset: offset.normalize() };
        (round.apply(value)? == low).then_some((round, length.normalize()))
    };
    [length, length.saturating_add(unit)].into_iter().filter_map(range).collect()
}

/// The arithmetic that takes `value` to some number of `output`: a power, a rounding and a range.
fn arithmetic(
    value: Decimal,
    output: &str,
    targets: &[Numeral],
) -> Vec<(i8, Option<Round>, Option<Until>)> {
    let mut found = Vec::new();
    for (place, numeral) in targets.iter().enumerate() {
        let Some(target) = numeral.value else { continue };
        // A rounded number is a whole number of steps, so less than itself away from what was rounded.
        let ratio = float(value) / float(target);
        let is_near = |&power: &i8| {
            !ratio.is_normal() || (0.0..2.1).contains(&(ratio * 10_f64.powi(power.into())))
        };
        for power in POWERS.into_iter().filter(is_near) {
            // Scaling and then rounding to one digit or none would explain nearly anything.
            let telling = |round: &Option<Round>| {
                power == 0
                    || round.is_none()
                    || power % 3 == 0 && !target.is_zero()
                    || target.mantissa().abs() > 9
            };
            let rounds = shifted(value, power).map_or(Vec::new(), |value| roundings(value, target));
            found.extend(rounds.into_iter().filter(telling).map(|round| (power, round, None)));
        }
        for next in targets.iter().skip(place + 1).take(2) {
            let Some(high) = next.value else { continue };
            let Some(between) = output.get(numeral.span.end..next.span.start) else { continue };
            let between = between.strip_suffix(CURRENCIES).unwrap_or(between);
            let separator =
                between.strip_suffix('-').filter(|_| high < Decimal::ZERO).unwrap_or(between);
            if separator.len() <= MAX_SEPARATOR {
                let until = |length| Some(Until { separator: separator.into(), length });
                let ranges = ranges(value, target, high).into_iter();
                found.extend(ranges.map(|(round, length)| (0, Some(round), until(length))));
            }
        }
    }
    found.into_iter().unique().collect()
}

/// Every number operator that writes a part of each output.
pub fn numbers(site: &Site) -> Vec<Number> {
    let has_digit = |text: &str| text.bytes().any(|b| b.is_ascii_digit());
    if !has_digit(site.lead()) || !has_digit(site.lead_output()) {
        return Vec::new();
    }
    let (mut targets, mut writes) = (Vec::new(), Vec::new());
    for &point in points(site.pairs().map(|(_, output)| output)) {
        for (example, (_, output)) in site.pairs().enumerate() {
            let mut found = numerals(output, point);
            found.retain(|numeral| numeral.value.is_some());
            found.truncate(MAX_NUMERALS);
            writes.extend(found.iter().flat_map(|numeral| formats(output, numeral, point)));
            targets.extend((example == 0).then_some(found));
        }
    }
    let writes = writes.into_iter().unique().collect_vec();

    let mut found = Vec::new();
    for &point in points(site.pairs().map(|(value, _)| value)) {
        let read =
            site.pairs().map(|(value, output)| (numerals(value, point), output)).collect_vec();
        let count = read[0].0.len();
        for (place, numeral) in read[0].0.iter().enumerate() {
            let indices = indices(place, count, site.index_reach().min(MAX_NUMERALS)).collect_vec();
            let Some(value) = numeral.value.filter(|_| !indices.is_empty()) else { continue };
            if !site.budget.spend(5_000 * targets.iter().map(Vec::len).sum::<usize>()) {
                return found;
            }
            let sums =
                targets.iter().flat_map(|targets| arithmetic(value, site.lead_output(), targets));
            for ((power, round, until), format) in sums.unique().cartesian_product(&writes) {
                // A rounded number has no decimals of its own to keep.
                if round.is_some() && format.decimals.is_none() {
                    continue;
                }
                site.budget.spend(100 + site.lead_output().len());
                let mut op =
                    Number { index: 0, point, power, round, format: format.clone(), until };
                for &index in &indices {
                    op.index = index;
                    let fits = |(numerals, output): &(Vec<Numeral>, &str)| {
                        let value = pick(numerals, index).and_then(|numeral| numeral.value);
                        value.is_none_or(|v| op.write(v).is_some_and(|text| output.contains(&text)))
                    };
                    found.extend(read.iter().all(fits).then(|| op.clone()));
                }
            }
        }
    }
    found
}
