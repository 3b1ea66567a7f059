//! The ways in which people write each text operator, the most usual first.

use super::{
    patterns::{Cut, Plain},
    step::Step,
};
use crate::fill::language::{
    Op,
    operators::{
        get_span::{Anchor, Side},
        sub_str::SubStr,
        to_case::ToCase,
    },
    pattern::{Pattern, class::Class},
    recipe::Edit,
    regex::escape,
};

/// Steps to run one after another.
pub type Spelling = Vec<Step>;

/// Each of the first, followed by each of the second.
pub fn chained(firsts: &[Spelling], seconds: &[Spelling]) -> Vec<Spelling> {
    let mut chains = Vec::new();
    for first in firsts {
        chains.extend(seconds.iter().map(|second| [first.as_slice(), second].concat()));
    }
    chains
}

pub fn extract(regex: &str) -> Step {
    Step::Extract(regex.into(), 1)
}

pub fn replace(from: &str, to: &str) -> Step {
    Step::Replace(from.into(), to.into())
}

fn rewrite(regex: &str, replacement: &str) -> Step {
    Step::Rewrite(regex.into(), replacement.into())
}

pub fn of_op(op: &Op) -> Vec<Spelling> {
    let end_of =
        |pattern: &Pattern, index| Anchor { pattern: pattern.clone(), index, side: Side::End };
    match op {
        Op::GetToken(own) => take(&own.pattern, own.index),
        Op::GetSpan(own) => match (&own.from, &own.to) {
            (Some(from), Some(to)) => between(from, to),
            (Some(from), None) => starting(from, from.index),
            (None, Some(to)) => ending(to, to.index),
            (None, None) => vec![Vec::new()],
        },
        Op::GetUpto(own) => ending(&end_of(&own.0, 1), 1),
        Op::GetFrom(own) => starting(&end_of(&own.0, -1), -1),
        Op::SubStr(own) => characters(own),
        Op::Shorten(own) => vec![vec![Step::Left(own.0.into())]],
        Op::GetFirst(own) => {
            let count = own.count.into();
            chained(&each(&Pattern::Class(own.class), &[], ""), &[vec![Step::Left(count)]])
        }
        Op::GetAll(own) => each(&Pattern::Class(own.0), &[], " "),
        Op::Each(own) => each(&own.pattern, &own.body, &own.separator),
        Op::Lookup(own) if !own.0.is_empty() => {
            vec![vec![Step::Case(ToCase::Lower), Step::Lookup(own.0.clone())]]
        }
        Op::Trim(_) => vec![vec![Step::Trim], vec![rewrite(r"^\s+|\s+$", "")]],
        Op::Squeeze(_) => vec![vec![Step::Squeeze], vec![rewrite(r"\s+", " "), Step::Trim]],
        Op::Replace(own) => vec![vec![replace(&own.from, &own.to)]],
        Op::ToCase(ToCase::Proper) | Op::Headline(_) => {
            vec![vec![Step::Case(ToCase::Proper)], vec![Step::CapitalizeWords]]
        }
        Op::ToCase(case) => vec![vec![Step::Case(*case)]],
        Op::Pad(own) => vec![vec![Step::Pad(own.clone())]],
        _ => of_recipe(&op.recipe()),
    }
}

fn of_recipe(recipe: &[Edit]) -> Vec<Spelling> {
    /// A longer recipe would be no shorter than the general form.
    const MAX_EDITS: usize = 6;
    if !(1..=MAX_EDITS).contains(&recipe.len()) {
        return Vec::new();
    }
    recipe.iter().fold(vec![Vec::new()], |before, edit| match edit {
        Edit::Capture(regex) => chained(&before, &[vec![extract(regex)]]),
        Edit::Rewrite(regex, to) => chained(&before, &[vec![rewrite(regex, to)]]),
        Edit::Step(op) => chained(&before, &of_op(op)),
    })
}

fn cuts(pattern: &Pattern, index: i16, cut: Cut) -> Vec<Spelling> {
    let regexes = Plain::new(pattern).map(|plain| plain.cuts(index, cut)).unwrap_or_default();
    regexes.iter().map(|regex| vec![extract(regex)]).collect()
}

fn field(delimiter: &str, index: i16) -> Vec<Spelling> {
    let mut found = vec![vec![Step::Field(delimiter.into(), index)]];
    let (mark, skipped) = (escape(delimiter), index.unsigned_abs().saturating_sub(1));
    let is_single = delimiter.chars().count() == 1;
    let any = if is_single { format!("[^{mark}]*") } else { ".*?".into() };
    let regex = match (index, is_single) {
        (1, true) => format!("^{any}"),
        (-1, true) => format!("{any}$"),
        (2, true) => format!("{mark}({any})"),
        (3.., true) => format!("^(?:{any}{mark}){{{skipped}}}({any})"),
        (..=-2, true) => format!("({any})(?:{mark}{any}){{{skipped}}}$"),
        (1, false) => format!("^({any})(?:{mark}|$)"),
        (2.., false) => format!("^(?:{any}{mark}){{{skipped}}}({any})(?:{mark}|$)"),
        (-1, false) => format!("^(?:.*{mark})?(.*)"),
        _ => return found,
    };
    found.push(vec![extract(&regex)]);
    found
}

