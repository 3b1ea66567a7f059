//! Reads the numbers of the outputs, and works out how each may have been rounded and laid out.

use super::{Style, WriteNumber};
use crate::fill::language::{
    numbers::{
        format::NumberFormat,
        read::{CURRENCIES, float, numerals, points},
    },
    round::Mode,
    term::{
        Function,
        interval::Interval,
        prelude::*,
        rounding::{MAX_SIGNIFICANT, Rounding, magnitude},
        slots::slots,
    },
};

/// How many of a small unit make the next larger, in outputs such as `5 ft 3 in` or `1h 30m 5s`.
const MIXED_UNITS: [&[i64]; 7] = [&[12], &[16], &[14], &[60], &[24], &[60, 60], &[24, 60]];

/// A number as an output shows it.
#[derive(Clone)]
struct Shown<'a> {
    value: Decimal,
    before: &'a str,
    text: &'a str,
    after: &'a str,
}

impl<'a> Shown<'a> {
    fn all(output: &'a str, point: char) -> Vec<Self> {
        let shown = numerals(output, point).into_iter().filter_map(|numeral| {
            let Range { start, end } = numeral.span;
            Some(Self {
                value: numeral.value?,
                before: &output[..start],
                text: &output[start..end],
                after: &output[end..],
            })
        });
        shown.collect()
    }

    fn decimals(&self) -> u8 {
        self.value.scale() as u8
    }

    fn significant_digits(&self) -> u8 {
        self.value.mantissa().unsigned_abs().checked_ilog10().map_or(0, |digits| digits as u8 + 1)
    }

    fn style(&self) -> Option<Style> {
        let before = self.before.trim_end_matches(CURRENCIES);
        let has_lakhs =
            self.text.split(',').skip(1).tuple_windows().any(|(group, _)| group.len() == 2);
        match self.after {
            _ if has_lakhs => Some(Style::Lakhs),
            ")" if before == "(" => Some(Style::Brackets),
            "-" if before.is_empty() => Some(Style::TrailingMinus),
            _ if before == "+" => Some(Style::Plus),
            after
                if ["st", "nd", "rd", "th"]
                    .iter()
                    .any(|suffix| after.split(' ').next() == Some(suffix)) =>
            {
                Some(Style::Ordinal)
            }
            _ => None,
        }
    }

    fn signed(&self) -> f64 {
        let is_negative = matches!(self.style(), Some(Style::Brackets | Style::TrailingMinus));
        float(if is_negative { -self.value.abs() } else { self.value })
    }
}

/// The masks that could write a slot, each with the fewest decimals that it shows. Where no number
/// is large enough to show groups, both are possible.
fn masks(slot: &[Shown], point: char) -> Vec<WriteNumber> {
    let style = slot.iter().find_map(Shown::style);
    let wholes =
        slot.iter().map(|shown| shown.text.split(point).next().unwrap_or_default()).collect_vec();
    let group = wholes
        .iter()
        .flat_map(|whole| whole.chars())
        .find(|c| !c.is_ascii_digit())
        .filter(|_| style != Some(Style::Lakhs));
    let width = wholes
        .iter()
        .filter(|whole| whole.starts_with('0'))
        .map(|whole| whole.len().min(u8::MAX.into()) as u8)
        .max();
    let currency = slot
        .iter()
        .map(|shown| shown.before.chars().next_back().filter(|c| CURRENCIES.contains(c)))
        .all_equal_value()
        .ok()
        .flatten();
    let decimals = slot.iter().map(Shown::decimals).min();
    let unseen_group = Some(if point == '.' { ',' } else { '.' })
        .filter(|_| group.is_none() && wholes.iter().all(|whole| whole.len() <= 3));
    let mask = |group| {
        let format =
            NumberFormat { currency, width: width.unwrap_or(1), group, point, decimals, fill: '0' };
        WriteNumber { format, is_open: false, style }
    };
    [group]
        .into_iter()
        .chain(unseen_group.filter(|_| currency.is_some()).map(Some))
        .map(mask)
        .collect()
}

