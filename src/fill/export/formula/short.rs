//! Short formulas. A value that fails is `#N/A`, and no other error is ever caught.

use rust_decimal::Decimal;

use super::{NUDGE, Notation, Reference, strings};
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
            format::{Format, Item},
            moment::{DAY, Unit},
        },
        operators::{get_span::Side, pad::Pad, to_case::ToCase},
        round::Mode,
    },
};

/// Of the pairs that `SWITCH` takes.
const MAX_ENTRIES: usize = 126;
const EMPTY: &str = "\"\"";

struct Short<'a> {
    notation: Notation,
    inputs: Vec<Input>,
    references: &'a [Reference],
}

fn quote(text: &str) -> String {
    if text.is_empty() { EMPTY.into() } else { strings(text).join("&") }
}

fn time_code(Field(unit, style): Field) -> Option<&'static str> {
    use {Unit::*, field::Style::*};
    Some(match (unit, style) {
        (Year, Padded) => "yyyy",
        (ShortYear, Padded) => "yy",
        (Month | Minute, Plain) => "m",
        (Month | Minute, Padded) => "mm",
        (Month, Short) => "mmm",
        (Month, Long) => "mmmm",
        (Day, Plain) => "d",
        (Day, Padded) => "dd",
        (Weekday, Short) => "ddd",
        (Weekday, Long) => "dddd",
        (Hour | Hour12, Plain) => "h",
        (Hour | Hour12, Padded) => "hh",
        (Meridiem, Short) => "AM/PM",
        (Second, Plain) => "s",
        (Second, Padded) => "ss",
        _ => return None,
    })
}

/// For `TEXT`, where `m` is a minute only beside an hour or a second, and `AM/PM` changes `h`.
fn time_mask(format: &Format) -> Option<String> {
    let units: Vec<_> = format.fields().map(|field| field.0).collect();
    for (at, &unit) in units.iter().enumerate() {
        let is_by_clock = matches!(units[..at], [.., Unit::Hour | Unit::Hour12])
            || units.get(at + 1) == Some(&Unit::Second);
        let is_clear = match unit {
            Unit::Minute => is_by_clock,
            Unit::Month => !is_by_clock,
            Unit::Hour | Unit::Hour12 => format.has(Unit::Meridiem) == (unit == Unit::Hour12),
            _ => true,
        };
        is_clear.then_some(())?;
    }
    let letter = |item: &Item| match item {
        Item::Field(field) => time_code(*field)?.chars().next(),
        Item::Text(_) => None,
    };
    let merge = |pair: &[Item]| letter(&pair[0]).is_some() && letter(&pair[0]) == letter(&pair[1]);
    let text = |text: &str| match text {
        _ if text.contains(['"', '\\']) || text.contains(char::is_control) => None,
        _ if text.chars().all(|c| " -/:,".contains(c)) => Some(text.to_owned()),
        _ => Some(format!("\"{text}\"")),
    };
    times::mask(format, &time_code, &text).filter(|_| !format.0.windows(2).any(merge))
}

