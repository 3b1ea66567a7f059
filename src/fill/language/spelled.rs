//! The features of text that a program holds in full, such as a constant.

use crate::fill::{
    costs::{Feature as F, Features},
    text::{caseless_kind, runs},
};

/// The cost of text that a program spells out. Digits are seldom meant as constants.
pub fn spelled_out(text: &str) -> Features {
    let mut features = Features::none();
    for run in runs(text).into_iter().map(|range| &text[range]) {
        let (each_run, each_character) = match run.chars().next().map(caseless_kind) {
            Some('9') if run.bytes().all(|b| b == b'0') => (F::SpelledZeros, F::SpelledZero),
            Some('9') => (F::SpelledNumber, F::SpelledDigit),
            Some('a') => (F::SpelledWord, F::SpelledLetter),
            _ => (F::SpelledMarks, F::SpelledMark),
        };
        features.add(each_run, true);
        features.add(each_character, run.chars().count());
    }
    features
}

/// Of the values of a mapping. Whether it has learned anything shows in the rows that it serves, so
/// its values need not be paid for in full.
pub fn mapped_value(text: &str) -> Features {
    const SHARE: f32 = 0.4;
    spelled_out(text).scaled(SHARE)
}
