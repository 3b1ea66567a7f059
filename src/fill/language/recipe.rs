//! An operator can be defined as a short list of edits. The same list is run here and printed by
//! every exporter, so the two cannot drift apart.

use std::borrow::Cow;

use super::{Op, regex};

pub enum Edit {
    /// The first group of the first match. It fails where there is none.
    Capture(String),
    /// Every match is replaced.
    Rewrite(String, String),
    Step(Op),
}

impl Edit {
    pub fn capture(regex: impl Into<String>) -> Self {
        Self::Capture(regex.into())
    }

    pub fn rewrite(regex: impl Into<String>, replacement: &str) -> Self {
        Self::Rewrite(regex.into(), replacement.into())
    }

    pub fn step(op: impl Into<Op>) -> Self {
        Self::Step(op.into())
    }

    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        match self {
            Self::Capture(source) => regex::capture(source, text).map(Cow::from),
            Self::Rewrite(source, to) => regex::rewrite(source, text, to).map(Cow::from),
            Self::Step(op) => op.apply(text),
        }
    }
}

/// The result borrows from `text` if every edit only selects.
pub fn follow<'a>(recipe: &[Edit], text: &'a str) -> Option<Cow<'a, str>> {
    recipe.iter().try_fold(Cow::Borrowed(text), |value, edit| match value {
        Cow::Borrowed(text) => edit.apply(text),
        Cow::Owned(text) => Some(edit.apply(&text)?.into_owned().into()),
    })
}
