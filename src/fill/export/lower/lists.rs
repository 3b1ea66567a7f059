//! The operations on lists.

use super::{
    Builtin, Code,
    numbers::plain,
    steps::{capture, has_match, step},
};
use crate::fill::language::{
    operators::to_case::ToCase,
    pattern::Pattern,
    term::{
        arrange::{Arrange, LONGEST_RANGE, RANGE},
        split::Split,
        summary::Summary,
    },
};

pub fn split(code: &dyn Code, value: &str, own: &Split) -> Option<String> {
    match own {
        Split::At(delimiter) => code
            .builtin(Builtin::Tidy, &[&code.matches(value, &Pattern::Field(delimiter.clone()))?]),
        Split::Matches(pattern) => code.matches(value, pattern),
        Split::Chunks(size) => code.builtin(Builtin::Chunks(*size), &[value]),
    }
}

/// Each item becomes its numbers with a mark between them, and the whole is split again there.
fn expand_ranges(code: &dyn Code, list: &str) -> Option<String> {
    let mark = code.quote("␄");
    let expanded = |item: &str| {
        let [first, last] = RANGE.map(|end| plain(code, &capture(code, item, end)));
        let is_short = code
            .all(&[format!("{first} <= {last}"), format!("{last} - {first} < {LONGEST_RANGE}")]);
        let numbers = code.builtin(Builtin::Series, &[&first, &code.when(&is_short, &last)])?;
        Some(code.either(
            &has_match(code, item, RANGE[0]),
            &code.builtin(Builtin::Join, &[&numbers, &mark])?,
            item,
        ))
    };
    let joined = code.builtin(Builtin::Join, &[&code.map(list, &expanded)?, &mark])?;
    code.filter(&code.matches(&joined, &Pattern::Field("␄".into()))?, &|item| {
        Some(format!("{} > 0", code.length(item)))
    })
}

pub fn arrange(code: &dyn Code, list: &str, own: Arrange) -> Option<String> {
    let sort_by = |key: super::Body| {
        let list = code.bind(list);
        code.builtin(Builtin::SortBy, &[&code.map(&list, key)?, &list])
    };
    match own {
        Arrange::Distinct => code.builtin(Builtin::Distinct, &[list]),
        Arrange::Sort => sort_by(&|item| step(code, item, &ToCase::Lower.into())),
        Arrange::SortByNumber => sort_by(&|item| Some(plain(code, item))),
        Arrange::Reverse => code.builtin(Builtin::Reverse, &[list]),
        Arrange::ExpandRanges => expand_ranges(code, list),
    }
}

pub fn summary(code: &dyn Code, list: &str, own: Summary) -> Option<String> {
    if own == Summary::Count {
        return code.builtin(Builtin::Summary(own), &[list]);
    }
    let result =
        code.builtin(Builtin::Summary(own), &[&code.map(list, &|item| Some(plain(code, item)))?])?;
    if own == Summary::Sum { code.builtin(Builtin::Settle, &[&result]) } else { Some(result) }
}