impl Short<'_> {
    fn call(&self, name: &str, arguments: &[&str]) -> String {
        self.notation.call(name, arguments)
    }

    fn is_cell(&self, value: &str) -> bool {
        self.references.iter().any(|input| input.cell == value)
    }

    /// The functions of Sheets for regular expressions take no number.
    fn searched(&self, value: &str) -> String {
        let is_numeric = |input: &Reference| input.cell == value && !input.may_be_dated;
        let is_refused = self.target() == Target::Sheets && self.references.iter().any(is_numeric);
        if is_refused { format!("{value}&{EMPTY}") } else { value.into() }
    }

    /// Only Excel has `TEXTBEFORE` and `TEXTAFTER`.
    fn split(&self, value: &str, step: &Step, may_fail: bool) -> Option<String> {
        let side = |name: &str, value: &str, mark: &str, index: i16| match index {
            1 => self.call(name, &[value, &quote(mark)]),
            _ => self.call(name, &[value, &quote(mark), &index.to_string()]),
        };
        let before = |value: &str, mark: &str| {
            side("TEXTBEFORE", &format!("{value}&{}", quote(mark)), mark, 1)
        };
        let after = |value: &str, mark: &str| {
            side("TEXTAFTER", &format!("{}&{value}", quote(mark)), mark, -1)
        };
        Some(match step {
            _ if self.target() != Target::Formula => return None,
            Step::Before(mark, index) => side("TEXTBEFORE", value, mark, *index),
            Step::After(mark, index) => side("TEXTAFTER", value, mark, *index),
            Step::Field(mark, 1) => before(value, mark),
            Step::Field(mark, -1) => after(value, mark),
            Step::Field(mark, index @ 2..) if !may_fail => self.call(
                "INDEX",
                &[&self.call("TEXTSPLIT", &[value, &quote(mark)]), &index.to_string()],
            ),
            Step::Field(mark, index @ 2..) => {
                before(&side("TEXTAFTER", value, mark, index - 1), mark)
            }
            Step::Field(mark, index) => after(&side("TEXTBEFORE", value, mark, index + 1), mark),
            _ => return None,
        })
    }

    fn extract(&self, value: &str, source: &str, index: i16) -> Option<String> {
        let (value, regex) = (self.searched(value), quote(source));
        Some(match (self.target(), index, has_group(source)) {
            (Target::Calc, 1, false) => self.call("REGEX", &[&value, &regex]),
            (Target::Calc, 2.., false) => {
                self.call("REGEX", &[&value, &regex, "", &index.to_string()])
            }
            (Target::Calc, 1, true) => {
                self.call("REGEX", &[&self.call("REGEX", &[&value, &regex]), &regex, "\"$1\""])
            }
            (Target::Formula, 1, true) => self.call("REGEXEXTRACT", &[&value, &regex, "2"]),
            (_, 1, _) => self.call("REGEXEXTRACT", &[&value, &regex]),
            _ => return None,
        })
    }

    fn text_step(&self, value: &str, step: &Step, may_fail: bool) -> Option<String> {
        let is_calc = self.target() == Target::Calc;
        let length = self.call("LEN", &[value]);
        let middle =
            |first: usize, count: &str| self.call("MID", &[value, &first.to_string(), count]);
        Some(match step {
            Step::Left(1) => self.call("LEFT", &[value]),
            Step::Right(1) => self.call("RIGHT", &[value]),
            Step::Left(count) => self.call("LEFT", &[value, &count.to_string()]),
            Step::Right(count) => self.call("RIGHT", &[value, &count.to_string()]),
            Step::Middle(skipped, count) => middle(skipped + 1, &count.to_string()),
            Step::Inner(head, tail) => middle(head + 1, &format!("{length}-{}", head + tail)),
            Step::Extract(source, index) => self.extract(value, source, *index)?,
            Step::Replace(from, to) => self.call("SUBSTITUTE", &[value, &quote(from), &quote(to)]),
            Step::Rewrite(source, to) if is_calc => {
                self.call("REGEX", &[value, &quote(source), &quote(to), "\"g\""])
            }
            Step::Rewrite(source, to) => {
                self.call("REGEXREPLACE", &[&self.searched(value), &quote(source), &quote(to)])
            }
            Step::Case(ToCase::AllCaps) => self.call("UPPER", &[value]),
            Step::Case(ToCase::Lower) => self.call("LOWER", &[value]),
            Step::Case(ToCase::Proper) => self.call("PROPER", &[value]),
            Step::Case(ToCase::Sentence) => {
                format!("UPPER(LEFT({value}))&LOWER({})", middle(2, &length))
            }
            Step::Trim | Step::Squeeze => self.call("TRIM", &[value]),
            Step::Pad(Pad { side, width, fill }) => {
                let missing = self.call("MAX", &["0", &format!("{width}-{length}")]);
                let filling = self.call("REPT", &[&quote(&fill.to_string()), &missing]);
                if *side == Side::Start {
                    format!("{filling}&{value}")
                } else {
                    format!("{value}&{filling}")
                }
            }
            Step::Lookup(mapping) if mapping.len() <= MAX_ENTRIES => {
                let mut arguments = vec![value.to_owned()];
                mapping
                    .iter()
                    .for_each(|(key, entry)| arguments.extend([quote(key), quote(entry)]));
                self.call("SWITCH", &arguments.iter().map(String::as_str).collect::<Vec<_>>())
            }
            Step::Equals(text) if text.is_empty() => format!("{value}={EMPTY}"),
            Step::Equals(text) => self.call("EXACT", &[value, &quote(text)]),
            Step::Contains(text) => {
                format!("ISNUMBER({})", self.call("FIND", &[&quote(text), value]))
            }
            Step::Matches(source) => {
                let call = |name| self.call(name, &[&self.searched(value), &quote(source)]);
                match self.target() {
                    Target::Calc => format!("NOT(ISNA({}))", call("REGEX")),
                    Target::Sheets => call("REGEXMATCH"),
                    _ => call("REGEXTEST"),
                }
            }
            Step::LongerThan(least) => format!("{length}>{least}"),
            Step::Not => format!("NOT({value})"),
            _ => self.split(value, step, may_fail)?,
        })
    }

    fn round(&self, value: &str, mode: Mode, step: Decimal) -> String {
        let whole = |value: &str| match mode {
            Mode::Nearest => self.call("ROUND", &[value, "0"]),
            Mode::Down => format!("INT({value})"),
            Mode::Up => format!("-INT(-{value})"),
            Mode::TowardZero => format!("TRUNC({value})"),
        };
        let (size, own) = (step.normalize(), tight(value, self.target()));
        match (decimals_of(step), mode) {
            (Some(decimals), Mode::Nearest) => self.call("ROUND", &[value, &decimals.to_string()]),
            (Some(0), _) => whole(&own),
            _ => format!("{}*{size}", whole(&format!("{own}/{size}"))),
        }
    }

    fn write_number(&self, value: &str, digits: Digits) -> Option<String> {
        let Some(decimals) = digits.decimals else {
            return (!digits.is_grouped).then(|| format!("{value}&{EMPTY}"));
        };
        let whole = if digits.is_grouped { "#,##0" } else { "0" };
        let point = if decimals > 0 { "." } else { "" };
        let mask = format!("\"{whole}{point}{}\"", "0".repeat(decimals.into()));
        Some(self.call("TEXT", &[value, &mask]))
    }

    /// A cell may hold text or the value itself. Excel and Sheets take plain text for a value.
    fn value_of(&self, value: &str, is_plain: bool) -> String {
        let is_taken = is_plain && self.is_cell(value) && self.target() != Target::Calc;
        if is_taken { value.into() } else { format!("VALUE({value})") }
    }

    fn read_time(&self, value: &str, layouts: &[Format]) -> Option<String> {
        layouts.iter().all(times::is_evident).then_some(())?;
        Some(match (layouts.iter().any(times::has_date), layouts.iter().any(times::has_time)) {
            (true, false) if !self.is_cell(value) => format!("DATEVALUE({value})"),
            (false, true) if !self.is_cell(value) => format!("TIMEVALUE({value})"),
            _ => self.value_of(value, layouts.iter().all(times::is_iso)),
        })
    }

    fn is_blank(&self, inputs: &[usize]) -> String {
        let test = |&input: &usize| format!("{}={EMPTY}", self.references[input].cell);
        match inputs.iter().map(test).collect::<Vec<_>>().as_slice() {
            [only] => only.clone(),
            tests => self.call("OR", &tests.iter().map(String::as_str).collect::<Vec<_>>()),
        }
    }

    /// `otherwise` where one of the inputs is blank, or the value fails.
    fn guarded(
        &self,
        mut code: String,
        may_fail: bool,
        blanks: &[usize],
        otherwise: &str,
    ) -> String {
        if may_fail {
            code = self.call("IFNA", &[&code, otherwise]);
        }
        if blanks.is_empty() {
            code
        } else {
            self.call("IF", &[&self.is_blank(blanks), otherwise, &code])
        }
    }

    fn arm(&self, arm: &Arm) -> String {
        let mut arguments = Vec::new();
        arm.bindings.iter().for_each(|own| arguments.extend([own.name.as_str(), &own.code]));
        arguments.push(&arm.value);
        let code =
            if arm.bindings.is_empty() { arm.value.clone() } else { self.call("LET", &arguments) };
        self.guarded(code, arm.may_fail, &arm.needs, EMPTY)
    }
}

