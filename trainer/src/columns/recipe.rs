//! What a person asks of a table: some of its values' wants, with constants between.

use itertools::Itertools;
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use super::{
    Table,
    dice::Dice,
    table::Row,
    words::{DOMAINS, EXTENSIONS, LABELS, WORDS, capitalise},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Case {
    Kept,
    Upper,
    Lower,
    Proper,
}

/// One want of one field.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    field: usize,
    want: usize,
    case: Case,
}

pub enum Part {
    Piece(Piece),
    Text(String),
}

impl Row {
    /// `None` where a piece does not apply.
    pub fn write(&self, recipe: &[Part]) -> Option<String> {
        let write = |part: &Part| match part {
            Part::Text(text) => Some(text.clone()),
            Part::Piece(Piece { field, want, case }) => {
                let text = &self.values[*field].wants[*want].1;
                (!text.is_empty()).then(|| match case {
                    Case::Kept => text.clone(),
                    Case::Upper => text.to_uppercase(),
                    Case::Lower => text.to_lowercase(),
                    Case::Proper => text
                        .to_lowercase()
                        .split_inclusive(|c: char| !c.is_alphabetic())
                        .map(capitalise)
                        .collect(),
                })
            }
        };
        recipe.iter().map(write).collect()
    }
}

/// Text for before and after the whole.
fn frame(dice: &mut Dice) -> (String, String) {
    let none = String::new;
    match dice.range(0..=39) {
        0 | 1 => (
            dice.pick(&["#", "$", "+", "@", "-", "Dr. ", "Dear ", "ID-", "No. ", " "]).into(),
            none(),
        ),
        2 | 3 => {
            (none(), dice.pick(&[".", ",", ";", ":", "!", "%", ")", "]", "/", "*", " "]).into())
        }
        4 => dice
            .pick(&["()", "[]", "\"\"", "''", "<>"])
            .chars()
            .map(String::from)
            .collect_tuple()
            .expect("a pair"),
        5 => (capitalise(dice.pick(&LABELS)) + dice.pick(&[": ", " ", "_", "="]), none()),
        6 => (
            none(),
            match dice.range(0..=2) {
                0 => format!(".{}", dice.pick(&EXTENSIONS)),
                1 => format!("@{}.{}", dice.pick(&WORDS), dice.pick(&DOMAINS)),
                _ => format!(" {}", dice.pick(&WORDS)),
            },
        ),
        _ => (none(), none()),
    }
}

impl Table {
    /// A want that applies to at least half of the rows.
    pub fn piece(&self, rng: &mut StdRng) -> Piece {
        let (fields, is_alone) =
            (self.rows[0].values.len(), self.rows[0].cells == [&*self.rows[0].values[0].text]);
        let field = rng.random_range(0..fields);
        let cases = [(Case::Kept, 84), (Case::Upper, 6), (Case::Lower, 5), (Case::Proper, 5)];
        let case = cases.choose_weighted(rng, |case| case.1).expect("weights are positive").0;
        let wants = &self.rows[0].values[field].wants;
        let weight = |&want: &usize| {
            let filled = self.rows.iter().filter(|row| !row.values[field].wants[want].1.is_empty());
            match want {
                // The value itself is wanted where it must be cut out or changed.
                0 if !is_alone || case != Case::Kept => 16.0,
                _ if 2 * filled.count() < self.rows.len() => 0.0,
                _ => wants[want].0,
            }
        };
        let want = *(0..wants.len())
            .collect_vec()
            .choose_weighted(rng, weight)
            .expect("the whole applies");
        Piece { field, want, case }
    }

    /// Made of the pieces that `piece` gives.
    pub fn recipe(
        &self,
        rng: &mut StdRng,
        mut piece: impl FnMut(&mut StdRng) -> Piece,
    ) -> Vec<Part> {
        const LINKS: [&str; 16] =
            [" ", " ", " ", " ", ", ", ", ", "-", "-", "", "_", "/", ":", ".", " - ", ",", " to "];
        let (fields, first) = (self.rows[0].values.len(), piece(rng));
        let mut pieces = vec![first];
        if self.is_parallel && rng.random_bool(0.6) {
            pieces = (0..fields).map(|field| Piece { field, ..first }).collect();
        } else if rng.random_bool(
            [0.12, 0.35, 0.85][usize::from(fields > 1) + usize::from(self.rows[0].cells.len() > 1)],
        ) {
            pieces.extend((0..rng.random_range(1..=fields.clamp(1, 3))).map(|_| piece(rng)));
        }
        let dice = &mut Dice { column: rng.random(), rng };
        let (before, after) = frame(dice);
        let mut recipe = vec![Part::Text(before)];
        for (at, piece) in pieces.into_iter().unique().enumerate() {
            let link = dice.rule(if dice.has("even", 0.7) { 0 } else { at }, &LINKS);
            recipe.extend([Part::Text(if at > 0 { link } else { "" }.into()), Part::Piece(piece)]);
        }
        recipe.push(Part::Text(after));
        recipe.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
        recipe
    }
}
