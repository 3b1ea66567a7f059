//! A small mapping. Keys match whatever their letter case; an unknown key gives nothing.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::fill::language::{
    mapped_value,
    pattern::{Pattern, class::Class},
    sampler::{CAPITALS, SMALL_LETTERS},
};

/// The keys are in lower case.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lookup(pub BTreeMap<String, String>);

/// Reads what [`describe`] writes.
pub fn entries(text: &mut Scanner) -> Option<BTreeMap<String, String>> {
    let entry = |text: &mut Scanner| {
        let key = text.string()?.to_lowercase();
        text.choice([("→", ()), ("->", ())])?;
        Some((key, text.string()?))
    };
    text.list(",", entry).map(BTreeMap::from_iter)
}

pub fn describe(mapping: &BTreeMap<String, String>) -> String {
    mapping.iter().map(|(key, value)| format!("{key:?} → {value:?}")).join(", ")
}

impl Lookup {
    /// The mapping that gives each example's `part` of its output, if there is one worth having.
    fn learn(site: &Site, part: impl Fn(&str) -> Option<&str>) -> Option<Self> {
        let mut mapping = BTreeMap::new();
        for (key, output) in site.pairs() {
            let value = part(output)?;
            if mapping.entry(key.to_lowercase()).or_insert_with(|| value.to_owned()) != value {
                return None;
            }
        }
        let copies = mapping.iter().all(|(key, value)| key.contains(&value.to_lowercase()));
        (!mapping.values().all_equal() && !copies).then_some(Self(mapping))
    }
}

impl Operator for Lookup {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        self.0.get(&text.to_lowercase()).map(|value| value.clone().into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("lookup", entries).map(Self)
    }

    fn features(&self) -> Features {
        let values: Features = self.0.values().map(|value| mapped_value(value)).sum();
        values.with(F::Table, true).with(F::TableEntry, self.0.len())
    }

    fn tokens(&self) -> Vec<String> {
        vec!["Lookup".into()]
    }

    fn choice(&self, text: &str) -> Option<Choice> {
        Some(Choice::entry(&text.to_lowercase()))
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let mut mappings = Vec::from_iter(Self::learn(site, |output| Some(output)));
        let classes = [Class::Name, Class::Decimal, Class::Chunk].map(Pattern::Class);
        for (pattern, index) in classes.iter().cartesian_product([1, 2, -1]) {
            mappings.extend(Self::learn(site, |output| Some(&output[pattern.nth(output, index)?])));
        }
        proposals.extend(mappings.into_iter().unique().map(Proposal::from));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let entry = |_| (sampler.string(SMALL_LETTERS, 2), sampler.string(CAPITALS, 3));
        Self((0..2).map(entry).collect())
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        needs.texts.push(sampler.choose(&self.0.keys().collect_vec()).clone());
    }
}

impl fmt::Display for Lookup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "lookup({})", describe(&self.0))
    }
}
