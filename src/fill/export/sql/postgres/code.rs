//! The shared lowering's primitives in PostgreSQL. A value that fails is `NULL`.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::{Postgres, UNREADABLE, integer, numeric, regex::translate, rounding};
use crate::fill::{
    export::{
        expression::{Dialect, date, number, text},
        lower::{Body, Builtin, Code},
        sql,
    },
    language::{
        numbers::format::NumberFormat,
        pattern::Pattern,
        regex::escape,
        term::{read_number::ReadNumber, rounding::GUARD_DECIMALS, summary::Summary},
    },
};

/// A quotient has as many decimals as its dividend, and the language keeps 28 digits.
const WIDE_ZERO: &str = "0.0000000000000000000000000000";

impl Postgres {
    fn magnitude(&self, number: &str) -> String {
        self.with(number, &|own| {
            let power = format!("floor(round(log(abs({})), 14))", numeric(own));
            self.either(&format!("{own} = 0"), "0", &power)
        })
    }

    fn summary(&self, list: &str, summary: Summary) -> Option<String> {
        let function = match summary {
            Summary::Count => return Some(numeric(&format!("cardinality({list})"))),
            Summary::Sum => "sum",
            Summary::Min => "min",
            Summary::Max => "max",
            Summary::Mean => "avg",
            Summary::Median => return None,
        };
        let item = self.variables.fresh();
        Some(format!("(SELECT {function}({item}) FROM unnest({list}) AS {item})"))
    }
}

