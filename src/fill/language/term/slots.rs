//! Lines up the numbers or words of several outputs.

use itertools::Itertools;

/// Of an output's numbers or words, only so many are looked at.
pub const MAX_SLOTS: usize = 6;

/// Lines up the things that each text holds: all the first ones, all the second ones, and so on,
/// and from the end too where the texts hold different numbers of them.
pub fn slots<T: Clone>(found: &[Vec<T>]) -> Vec<Vec<T>> {
    let count = found.iter().map(Vec::len).min().unwrap_or(0).min(MAX_SLOTS);
    let forward = (0..count).map(|at| found.iter().map(|own| own[at].clone()).collect());
    let backward =
        (1..=count).map(|at| found.iter().map(|own| own[own.len() - at].clone()).collect());
    let is_even = found.iter().map(Vec::len).all_equal();
    forward.chain(backward.filter(|_| !is_even)).collect()
}

/// The runs of ASCII letters and digits in each text, lined up.
pub fn word_slots<'a>(texts: &[&'a str]) -> Vec<Vec<&'a str>> {
    let words = |text: &&'a str| {
        text.split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect_vec()
    };
    slots(&texts.iter().map(words).collect_vec())
}
