//! Patterns as regular expressions that RE2, PCRE2 and ICU read alike. So none looks around, and
//! none is possessive.

use itertools::Itertools;

use crate::fill::{
    language::{class::Class, pattern::Pattern, shape::Part},
    text::is_alphanumeric,
};

/// Unicode's white space, to stand inside brackets.
pub const SPACES: &str = r"\t-\r\x{85}\p{Z}";
pub const PROP_CASE: &str = r"\p{Lu}\p{M}*\p{Ll}[\p{Ll}\p{M}]*";
pub const ALL_CAPS: &str = r"\p{Lu}[\p{Lu}\p{M}]*";
const WORD: &str = r"\p{L}[\p{L}\p{M}]*";
const NO_CAPITALS: &str = r"[\p{Ll}\p{Lo}\p{Lm}][\p{Ll}\p{Lo}\p{Lm}\p{M}]*";

pub fn escape(text: &str) -> String {
    let escaped = |c: char| match c {
        _ if r"\.+*?()|[]{}^$".contains(c) => format!("\\{c}"),
        _ if c.is_control() => format!("\\x{{{:x}}}", u32::from(c)),
        _ => c.to_string(),
    };
    text.chars().map(escaped).collect()
}

/// The caller says how to match an acronym, which ends before the next word's capital.
pub fn hump(acronym: &str) -> String {
    format!("[0-9]+|{PROP_CASE}|{acronym}|{NO_CAPITALS}")
}

/// It has no groups. Fields and humps are left to each dialect.
pub fn pattern(pattern: &Pattern) -> Option<String> {
    match pattern {
        Pattern::Class(kind) => class(*kind),
        Pattern::Text(text) => (!text.is_empty()).then(|| escape(text)),
        Pattern::Field(_) => None,
        Pattern::Shape(parts) => shape(&parts.0),
    }
}

fn class(class: Class) -> Option<String> {
    Some(match class {
        Class::Number => "[0-9]+".into(),
        Class::Word => WORD.into(),
        Class::Alphanum => r"[\p{L}0-9][\p{L}\p{M}0-9]*".into(),
        Class::AllCaps => ALL_CAPS.into(),
        Class::PropCase => PROP_CASE.into(),
        Class::Lower => r"\p{Ll}[\p{Ll}\p{M}]*".into(),
        Class::Digit => "[0-9]".into(),
        Class::Char => r"[\p{L}0-9]\p{M}*".into(),
        Class::Decimal => "[0-9]+(?:[.,][0-9]+)*".into(),
        Class::Chunk => format!(r"[^{SPACES}\p{{M}}][^{SPACES}]*"),
        Class::Name => format!(r"{WORD}(?:['’\-]{WORD})*"),
        Class::Hump => return None,
        Class::Capital => r"\p{Lu}\p{M}*".into(),
    })
}

/// Whether a regular expression could match by giving the end of a run to the part after it.
fn gives_back(part: &Part, next: &Part) -> bool {
    match (part, next) {
        (Part::Run(_), Part::Text(text)) => text.starts_with(is_alphanumeric),
        (Part::Run(Class::Number), Part::Run(Class::Word) | Part::Capitals(_))
        | (Part::Run(Class::Word), Part::Run(Class::Number) | Part::Digits(_)) => false,
        (Part::Run(_), _) => true,
        _ => false,
    }
}

fn shape(parts: &[Part]) -> Option<String> {
    if parts.iter().tuple_windows().any(|(part, next)| gives_back(part, next)) {
        return None;
    }
    let edge = |part: &Part| {
        if matches!(part, Part::Digits(_) | Part::Capitals(_)) { r"\b" } else { "" }
    };
    let piece = |part: &Part| match part {
        Part::Text(text) if !text.is_empty() => Some(escape(text)),
        Part::Run(kind @ (Class::Number | Class::Word)) => class(*kind),
        Part::Digits(count @ 1..) => Some(format!("[0-9]{{{count}}}")),
        Part::Capitals(count @ 1..) => Some(format!("[A-Z]{{{count}}}")),
        _ => None,
    };
    let pieces = parts.iter().map(piece).collect::<Option<String>>()?;
    Some(format!("{}{pieces}{}", edge(parts.first()?), edge(parts.last()?)))
}
