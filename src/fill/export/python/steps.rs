//! The steps and conditions that have helpers of their own in the `.py` files.

use std::fmt::Display;

use itertools::Itertools;
use serde_json::json;

use super::{helpers::Needs, quote, regex::translate, short::dictionary};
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

/// Writes calls of helpers, and asks for each one that it names.
#[derive(Clone, Copy)]
pub struct Steps<'a>(pub &'a Needs);

impl Steps<'_> {
    pub fn call(self, helper: &'static str, arguments: &[&dyn Display]) -> String {
        self.call_with(helper, arguments, &[])
    }

    /// A call, with those keyword arguments that are given.
    fn call_with(
        self,
        helper: &'static str,
        arguments: &[&dyn Display],
        keywords: &[(&str, Option<String>)],
    ) -> String {
        let given =
            keywords.iter().filter_map(|(key, value)| Some(format!("{key}={}", value.as_ref()?)));
        let mut all = arguments.iter().map(ToString::to_string).chain(given);
        format!("{}({})", self.0.ask(helper), all.join(", "))
    }

    pub fn condition(self, guard: &Guard, cell: &str) -> Option<String> {
        let (not, equals, exceeds) =
            if guard.negated { ("not ", "!=", "<=") } else { ("", "==", ">") };
        let holds = match &guard.test {
            Test::Blank => return Some(format!("{} {equals} \"\"", self.call("trim", &[&cell]))),
            Test::Equals(text) => return Some(format!("({cell}) {equals} {}", quote(text))),
            Test::LongerThan(length) => {
                return Some(format!(
                    "len({}) {exceeds} {length}",
                    self.call("characters", &[&cell])
                ));
            }
            Test::Has(sought, count) => self.call("has", &[&cell, &self.pattern(sought)?, count]),
            Test::StartsWith(sought) => self.call("starts_with", &[&cell, &self.pattern(sought)?]),
            Test::EndsWith(sought) => self.call("ends_with", &[&cell, &self.pattern(sought)?]),
            Test::Is(sought) => self.call("is_one", &[&cell, &self.pattern(sought)?]),
            Test::AtLeast(least) => self.call("is_at_least", &[&cell, least]),
        };
        Some(format!("{not}{holds}"))
    }

    pub fn step(self, text: String, op: &Op) -> Option<String> {
        Some(match op {
            Op::GetToken(op) => self.call("take", &[&text, &self.pattern(&op.pattern)?, &op.index]),
            Op::GetSpan(op) => self.cut(&text, op.from.as_ref(), op.to.as_ref())?,
            Op::GetUpto(op) => self.cut(&text, None, Some(&end_of(&op.0, 1)))?,
            Op::GetFrom(op) => self.cut(&text, Some(&end_of(&op.0, -1)), None)?,
            Op::SubStr(op) => self.call("substring", &[&text, &op.first, &op.last]),
            Op::GetFirst(op) => self.call("join_first", &[&text, &self.token(op.class), &op.count]),
            Op::GetAll(op) => self.call("join_each", &[&text, &self.token(op.0), &quote(" ")]),
            Op::Each(op) => {
                let body =
                    op.body.iter().try_fold("part".to_owned(), |part, op| self.step(part, op))?;
                let mut rest = quote(&op.separator);
                if !op.body.is_empty() {
                    rest += &format!(", lambda part: {body}");
                }
                self.call("join_each", &[&text, &self.pattern(&op.pattern)?, &rest])
            }
            Op::Number(op) => self.number(&text, op),
            Op::Date(op) => self.date(&text, op),
            Op::Lookup(op) => self.call("lookup", &[&text, &dictionary(&op.0)]),
            Op::Trim(_) => self.call("trim", &[&text]),
            Op::Squeeze(_) => self.call("tidy_spaces", &[&text]),
            Op::Replace(op) => self.call("replace", &[&text, &quote(&op.from), &quote(&op.to)]),
            Op::Unaccent(_) => self.call("drop_accents", &[&text]),
            Op::ToCase(ToCase::AllCaps) => format!("{text}.upper()"),
            Op::ToCase(ToCase::Lower) => format!("{text}.lower()"),
            Op::ToCase(ToCase::Proper) => self.call("title_case", &[&text]),
            Op::ToCase(ToCase::Sentence) => self.call("sentence_case", &[&text]),
            Op::Pad(op) => {
                let helper = if op.side == Side::Start { "pad_left" } else { "pad_right" };
                self.call(helper, &[&text, &op.width, &quote(op.fill)])
            }
            Op::Decode(Decode::Entities) => self.call("unescape_html", &[&text]),
            Op::Decode(Decode::Percent) => self.call("percent_decode", &[&text]),
            Op::Encode(Encode::Percent) => {
                format!("{}.quote({text}, safe=\"\")", self.0.ask("urllib.parse"))
            }
            _ => return None,
        })
    }

    fn cut(self, text: &str, from: Option<&Anchor>, to: Option<&Anchor>) -> Option<String> {
        let mut keywords = Vec::new();
        for (keyword, anchor) in [("start", from), ("end", to)] {
            let Some(Anchor { pattern, index, side }) = anchor else { continue };
            let helper = if *side == Side::Start { "start_of" } else { "end_of" };
            keywords.push((keyword, Some(self.call(helper, &[&self.pattern(pattern)?, index]))));
        }
        Some(self.call_with("cut", &[&text], &keywords))
    }

    pub fn pattern(self, pattern: &Pattern) -> Option<String> {
        let part = |part: &Part| match part {
            Part::Text(text) => quote(text),
            Part::Run(class) => self.token(*class).to_owned(),
            Part::Digits(count) => self.call("digits", &[count]),
            Part::Capitals(count) => self.call("capitals", &[count]),
        };
        Some(match pattern {
            Pattern::Class(class) => self.token(*class).to_owned(),
            Pattern::Text(text) => self.call("literal", &[&quote(text)]),
            Pattern::Field(delimiter) => self.call("field", &[&quote(delimiter)]),
            Pattern::Shape(shape) => self.call("shape", &[&shape.0.iter().map(part).join(", ")]),
            Pattern::Known(_) | Pattern::Regex(_) => {
                self.call("regular", &[&quote(translate(&pattern.regex()?)?)])
            }
        })
    }

    fn token(self, class: Class) -> &'static str {
        self.0.ask(match class {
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
        })
    }

    pub fn mode(self, mode: Mode) -> &'static str {
        self.0.ask("decimal");
        match mode {
            Mode::Nearest => "decimal.ROUND_HALF_UP",
            Mode::Down => "decimal.ROUND_FLOOR",
            Mode::Up => "decimal.ROUND_CEILING",
            Mode::TowardZero => "decimal.ROUND_DOWN",
        }
    }

    fn rounded(self, helper: &'static str, value: String, round: Option<Round>) -> String {
        let Some(Round { mode, step, offset }) = round else { return value };
        let keywords =
            [("step", Some(quote(step))), ("offset", (!offset.is_zero()).then(|| quote(offset)))];
        self.call_with(helper, &[&value, &self.mode(mode)], &keywords)
    }

    pub fn read_number(self, text: &str, index: i16, point: char, power: i8) -> String {
        let keywords = [
            ("point", (point != '.').then(|| quote(point))),
            ("power", (power != 0).then(|| power.to_string())),
        ];
        self.call_with("read_number", &[&text, &index], &keywords)
    }

    pub fn writer(self, format: &NumberFormat) -> String {
        let NumberFormat { currency, width, group, point, decimals, fill } = *format;
        let writing = [
            ("currency", currency.map(quote)),
            ("width", (width != 1).then(|| width.to_string())),
            ("group", group.map(quote)),
            ("point", (point != '.').then(|| quote(point))),
            ("decimals", decimals.map(|count| count.to_string())),
            ("fill", (fill != '0').then(|| quote(fill))),
        ];
        self.call_with("NumberFormat", &[], &writing)
    }

    fn number(self, text: &str, op: &Number) -> String {
        let read = self.read_number(text, op.index, op.point, op.power);
        let value = self.rounded("round_number", read, op.round);
        let writer = self.writer(&op.format);
        match &op.until {
            Some(Until { separator, length }) => {
                format!("{writer}.write_range({value}, {}, {})", quote(separator), quote(length))
            }
            None => format!("{writer}.write({value})"),
        }
    }

    pub fn read_date(self, text: &str, reader: &Reader) -> String {
        let layouts = reader.layouts.iter().map(|known| layout(&known.format)).join(", ");
        let first_year = reader.first_year.map(|year| year.to_string());
        self.call_with(
            "read_date",
            &[&text, &reader.index, &layouts],
            &[("first_year", first_year)],
        )
    }

    fn date(self, text: &str, op: &Date) -> String {
        let moment = self.rounded("round_time", self.read_date(text, &op.reader), op.round);
        let written = layout(&op.format);
        match &op.until {
            Some(Until { separator, length }) => self
                .call("write_time_range", &[&moment, &written, &quote(separator), &length.trunc()]),
            None => self.call("write_date", &[&moment, &written]),
        }
    }
}

fn end_of(pattern: &Pattern, index: i16) -> Anchor {
    Anchor { pattern: pattern.clone(), index, side: Side::End }
}

pub fn layout(format: &Format) -> String {
    let item = |item: &Item| match item {
        Item::Field(field) => format!("({}, {})", json!(field.0), json!(field.1)),
        Item::Text(text) => quote(text),
    };
    format!("[{}]", format.0.iter().map(item).join(", "))
}
