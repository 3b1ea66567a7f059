//! The steps and conditions that have helpers of their own in the `.py` files.

use itertools::Itertools;
use serde_json::json;

use super::{quote, regex::translate};
use crate::fill::language::{
    Op,
    dates::{
        Reader,
        format::{Format, Item},
    },
    guard::{Guard, Test},
    numbers::format::NumberFormat,
    operators::{
        date::Date,
        decode::Decode,
        encode::Encode,
        get_span::{Anchor, Side},
        number::Number,
        to_case::ToCase,
    },
    pattern::{Pattern, class::Class, shape::Part},
    round::{Mode, Round, Until},
};

pub fn condition(guard: &Guard, cell: &str) -> Option<String> {
    let (not, equals, exceeds) = if guard.negated { ("not ", "!=", "<=") } else { ("", "==", ">") };
    Some(match &guard.test {
        Test::Blank => format!("trim({cell}) {equals} \"\""),
        Test::Equals(text) => format!("({cell}) {equals} {}", quote(text)),
        Test::Has(sought, count) => format!("{not}has({cell}, {}, {count})", pattern(sought)?),
        Test::StartsWith(sought) => format!("{not}starts_with({cell}, {})", pattern(sought)?),
        Test::EndsWith(sought) => format!("{not}ends_with({cell}, {})", pattern(sought)?),
        Test::Is(sought) => format!("{not}is_one({cell}, {})", pattern(sought)?),
        Test::AtLeast(least) => format!("{not}is_at_least({cell}, {least})"),
        Test::LongerThan(length) => format!("len(characters({cell})) {exceeds} {length}"),
    })
}

pub fn step(text: String, op: &Op) -> Option<String> {
    Some(match op {
        Op::GetToken(op) => format!("take({text}, {}, {})", pattern(&op.pattern)?, op.index),
        Op::GetSpan(op) => {
            format!("cut({text}{}{})", anchor("start", &op.from)?, anchor("end", &op.to)?)
        }
        Op::GetUpto(op) => format!("cut({text}, end=end_of({}, 1))", pattern(&op.0)?),
        Op::GetFrom(op) => format!("cut({text}, start=end_of({}, -1))", pattern(&op.0)?),
        Op::SubStr(op) => format!("substring({text}, {}, {})", op.first, op.last),
        Op::GetFirst(op) => format!("join_first({text}, {}, {})", token(op.class), op.count),
        Op::GetAll(op) => format!("join_each({text}, {}, \" \")", token(op.0)),
        Op::Each(op) => {
            let body = op.body.iter().try_fold("part".to_owned(), step)?;
            let change =
                if op.body.is_empty() { String::new() } else { format!(", lambda part: {body}") };
            format!(
                "join_each({text}, {}, {}{change})",
                pattern(&op.pattern)?,
                quote(&op.separator)
            )
        }
        Op::Number(op) => number(&text, op),
        Op::Date(op) => date(&text, op),
        Op::Lookup(op) => {
            let mut entries =
                op.0.iter().map(|(key, value)| format!("{}: {}", quote(key), quote(value)));
            format!("lookup({text}, {{{}}})", entries.join(", "))
        }
        Op::Trim(_) => format!("trim({text})"),
        Op::Squeeze(_) => format!("tidy_spaces({text})"),
        Op::Replace(op) => format!("replace({text}, {}, {})", quote(&op.from), quote(&op.to)),
        Op::Unaccent(_) => format!("drop_accents({text})"),
        Op::ToCase(ToCase::AllCaps) => format!("{text}.upper()"),
        Op::ToCase(ToCase::Lower) => format!("{text}.lower()"),
        Op::ToCase(ToCase::Proper) => format!("title_case({text})"),
        Op::ToCase(ToCase::Sentence) => format!("sentence_case({text})"),
        Op::Pad(op) => {
            let side = if op.side == Side::Start { "left" } else { "right" };
            format!("pad_{side}({text}, {}, {})", op.width, quote(op.fill))
        }
        Op::Decode(Decode::Entities) => format!("unescape_html({text})"),
        Op::Decode(Decode::Percent) => format!("percent_decode({text})"),
        Op::Encode(Encode::Percent) => format!("urllib.parse.quote({text}, safe=\"\")"),
        _ => return None,
    })
}

fn anchor(keyword: &str, anchor: &Option<Anchor>) -> Option<String> {
    let Some(anchor) = anchor else { return Some(String::new()) };
    let side = if anchor.side == Side::Start { "start" } else { "end" };
    Some(format!(", {keyword}={side}_of({}, {})", pattern(&anchor.pattern)?, anchor.index))
}

