//! Regular expressions: a program's own, and those by which operators are defined.
//!
//! The operators' keep to what the `regex` crate, Python, RE2, PCRE2 and ICU read alike, so that
//! the exporters can print them. None looks around or refers back.

use std::{cell::RefCell, fmt, ops::Range, rc::Rc};

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::scanner::Scanner;

/// Unicode's white space, to stand inside brackets.
pub const SPACES: &str = r"\t-\r\x{85}\p{Z}";

const MAX_CACHED: usize = 256;
/// In bytes, of the source of a program's own.
const MAX_SOURCE: usize = 1_000;

thread_local! {
    static CACHE: RefCell<FxHashMap<String, Rc<regex::Regex>>> = RefCell::default();
}

/// `None` if it is malformed, or too large to run.
pub fn compiled(source: &str) -> Option<Rc<regex::Regex>> {
    CACHE.with_borrow_mut(|cache| {
        if let Some(known) = cache.get(source) {
            return Some(known.clone());
        }
        if cache.len() == MAX_CACHED {
            cache.clear();
        }
        let regex = Rc::new(regex::Regex::new(source).ok()?);
        cache.insert(source.into(), regex.clone());
        Some(regex)
    })
}

/// The matches that are not empty, left to right.
pub fn matches(source: &str, text: &str) -> Vec<Range<usize>> {
    let Some(regex) = compiled(source) else { return Vec::new() };
    regex.find_iter(text).map(|found| found.range()).filter(|range| !range.is_empty()).collect()
}

/// The first group of the first match.
pub fn capture<'a>(source: &str, text: &'a str) -> Option<&'a str> {
    Some(compiled(source)?.captures(text)?.get(1)?.as_str())
}

/// Replaces every match. `$1` to `$9` stand for groups, and any other `$` for itself.
pub fn rewrite(source: &str, text: &str, replacement: &str) -> Option<String> {
    let mut parts = replacement.split('$');
    let mut template = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        template += &match part.split_at_checked(1) {
            Some((group, rest)) if ("1"..="9").contains(&group) => format!("${{{group}}}{rest}"),
            _ => format!("$${part}"),
        };
    }
    Some(compiled(source)?.replace_all(text, template).into_owned())
}

pub fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        _ if r"\.+*?()|[]{}^$".contains(c) => format!("\\{c}"),
        _ if c.is_control() => format!("\\x{{{:x}}}", u32::from(c)),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}

/// Any of these texts, in any letter case. The longest is preferred.
pub fn any_of<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let longest_first = texts.into_iter().sorted_by_key(|text| std::cmp::Reverse(text.len()));
    format!("(?i:{})", longest_first.map(escape).join("|"))
}

/// A program's own. It compiles, and does not match the empty text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Regex(String);

impl TryFrom<String> for Regex {
    type Error = &'static str;

    fn try_from(source: String) -> Result<Self, Self::Error> {
        if source.len() > MAX_SOURCE {
            return Err("a regular expression of at most 1,000 bytes");
        }
        match compiled(&source) {
            None => Err("a well-formed regular expression, with no look-around or back-reference"),
            Some(regex) if regex.is_match("") => {
                Err("a regular expression that takes at least one character")
            }
            Some(_) => Ok(Self(source)),
        }
    }
}

impl Regex {
    pub fn source(&self) -> &str {
        &self.0
    }

    pub fn parse(text: &mut Scanner) -> Option<Self> {
        let mut problem = "a regular expression between slashes";
        let regex =
            text.attempt(|text| Self::try_from(text.slashed()?).map_err(|why| problem = why).ok());
        regex.or_else(|| text.expect(problem))
    }
}

/// Between slashes, with a backslash before each slash inside.
impl fmt::Display for Regex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (mut text, mut is_escaped) = (String::new(), false);
        for c in self.0.chars() {
            text.extend((c == '/' && !is_escaped).then_some('\\'));
            text.push(c);
            is_escaped = c == '\\' && !is_escaped;
        }
        write!(f, "/{text}/")
    }
}