pub fn take(pattern: &Pattern, index: i16) -> Vec<Spelling> {
    let mut found = match pattern {
        Pattern::Field(delimiter) => return field(delimiter, index),
        Pattern::Class(Class::Name | Class::Chunk) => vec![vec![Step::Field(" ".into(), index)]],
        _ => Vec::new(),
    };
    found.extend(Plain::new(pattern).map(|plain| vec![Step::Extract(plain.regex, index)]));
    if index != 1 {
        found.extend(cuts(pattern, index, Cut::Match));
    }
    found
}

/// From a place to the end.
fn starting(anchor: &Anchor, index: i16) -> Vec<Spelling> {
    let is_included = anchor.side == Side::Start;
    let mut found = Vec::new();
    if let Pattern::Text(text) = &anchor.pattern {
        found.push(vec![Step::After(text.clone(), index)]);
        found[0].extend(is_included.then(|| Step::Around(text.clone(), String::new())));
    }
    found.extend(cuts(&anchor.pattern, index, if is_included { Cut::From } else { Cut::After }));
    found
}

/// From the start to a place.
fn ending(anchor: &Anchor, index: i16) -> Vec<Spelling> {
    let is_included = anchor.side == Side::End;
    let mut found = Vec::new();
    if let Pattern::Text(text) = &anchor.pattern {
        found.push(vec![Step::Before(text.clone(), index)]);
        found[0].extend(is_included.then(|| Step::Around(String::new(), text.clone())));
    }
    found.extend(cuts(
        &anchor.pattern,
        index,
        if is_included { Cut::Through } else { Cut::Before },
    ));
    found
}

/// One end is cut off and then the other, whose count must hold in what is left.
fn between(from: &Anchor, to: &Anchor) -> Vec<Spelling> {
    let mut found = Vec::new();
    if from.index > 0 {
        found.extend(chained(&ending(to, to.index), &starting(from, from.index)));
    }
    found.extend(chained(&starting(from, from.index), &ending(to, to.index.min(1))));
    found
}

fn characters(own: &SubStr) -> Vec<Spelling> {
    let [first, last] = [own.first, own.last].map(|place| usize::from(place.unsigned_abs()));
    let count = first.abs_diff(last) + 1;
    let (slice, regex) = match (own.first, own.last) {
        (1, 1..) => (vec![Step::Left(count)], format!("^.{{{count}}}")),
        (..=-1, -1) => (vec![Step::Right(count)], format!(".{{{count}}}$")),
        (2.., 1..) => {
            (vec![Step::Middle(first - 1, count)], format!("^.{{{}}}(.{{{count}}})", first - 1))
        }
        (1.., ..=-1) => (
            vec![Step::Inner(first - 1, last - 1)],
            format!("^.{{{}}}(.+).{{{}}}$", first - 1, last - 1),
        ),
        (..=-1, ..=-2) => (
            vec![Step::Right(first), Step::Left(count)],
            format!("(.{{{count}}}).{{{}}}$", last - 1),
        ),
        _ => return Vec::new(),
    };
    vec![slice, vec![extract(&regex.replace(".{0}", "").replace("{1}", ""))]]
}

pub fn each(pattern: &Pattern, body: &[Op], separator: &str) -> Vec<Spelling> {
    let spaced = |mut steps: Spelling| {
        steps.extend((separator != " ").then(|| replace(" ", separator)));
        steps
    };
    let plain = Plain::new(pattern);
    match (pattern, body, plain) {
        (Pattern::Field(delimiter), [], _) => vec![vec![replace(delimiter, separator)]],
        (Pattern::Field(delimiter), [Op::Trim(_)], _) => {
            vec![vec![rewrite(&format!(r"\s*{}\s*", escape(delimiter)), separator), Step::Trim]]
        }
        (_, [], Some(Plain { regex, other, .. })) => {
            let mut found = vec![vec![Step::JoinAll(regex, separator.into())]];
            found.extend(other.map(|other| match separator {
                "" => vec![rewrite(&format!("{other}+"), "")],
                _ => spaced(vec![rewrite(&format!("{other}+"), " "), Step::Trim]),
            }));
            found
        }
        (_, [Op::SubStr(SubStr { first: 1, last: 1 })], _) => vec![
            vec![Step::JoinAll(r"\b\w".into(), separator.into())],
            spaced(vec![rewrite(r"(\S)\S*", "$1")]),
        ],
        _ => Vec::new(),
    }
}
