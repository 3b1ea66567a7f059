//! The general form as one formula. A value that is needed twice is named by `LET`, but for Calc,
//! which long had none. So most steps are rewrites, which need their value once.

mod code;

use std::collections::BTreeMap;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::{Notation, Reference};
use crate::fill::export::{
    ExportError, Target,
    classes::Alphabet,
    expression::{
        DatePart, Dialect, RealTime,
        number::{append, shift},
        plus,
        program::{filled, program},
    },
    job::Column,
    lower::{Code, checked, steps::has_match},
    variables::Variables,
};
use crate::fill::language::{
    Op,
    dates::moment::DAY,
    operators::{get_span::Side, pad::Pad, sub_str::SubStr},
    pattern::{
        Pattern,
        class::{self, Class},
    },
    regex::{self, SPACES},
    round::{Mode, Round},
};

/// Of the pairs that `IFS` takes.
const MAX_ENTRIES: usize = 127;
/// The calendar repeats every 400 years, and spreadsheets get dates before March 1900 wrong.
const YEARS_AHEAD: i64 = 2000;

/// The days from a spreadsheet's day 0 to the same day `YEARS_AHEAD` later.
const DAYS_AHEAD: i64 = 730_485;

struct Application<'a> {
    notation: Notation,
    variables: Variables,
    /// In which Unicode classes are spelled, for an engine that lacks them.
    alphabet: Option<Alphabet>,
    inputs: &'a [Reference],
}

/// `inputs` are those of the column's program.
pub fn formula(
    column: &Column,
    inputs: &[Reference],
    notation: Notation,
) -> Result<String, ExportError> {
    let cells = inputs.iter().map(|input| input.text.clone()).collect_vec();
    let names = inputs.iter().map(|input| input.cell.clone()).collect();
    let alphabet =
        (notation.target == Target::Sheets).then(|| Alphabet::european().with(&column.rows));
    let sheet = Application { notation, variables: Variables::new("v_", names), alphabet, inputs };
    let code = program(&sheet, &column.saved, &cells)?;
    let bound = sheet.variables.take();
    let mut arguments = Vec::new();
    bound.iter().for_each(|(name, value)| arguments.extend([name.as_str(), value]));
    let mut parts = sheet.probes(&(arguments.join(" ") + " " + &code));
    parts.push(sheet.or_else(&code, "\"\""));
    let result = sheet.concat(&parts);
    arguments.push(&result);
    let whole = if bound.is_empty() { result.clone() } else { sheet.call("LET", &arguments) };
    checked(&sheet, &column.saved.program.describe(&column.saved.inputs), Some(format!("={whole}")))
}

fn pattern_regex(pattern: &Pattern) -> Option<String> {
    match pattern {
        Pattern::Class(Class::Hump) => Some(class::hump(r"(?:\p{Lu}(?!\p{M}*\p{Ll})\p{M}*)+")),
        _ => pattern.regex(),
    }
}

/// The fewest decimals that hold all the amounts, and each amount in units of the last of them.
fn in_units(amounts: [Decimal; 3]) -> Option<(u32, [i64; 3])> {
    let scale = amounts.iter().map(|amount| amount.normalize().scale()).max()?;
    let factor = Decimal::from(10_i64.checked_pow(scale)?);
    let units = |amount: Decimal| -> Option<i64> {
        let units = i64::try_from(amount.checked_mul(factor)?).ok()?;
        (units.unsigned_abs() < 10_u64.pow(15)).then_some(units)
    };
    Some((scale, [units(amounts[0])?, units(amounts[1])?, units(amounts[2])?]))
}

