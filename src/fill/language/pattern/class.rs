//! Types of token. The first eight are the paper's, with letters widened to all of Unicode.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::fill::{
    costs::{Feature as F, Features},
    language::{
        regex::SPACES,
        sampler::{CAPITALS, DIGITS, SMALL_LETTERS, Sampler},
        scanner::Scanner,
    },
    text::{is_alphanumeric, is_mark},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    Number,
    Word,
    Alphanum,
    AllCaps,
    PropCase,
    Lower,
    Digit,
    Char,
    /// Digits with points or commas inside: `1,024.5`, `4.1.8`.
    Decimal,
    /// Anything between spaces.
    Chunk,
    /// Words joined by hyphens or apostrophes: `O'Neil-Day`.
    Name,
    /// A step of `parseHTTP2Request`: digits, capitals, or a word up to the next capital.
    Hump,
    Capital,
}

pub const PROP_CASE: &str = r"\p{Lu}\p{M}*\p{Ll}[\p{Ll}\p{M}]*";
pub const ALL_CAPS: &str = r"\p{Lu}[\p{Lu}\p{M}]*";
const WORD: &str = r"\p{L}[\p{L}\p{M}]*";
const NO_CAPITALS: &str = r"[\p{Ll}\p{Lo}\p{Lm}][\p{Ll}\p{Lo}\p{Lm}\p{M}]*";

/// The caller says how to match an acronym, which ends before the next word's capital.
pub fn hump(acronym: &str) -> String {
    format!("[0-9]+|{PROP_CASE}|{acronym}|{NO_CAPITALS}")
}

/// The end of one character that passes `test`, with its combining marks.
fn one(text: &str, at: usize, test: impl Fn(char) -> bool) -> Option<usize> {
    let first = text[at..].chars().next().filter(|&c| test(c) && !is_mark(c))?;
    Some(extend(text, at + first.len_utf8(), |_| false))
}

fn many(text: &str, at: usize, test: impl Fn(char) -> bool) -> Option<usize> {
    one(text, at, &test).map(|end| extend(text, end, test))
}

fn extend(text: &str, at: usize, test: impl Fn(char) -> bool) -> usize {
    text[at..].find(|c| !test(c) && !is_mark(c)).map_or(text.len(), |length| at + length)
}

fn digits(text: &str, at: usize) -> Option<usize> {
    let count = text.as_bytes()[at..].iter().take_while(|b| b.is_ascii_digit()).count();
    (count > 0).then_some(at + count)
}

/// One or more of `part`, with one of `links` between each two.
fn linked(text: &str, at: usize, part: Class, links: &[char]) -> Option<usize> {
    let next = |&end: &usize| {
        let rest = text[end..].strip_prefix(links)?;
        part.end(text, text.len() - rest.len())
    };
    std::iter::successors(part.end(text, at), next).last()
}

/// Capitals, less the last if it begins the next word.
fn acronym(text: &str, at: usize) -> Option<usize> {
    let next = |&end: &usize| match Class::PropCase.end(text, end) {
        Some(_) => None,
        None => Class::Capital.end(text, end),
    };
    std::iter::successors(Class::Capital.end(text, at), next).last()
}

impl Class {
    #[rustfmt::skip]
    pub const PAPER: [Self; 8] = [
        Self::Number, Self::Word, Self::Alphanum, Self::AllCaps,
        Self::PropCase, Self::Lower, Self::Digit, Self::Char,
    ];
    pub const ADDED: [Self; 5] =
        [Self::Decimal, Self::Chunk, Self::Name, Self::Hump, Self::Capital];

    pub fn parse(text: &mut Scanner) -> Option<Self> {
        text.choice(
            Self::PAPER.into_iter().chain(Self::ADDED).map(|class| (class.to_string(), class)),
        )
    }

