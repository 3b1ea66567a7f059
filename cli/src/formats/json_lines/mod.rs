//! JSON Lines as a table: each line is an object, and each key that any of them has is a column.

mod object;
mod reader;
mod writer;

pub use self::{
    reader::{Reader, Source},
    writer::Writer,
};

const MARK: &str = "\u{FEFF}";

/// Whether a file starts with an object, or with a list of them, which is then refused as such.
pub fn begins(start: &[u8]) -> bool {
    let start = start.strip_prefix(MARK.as_bytes()).unwrap_or(start);
    let signs: Vec<u8> = start.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    matches!(signs[..], [b'{', b'"' | b'}', ..] | [b'[', b'{', b'"', ..])
}
