//! The searches that order a pack's records for a query: a file for each engine that needs no network.

pub mod auto;
pub mod exact;
mod keyword;
pub mod lexical;
pub mod ranked;

use self::{auto::Shortlist, ranked::Ranked};
use super::{
    Engine, Error,
    pack::automaton::Node,
    score::{estimate::Estimate, ranking::Ranking, translations::Translations},
};
use crate::search::yen::Event;

/// What a search gives.
pub struct Found {
    /// At most k, cheapest first.
    pub ranked: Vec<Ranked>,
    pub(super) translations: Translations,
    pub(super) log: Vec<Event<Node>>,
}

impl Ranking<'_> {
    pub fn search(&self, engine: Engine) -> Result<Found, Error> {
        let estimate = if engine == Engine::Auto { Estimate::Smoothed } else { Estimate::Plain };
        let translations = self.translations(estimate);
        let (ranked, log) = match engine {
            Engine::Neural => return Err(Error::NeedsDecoder),
            _ if !self.is_known() => Default::default(),
            Engine::Auto => (Shortlist::new(self, &translations).finish(), Vec::new()),
            Engine::Lexical => self.lexical(&translations),
            Engine::Exact => {
                let no_bonus = vec![0.0; self.pack.len()];
                (self.exact(&translations, &no_bonus, self.k), Vec::new())
            }
            Engine::Keyword => (self.keyword(), Vec::new()),
        };
        Ok(Found { ranked, translations, log })
    }
}
