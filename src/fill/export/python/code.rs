//! The shared lowering's primitives in Python. A value that fails raises `DoesNotApply`.

use std::fmt::Display;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::{
    helpers::{DECIMAL, Needs},
    quote,
    regex::translate,
    steps::{Steps, layout},
};
use crate::fill::{
    export::{
        lower::{Body, Builtin, Code, Compound},
        variables::Variables,
    },
    language::{
        Op,
        dates::{Reader, format::Format},
        guard::Guard,
        numbers::format::NumberFormat,
        pattern::Pattern,
        term::{Type, read_number::ReadNumber, summary::Summary},
    },
};

/// Python's parser takes no more brackets inside each other than 200.
const MAX_DEPTH: usize = 190;

pub struct Python<'a> {
    variables: Variables,
    steps: Steps<'a>,
}

/// Of an operator's own, which always translates.
fn own_regex(regex: &str) -> String {
    quote(translate(regex).unwrap_or_else(|| regex.into()))
}

impl<'a> Python<'a> {
    pub fn new(needs: &'a Needs) -> Self {
        Self { variables: Variables::new("v", Vec::new()), steps: Steps(needs) }
    }

    /// Asks for a helper or an import, and gives its name.
    pub fn ask(&self, need: &'static str) -> &'static str {
        self.steps.0.ask(need)
    }

    /// Asks for a helper, and calls it.
    pub fn call(&self, helper: &'static str, arguments: &[&dyn Display]) -> String {
        self.steps.call(helper, arguments)
    }

    fn comprehension(
        &self,
        list: &str,
        body: Body,
        layout: fn(&str, &str, &str) -> String,
    ) -> Option<String> {
        let item = self.variables.fresh();
        Some(layout(&item, list, &self.scope(&|| body(&item))?))
    }
}

impl Compound for Python<'_> {
    fn condition(&self, guard: &Guard, value: &str) -> Option<String> {
        self.steps.condition(guard, value)
    }

    fn own_step(&self, value: &str, op: &Op) -> Option<String> {
        self.steps.step(value.into(), op)
    }

    fn read_time(&self, value: &str, reader: &Reader, of: Type) -> Option<String> {
        let seconds = if of == Type::Moment { "timestamp_of" } else { "seconds_of" };
        Some(self.call(DECIMAL, &[&self.call(seconds, &[&self.steps.read_date(value, reader)])]))
    }

    fn write_time(&self, seconds: &str, of: Type, format: &Format) -> Option<String> {
        let start = if of == Type::Moment { self.ask("START_OF_1970") } else { "{}" };
        let moment = self.call("at_time", &[&start, &format!("int({seconds})")]);
        Some(self.call("write_date", &[&moment, &layout(format)]))
    }
}

