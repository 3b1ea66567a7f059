//! Short code in plain Python. A value that fails raises `LookupError`.

use std::collections::BTreeMap;

use rust_decimal::Decimal;

use super::{
    helpers::{DECIMAL, Needs},
    names, quote,
};
use crate::fill::{
    export::{
        Target,
        idiom::{
            Arm, Digits, Fallback, Input, Part, Step, Style, decimals_of, joined, plan, tight,
            times,
        },
        job::Column,
    },
    language::{
        dates::{
            field::{self, Field},
            format::{Format, Item},
            moment::Unit,
        },
        operators::{get_span::Side, pad::Pad, to_case::ToCase},
        round::Mode,
    },
};

const LINE_WIDTH: usize = 88;
const INDENT: &str = "    ";

const READ_TIME: &str = r#"def read_time(text: str, *layouts: str) -> DATETIME:
    for layout in layouts[:-1]:
        with contextlib.suppress(ValueError):
            return DATETIME.strptime(text, layout)
    return DATETIME.strptime(text, layouts[-1])"#;

/// How a module names what it takes from `datetime`. The general form imports the module whole.
#[derive(Clone, Copy)]
pub struct Dates {
    pub is_qualified: bool,
}

impl Dates {
    fn ask(self, needs: &Needs, member: &'static str) -> String {
        if self.is_qualified {
            needs.ask("datetime");
            member.replace(':', ".")
        } else {
            needs.ask(member).into()
        }
    }

    /// The one helper of short code, if it was asked for. It is written here as its names vary.
    pub fn helper(self, needs: &Needs) -> Option<String> {
        needs.take("read_time").then(|| {
            needs.ask("contextlib");
            READ_TIME.replace("DATETIME", &self.ask(needs, DATETIME))
        })
    }
}

const DATETIME: &str = "datetime:datetime";
const TIMEDELTA: &str = "datetime:timedelta";

/// In the order of the modes.
const ROUNDINGS: [&str; 4] =
    ["decimal:ROUND_HALF_UP", "decimal:ROUND_FLOOR", "decimal:ROUND_CEILING", "decimal:ROUND_DOWN"];

/// Raw, where it can be.
pub fn regex(source: &str) -> String {
    let is_raw = source.contains('\\') && !source.contains('"') && !source.ends_with('\\');
    if is_raw && !source.contains(char::is_control) {
        format!("r\"{source}\"")
    } else {
        quote(source)
    }
}

pub fn replacement(text: &str) -> String {
    regex(&text.replace('$', "\\"))
}

/// An index that counts from 1, as Python counts.
pub fn from_zero(index: i16) -> i16 {
    index - i16::from(index > 0)
}

pub fn dictionary(mapping: &BTreeMap<String, String>) -> String {
    let entries = mapping.iter().map(|(key, value)| format!("{}: {}", quote(key), quote(value)));
    format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
}

/// What stands in brackets for a step that takes characters by their places.
pub fn slice(step: &Step) -> Option<String> {
    Some(match *step {
        Step::Left(1) => "0".into(),
        Step::Left(count) => format!(":{count}"),
        Step::Right(1) => "-1".into(),
        Step::Right(count) => format!("-{count}:"),
        Step::Middle(skipped, 1) => skipped.to_string(),
        Step::Middle(skipped, count) => format!("{skipped}:{}", skipped + count),
        Step::Inner(head, 0) => format!("{head}:"),
        Step::Inner(0, tail) => format!(":-{tail}"),
        Step::Inner(head, tail) => format!("{head}:-{tail}"),
        _ => return None,
    })
}

/// The call that a string and pandas' `.str` both have for a step.
pub fn method(step: &Step) -> Option<String> {
    Some(match step {
        Step::Case(ToCase::AllCaps) => "upper()".into(),
        Step::Case(ToCase::Lower) => "lower()".into(),
        Step::Case(ToCase::Proper) => "title()".into(),
        Step::Case(ToCase::Sentence) => "capitalize()".into(),
        Step::Trim => "strip()".into(),
        Step::Replace(from, to) => format!("replace({}, {})", quote(from), quote(to)),
        Step::Pad(Pad { side, width, fill }) => {
            let name = if *side == Side::Start { "rjust" } else { "ljust" };
            format!("{name}({width}, {})", quote(fill))
        }
        _ => return None,
    })
}

