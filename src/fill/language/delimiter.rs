//! The delimiters that the network has names for: the paper's, and a few more.

#[rustfmt::skip]
pub const DELIMITERS: [(&str, &str); 22] = [
    (" ", "Space"), ("-", "Dash"), ("&", "Ampersand"), (",", "Comma"), (".", "Dot"),
    ("?", "Question"), ("!", "Bang"), ("@", "At"), ("(", "LeftParen"), (")", "RightParen"),
    ("[", "LeftBracket"), ("]", "RightBracket"), ("%", "Percent"), ("{", "LeftBrace"),
    ("}", "RightBrace"), ("/", "Slash"), (":", "Colon"), (";", "Semicolon"), ("$", "Dollar"),
    ("#", "Hash"), ("\"", "Quote"), ("'", "Apostrophe"),
];

#[rustfmt::skip]
const ADDED_DELIMITERS: [(&str, &str); 14] = [
    ("", "Nothing"), ("_", "Underscore"), ("|", "Bar"), ("\\", "Backslash"), ("=", "Equals"),
    ("+", "Plus"), ("<", "Less"), (">", "Greater"), ("*", "Star"), (", ", "CommaSpace"),
    (". ", "DotSpace"), (": ", "ColonSpace"), ("; ", "SemicolonSpace"), (" - ", "SpacedDash"),
];

pub fn named_delimiters() -> impl Iterator<Item = &'static str> + Clone {
    DELIMITERS.into_iter().chain(ADDED_DELIMITERS).map(|(text, _)| text)
}

/// The network's name for a delimiter. Any other text gets a placeholder.
pub fn delimiter_name(text: &str) -> &'static str {
    let mut named = DELIMITERS.iter().chain(&ADDED_DELIMITERS);
    named.find(|(delimiter, _)| *delimiter == text).map_or("Other", |(_, name)| name)
}
