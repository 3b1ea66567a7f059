//! BERT's uncased tokeniser. The `tokenizers` crate would outweigh all the rest of Find.

use rustc_hash::FxHashMap;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// With the two that frame the text.
pub const MAX_TOKENS: usize = 128;
const MAX_WORD: usize = 100;

pub struct WordPiece {
    numbers: FxHashMap<String, usize>,
    /// Unknown, start and end.
    specials: [usize; 3],
}

impl WordPiece {
    pub fn new(tokens: &[String]) -> Option<Self> {
        let numbers: FxHashMap<_, _> = tokens.iter().cloned().zip(0..).collect();
        let [unknown, start, end] =
            ["[UNK]", "[CLS]", "[SEP]"].map(|name| numbers.get(name).copied());
        Some(Self { numbers, specials: [unknown?, start?, end?] })
    }

    /// The longest known piece, again and again.
    fn pieces(&self, word: &str) -> Option<Vec<usize>> {
        let (mut pieces, mut rest) = (Vec::new(), word.to_owned());
        loop {
            let least = if pieces.is_empty() { 1 } else { 3 };
            let mut ends = (least..=rest.len()).rev();
            let (end, &number) =
                ends.find_map(|end| Some((end, self.numbers.get(rest.get(..end)?)?)))?;
            pieces.push(number);
            if end == rest.len() {
                return Some(pieces);
            }
            rest.replace_range(..end, "##");
        }
    }

    pub fn encode(&self, text: &str) -> Vec<usize> {
        let mut spaced = String::new();
        for c in text.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
            let is_han = matches!(c, '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{2fa1f}');
            match c {
                _ if c.is_control() && !c.is_whitespace() => {}
                _ if is_han || !c.is_alphanumeric() => spaced.extend([' ', c, ' ']),
                _ => spaced.push(c),
            }
        }
        let [unknown, start, end] = self.specials;
        let word =
            |word: &str| (word.chars().count() <= MAX_WORD).then(|| self.pieces(word)).flatten();
        let pieces = spaced.split_whitespace().flat_map(|text| word(text).unwrap_or(vec![unknown]));
        [start].into_iter().chain(pieces.take(MAX_TOKENS - 2)).chain([end]).collect()
    }
}
