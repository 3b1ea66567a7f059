//! From the counts that a pack stores to Model 1's `t(word|token)`, for the words of one query.

use super::translations::Translations;
use crate::{
    find::{
        pack::{
            alphabet::NULL,
            model1::{ApiCounts, MIN_COUNT, Model1, SELF_PAIRS},
        },
        query::typing::Guesses,
        text::vocabulary::Word,
    },
    search::Label,
};

/// Of a smoothed translation, the share that is the token's own name.
const OWN_SHARE: f32 = 0.5;
/// Added to a token's count, so that one or two texts are not taken for all that it can mean.
const SHRINKAGE: f32 = 10.0;
/// When a query names an API, the links in that API's own texts count so many times more.
const OWN_API: f32 = 9.0;
/// The shrinkage is then so many times as much.
const OWN_API_SHRINKAGE: f32 = 2.0;

/// How `t` comes from the counts.
#[derive(Clone, Copy)]
pub enum Estimate {
    /// As in the paper.
    Plain,
    /// NULL gives words by their frequency. A token's own name has a fixed share, which training
    /// text would otherwise dilute: the better documented a call, the harder it would be to find.
    Smoothed,
}

pub struct Estimator<'m> {
    model: &'m Model1,
    estimate: Estimate,
    /// The counts of the API that was asked for, if they are to count more.
    own_api: Option<&'m ApiCounts>,
    /// The share of a token's translations that comes from its links.
    learned_share: f32,
    /// Added to the total of each token's links.
    shrinkage: f32,
    word_total: f32,
}

impl<'m> Estimator<'m> {
    /// `word_total` is what [`Model1::word_total`] gives.
    pub fn new(model: &'m Model1, estimate: Estimate, api: Option<Label>, word_total: f32) -> Self {
        let own_api = api.and_then(|api| model.by_api.get(&api));
        let (own_api, learned_share, shrinkage) = match (estimate, own_api) {
            (Estimate::Plain, _) => (None, 1.0, SELF_PAIRS),
            (Estimate::Smoothed, None) => (None, 1.0 - OWN_SHARE, SHRINKAGE),
            (Estimate::Smoothed, Some(_)) => {
                (own_api, 1.0 - OWN_SHARE, SHRINKAGE * OWN_API_SHRINKAGE)
            }
        };
        Self { model, estimate, own_api, learned_share, shrinkage, word_total }
    }

    /// A typed word's translations are the weighted sum of those of the words that it may stand for.
    pub fn translations(&self, x: &[Guesses]) -> Translations {
        let mut translations = Translations::new(x.len(), self.model.totals.len());
        for (i, guesses) in x.iter().enumerate() {
            let mut occurrences = 0.0;
            for &(word, weight) in guesses {
                let row = &self.model.rows[word];
                for (token, count) in self.links(word) {
                    *translations.at(i, token) +=
                        weight * self.learned_share * count / (self.total(token) + self.shrinkage);
                }
                for &(token, share) in &row.names {
                    *translations.at(i, token) += weight * share * self.own_share(token);
                }
                occurrences += weight * row.occurrences();
            }
            let from_null = translations.at(i, NULL);
            *from_null = match self.estimate {
                Estimate::Plain => from_null.max(MIN_COUNT / self.word_total),
                Estimate::Smoothed => occurrences / self.word_total,
            };
        }
        translations
    }

    /// The tokens that a word is linked to, with the counts. A token may come twice.
    fn links(&self, word: Word) -> impl Iterator<Item = (Label, f32)> {
        let in_own_api = self.own_api.into_iter().flat_map(move |own| own.row(word));
        let in_all_texts = self.model.rows[word].counts.iter().copied();
        in_own_api.map(|(token, count)| (token, OWN_API * count)).chain(in_all_texts)
    }

    /// The sum of a token's links.
    fn total(&self, token: Label) -> f32 {
        self.model.totals[token as usize]
            + self.own_api.map_or(0.0, |own| OWN_API * own.total(token))
    }

    /// The share of a token's translations that is its own name.
    fn own_share(&self, token: Label) -> f32 {
        match self.estimate {
            Estimate::Plain => SELF_PAIRS / (self.total(token) + SELF_PAIRS),
            Estimate::Smoothed => OWN_SHARE,
        }
    }
}