pub fn pattern(pattern: &Pattern) -> Option<String> {
    let part = |part: &Part| match part {
        Part::Text(text) => quote(text),
        Part::Run(class) => token(*class).to_owned(),
        Part::Digits(count) => format!("digits({count})"),
        Part::Capitals(count) => format!("capitals({count})"),
    };
    Some(match pattern {
        Pattern::Class(class) => token(*class).to_owned(),
        Pattern::Text(text) => format!("literal({})", quote(text)),
        Pattern::Field(delimiter) => format!("field({})", quote(delimiter)),
        Pattern::Shape(shape) => format!("shape({})", shape.0.iter().map(part).join(", ")),
        Pattern::Known(_) | Pattern::Regex(_) => {
            format!("regular({})", quote(translate(&pattern.regex()?)?))
        }
    })
}

fn token(class: Class) -> &'static str {
    match class {
        Class::Number => "DIGIT_RUN",
        Class::Word => "LETTER_RUN",
        Class::Alphanum => "LETTER_OR_DIGIT_RUN",
        Class::AllCaps => "CAPITAL_RUN",
        Class::PropCase => "CAPITALISED_WORD",
        Class::Lower => "LOWER_CASE_RUN",
        Class::Digit => "DIGIT",
        Class::Char => "LETTER_OR_DIGIT",
        Class::Decimal => "NUMBER",
        Class::Chunk => "SPACE_SEPARATED_PART",
        Class::Name => "WORD",
        Class::Hump => "CAMEL_CASE_PART",
        Class::Capital => "CAPITAL",
    }
}

/// A call, with those keyword arguments that are given.
fn call(function: &str, arguments: &[&str], keywords: &[(&str, Option<String>)]) -> String {
    let given =
        keywords.iter().filter_map(|(key, value)| Some(format!("{key}={}", value.as_ref()?)));
    let mut all = arguments.iter().map(|&argument| argument.to_owned()).chain(given);
    format!("{function}({})", all.join(", "))
}

pub fn mode(mode: Mode) -> &'static str {
    match mode {
        Mode::Nearest => "decimal.ROUND_HALF_UP",
        Mode::Down => "decimal.ROUND_FLOOR",
        Mode::Up => "decimal.ROUND_CEILING",
        Mode::TowardZero => "decimal.ROUND_DOWN",
    }
}

fn rounded(function: &str, value: String, round: Option<Round>) -> String {
    let Some(Round { mode: own, step, offset }) = round else { return value };
    let keywords =
        [("step", Some(quote(step))), ("offset", (!offset.is_zero()).then(|| quote(offset)))];
    call(function, &[value.as_str(), mode(own)], &keywords)
}

pub fn read_number(text: &str, index: i16, point: char, power: i8) -> String {
    let keywords = [
        ("point", (point != '.').then(|| quote(point))),
        ("power", (power != 0).then(|| power.to_string())),
    ];
    call("read_number", &[text, &index.to_string()], &keywords)
}

pub fn writer(format: &NumberFormat) -> String {
    let NumberFormat { currency, width, group, point, decimals, fill } = *format;
    let writing = [
        ("currency", currency.map(quote)),
        ("width", (width != 1).then(|| width.to_string())),
        ("group", group.map(quote)),
        ("point", (point != '.').then(|| quote(point))),
        ("decimals", decimals.map(|count| count.to_string())),
        ("fill", (fill != '0').then(|| quote(fill))),
    ];
    call("NumberFormat", &[], &writing)
}

fn number(text: &str, op: &Number) -> String {
    let value = rounded("round_number", read_number(text, op.index, op.point, op.power), op.round);
    let writer = writer(&op.format);
    match &op.until {
        Some(Until { separator, length }) => {
            format!("{writer}.write_range({value}, {}, {})", quote(separator), quote(length))
        }
        None => format!("{writer}.write({value})"),
    }
}

pub fn layout(format: &Format) -> String {
    let item = |item: &Item| match item {
        Item::Field(field) => format!("({}, {})", json!(field.0), json!(field.1)),
        Item::Text(text) => quote(text),
    };
    format!("[{}]", format.0.iter().map(item).join(", "))
}

pub fn read_date(text: &str, reader: &Reader) -> String {
    let layouts = reader.layouts.iter().map(|known| layout(&known.format)).join(", ");
    call(
        "read_date",
        &[text, &reader.index.to_string(), &layouts],
        &[("first_year", reader.first_year.map(|year| year.to_string()))],
    )
}

fn date(text: &str, op: &Date) -> String {
    let moment = rounded("round_time", read_date(text, &op.reader), op.round);
    let written = layout(&op.format);
    match &op.until {
        Some(Until { separator, length }) => {
            let (separator, length) = (quote(separator), length.trunc());
            format!("write_time_range({moment}, {written}, {separator}, {length})")
        }
        None => format!("write_date({moment}, {written})"),
    }
}