impl Style for Short<'_> {
    fn target(&self) -> Target {
        self.notation.target
    }

    fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    fn concat(&self, parts: &[Part]) -> String {
        joined(parts, "&", &|part| match part {
            Part::Text(text) => quote(text),
            // Joining makes a number text anyway.
            Part::Code(code) if parts.len() > 1 => {
                code.strip_suffix("&\"\"").unwrap_or(code).into()
            }
            Part::Code(code) => code.into(),
        })
    }

    fn step(&self, value: &str, step: &Step, may_fail: bool) -> Option<String> {
        Some(match step {
            Step::ToNumber | Step::ReadTime(_) if !self.notation.is_english => return None,
            Step::ToNumber => self.value_of(value, true),
            Step::Round(mode, step) => self.round(value, *mode, *step),
            Step::WriteNumber(digits) => self.write_number(value, *digits)?,
            // A comparison does not take text for a number.
            Step::AtLeast(least) if self.is_cell(value) => format!("VALUE({value})>={least}"),
            Step::AtLeast(least) => format!("{value}>={least}"),
            Step::ReadTime(layouts) => self.read_time(value, layouts)?,
            // Rounding first keeps a time that is on a boundary from falling below it.
            Step::FloorTime(size) => {
                let count = DAY.checked_div(*size)?;
                let steps = format!("{}*{count}", tight(value, self.target()));
                format!("INT({})/{count}{NUDGE}", self.call("ROUND", &[&steps, "5"]))
            }
            Step::AddTime(length) => {
                let (count, unit) = times::in_units(*length);
                let in_a_day = match unit {
                    "hours" => 24,
                    "minutes" => 24 * 60,
                    _ => DAY,
                };
                format!("{value}{count:+}/{in_a_day}")
            }
            Step::WriteTime(format) => {
                let is_exposed = self.target() == Target::Calc
                    && times::has_date(format)
                    && times::has_time(format)
                    && !value.contains(NUDGE);
                let value = format!("{value}{}", if is_exposed { NUDGE } else { "" });
                self.call("TEXT", &[&value, &quote(&time_mask(format)?)])
            }
            _ => self.text_step(value, step, may_fail)?,
        })
    }

    fn or_default(&self, value: &str, fallback: &Fallback) -> Option<String> {
        let default = quote(fallback.text);
        let code = match fallback.on_empty {
            true => self.call("IF", &[&format!("{value}={EMPTY}"), &default, value]),
            false => value.into(),
        };
        Some(self.guarded(code, fallback.on_failure, fallback.blanks, &default))
    }

    fn binds(&self) -> bool {
        self.target() != Target::Calc
    }

    fn repeats(&self, step: &Step) -> bool {
        matches!(step, Step::Inner(..) | Step::Pad(_) | Step::Case(ToCase::Sentence))
    }

    fn real_time_or(&self, cell: &str, read: &str) -> String {
        if read == cell || read == format!("VALUE({cell})") {
            return read.into();
        }
        self.call("IF", &[&format!("ISNUMBER({cell})"), cell, read])
    }
}

pub fn formula(column: &Column, references: &[Reference], notation: Notation) -> Option<String> {
    let input = |(input, cells): (&Reference, &Cells)| Input {
        text: input.text.clone(),
        text_or_blank: input.text.clone(),
        dated: input.may_be_dated.then(|| input.cell.clone()),
        may_be_blank: cells.has_blank,
    };
    let inputs = references.iter().zip(&column.cells).map(input).collect();
    let style = Short { notation, inputs, references };
    let arms = plan(&style, column)?;
    let mut code = String::new();
    for arm in arms.iter().rev() {
        code = match &arm.test {
            Some(test) => style.call("IF", &[test, &style.arm(arm), &code]),
            None => style.arm(arm),
        };
    }
    Some(format!("={code}")).filter(|formula| notation.objection(formula).is_none())
}
