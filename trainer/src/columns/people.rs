//! Names, and the ways to reach a person.

use itertools::Itertools;

use super::{Value, dice::Dice, value, words::*};

pub fn name(dice: &mut Dice) -> Value {
    let (first, mut last) = (dice.word(&FIRST_NAMES), dice.word(&LAST_NAMES));
    if dice.sometimes("double-barrelled", 0.1) {
        last = format!("{last}-{}", dice.word(&LAST_NAMES));
    } else if dice.sometimes("awkward", 0.1) {
        last = dice.pick(&AWKWARD_NAMES).into();
    }
    let mut optional = |part: &str, share: f64, texts: &[&str]| {
        let is_there = dice.has((part, "always"), share / 2.0) || dice.sometimes(part, share);
        if is_there { dice.pick(texts).to_owned() } else { String::new() }
    };
    let title = optional("title", 0.14, &["Mr.", "Ms.", "Mrs.", "Dr.", "Prof.", "Miss", "Sir"]);
    let suffix = optional("suffix", 0.08, &["Jr.", "Sr.", "III", "PhD", "MD", "Esq."]);
    let mut middle = optional("middle", 0.25, &FIRST_NAMES);
    if !middle.is_empty() && dice.has("middle initial", 0.5) {
        middle = head(&middle, 1) + dice.rule("its dot", &[".", ".", ""]);
    }
    let spaced = |parts: &[&str]| parts.iter().filter(|part| !part.is_empty()).join(" ");
    let text = if dice.has("last first", 0.15) {
        spaced(&[&format!("{last},"), &first, &middle])
    } else {
        let comma = if suffix.is_empty() { "" } else { dice.rule("comma", &[",", ""]) };
        spaced(&[&title, &first, &middle, &format!("{last}{comma}"), &suffix])
    };
    let (f, l, count) = (head(&first, 1), head(&last, 1), dice.rule("letters", &[2, 3, 3, 4, 5]));
    let (dot, end) = dice
        .rule("initials", &[("", ""), ("", ""), (".", "."), (".", "."), (" ", ""), (". ", ".")]);
    let link = dice.rule("link", &[".", "_", "", "-"]);
    let all = [&f, &head(&middle, 1), &l].into_iter().filter(|letter| !letter.is_empty()).join(dot);
    value!(text;
        5.0 => first, 6.0 => last, 1.0 => middle, 0.7 => title, 0.7 => suffix, 1.5 => f, 1.5 => l,
        2.0 => format!("{f}{dot}{l}{end}"), 1.5 => all + end,
        2.0 => format!("{last}, {first}"), 1.5 => format!("{first} {last}"),
        0.7 => format!("{last} {first}"), 1.5 => format!("{f}. {last}"),
        1.5 => format!("{last}, {f}."), 0.8 => format!("{first} {l}."),
        1.0 => format!("{f}{link}{last}").to_lowercase(),
        1.0 => format!("{first}{link}{last}").to_lowercase(),
        1.0 => head(&first, count), 1.0 => head(&last, count),
    )
}

/// One part of a name, as in a column of its own.
pub fn given_name(dice: &mut Dice) -> Value {
    let name = dice.word(dice.rule("list", &[&FIRST_NAMES, &LAST_NAMES]));
    value!(name; 2.5 => head(&name, 1), 1.0 => head(&name, 1) + ".")
}

pub fn email(dice: &mut Dice) -> Value {
    let [first, last] = [&FIRST_NAMES, &LAST_NAMES].map(|list| dice.word(list).to_lowercase());
    let user = match dice.mostly("user", 0.4, &[0, 0, 1, 2, 3, 4]) {
        0 => format!("{first}.{last}"),
        1 => format!("{first}_{last}"),
        2 => head(&first, 1) + &last,
        3 => format!("{first}{}", dice.digits(1..=4)),
        _ => first.clone(),
    };
    let (host, ending) = (dice.word(&WORDS), dice.pick(&DOMAINS));
    let [first, last] =
        [first, last].map(|part| if user.contains(['.', '_']) { part } else { String::new() });
    value!(format!("{user}@{host}.{ending}");
        4.0 => user, 4.0 => format!("{host}.{ending}"), 2.0 => host, 1.0 => ending, 1.0 => first,
        1.0 => last, 1.5 => [&first, &last].map(|part| capitalise(part)).join(" ").trim(),
    )
}

pub fn phone(dice: &mut Dice) -> Value {
    const LAYOUTS: [&str; 9] =
        ["a-b-c", "a-b-c", "(a) b-c", "(a) b-c", "(a) b c", "a.b.c", "a b c", "(a)b-c", "abc"];
    let masks = dice.rule(
        "groups",
        &[
            ["199", "999", "9999"],
            ["199", "999", "9999"],
            ["199", "199", "9999"],
            ["19", "9999", "9999"],
            ["199", "999", "999"],
        ],
    );
    let [area, exchange, line] = masks.map(|mask| dice.mask(mask));
    let write =
        |layout: &str| layout.replace('a', &area).replace('b', &exchange).replace('c', &line);
    let country = if dice.has("country", 0.15) { dice.digits(1..=3) } else { String::new() };
    let mut text = write(dice.mostly("layout", 0.35, &LAYOUTS));
    if !country.is_empty() {
        text = format!("+{country} {text}");
    }
    value!(text;
        3.0 => area, 1.5 => exchange, 2.0 => line, 2.0 => country, 1.5 => write("abc"),
        1.0 => write("b-c"), 4.0 => write(dice.rule("wanted", &LAYOUTS)),
        1.5 => write(dice.usual("layout", &LAYOUTS)),
    )
}

pub fn address(dice: &mut Dice) -> Value {
    let road = match dice.sometimes("numbered", 0.3) {
        true => dice.digits(1..=2) + "th",
        false => {
            dice.words(&LAST_NAMES, 1..=if dice.has("long roads", 0.5) { 2 } else { 1 }).join(" ")
        }
    };
    let side =
        if dice.sometimes("side", 0.3) { dice.pick(&[" N", " SW", " NE", " East"]) } else { "" };
    let (number, road) = (dice.digits(1..=4), format!("{road} {}{side}", dice.pick(&STREETS)));
    let (city, state) = (dice.word(&CITIES), dice.mask("AA"));
    let postcode = dice
        .mask(dice.rule("postcode", &["99999", "99999", "99999", "9999", "A9A 9A9", "99999-9999"]));
    let (street, comma) =
        (format!("{number} {road}"), dice.rule("comma", &[", ", ", ", ",", "; "]));
    let place = format!("{city}{comma}{state}");
    let text = match dice.rule("layout", &[0, 0, 1, 2, 3, 4]) {
        0 => format!("{street}{comma}{place} {postcode}"),
        1 => format!("{street}{comma}{place}{comma}{postcode}"),
        2 => format!("{street}{comma}{city}"),
        3 => format!("{place} {postcode}"),
        _ => street.clone(),
    };
    let held = |part: &str| if text.contains(part) { part.to_owned() } else { String::new() };
    value!(text;
        2.0 => held(&number), 2.0 => held(&road), 3.0 => held(&street), 4.0 => held(&city),
        3.0 => held(&state), 3.0 => held(&postcode), 1.0 => held(&place),
    )
}
