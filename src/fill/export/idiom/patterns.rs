//! Short regular expressions that every engine reads alike, and the texts on which they do.

use std::rc::Rc;

use ::regex::Regex;

use super::step::{Miss, sure};
use crate::fill::{
    export::{lower::steps::is_portable, python::translate},
    language::{
        pattern::{Pattern, class::Class, pick},
        regex,
    },
};

/// The language's own expressions as people write them, with no care for combining marks.
const PLAINER: [(&str, &str); 12] = [
    (r"\p{M}*", ""),
    (r"\p{M}", ""),
    (r"\p{L}[\p{L}]*", r"\p{L}+"),
    (r"\p{Lu}[\p{Lu}]*", r"\p{Lu}+"),
    (r"\p{Ll}[\p{Ll}]*", r"\p{Ll}+"),
    (r"[\p{L}0-9][\p{L}0-9]*", r"[\p{L}0-9]+"),
    ("[^0-9]", r"\D"),
    ("[0-9]", r"\d"),
    (r"\x{9}", r"\t"),
    (r"\x{a}", r"\n"),
    (r"\x{d}", r"\r"),
    (r"\z", "$"),
];

/// Anything before the first match, and anything after it.
const ANY_LEAD: &str = "^.*?";
const ANY_TAIL: &str = ".*";

/// `None` if it uses what some engine lacks. A spelling that means something else is no danger,
/// since each is checked on the rows.
pub fn plainer(source: &str) -> Option<String> {
    let source = source.strip_prefix("(?s)").unwrap_or(source);
    let plain = PLAINER.iter().fold(source.to_owned(), |text, (from, to)| text.replace(from, to));
    let mut escapes = plain.split(r"\\").flat_map(|part| part.split('\\').skip(1));
    let is_shared = |rest: &str| {
        rest.starts_with(|c: char| c.is_ascii_punctuation() || "dDsSwWbtnrp".contains(c))
    };
    let has_flags = plain.replace("(?:", "").replace("(?i:", "").contains("(?");
    let is_known = escapes.all(is_shared) && !has_flags && !plain.contains(char::is_control);
    (is_known && translate(&plain).is_some()).then_some(plain)
}

pub fn has_group(source: &str) -> bool {
    regex::compiled(source).is_some_and(|regex| regex.captures_len() > 1)
}

/// The expression, if the text has no character that its classes take in only some engines.
pub fn ready(source: &str, text: &str) -> Result<Rc<Regex>, Miss> {
    let uses = |codes: &[&str]| codes.iter().any(|code| source.contains(code));
    for c in text.chars().filter(|c| !matches!(c, ' '..='~')) {
        let is_break = matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
        let is_odd_space = (c.is_whitespace() || c.is_control()) && !"\t\n\r".contains(c);
        sure(!is_break || !source.replace(r"\.", "").replace("[.,]", "").contains(['.', '$']))?;
        sure(!is_odd_space || !uses(&[r"\s", r"\S"]))?;
        sure(!c.is_numeric() || !uses(&[r"\d", r"\D"]))?;
        sure(c.is_ascii() || !uses(&[r"\b", r"\w", r"\W", "(?i"]))?;
    }
    regex::compiled(source).ok_or(Miss::Unsure)
}

pub fn extract(source: &str, text: &str, index: i16) -> Result<String, Miss> {
    let regex = ready(source, text)?;
    let group = regex.captures_len() - 1;
    sure(group <= 1)?;
    let matches: Vec<_> = regex.find_iter(text).collect();
    sure(index == 1 || matches.iter().all(|found| !found.is_empty()))?;
    let found = pick(&matches, index).ok_or(Miss::Fails)?;
    let part = |text: &str, start: usize| {
        let part = regex.captures_at(text, start).and_then(|groups| groups.get(group));
        part.map(|part| part.as_str().to_owned()).ok_or(Miss::Unsure)
    };
    let value = part(text, found.start())?;
    // Calc takes a group by rewriting the match alone.
    sure(group == 0 || rewrite(source, found.as_str(), "$1").is_ok_and(|own| own == value))?;
    Ok(value)
}

pub fn join_all(source: &str, text: &str, separator: &str) -> Result<String, Miss> {
    let regex = ready(source, text)?;
    let matches: Vec<_> = regex.find_iter(text).map(|found| found.as_str()).collect();
    sure(regex.captures_len() == 1 && !matches.is_empty() && !matches.contains(&""))?;
    Ok(matches.join(separator))
}

pub fn rewrite(source: &str, text: &str, replacement: &str) -> Result<String, Miss> {
    let regex = ready(source, text)?;
    let is_missing = |group: usize| replacement.contains(&format!("${group}"));
    sure(is_portable(replacement) && !(regex.captures_len()..=9).any(is_missing))?;
    sure(regex.find_iter(text).all(|found| !found.is_empty()))?;
    regex::rewrite(source, text, replacement).ok_or(Miss::Unsure)
}

