//! A regular expression in the words of PostgreSQL.

use crate::fill::export::classes::spell;

/// Letters are those of the database's locale.
fn members(category: &str) -> Option<String> {
    let members = match category {
        "L" => "[:alpha:]",
        "Lu" => "[:upper:]",
        "Ll" => "[:lower:]",
        "M" => r"\u0300-\u036f",
        "Z" => r" \u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000",
        _ => return None,
    };
    Some(members.into())
}

/// `None` if it has something that PostgreSQL lacks. A lazy repeat would make all of it lazy.
pub fn translate(regex: &str) -> Option<String> {
    let (mut rest, dot) = match regex.strip_prefix("(?s)") {
        Some(rest) => (rest, "."),
        None => (regex, r"[^\n]"),
    };
    let (mut translated, mut is_in_brackets) = (String::new(), false);
    // For each open group, whether it ignores letter case.
    let mut groups = vec![false];
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        let is_caseless = *groups.last()?;
        match c {
            '\\' => rest = escape(rest, &mut translated)?,
            '[' if is_in_brackets || is_caseless => return None,
            _ if is_in_brackets || c == '[' => {
                is_in_brackets = c != ']';
                translated.push(c);
            }
            '(' => {
                groups.push(is_caseless || rest.starts_with("?i:"));
                let after = rest.strip_prefix("?i:").or(rest.strip_prefix("?:"));
                (after.is_some() || !rest.starts_with('?')).then_some(())?;
                translated += if after.is_some() { "(?:" } else { "(" };
                rest = after.unwrap_or(rest);
            }
            ')' => translated.extend(groups.pop().map(|_| c)),
            '*' | '+' | '?' | '}' if rest.starts_with('?') => return None,
            '.' => translated += dot,
            _ if is_caseless && c.is_alphabetic() => {
                let upper = c.to_uppercase().next().filter(|_| c.to_uppercase().len() == 1);
                translated += &format!("[{}{}]", c.to_lowercase().next()?, upper.unwrap_or(c));
            }
            _ => translated.push(c),
        }
    }
    spell(&translated, &members)
}

/// Translates what follows a backslash, and gives the rest.
fn escape<'a>(text: &'a str, translated: &mut String) -> Option<&'a str> {
    let c = text.chars().next()?;
    let rest = &text[c.len_utf8()..];
    let (own, rest) = match (c, rest.strip_prefix('{').and_then(|inside| inside.split_once('}'))) {
        ('x', Some((code, rest))) => (format!(r"\U{code:0>8}"), rest),
        ('p', Some((name, rest))) => (format!(r"\p{{{name}}}"), rest),
        ('z', _) => (r"\Z".into(), rest),
        ('b', _) => (r"\y".into(), rest),
        _ if c.is_ascii_alphanumeric() && !"dDsSwWtnr".contains(c) || "<>".contains(c) => {
            return None;
        }
        _ => (format!("\\{c}"), rest),
    };
    translated.push_str(&own);
    Some(rest)
}
