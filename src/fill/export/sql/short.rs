//! Short code for DuckDB and PostgreSQL. A value that fails is `NULL`.

use rust_decimal::Decimal;

use super::{quote, rounding};
use crate::fill::{
    export::{
        Target,
        idiom::{
            Arm, Digits, Fallback, Input, Part, Step, Style, decimals_of, has_group, joined, plan,
            tight, times,
        },
        job::{Cells, Column},
    },
    language::{
        dates::{
            field::{self, Field},
            format::Format,
            moment::Unit,
        },
        operators::{get_span::Side, pad::Pad, to_case::ToCase},
        round::Mode,
    },
};

struct Short {
    target: Target,
    inputs: Vec<Input>,
}

/// A constant as an operand of anything.
fn literal(text: &str) -> String {
    if text.contains(char::is_control) { format!("({})", quote(text)) } else { quote(text) }
}

fn interval(seconds: i64) -> String {
    let (count, unit) = times::in_units(seconds);
    format!("INTERVAL '{count} {unit}'")
}

fn postgres_code(Field(unit, style): Field) -> Option<&'static str> {
    use {Unit::*, field::Style::*};
    Some(match (unit, style) {
        (Year, Padded) => "YYYY",
        (ShortYear, Padded) => "YY",
        (Quarter, Plain) => "Q",
        (Month, Padded) => "MM",
        (Month, Plain) => "FMMM",
        (Month, Short) => "Mon",
        (Month, Long) => "FMMonth",
        (Day, Padded) => "DD",
        (Day, Plain) => "FMDD",
        (Day, Ordinal) => "FMDDth",
        (Weekday, Short) => "Dy",
        (Weekday, Long) => "FMDay",
        (NthWeekday, Plain) => "W",
        (Week, Padded) => "IW",
        (Week, Plain) => "FMIW",
        (WeekYear, Padded) => "IYYY",
        (Hour, Padded) => "HH24",
        (Hour, Plain) => "FMHH24",
        (Hour12, Padded) => "HH12",
        (Hour12, Plain) => "FMHH12",
        (Meridiem, Short) => "AM",
        (Minute, Padded) => "MI",
        (Second, Padded) => "SS",
        _ => return None,
    })
}

/// `None` where two codes would read as a third.
fn postgres_mask(format: &Format) -> Option<String> {
    let text = |text: &str| match text {
        _ if text.contains(['"', '\\']) => None,
        _ if text.chars().all(|c| " -/:,.".contains(c)) => Some(text.to_owned()),
        _ => Some(format!("\"{text}\"")),
    };
    let mask = times::mask(format, &postgres_code, &text)?;
    let merged = ["DDD", "SSS", "YYYYY", "WW", "Y,Y", "MMMM", "FMMMM", "YYYYI", "MII"];
    (!merged.iter().any(|codes| mask.contains(codes))).then(|| literal(&mask))
}

/// PostgreSQL prefers the longest match, which alternatives and lazy repeats can tell from the first.
fn postgres_regex(source: &str) -> Option<String> {
    let is_trim = source == r"^\s+|\s+$";
    let differs = ["|", "*?", "+?", "}?", "??", "(?i"].iter().any(|part| source.contains(part));
    let parts: Vec<_> = source.split(r"\\").map(|part| part.replace(r"\b", r"\y")).collect();
    (is_trim || !differs).then(|| literal(&parts.join(r"\\")))
}

impl Short {
    fn tight(&self, code: &str) -> String {
        tight(code, self.target)
    }

    fn duckdb(&self, value: &str, step: &Step, may_fail: bool) -> Option<String> {
        let all = |source: &str| {
            let group = if has_group(source) { ", 1" } else { "" };
            format!("regexp_extract_all({value}, {}{group})", literal(source))
        };
        let capitalized = |text: &str| format!("upper({text}[1]) || lower({text}[2:])");
        Some(match step {
            Step::Field(mark, index) => {
                format!("string_split({value}, {})[{index}]", literal(mark))
            }
            // Where it finds nothing, this gives an empty text.
            Step::Extract(source, 1) if !may_fail => all(source).replacen("_all", "", 1),
            Step::Extract(source, index) => format!("{}[{index}]", all(source)),
            Step::JoinAll(source, separator) => {
                format!("array_to_string({}, {})", all(source), literal(separator))
            }
            Step::Matches(source) => format!("regexp_matches({value}, {})", literal(source)),
            Step::Contains(text) => format!("contains({value}, {})", literal(text)),
            Step::CapitalizeWords => format!(
                "array_to_string(list_transform(string_split({value}, ' '), lambda w: {}), ' ')",
                capitalized("w")
            ),
            Step::ToNumber => format!("{}::DECIMAL(28, 9)", self.tight(value)),
            Step::WriteNumber(Digits { decimals: None, is_grouped }) => {
                format!("printf('%{}.15g', {value})", if *is_grouped { "," } else { "" })
            }
            Step::WriteNumber(Digits { decimals: Some(count), is_grouped }) => {
                format!("printf('%{}.{count}f', {value})", if *is_grouped { "," } else { "" })
            }
            Step::ReadTime(layouts) => {
                let masks = layouts.iter().map(|layout| Some(literal(&times::strptime(layout)?)));
                match masks.collect::<Option<Vec<_>>>()?.as_slice() {
                    [mask] => format!("strptime({value}, {mask})"),
                    masks => format!("strptime({value}, [{}])", masks.join(", ")),
                }
            }
            Step::FloorTime(size) => format!("time_bucket({}, {value})", interval(*size)),
            Step::WriteTime(format) => {
                format!("strftime({value}, {})", literal(&times::strftime(format)?))
            }
            _ => return None,
        })
    }

