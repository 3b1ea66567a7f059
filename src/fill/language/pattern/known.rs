//! Things that people know by name and pick out of a text, each as a regular expression.

use serde::{Deserialize, Serialize};

use crate::fill::{
    costs::{Feature as F, Features},
    language::sampler::Sampler,
    text::is_unspaced,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Known {
    Email,
    Url,
    Acronym,
    Han,
    Kana,
    Thai,
    Latin,
}

impl Known {
    pub const ALL: [Self; 7] =
        [Self::Email, Self::Url, Self::Acronym, Self::Han, Self::Kana, Self::Thai, Self::Latin];

    pub fn name(self) -> &'static str {
        match self {
            Self::Email => "e-mail address",
            Self::Url => "URL",
            Self::Acronym => "word in capitals",
            Self::Han => "run of Chinese characters",
            Self::Kana => "run of kana",
            Self::Thai => "run of Thai",
            Self::Latin => "run of Latin letters",
        }
    }

    pub fn regex(self) -> &'static str {
        match self {
            Self::Email => r"[A-Za-z0-9][A-Za-z0-9._%+'\-]*@[A-Za-z0-9\-]+(?:\.[A-Za-z0-9\-]+)+",
            Self::Url => r#"(?:(?:https?|ftp)://|www\.)[^ \t\r\n<>"]*[^ \t\r\n<>"'.,;:!?)\]]"#,
            Self::Acronym => r"\b[A-Z]{2,}\b",
            Self::Han => r"[\x{3005}\x{3400}-\x{9fff}]+",
            Self::Kana => r"[\x{3041}-\x{30ff}]+",
            Self::Thai => r"[\x{e01}-\x{e5b}]+",
            Self::Latin => r"[A-Za-z]+",
        }
    }

    /// A quick test, which spares most cells the regular expression.
    pub fn may_be_in(self, cell: &str) -> bool {
        let has_two_capitals = |pair: &[u8]| pair.iter().all(u8::is_ascii_uppercase);
        match self {
            Self::Email => cell.contains('@'),
            Self::Url => cell.contains("://") || cell.contains("www."),
            Self::Acronym => {
                cell.matches(' ').count() > 2 && cell.as_bytes().windows(2).any(has_two_capitals)
            }
            Self::Han | Self::Kana | Self::Thai | Self::Latin => cell.contains(is_unspaced),
        }
    }

    pub fn features(self) -> Features {
        Features::of(match self {
            Self::Email | Self::Url => F::PatternAddress,
            Self::Acronym => F::PatternAcronym,
            Self::Han | Self::Kana | Self::Thai | Self::Latin => F::PatternScript,
        })
    }

    pub fn instance(self, sampler: &mut Sampler) -> String {
        match self {
            Self::Email => format!("{}@{}.org", sampler.word(), sampler.word()),
            Self::Url => format!("https://{}.net/{}", sampler.word(), sampler.word()),
            Self::Acronym => sampler.word().to_uppercase(),
            Self::Han => sampler.choose(&["山川", "大学", "市場"]).into(),
            Self::Kana => sampler.choose(&["ねこ", "パン", "さくら"]).into(),
            Self::Thai => sampler.choose(&["แมว", "ทะเล"]).into(),
            Self::Latin => sampler.word(),
        }
    }
}
