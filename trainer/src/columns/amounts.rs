//! Numbers, in millionths so that they round exactly.

use itertools::Itertools;

use super::{Value, dice::Dice, value, words::UNITS};

const ONE: i64 = 1_000_000;

fn nearest(number: i64, step: i64) -> i64 {
    (number.abs() + step / 2) / step * step * number.signum()
}

/// With at least so many decimals, and so many digits before the point.
fn write(number: i64, decimals: usize, width: usize, is_grouped: bool) -> String {
    let mut whole = format!("{:0width$}", number.abs() / ONE);
    if is_grouped {
        whole = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",");
    }
    let fraction = format!("{:06}", number.abs() % ONE);
    let fraction = format!("{:0<decimals$}", fraction.trim_end_matches('0'));
    let (sign, point) =
        (if number < 0 { "-" } else { "" }, if fraction.is_empty() { "" } else { "." });
    format!("{sign}{whole}{point}{fraction}")
}

fn plain(number: i64, decimals: usize) -> String {
    write(number, decimals, 1, false)
}

#[cfg(feature = "train")]
fn millionths(number: f64) -> i64 {
    (number * ONE as f64).round() as i64
}

/// To exactly so many places, with halves rounded away from zero.
#[cfg(feature = "train")]
pub fn rounded(number: f64, places: u32, is_grouped: bool) -> String {
    let step = (ONE / 10_i64.pow(places)).max(1);
    write(nearest(millionths(number), step), places as usize, 1, is_grouped)
}

#[cfg(feature = "train")]
pub fn shortest(number: f64) -> String {
    plain(millionths(number), 0)
}

fn decimals_of(step: i64) -> usize {
    plain(step, 0).split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

/// The bucket that holds it, such as `20-29`.
fn bucket(dice: &Dice, number: i64, step: i64) -> String {
    let unit = ONE / 10_i64.pow(decimals_of(step) as u32);
    let (first, gap) = dice.rule("bounds", &[(0, unit), (0, unit), (0, 0), (0, 0), (unit, unit)]);
    let low = (number - first).div_euclid(step) * step + first;
    let ends = [low, low + step - if step > unit { gap } else { 0 }];
    ends.map(|end| plain(end, decimals_of(step)))
        .join(dice.rule("dash", &["-", "-", " - ", " to "]))
}

/// A count, or an identifier that has lost its zeros.
pub fn whole(dice: &mut Dice) -> Value {
    let most = dice.rule("digits", &[2, 2, 2, 3, 3, 4, 5, 6, 7, 8]);
    let digits =
        dice.digits(if dice.has("even", 0.15) { most..=most } else { most.div_ceil(3)..=most });
    let number = ONE * digits.parse::<i64>().expect("these are digits");
    let step =
        ONE * dice.rule("step", &[5, 10, 10, 10, 20, 25, 50, 100]) * if most > 4 { 100 } else { 1 };
    let (width, is_long) = (most + dice.rule("spare", &[0, 0, 0, 1, 2]), most > 3);
    let (size, letter) = if most > 6 { (ONE, "M") } else { (1000, "K") };
    let tenths = dice.rule("tenths", &[1, 10, 10]);
    let scaled = plain(nearest(number / size, ONE / tenths), decimals_of(ONE / tenths)) + letter;
    let when = |holds: bool, text: String| if holds { text } else { String::new() };
    value!(digits;
        6.0 => write(number, 0, width, false), 0.4 => format!("{digits:>width$}"),
        2.5 => plain(nearest(number, step), 0), 0.7 => plain(number / step * step, 0),
        0.7 => plain((number + step - 1) / step * step, 0), 2.5 => bucket(dice, number, step),
        2.0 => when(is_long, write(number, 0, 1, true)), 2.0 => when(is_long, scaled),
        0.8 => plain(number, 2), 0.8 => plain(number / 100, 2), 0.8 => plain(number / 1000, 0),
        1.0 => plain(number * dice.rule("factor", &[10, 100, 1000, 1000]), 0),
    )
}

/// A measure or a sum of money.
pub fn decimal(dice: &mut Dice) -> Value {
    let (most, places) = (
        dice.rule("digits", &[0, 1, 2, 3, 3, 4, 5, 7]),
        dice.rule("places", &[1, 2, 2, 2, 3, 4, 6]),
    );
    let is_ragged = dice.has("ragged", 0.6);
    let own = if is_ragged { dice.range(0..=places).max(dice.range(0..=places)) } else { places };
    let length = dice.range(most / 2..=most);
    let number =
        dice.range(0..=10_usize.pow((length + own) as u32)) as i64 * (ONE / 10_i64.pow(own as u32));
    let number = if dice.sometimes("negative", 0.35) { -number } else { number };
    let text = write(number, if is_ragged { 0 } else { places }, 1, dice.has("grouped", 0.2));
    let sign =
        if number < 0 { "" } else { dice.rule("currency", &["", "", "", "", "", "", "$", "€"]) };

    let kept = dice.rule("kept", &[0, 0, 1, 1, 2, 2, 2, 3, 4]);
    let unit = ONE / 10_i64.pow(kept as u32);
    let shown = if dice.has("trimmed", 0.25) { 0 } else { kept };
    let rounded = |number: i64| plain(nearest(number, unit), shown);
    let step = dice.rule(
        "step",
        &[ONE / 20, ONE / 10, ONE / 4, ONE / 2, ONE / 2, ONE, 5 * ONE, 10 * ONE, 100 * ONE],
    );
    let stepped = decimals_of(step).max(dice.rule("stepped", &[0, 0, 2]));
    let (size, letter) = dice.rule("size", &[(1000, "K"), (1000, ""), (100, ""), (ONE, "M")]);
    let fraction = text.split_once('.').map_or("", |(_, fraction)| fraction);
    value!(format!("{sign}{text}");
        8.0 => rounded(number), 2.5 => plain(nearest(number, step), stepped),
        2.0 => plain(number / ONE * ONE, 0), 0.7 => plain(number / unit * unit, kept),
        0.5 => plain((number + step - 1).div_euclid(step) * step, stepped), 0.6 => fraction,
        1.2 => plain(number, 0), 1.0 => plain(number, places), 1.2 => bucket(dice, number, step),
        1.5 => dice.rule("money", &["$", "$", "£", ""]).to_owned() + &write(nearest(number, ONE / 100), 2, 1, true),
        1.0 => rounded(number * 100) + "%", 1.5 => plain(number * dice.rule("factor", &[10, 100, 1000]), 0),
        1.5 => plain(nearest(number / size, ONE / 10), 1) + letter,
        1.0 => write(number, dice.rule("padded", &[0, 2]), most + 1, false),
    )
}

pub fn quantity(dice: &mut Dice) -> Value {
    let mut number = dice.digits(1..=3);
    if dice.sometimes("fraction", 0.5) {
        number += &dice.mask(".9");
    }
    let unit = dice.mostly("unit", 0.6, &UNITS);
    value!(format!("{number}{}{unit}", dice.rule("space", &["", " "])); 5.0 => number, 2.5 => unit)
}
