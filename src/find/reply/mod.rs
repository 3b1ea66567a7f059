//! What a pack answers. `why` marks the words that matched, and `trace` draws the search.

pub mod trace;
pub mod why;

use serde::Serialize;

use self::{
    trace::Trace,
    why::{Marker, Span},
};
use super::{
    Engine, Kind, Request,
    engines::{Found, ranked::Ranked},
    pack::automaton::Node,
    score::{ranking::Ranking, translations::Translations},
    text::names::name,
};
use crate::search::yen::Event;

/// So many results say why they matched. Nobody reads further.
const EXPLAINED: usize = 30;

/// The entries that answer a request.
///
/// Some entry comes first even if none fits, so look at `unsure` before you rely on it.
///
/// ```
/// # use showtell::find::{Entry, Pack, Request};
/// # let pack = Pack::build(vec![
/// #     Entry::new("os", "mkdir", "mkdir(path)").with_summary("Create a directory."),
/// #     Entry::new("os", "unlink", "unlink(path)").with_summary("Remove a file."),
/// # ])?;
/// assert!(!pack.find(&Request::new("remove a file"))?.unsure);
///
/// let reply = pack.find(&Request::new("file my income tax return"))?;
/// assert_eq!(reply.results[0].id, "unlink");
/// assert!(reply.unsure);
/// # Ok::<(), showtell::find::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "FindReply"))]
#[non_exhaustive]
pub struct Reply {
    /// Cheapest first.
    pub results: Vec<Hit>,
    /// The engine that ranked them.
    pub engine: Engine,
    /// Whether nothing answers the query well. The results, if any, are then merely the nearest.
    /// Engines other than `auto` are unsure only when they have none.
    pub unsure: bool,
    /// Present if the request asked to `explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub trace: Option<Trace>,
}

/// An entry that answers a query.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Hit {
    /// The entry's id, which is unique within its API.
    pub id: String,
    /// The name of its library.
    pub api: String,
    /// The call as it is written, or the heading of a section.
    pub signature: String,
    /// The entry's summary, which may be empty.
    pub summary: String,
    /// Where its documentation is.
    pub url: Option<String>,
    /// Lower is better. It may be negative, and compares only within one reply.
    pub cost: f32,
    /// Whether it is a call or a section.
    pub kind: Kind,
    /// The title of a section's page, or the module to import a call from.
    pub context: Option<String>,
    /// Whether its library advises against it.
    pub deprecated: bool,
    /// A parameter that the query names.
    pub parameter: Option<String>,
    /// The summary or a passage of the rest, with the query's words marked. Empty if it has none of them.
    pub snippet: Vec<Span>,
    /// A few lines of code from its documentation.
    pub example: Option<String>,
}

impl Hit {
    /// With a marker, it says why it matched.
    fn new(
        ranking: &Ranking,
        Ranked { record: at, cost }: Ranked,
        marker: Option<&Marker>,
    ) -> Self {
        let (index, details) = (&ranking.pack.index, &ranking.pack.details);
        let (record, facts, text) = (&index.records[at], &details.facts[at], &details.texts[at]);
        let if_any = |text: &String| (!text.is_empty()).then(|| text.clone());
        let is_call = facts.kind == Kind::Call;
        let name = if is_call { name(&record.signature) } else { &record.signature };
        let snippet = marker.map(|marker| marker.snippet(name, &record.summary, &text.body));
        Self {
            id: record.id.clone(),
            api: index.alphabet.api(record.api()).unwrap_or_default().to_owned(),
            signature: record.signature.clone(),
            summary: record.summary.clone(),
            url: record.url.clone(),
            cost,
            kind: facts.kind,
            context: if_any(&text.context),
            deprecated: facts.deprecated,
            parameter: marker
                .filter(|_| is_call)
                .and_then(|marker| marker.parameter(&record.signature)),
            snippet: snippet.unwrap_or_default(),
            example: if_any(&text.example),
        }
    }
}

impl Reply {
    pub(super) fn new(
        request: &Request,
        ranking: &Ranking,
        ranked: &[Ranked],
        translations: &Translations,
        log: &[Event<Node>],
    ) -> Self {
        let (index, marker) = (&ranking.pack.index, Marker::new(ranking));
        let hit = |(place, &own): (usize, &Ranked)| {
            Hit::new(ranking, own, (place < EXPLAINED).then_some(&marker))
        };
        let trace = request.explain.then(|| {
            let walks = ranked
                .iter()
                .map(|own| ranking.pack.automaton.walk(&index.records[own.record].path));
            Trace::new(
                &ranking.query,
                &index.alphabet,
                translations,
                &walks.collect::<Vec<_>>(),
                log,
            )
        });
        let is_sensible = |own: &Ranked| {
            request.engine != Engine::Auto || ranking.is_sensible(translations, own.record)
        };
        let unsure = !ranked.first().is_some_and(is_sensible);
        Self {
            results: ranked.iter().enumerate().map(hit).collect(),
            engine: request.engine,
            unsure,
            trace,
        }
    }
}

impl Found {
    pub fn reply(&self, request: &Request, ranking: &Ranking) -> Reply {
        Reply::new(request, ranking, &self.ranked, &self.translations, &self.log)
    }
}