    /// Its definition. `end` is the same written by hand, for speed, and a test holds them equal.
    pub fn regex(self) -> Option<String> {
        Some(match self {
            Self::Number => "[0-9]+".into(),
            Self::Word => WORD.into(),
            Self::Alphanum => r"[\p{L}0-9][\p{L}\p{M}0-9]*".into(),
            Self::AllCaps => ALL_CAPS.into(),
            Self::PropCase => PROP_CASE.into(),
            Self::Lower => r"\p{Ll}[\p{Ll}\p{M}]*".into(),
            Self::Digit => "[0-9]".into(),
            Self::Char => r"[\p{L}0-9]\p{M}*".into(),
            Self::Decimal => "[0-9]+(?:[.,][0-9]+)*".into(),
            Self::Chunk => format!(r"[^{SPACES}\p{{M}}][^{SPACES}]*"),
            Self::Name => format!(r"{WORD}(?:['’\-]{WORD})*"),
            Self::Hump => return None,
            Self::Capital => r"\p{Lu}\p{M}*".into(),
        })
    }

    /// The end of a match that starts at `at`.
    pub fn end(self, text: &str, at: usize) -> Option<usize> {
        match self {
            Self::Number => digits(text, at),
            Self::Word => many(text, at, char::is_alphabetic),
            Self::Alphanum => many(text, at, is_alphanumeric),
            Self::AllCaps => many(text, at, char::is_uppercase),
            Self::PropCase => Self::Lower.end(text, Self::Capital.end(text, at)?),
            Self::Lower => many(text, at, char::is_lowercase),
            Self::Digit => text.as_bytes().get(at).filter(|b| b.is_ascii_digit()).map(|_| at + 1),
            Self::Char => one(text, at, is_alphanumeric),
            Self::Decimal => linked(text, at, Self::Number, &['.', ',']),
            Self::Chunk => many(text, at, |c| !c.is_whitespace()),
            Self::Name => linked(text, at, Self::Word, &['-', '\'', '’']),
            Self::Hump => digits(text, at)
                .or_else(|| Self::PropCase.end(text, at))
                .or_else(|| acronym(text, at))
                .or_else(|| many(text, at, |c| c.is_alphabetic() && !c.is_uppercase())),
            Self::Capital => one(text, at, char::is_uppercase),
        }
    }

    pub fn features(self) -> Features {
        Features::of(match self {
            Self::Decimal => F::PatternDecimal,
            Self::Name => F::PatternName,
            Self::Number => F::PatternDigitRun,
            Self::Word => F::PatternLetterRun,
            Self::Chunk => F::PatternChunk,
            Self::Alphanum => F::PatternAlphanumeric,
            Self::AllCaps => F::PatternCapitals,
            Self::PropCase => F::PatternCapitalised,
            Self::Hump => F::PatternHump,
            Self::Lower => F::PatternLower,
            Self::Capital => F::PatternCapital,
            Self::Digit | Self::Char => F::PatternCharacter,
        })
    }

    pub fn instance(self, sampler: &mut Sampler) -> String {
        let letters = [CAPITALS, SMALL_LETTERS].concat();
        let (length, alphanumeric) = (sampler.token_length(), [&letters, DIGITS].concat());
        match self {
            Self::Number => sampler.string(DIGITS, length),
            Self::Word => sampler.string(&letters, length),
            Self::Alphanum | Self::Chunk => sampler.string(&alphanumeric, length),
            Self::AllCaps => sampler.string(CAPITALS, length),
            Self::PropCase | Self::Hump => {
                sampler.string(CAPITALS, 1) + &sampler.string(SMALL_LETTERS, length)
            }
            Self::Lower => sampler.string(SMALL_LETTERS, length),
            Self::Digit => sampler.string(DIGITS, 1),
            Self::Char => sampler.string(&alphanumeric, 1),
            Self::Decimal => sampler.string(DIGITS, length) + "." + &sampler.string(DIGITS, 2),
            Self::Name => sampler.string(&letters, length) + "-" + &sampler.string(&letters, 2),
            Self::Capital => sampler.string(CAPITALS, 1),
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Number => "digit run",
            Self::Word => "letter run",
            Self::Alphanum => "letter-or-digit run",
            Self::AllCaps => "run of capitals",
            Self::PropCase => "capitalised word",
            Self::Lower => "lower-case run",
            Self::Digit => "digit",
            Self::Char => "letter or digit",
            Self::Decimal => "number",
            Self::Chunk => "space-separated part",
            Self::Name => "word",
            Self::Hump => "camel-case part",
            Self::Capital => "capital",
        })
    }
}