/// For `strftime`, if it has no code that Windows lacks.
pub fn portable_mask(format: &Format) -> Option<String> {
    times::strftime(format).filter(|mask| !mask.contains("%-") && mask.is_ascii()).map(quote)
}

/// What stands between the quotes of an f-string for a text.
fn in_f_string(text: &str) -> String {
    let quoted = quote(text).replace('{', "{{").replace('}', "}}");
    quoted[1..quoted.len() - 1].into()
}

/// Before Python 3.12, code in an f-string has no quotes or backslashes.
fn fits_f_string(code: &str) -> bool {
    !code.contains(['"', '\\', '{'])
}

fn time_field(moment: &str, field: Field) -> Option<String> {
    let attribute = match field {
        Field(Unit::Month, field::Style::Plain) => "month",
        Field(Unit::Day, field::Style::Plain) => "day",
        Field(Unit::Hour, field::Style::Plain) => "hour",
        Field(Unit::Hour12, field::Style::Plain) => "hour % 12 or 12",
        Field(Unit::Minute, field::Style::Plain) => "minute",
        Field(Unit::Second, field::Style::Plain) => "second",
        Field(Unit::Week, field::Style::Plain) => "isocalendar().week",
        Field(Unit::Quarter, _) => return Some(format!("{{({moment}.month + 2) // 3}}")),
        Field(Unit::NthWeekday, _) => return Some(format!("{{({moment}.day + 6) // 7}}")),
        _ => return Some(format!("{{{moment}:{}}}", times::code(field)?)),
    };
    Some(format!("{{{moment}.{attribute}}}"))
}

struct Short<'a> {
    inputs: Vec<Input>,
    dates: Dates,
    needs: &'a Needs,
}

impl Short<'_> {
    fn duration(&self, seconds: i64) -> String {
        let (count, unit) = times::in_units(seconds);
        format!("{}({unit}={count})", self.dates.ask(self.needs, TIMEDELTA))
    }

    /// A call of one of the functions of `re`.
    fn re(&self, function: &str, source: &str, arguments: &str) -> String {
        format!("{}.{function}({}, {arguments})", self.needs.ask("re"), regex(source))
    }

    fn text_step(&self, value: &str, step: &Step, may_fail: bool) -> Option<String> {
        let own = tight(value, Target::Python);
        Some(match step {
            Step::Field(mark, index) => {
                format!("{own}.split({})[{}]", quote(mark), from_zero(*index))
            }
            Step::Before(mark, 1) if !may_fail => format!("{own}.split({})[0]", quote(mark)),
            Step::Before(mark, -1) if !may_fail => format!("{own}.rsplit({}, 1)[0]", quote(mark)),
            Step::After(mark, -1) => format!("{own}.rsplit({}, 1)[1]", quote(mark)),
            Step::After(mark, count @ 1..) => {
                format!("{own}.split({}, {count})[{count}]", quote(mark))
            }
            Step::Extract(source, index) => {
                format!("{}[{}]", self.re("findall", source, value), from_zero(*index))
            }
            Step::JoinAll(source, separator) => {
                format!("{}.join({})", quote(separator), self.re("findall", source, value))
            }
            Step::Rewrite(source, to) => {
                self.re("sub", source, &format!("{}, {value}", replacement(to)))
            }
            Step::Squeeze => format!("\" \".join({own}.split())"),
            Step::Lookup(mapping) => format!("{}[{value}]", dictionary(mapping)),
            Step::Equals(text) => format!("{own} == {}", quote(text)),
            Step::Contains(text) => format!("{} in {own}", quote(text)),
            Step::Matches(source) => self.re("search", source, value),
            Step::LongerThan(length) => format!("len({value}) > {length}"),
            Step::AtLeast(least) => format!("{own} >= {least}"),
            Step::Not => format!("not {own}"),
            _ => match slice(step) {
                Some(slice) => format!("{own}[{slice}]"),
                None => format!("{own}.{}", method(step)?),
            },
        })
    }

    fn round(&self, value: &str, mode: Mode, step: Decimal) -> Option<String> {
        let value = tight(value, Target::Python);
        let rounding = self.needs.ask(ROUNDINGS[mode as usize]);
        let size = self.number(step)?;
        Some(match decimals_of(step) {
            Some(0..) => format!("{value}.quantize({size}, {rounding})"),
            _ => format!("({value} / {size}).quantize(1, {rounding}) * {size}"),
        })
    }

    fn write_number(value: &str, digits: Digits) -> String {
        let group = if digits.is_grouped { "," } else { "" };
        let (value, spec) = match digits.decimals {
            Some(decimals) => (value.into(), format!("{group}.{decimals}f")),
            None => (tight(value, Target::Python) + ".normalize()", format!("{group}f")),
        };
        if fits_f_string(&value) {
            format!("f\"{{{value}:{spec}}}\"")
        } else {
            format!("format({value}, \"{spec}\")")
        }
    }

    fn write_time(value: &str, format: &Format) -> Option<String> {
        if let Some(mask) = portable_mask(format) {
            return Some(format!("{}.strftime({mask})", tight(value, Target::Python)));
        }
        let item = |item: &Item| match item {
            Item::Field(field) => time_field(value, *field),
            Item::Text(text) => Some(in_f_string(text)),
        };
        Some(format!("f\"{}\"", format.0.iter().map(item).collect::<Option<String>>()?))
    }
}

