//! Titles, lists and categories.

use itertools::Itertools;

use super::{Value, dice::Dice, value, words::*};

pub fn phrase(dice: &mut Dice) -> Value {
    let count =
        dice.rule("words", &[1..=2, 1..=3, 1..=4, 2..=3, 2..=5, 2..=2, 3..=3].each_ref()).clone();
    let mut words = dice.words(&WORDS, count);
    let capitals = dice.rule("capitals", &[0, 1, 9, 9, 9]);
    words.iter_mut().take(capitals).for_each(|word| *word = capitalise(word));
    let link = dice.rule(
        "link",
        &[" ", " ", " ", " ", " ", " ", "_", "-", if capitals > 1 { "" } else { " " }],
    );
    let other = dice.rule("other link", &["-", "_", "", " ", ",", "."]);
    let (dot, end) = dice.rule("initials", &[("", ""), ("", ""), ("", ""), (".", "."), (" ", "")]);
    let initials = words.iter().map(|word| head(word, 1)).join(dot) + end;
    let last = words.len() - 1;
    value!(words.join(link);
        3.0 => words[0], 3.0 => words[last], 1.0 => words.get(1).map_or("", String::as_str),
        1.0 => words[1..].join(link), 1.0 => words[..last].join(link), 3.5 => initials.to_uppercase(),
        2.0 => words.join(other), 1.5 => words.join(other).to_lowercase(),
        0.7 => words.iter().map(|word| capitalise(word)).join(""),
        0.7 => capitalise(&words.join(" ").to_lowercase()), 0.5 => head(&words[0], 1),
    )
}

pub fn list(dice: &mut Dice) -> Value {
    let items = match dice.rule("items", &[0, 1, 2]) {
        0 => dice.words(&WORDS, 2..=5),
        1 => dice.words(&CITIES, 2..=4),
        _ => (0..dice.range(2..=5)).map(|_| dice.digits(1..=3)).collect(),
    };
    let [link, other] =
        ["link", "other"].map(|name| dice.rule(name, &[", ", ",", ";", "; ", "|", "/", " - "]));
    value!(items.join(link);
        3.0 => items[0], 2.0 => items[1], 3.0 => items[items.len() - 1], 3.0 => items.join(other),
        1.0 => items[1..].join(link),
    )
}

/// One of a few values, which people recode.
pub fn category(dice: &mut Dice) -> Value {
    let at = dice.range(0..=dice.rule("kinds", &[1, 1, 2]));
    let [text, other] = ["text", "other"].map(|name| dice.rule((name, at), &WORDS));
    value!(capitalise(text); 1.0 => at, 1.0 => capitalise(other), 1.0 => head(text, 1).to_uppercase())
}
