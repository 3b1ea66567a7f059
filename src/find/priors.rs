//! How likely an entry is to be wanted, whatever the query.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Kind,
    details::Details,
    index::{Index, Record},
    names::owner_and_name,
    weights::Feature,
};

/// A pack of so many entries is halfway between a tiny one and a large one.
const MIDDLING: f32 = 200.0;
const RELEASE_NOTES: [&str; 4] = ["whatsnew", "changelog", "releasenotes", "changes"];

#[derive(Debug)]
pub struct Priors {
    /// From 0 in a tiny pack to 1 in a large one.
    pub crowd: f32,
    /// Each feature, for each record.
    columns: Vec<(Feature, Vec<f32>)>,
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

/// A section's id is its link.
pub fn is_release_note(record: &Record) -> bool {
    let page =
        record.id.split('#').next().unwrap_or_default().to_lowercase().replace(['-', '_'], "");
    RELEASE_NOTES.iter().any(|name| page.contains(name))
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
        let crowd = records.len() as f32 / (records.len() as f32 + MIDDLING);
        let mut columns = vec![
            (Feature::ApiShare, api_shares(records)),
            (Feature::Brevity, brevities(records, details)),
            (Feature::Callable, of_calls(&|at| -f32::from(is_value(at)))),
            (Feature::Guide, each(&|at| f32::from(!is_call(at)))),
            (Feature::Uses, of_calls(&|at| (details.facts[at].uses as f32).ln_1p())),
            (Feature::UsesOfName, shared_uses(records, details, |id| owner_and_name(id).1)),
            (Feature::UsesOfOwner, shared_uses(records, details, |id| owner_and_name(id).0)),
            (
                Feature::NotReleaseNotes,
                each(&|at| -f32::from(!is_call(at) && is_release_note(&records[at]))),
            ),
        ];
        columns.iter_mut().flat_map(|(_, column)| column).for_each(|amount| *amount *= crowd);
        columns
            .push((Feature::NotDeprecated, each(&|at| -f32::from(details.facts[at].deprecated))));
        Self { crowd, columns }
    }

    /// For each record; `None` if the feature depends on the query.
    pub fn amounts(&self, feature: Feature) -> Option<&[f32]> {
        self.columns.iter().find(|(own, _)| *own == feature).map(|(_, amounts)| &amounts[..])
    }
}
