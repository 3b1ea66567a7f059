//! Finds the members of an object in its text. Parsing it whole would reorder its keys and respell its numbers.

use std::{borrow::Cow, ops::Range};

use serde::de::{DeserializeOwned, IgnoredAny};
use showtell::table::Type;

/// These are not JSON, but Python writes them.
const NOT_NUMBERS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

pub struct Member {
    pub key: String,
    pub value: Range<usize>,
}

struct Scanner<'t> {
    text: &'t str,
    at: usize,
}

impl Scanner<'_> {
    fn skip_space(&mut self) {
        self.at = self.text.len() - self.text[self.at..].trim_ascii_start().len();
    }

    fn take(&mut self, sign: &str) -> bool {
        self.skip_space();
        let is_next = self.text[self.at..].starts_with(sign);
        self.at += if is_next { sign.len() } else { 0 };
        is_next
    }

    fn parse<T: DeserializeOwned>(&mut self) -> Option<T> {
        let mut values = serde_json::Deserializer::from_str(&self.text[self.at..]).into_iter();
        let value = values.next()?.ok()?;
        self.at += values.byte_offset();
        Some(value)
    }

    fn member(&mut self) -> Option<Member> {
        let key = self.parse()?;
        self.take(":").then(|| self.skip_space())?;
        let start = self.at;
        if !NOT_NUMBERS.iter().any(|word| self.take(word)) {
            self.parse::<IgnoredAny>()?;
        }
        Some(Member { key, value: start..self.at })
    }
}

/// None unless the text is one object.
pub fn members(text: &str) -> Option<Vec<Member>> {
    let (mut scanner, mut members) = (Scanner { text, at: 0 }, Vec::new());
    scanner.take(super::MARK);
    scanner.take("{").then_some(())?;
    while !scanner.take("}") {
        (members.is_empty() || scanner.take(",")).then_some(())?;
        members.push(scanner.member()?);
    }
    scanner.skip_space();
    (scanner.at == text.len()).then_some(members)
}

/// The text and type of a value. A list or an object is its JSON.
pub fn cell(json: &str) -> (Cow<'_, str>, Option<Type>) {
    match json.as_bytes() {
        b"null" | b"NaN" => ("".into(), None),
        b"true" | b"false" => (json.into(), Some(Type::Bool)),
        [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..] => (json.into(), Some(Type::Number)),
        _ => {
            (serde_json::from_str::<String>(json).map_or(json.into(), Cow::Owned), Some(Type::Text))
        }
    }
}
