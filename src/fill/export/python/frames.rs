//! Short code on whole columns of pandas and Polars. A value that fails is missing.

use rust_decimal::Decimal;

use super::{
    names, quote,
    short::{dictionary, from_zero, method, portable_mask, regex, replacement, slice, statement},
};
use crate::fill::{
    export::{
        Target,
        idiom::{Fallback, Input, Part, Step, Style, has_group, joined, plan, tight, times},
        job::{Cells, Column},
    },
    language::{
        dates::format::Format,
        operators::{get_span::Side, pad::Pad, to_case::ToCase},
    },
};

/// As a field, a step that takes what lies beyond the outermost delimiter.
fn as_field(step: &Step, may_fail: bool) -> Option<(String, i16)> {
    match step {
        Step::Field(mark, index) => Some((quote(mark), from_zero(*index))),
        Step::Before(mark, 1) if !may_fail => Some((quote(mark), 0)),
        Step::After(mark, -1) if !may_fail => Some((quote(mark), -1)),
        _ => None,
    }
}

fn pandas(value: &str, step: &Step, may_fail: bool) -> Option<String> {
    let own = tight(value, Target::Pandas);
    if let Some((mark, index)) = as_field(step, may_fail) {
        // A longer delimiter would be taken for a regular expression.
        let literally = if mark.len() > r#""x""#.len() { ", regex=False" } else { "" };
        return Some(format!("{own}.str.split({mark}{literally}).str[{index}]"));
    }
    Some(match step {
        Step::Extract(source, 1) => {
            let source = if has_group(source) { source.clone() } else { format!("({source})") };
            format!("{own}.str.extract({}, expand=False)", regex(&source))
        }
        Step::Extract(source, index) => {
            format!("{own}.str.findall({}).str[{}]", regex(source), from_zero(*index))
        }
        Step::JoinAll(source, separator) => {
            format!("{own}.str.findall({}).str.join({})", regex(source), quote(separator))
        }
        Step::Rewrite(source, to) => {
            format!("{own}.str.replace({}, {}, regex=True)", regex(source), replacement(to))
        }
        Step::Lookup(mapping) => format!("{own}.map({})", dictionary(mapping)),
        Step::ReadTime(layouts) if layouts.len() == 1 => {
            format!("pd.to_datetime({value}, format={})", quote(times::strptime(&layouts[0])?))
        }
        Step::FloorTime(size) => format!("{own}.dt.floor(\"{size}s\")"),
        Step::AddTime(length) => {
            let (count, unit) = times::in_units(*length);
            format!("{value} + pd.Timedelta({unit}={count})")
        }
        Step::WriteTime(format) => format!("{own}.dt.strftime({})", portable_mask(format)?),
        _ => match slice(step) {
            Some(slice) => format!("{own}.str[{slice}]"),
            None => format!("{own}.str.{}", method(step)?),
        },
    })
}

fn polars_time(value: &str, layouts: &[Format]) -> Option<String> {
    let [layout] = layouts else { return None };
    let mask = quote(times::strptime(layout).filter(|_| times::has_date(layout))?);
    let kind = if times::has_time(layout) { "datetime" } else { "date" };
    Some(format!("{value}.str.to_{kind}({mask})"))
}

/// `$1x` would name another group.
fn braced(replacement: &str) -> String {
    let brace =
        |text: String, group: u8| text.replace(&format!("${group}"), &format!("${{{group}}}"));
    (1..=9).fold(replacement.into(), brace)
}

fn polars(value: &str, step: &Step, may_fail: bool) -> Option<String> {
    let own = tight(value, Target::Polars);
    let item = |index: i16| match index {
        0 => "list.first()".into(),
        -1 => "list.last()".into(),
        _ => format!("list.get({index}, null_on_oob=True)"),
    };
    if let Some((mark, index)) = as_field(step, may_fail) {
        return Some(format!("{own}.str.split({mark}).{}", item(index)));
    }
    let call = match step {
        Step::Left(count) => format!("head({count})"),
        Step::Right(count) => format!("tail({count})"),
        Step::Middle(skipped, count) => format!("slice({skipped}, {count})"),
        Step::Inner(head, 0) => format!("slice({head})"),
        Step::Inner(0, tail) => format!("head(-{tail})"),
        Step::Inner(head, tail) => format!("slice({head}).str.head(-{tail})"),
        Step::Extract(source, 1) => {
            format!("extract({}, {})", regex(source), u8::from(has_group(source)))
        }
        Step::Extract(source, index) if !has_group(source) => {
            format!("extract_all({}).{}", regex(source), item(from_zero(*index)))
        }
        Step::JoinAll(source, separator) => {
            format!("extract_all({}).list.join({})", regex(source), quote(separator))
        }
        Step::Replace(from, to) if !to.contains('$') => {
            format!("replace_all({}, {}, literal=True)", quote(from), quote(to))
        }
        Step::Rewrite(source, to) => {
            format!("replace_all({}, {})", regex(source), quote(braced(to)))
        }
        Step::Case(ToCase::AllCaps) => "to_uppercase()".into(),
        Step::Case(ToCase::Lower) => "to_lowercase()".into(),
        Step::Case(ToCase::Proper) => "to_titlecase()".into(),
        Step::Trim => "strip_chars()".into(),
        Step::Pad(Pad { side, width, fill }) => {
            let side = if *side == Side::Start { "start" } else { "end" };
            format!("pad_{side}({width}, {})", quote(fill))
        }
        Step::Lookup(mapping) => {
            return Some(format!("{own}.replace_strict({}, default=None)", dictionary(mapping)));
        }
        Step::ReadTime(layouts) => return polars_time(&own, layouts),
        Step::FloorTime(size) => return Some(format!("{own}.dt.truncate(\"{size}s\")")),
        Step::AddTime(length) => return Some(format!("{own}.dt.offset_by(\"{length}s\")")),
        Step::WriteTime(format) => {
            return Some(format!("{own}.dt.strftime({})", quote(times::strftime(format)?)));
        }
        _ => return None,
    };
    Some(format!("{own}.str.{call}"))
}

