//! Views of a string that the whole of Fill shares: its characters, shape and skeleton.

use std::ops::Range;

use itertools::Itertools;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_segmentation::UnicodeSegmentation;

pub fn is_mark(c: char) -> bool {
    !c.is_ascii() && is_combining_mark(c)
}

pub fn is_alphanumeric(c: char) -> bool {
    c.is_ascii_digit() || c.is_alphabetic() || is_mark(c)
}

/// CR and LF together are one character.
pub fn has_one_byte_characters(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii() && byte != b'\r')
}

/// Where each character starts, then the end. A character is what a reader sees as one.
pub fn character_bounds(text: &str) -> Vec<usize> {
    if has_one_byte_characters(text) {
        return (0..=text.len()).collect();
    }
    text.grapheme_indices(true).map(|(at, _)| at).chain([text.len()]).collect()
}

/// `A` for a capital, `a` for any other letter, `9` for a digit; all else stands for itself.
pub fn kind(c: char) -> char {
    match c {
        '0'..='9' => '9',
        _ if c.is_uppercase() => 'A',
        _ if is_alphanumeric(c) => 'a',
        _ => c,
    }
}

/// As [`kind`], but blind to letter case.
pub fn caseless_kind(c: char) -> char {
    kind(c).to_ascii_lowercase()
}

/// `Ada, 1815` has the shape `Aa, 9`.
pub fn shape(text: &str) -> String {
    text.chars().filter(|&c| !is_mark(c)).map(kind).dedup().collect()
}

/// The runs of letters, of digits, and of each other character.
pub fn runs(text: &str) -> Vec<Range<usize>> {
    let starts = text.char_indices().dedup_by(|a, b| caseless_kind(a.1) == caseless_kind(b.1));
    starts.map(|(at, _)| at).chain([text.len()]).tuple_windows().map(|(a, b)| a..b).collect()
}

/// Where `part`, which is a slice of `text`, lies in it.
pub fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

/// The characters on either side of a place.
pub fn neighbours(text: &str, at: usize) -> (Option<char>, Option<char>) {
    (text[..at].chars().next_back(), text[at..].chars().next())
}

/// Whether a place lies inside a run of letters or of digits.
pub fn splits_run(text: &str, at: usize) -> bool {
    matches!(neighbours(text, at), (Some(a), Some(b))
        if is_alphanumeric(a) && caseless_kind(a) == caseless_kind(b) && !is_unspaced(a) && !is_unspaced(b))
}

/// Letters whose accent or ligature Unicode does not take apart.
#[rustfmt::skip]
pub const PLAIN_LETTERS: [(char, &str); 16] = [
    ('ß', "ss"), ('æ', "ae"), ('Æ', "AE"), ('œ', "oe"), ('Œ', "OE"), ('ø', "o"), ('Ø', "O"),
    ('ł', "l"), ('Ł', "L"), ('đ', "d"), ('Đ', "D"), ('ð', "d"), ('Ð', "D"), ('þ', "th"),
    ('Þ', "Th"), ('ı', "i"),
];

/// Drops the accents of U+0300 to U+036F only: other scripts' marks are part of their spelling.
pub fn unaccented(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for c in text.nfd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).nfc() {
        match PLAIN_LETTERS.iter().find(|(letter, _)| *letter == c) {
            Some((_, spelling)) => plain.push_str(spelling),
            None => plain.push(c),
        }
    }
    plain
}

/// Appends what no change of case, accents, spaces or punctuation can alter.
pub fn push_skeleton(c: char, skeleton: &mut String) {
    if c.is_ascii() {
        skeleton.extend(c.is_ascii_alphanumeric().then_some(c.to_ascii_lowercase()));
    } else if is_alphanumeric(c) {
        skeleton.push_str(&unaccented(c.encode_utf8(&mut [0; 4])).to_uppercase().to_lowercase());
    }
}

pub fn skeleton(text: &str) -> String {
    let mut skeleton = String::with_capacity(text.len());
    text.chars().for_each(|c| push_skeleton(c, &mut skeleton));
    skeleton
}

/// Coarser than [`shape`]: blind to case, and to whether three words or more follow each other.
/// Beyond ASCII every digit is `9` and every sign is `¤`, so that it holds nothing of the text.
pub fn outline(text: &str) -> String {
    let mut outline = String::new();
    let anonymous = |c: char| match caseless_kind(c) {
        kind if kind.is_ascii() => kind,
        _ if c.is_numeric() => '9',
        _ if c.is_whitespace() => ' ',
        _ => '¤',
    };
    for kind in text.chars().map(anonymous).dedup() {
        if kind == 'a' && outline.ends_with("a a a ") {
            outline.pop();
        } else {
            outline.push(kind);
        }
    }
    outline
}

/// Of a script that puts no spaces between its words: Thai, Lao, Burmese, Khmer, kana and Chinese.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}')
}

/// The same on every machine and in every release, so it may be saved.
pub fn fingerprint(text: &str) -> u32 {
    crc32fast::hash(text.as_bytes())
}
