//! What the readers found, and what they left out and why.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fmt::Display,
};

use itertools::Itertools;
use showtell::find::{Entry, Kind, training::owner_and_name};

use super::prose::Doc;

/// Of what was skipped for one reason, so many are named.
const NAMED: usize = 4;

#[derive(Clone)]
pub struct Found {
    pub entry: Entry,
    /// All its names, the best first, if it is Python's. Its page may go by any of them.
    pub aliases: Vec<String>,
    /// Its names in the classes that inherit it. It is listed under those that an inventory has.
    pub inherited_as: Vec<String>,
    /// Whether it is left out unless an inventory has it.
    pub is_internal: bool,
    /// The words that say it is deprecated, which may name its successor.
    pub deprecation: String,
    /// `file:line`, if it was written as an entry.
    pub place: String,
}

#[derive(Default)]
pub struct Harvest {
    pub api: Option<String>,
    pub found: Vec<Found>,
    /// The code of imported modules, which stands in for examples where there are few. Each has its API.
    pub code: Vec<(String, String)>,
    by_id: HashMap<(String, String), usize>,
    skipped: BTreeMap<&'static str, BTreeSet<String>>,
}

impl Found {
    pub fn new(entry: Entry) -> Self {
        let (aliases, inherited_as, is_internal, deprecation, place) = Default::default();
        Self { entry, aliases, inherited_as, is_internal, deprecation, place }
    }

    fn describe(&mut self, doc: Doc) {
        let entry = &mut self.entry;
        entry.example = doc.example(owner_and_name(&entry.id).1);
        (entry.summary, entry.phrases) = (doc.summary, doc.phrases);
        entry.body = doc.body.join("\n");
        entry.deprecated |= doc.deprecation.is_some();
        self.deprecation += &doc.deprecation.unwrap_or_default();
    }

    /// Its signature starts with its id.
    pub fn rename(&mut self, id: &str) {
        let Entry { id: old, signature, .. } = &mut self.entry;
        *signature = format!("{id}{}", signature.strip_prefix(&**old).unwrap_or_default());
        *old = id.into();
    }
}

impl Harvest {
    pub fn new(api: Option<String>) -> Self {
        Self { api, ..Self::default() }
    }

    /// Of two with one id, the first stays. It takes the second's text if it has none, or if that
    /// has a body and its own has not.
    pub fn add(&mut self, library: &str, id: String, signature: String, doc: Doc) -> &mut Found {
        let api = self.api.as_deref().unwrap_or(library);
        let at = *self.by_id.entry((api.into(), id.clone())).or_insert(self.found.len());
        if at == self.found.len() {
            self.found.push(Found::new(Entry::new(api, id, signature.clone())));
        }
        let found = &mut self.found[at];
        if found.entry.summary.is_empty() && !doc.summary.is_empty() {
            found.entry.signature = signature;
        }
        if found.entry.summary.is_empty() || found.entry.body.is_empty() && !doc.body.is_empty() {
            found.describe(doc);
        }
        found
    }

    /// Replaces what was found, after names have changed.
    pub fn replace(&mut self, found: Vec<Found>) {
        self.by_id.clear();
        self.found.clear();
        for own in found {
            let key = (own.entry.api.clone(), own.entry.id.clone());
            let is_first = *self.by_id.entry(key).or_insert(self.found.len()) == self.found.len();
            // Two written entries with one id are a mistake, which the pack reports.
            if is_first || !own.place.is_empty() {
                self.found.push(own);
            }
        }
    }

    pub fn add_code(&mut self, library: &str, code: String) {
        self.code.push((self.api.as_deref().unwrap_or(library).into(), code));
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
            eprintln!("Skipped {reason}: {}", some_of(all.iter(), verbose));
        }
        let is_bare = |entry: &Entry| {
            entry.kind == Kind::Call && entry.summary.is_empty() && entry.phrases.is_empty()
        };
        if let count @ 1.. = self.found.iter().filter(|found| is_bare(&found.entry)).count() {
            eprintln!("{count} of the entries had no text, and will be found by name alone");
        }
    }
}

pub fn some_of(names: impl ExactSizeIterator<Item: Display>, verbose: bool) -> String {
    let count = names.len();
    let named = if verbose { count } else { count.min(NAMED) };
    match (names.take(named).join(", "), count - named) {
        (names, 0) => names,
        (names, more) => format!("{names} and {more} more"),
    }
}
