//! Identifiers, paths and web addresses.

use itertools::Itertools;

use super::{Value, dice::Dice, value, words::*};

/// Groups of letters and digits, such as an order number.
pub fn code(dice: &mut Dice) -> Value {
    let link = dice.rule("link", &["-", "-", "-", " ", " ", "_", "/", ".", ":", ""]);
    let group = |at: usize| {
        let kind = match link {
            "" => ["A", "9"][at % 2],
            _ => dice.rule(("kind", at), &["A", "A", "9", "9", "9", "X", "X", "a"]),
        };
        let mut length = dice.rule(("length", at), &[1, 2, 2, 3, 3, 3, 4, 4, 5, 6]);
        if dice.has(("ragged", at), 0.25) {
            length += dice.range(0..=2);
        }
        if dice.has(("fixed", at), 0.12) {
            dice.rule(("text", at), &LABELS).to_uppercase()
        } else {
            dice.mask(&kind.repeat(length))
        }
    };
    let mut groups = (0..7).map(group).collect_vec();
    let count = dice.rule("groups", &[2, 2, 2, 3, 3, 3, 4, 5, 6]);
    groups.truncate(count + usize::from(dice.sometimes("one more", 0.1)));
    let (text, last) = (groups.join(link), groups.len() - 1);
    let other = dice.rule("other link", &["", "", "-", " ", "_", "/", "."]);
    let at = dice.rule("group", &[0, 1, 2, 3, 4, 5]) % count;
    value!(text;
        3.0 => groups[0], 3.0 => groups[last], 5.0 => groups[at], 1.0 => groups[..last].join(link),
        1.0 => groups[1..].join(link), 0.7 => groups[at..count.min(at + 2)].join(link),
        2.0 => groups.join(other), 0.5 => text.matches(|c: char| c.is_ascii_digit()).join(""),
    )
}

/// An unbroken run of digits, such as an account number.
pub fn serial(dice: &mut Dice) -> Value {
    let sizes = dice.rule(
        "sizes",
        &[
            [2, 2, 2],
            [3, 3, 3],
            [3, 3, 4],
            [4, 2, 2],
            [2, 3, 4],
            [3, 2, 4],
            [4, 4, 4],
            [2, 4, 3],
            [1, 3, 3],
        ],
    );
    let groups = sizes.map(|size| dice.mask(&"9".repeat(size)));
    let (text, link) = (groups.concat(), dice.rule("link", &["-", "-", " ", ".", "/"]));
    value!(text;
        5.0 => groups.join(link), 1.5 => groups[0], 1.0 => groups[1], 3.0 => groups[2],
        1.0 => format!("{}{link}{}{}", groups[0], groups[1], groups[2]),
        1.0 => dice.rule("stars", &["***", "XXX-", "..."]).to_owned() + &groups[2],
    )
}

pub fn version(dice: &mut Dice) -> Value {
    let count = dice.rule("parts", &[2, 3, 3, 4, 4]) + usize::from(dice.sometimes("one more", 0.2));
    let parts = (0..count).map(|_| dice.digits(1..=dice.rule("digits", &[1, 2, 3]))).collect_vec();
    let (number, product) = (parts.join("."), capitalise(&dice.word(&WORDS)));
    let layout = dice.rule("layout", &["#", "#", "v#", "@/#", "@ #", "@-#", "@ v#"]);
    value!(layout.replace('#', &number).replace('@', &product);
        4.0 => number, 2.0 => parts[0], 1.0 => parts[1], 1.5 => parts[count - 1],
        1.5 => parts[..2].join("."), 1.0 => parts[..count - 1].join("."),
        2.0 => if layout.contains('@') { &product } else { "" },
    )
}

pub fn path(dice: &mut Dice) -> Value {
    let (root, slash) =
        dice.rule("system", &[("/", "/"), ("", "/"), ("C:\\", "\\"), ("", "\\"), ("./", "/")]);
    let depth = dice.rule("depth", &[1..=3, 1..=4, 2..=2, 1..=1].each_ref()).clone();
    let mut folders = dice.words(&WORDS, depth);
    if dice.has("capitals", 0.4) {
        folders = folders.iter().map(|folder| capitalise(folder)).collect();
    }
    let mut stem = dice.words(&WORDS, 1..=2).join(dice.rule("link", &["_", "-", " ", "", "."]));
    if dice.sometimes("numbered", 0.4) {
        stem += &dice.digits(1..=4);
    }
    let (extension, folder) = (dice.pick(&EXTENSIONS), format!("{root}{}", folders.join(slash)));
    let file = format!("{stem}.{extension}");
    if dice.has("bare", 0.2) {
        return value!(file; 4.0 => stem, 4.0 => extension, 1.0 => format!(".{extension}"));
    }
    value!(format!("{folder}{slash}{file}");
        4.0 => file, 3.0 => stem, 2.5 => extension, 2.0 => folder, 1.5 => format!("{folder}{slash}"),
        1.0 => folders[0], 1.5 => folders[folders.len() - 1], 0.7 => format!("{folder}{slash}{stem}"),
    )
}

pub fn url(dice: &mut Dice) -> Value {
    let scheme = dice.mostly("scheme", 0.5, &["https", "https", "http", "ftp"]);
    let (name, ending) = (dice.word(&WORDS), dice.pick(&DOMAINS));
    let host =
        format!("{}{name}.{ending}", dice.mostly("prefix", 0.2, &["www.", "www.", "", "app."]));
    let (pages, id) = (dice.words(&WORDS, 1..=2), dice.digits(1..=5));
    let query = dice.has("query", 0.3).then(|| format!("?{}={id}", dice.rule("key", &LABELS)));
    let base = format!("{scheme}://{host}/{}", pages.join("/"));
    value!(format!("{base}{}", query.as_deref().unwrap_or(""));
        4.0 => host, 1.5 => name, 1.0 => scheme, 1.0 => ending, 2.0 => pages[pages.len() - 1],
        1.0 => format!("{scheme}://{host}"), 1.0 => pages.join("/"),
        3.0 => if query.is_some() { &id } else { "" }, 1.0 => base,
    )
}
