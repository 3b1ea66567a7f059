//! Sets of kinds of character.

use crate::fill::text::kind;

/// Kinds of character, a bit for each. Saved programs hold these, so the bits may not change.
pub type Kinds = u32;

pub const SMALL: Kinds = 1;
pub const CAPITAL: Kinds = 1 << 1;
pub const DIGIT: Kinds = 1 << 2;
pub const LETTERS: Kinds = SMALL | CAPITAL;
/// Stands beside the first and the last character of a text.
pub const EDGE: Kinds = 1 << 3;
const OTHER_MARK: Kinds = 1 << 4;
const MARKS: &[u8; 27] = b" .,:;-_/\\()[]{}<>\"'@#$%&+=|";

pub fn bit(c: char) -> Kinds {
    match kind(c) {
        'a' => SMALL,
        'A' => CAPITAL,
        '9' => DIGIT,
        _ => MARKS
            .iter()
            .position(|&mark| char::from(mark) == c)
            .map_or(OTHER_MARK, |at| OTHER_MARK << (at + 1)),
    }
}

pub fn kinds(text: &str) -> Kinds {
    text.chars().map(bit).fold(0, |kinds, bit| kinds | bit)
}