/// Each way of rounding that would leave the slot's numbers as they are shown.
fn precisions(slot: &[Shown], mask: &WriteNumber) -> Vec<Wanted> {
    let wanted = |interval: &dyn Fn(&Shown) -> Interval,
                  rounding: Option<Rounding>,
                  writer: &WriteNumber| {
        Wanted::new(
            slot.iter().map(interval),
            rounding.map(Function::from).into_iter().chain([writer.clone().into()]).collect(),
        )
    };
    let most = slot.iter().map(Shown::decimals).max().unwrap_or(0);
    let (last_place, step) = (Decimal::new(1, most.into()), float(Decimal::new(1, most.into())));
    let nearest = |shown: &Shown| Interval::around(shown.signed(), step);
    let mut found = Vec::new();
    if most == mask.decimals() {
        let one_way = |mode| Some(Rounding::Step(mode, last_place));
        found.push(wanted(&nearest, None, mask));
        found.push(wanted(
            &|shown| Interval::from(shown.signed(), step),
            one_way(Mode::Down),
            mask,
        ));
        found.push(wanted(
            &|shown| Interval::from(-shown.signed(), step).divided(-1.0),
            one_way(Mode::Up),
            mask,
        ));
    }
    // Some programs keep one decimal on a whole number, as in `2.0`.
    let keeps_zero = slot.iter().any(|shown| shown.value.normalize().scale() < shown.value.scale());
    let least = if keeps_zero { mask.decimals() } else { 0 };
    let open = WriteNumber {
        format: NumberFormat { decimals: Some(least), ..mask.format.clone() },
        is_open: true,
        style: mask.style,
    };
    if least > 1 && most == least {
        return found;
    }
    found.push(wanted(&|shown| Interval::exactly(shown.signed()), None, &open));
    if most > least {
        found.push(wanted(&nearest, Some(Rounding::Step(Mode::Nearest, last_place)), &open));
    }
    let digits = |shown: &Shown| {
        if most == 0 {
            shown.text.trim_end_matches(['0', ',']).replace(',', "").len() as u8
        } else {
            shown.significant_digits()
        }
    };
    if let Some(digits) = slot
        .iter()
        .map(digits)
        .max()
        .filter(|digits| (2..=MAX_SIGNIFICANT).contains(digits) && (slot.len() > 1 || most > 2))
    {
        let interval = |shown: &Shown| match shown.value.is_zero() {
            true => Interval::exactly(0.0),
            false => Interval::around(
                shown.signed(),
                10_f64.powi(magnitude(shown.value) + 1 - i32::from(digits)),
            ),
        };
        found.push(wanted(&interval, Some(Rounding::Significant(digits)), &open));
    }
    found
}

/// Neighbouring slots as one number in the last one's unit, which is then split again.
fn mixed(parts: &[Vec<Shown>], sizes: &[i64], point: char) -> Vec<Wanted> {
    let Some((last, larger)) = parts.split_last() else { return Vec::new() };
    let is_whole = larger.iter().flatten().all(|shown| shown.decimals() == 0);
    let stays_below = parts[1..].iter().zip(sizes).all(|(part, &size)| {
        part.iter().all(|shown| (Decimal::ZERO..size.into()).contains(&shown.value))
    });
    if !is_whole || !stays_below {
        return Vec::new();
    }
    let worth = |part: usize| sizes[part..].iter().product::<i64>();
    let of_last = |mut wanted: Wanted| {
        for (example, interval) in wanted.intervals.iter_mut().enumerate() {
            *interval = interval.moved(
                larger
                    .iter()
                    .enumerate()
                    .map(|(part, slot)| slot[example].signed() * worth(part) as f64)
                    .sum(),
            );
        }
        // The whole is rounded first, so that 11.99 inches carry into the next foot.
        let own = wanted.writers.remove(0);
        let rounding = match &own[..] {
            [Function::WriteNumber(mask)] if !mask.is_open => {
                Some(Rounding::Step(Mode::Nearest, Decimal::new(1, mask.decimals().into())).into())
            }
            [Function::Rounding(Rounding::Significant(_)), _] => return None,
            [rounding, _] => Some(rounding.clone()),
            _ => None,
        };
        for (part, slot) in parts.iter().enumerate() {
            let mut writer = Vec::from_iter(rounding.clone());
            writer.extend((part > 0).then(|| Rounding::Remainder(worth(part - 1).into()).into()));
            if part < larger.len() {
                writer.extend([
                    Rounding::Quotient(worth(part).into()).into(),
                    masks(slot, point).remove(0).into(),
                ]);
            } else {
                writer.extend(own.last().cloned());
            }
            wanted.writers.push(writer);
        }
        Some(wanted)
    };
    precisions(last, &masks(last, point)[0]).into_iter().filter_map(of_last).collect()
}

pub fn numbers(outputs: &[&str]) -> Vec<Wanted> {
    let mut found = Vec::new();
    for &point in points(outputs.iter().copied()) {
        let slots = slots(&outputs.iter().map(|output| Shown::all(output, point)).collect_vec());
        let varies = |slot: &&Vec<Shown>| {
            slot.len() == 1 || !slot.iter().map(|shown| shown.value).all_equal()
        };
        for slot in slots.iter().filter(varies) {
            found.extend(masks(slot, point).iter().flat_map(|mask| precisions(slot, mask)));
        }
        let has_units = outputs[0].contains(|c: char| c.is_alphabetic() || "'′°".contains(c));
        for sizes in MIXED_UNITS.iter().filter(|sizes| has_units && sizes.len() + 1 == slots.len())
        {
            found.extend(mixed(&slots, sizes, point));
        }
    }
    found
}
