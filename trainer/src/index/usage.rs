//! How often a library's documentation uses each call: a prior that needs no log of queries.
//!
//! A text counts once for each call that it names, apart from its own. It seldom writes the whole
//! id, so `df.sum()` goes to the calls that fit it best. If several fit equally, they share it by
//! how much their classes are used in the places that leave no doubt. Where nothing says whose
//! `.append` it is, something outside the library claims a share too.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use itertools::Itertools;
use regex::Regex;
use showtell::find::{
    Entry, Kind,
    training::{abbreviates, owner_and_name},
};

use super::{harvest::Harvest, prose::regex};
use crate::parallel::in_parallel;

/// A name with its owners, and the bracket after it. A dot comes first if the owner is an expression.
static NAME: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?-u)\.?[A-Za-z_$][\w$]*(?:(?:\.|::)[A-Za-z_$][\w$]*)*\(?"));

/// What lies outside a library is taken to be used this share as much as its most used class.
const OUTSIDE: f32 = 0.1;
/// A library's code is counted too if fewer than one of its entries in so many has an example.
const EXAMPLE_RARITY: usize = 5;
/// A note of deprecation names a successor only if it has one of these.
const SUCCESSION: [&str; 6] = ["use", "instead", "favo", "replaced", "renamed", "alternative"];

/// How well a call fits a name in a text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// A method for a name after some variable, or a function for a bare name.
    Possible,
    /// Its owner is the text's own, or is what the variable stands for.
    Likely,
    Spelled,
}

/// The calls of one API.
struct Calls<'e> {
    entries: &'e [&'e Entry],
    by_name: HashMap<&'e str, Vec<usize>>,
    /// The calls that own others.
    classes: HashSet<&'e str>,
}