impl Application<'_> {
    fn is_calc(&self) -> bool {
        self.notation.target == Target::Calc
    }

    /// Calls of the newer functions that `code` uses, which give nothing. They stand outside
    /// `IFERROR`, so a spreadsheet that lacks one shows an error, and not a blank.
    fn probes(&self, code: &str) -> Vec<String> {
        let calls = code.split('"').step_by(2).collect::<String>();
        let mut probes = Vec::new();
        if calls.contains("REGEX") {
            probes.push(self.rewrite(
                "\"a\"",
                if code.contains(r"\p{") { r"\p{L}" } else { "a" },
                "",
            ));
        } else if calls.contains("IFS(") {
            probes.push(self.call("IFS", &["TRUE", "\"\""]));
        }
        if calls.contains("ENCODEURL(") {
            probes.push(self.call("LEFT", &["ENCODEURL(\"a\")", "0"]));
        }
        probes
    }

    /// A class that cannot be spelled stays, and the formula is refused for it.
    fn regex(&self, regex: &str) -> String {
        let spelled = self.alphabet.as_ref().and_then(|alphabet| alphabet.spell(regex));
        self.quote(spelled.as_deref().unwrap_or(regex))
    }

    /// The functions of Sheets for regular expressions take no number.
    fn searched(&self, value: &str) -> String {
        let is_cell = self.inputs.iter().any(|input| input.cell == value);
        if is_cell && self.notation.target == Target::Sheets {
            self.cell_text(value)
        } else {
            value.into()
        }
    }

    fn first_match(&self, value: &str, regex: &str) -> String {
        let name = if self.is_calc() { "REGEX" } else { "REGEXEXTRACT" };
        self.call(name, &[&self.searched(value), &self.regex(regex)])
    }

    /// Of a numeral with a point, whatever the spreadsheet's own decimal mark is.
    fn number_value(&self, numeral: &str) -> String {
        if self.notation.target != Target::Sheets {
            return self.call("NUMBERVALUE", &[numeral, "\".\""]);
        }
        let mark = self.slice("1 / 2", "2", "1");
        self.call("VALUE", &[&self.call("SUBSTITUTE", &[numeral, "\".\"", &mark])])
    }

    fn whole(&self, number: &str, mode: Mode) -> String {
        match mode {
            Mode::Nearest => self.call("ROUND", &[number, "0"]),
            Mode::Down => format!("INT({number})"),
            Mode::Up => format!("(-INT(-{number}))"),
            Mode::TowardZero => self.call("ROUNDDOWN", &[number, "0"]),
        }
    }

    /// Puts each match between ␂ and ␃, so that matches can be counted without backtracking.
    fn mark(&self, value: &str, regex: &str) -> String {
        self.rewrite(value, &format!("({regex})"), "␂$1␃")
    }

    /// Without regular expressions, which older spreadsheets lack.
    fn place_of_text(&self, value: &str, text: &str, index: i16, side: Side) -> Option<String> {
        let (part, marker) = (self.quote(text), self.quote("␂"));
        let size = if text.is_ascii() { text.len().to_string() } else { self.length(&part) };
        let find = |instance: &str| {
            self.position(&marker, &self.call("SUBSTITUTE", &[value, &part, &marker, instance]))
        };
        let position = match index {
            _ if text.is_empty() || index == 0 => return None,
            1 => self.position(&part, value),
            2.. => find(&index.to_string()),
            _ => {
                let others = self.length(&self.substitute(value, text, ""));
                let count = format!("({} - {others}) / {size}", self.length(value));
                find(&plus(&count, i64::from(index) + 1))
            }
        };
        Some(match side {
            Side::Start => plus(&position, -1),
            Side::End if size == "1" => position,
            Side::End => format!("({position} - 1 + {size})"),
        })
    }

    fn take_field(&self, value: &str, delimiter: &str, index: i16) -> Option<String> {
        let before = |index: i16| self.place_of_text(value, delimiter, index, Side::Start);
        let after = |index: i16| self.place_of_text(value, delimiter, index, Side::End);
        let length = self.length(value);
        let (start, end) = if index > 0 {
            let end = self.or_else(&before(index)?, &length);
            if index == 1 {
                return Some(self.call("LEFT", &[value, &end]));
            }
            (after(index - 1)?, end)
        } else {
            let start = self.or_else(&after(index)?, "0");
            if index == -1 {
                return Some(self.slice(value, &plus(&start, 1), &length));
            }
            (start, before(index + 1)?)
        };
        Some(self.between(value, &start, &end))
    }

    /// Applies a step of a loop's body to every marked match at once.
    fn change_marked(&self, marked: &str, op: &Op) -> Option<String> {
        Some(match op {
            Op::Trim(_) => {
                let started = self.rewrite(marked, &format!("␂[{SPACES}]+"), "␂");
                self.rewrite(&started, &format!("[{SPACES}]+␃"), "␃")
            }
            Op::SubStr(SubStr { first: 1, last: 1 }) => {
                let none_empty = self.first_match(marked, r"^(?:␂[^␃]+␃[^␂]*)+\z");
                self.rewrite(&none_empty, r"(␂[^␃]\p{M}*)[^␃]*", "$1")
            }
            Op::Pad(Pad { side: Side::Start, width, fill }) => {
                let filling = fill.to_string().repeat(usize::from(*width));
                let padded = self.substitute(marked, "␂", &format!("␂{filling}"));
                let excess = format!("{}{{0,{width}}}", regex::escape(&fill.to_string()));
                self.rewrite(&padded, &format!("␂{excess}([^␃]{{{width},}})"), "␂$1")
            }
            _ => return None,
        })
    }
}