impl Style for Short<'_> {
    fn target(&self) -> Target {
        Target::Python
    }

    fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    fn concat(&self, parts: &[Part]) -> String {
        let inside = |part: &Part| match *part {
            Part::Text(text) => Some(in_f_string(text)),
            Part::Code(code) if fits_f_string(code) => Some(format!("{{{code}}}")),
            Part::Code(code) => {
                let inside = code.strip_prefix("f\"")?.strip_suffix('"')?;
                (!inside.contains('"')).then(|| inside.to_owned())
            }
        };
        match (parts, parts.iter().map(inside).collect::<Option<String>>()) {
            ([Part::Code(only)], _) => (*only).into(),
            ([_, _, ..], Some(inside)) => format!("f\"{inside}\""),
            _ => joined(parts, " + ", &|part| match part {
                Part::Text(text) => quote(text),
                Part::Code(code) => tight(code, Target::Python),
            }),
        }
    }

    fn step(&self, value: &str, step: &Step, may_fail: bool) -> Option<String> {
        let datetime = || self.dates.ask(self.needs, DATETIME);
        Some(match step {
            Step::ToNumber => format!("{}({value})", self.needs.ask(DECIMAL)),
            Step::Round(mode, step) => self.round(value, *mode, *step)?,
            Step::WriteNumber(digits) => Self::write_number(value, *digits),
            Step::ReadTime(layouts) => {
                let masks = layouts.iter().map(|layout| times::strptime(layout).map(quote));
                let masks = masks.collect::<Option<Vec<_>>>()?.join(", ");
                match layouts.len() {
                    1 => format!("{}.strptime({value}, {masks})", datetime()),
                    _ => format!("{}({value}, {masks})", self.needs.ask("read_time")),
                }
            }
            Step::FloorTime(size) => {
                format!("{value} - ({value} - {}.min) % {}", datetime(), self.duration(*size))
            }
            Step::AddTime(length) => format!("{value} + {}", self.duration(*length)),
            Step::WriteTime(format) => Self::write_time(value, format)?,
            _ => self.text_step(value, step, may_fail)?,
        })
    }

    fn or_default(&self, value: &str, fallback: &Fallback) -> Option<String> {
        let default = quote(fallback.text);
        let mut code = value.to_owned();
        if fallback.on_empty {
            code += &format!(" or {default}");
        }
        if !fallback.blanks.is_empty() {
            code += &format!(" if {} else {default}", self.names(fallback.blanks).join(" and "));
        }
        Some(code)
    }

    fn number(&self, number: Decimal) -> Option<String> {
        Some(match number.normalize() {
            whole if whole.is_integer() => whole.to_string(),
            other => format!("{}(\"{other}\")", self.needs.ask(DECIMAL)),
        })
    }

    fn binds(&self) -> bool {
        true
    }

    fn asked(&self) -> usize {
        self.needs.count()
    }

    fn keep_asked(&self, count: usize) {
        self.needs.truncate(count);
    }

    fn repeats(&self, step: &Step) -> bool {
        match step {
            Step::FloorTime(_) => true,
            Step::WriteTime(format) => portable_mask(format).is_none(),
            _ => false,
        }
    }
}