impl Code for Postgres {
    fn refusal(&self) -> &'static str {
        "a PostgreSQL expression cannot express it; DuckDB or Python can"
    }

    fn objection(&self, code: &str) -> Option<&'static str> {
        code.contains(UNREADABLE)
            .then_some("PostgreSQL would read its regular expression otherwise")
    }

    /// Among alternatives, PostgreSQL takes the longest match and not the first.
    fn reads_regex(&self, regex: &str) -> bool {
        !regex.contains('|') && translate(regex).is_some()
    }

    fn bind(&self, value: &str) -> String {
        self.variables.bind(value)
    }

    /// `OFFSET 0` keeps the planner from writing the value out at each use.
    fn scope(&self, body: &dyn Fn() -> Option<String>) -> Option<String> {
        self.variables.scope(body, |name, value, code| {
            format!("(SELECT {code} FROM (SELECT {value} AS {name} OFFSET 0) AS bound)")
        })
    }

    fn when(&self, condition: &str, value: &str) -> String {
        format!("CASE WHEN {condition} THEN {value} END")
    }

    fn either(&self, condition: &str, value: &str, otherwise: &str) -> String {
        format!("CASE WHEN {condition} THEN {value} ELSE {otherwise} END")
    }

    fn or_else(&self, value: &str, otherwise: &str) -> String {
        self.call("coalesce", &[value, otherwise])
    }

    fn all(&self, conditions: &[String]) -> String {
        conditions.join(" AND ")
    }

    fn quote(&self, text: &str) -> String {
        sql::quote(text)
    }

    fn concat(&self, parts: &[String]) -> String {
        if parts.is_empty() { "''".into() } else { parts.join(" || ") }
    }

    fn length(&self, value: &str) -> String {
        self.call("length", &[value])
    }

    fn slice_characters(&self, value: &str, first: &str, count: &str) -> String {
        self.slice(value, first, count)
    }

    fn position(&self, part: &str, value: &str) -> String {
        self.call("strpos", &[value, part])
    }

    fn substitute(&self, value: &str, from: &str, to: &str) -> String {
        self.call("replace", &[value, &self.quote(from), &self.quote(to)])
    }

    fn rewrite(&self, value: &str, regex: &str, replacement: &str) -> String {
        let replacement = self.quote(&replacement.replace('$', "\\"));
        self.call("regexp_replace", &[value, &self.regex(regex), &replacement, "'g'"])
    }

    fn extract(&self, value: &str, regex: &str, index: i16) -> String {
        self.at_match("regexp_substr", value, regex, index, "")
    }

    fn capture(&self, value: &str, regex: &str) -> Option<String> {
        Some(format!("(regexp_match({value}, {}))[1]", self.regex(regex)))
    }

    fn choose(&self, index: &str, names: &[String]) -> String {
        let names = names.iter().map(|name| self.quote(name)).join(", ");
        format!("(ARRAY[{names}])[{}]", integer(index))
    }

    fn builtin(&self, builtin: Builtin, arguments: &[&str]) -> Option<String> {
        let (first, second) = (arguments[0], arguments.get(1).copied().unwrap_or_default());
        Some(match builtin {
            Builtin::Divide => format!("(({first} + {WIDE_ZERO}) / nullif({second}, 0))"),
            Builtin::Whole(mode) => {
                format!("{}(round({}, {GUARD_DECIMALS}))", rounding(mode), numeric(first))
            }
            Builtin::Settle => first.into(),
            Builtin::Absolute => self.call("abs", &[first]),
            Builtin::Magnitude => self.magnitude(first),
            Builtin::PowerOfTen => format!("power(10 + {WIDE_ZERO}, {})", numeric(first)),
            Builtin::CommonDivisor => self.call("gcd", &[&numeric(first), &numeric(second)]),
            Builtin::Length => numeric(&self.length(first)),
            Builtin::Days | Builtin::Year | Builtin::Month | Builtin::Day => {
                date::builtin(self, builtin, arguments)?
            }
            Builtin::List => format!("ARRAY[{}]", arguments.join(", ")),
            Builtin::Chunks(size) => self.all_matches(first, &format!("(?s).{{1,{size}}}")),
            Builtin::Tidy => {
                let trimmed = self.map(first, &|item| Some(text::trim(self, item)))?;
                self.filter(&trimmed, &|item| Some(format!("{item} <> ''")))?
            }
            Builtin::Distinct => self.query(first, &|source, item, at| {
                Some(format!("SELECT {item} FROM {source} GROUP BY {item} ORDER BY min({at})"))
            })?,
            Builtin::Reverse => self.query(first, &|source, item, at| {
                Some(format!("SELECT {item} FROM {source} ORDER BY {at} DESC"))
            })?,
            Builtin::Summary(summary) => self.summary(first, summary)?,
            Builtin::Join => self.call("array_to_string", arguments),
            Builtin::FromBase(_) | Builtin::InBase(_) | Builtin::Series | Builtin::SortBy => {
                return None;
            }
        })
    }

    fn constant(&self, constant: Decimal) -> String {
        format!("({}::numeric)", constant.normalize())
    }

    fn read_number(&self, value: &str, reader: ReadNumber) -> String {
        numeric(&number::append(self, &number::read(self, value, reader), "0"))
    }

    fn write_number(&self, number: &str, format: &NumberFormat) -> Option<String> {
        let value = self.bind(&numeric(number));
        let decimals = integer(&format!("14 - {}", self.magnitude(&value)));
        self.write_rounded(&format!("round({value}, {decimals})"), format)
    }

    fn write_rounded(&self, number: &str, format: &NumberFormat) -> Option<String> {
        number::write_computed(self, format!("CAST({number} + 0.0 AS text)"), format)
    }

    fn matches(&self, value: &str, pattern: &Pattern) -> Option<String> {
        match pattern {
            Pattern::Field(delimiter) if delimiter.is_empty() => None,
            Pattern::Field(delimiter) => {
                Some(self.call("regexp_split_to_array", &[value, &self.regex(&escape(delimiter))]))
            }
            _ => Some(self.all_matches(value, &format!("({})", self.pattern_regex(pattern)?))),
        }
    }

    fn map(&self, list: &str, body: Body) -> Option<String> {
        let changed = self.query(list, &|source, item, at| {
            Some(format!("SELECT {} FROM {source} ORDER BY {at}", self.scope(&|| body(item))?))
        })?;
        Some(
            self.with(&changed, &|own| {
                self.when(&format!("array_position({own}, NULL) IS NULL"), own)
            }),
        )
    }

    fn filter(&self, list: &str, test: Body) -> Option<String> {
        self.query(list, &|source, item, at| {
            let test = self.scope(&|| test(item))?;
            Some(format!("SELECT {item} FROM {source} WHERE {test} ORDER BY {at}"))
        })
    }
}