/// The part of a text that a match marks.
#[derive(Clone, Copy, PartialEq)]
pub enum Cut {
    Match,
    From,
    After,
    Before,
    Through,
}

/// A pattern of the language as a short expression.
pub struct Plain {
    pub regex: String,
    /// One character at which no match starts.
    pub other: Option<String>,
    /// Whether two matches never touch.
    is_run: bool,
    is_text: bool,
}

fn repeated(regex: &str, count: u16) -> String {
    match count {
        0 => String::new(),
        1 => regex.into(),
        _ => format!("(?:{regex}){{{count}}}"),
    }
}

impl Plain {
    pub fn new(pattern: &Pattern) -> Option<Self> {
        use Class::*;
        let (other, is_run) = match pattern {
            Pattern::Class(class) => {
                let other = match class {
                    Number | Decimal | Digit => r"\D",
                    Word | Name => r"[^\p{L}]",
                    AllCaps | PropCase | Capital => r"[^\p{Lu}]",
                    Lower => r"[^\p{Ll}]",
                    Alphanum | Char => r"[^\p{L}0-9]",
                    Chunk => r"\s",
                    Hump => return None,
                };
                (Some(other.to_owned()), !matches!(class, Digit | Char | Capital | PropCase))
            }
            Pattern::Text(text) if text.chars().count() == 1 => {
                (Some(format!("[^{}]", regex::escape(text))), false)
            }
            _ => (None, false),
        };
        let regex = match pattern {
            Pattern::Class(Chunk) => r"\S+".into(),
            Pattern::Regex(own) if own.source().contains('|') => format!("(?:{})", own.source()),
            _ => pattern.regex()?,
        };
        Some(Self { regex, other, is_run, is_text: matches!(pattern, Pattern::Text(_)) })
    }

    /// Pairs of expressions for all that stands before a match, and all that stands after it.
    fn surroundings(&self, index: i16, cut: Cut) -> Vec<(String, String)> {
        let (regex, skipped) = (&self.regex, index.unsigned_abs().saturating_sub(1));
        let mut found = Vec::new();
        let needs_no_lead = index == 1 && !matches!(cut, Cut::Before | Cut::Through);
        if let Some(other) = self.other.as_ref().filter(|_| !needs_no_lead) {
            let gap = format!("{other}{}", if self.is_run { '+' } else { '*' });
            found.push(if index > 0 && self.is_text {
                let passed = repeated(&format!("{gap}{regex}"), skipped);
                (format!("^{passed}{other}*"), ANY_TAIL.into())
            } else if index > 0 {
                let passed = repeated(&format!("{regex}{gap}"), skipped);
                (format!("^{other}*{passed}"), ANY_TAIL.into())
            } else {
                let passed = repeated(&format!("{gap}{regex}"), skipped);
                (ANY_LEAD.into(), format!("{passed}{other}*$"))
            });
        }
        let is_delimited = self.is_text || self.other.is_some() || regex.starts_with(r"\b");
        match index {
            1 => found.push((ANY_LEAD.into(), ANY_TAIL.into())),
            _ if self.is_run => {}
            2.. => {
                let passed = repeated(&format!(".*?{regex}"), skipped);
                found.push((format!("^{passed}.*?"), ANY_TAIL.into()));
            }
            -1 => found.push((if is_delimited { ".*" } else { r".*\b" }.into(), ANY_TAIL.into())),
            _ => {}
        }
        found
    }

    /// Expressions whose first match, or its group, is that part of a text.
    pub fn cuts(&self, index: i16, cut: Cut) -> Vec<String> {
        let regex = self.regex.as_str();
        let join = |(lead, tail): (String, String)| {
            let outer_lead = if lead == ANY_LEAD { "" } else { &lead };
            let outer_tail = if tail == ANY_TAIL { "" } else { &tail };
            let (before, part, after) = match cut {
                Cut::Match => (outer_lead.to_owned(), regex.to_owned(), outer_tail.to_owned()),
                Cut::From => (outer_lead.into(), [regex, &tail].concat(), String::new()),
                Cut::After => ([outer_lead, regex].concat(), tail.clone(), String::new()),
                Cut::Before => (String::new(), lead.clone(), [regex, outer_tail].concat()),
                Cut::Through => (String::new(), [&lead, regex].concat(), outer_tail.into()),
            };
            match (before.as_str(), after.as_str(), part.strip_prefix('^')) {
                ("", "", _) => part.clone(),
                (_, _, Some(part)) => format!("^({part}){after}"),
                _ => format!("{before}({part}){after}"),
            }
        };
        self.surroundings(index, cut).into_iter().map(join).collect()
    }
}
