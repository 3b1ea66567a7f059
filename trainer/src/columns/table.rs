//! Lays values out as rows: alone, in columns, several to a cell, or inside a sentence.

use itertools::Itertools;
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use super::{KINDS, Kind, Value, dice::Dice, words::*};

pub struct Row {
    pub cells: Vec<String>,
    /// One for each field.
    pub(super) values: Vec<Value>,
}

pub struct Table {
    pub rows: Vec<Row>,
    /// Whether all its fields are of one kind, as hours and minutes are.
    pub(super) is_parallel: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Alone,
    Columns,
    Joined,
    Sentence,
}

/// Adds what is wanted of any text, first of all the text itself, and mistypes its case.
fn field(kind: Kind, dice: &mut Dice) -> Value {
    let Value { text, mut wants } = kind(dice);
    let is_worded = text.contains(|c: char| c.is_alphabetic());
    let count = dice.rule("characters", &[1, 2, 2, 3, 3, 4, 4, 5, 6]);
    let cut = if is_worded { 0.5 } else { 0.15 };
    let whole = [(1.0, text.clone()), (cut, head(&text, count)), (0.6 * cut, tail(&text, count))];
    wants.splice(..0, whole);
    let recase = match dice.rule("case", &Vec::from_iter(0..25)) {
        0 | 1 => str::to_lowercase,
        2 => str::to_uppercase,
        _ => return Value { text, wants },
    };
    wants.iter_mut().for_each(|(_, want)| *want = recase(want));
    Value { text: recase(&text), wants }
}

fn joined(values: &[Value], dice: &mut Dice) -> String {
    const LINKS: [&str; 14] =
        [",", ",", ", ", ", ", " ", " ", " ", " - ", ";", "; ", "|", " | ", ": ", "_"];
    let (is_labelled, is_even) = (dice.has("labelled", 0.2), dice.has("even", 0.6));
    let mut cell = String::new();
    for (at, Value { text, .. }) in values.iter().enumerate() {
        let brackets = (!is_labelled && dice.has(("bracketed", at), 0.12)).then(|| {
            dice.rule(
                ("brackets", at),
                &[("(", ")"), ("(", ")"), ("[", "]"), ("<", ">"), ("\"", "\"")],
            )
        });
        if at > 0 {
            cell += if brackets.is_some() {
                " "
            } else {
                dice.rule(("link", if is_even { 0 } else { at }), &LINKS)
            };
            if dice.has(("aligned", at), 0.04) {
                cell += &" ".repeat(dice.range(0..=6));
            }
        }
        if is_labelled {
            cell.extend([
                dice.rule(("label", at), &LABELS),
                dice.rule("equals", &["=", ": ", ":", " "]),
            ]);
        }
        let (open, close) = brackets.unwrap_or_default();
        cell.extend([open, text, close]);
    }
    cell
}

fn sentence(text: &str, dice: &mut Dice) -> String {
    let list = dice.rule("words", &[&FILLER, &FILLER, &WORDS]);
    let (before, after) = dice.rule("room", &[(3, 3), (6, 4), (4, 0), (0, 4)]);
    let words =
        [dice.words(list, before.min(1)..=before), vec![text.into()], dice.words(list, 0..=after)];
    words.concat().join(" ")
}

/// One value, as people leave it.
fn alone(text: &str, dice: &mut Dice) -> String {
    if dice.has("padded", 0.03) {
        let [before, after] = [3, 3].map(|most| " ".repeat(dice.range(0..=most)));
        return format!("{before}{text}{after}");
    }
    if dice.has("framed", 0.06) {
        let label = format!("{}: %", capitalise(dice.rule("label", &LABELS)));
        return dice
            .rule("frame", &["(%)", "[%]", "\"%\"", "#%", "%.", "%*", "{%}", &label])
            .replace('%', text);
    }
    text.into()
}

impl Table {
    pub fn new(rng: &mut StdRng, rows: usize) -> Self {
        use Layout::*;
        let layouts = [(Alone, 61), (Columns, 13), (Joined, 19), (Sentence, 7)];
        let layout =
            layouts.choose_weighted(rng, |layout| layout.1).expect("weights are positive").0;
        let count = if matches!(layout, Alone | Sentence) {
            1
        } else {
            *[2, 2, 2, 3, 3, 4].choose(rng).expect("not empty")
        };
        let mut kind = || {
            (
                KINDS.choose_weighted(rng, |kind| kind.1).expect("weights are positive").0,
                rng.random(),
            )
        };
        let mut kinds: Vec<(Kind, u64)> = (0..count).map(|_| kind()).collect();
        let (is_parallel, column) = (count > 1 && rng.random_bool(0.25), rng.random());
        if is_parallel {
            kinds = vec![kinds[0]; count.min(3)];
        }
        let row = |_| {
            let values = kinds
                .iter()
                .map(|&(kind, column)| field(kind, &mut Dice { rng, column }))
                .collect_vec();
            let dice = &mut Dice { rng, column };
            let cells = match layout {
                Alone => vec![alone(&values[0].text, dice)],
                Columns => values.iter().map(|value| value.text.clone()).collect(),
                Joined => vec![joined(&values, dice)],
                Sentence => vec![sentence(&values[0].text, dice)],
            };
            Row { cells, values }
        };
        Self { rows: (0..rows).map(row).collect(), is_parallel }
    }
}
