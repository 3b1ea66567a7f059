//! The parts of a name in code, and the ways in which people type it.

use itertools::Itertools;

/// Of a name such as `pathlib.Path.read_text`, only so many parts from the end may be typed alone.
const MAX_PARTS: usize = 6;
pub const SEPARATORS: [char; 4] = ['.', ':', '/', '#'];

/// A signature, less its parameters.
pub fn name(signature: &str) -> &str {
    signature.split('(').next().filter(|name| !name.is_empty()).unwrap_or(signature).trim()
}

/// The module or class, which may be empty, and the last part.
pub fn owner_and_name(name: &str) -> (&str, &str) {
    let (owner, last) = name.rsplit_once(SEPARATORS).unwrap_or(("", name));
    (owner.trim_end_matches(SEPARATORS).trim_end_matches(".prototype"), last)
}

/// What `read_text`, `readText` and `Read text` have in common. An operator stays as it is.
pub fn fold(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    Some(String::from_iter(letters)).filter(|own| !own.is_empty()).unwrap_or_else(|| name.into())
}

/// Its last parts, and its last with any one other, as in `Array.map` for `Array.prototype.map`.
pub fn spellings(name: &str) -> Vec<String> {
    let parts = name.rsplit(SEPARATORS).filter(|part| !part.is_empty());
    let parts = parts.take(MAX_PARTS).map(fold).collect_vec();
    let ends = (0..parts.len()).map(|at| parts[..=at].iter().rev().join(""));
    let pairs = parts.iter().skip(2).map(|owner| format!("{owner}{}", parts[0]));
    ends.chain(pairs).chain([fold(name)]).collect()
}

/// As `df` does `DataFrame`: the same first letter, and the others in order.
pub fn abbreviates(short: &str, long: &str) -> bool {
    let (short, long) = (fold(short), fold(long));
    let mut letters = long.chars();
    short.chars().next() == long.chars().next() && short.chars().all(|c| letters.contains(&c))
}
