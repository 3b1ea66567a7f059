//! The paper's lexical shortest path: Model 1 gives the costs while Yen's algorithm searches.
//!
//! A path's cost is exact, but the best path can be missed. Prefixes compete at a node before
//! their length is charged, so a long one can shut out a better short one.

use super::ranked::{Ranked, cheapest, records_of};
use crate::{
    find::{
        pack::{
            alphabet::{END, NULL},
            automaton::Node,
        },
        score::{ranking::Ranking, translations::Translations},
    },
    search::{
        Expansion, Label, Path, Search,
        yen::{Acyclic, Event, Yen},
    },
};

impl Ranking<'_> {
    /// The k best records, and the first few events.
    pub fn lexical(&self, translations: &Translations) -> (Vec<Ranked>, Vec<Event<Node>>) {
        let (paths, log) =
            search(&self.pack.automaton, translations, self.api, self.k, self.logged);
        (cheapest(records_of(self.pack, paths), self.k), log)
    }
}

/// The k shortest paths, cheapest first, and the first few events. With `api`, only that identifier's edge is taken.
pub fn search<G: Acyclic>(
    graph: &G,
    translations: &Translations,
    api: Option<Label>,
    k: usize,
    logged: usize,
) -> (Vec<Path>, Vec<Event<G::Node>>) {
    let mut scorer = Scorer { translations, api, sums: Vec::new(), depths: Vec::new() };
    let mut yen = Yen::new(graph, k, usize::MAX).logging(logged);
    yen.run(|expansion, costs| scorer.score(expansion, costs));
    (yen.paths(), yen.log)
}

struct Scorer<'t> {
    translations: &'t Translations,
    api: Option<Label>,
    /// The paper's s: for each prefix, a row of `Σ_j t(x_i|z_j)`.
    sums: Vec<f32>,
    /// Each prefix's number of edges. The first is the identifier, and the rest are tokens.
    depths: Vec<usize>,
}

impl Scorer<'_> {
    fn score(&mut self, expansion: &Expansion, costs: &mut Vec<f32>) {
        let (translations, prefix, width) =
            (self.translations, expansion.prefix, self.translations.width);
        if self.depths.len() <= prefix {
            self.depths.resize(prefix + 1, 0);
            self.sums.resize((prefix + 1) * width, 0.0);
        }
        let row = |prefix: usize| prefix * width..(prefix + 1) * width;
        let mut added = NULL;
        if let Some((parent, label)) = expansion.from {
            self.sums.copy_within(row(parent), prefix * width);
            self.depths[prefix] = self.depths[parent] + 1;
            added = label;
        }
        let (sums, depth) = (&mut self.sums[row(prefix)], self.depths[prefix]);
        translations.add(sums, added);
        for &label in expansion.labels {
            costs.push(if depth == 0 && self.api.is_some_and(|api| api != label) {
                f32::INFINITY
            } else if label == END {
                translations.offer(sums, END) + translations.normaliser(depth - 1)
            } else {
                translations.offer(sums, label)
            });
        }
    }
}