struct Frame {
    target: Target,
    inputs: Vec<Input>,
}

impl Style for Frame {
    fn target(&self) -> Target {
        self.target
    }

    fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    fn concat(&self, parts: &[Part]) -> String {
        let is_constant = parts.iter().all(|part| matches!(part, Part::Text(_)));
        let sum = joined(parts, " + ", &|part| match part {
            Part::Text(text) => quote(text),
            Part::Code(code) => code.into(),
        });
        if is_constant && self.target == Target::Polars { format!("pl.lit({sum})") } else { sum }
    }

    fn step(&self, value: &str, step: &Step, may_fail: bool) -> Option<String> {
        (if self.target == Target::Pandas { pandas } else { polars })(value, step, may_fail)
    }

    fn or_default(&self, value: &str, fallback: &Fallback) -> Option<String> {
        let emptied = if fallback.on_empty { EMPTY_AS_MISSING } else { "" };
        let value = tight(value, self.target);
        Some(format!("{value}{emptied}.{}({})", filling(self.target), quote(fallback.text)))
    }

    /// Frames round in floating point, so a function of each row does it.
    fn number(&self, _number: Decimal) -> Option<String> {
        None
    }

    fn binds(&self) -> bool {
        true
    }
}

const EMPTY_AS_MISSING: &str = r#".replace("", None)"#;

fn filling(target: Target) -> &'static str {
    if target == Target::Pandas { "fillna" } else { "fill_null" }
}

/// A column whose cells are numbers or dates may have that type. Text is not changed by this.
fn as_text(target: Target, cells: Cells) -> &'static str {
    match target {
        Target::Pandas if cells.are_numbers => r#".astype("string").str.removesuffix(".0")"#,
        Target::Pandas if cells.are_dates => r#".astype("string")"#,
        _ if cells.are_numbers => r#".cast(pl.String).str.strip_suffix(".0")"#,
        _ if cells.are_dates && cells.has_moment => ".cast(pl.String).str.head(19)",
        _ if cells.are_dates => ".cast(pl.String)",
        _ => "",
    }
}

/// The statements that add the column to `frame` without going through its rows.
pub fn by_columns(column: &Column, target: Target) -> Option<Vec<String>> {
    let names = names::of_inputs(&column.saved.inputs);
    let input = |name: &String| Input {
        text: name.clone(),
        text_or_blank: name.clone(),
        dated: None,
        may_be_blank: false,
    };
    let arms = plan(&Frame { target, inputs: names.iter().map(input).collect() }, column)?;
    let [arm] = arms.as_slice() else { return None };
    let mut lines = Vec::new();
    for ((name, header), &cells) in names.iter().zip(&column.saved.inputs).zip(&column.cells) {
        let series = match target {
            Target::Pandas => format!("frame[{}]", quote(header)),
            // These would name several columns.
            _ if header == "*" || header.starts_with('^') => return None,
            _ => format!("pl.col({})", quote(header)),
        };
        let emptied = if cells.has_blank { EMPTY_AS_MISSING } else { "" };
        lines.push(format!("    {name} = {series}{}{emptied}", as_text(target, cells)));
    }
    lines.extend(
        arm.bindings.iter().map(|own| statement(1, &format!("{} = ", own.name), &own.code)),
    );
    let header = quote(&column.saved.name);
    if target == Target::Pandas {
        lines.push(statement(1, &format!("frame[{header}] = "), &arm.value));
    } else {
        let value = tight(&arm.value, target);
        lines.push(format!(
            "    frame = frame.with_columns(\n        {value}.alias({header})\n    )"
        ));
    }
    Some(lines)
}

/// The statements that add the column to `frame` by a function of each row's cells.
pub fn by_rows(column: &Column, target: Target, function: &str) -> Vec<String> {
    let names = names::of_inputs(&column.saved.inputs);
    let mut lines = Vec::new();
    for ((name, header), &cells) in names.iter().zip(&column.saved.inputs).zip(&column.cells) {
        let (series, text) = (format!("frame[{}]", quote(header)), as_text(target, cells));
        lines.push(format!("    {name} = {series}{text}.{}(\"\")", filling(target)));
    }
    let values = format!("list(map({function}, {}))", names.join(", "));
    let header = quote(&column.saved.name);
    lines.push(match target {
        Target::Pandas => format!("    frame[{header}] = {values}"),
        _ => format!("    frame = frame.with_columns(pl.Series({header}, {values}, pl.String))"),
    });
    lines
}
