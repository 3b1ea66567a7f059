//! Splitting text and identifiers into words, in any script.

use rust_stemmers::{Algorithm, Stemmer};

/// A run in a script without spaces is cut after so many characters.
const MAX_RUN: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Spaced,
    Han,
    Hiragana,
    Katakana,
    /// Thai, Lao, Burmese and Khmer.
    SouthEastAsian,
}

fn script(c: char) -> Script {
    match c {
        '\u{e01}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17d3}' => {
            Script::SouthEastAsian
        }
        '\u{3041}'..='\u{309a}' => Script::Hiragana,
        '\u{30a1}'..='\u{30fa}' | 'ー' | '\u{ff66}'..='\u{ff9f}' => Script::Katakana,
        '々' | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}' => Script::Han,
        _ => Script::Spaced,
    }
}

/// Whether this is a run that may hold several words.
pub fn is_unspaced(word: &str) -> bool {
    word.starts_with(|c| script(c) != Script::Spaced)
}

fn is_accent(c: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&c)
}

/// The runs of letters and digits, cut at camelCase humps, after digits and where the script changes.
/// Prose is cut like code, since documentation and questions both quote identifiers.
pub fn split(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| !c.is_alphanumeric() && !is_accent(c) && script(c) == Script::Spaced;
    text.split(is_gap).flat_map(|mut run| {
        std::iter::from_fn(move || {
            let (word, rest) = run.split_at(first_word_len(run));
            run = rest;
            (!word.is_empty()).then_some(word)
        })
    })
}

fn first_word_len(run: &str) -> usize {
    for (length, (before, (at, c))) in (1..).zip(run.chars().zip(run.char_indices().skip(1))) {
        let rest = &run[at + c.len_utf8()..];
        // `XMLParser` is two words, but `URLs` is one.
        let ends_acronym = rest.starts_with(char::is_lowercase) && rest != "s";
        let hump = c.is_uppercase() && (!before.is_uppercase() || ends_acronym);
        let is_full = length == MAX_RUN && script(c) != Script::Spaced;
        if hump
            || before.is_numeric() && c.is_alphabetic()
            || script(c) != script(before)
            || is_full
        {
            return at;
        }
    }
    run.len()
}

/// Of a word in lower case. The script picks the language.
pub fn stem(word: &str) -> String {
    let language = match word.chars().next() {
        Some('\u{370}'..='\u{3ff}') => Algorithm::Greek,
        Some('\u{400}'..='\u{4ff}') => Algorithm::Russian,
        _ => Algorithm::English,
    };
    Stemmer::create(language).stem(word).into_owned()
}
