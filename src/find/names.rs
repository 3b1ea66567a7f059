//! Which entries a query names.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{
    Kind, Pack,
    details::Facts,
    index::{Index, Record},
    priors::is_release_note,
};

/// Of a name such as `pathlib.Path.read_text`, only so many parts from the end may be typed alone.
const MAX_PARTS: usize = 6;
const SEPARATORS: [char; 4] = ['.', ':', '/', '#'];

/// How closely a query spells a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Closeness {
    /// Some of its parts, in another spelling.
    Loose = 1,
    /// The whole of it in another spelling, or its end after an owner that is cut short.
    Respelled,
    /// Its end, letter for letter.
    Ending,
    Id,
}

impl From<Closeness> for f32 {
    fn from(closeness: Closeness) -> Self {
        f32::from(closeness as u8)
    }
}

#[derive(Debug)]
pub struct Names {
    /// The hash of each way to type a name, and its record. Sorted.
    spellings: Vec<(u64, u32)>,
}

/// A signature, less its parameters.
pub fn name(signature: &str) -> &str {
    signature.split('(').next().filter(|name| !name.is_empty()).unwrap_or(signature).trim()
}

/// The module or class, which may be empty, and the last part.
pub fn owner_and_name(name: &str) -> (&str, &str) {
    let (owner, last) = name.rsplit_once(SEPARATORS).unwrap_or(("", name));
    (owner.trim_end_matches(SEPARATORS).trim_end_matches(".prototype"), last)
}

/// What `read_text`, `readText` and `Read text` have in common. An operator stays as it is.
fn fold(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    Some(String::from_iter(letters)).filter(|own| !own.is_empty()).unwrap_or_else(|| name.into())
}

/// Its last parts, and its last with any one other, as in `Array.map` for `Array.prototype.map`.
fn spellings(name: &str) -> Vec<String> {
    let parts = name.rsplit(SEPARATORS).filter(|part| !part.is_empty());
    let parts = parts.take(MAX_PARTS).map(fold).collect_vec();
    let ends = (0..parts.len()).map(|at| parts[..=at].iter().rev().join(""));
    let pairs = parts.iter().skip(2).map(|owner| format!("{owner}{}", parts[0]));
    ends.chain(pairs).chain([fold(name)]).collect()
}

/// As `df` does `DataFrame`: the same first letter, and the others in order.
pub fn abbreviates(short: &str, long: &str) -> bool {
    let (short, long) = (fold(short), fold(long));
    let mut letters = long.chars();
    short.chars().next() == long.chars().next() && short.chars().all(|c| letters.contains(&c))
}

fn names_of<'r>(record: &'r Record, facts: &'r Facts) -> impl Iterator<Item = &'r str> + Clone {
    let aliases = facts.aliases.iter().map(String::as_str);
    [&record.id[..], name(&record.signature)].into_iter().dedup().chain(aliases)
}

impl Names {
    pub fn new(records: &[Record], facts: &[Facts]) -> Self {
        let mut hashes = Vec::new();
        for (at, (record, facts)) in (0..).zip(records.iter().zip(facts)) {
            let all = match facts.kind {
                Kind::Call => names_of(record, facts).flat_map(spellings).collect(),
                // Every release has a section called by a module's name.
                Kind::Guide if is_release_note(record) => vec![fold(&record.id)],
                Kind::Guide => {
                    let heading = &record.signature[..];
                    let subject = heading.split_once(" — ").map_or(heading, |(first, _)| first);
                    [&record.id, heading, subject].map(fold).into()
                }
            };
            hashes.extend(all.into_iter().map(|own| (FxBuildHasher.hash_one(own), at)));
        }
        hashes.sort_unstable();
        hashes.dedup();
        Self { spellings: hashes }
    }

    fn spelled(&self, typed: &str) -> impl Iterator<Item = usize> + use<'_> {
        let hash = FxBuildHasher.hash_one(fold(typed));
        let from = self.spellings.partition_point(|&(own, _)| own < hash);
        self.spellings[from..].iter().take_while(move |own| own.0 == hash).map(|own| own.1 as usize)
    }
}

impl Pack {
    /// The records that the query names.
    pub(super) fn named_by(&self, query: &str) -> Vec<(usize, Closeness)> {
        let (query, typed) = (query.trim(), name(query.trim()));
        let holders = [query, typed].into_iter().dedup().flat_map(|key| self.names.spelled(key));
        let named = holders.unique().map(|at| (at, self.closeness(at, query, typed))).collect_vec();
        if named.is_empty() { self.named_after_variable(typed) } else { named }
    }

    fn closeness(&self, at: usize, query: &str, typed: &str) -> Closeness {
        let (record, facts) = (&self.index.records[at], &self.details.facts[at]);
        let mut names = names_of(record, facts);
        if record.id == query || record.id == typed {
            Closeness::Id
        } else if facts.kind == Kind::Guide {
            Closeness::Loose
        } else if names.clone().any(|name| name.ends_with(typed)) {
            Closeness::Ending
        } else if names.any(|name| [query, typed].map(fold).contains(&fold(name))) {
            Closeness::Respelled
        } else {
            Closeness::Loose
        }
    }

    /// In `df.groupby` and `np.sum`, the first part is the writer's own name for a class or a module.
    fn named_after_variable(&self, typed: &str) -> Vec<(usize, Closeness)> {
        let Index { records, alphabet, .. } = &self.index;
        let mut rest = if typed.contains(char::is_whitespace) { "" } else { typed };
        while let Some((variable, ending)) = rest.split_once(SEPARATORS) {
            rest = ending.trim_start_matches(SEPARATORS);
            let closeness = |at: usize| {
                let Some(before) = name(&records[at].signature).strip_suffix(rest) else {
                    return Closeness::Loose;
                };
                let owner = match owner_and_name(owner_and_name(before).0).1 {
                    "" => alphabet.api(records[at].api()).unwrap_or_default(),
                    owner => owner,
                };
                if abbreviates(variable, owner) { Closeness::Ending } else { Closeness::Respelled }
            };
            let calls =
                self.names.spelled(rest).filter(|&at| self.details.facts[at].kind == Kind::Call);
            let named = calls.map(|at| (at, closeness(at))).collect_vec();
            if !named.is_empty() {
                return named;
            }
        }
        Vec::new()
    }
}
