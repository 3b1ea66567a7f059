//! The English words that only ask, and say nothing of what is wanted.

use itertools::Itertools;

/// Questions are full of these. Documentation is not, so they would seem to say a lot.
const ASKING: [&str; 10] = ["can", "do", "does", "how", "i", "me", "my", "way", "what", "why"];
/// A query with one of these wants an explanation more often than a call.
const WONDERING: [&str; 9] =
    ["why", "what", "does", "is", "are", "when", "should", "difference", "my"];

/// In lower case, and without the punctuation around it.
pub fn plain(word: &str) -> String {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    word.trim_end_matches("'s").to_lowercase()
}

pub fn unless_blank(rest: String, whole: &str) -> String {
    if rest.trim().is_empty() { whole.into() } else { rest }
}

/// It stays whole if it holds nothing else.
pub fn without_asking(text: &str) -> String {
    let says = |word: &&str| !ASKING.iter().any(|own| own.eq_ignore_ascii_case(word));
    unless_blank(text.split(' ').filter(says).join(" "), text)
}

pub fn is_question(text: &str) -> bool {
    text.split(' ').any(|word| WONDERING.contains(&&plain(word)[..]))
}
