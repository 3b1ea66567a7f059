//! Finds the numbers in a text.

use std::ops::Range;

use rust_decimal::{Decimal, prelude::ToPrimitive};

use crate::fill::{language::pattern::class::Class, text::is_alphanumeric};

pub const CURRENCIES: [char; 8] = ['$', '€', '£', '¥', '₹', '₩', '₽', '₺'];
/// These group thousands, and so does whichever of point and comma is not the decimal mark.
pub const GROUP_MARKS: [char; 3] = ['\'', '\u{a0}', '\u{202f}'];

pub const MINUSES: [char; 3] = ['-', '−', '–'];

pub struct Numeral {
    /// Its digits and marks, without a sign.
    pub span: Range<usize>,
    /// `None` if it has too many digits, or marks that fit another notation.
    pub value: Option<Decimal>,
}

/// A numeral is digits with single marks inside. A plain space groups thousands only beside a
/// decimal comma; elsewhere it parts two numbers.
pub fn numerals(text: &str, point: char) -> Vec<Numeral> {
    let mut found = Vec::new();
    let mut at = 0;
    while let Some(offset) = text[at..].find(|c: char| c.is_ascii_digit()) {
        let mut start = at + offset;
        at = end(text, start, point);
        if let Some(before) = text[..start].strip_suffix('.').filter(|_| point == '.')
            && !before.ends_with(|c| is_alphanumeric(c) || c == '.')
        {
            start = before.len();
        }
        let sign = if is_negative(&text[..start], &text[at..]) { "-" } else { "" };
        let value = plain(&text[start..at], point)
            .and_then(|digits| Decimal::from_str_exact(&format!("{sign}0{digits}")).ok());
        found.push(Numeral { span: start..at, value });
    }
    found
}

fn end(text: &str, start: usize, point: char) -> usize {
    let next = |&end: &usize| {
        let mark = text[end..].chars().next()?;
        let after = end + mark.len_utf8();
        let next = Class::Number.end(text, after)?;
        let groups = GROUP_MARKS.contains(&mark) || mark == ' ' && point == ',';
        (matches!(mark, '.' | ',') || groups && next - after == 3).then_some(next)
    };
    std::iter::successors(Class::Number.end(text, start), next).last().unwrap_or(start)
}

/// The numeral without grouping and with a point, if it is well formed. Groups before the last
/// may have two digits, as in India.
fn plain(numeral: &str, point: char) -> Option<String> {
    let (whole, fraction) = numeral.split_once(point).unwrap_or((numeral, ""));
    let groups: Vec<&str> = whole.split(|c: char| !c.is_ascii_digit()).collect();
    let grouped_well = match groups[..] {
        [first, ref middle @ .., last] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && middle.iter().all(|group| (2..=3).contains(&group.len()))
                && last.len() == 3
        }
        _ => true,
    };
    let dot = if fraction.is_empty() { "" } else { "." };
    (grouped_well && fraction.bytes().all(|b| b.is_ascii_digit()))
        .then(|| [&groups.concat(), dot, fraction].concat())
}

/// A minus that follows no letter or digit, on either side of a currency sign; or an accountant's
/// brackets around an amount of money.
fn is_negative(before: &str, after: &str) -> bool {
    let bare = before.strip_suffix(CURRENCIES).unwrap_or(before);
    let minus = bare.strip_suffix(MINUSES).is_some_and(|rest| !rest.ends_with(is_alphanumeric));
    minus || bare.len() < before.len() && bare.ends_with('(') && after.starts_with(')')
}

/// The decimal marks that are worth trying on these texts.
pub fn points<'a>(mut texts: impl Iterator<Item = &'a str>) -> &'static [char] {
    // A comma or a space between digits, or points that cannot all be decimal marks.
    let has_mark = |text: &str| {
        let is_between_digits =
            |w: &[u8]| w[0].is_ascii_digit() && b", ".contains(&w[1]) && w[2].is_ascii_digit();
        text.as_bytes().windows(3).any(is_between_digits)
            || numerals(text, '.').iter().any(|numeral| numeral.value.is_none())
    };
    // `1.235` is a thousand and more where decimals follow a comma.
    let may_group = |text: &str| {
        text.split('.').skip(1).any(|rest| rest.bytes().take_while(u8::is_ascii_digit).count() == 3)
    };
    if texts.any(|text| has_mark(text) || may_group(text)) { &['.', ','] } else { &['.'] }
}

/// For searching, where speed matters more than the last digit.
pub fn float(number: Decimal) -> f64 {
    number.to_f64().unwrap_or(f64::NAN)
}
