//! The labels of the automaton's edges: two reserved ones, each API's identifier, then the tokens.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{find::Entry, search::Label};

/// Model 1's empty token, λ. No edge carries it.
pub const NULL: Label = 0;
pub const END: Label = 1;
const RESERVED: usize = 2;

/// Both lists are sorted.
#[derive(Debug, Serialize, Deserialize)]
pub struct Alphabet {
    pub apis: Vec<String>,
    pub tokens: Vec<String>,
}

impl Alphabet {
    pub fn of(entries: &[Entry]) -> Self {
        let apis: BTreeSet<&String> = entries.iter().map(|entry| &entry.api).collect();
        let tokens: BTreeSet<&String> = entries.iter().flat_map(|entry| &entry.tokens).collect();
        Self {
            apis: apis.into_iter().cloned().collect(),
            tokens: tokens.into_iter().cloned().collect(),
        }
    }

    pub fn size(&self) -> usize {
        self.first_token() + self.tokens.len()
    }

    fn first_token(&self) -> usize {
        RESERVED + self.apis.len()
    }

    pub fn api_label(&self, api: &str) -> Option<Label> {
        let index = self.apis.binary_search_by(|held| held.as_str().cmp(api)).ok()?;
        Some((RESERVED + index) as Label)
    }

    fn token_label(&self, token: &str) -> Option<Label> {
        let index = self.tokens.binary_search_by(|held| held.as_str().cmp(token)).ok()?;
        Some((self.first_token() + index) as Label)
    }

    pub fn api(&self, label: Label) -> Option<&str> {
        self.apis.get((label as usize).checked_sub(RESERVED)?).map(String::as_str)
    }

    pub fn token(&self, label: Label) -> Option<&str> {
        self.tokens.get((label as usize).checked_sub(self.first_token())?).map(String::as_str)
    }

    /// An edge's label as the paper writes it.
    pub fn spell(&self, label: Label) -> String {
        match self.api(label) {
            Some(api) => format!("<!{api}!>"),
            None => self.token(label).unwrap_or("*end*").to_owned(),
        }
    }

    #[cfg(feature = "network")]
    pub fn name(&self, tokens: &[Label]) -> String {
        tokens.iter().filter_map(|&label| self.token(label)).collect::<Vec<_>>().join(" ")
    }

    /// The path of an entry that this alphabet was made from.
    pub fn path(&self, entry: &Entry) -> Vec<Label> {
        let tokens = entry.tokens.iter().filter_map(|token| self.token_label(token));
        self.api_label(&entry.api).into_iter().chain(tokens).chain([END]).collect()
    }

    /// Whether these labels are an identifier, some tokens and `*end*`.
    pub fn is_path(&self, labels: &[Label]) -> bool {
        let [api, tokens @ .., END] = labels else { return false };
        self.api(*api).is_some()
            && !tokens.is_empty()
            && tokens.iter().all(|&label| self.token(label).is_some())
    }
}