impl<'e> Calls<'e> {
    fn new(entries: &'e [&'e Entry]) -> Self {
        let calls = entries.iter().enumerate().filter(|(_, entry)| entry.kind == Kind::Call);
        let id = |(at, entry): (usize, &&'e Entry)| (entry.id.trim_start_matches("new "), at);
        let ids: HashMap<_, _> = calls.map(id).collect();
        let names = ids.iter().map(|(id, &at)| (owner_and_name(id).1, at));
        let owners = ids.keys().map(|id| owner_and_name(id).0);
        let classes = owners.filter(|owner| ids.contains_key(owner)).collect();
        Self { entries, by_name: names.sorted().into_group_map(), classes }
    }

    fn owner(&self, at: usize) -> &'e str {
        owner_and_name(&self.entries[at].id).0
    }

    fn fit(&self, at: usize, written: &str, home: &str) -> Option<Fit> {
        let (owner, (before, name)) = (self.owner(at), owner_and_name(written));
        let (variable, own) = (owner_and_name(before).1, owner_and_name(owner).1);
        let is_method = self.classes.contains(owner);
        match written == name {
            true if owner.is_empty() => Some(Fit::Spelled),
            true if owner == home => Some(Fit::Likely),
            true => (!is_method).then_some(Fit::Possible),
            false if !own.is_empty() && variable == own => Some(Fit::Spelled),
            // One letter stands for anything.
            false if variable.len() > 1 && abbreviates(variable, own) => Some(Fit::Likely),
            false if owner.is_empty() => {
                abbreviates(variable, &self.entries[at].api).then_some(Fit::Likely)
            }
            false => is_method.then_some(Fit::Possible),
        }
    }

    /// The calls that fit best, and how well. `home` is the module or class that the text is about.
    fn meant(&self, written: &str, home: &str) -> Option<(Fit, Vec<usize>)> {
        let namesakes = self.by_name.get(owner_and_name(written).1)?.iter();
        let fits = namesakes.filter_map(|&at| Some((at, self.fit(at, written, home)?)));
        let best = fits.max_set_by_key(|(_, fit)| *fit);
        Some((best.first()?.1, best.into_iter().map(|(at, _)| at).collect()))
    }

    /// For each name in a text, the calls that it may mean. A plain word is not taken for a name.
    fn used_by(&self, text: &str, home: &str) -> Vec<(Fit, Vec<usize>)> {
        let is_code = |found: &&str| found.contains(['.', ':', '(']);
        let names = NAME.find_iter(text).map(|found| found.as_str()).filter(is_code);
        let names: HashSet<_> = names.map(|name| name.trim_end_matches('(')).collect();
        names.into_iter().filter_map(|name| self.meant(name, home)).sorted().dedup().collect()
    }

    fn uses(&self, code: &[&str]) -> Vec<f32> {
        let places = (0..self.entries.len()).collect_vec();
        let mut groups = in_parallel(&places, |&at| {
            let Entry { summary, body, .. } = self.entries[at];
            let mut used = self.used_by(&format!("{summary}\n{body}"), self.owner(at));
            used.retain(|(_, calls)| !calls.contains(&at));
            used
        });
        let examples = self.entries.iter().filter(|entry| !entry.example.is_empty()).count();
        let code = if EXAMPLE_RARITY * examples < self.entries.len() { code } else { &[] };
        groups.extend(in_parallel(code, |code| self.used_by(code, "")));
        let (certain, shared): (Vec<_>, Vec<_>) = groups
            .iter()
            .flatten()
            .partition(|(fit, calls)| *fit > Fit::Possible && calls.len() == 1);

        let (mut uses, mut owners) = (vec![0.0; self.entries.len()], HashMap::<&str, f32>::new());
        for &at in certain.into_iter().flat_map(|(_, calls)| calls) {
            uses[at] += 1.0;
            for owner in [&self.entries[at].id, self.owner(at)] {
                *owners.entry(owner).or_default() += 1.0;
            }
        }
        let claim = |at: usize| (1.0 + owners.get(self.owner(at)).unwrap_or(&0.0)).powi(2);
        let classes = owners.iter().filter(|(owner, _)| self.classes.contains(**owner));
        let outside = (OUTSIDE * classes.map(|(_, &uses)| uses).fold(0.0, f32::max)).powi(2);
        for (fit, calls) in shared {
            let inside: f32 = calls.iter().map(|&at| claim(at)).sum();
            let total = if *fit == Fit::Possible { inside + outside } else { inside };
            calls.iter().for_each(|&at| uses[at] += claim(at) / total);
        }
        uses
    }

    /// The first other call that a note of deprecation names beyond doubt.
    fn successor(&self, at: usize, note: &str) -> Option<&'e str> {
        SUCCESSION.iter().any(|cue| note.to_lowercase().contains(cue)).then_some(())?;
        let words = NAME.find_iter(note).map(|found| found.as_str());
        let is_name = |&(before, word): &(&str, &str)| {
            word.contains(['.', '_', '('])
                || ["use", "of", "alternative"].contains(&&*before.to_lowercase())
        };
        let names = [""].into_iter().chain(words).tuple_windows().filter(is_name);
        let meant = names.map(|(_, name)| self.meant(name.trim_end_matches('('), self.owner(at)));
        let mut others = meant.filter_map(|meant| meant?.1.into_iter().exactly_one().ok());
        let is_current = |&other: &usize| other != at && !self.entries[other].deprecated;
        others.find(is_current).map(|other| &self.entries[other].id[..])
    }
}

/// Counts each call's uses, and finds the successors of deprecated ones. What an entry came with stays.
pub fn count(harvest: &mut Harvest) {
    let apis =
        (0..harvest.found.len()).into_group_map_by(|&at| harvest.found[at].entry.api.clone());
    for (api, places) in apis {
        let entries = places.iter().map(|&at| &harvest.found[at].entry).collect_vec();
        let code =
            harvest.code.iter().filter(|own| own.0 == api).map(|own| &own.1[..]).collect_vec();
        let calls = Calls::new(&entries);
        let successor = |(own, &at): (usize, &usize)| {
            calls.successor(own, &harvest.found[at].deprecation).map(String::from)
        };
        let successors = places.iter().enumerate().map(successor).collect_vec();
        for (at, uses, successor) in itertools::izip!(places, calls.uses(&code), successors) {
            let entry = &mut harvest.found[at].entry;
            entry.uses = entry.uses.max(uses.round() as u32);
            entry.successor = successor.unwrap_or(std::mem::take(&mut entry.successor));
        }
    }
}
