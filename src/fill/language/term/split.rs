//! A text as a list.

use super::prelude::*;
use crate::fill::{
    language::pattern::{Pattern, class::Class},
    text::character_bounds,
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Split {
    /// What stands between the delimiters, trimmed, and without the blank ones.
    At(String),
    Matches(Pattern),
    /// Of so many characters. The last may be shorter.
    Chunks(u8),
}

pub fn not_blank(texts: impl Iterator<Item: AsRef<str>>) -> Vec<String> {
    texts.map(|text| text.as_ref().trim().to_owned()).filter(|text| !text.is_empty()).collect()
}

impl Split {
    pub fn items(&self, text: &str) -> Vec<String> {
        self.reads(text).into_iter().map(|item| text[item].to_owned()).collect()
    }
}

impl Operation for Split {
    fn types(&self) -> (Type, Type) {
        (Type::Text, Type::List)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        Some(self.items(arguments[0].text()?).into())
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::Text).then_some(())?;
        let delimiter = |text: &mut Scanner| {
            text.quoted("a delimiter", |own| (!own.is_empty()).then(|| own.into()))
        };
        text.call("split", delimiter)
            .map(Self::At)
            .or_else(|| text.call("all", Pattern::parse).map(Self::Matches))
            .or_else(|| text.call("chunks", |text| text.bounded(1..=u8::MAX)).map(Self::Chunks))
            .or_else(|| text.word("characters()").map(|()| Self::Chunks(1)))
    }

    fn features(&self) -> Features {
        match self {
            Self::At(_) => Features::of(F::Splits),
            Self::Matches(pattern) => pattern.features().with(F::ListsMatches, true),
            Self::Chunks(size) => Features::of(F::Chunks).with(F::ChunkSize, *size > 1),
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let splits = [
            Self::At(",".into()),
            Self::At(";".into()),
            Self::Matches(Pattern::Class(Class::Number)),
            Self::Chunks(sampler.range(1..=3)),
        ];
        sampler.choose(&splits)
    }

    fn specimen(&self, sampler: &mut Sampler) -> Option<String> {
        let delimiter = match self {
            Self::At(delimiter) => format!("{delimiter}{}", sampler.choose(&["", " "])),
            Self::Matches(_) => " x ".into(),
            Self::Chunks(_) => String::new(),
        };
        let count = sampler.range(2..6);
        let item = |_| {
            sampler.range(1..13).to_string()
                + if matches!(self, Self::At(_)) && sampler.chance(0.2) { "-14" } else { "" }
        };
        Some((0..count).map(item).join(&delimiter))
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        match self {
            Self::At(delimiter) => {
                let items = text.split(delimiter).map(str::trim).filter(|item| !item.is_empty());
                items.map(|item| crate::fill::text::span_in(text, item)).collect()
            }
            Self::Matches(pattern) => pattern.matches(text).into_vec(),
            Self::Chunks(size) => {
                let starts = character_bounds(text).into_iter().step_by((*size).into());
                starts
                    .chain([text.len()])
                    .dedup()
                    .tuple_windows()
                    .map(|(start, end)| start..end)
                    .collect()
            }
        }
    }
}

impl fmt::Display for Split {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::At(delimiter) => write!(f, "split({delimiter:?})"),
            Self::Matches(pattern) => write!(f, "all({pattern})"),
            Self::Chunks(1) => write!(f, "characters()"),
            Self::Chunks(size) => write!(f, "chunks({size})"),
        }
    }
}
