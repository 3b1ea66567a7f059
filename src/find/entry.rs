//! What every reader of documentation yields.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Error, null_as_default, text::vocabulary::Splitter};

/// What an entry stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EntryKind"))]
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
///
/// [`Entry::new`] takes what every entry needs. Set the other fields as far as the documentation has them.
///
/// ```
/// use showtell::find::{Entry, Kind, Pack, Request};
///
/// let mut call = Entry::new("os", "unlink", "unlink(path)").with_summary("Remove a file.");
/// call.aliases.push("rm".into());
///
/// let mut section = Entry::new("os", "links.html#hard", "Hard links");
/// section.kind = Kind::Guide;
/// section.body = "Two names may share one inode.".into();
///
/// let pack = Pack::build(vec![call, section])?;
/// assert_eq!(pack.find(&Request::new("rm"))?.results[0].id, "unlink");
/// assert_eq!(pack.find(&Request::new("inode"))?.results[0].kind, Kind::Guide);
/// # Ok::<(), showtell::find::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// The name of its library. A request may search one API of a pack alone.
    pub api: String,
    /// Unique within its `api`.
    pub id: String,
    /// The call as it is written, such as `mkdir(path)`, or the heading of a section.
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
    /// Whether it is a call or a section.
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
    /// Whether its library advises against it.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "is_default")]
    pub deprecated: bool,
    /// The id of the entry to use instead, if it is deprecated.
    #[serde(default, deserialize_with = "null_as_default", skip_serializing_if = "is_default")]
    pub successor: String,
}

impl Entry {
    /// Makes a call with no documentation yet.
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

    /// Sets the summary, which is the text that counts most in a search.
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
    pub(super) fn tokenise(&mut self, splitter: &mut Splitter) {
        let labels = |token: &String| match splitter.subwords(token) {
            // An operator such as `<=>` has no words, but still needs a path.
            subwords if subwords.is_empty() || is_symbol(token) && !self.tokens.is_empty() => {
                vec![token.trim().to_owned()]
            }
            subwords => subwords,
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
