//! Where attention ought to be. Training draws it there, and the card says how much of it is.

use std::{iter::repeat_n, ops::Range};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::encoding::{MAX_CHARACTERS, characters};
use crate::fill::{
    Program,
    language::program::{Expr, cell},
};

/// Some of the characters that the network reads of a string, a bit for each.
pub type Places = u128;

/// For one token and one example. Where there are no places, attention may be anywhere.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Gaze {
    /// What the token's piece reads of the input.
    pub read: Places,
    /// What it writes of the output.
    pub written: Places,
}

fn places(range: Range<usize>) -> Places {
    range.take_while(|&at| at < MAX_CHARACTERS).fold(0, |all, at| all | 1 << at)
}

/// In the cells as the network reads them, with a tab after each.
fn read_by(expr: &Expr, row: &[String]) -> Places {
    let mut all = 0;
    for reading in expr.readings() {
        let text = cell(row, reading.column);
        let before: usize =
            row.iter().take(reading.column).map(|own| own.chars().count() + 1).sum();
        let place = |byte: usize| before + text[..byte].chars().count();
        for bytes in reading.places(text) {
            all |= places(place(bytes.start)..place(bytes.end));
        }
    }
    all
}

/// For each token of a program without conditions, on a row to which it applies.
pub fn gazes(program: &Program, row: &[String]) -> Vec<Gaze> {
    let (mut all, mut end) = (Vec::new(), 0);
    for expr in program.expressions() {
        let start = end;
        end += expr.value(row).map_or(0, |value| value.chars().count());
        if expr.is_constant() {
            let own = |at: usize| Gaze { read: 0, written: places(at..at + 1) };
            all.extend((start..end).flat_map(|at| [own(at), Gaze::default()]));
        } else {
            let is_own = expr.own_value(row).is_some_and(|value| !value.is_empty());
            let read = if is_own { read_by(expr, row) } else { 0 };
            all.extend(repeat_n(Gaze { read, written: places(start..end) }, expr.tokens().len()));
            all.push(Gaze::default());
        }
    }
    all
}

/// For each character of an output, where it may have been copied from: the places in the longest
/// stretches that the two strings share, whatever the case. One character alone must be an initial.
pub fn alignment(row: &[String], output: &String) -> Vec<Places> {
    let lower = |cells| characters(cells).iter().map(char::to_ascii_lowercase).collect_vec();
    let (input, output) = (lower(row), lower(std::slice::from_ref(output)));
    let is_initial =
        |at: usize| input[at].is_alphanumeric() && (at == 0 || !input[at - 1].is_alphanumeric());
    let stretch = |from: usize, to: usize| {
        let ahead = input[from..].iter().zip(&output[to..]).take_while(|(a, b)| a == b).count();
        let before = input[..from].iter().rev().zip(output[..to].iter().rev());
        if ahead == 0 { 0 } else { ahead + before.take_while(|(a, b)| a == b).count() }
    };
    let sources = |to: usize| {
        let all = (0..input.len()).map(|from| (from, stretch(from, to)));
        let telling = all.filter(|&(from, length)| length > 1 || length == 1 && is_initial(from));
        let longest = telling.max_set_by_key(|&(_, length)| length);
        longest.into_iter().fold(0, |all, (from, _)| all | places(from..from + 1))
    };
    (0..output.len()).map(sources).collect()
}