/// A statement that ends in an expression, which gets a line of its own if it is long.
pub fn statement(depth: usize, start: &str, code: &str) -> String {
    let margin = INDENT.repeat(depth);
    if margin.len() + start.len() + code.len() <= LINE_WIDTH || tight(code, Target::Python) == code
    {
        return format!("{margin}{start}{code}");
    }
    format!("{margin}{start}(\n{margin}{INDENT}{code}\n{margin})")
}

fn caught(depth: usize, tried: Vec<String>, rescue: &str) -> Vec<String> {
    let margin = INDENT.repeat(depth);
    let end = vec![format!("{margin}except LookupError:"), format!("{margin}{INDENT}{rescue}")];
    [vec![format!("{margin}try:")], tried, end].concat()
}

impl Short<'_> {
    fn names(&self, inputs: &[usize]) -> Vec<&str> {
        inputs.iter().map(|&input| self.inputs[input].text.as_str()).collect()
    }

    /// `asked` are the inputs that are known not to be blank.
    fn arm(&self, arm: &Arm, asked: &[usize]) -> Vec<String> {
        let depth = 1 + usize::from(arm.test.is_some());
        let mut lines = Vec::from_iter(arm.test.as_ref().map(|test| format!("{INDENT}if {test}:")));
        let needs: Vec<_> = arm.needs.iter().copied().filter(|own| !asked.contains(own)).collect();
        if !needs.is_empty() {
            lines.push(statement(
                depth,
                &format!("if not {}:", self.names(&needs).join(" or not ")),
                "",
            ));
            lines.push(statement(depth + 1, "return ", "None"));
        }
        let (inner, mut body) = (depth + usize::from(arm.may_fail), Vec::new());
        for binding in &arm.bindings {
            let start = format!("{} = ", binding.name);
            match &binding.rescue {
                Some(rescue) => {
                    let tried = vec![statement(inner + 1, &start, &binding.code)];
                    body.extend(caught(inner, tried, &(start + rescue)));
                }
                None => body.push(statement(inner, &start, &binding.code)),
            }
        }
        body.push(statement(inner, "return ", &arm.value));
        lines.extend(if arm.may_fail { caught(depth, body, "return None") } else { body });
        lines
    }
}

/// The lines of a function of `row`, or with `takes_cells`, of a string for each input.
pub fn body(
    column: &Column,
    dates: Dates,
    needs: &Needs,
    takes_cells: bool,
) -> Option<Vec<String>> {
    let names = names::of_inputs(&column.saved.inputs);
    let input = |name: &String| Input {
        text: name.clone(),
        text_or_blank: name.clone(),
        dated: None,
        may_be_blank: true,
    };
    let style = Short { inputs: names.iter().map(input).collect(), dates, needs };
    let arms = plan(&style, column)?;
    let (mut lines, mut asked) = (Vec::new(), Vec::new());
    for (at, (name, header)) in names.iter().zip(&column.saved.inputs).enumerate() {
        let cell = format!("row[{}]", quote(header));
        if takes_cells {
            break;
        } else if arms.iter().all(|arm| arm.needs.contains(&at)) {
            asked.push(at);
            lines.push(statement(1, &format!("{name} = "), &cell));
            lines.push(format!("{INDENT}if not isinstance({name}, str) or not {name}:"));
            lines.push(statement(2, "return ", "None"));
        } else {
            let text = format!("{cell} if isinstance({cell}, str) else \"\"");
            lines.push(statement(1, &format!("{name} = "), &text));
        }
    }
    lines.extend(arms.iter().flat_map(|arm| style.arm(arm, &asked)));
    Some(lines)
}
