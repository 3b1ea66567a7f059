//! The shared lowering's primitives in DuckDB. A value that fails is `NULL`.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::{Sql, rounding};
use crate::fill::{
    export::{
        expression::{SETTLED_DECIMALS, date, number, text},
        lower::{Body, Builtin, Code},
        sql,
    },
    language::{
        numbers::format::NumberFormat,
        pattern::Pattern,
        term::{read_number::ReadNumber, rounding::GUARD_DECIMALS},
    },
};

impl Sql {
    /// Calls a function that takes a list and a lambda.
    fn each_item(&self, function: &str, list: &str, body: Body) -> Option<String> {
        let item = self.variables.fresh();
        Some(format!("{function}({list}, lambda {item}: {})", self.scope(&|| body(&item))?))
    }
}

impl Code for Sql {
    fn refusal(&self) -> &'static str {
        "a SQL expression cannot express it; Python can"
    }

    fn bind(&self, value: &str) -> String {
        self.variables.bind(value)
    }

    fn scope(&self, body: &dyn Fn() -> Option<String>) -> Option<String> {
        self.variables.scope(body, |name, value, code| {
            format!("list_transform([{value}], lambda {name}: {code})[1]")
        })
    }

    fn quote(&self, text: &str) -> String {
        sql::quote(text)
    }

    fn concat(&self, parts: &[String]) -> String {
        if parts.is_empty() { self.quote("") } else { parts.join(" || ") }
    }

    fn when(&self, condition: &str, value: &str) -> String {
        format!("CASE WHEN {condition} THEN {value} END")
    }

    fn either(&self, condition: &str, value: &str, otherwise: &str) -> String {
        format!("CASE WHEN {condition} THEN {value} ELSE {otherwise} END")
    }

    fn or_else(&self, value: &str, otherwise: &str) -> String {
        format!("coalesce({value}, {otherwise})")
    }

    fn all(&self, conditions: &[String]) -> String {
        conditions.join(" AND ")
    }

    fn length(&self, value: &str) -> String {
        format!("length({value})")
    }

    fn slice_characters(&self, value: &str, first: &str, count: &str) -> String {
        format!("substring_grapheme({value}, {first}, {count})")
    }

    fn position(&self, part: &str, value: &str) -> String {
        format!("strpos({value}, {part})")
    }

    fn substitute(&self, value: &str, from: &str, to: &str) -> String {
        format!("replace({value}, {}, {})", self.quote(from), self.quote(to))
    }

    fn rewrite(&self, value: &str, regex: &str, replacement: &str) -> String {
        let replacement = self.quote(&replacement.replace('$', "\\"));
        format!("regexp_replace({value}, {}, {replacement}, 'g')", self.quote(regex))
    }

    fn extract(&self, value: &str, regex: &str, index: i16) -> String {
        format!("{}[{index}]", self.all_matches(value, regex))
    }

    fn choose(&self, index: &str, names: &[String]) -> String {
        format!(
            "[{}][CAST({index} AS BIGINT)]",
            names.iter().map(|name| self.quote(name)).join(", ")
        )
    }

    fn builtin(&self, builtin: Builtin, arguments: &[&str]) -> Option<String> {
        let (first, second) = (arguments[0], arguments.get(1).copied().unwrap_or_default());
        Some(match builtin {
            Builtin::Divide => format!("({first} / nullif({second}, 0))"),
            Builtin::Whole(mode) => format!("{}(round({first}, {GUARD_DECIMALS}))", rounding(mode)),
            Builtin::Settle => format!("round({first}, {SETTLED_DECIMALS})"),
            Builtin::Absolute => format!("abs({first})"),
            Builtin::Magnitude => {
                let value = self.bind(first);
                self.either(
                    &format!("{value} = 0"),
                    "0",
                    &format!("floor(round(log10(abs({value})), 14))"),
                )
            }
            Builtin::PowerOfTen => format!("pow(10, {first})"),
            Builtin::CommonDivisor => {
                format!("gcd(TRY_CAST({first} AS BIGINT), TRY_CAST({second} AS BIGINT))")
            }
            Builtin::FromBase(base) => {
                let (digit, sum) = (self.variables.fresh(), self.variables.fresh());
                let digits = format!(
                    "list_transform(string_split(lower({first}), ''), lambda {digit}: strpos('123456789abcdef', {digit})::DOUBLE)"
                );
                format!("list_reduce({digits}, lambda {sum}, {digit}: {base} * {sum} + {digit})")
            }
            Builtin::InBase(base) => format!("to_base(CAST({first} AS BIGINT), {base})"),
            Builtin::Length => format!("length({first})::DOUBLE"),
            Builtin::Days | Builtin::Year | Builtin::Month | Builtin::Day => {
                date::builtin(self, builtin, arguments)?
            }
            Builtin::List => format!("[{}]", arguments.join(", ")),
            Builtin::Chunks(size) => {
                let (text, at) = (self.bind(first), self.variables.fresh());
                format!(
                    "list_transform(generate_series(1, length_grapheme({text}), {size}), lambda {at}: substring_grapheme({text}, {at}, {size}))"
                )
            }
            Builtin::Series => format!(
                "generate_series(CAST({first} AS BIGINT), CAST({second} AS BIGINT))::VARCHAR[]"
            ),
            Builtin::Tidy => {
                let trimmed =
                    self.each_item("list_transform", first, &|item| Some(text::trim(self, item)))?;
                self.filter(&trimmed, &|item| Some(format!("{item} <> ''")))?
            }
            Builtin::Distinct => {
                let (list, item, at) =
                    (self.bind(first), self.variables.fresh(), self.variables.fresh());
                format!(
                    "list_filter({list}, lambda {item}, {at}: list_position({list}, {item}) = {at})"
                )
            }
            Builtin::Reverse => format!("list_reverse({first})"),
            Builtin::SortBy => {
                let keys = self.bind(first);
                let sorted = self.each_item(
                    "list_transform",
                    &format!("list_sort(list_zip({keys}, {second}))"),
                    &|pair| Some(format!("{pair}[2]")),
                )?;
                self.when(&format!("{keys} IS NOT NULL"), &sorted)
            }
            Builtin::Summary(summary) => {
                let function =
                    ["len", "list_sum", "list_min", "list_max", "list_avg", "list_median"]
                        [summary as usize];
                format!("{function}({first})::DOUBLE")
            }
            Builtin::Join => {
                let list = self.bind(first);
                self.either(
                    &format!("len({list}) = 0"),
                    "''",
                    &format!("array_to_string({list}, {second})"),
                )
            }
        })
    }

    fn constant(&self, constant: Decimal) -> String {
        format!("({}::DOUBLE)", constant.normalize())
    }

    fn read_number(&self, value: &str, reader: ReadNumber) -> String {
        format!("TRY_CAST({} || '0' AS DOUBLE)", number::read(self, value, reader))
    }

    fn write_number(&self, number: &str, format: &NumberFormat) -> Option<String> {
        let value = self.bind(number);
        let short = self
            .when(&format!("abs({value}) < 1e15"), &format!("printf('%.14e', {value}::DOUBLE)"));
        number::write_computed(
            self,
            format!("CAST(CAST({short} AS DECIMAL(37, 15)) AS VARCHAR)"),
            format,
        )
    }

    fn matches(&self, value: &str, pattern: &Pattern) -> Option<String> {
        if let Pattern::Field(delimiter) = pattern {
            let fields = format!("string_split({value}, {})", self.quote(delimiter));
            return (!delimiter.is_empty()).then_some(fields);
        }
        let (searched, sought) = self.search(value, pattern)?;
        Some(self.all_matches(&searched, &sought))
    }

    fn map(&self, list: &str, body: Body) -> Option<String> {
        let changed = self.bind(&self.each_item("list_transform", list, body)?);
        Some(self.when(&format!("coalesce(list_count({changed}), 0) = len({changed})"), &changed))
    }

    fn filter(&self, list: &str, test: Body) -> Option<String> {
        self.each_item("list_filter", list, test)
    }
}
