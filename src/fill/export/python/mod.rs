//! A program as a Python module. The `.py` files beside this one hold the operators' meanings,
//! so a pipeline is only nested calls.

mod helpers;

use itertools::Itertools;
use serde_json::json;

use crate::fill::{
    SavedColumn,
    language::{
        Op,
        class::Class,
        date::{
            Date,
            format::{Format, Item},
        },
        get_span::{Anchor, Side},
        guard::{Guard, Test},
        number::{Number, format::NumberFormat},
        pattern::Pattern,
        program::Expr,
        round::{Mode, Round, Until},
        shape::Part,
        to_case::ToCase,
    },
};

const DOCSTRING: &str = r#""""Written by Showtell. Call `transform` with each row.""""#;
const SIGNATURE: &str = r#"def transform(row: Mapping[str, str | None]) -> str | None:
    """The new cell for a mapping of headers to cells; None where the program does not apply.""""#;

pub fn module(saved: &SavedColumn) -> String {
    let mut lines = saved.program.describe(&saved.inputs).split('\n').map(comment).collect_vec();
    lines.extend([SIGNATURE.to_owned(), "    try:".to_owned()]);
    let mut otherwise = "None".to_owned();
    for branch in &saved.program.branches {
        let Some(guard) = &branch.guard else {
            otherwise = concat(&branch.concat, &saved.inputs, 8);
            break;
        };
        lines.push(format!("        if {}:", condition(guard, &saved.inputs)));
        lines.push(format!("            return {}", concat(&branch.concat, &saved.inputs, 12)));
    }
    lines
        .push(format!("        return {otherwise}\n    except DoesNotApply:\n        return None"));
    let transform = lines.join("\n");
    format!("{DOCSTRING}\n\n{}\n\n\n{transform}\n", helpers::preamble(&transform))
}

/// A carriage return in a header would end the comment.
fn comment(line: &str) -> String {
    let show =
        |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    format!("# {}", line.chars().map(show).collect::<String>())
}

/// Python reads JSON's strings as they are.
fn quote(text: impl std::fmt::Display) -> String {
    json!(text.to_string()).to_string()
}

fn concat(exprs: &[Expr], inputs: &[String], indent: usize) -> String {
    let parts = exprs.iter().map(|expr| expression(expr, inputs)).collect_vec();
    let margin = format!("\n{}", " ".repeat(indent));
    match parts.as_slice() {
        [] => quote(""),
        [only] => only.clone(),
        _ => format!("({margin}    {}{margin})", parts.join(&format!("{margin}    + "))),
    }
}

fn expression(expr: &Expr, inputs: &[String]) -> String {
    match expr {
        Expr::Const(text) => quote(text),
        Expr::Read { column, ops, default } => {
            let value = ops.iter().fold(format!("cell(row, {})", quote(&inputs[*column])), step);
            match default {
                Some(text) => format!("or_default(lambda: {value}, {})", quote(text)),
                None => value,
            }
        }
    }
}

fn condition(guard: &Guard, inputs: &[String]) -> String {
    let cell = format!("row[{}] or \"\"", quote(&inputs[guard.column]));
    let (not, equals, exceeds) = if guard.negated { ("not ", "!=", "<=") } else { ("", "==", ">") };
    match &guard.test {
        Test::Blank => format!("trim({cell}) {equals} \"\""),
        Test::Equals(text) => format!("({cell}) {equals} {}", quote(text)),
        Test::Has(sought, count) => format!("{not}has({cell}, {}, {count})", pattern(sought)),
        Test::StartsWith(sought) => format!("{not}starts_with({cell}, {})", pattern(sought)),
        Test::EndsWith(sought) => format!("{not}ends_with({cell}, {})", pattern(sought)),
        Test::Is(sought) => format!("{not}is_one({cell}, {})", pattern(sought)),
        Test::AtLeast(least) => format!("{not}is_at_least({cell}, {least})"),
        Test::LongerThan(length) => format!("len(characters({cell})) {exceeds} {length}"),
    }
}

