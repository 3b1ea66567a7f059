//! BERT's uncased tokeniser. The `tokenizers` crate would outweigh all the rest of Find.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

/// With the two that frame the text.
pub const MAX_TOKENS: usize = 128;
const MAX_WORD: usize = 100;

/// Control and format characters such as the soft hyphen, and accents. A mark that takes room, as
/// an Indic vowel does, is part of its word.
static DROPPED: LazyLock<Regex> =
    LazyLock::new(|| class(r"[\p{Cc}\p{Cf}\p{Co}\p{Mn}\x{FFFD}--[\t\n\r]]"));
/// Each of these is a word: punctuation, ASCII's symbols but no others, and Han characters.
static ALONE: LazyLock<Regex> = LazyLock::new(|| {
    class(concat!(
        r"[\p{P}[:punct:]\x{3400}-\x{4DBF}\x{4E00}-\x{9FFF}\x{F900}-\x{FAFF}",
        r"\x{20000}-\x{2A6DF}\x{2A700}-\x{2B81F}\x{2B920}-\x{2CEAF}\x{2F800}-\x{2FA1F}]"
    ))
});

fn class(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is constant")
}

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
        let lower = String::from_iter(text.nfd().flat_map(char::to_lowercase));
        let cleaned = DROPPED.replace_all(&lower, "");
        let spaced = ALONE.replace_all(&cleaned, " $0 ");
        let [unknown, start, end] = self.specials;
        let word =
            |word: &str| (word.chars().count() <= MAX_WORD).then(|| self.pieces(word)).flatten();
        let pieces = spaced.split_whitespace().flat_map(|text| word(text).unwrap_or(vec![unknown]));
        [start].into_iter().chain(pieces.take(MAX_TOKENS - 2)).chain([end]).collect()
    }
}
