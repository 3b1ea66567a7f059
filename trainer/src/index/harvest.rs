//! What the readers found, and what they left out and why.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fmt::Display,
};

use itertools::Itertools;
use showtell::find::Entry;

use super::prose::Doc;

/// Of what was skipped for one reason, so many are named.
const NAMED: usize = 4;

pub struct Found {
    pub entry: Entry,
    /// Its other public names, by which its page may go.
    pub aliases: Vec<String>,
    /// `file:line`, if it was written as an entry.
    pub place: String,
}

#[derive(Default)]
pub struct Harvest {
    pub api: Option<String>,
    pub found: Vec<Found>,
    by_id: HashMap<(String, String), usize>,
    skipped: BTreeMap<&'static str, BTreeSet<String>>,
}

impl Harvest {
    pub fn new(api: Option<String>) -> Self {
        Self { api, ..Self::default() }
    }

    /// Of two with one id, the first stays, unless only the second has a summary.
    pub fn add(&mut self, library: &str, id: String, signature: String, doc: Doc) -> &mut Found {
        let api = self.api.as_deref().unwrap_or(library);
        let at = *self.by_id.entry((api.into(), id.clone())).or_insert(self.found.len());
        let mut entry = Entry::new(api, id, signature).with_summary(doc.summary);
        entry.phrases = doc.phrases;
        match self.found.get_mut(at) {
            None => self.found.push(Found { entry, aliases: Vec::new(), place: String::new() }),
            Some(old) if old.entry.summary.is_empty() && !entry.summary.is_empty() => {
                old.entry = entry
            }
            Some(_) => {}
        }
        &mut self.found[at]
    }

    pub fn skip(&mut self, reason: &'static str, what: impl Display) {
        self.skipped.entry(reason).or_default().insert(what.to_string());
    }

    /// One bad file does not end the run.
    pub fn survive<T>(&self, outcome: anyhow::Result<T>) -> Option<T> {
        outcome.inspect_err(|error| eprintln!("warning: skipped {error:#}")).ok()
    }

    pub fn report(&self, verbose: bool) {
        for (reason, all) in &self.skipped {
            let named = if verbose { all.len() } else { all.len().min(NAMED) };
            let more = match all.len() - named {
                0 => String::new(),
                more => format!(" and {more} more"),
            };
            eprintln!("Skipped {reason}: {}{more}", all.iter().take(named).join(", "));
        }
        let bare = self
            .found
            .iter()
            .filter(|Found { entry, .. }| entry.summary.is_empty() && entry.phrases.is_empty());
        if let count @ 1.. = bare.count() {
            eprintln!("{count} of the entries had no text, and will be found by name alone");
        }
    }
}
