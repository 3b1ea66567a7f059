//! Finds records by any way to type their names.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{details::Facts, index::Record};
use crate::find::{
    Kind,
    text::names::{fold, name, spellings},
};

#[derive(Debug)]
pub struct NameIndex {
    /// The hash of each way to type a name, and its record. Sorted.
    spellings: Vec<(u64, u32)>,
}

/// Its id, the name in its signature, and its aliases.
pub fn names_of<'r>(record: &'r Record, facts: &'r Facts) -> impl Iterator<Item = &'r str> + Clone {
    let aliases = facts.aliases.iter().map(String::as_str);
    [&record.id[..], name(&record.signature)].into_iter().dedup().chain(aliases)
}

impl NameIndex {
    pub fn new(records: &[Record], facts: &[Facts]) -> Self {
        let mut hashes = Vec::new();
        for (at, (record, facts)) in (0..).zip(records.iter().zip(facts)) {
            let all = match facts.kind {
                Kind::Call => names_of(record, facts).flat_map(spellings).collect(),
                // Every release has a section called by a module's name.
                Kind::Guide if record.is_release_note() => vec![fold(&record.id)],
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

    /// The records that may be typed so.
    pub fn spelled(&self, typed: &str) -> impl Iterator<Item = usize> + use<'_> {
        let hash = FxBuildHasher.hash_one(fold(typed));
        let from = self.spellings.partition_point(|&(own, _)| own < hash);
        self.spellings[from..].iter().take_while(move |own| own.0 == hash).map(|own| own.1 as usize)
    }
}