impl Dialect for Application<'_> {
    fn call(&self, name: &str, arguments: &[&str]) -> String {
        format!("{name}({})", arguments.join(&format!("{} ", self.notation.separator)))
    }

    fn real_time(&self, value: &str) -> Option<RealTime> {
        let is_value =
            |input: &&Reference| value == input.text || value == filled(self, &input.text);
        let cell = &self.inputs.iter().find(is_value).filter(|input| input.may_be_dated)?.cell;
        let total_seconds = self.whole(&format!("{cell} * {DAY}"), Mode::Nearest);
        let days = self.divide(&total_seconds, DAY, Mode::Down);
        Some(RealTime {
            test: self.call("ISNUMBER", &[cell]),
            date: plus(&days, DAYS_AHEAD),
            seconds: format!("({total_seconds} - {DAY} * {days})"),
            total_seconds,
        })
    }

    fn cell_text(&self, cell: &str) -> String {
        append(self, cell, "")
    }

    fn equals(&self, left: &str, right: &str) -> String {
        self.call("EXACT", &[left, right])
    }

    fn slice(&self, value: &str, first: &str, count: &str) -> String {
        self.call("MID", &[value, first, count])
    }

    fn repeat(&self, text: &str, count: &str) -> String {
        self.call("REPT", &[&self.quote(text), &self.call("MAX", &["0", count])])
    }

    fn take(&self, value: &str, pattern: &Pattern, index: i16) -> Option<String> {
        match pattern {
            _ if index == 0 => None,
            Pattern::Field(delimiter) => self.take_field(&self.bind(value), delimiter, index),
            Pattern::Text(text) => {
                let start = self.place_of_text(value, text, index, Side::Start)?;
                Some(self.when(&format!("{start} >= 0"), &self.quote(text)))
            }
            _ => Some(self.extract(value, &pattern_regex(pattern)?, index)),
        }
    }

    fn place(&self, value: &str, pattern: &Pattern, index: i16, side: Side) -> Option<String> {
        if let Pattern::Text(text) = pattern {
            return self.place_of_text(value, text, index, side);
        }
        let marked = self.mark(value, &pattern_regex(pattern)?);
        let measure = |stretch: String| self.length(&self.first_match(&marked, &stretch));
        let (marker, count) = (if side == Side::Start { '␂' } else { '␃' }, i64::from(index).abs());
        // The stretch holds two markers for each match, less one if it stops short of the last.
        let markers = 2 * count - i64::from((side == Side::Start) == (index > 0));
        match index {
            0 => None,
            1.. => Some(plus(&measure(format!("^(?:[^{marker}]*{marker}){{{count}}}")), -markers)),
            _ => {
                let rest = measure(format!(r"(?:{marker}[^{marker}]*){{{count}}}\z"));
                Some(format!("({} - {rest} + {markers})", self.length(value)))
            }
        }
    }

    fn between(&self, value: &str, start: &str, end: &str) -> String {
        self.slice(value, &format!("{start} + 1"), &format!("{end} - {start}"))
    }

    fn join_first(&self, value: &str, pattern: &Pattern, count: u8) -> Option<String> {
        let marked = self.mark(value, &pattern_regex(pattern)?);
        let first = self.first_match(&marked, &format!("(?:␂[^␂]*){{{count}}}"));
        Some(self.rewrite(&first, "␂|␃[^␂]*", ""))
    }

    fn each(&self, value: &str, pattern: &Pattern, body: &[Op], separator: &str) -> Option<String> {
        let marked = match pattern {
            Pattern::Field(delimiter) if delimiter.is_empty() => return None,
            Pattern::Field(delimiter) if body.is_empty() => {
                return Some(self.substitute(value, delimiter, separator));
            }
            Pattern::Field(delimiter) => {
                let inside = self.substitute(value, delimiter, "␃␂");
                self.concat(&[self.quote("␂"), inside, self.quote("␃")])
            }
            _ => self.first_match(&self.mark(value, &pattern_regex(pattern)?), "(?s)␂.*␃"),
        };
        let changed = body.iter().try_fold(marked, |marked, op| self.change_marked(&marked, op))?;
        let parts = self.slice(&self.rewrite(&changed, "␃[^␂]*", ""), "2", "32767");
        Some(self.substitute(&parts, "␂", separator))
    }

    fn lookup(&self, value: &str, mapping: &BTreeMap<String, String>) -> Option<String> {
        if mapping.len() > MAX_ENTRIES {
            return None;
        }
        let lower = self.bind(&self.call("LOWER", &[value]));
        let arguments = mapping
            .iter()
            .flat_map(|(key, entry)| [self.equals(&lower, &self.quote(key)), self.quote(entry)])
            .collect_vec();
        Some(self.call("IFS", &arguments.iter().map(String::as_str).collect_vec()))
    }

    fn title_case(&self, value: &str) -> String {
        self.call("PROPER", &[value])
    }

    fn unaccent(&self, _value: &str) -> Option<String> {
        None
    }

    fn unescape_html(&self, value: &str) -> Option<String> {
        // The ampersand's goes last, or what it leaves would be read as another entity.
        const KNOWN: [&str; 8] =
            ["&lt;", "&gt;", "&quot;", "&apos;", "&#39;", "&#039;", "&nbsp;", "&amp;"];
        let others = self.rewrite(value, &KNOWN.join("|"), "_");
        let decode = |text: String, entity| {
            self.substitute(&text, entity, &html_escape::decode_html_entities(entity))
        };
        Some(self.either(
            &has_match(self, &others, "&#?[A-Za-z0-9]+;"),
            "NA()",
            &KNOWN.into_iter().fold(value.into(), decode),
        ))
    }

    fn percent_decode(&self, _value: &str) -> Option<String> {
        None
    }

    /// Spreadsheets differ on whether they leave these marks as they are.
    fn percent_encode(&self, value: &str) -> Option<String> {
        let encoded = self.call("ENCODEURL", &[value]);
        Some(self.substitute(&self.substitute(&encoded, "%2E", "."), "%7E", "~"))
    }

    /// In units of the last decimal, where floating point is exact up to 15 digits.
    /// A longer number fails, rather than come out slightly wrong.
    fn calculate(&self, plain: &str, round: Option<Round>, added: Decimal) -> Option<String> {
        let Round { mode, step, offset } = round?;
        let (scale, [step, offset, added]) = in_units([step, offset, added])?;
        let short = self.first_match(plain, r"^-?[0-9.]{1,16}\z");
        let scaled = append(self, &shift(self, &short, scale as i32), "0");
        let value = self.number_value(&scaled);
        let steps = self.divide(&plus(&value, -offset), step, mode);
        let digits = self.write_integer(&plus(&format!("{steps} * {step}"), offset + added), 1);
        let exact = self.first_match(&digits, r"^-?[0-9]{1,15}\z");
        Some(shift(self, &append(self, &exact, "."), -(scale as i32)))
    }

    fn parse_integer(&self, value: &str) -> String {
        self.call("VALUE", &[value])
    }

    fn write_integer(&self, integer: &str, width: usize) -> String {
        self.call("TEXT", &[integer, &self.quote(&"0".repeat(width))])
    }

    fn divide(&self, integer: &str, divisor: i64, mode: Mode) -> String {
        self.whole(&format!("{integer} / {divisor}"), mode)
    }

    fn modulo(&self, integer: &str, divisor: i64) -> String {
        self.call("MOD", &[integer, &divisor.to_string()])
    }

    fn date(&self, year: &str, month: &str, day: &str) -> String {
        self.call("DATE", &[&plus(year, YEARS_AHEAD), month, day])
    }

    fn add_days(&self, date: &str, days: &str) -> String {
        format!("({date} + {days})")
    }

    fn date_part(&self, date: &str, part: DatePart) -> String {
        match part {
            DatePart::Year => plus(&format!("YEAR({date})"), -YEARS_AHEAD),
            DatePart::Month => format!("MONTH({date})"),
            DatePart::Day => format!("DAY({date})"),
            DatePart::Weekday => self.call("WEEKDAY", &[date, "2"]),
            DatePart::Week => format!("ISOWEEKNUM({date})"),
        }
    }
}
