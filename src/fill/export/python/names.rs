//! Python names for columns.

/// Keywords, and the names that short code uses or binds.
const TAKEN: &str = "and as assert async await break class continue def del elif else except \
    finally for from global if import in is lambda nonlocal not or pass raise return try while with \
    yield re row frame pd pl datetime timedelta format isinstance len list map str word fill \
    transform read_time part moment number";
const MAX_LENGTH: usize = 24;

/// A distinct name in snake case for each header.
pub fn of_headers(prefix: &str, headers: &[&str]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for header in headers {
        let lower = header.to_ascii_lowercase();
        let words =
            lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let words = words.collect::<Vec<_>>().join("_");
        let is_fit = words.starts_with(|c: char| c.is_ascii_alphabetic())
            && words.len() <= MAX_LENGTH
            && !words.starts_with("fill_");
        let mut stem = format!("{prefix}{}", if is_fit { &words } else { "text" });
        if TAKEN.split(' ').any(|name| name == stem.trim_end_matches(|c: char| c.is_ascii_digit()))
        {
            stem += "_text";
        }
        let mut name = stem.clone();
        for count in 2.. {
            if !names.contains(&name) {
                break;
            }
            name = format!("{stem}_{count}");
        }
        names.push(name);
    }
    names
}

pub fn of_inputs(inputs: &[String]) -> Vec<String> {
    of_headers("", &inputs.iter().map(String::as_str).collect::<Vec<_>>())
}