    fn postgres(&self, value: &str, step: &Step) -> Option<String> {
        let own = self.tight(value);
        Some(match step {
            Step::Field(mark, index @ 1..) => {
                format!("(string_to_array({value}, {}))[{index}]", literal(mark))
            }
            Step::Extract(source, 1) => {
                format!("substring({value} FROM {})", postgres_regex(source)?)
            }
            Step::Extract(source, index @ 2..) if !has_group(source) => {
                format!("regexp_substr({value}, {}, 1, {index})", postgres_regex(source)?)
            }
            Step::Matches(source) => format!("{own} ~ {}", postgres_regex(source)?),
            Step::Contains(text) => format!("strpos({value}, {}) > 0", literal(text)),
            Step::Case(ToCase::Proper) => format!("initcap({value})"),
            Step::ToNumber => format!("{own}::numeric"),
            Step::WriteNumber(Digits { decimals, is_grouped: false }) => match decimals {
                None => format!("trim_scale({value})::text"),
                Some(count)
                    if value.starts_with("round(")
                        && own == value
                        && value.ends_with(&format!(", {count})")) =>
                {
                    format!("{value}::text")
                }
                Some(count) => format!("round({value}, {count})::text"),
            },
            Step::WriteNumber(Digits { decimals: Some(count), .. }) => {
                let point = if *count > 0 { "." } else { "" };
                let places = "0".repeat((*count).into());
                format!("to_char({value}, 'FM999,999,999,999,990{point}{places}')")
            }
            Step::ReadTime(layouts) => self.postgres_time(value, layouts)?,
            Step::FloorTime(size) => {
                format!("date_bin({}, {value}, '0001-01-01')", interval(*size))
            }
            Step::WriteTime(format) => format!("to_char({value}, {})", postgres_mask(format)?),
            _ => return None,
        })
    }

    /// `to_timestamp` is not used, as it would move an hour that the session's time zone skips.
    fn postgres_time(&self, value: &str, layouts: &[Format]) -> Option<String> {
        let dated = layouts.iter().filter(|layout| times::has_date(layout)).count();
        match layouts {
            _ if layouts.iter().all(times::is_evident) && dated == layouts.len() => {
                Some(format!("{}::timestamp", self.tight(value)))
            }
            _ if layouts.iter().all(times::is_evident) && dated == 0 => {
                Some(format!("(DATE '2000-01-01' + {}::time)", self.tight(value)))
            }
            [layout] if !times::has_time(layout) && times::strptime(layout).is_some() => {
                let has_words =
                    times::strptime(layout)?.replace(['Y', 'y', 'm', 'b', 'B', 'd'], "");
                let mask =
                    postgres_mask(layout).filter(|_| !has_words.contains(char::is_alphanumeric));
                Some(format!("to_date({value}, {})::timestamp", mask?.replace("FM", "")))
            }
            _ => None,
        }
    }

    fn round(&self, value: &str, mode: Mode, step: Decimal) -> String {
        let (function, size) = (rounding(mode), step.normalize());
        match (decimals_of(step), mode) {
            (Some(0), _) => format!("{function}({value})"),
            (Some(decimals), Mode::Nearest) => format!("round({value}, {decimals})"),
            _ => format!("{function}({} / {size}) * {size}", self.tight(value)),
        }
    }

    fn is_filled(&self, inputs: &[usize]) -> String {
        let tests = inputs.iter().map(|&input| format!("{} <> ''", self.inputs[input].text));
        tests.collect::<Vec<_>>().join(" AND ")
    }

