//! A small table. Keys match whatever their letter case; an unknown key gives nothing.

use std::collections::BTreeMap;

use super::{
    class::Class,
    pattern::Pattern,
    prelude::*,
    sampler::{CAPITALS, SMALL_LETTERS},
    text_cost,
};

/// The keys are in lower case.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lookup(pub BTreeMap<String, String>);

impl Lookup {
    /// The table that gives each example's `part` of its output, if there is one worth having.
    fn learn(site: &Site, part: impl Fn(&str) -> Option<&str>) -> Option<Self> {
        let mut table = BTreeMap::new();
        for (key, output) in site.pairs() {
            let value = part(output)?;
            if table.entry(key.to_lowercase()).or_insert_with(|| value.to_owned()) != value {
                return None;
            }
        }
        let copies = table.iter().all(|(key, value)| key.contains(&value.to_lowercase()));
        (!table.values().all_equal() && !copies).then_some(Self(table))
    }
}

impl Operator for Lookup {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        self.0.get(&text.to_lowercase()).map(|value| value.clone().into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("lookup", |text| {
            let mut table = BTreeMap::new();
            while table.is_empty() || text.has(",") {
                let key = text.string()?.to_lowercase();
                text.choice([("→", ()), ("->", ())])?;
                table.insert(key, text.string()?);
            }
            Some(Self(table))
        })
    }

    fn cost(&self) -> f32 {
        4.0 + self.0.values().map(|value| 1.5 + text_cost(value)).sum::<f32>()
    }

    fn tokens(&self) -> Vec<String> {
        vec!["Lookup".into()]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let mut tables = Vec::from_iter(Self::learn(site, |output| Some(output)));
        let classes = [Class::Name, Class::Decimal, Class::Chunk].map(Pattern::Class);
        for (pattern, index) in classes.iter().cartesian_product([1, 2, -1]) {
            tables.extend(Self::learn(site, |output| Some(&output[pattern.nth(output, index)?])));
        }
        proposals.extend(tables.into_iter().unique().map(Proposal::from));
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
        let entries = self.0.iter().map(|(key, value)| format!("{key:?} → {value:?}"));
        write!(f, "lookup({})", entries.format(", "))
    }
}
