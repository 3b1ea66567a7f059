//! Picks out the fixed definitions and the imports that some Python code needs.

use std::collections::BTreeSet;

use itertools::Itertools;

/// A definition refers only to those before it.
const FILES: [&str; 5] = [
    include_str!("cells.py"),
    include_str!("patterns.py"),
    include_str!("numerals.py"),
    include_str!("dates.py"),
    include_str!("computing.py"),
];

const MODULES: [&str; 10] = [
    "datetime",
    "decimal",
    "functools",
    "html.entities",
    "itertools",
    "math",
    "re",
    "statistics",
    "unicodedata",
    "urllib.parse",
];
const MEMBERS: [(&str, &[&str]); 3] = [
    ("collections.abc", &["Callable", "Mapping", "Sequence"]),
    ("decimal", &["Decimal"]),
    ("typing", &["NamedTuple", "NoReturn", "TypeVar"]),
];

/// The names in `code`, less attributes and whatever stands in strings and comments.
fn names(code: &str) -> Vec<&str> {
    let is_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let (mut found, mut chars) = (Vec::new(), code.char_indices().peekable());
    while let Some((start, first)) = chars.next() {
        if first == '"' {
            while let Some((_, c)) = chars.next().filter(|&(_, c)| c != '"') {
                chars.next_if(|_| c == '\\');
            }
        } else if first == '#' {
            while chars.next_if(|&(_, c)| c != '\n').is_some() {}
        } else if is_name(first) {
            while chars.next_if(|&(_, c)| is_name(c)).is_some() {}
            let end = chars.peek().map_or(code.len(), |&(at, _)| at);
            if !code[..start].ends_with('.') {
                found.push(&code[start..end]);
            }
        }
    }
    found
}

/// A module, or a member of one.
pub type Import = (&'static str, Option<&'static str>);

/// The definitions that must stand before `code` in its module, and the imports for all of it.
pub fn needed_by(code: &str) -> (Vec<String>, Vec<Import>) {
    let files = FILES.map(|file| file.replace("\r\n", "\n"));
    // A file's first block is its docstring and imports.
    let definitions = files.iter().flat_map(|file| file.split("\n\n\n").skip(1)).collect_vec();
    let (mut used, mut kept) = (BTreeSet::from_iter(names(code)), Vec::new());
    for definition in definitions.into_iter().rev() {
        let mentioned = names(definition);
        let own =
            mentioned.iter().copied().find(|name| !["def", "class", "functools"].contains(name));
        if own.is_some_and(|name| used.contains(name)) {
            used.extend(mentioned);
            kept.push(definition.trim());
        }
    }
    let modules =
        MODULES.into_iter().filter(|module| module.split('.').any(|part| used.contains(part)));
    let mut imports = modules.map(|module| (module, None)).collect_vec();
    for (module, members) in MEMBERS {
        let members = members.iter().filter(|&member| used.contains(member));
        imports.extend(members.map(|&member| (module, Some(member))));
    }
    (kept.into_iter().rev().map(String::from).collect(), imports)
}
