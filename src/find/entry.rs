//! What every reader of documentation yields.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Error, null_as_default, vocabulary::Reader};

/// One call of an API, with its documentation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    pub api: String,
    /// Unique within its `api`.
    pub id: String,
    pub signature: String,
    /// Shown, matched and learned from.
    #[serde(default, deserialize_with = "null_as_default")]
    pub summary: String,
    /// More texts for this entry, only learned from.
    #[serde(default, deserialize_with = "null_as_default")]
    pub phrases: Vec<String>,
    /// Questions that it answers, in its users' words: learned from, and matched as wholes.
    #[serde(default, deserialize_with = "null_as_default")]
    pub questions: Vec<String>,
    /// Its path in the automaton. If empty, the path is the signature's. Tokens are split into
    /// subwords, but for symbols such as `city@1`.
    #[serde(default, deserialize_with = "null_as_default")]
    pub tokens: Vec<String>,
    /// Where its documentation is.
    pub url: Option<String>,
}

impl Entry {
    pub fn new(
        api: impl Into<String>,
        id: impl Into<String>,
        signature: impl Into<String>,
    ) -> Self {
        Self {
            api: api.into(),
            id: id.into(),
            signature: signature.into(),
            summary: String::new(),
            phrases: Vec::new(),
            questions: Vec::new(),
            tokens: Vec::new(),
            url: None,
        }
    }

    #[must_use]
    pub fn with_summary(mut self, summary: impl Into<String>) -> Self {
        self.summary = summary.into();
        self
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        [&self.summary].into_iter().chain(&self.phrases).chain(&self.questions).map(String::as_str)
    }

    pub(super) fn code(&self) -> &[String] {
        if self.tokens.is_empty() { std::slice::from_ref(&self.signature) } else { &self.tokens }
    }

    /// Makes its tokens the labels of its path.
    pub(super) fn tokenise(&mut self, reader: &mut Reader) {
        let labels = |token: &String| match reader.pieces(token) {
            // An operator such as `<=>` has no words, but still needs a path.
            pieces if pieces.is_empty() || is_symbol(token) && !self.tokens.is_empty() => {
                vec![token.trim().to_owned()]
            }
            pieces => pieces,
        };
        self.tokens = self.code().iter().flat_map(labels).collect();
    }
}

/// A part of a logical form, as in `city@1`: a name, and a suffix that is no word.
pub fn is_symbol(token: &str) -> bool {
    token.find('@').is_some_and(|at| at > 0)
}

pub fn check(entries: &[Entry]) -> Result<(), Error> {
    if entries.is_empty() {
        return Err(Error::NoEntries);
    }
    let mut seen = FxHashSet::default();
    for (entry, Entry { api, id, signature, tokens, .. }) in entries.iter().enumerate() {
        let required = [("api", api), ("id", id), ("signature", signature)];
        let mut fields = required.into_iter().chain(tokens.iter().map(|token| ("token", token)));
        if let Some((field, _)) = fields.find(|(_, text)| text.trim().is_empty()) {
            return Err(Error::BlankField { entry, field });
        }
        if !seen.insert((api, id)) {
            return Err(Error::DuplicateId { entry, api: api.clone(), id: id.clone() });
        }
    }
    Ok(())
}
