//! What an entry's name says: whether it is the one that was typed, and how much it is used.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::index::Record;

/// What is used most is named most briefly (Zipf). In nats, for a name e times as long.
const BREVITY: f32 = 4.0;
/// People ask for calls more than for types and values.
const NOT_A_CALL: f32 = 3.0;
/// Of a name such as `pathlib.Path.read_text`, only so many parts from the end may be typed alone.
const MAX_PARTS: usize = 6;

#[derive(Debug)]
pub struct Names {
    /// The hash of each way to type a name, and its record. Sorted.
    spellings: Vec<(u64, u32)>,
    /// For each record, in nats. Every API is as likely as any other, whatever its size.
    pub priors: Vec<f32>,
}

/// A signature, less its parameters.
pub fn name(signature: &str) -> &str {
    signature.split('(').next().filter(|name| !name.is_empty()).unwrap_or(signature).trim()
}

/// What `read_text`, `readText` and `Read text` have in common. An operator stays as it is.
fn fold(name: &str) -> String {
    let letters = name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase);
    Some(String::from_iter(letters)).filter(|own| !own.is_empty()).unwrap_or_else(|| name.into())
}

/// Its last parts, and its last with any one other, as in `Array.map` for `Array.prototype.map`.
fn spellings(name: &str) -> Vec<String> {
    let parts = name.rsplit(['.', ':', '/', '#']).filter(|part| !part.is_empty());
    let parts = parts.take(MAX_PARTS).map(fold).collect_vec();
    let ends = (0..parts.len()).map(|at| parts[..=at].iter().rev().join(""));
    let pairs = parts.iter().skip(2).map(|owner| format!("{owner}{}", parts[0]));
    ends.chain(pairs).chain([fold(name)]).collect()
}

impl Names {
    pub fn new(records: &[Record]) -> Self {
        let mut hashes = Vec::new();
        for (at, record) in (0..).zip(records) {
            let all = [&record.id[..], name(&record.signature)].into_iter().dedup();
            hashes.extend(all.flat_map(spellings).map(|own| (FxBuildHasher.hash_one(own), at)));
        }
        hashes.sort_unstable();
        hashes.dedup();
        let mut priors = Vec::new();
        for api in records.chunk_by(|a, b| a.api() == b.api()) {
            let length = |record: &Record| Some((record.name()?.chars().count() as f32).ln_1p());
            let lengths = api.iter().filter_map(length).collect_vec();
            let mean = lengths.iter().sum::<f32>() / lengths.len() as f32;
            let share = (records.len() as f32 / api.len() as f32).ln();
            let prior = |own: &Record| {
                let penalty = if own.signature.contains('(') { 0.0 } else { NOT_A_CALL };
                share + length(own).map_or(0.0, |length| BREVITY * (mean - length) - penalty)
            };
            priors.extend(api.iter().map(prior));
        }
        Self { spellings: hashes, priors }
    }

    /// The records that the query names, each with how closely: from 1 to 4.
    pub fn typed(&self, records: &[Record], query: &str) -> Vec<(usize, u8)> {
        let (query, typed) = (query.trim(), name(query.trim()));
        let keys = [query, typed].into_iter().dedup().map(fold).collect_vec();
        let holders = keys.iter().flat_map(|key| {
            let hash = FxBuildHasher.hash_one(key);
            let from = self.spellings.partition_point(|&(own, _)| own < hash);
            self.spellings[from..].iter().take_while(move |own| own.0 == hash)
        });
        let closeness = |&(_, at): &(u64, u32)| {
            let Record { id, signature, .. } = &records[at as usize];
            let names = [&id[..], name(signature)];
            let closeness = if id == query || id == typed {
                4
            } else if names.iter().any(|name| name.ends_with(typed)) {
                3
            } else if names.iter().any(|name| keys.contains(&fold(name))) {
                2
            } else {
                1
            };
            (at as usize, closeness)
        };
        holders.map(closeness).unique().collect()
    }
}
