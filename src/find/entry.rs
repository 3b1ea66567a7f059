//! What every reader of documentation yields.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Error, null_as_default, vocabulary::Reader};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A function, a class or anything else that has a name in code.
    #[default]
    Call,
    /// A section of a guide. Its signature is its heading.
    Guide,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// One call of an API with its documentation, or one section of a guide.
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
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "is_default")]
    pub kind: Kind,
    /// Where it stands: the title of a section's page, or the module to import a call from.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "is_default")]
    pub context: String,
    /// The rest of its text, with a line for each paragraph. It is matched, and quoted in snippets.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "is_default")]
    pub body: String,
    /// A few lines of code to show.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "is_default")]
    pub example: String,
    /// Other names by which it may be typed.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
    /// In how many other places the library's documentation uses it.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "is_default")]
    pub uses: u32,
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "is_default")]
    pub deprecated: bool,
    /// The id of the entry to use instead, if it is deprecated.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "is_default")]
    pub successor: String,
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
            kind: Kind::Call,
            context: String::new(),
            body: String::new(),
            example: String::new(),
            aliases: Vec::new(),
            uses: 0,
            deprecated: false,
            successor: String::new(),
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

    /// Those that are matched, but too long for Model 1 to learn from.
    pub(super) fn long_texts(&self) -> impl Iterator<Item = &str> {
        let heading = (self.kind == Kind::Guide).then_some(&self.context);
        heading.into_iter().chain([&self.body]).map(String::as_str)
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