impl Code for Python<'_> {
    fn refusal(&self) -> &'static str {
        "Python's `re` would read its regular expression otherwise"
    }

    fn objection(&self, code: &str) -> Option<&'static str> {
        let outside_strings = code.replace(r"\\", "").replace(r#"\""#, "");
        (crate::fill::export::nesting(&outside_strings) > MAX_DEPTH)
            .then_some("the code would be nested more deeply than Python allows")
    }

    fn reads_regex(&self, regex: &str) -> bool {
        translate(regex).is_some()
    }

    fn bind(&self, value: &str) -> String {
        self.variables.bind(value)
    }

    fn scope(&self, body: &dyn Fn() -> Option<String>) -> Option<String> {
        self.variables.scope(body, |name, value, code| format!("(lambda {name}: {code})({value})"))
    }

    fn when(&self, condition: &str, value: &str) -> String {
        self.either(condition, value, &self.call("fail", &[]))
    }

    fn either(&self, condition: &str, value: &str, otherwise: &str) -> String {
        format!("({value} if {condition} else {otherwise})")
    }

    fn or_else(&self, value: &str, otherwise: &str) -> String {
        self.call("or_else", &[&format!("lambda: {value}"), &otherwise])
    }

    fn all(&self, conditions: &[String]) -> String {
        conditions.join(" and ")
    }

    fn quote(&self, text: &str) -> String {
        quote(text)
    }

    fn concat(&self, parts: &[String]) -> String {
        format!("({})", parts.join(" + "))
    }

    fn length(&self, value: &str) -> String {
        format!("len({value})")
    }

    fn slice_characters(&self, value: &str, first: &str, count: &str) -> String {
        format!("\"\".join({}[{first} - 1 :][:{count}])", self.call("characters", &[&value]))
    }

    fn position(&self, part: &str, value: &str) -> String {
        format!("({value}.find({part}) + 1)")
    }

    fn substitute(&self, value: &str, from: &str, to: &str) -> String {
        format!("{value}.replace({}, {})", quote(from), quote(to))
    }

    fn rewrite(&self, value: &str, regex: &str, replacement: &str) -> String {
        let replacement = (1..=9).fold(replacement.to_owned(), |text, group| {
            text.replace(&format!("${group}"), &format!(r"\g<{group}>"))
        });
        self.call("rewrite", &[&value, &own_regex(regex), &quote(replacement)])
    }

    fn extract(&self, value: &str, regex: &str, index: i16) -> String {
        self.call("take", &[&value, &self.call("regular", &[&own_regex(regex)]), &index])
    }

    fn capture(&self, value: &str, regex: &str) -> Option<String> {
        Some(self.call("capture", &[&value, &own_regex(regex)]))
    }

    fn choose(&self, index: &str, names: &[String]) -> String {
        format!("{}([{}], int({index}))", self.ask("pick"), names.iter().map(quote).join(", "))
    }

    fn builtin(&self, builtin: Builtin, arguments: &[&str]) -> Option<String> {
        let (first, all) = (arguments[0], arguments.join(", "));
        Some(match builtin {
            Builtin::Divide => self.call("quotient", &[&all]),
            Builtin::Whole(mode) => self.call("to_whole", &[&first, &self.steps.mode(mode)]),
            Builtin::Settle => first.into(),
            Builtin::Absolute => format!("abs({first})"),
            Builtin::Magnitude => self.call("magnitude", &[&first]),
            Builtin::PowerOfTen => self.call("power_of_ten", &[&first]),
            Builtin::CommonDivisor => {
                format!("{}.gcd(int({first}), int({}))", self.ask("math"), arguments[1])
            }
            Builtin::FromBase(base) => format!("{}(int({first}, {base}))", self.ask(DECIMAL)),
            Builtin::InBase(base) => format!(
                "format(int({first}), \"{}\")",
                match base {
                    2 => 'b',
                    8 => 'o',
                    _ => 'X',
                }
            ),
            Builtin::Length | Builtin::Summary(Summary::Count) => {
                format!("{}(len({first}))", self.ask(DECIMAL))
            }
            Builtin::Days => self.call("days_until", &[&all]),
            Builtin::Year => self.call("date_after", &[&first]) + ".year",
            Builtin::Month => self.call("date_after", &[&first]) + ".month",
            Builtin::Day => self.call("date_after", &[&first]) + ".day",
            Builtin::List => format!("[{all}]"),
            Builtin::Chunks(size) => self.call("chunks", &[&first, &size]),
            Builtin::Series => {
                format!("list(map(str, range(int({first}), int({}) + 1)))", arguments[1])
            }
            Builtin::Tidy => format!("list(filter(None, map({}, {first})))", self.ask("trim")),
            Builtin::Distinct => format!("list(dict.fromkeys({first}))"),
            Builtin::Reverse => format!("{first}[::-1]"),
            Builtin::SortBy => format!("[pair[1] for pair in sorted(zip({all}))]"),
            Builtin::Summary(summary) => {
                let function = match summary {
                    Summary::Min => "min".into(),
                    Summary::Max => "max".into(),
                    Summary::Mean => format!("{}.mean", self.ask("statistics")),
                    Summary::Median => format!("{}.median", self.ask("statistics")),
                    _ => "sum".into(),
                };
                format!("{function}({first} or {}())", self.ask("fail"))
            }
            Builtin::Join => format!("{}.join({first})", arguments[1]),
        })
    }

    fn constant(&self, constant: Decimal) -> String {
        self.call(DECIMAL, &[&quote(constant.normalize())])
    }

    fn read_number(&self, value: &str, reader: ReadNumber) -> String {
        self.steps.read_number(value, reader.index, reader.point, 0)
    }

    fn write_number(&self, number: &str, format: &NumberFormat) -> Option<String> {
        Some(format!("{}.write({})", self.steps.writer(format), self.call("tidy", &[&number])))
    }

    fn write_rounded(&self, number: &str, format: &NumberFormat) -> Option<String> {
        Some(format!("{}.write({number})", self.steps.writer(format)))
    }

    fn matches(&self, value: &str, pattern: &Pattern) -> Option<String> {
        Some(self.call("matches", &[&value, &self.steps.pattern(pattern)?]))
    }

    fn map(&self, list: &str, body: Body) -> Option<String> {
        self.comprehension(list, body, |item, list, body| format!("[{body} for {item} in {list}]"))
    }

    fn filter(&self, list: &str, test: Body) -> Option<String> {
        self.comprehension(list, test, |item, list, test| {
            format!("[{item} for {item} in {list} if {test}]")
        })
    }
}
