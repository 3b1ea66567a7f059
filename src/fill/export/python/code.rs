//! The shared lowering's primitives in Python. A value that fails raises `DoesNotApply`.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::{quote, regex::translate, steps};
use crate::fill::{
    export::{
        lower::{Body, Builtin, Code},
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

pub struct Python(pub Variables);

/// Of an operator's own, which always translates.
fn own_regex(regex: &str) -> String {
    quote(translate(regex).unwrap_or_else(|| regex.into()))
}

impl Python {
    fn comprehension(
        &self,
        list: &str,
        body: Body,
        layout: fn(&str, &str, &str) -> String,
    ) -> Option<String> {
        let item = self.0.fresh();
        Some(layout(&item, list, &self.scope(&|| body(&item))?))
    }
}

impl Code for Python {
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
        self.0.bind(value)
    }

    fn scope(&self, body: &dyn Fn() -> Option<String>) -> Option<String> {
        self.0.scope(body, |name, value, code| format!("(lambda {name}: {code})({value})"))
    }

    fn when(&self, condition: &str, value: &str) -> String {
        self.either(condition, value, "fail()")
    }

    fn either(&self, condition: &str, value: &str, otherwise: &str) -> String {
        format!("({value} if {condition} else {otherwise})")
    }

    fn or_else(&self, value: &str, otherwise: &str) -> String {
        format!("or_else(lambda: {value}, {otherwise})")
    }

    fn all(&self, conditions: &[String]) -> String {
        conditions.join(" and ")
    }

    fn condition(&self, guard: &Guard, value: &str) -> Option<String> {
        steps::condition(guard, value)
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
        format!("\"\".join(characters({value})[{first} - 1 :][:{count}])")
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
        format!("rewrite({value}, {}, {})", own_regex(regex), quote(replacement))
    }

    fn extract(&self, value: &str, regex: &str, index: i16) -> String {
        format!("take({value}, regular({}), {index})", own_regex(regex))
    }

    fn capture(&self, value: &str, regex: &str) -> Option<String> {
        Some(format!("capture({value}, {})", own_regex(regex)))
    }

    fn choose(&self, index: &str, names: &[String]) -> String {
        format!("pick([{}], int({index}))", names.iter().map(quote).join(", "))
    }

    fn own_step(&self, value: &str, op: &Op) -> Option<String> {
        steps::step(value.into(), op)
    }

    fn builtin(&self, builtin: Builtin, arguments: &[&str]) -> Option<String> {
        let (first, all) = (arguments[0], arguments.join(", "));
        Some(match builtin {
            Builtin::Divide => format!("quotient({all})"),
            Builtin::Whole(mode) => format!("to_whole({first}, {})", steps::mode(mode)),
            Builtin::Settle => first.into(),
            Builtin::Absolute => format!("abs({first})"),
            Builtin::Magnitude => format!("magnitude({first})"),
            Builtin::PowerOfTen => format!("power_of_ten({first})"),
            Builtin::CommonDivisor => format!("math.gcd(int({first}), int({}))", arguments[1]),
            Builtin::FromBase(base) => format!("Decimal(int({first}, {base}))"),
            Builtin::InBase(base) => format!(
                "format(int({first}), \"{}\")",
                match base {
                    2 => 'b',
                    8 => 'o',
                    _ => 'X',
                }
            ),
            Builtin::Length | Builtin::Summary(Summary::Count) => format!("Decimal(len({first}))"),
            Builtin::Days => format!("days_until({all})"),
            Builtin::Year => format!("date_after({first}).year"),
            Builtin::Month => format!("date_after({first}).month"),
            Builtin::Day => format!("date_after({first}).day"),
            Builtin::List => format!("[{all}]"),
            Builtin::Chunks(size) => format!("chunks({first}, {size})"),
            Builtin::Series => {
                format!("list(map(str, range(int({first}), int({}) + 1)))", arguments[1])
            }
            Builtin::Tidy => format!("list(filter(None, map(trim, {first})))"),
            Builtin::Distinct => format!("list(dict.fromkeys({first}))"),
            Builtin::Reverse => format!("{first}[::-1]"),
            Builtin::SortBy => format!("[pair[1] for pair in sorted(zip({all}))]"),
            Builtin::Summary(summary) => {
                let function = match summary {
                    Summary::Min => "min",
                    Summary::Max => "max",
                    Summary::Mean => "statistics.mean",
                    Summary::Median => "statistics.median",
                    _ => "sum",
                };
                format!("{function}({first} or fail())")
            }
            Builtin::Join => format!("{}.join({first})", arguments[1]),
        })
    }

    fn constant(&self, constant: Decimal) -> String {
        format!("Decimal(\"{}\")", constant.normalize())
    }

    fn read_number(&self, value: &str, reader: ReadNumber) -> String {
        steps::read_number(value, reader.index, reader.point, 0)
    }

    fn write_number(&self, number: &str, format: &NumberFormat) -> Option<String> {
        Some(format!("{}.write(tidy({number}))", steps::writer(format)))
    }

    fn write_rounded(&self, number: &str, format: &NumberFormat) -> Option<String> {
        Some(format!("{}.write({number})", steps::writer(format)))
    }

    fn read_time(&self, value: &str, reader: &Reader, of: Type) -> Option<String> {
        let seconds = if of == Type::Moment { "timestamp_of" } else { "seconds_of" };
        Some(format!("Decimal({seconds}({}))", steps::read_date(value, reader)))
    }

    fn write_time(&self, seconds: &str, of: Type, format: &Format) -> Option<String> {
        let start = if of == Type::Moment { "START_OF_1970" } else { "{}" };
        Some(format!("write_date(at_time({start}, int({seconds})), {})", steps::layout(format)))
    }

    fn matches(&self, value: &str, pattern: &Pattern) -> Option<String> {
        Some(format!("matches({value}, {})", steps::pattern(pattern)?))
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
