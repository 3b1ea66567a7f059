//! A regular expression in the words of Python's `re`.

/// General categories stay as `\p{…}` inside brackets, where the module's `compiled` spells them
/// out. `None` if it has something that `re` lacks, or reads otherwise.
pub fn translate(regex: &str) -> Option<String> {
    let (mut translated, mut rest, mut is_in_brackets) = (String::new(), regex, false);
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match c {
            '\\' => rest = escape(rest, is_in_brackets, &mut translated)?,
            '[' | '&' | '~' | '-' if is_in_brackets && (c == '[' || rest.starts_with(c)) => {
                return None;
            }
            '$' if !is_in_brackets => translated.push_str(r"\Z"),
            '(' if !is_in_brackets && rest.starts_with('?') => {
                let flags = &rest[1..rest.find([':', ')', '<'])?];
                let is_late = rest[1 + flags.len()..].starts_with(')') && !translated.is_empty();
                if is_late
                    || !flags.chars().all(|flag| "isP".contains(flag))
                    || rest.starts_with("?<")
                {
                    return None;
                }
                translated.push(c);
            }
            _ => {
                is_in_brackets = c == '[' || is_in_brackets && c != ']';
                translated.push(c);
            }
        }
    }
    Some(translated)
}

/// Translates what follows a backslash, and gives the rest.
fn escape<'a>(text: &'a str, is_in_brackets: bool, translated: &mut String) -> Option<&'a str> {
    let c = text.chars().next()?;
    let rest = &text[c.len_utf8()..];
    let braced = rest.strip_prefix('{').and_then(|inside| inside.split_once('}'));
    let is_category =
        |name: &str| name.len() <= 2 && name.starts_with(['L', 'M', 'N', 'P', 'S', 'Z']);
    let (own, rest) = match (c, braced) {
        ('x', Some((code, rest))) => (format!(r"\U{code:0>8}"), rest),
        ('p', Some((name, rest))) if is_category(name) && is_in_brackets => {
            (format!(r"\p{{{name}}}"), rest)
        }
        ('p', Some((name, rest))) if is_category(name) => (format!(r"[\p{{{name}}}]"), rest),
        ('P', Some((name, rest))) if is_category(name) && !is_in_brackets => {
            (format!(r"[^\p{{{name}}}]"), rest)
        }
        ('p' | 'P' | '<' | '>', _) | ('u' | 'U', Some(_)) => return None,
        ('z', _) => (r"\Z".into(), rest),
        _ => (format!("\\{c}"), rest),
    };
    translated.push_str(&own);
    Some(rest)
}