    fn arm(&self, arm: &Arm) -> String {
        match arm.needs.as_slice() {
            [] => arm.value.clone(),
            needs => format!("CASE WHEN {} THEN {} END", self.is_filled(needs), arm.value),
        }
    }
}

impl Style for Short {
    fn target(&self) -> Target {
        self.target
    }

    fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    fn concat(&self, parts: &[Part]) -> String {
        joined(parts, " || ", &|part| match part {
            Part::Text(text) => quote(text),
            Part::Code(code) => code.into(),
        })
    }

    fn step(&self, value: &str, step: &Step, may_fail: bool) -> Option<String> {
        let is_duckdb = self.target == Target::Sql;
        Some(match step {
            Step::Field(mark, index)
            | Step::Before(mark, index @ 1)
            | Step::After(mark, index @ -1)
                if !may_fail =>
            {
                format!("split_part({value}, {}, {index})", literal(mark))
            }
            Step::Left(count) => format!("left({value}, {count})"),
            Step::Right(count) => format!("right({value}, {count})"),
            Step::Middle(skipped, count) => format!("substr({value}, {}, {count})", skipped + 1),
            Step::Inner(head, 0) => format!("substr({value}, {})", head + 1),
            Step::Inner(0, tail) => format!("left({value}, -{tail})"),
            Step::Inner(head, tail) => format!("left(substr({value}, {}), -{tail})", head + 1),
            Step::Replace(from, to) => {
                format!("replace({value}, {}, {})", literal(from), literal(to))
            }
            Step::Rewrite(source, to) => {
                let regex = if is_duckdb { literal(source) } else { postgres_regex(source)? };
                format!(
                    "regexp_replace({value}, {regex}, {}, 'g')",
                    literal(&to.replace('$', "\\"))
                )
            }
            Step::Case(ToCase::AllCaps) => format!("upper({value})"),
            Step::Case(ToCase::Lower) => format!("lower({value})"),
            Step::Case(ToCase::Sentence) => {
                format!("upper(left({value}, 1)) || lower(substr({value}, 2))")
            }
            Step::Trim => format!("trim({value})"),
            // `lpad` would cut a longer text short.
            Step::Pad(Pad { side, width, fill }) => {
                let filling =
                    format!("repeat({}, {width} - length({value}))", literal(&fill.to_string()));
                if *side == Side::Start {
                    format!("{filling} || {value}")
                } else {
                    format!("{value} || {filling}")
                }
            }
            Step::Lookup(mapping) => {
                let entry = |(key, entry): (&String, &String)| {
                    format!(" WHEN {} THEN {}", literal(key), literal(entry))
                };
                format!("CASE {value}{} END", mapping.iter().map(entry).collect::<String>())
            }
            Step::Round(mode, step) => self.round(value, *mode, *step),
            Step::AddTime(length) => format!("{value} + {}", interval(*length)),
            Step::Equals(text) => format!("{} = {}", self.tight(value), literal(text)),
            Step::LongerThan(length) => format!("length({value}) > {length}"),
            Step::AtLeast(least) => format!("{value} >= {least}"),
            Step::Not => format!("NOT {}", self.tight(value)),
            _ if is_duckdb => self.duckdb(value, step, may_fail)?,
            _ => self.postgres(value, step)?,
        })
    }

    fn or_default(&self, value: &str, fallback: &Fallback) -> Option<String> {
        let mut code = value.to_owned();
        if fallback.on_empty {
            code = format!("nullif({code}, '')");
        }
        if !fallback.blanks.is_empty() {
            code = format!("CASE WHEN {} THEN {code} END", self.is_filled(fallback.blanks));
        }
        Some(format!("coalesce({code}, {})", quote(fallback.text)))
    }
}

/// `cells` holds the code for each input.
pub fn expression(column: &Column, cells: &[String], target: Target) -> Option<String> {
    let input = |(cell, kind): (&String, &Cells)| {
        // A column of dates may have that type, whose text is the same.
        let text = if kind.are_dates { format!("{cell}::text") } else { cell.clone() };
        let text_or_blank =
            if kind.has_blank { format!("coalesce({text}, '')") } else { text.clone() };
        Input { text, text_or_blank, dated: None, may_be_blank: kind.has_blank }
    };
    let style = Short { target, inputs: cells.iter().zip(&column.cells).map(input).collect() };
    let arms = plan(&style, column)?;
    let (last, guarded) = arms.split_last()?;
    if guarded.is_empty() {
        return Some(style.arm(last));
    }
    let case = |arm: &Arm| Some(format!(" WHEN {} THEN {}", arm.test.as_ref()?, style.arm(arm)));
    let cases = guarded.iter().map(case).collect::<Option<String>>()?;
    Some(format!("CASE{cases} ELSE {} END", style.arm(last)))
}
