//! Which entries a query names.

use itertools::Itertools;

use crate::find::{
    Kind, Pack,
    pack::{index::Index, names::names_of},
    text::names::{SEPARATORS, abbreviates, fold, name, owner_and_name},
};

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

/// The records that the query names.
pub fn named_by(pack: &Pack, query: &str) -> Vec<(usize, Closeness)> {
    let (query, typed) = (query.trim(), name(query.trim()));
    let holders = [query, typed].into_iter().dedup().flat_map(|key| pack.names.spelled(key));
    let named = holders.unique().map(|at| (at, closeness(pack, at, query, typed))).collect_vec();
    if named.is_empty() { named_after_variable(pack, typed) } else { named }
}

fn closeness(pack: &Pack, at: usize, query: &str, typed: &str) -> Closeness {
    let (record, facts) = (&pack.index.records[at], &pack.details.facts[at]);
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
fn named_after_variable(pack: &Pack, typed: &str) -> Vec<(usize, Closeness)> {
    let Index { records, alphabet, .. } = &pack.index;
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
            pack.names.spelled(rest).filter(|&at| pack.details.facts[at].kind == Kind::Call);
        let named = calls.map(|at| (at, closeness(at))).collect_vec();
        if !named.is_empty() {
            return named;
        }
    }
    Vec::new()
}
