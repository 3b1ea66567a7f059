//! What a pack answers.

use serde::Serialize;

use super::{
    Engine, Request, Trace,
    automaton::Node,
    rank::{Ranked, Ranking},
    table::Table,
};
use crate::search::yen::Event;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// Cheapest first.
    pub results: Vec<Hit>,
    pub engine: Engine,
    /// Whether nothing answers the query well. The results, if any, are then merely the nearest.
    /// Engines other than `auto` are unsure only when they have none.
    pub unsure: bool,
    /// Present if the request asked to `explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
}

/// An entry that answers a query.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    pub id: String,
    pub api: String,
    pub signature: String,
    pub summary: String,
    pub url: Option<String>,
    /// Lower is better. It may be negative, and compares only within one reply.
    pub cost: f32,
}

impl Reply {
    pub(super) fn new(
        request: &Request,
        ranking: &Ranking,
        ranked: &[Ranked],
        table: &Table,
        log: &[Event<Node>],
    ) -> Self {
        let index = &ranking.pack.index;
        let hit = |&(at, cost): &Ranked| {
            let record = &index.records[at];
            Hit {
                id: record.id.clone(),
                api: index.alphabet.api(record.api()).unwrap_or_default().to_owned(),
                signature: record.signature.clone(),
                summary: record.summary.clone(),
                url: record.url.clone(),
                cost,
            }
        };
        let trace = request.explain.then(|| {
            let walks =
                ranked.iter().map(|&(at, _)| ranking.pack.automaton.walk(&index.records[at].path));
            Trace::new(&ranking.query, &index.alphabet, table, &walks.collect::<Vec<_>>(), log)
        });
        let is_sensible =
            |own: &Ranked| request.engine != Engine::Auto || ranking.is_sensible(table, own.0);
        let unsure = !ranked.first().is_some_and(is_sensible);
        Self { results: ranked.iter().map(hit).collect(), engine: request.engine, unsure, trace }
    }
}
