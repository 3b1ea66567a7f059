//! Cleans a text of all but some kinds of character.

use super::prelude::*;
use crate::fill::{
    language::regex,
    text::{is_alphanumeric, outline},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Keep {
    Digits,
    Letters,
    Alphanumerics,
    Words,
    LettersAndSpaces,
    NoDigits,
}

/// Each with its name, and what it removes.
const KINDS: [(&str, Keep, &str); 6] = [
    ("digits", Keep::Digits, "[^0-9]+"),
    ("letters", Keep::Letters, r"[^\p{L}\p{M}]+"),
    ("letters and digits", Keep::Alphanumerics, r"[^\p{L}\p{M}0-9]+"),
    ("letters, digits and spaces", Keep::Words, r"[^\p{L}\p{M}0-9 ]+"),
    ("letters and spaces", Keep::LettersAndSpaces, r"[^\p{L}\p{M} ]+"),
    ("all but digits", Keep::NoDigits, "[0-9]+"),
];

/// Fewer digits than this are not worth cleaning before they are cut.
const LEAST_DIGITS: usize = 6;

impl Keep {
    /// Far quicker than the regular expression. It keeps the same of ASCII, and nearly so of the rest.
    fn preview(self, text: &str) -> String {
        let keeps = |&c: &char| match self {
            Self::Digits => c.is_ascii_digit(),
            Self::Letters => c.is_alphabetic(),
            Self::Alphanumerics => is_alphanumeric(c),
            Self::Words => is_alphanumeric(c) || c == ' ',
            Self::LettersAndSpaces => c.is_alphabetic() || c == ' ',
            Self::NoDigits => !c.is_ascii_digit(),
        };
        let mut kept = String::with_capacity(text.len());
        kept.extend(text.chars().filter(keeps));
        kept
    }

    /// Whether the outputs lay out anew the digits of cells that are written in several ways.
    fn masks_digits(site: &Site) -> bool {
        let Some(column) = site.column else { return false };
        let shares_digits = |(value, output): (&str, &str)| {
            let (own, wanted) = (Self::Digits.preview(value), Self::Digits.preview(output));
            own.len().min(wanted.len()) >= LEAST_DIGITS
                && (own.ends_with(&wanted) || wanted.ends_with(&own) || own.starts_with(&wanted))
        };
        let cells = site.pairs().map(|(value, _)| value).chain(column.sample.iter().copied());
        site.pairs().all(shares_digits) && !cells.map(outline).all_equal()
    }
}

impl Operator for Keep {
    fn recipe(&self) -> Vec<Edit> {
        vec![Edit::rewrite(KINDS[*self as usize].2, "")]
    }

    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        if text.is_ascii() { Some(self.preview(text).into()) } else { follow(&self.recipe(), text) }
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("keep", |text| text.choice(KINDS.map(|(name, kind, _)| (name, kind))))
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        let removed = regex::matches(KINDS[*self as usize].2, text)
            .into_iter()
            .flat_map(|gap| [gap.start, gap.end]);
        let kept = [0].into_iter().chain(removed).chain([text.len()]).tuples();
        kept.map(|(start, end)| start..end).filter(|part| !part.is_empty()).collect()
    }

    fn features(&self) -> Features {
        Features::of(if *self == Self::Digits { F::KeepsDigits } else { F::KeepsCharacters })
    }

    fn tokens(&self) -> Vec<String> {
        vec![format!("Keep_{self:?}")]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        if site.column.is_none() {
            return;
        }
        let is_output = |kind: Self, (value, output): (&str, &str)| {
            kind.preview(value)
                .to_lowercase()
                .split_whitespace()
                .eq(output.to_lowercase().split_whitespace())
        };
        let removes_inside =
            |kind: Self| site.pairs().any(|(value, _)| !value.contains(kind.preview(value).trim()));
        let fitting = KINDS
            .iter()
            .map(|&(_, kind, _)| kind)
            .filter(|&kind| site.pairs().all(|pair| is_output(kind, pair)) && removes_inside(kind));
        let masked = Self::masks_digits(site).then_some(Self::Digits);
        proposals.extend(fitting.chain(masked).unique().map(Proposal::from));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        sampler.choose(&KINDS).1
    }
}

impl fmt::Display for Keep {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "keep({})", KINDS[*self as usize].0)
    }
}

#[cfg(test)]
#[test]
fn the_short_cut_for_ascii_follows_the_recipe() {
    let characters = std::iter::repeat_n("aBC7' -\t".chars(), 4).multi_cartesian_product();
    for text in characters.map(String::from_iter).chain([String::from_iter('\0'..='\x7f')]) {
        for (_, own, _) in KINDS {
            assert_eq!(own.apply(&text), follow(&own.recipe(), &text), "{own} of {text:?}");
        }
    }
}
