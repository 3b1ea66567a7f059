//! Text steps. An operator with a recipe needs no case here.

use itertools::Itertools;

use super::{Code, checked};
use crate::fill::{
    export::ExportError,
    language::{
        Op,
        operators::{dictionary::Dictionary, keywords::Keywords},
        pattern::class::Class,
        recipe::Edit,
        regex::any_of,
    },
};

/// Checks each step, so that a target which repeats its values stops before the code explodes.
pub fn pipeline(code: &dyn Code, cell: &str, ops: &[Op]) -> Result<String, ExportError> {
    ops.iter().try_fold(cell.to_owned(), |value, op| checked(code, op, step(code, &value, op)))
}

pub fn step(code: &dyn Code, value: &str, op: &Op) -> Option<String> {
    let recipe = op.recipe();
    code.scope(&|| match op {
        Op::Substitute(own)
            if !code.reads_regex(own.regex.source()) || !is_portable(&own.replacement) =>
        {
            None
        }
        _ if !recipe.is_empty() => follow(code, value, &recipe),
        Op::Shorten(own) => Some(code.slice_characters(value, "1", &own.0.to_string())),
        Op::Keywords(own) => label(code, value, own),
        Op::Dictionary(own) => replace_words(code, value, own),
        Op::Translate(own) => replace_words(code, value, &own.dictionary()),
        _ => code.own_step(value, op),
    })
}

/// Engines differ on backslashes in a replacement, and on a `$` that names no group.
pub fn is_portable(replacement: &str) -> bool {
    let is_group = |rest: &str| {
        rest.starts_with(|c| ('1'..='9').contains(&c))
            && !rest[1..].starts_with(|c: char| c.is_ascii_digit())
    };
    !replacement.contains('\\') && replacement.split('$').skip(1).all(is_group)
}

pub fn follow(code: &dyn Code, value: &str, recipe: &[Edit]) -> Option<String> {
    recipe.iter().try_fold(value.to_owned(), |value, edit| match edit {
        Edit::Capture(regex) => Some(capture(code, &value, regex)),
        Edit::Rewrite(regex, replacement) => Some(code.rewrite(&value, regex, replacement)),
        Edit::Step(op) => step(code, &value, op),
    })
}

/// The first group of the first match. Not every engine can extract a group, but each can rewrite
/// the whole text to it, behind a mark that shows whether it matched.
pub fn capture(code: &dyn Code, value: &str, regex: &str) -> String {
    if let Some(own) = code.capture(value, regex) {
        return own;
    }
    let whole = match regex.strip_prefix("(?s)") {
        Some(regex) => format!("(?s)^.*?(?:{regex}).*"),
        None => format!("^(?s:.*?)(?:{regex})(?s:.*)"),
    };
    let marked = code.extract(&code.rewrite(value, &whole, "␁$1"), "(?s)^␁.*", 1);
    code.substitute(&marked, "␁", "")
}

pub fn has_match(code: &dyn Code, value: &str, regex: &str) -> String {
    format!("{} > 0", code.length(&code.or_else(&code.extract(value, regex, 1), &code.quote(""))))
}

/// Puts each word between ␂ and ␃, as `\b` knows only ASCII in some engines.
fn mark_words(code: &dyn Code, value: &str) -> Option<String> {
    Some(code.rewrite(value, &format!("({})", Class::Alphanum.regex()?), "␂$1␃"))
}

fn label(code: &dyn Code, value: &str, keywords: &Keywords) -> Option<String> {
    let marked = code.bind(&mark_words(code, value)?);
    keywords.0.iter().rev().fold(None, |rest, rule| {
        let holds = has_match(
            code,
            &marked,
            &format!("␂{}␃", any_of(rule.words.iter().map(String::as_str))),
        );
        let label = code.quote(&rule.label);
        Some(rest.map_or_else(
            || code.when(&holds, &label),
            |rest: String| code.either(&holds, &label, &rest),
        ))
    })
}

fn replace_words(code: &dyn Code, value: &str, dictionary: &Dictionary) -> Option<String> {
    let by_value = dictionary.0.iter().map(|(key, value)| (value, key.as_str())).into_group_map();
    let words = |keys: Vec<&str>| any_of(keys.into_iter().map(|key| key.trim_end_matches('.')));
    let mut text = mark_words(code, value)?;
    // Keys with a dot go first. What replaces a word is not marked, so it is not replaced again.
    for (is_dotted, (value, keys)) in
        [true, false].into_iter().cartesian_product(by_value.iter().sorted())
    {
        let keys = keys.iter().copied().filter(|key| key.ends_with('.') == is_dotted).collect_vec();
        if !keys.is_empty() {
            let regex = format!("␂{}␃{}", words(keys), if is_dotted { r"\." } else { "" });
            text = match value.contains(['$', '\\']) {
                true => code.substitute(&code.rewrite(&text, &regex, "␁"), "␁", value),
                false => code.rewrite(&text, &regex, value),
            };
        }
    }
    Some(code.rewrite(&text, "[␂␃]", ""))
}
