//! `ToCase(s)`, and beyond the paper a capital at the start only.

use super::prelude::*;
use crate::fill::text::is_mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToCase {
    /// A capital for each letter that follows no letter, as a spreadsheet's `PROPER`.
    Proper,
    AllCaps,
    Lower,
    Sentence,
}

impl ToCase {
    pub const PAPER: [Self; 3] = [Self::Proper, Self::AllCaps, Self::Lower];
    const ALL: [Self; 4] = [Self::Proper, Self::AllCaps, Self::Lower, Self::Sentence];

    fn convert(self, text: &str) -> String {
        match self {
            Self::AllCaps => text.to_uppercase(),
            Self::Lower => text.to_lowercase(),
            Self::Sentence => {
                let (first, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
                first.to_uppercase() + &rest.to_lowercase()
            }
            Self::Proper => {
                let words = text.split_inclusive(|c: char| !c.is_alphabetic() && !is_mark(c));
                words.map(|word| Self::Sentence.convert(word)).collect()
            }
        }
    }
}

impl Operator for ToCase {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        Some(self.convert(text).into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.choice(Self::ALL.map(|case| (case.to_string(), case)))
    }

    fn features(&self) -> Features {
        Features::of(match self {
            Self::AllCaps => F::UpperCase,
            Self::Lower => F::LowerCase,
            Self::Proper => F::TitleCase,
            Self::Sentence => F::SentenceCase,
        })
    }

    fn tokens(&self) -> Vec<String> {
        vec![format!("ToCase_{self:?}")]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        if site.pairs().any(|(value, _)| value.contains(char::is_alphabetic)) {
            let fits =
                |case: &Self| site.pairs().all(|(value, out)| out.contains(&case.convert(value)));
            proposals.extend(Self::ALL.into_iter().filter(fits).map(Proposal::from));
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        sampler.choose(if sampler.paper { &Self::PAPER[..] } else { &Self::ALL[..] })
    }
}

impl fmt::Display for ToCase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Proper => "title_case()",
            Self::AllCaps => "upper()",
            Self::Lower => "lower()",
            Self::Sentence => "sentence_case()",
        })
    }
}
