//! What every reader of documentation yields.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Error, null_as_default, words};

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
    /// Its path in the automaton. If empty, the path is split from the signature.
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
            tokens: Vec::new(),
            url: None,
        }
    }

    #[must_use]
    pub fn with_summary(mut self, summary: impl Into<String>) -> Self {
        self.summary = summary.into();
        self
    }

    /// Gives the entry its default tokens, unless it has its own.
    pub(super) fn tokenise(&mut self) {
        if self.tokens.is_empty() {
            self.tokens = words::split(&self.signature).map(str::to_lowercase).collect();
        }
        // An operator such as `<=>` has no words, but still needs a path.
        if self.tokens.is_empty() {
            self.tokens.push(self.signature.trim().to_owned());
        }
    }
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
