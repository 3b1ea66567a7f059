//! Unicode classes such as `\p{L}` spelled out, for engines that do not know them.

use std::ops::RangeInclusive;

use crate::fill::text::is_mark;

/// Code points are taken into an alphabet so many at a time, which is most scripts whole.
const BLOCK: u32 = 128;
const ASCII: RangeInclusive<u32> = 0..=0x7f;
/// Chinese characters and Hangul, each a single range of letters.
const WIDE_BLOCKS: [RangeInclusive<u32>; 2] = [0x3400..=0x9fff, 0xac00..=0xd7a3];
/// Latin with its commoner accents, combining marks, Greek, Cyrillic, and the rarer spaces.
const EUROPEAN: [RangeInclusive<u32>; 7] = [
    0..=0x17f,
    0x218..=0x21b,
    0x300..=0x36f,
    0x386..=0x3ce,
    0x400..=0x45f,
    0x2000..=0x205f,
    0x3000..=0x3000,
];

/// The code points of which a spelled class is true.
pub struct Alphabet(Vec<RangeInclusive<u32>>);

impl Alphabet {
    pub fn ascii() -> Self {
        Self(vec![ASCII])
    }

    pub fn latin() -> Self {
        Self(vec![ASCII, 0xc0..=0xff])
    }

    pub fn european() -> Self {
        Self(EUROPEAN.into())
    }

    /// With the scripts that these rows use.
    pub fn with(mut self, rows: &[Vec<String>]) -> Self {
        let letters = rows.iter().flatten().flat_map(|text| text.chars());
        for code in letters.filter(|&c| c.is_alphabetic() || is_mark(c)).map(u32::from) {
            if !self.0.iter().any(|known| known.contains(&code)) {
                let start = code / BLOCK * BLOCK;
                let wide = WIDE_BLOCKS.into_iter().find(|block| block.contains(&code));
                let block = wide.unwrap_or(start..=start + BLOCK - 1);
                let at = self.0.partition_point(|known| known.start() < block.start());
                self.0.insert(at, block);
            }
        }
        self
    }

    /// The members of a general category, to stand inside brackets.
    fn members(&self, category: &str) -> Option<String> {
        fn is_letter(c: char) -> bool {
            c.is_alphabetic() && !c.is_numeric() && !is_mark(c)
        }
        let holds: fn(char) -> bool = match category {
            "L" => is_letter,
            "Lu" => |c| is_letter(c) && c.is_uppercase(),
            "Ll" => |c| is_letter(c) && c.is_lowercase(),
            "M" => is_mark,
            "Z" => |c| c.is_whitespace() && !c.is_control(),
            _ => return None,
        };
        let mut runs: Vec<(char, char)> = Vec::new();
        for c in self.0.iter().cloned().flatten().filter_map(char::from_u32).filter(|&c| holds(c)) {
            match runs.last_mut() {
                Some((_, last)) if c <= *last => {}
                Some((_, last)) if u32::from(c) == u32::from(*last) + 1 => *last = c,
                _ => runs.push((c, c)),
            }
        }
        // Spaces and marks cannot be seen, and some would end a line.
        let show = |c: char| match category {
            "Z" | "M" => format!(r"\x{{{:x}}}", u32::from(c)),
            _ => c.to_string(),
        };
        let run = |&(first, last): &(char, char)| {
            if first == last { show(first) } else { format!("{}-{}", show(first), show(last)) }
        };
        Some(runs.iter().map(run).collect())
    }

    pub fn spell(&self, regex: &str) -> Option<String> {
        spell(regex, &|category| self.members(category))
    }
}

/// `members` gives what stands for a category inside brackets.
pub fn spell(regex: &str, members: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    let (mut spelled, mut rest, mut is_in_brackets) = (String::new(), regex, false);
    while let Some(c) = rest.chars().next() {
        if let Some(named) = rest.strip_prefix(r"\p{") {
            let (category, after) = named.split_once('}')?;
            let members = members(category)?;
            match is_in_brackets {
                true => spelled += &members,
                false if members.is_empty() => return None,
                false => spelled += &format!("[{members}]"),
            }
            rest = after;
            continue;
        }
        let escaped = if c == '\\' { rest[1..].chars().next()? } else { '\0' };
        if matches!(escaped, 'p' | 'P') {
            return None;
        }
        let length = c.len_utf8() + if c == '\\' { escaped.len_utf8() } else { 0 };
        is_in_brackets = c == '[' || is_in_brackets && c != ']';
        spelled += &rest[..length];
        rest = &rest[length..];
    }
    Some(spelled)
}