fn step(text: String, op: &Op) -> String {
    match op {
        Op::GetToken(op) => format!("take({text}, {}, {})", pattern(&op.pattern), op.index),
        Op::GetSpan(op) => {
            format!("cut({text}{}{})", anchor("start", &op.from), anchor("end", &op.to))
        }
        Op::GetUpto(op) => format!("cut({text}, end=end_of({}, 1))", pattern(&op.0)),
        Op::GetFrom(op) => format!("cut({text}, start=end_of({}, -1))", pattern(&op.0)),
        Op::SubStr(op) => format!("substring({text}, {}, {})", op.first, op.last),
        Op::GetFirst(op) => format!("join_first({text}, {}, {})", token(op.class), op.count),
        Op::GetAll(op) => format!("join_each({text}, {}, \" \")", token(op.0)),
        Op::Each(op) => {
            let body = op.body.iter().fold("part".to_owned(), step);
            let change =
                if op.body.is_empty() { String::new() } else { format!(", lambda part: {body}") };
            format!("join_each({text}, {}, {}{change})", pattern(&op.pattern), quote(&op.separator))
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
    }
}

fn anchor(keyword: &str, anchor: &Option<Anchor>) -> String {
    let Some(anchor) = anchor else { return String::new() };
    let side = if anchor.side == Side::Start { "start" } else { "end" };
    format!(", {keyword}={side}_of({}, {})", pattern(&anchor.pattern), anchor.index)
}

fn pattern(pattern: &Pattern) -> String {
    let part = |part: &Part| match part {
        Part::Text(text) => quote(text),
        Part::Run(class) => token(*class).to_owned(),
        Part::Digits(count) => format!("digits({count})"),
        Part::Capitals(count) => format!("capitals({count})"),
    };
    match pattern {
        Pattern::Class(class) => token(*class).to_owned(),
        Pattern::Text(text) => format!("literal({})", quote(text)),
        Pattern::Field(delimiter) => format!("field({})", quote(delimiter)),
        Pattern::Shape(shape) => format!("shape({})", shape.0.iter().map(part).join(", ")),
    }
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

fn rounded(function: &str, value: String, round: Option<Round>) -> String {
    let Some(Round { mode, step, offset }) = round else { return value };
    let mode = match mode {
        Mode::Nearest => "decimal.ROUND_HALF_UP",
        Mode::Down => "decimal.ROUND_FLOOR",
        Mode::Up => "decimal.ROUND_CEILING",
        Mode::TowardZero => "decimal.ROUND_DOWN",
    };
    let keywords =
        [("step", Some(quote(step))), ("offset", (!offset.is_zero()).then(|| quote(offset)))];
    call(function, &[value.as_str(), mode], &keywords)
}

fn number(text: &str, op: &Number) -> String {
    let reading = [
        ("point", (op.point != '.').then(|| quote(op.point))),
        ("power", (op.power != 0).then(|| op.power.to_string())),
    ];
    let read = call("read_number", &[text, op.index.to_string().as_str()], &reading);
    let value = rounded("round_number", read, op.round);
    let NumberFormat { currency, width, group, point, decimals, fill } = op.format;
    let writing = [
        ("currency", currency.map(quote)),
        ("width", (width != 1).then(|| width.to_string())),
        ("group", group.map(quote)),
        ("point", (point != '.').then(|| quote(point))),
        ("decimals", decimals.map(|count| count.to_string())),
        ("fill", (fill != '0').then(|| quote(fill))),
    ];
    let writer = call("NumberFormat", &[], &writing);
    match &op.until {
        Some(Until { separator, length }) => {
            format!("{writer}.write_range({value}, {}, {})", quote(separator), quote(length))
        }
        None => format!("{writer}.write({value})"),
    }
}

fn layout(format: &Format) -> String {
    let item = |item: &Item| match item {
        Item::Field(field) => format!("({}, {})", json!(field.0), json!(field.1)),
        Item::Text(text) => quote(text),
    };
    format!("[{}]", format.0.iter().map(item).join(", "))
}

fn date(text: &str, op: &Date) -> String {
    let layouts = op.reader.layouts.iter().map(|known| layout(&known.format));
    let arguments = [op.reader.index.to_string()].into_iter().chain(layouts).join(", ");
    let moment = rounded("round_time", format!("read_date({text}, {arguments})"), op.round);
    let written = layout(&op.format);
    match &op.until {
        Some(Until { separator, length }) => {
            let (separator, length) = (quote(separator), length.trunc());
            format!("write_time_range({moment}, {written}, {separator}, {length})")
        }
        None => format!("write_date({moment}, {written})"),
    }
}
