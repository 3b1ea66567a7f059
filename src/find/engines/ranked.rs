//! Records with their costs, which is what every engine gives.

use crate::{find::Pack, search::Path};

#[derive(Clone, Copy, Debug)]
pub struct Ranked {
    /// Its place in the index.
    pub record: usize,
    pub cost: f32,
}

/// At most k, cheapest first. Of two that cost the same, the earlier record comes first.
pub fn cheapest(ranked: impl IntoIterator<Item = Ranked>, k: usize) -> Vec<Ranked> {
    let mut ranked = Vec::from_iter(ranked);
    let order = |a: &Ranked, b: &Ranked| a.cost.total_cmp(&b.cost).then(a.record.cmp(&b.record));
    if ranked.len() > k {
        ranked.select_nth_unstable_by(k, order);
        ranked.truncate(k);
    }
    ranked.sort_unstable_by(order);
    ranked
}

/// The records of each path, at the cost of that path.
pub fn records_of(pack: &Pack, paths: Vec<Path>) -> impl Iterator<Item = Ranked> {
    paths.into_iter().flat_map(move |Path { labels, cost }| {
        pack.records_of_path(&labels).map(move |record| Ranked { record, cost })
    })
}
