//! What is known of each entry whatever the query, worked out once when a pack opens.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    details::Details,
    index::{Index, Record},
};
use crate::find::{Kind, text::names::owner_and_name};

/// A pack of so many entries is halfway between a tiny one and a large one.
const MIDDLING: f32 = 200.0;

/// Each list has an amount for each record, of the feature of the same name.
#[derive(Debug)]
pub struct Priors {
    /// From 0 in a tiny pack to 1 in a large one. It scales all lists but the last.
    pub largeness: f32,
    pub api_share: Vec<f32>,
    pub brevity: Vec<f32>,
    pub callable: Vec<f32>,
    pub guide: Vec<f32>,
    pub not_release_notes: Vec<f32>,
    pub uses: Vec<f32>,
    pub uses_of_name: Vec<f32>,
    pub uses_of_owner: Vec<f32>,
    pub not_deprecated: Vec<f32>,
}

/// Against the mean of its API, so that no API gains by its style of naming.
fn brevities(records: &[Record], details: &Details) -> Vec<f32> {
    let length = |at: usize| {
        let name = records[at].name().filter(|_| details.facts[at].kind == Kind::Call)?;
        Some((name.chars().count() as f32).ln_1p())
    };
    let mut brevities = Vec::new();
    for api in records.chunk_by(|a, b| a.api() == b.api()) {
        let lengths = (brevities.len()..brevities.len() + api.len()).map(length).collect_vec();
        let known = lengths.iter().flatten();
        let mean = known.clone().sum::<f32>() / known.count() as f32;
        brevities.extend(lengths.iter().map(|own| own.map_or(0.0, |own| mean - own)));
    }
    brevities
}

fn api_shares(records: &[Record]) -> Vec<f32> {
    let apis = records.chunk_by(|a, b| a.api() == b.api());
    apis.flat_map(|api| vec![(records.len() as f32 / api.len() as f32).ln(); api.len()]).collect()
}

/// For each call, the log of the uses of all calls of its API that share this part of its id.
fn shared_uses(records: &[Record], details: &Details, part: fn(&str) -> &str) -> Vec<f32> {
    let mut totals = FxHashMap::<_, f32>::default();
    for (record, facts) in records.iter().zip(&details.facts).filter(|(_, facts)| facts.uses > 0) {
        *totals.entry((record.api(), part(&record.id))).or_default() += facts.uses as f32;
    }
    let total = |(record, kind): (&Record, Kind)| match kind {
        Kind::Call => totals.get(&(record.api(), part(&record.id))).map_or(0.0, |sum| sum.ln_1p()),
        Kind::Guide => 0.0,
    };
    records.iter().zip(details.facts.iter().map(|facts| facts.kind)).map(total).collect()
}

impl Priors {
    pub fn new(Index { records, .. }: &Index, details: &Details) -> Self {
        let each = |amount: &dyn Fn(usize) -> f32| (0..records.len()).map(amount).collect_vec();
        let is_call = |at: usize| details.facts[at].kind == Kind::Call;
        let is_value = |at: usize| !records[at].has_tokens && !records[at].signature.contains('(');
        let of_calls =
            |amount: &dyn Fn(usize) -> f32| each(&|at| if is_call(at) { amount(at) } else { 0.0 });
        let largeness = records.len() as f32 / (records.len() as f32 + MIDDLING);
        let scaled =
            |amounts: Vec<f32>| amounts.into_iter().map(|own| own * largeness).collect_vec();
        let is_release_note = |at: usize| !is_call(at) && records[at].is_release_note();
        Self {
            largeness,
            api_share: scaled(api_shares(records)),
            brevity: scaled(brevities(records, details)),
            callable: scaled(of_calls(&|at| -f32::from(is_value(at)))),
            guide: scaled(each(&|at| f32::from(!is_call(at)))),
            not_release_notes: scaled(each(&|at| -f32::from(is_release_note(at)))),
            uses: scaled(of_calls(&|at| (details.facts[at].uses as f32).ln_1p())),
            uses_of_name: scaled(shared_uses(records, details, |id| owner_and_name(id).1)),
            uses_of_owner: scaled(shared_uses(records, details, |id| owner_and_name(id).0)),
            not_deprecated: each(&|at| -f32::from(details.facts[at].deprecated)),
        }
    }
}
