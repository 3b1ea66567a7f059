//! The steps that the shared lowering leaves to each target.

use super::{Dialect, date, number, plus};
use crate::fill::language::{
    Op,
    operators::{
        decode::Decode,
        encode::Encode,
        get_span::{Anchor, Side},
        sub_str::SubStr,
        to_case::ToCase,
    },
    pattern::Pattern,
    regex::SPACES,
};

pub fn own_step(dialect: &dyn Dialect, value: &str, op: &Op) -> Option<String> {
    let end_of =
        |pattern: &Pattern, index: i16| Anchor { pattern: pattern.clone(), index, side: Side::End };
    match op {
        Op::GetToken(op) => dialect.take(value, &op.pattern, op.index),
        Op::GetSpan(op) => span(dialect, value, op.from.as_ref(), op.to.as_ref()),
        Op::GetUpto(op) => span(dialect, value, None, Some(&end_of(&op.0, 1))),
        Op::GetFrom(op) => span(dialect, value, Some(&end_of(&op.0, -1)), None),
        Op::SubStr(op) => substring(dialect, value, op),
        Op::GetFirst(op) if op.count == 0 => None,
        Op::GetFirst(op) => dialect.join_first(value, &Pattern::Class(op.class), op.count),
        Op::GetAll(op) => dialect.each(value, &Pattern::Class(op.0), &[], " "),
        Op::Each(op) => dialect.each(value, &op.pattern, &op.body, &op.separator),
        Op::Number(op) => number::number(dialect, value, op),
        Op::Date(op) => date::date(dialect, value, op),
        Op::Lookup(op) if op.0.is_empty() => None,
        Op::Lookup(op) => dialect.lookup(value, &op.0),
        Op::Trim(_) => Some(trim(dialect, value)),
        Op::Squeeze(_) => {
            let spaces = ["[", SPACES, r"\x{200b}\x{feff}]+"].concat();
            Some(dialect.call("TRIM", &[&dialect.rewrite(value, &spaces, " ")]))
        }
        Op::Replace(op) if op.from.is_empty() => None,
        Op::Replace(op) => Some(dialect.substitute(value, &op.from, &op.to)),
        Op::Unaccent(_) => dialect.unaccent(value),
        Op::ToCase(ToCase::AllCaps) => Some(upper(dialect, value)),
        Op::ToCase(ToCase::Lower) => Some(dialect.call("LOWER", &[value])),
        Op::ToCase(ToCase::Proper) => Some(dialect.title_case(value)),
        Op::ToCase(ToCase::Sentence) => Some(sentence_case(dialect, &dialect.bind(value))),
        Op::Pad(op) => {
            let value = dialect.bind(value);
            let missing = format!("{} - {}", op.width, dialect.count_characters(&value));
            let filling = dialect.repeat(&op.fill.to_string(), &missing);
            let parts = if op.side == Side::Start { [filling, value] } else { [value, filling] };
            Some(dialect.concat(&parts))
        }
        Op::Decode(Decode::Entities) => dialect.unescape_html(value),
        Op::Decode(Decode::Percent) => dialect.percent_decode(value),
        Op::Encode(Encode::Percent) => dialect.percent_encode(value),
        _ => None,
    }
}

pub fn trim(dialect: &dyn Dialect, value: &str) -> String {
    dialect.rewrite(value, &format!(r"^[{SPACES}]+|[{SPACES}]+\z"), "")
}

/// The engines keep `ß`, or make it a capital of its own.
fn upper(dialect: &dyn Dialect, value: &str) -> String {
    dialect.call("UPPER", &[&dialect.substitute(value, "ß", "SS")])
}

/// Repeats `value`.
pub fn sentence_case(dialect: &dyn Dialect, value: &str) -> String {
    let first = dialect.call("LEFT", &[value, "1"]);
    let rest = dialect.slice(value, "2", &dialect.length(value));
    dialect.concat(&[upper(dialect, &first), dialect.call("LOWER", &[&rest])])
}

fn span(
    dialect: &dyn Dialect,
    value: &str,
    from: Option<&Anchor>,
    to: Option<&Anchor>,
) -> Option<String> {
    let value = dialect.bind(value);
    let place = |at: &Anchor| dialect.place(&value, &at.pattern, at.index, at.side);
    Some(match (from, to) {
        (Some(from), Some(to)) => dialect.between(&value, &place(from)?, &place(to)?),
        (Some(from), None) => {
            dialect.slice(&value, &plus(&place(from)?, 1), &dialect.length(&value))
        }
        (None, Some(to)) => dialect.call("LEFT", &[&value, &place(to)?]),
        (None, None) => value.clone(),
    })
}

fn substring(dialect: &dyn Dialect, value: &str, op: &SubStr) -> Option<String> {
    let (first, last) = (i64::from(op.first), i64::from(op.last));
    let value = dialect.bind(value);
    let length = dialect.count_characters(&value);
    let at_least = |count: i64| format!("{length} >= {count}");
    let reach = at_least(first.abs().max(last.abs()));
    let (fits, count) = match (first, last) {
        (1.., 1..) | (..=-1, ..=-1) if first <= last => (reach, (last - first + 1).to_string()),
        (1.., ..=-1) => (at_least(first - last - 1), plus(&length, last - first + 2)),
        (..=-1, 1..) => {
            let is_ordered = format!("{length} < {}", last - first);
            (dialect.all(&[reach, is_ordered]), format!("{} - {length}", last - first))
        }
        _ => return None,
    };
    let start = if first > 0 { first.to_string() } else { plus(&length, first + 1) };
    Some(dialect.when(&fits, &dialect.slice_characters(&value, &start, &count)))
}
