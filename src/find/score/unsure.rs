//! Whether a pack answers a query at all. Some entry always comes first, so its rank says nothing:
//! what counts is how much of the query's information it accounts for.

use super::{
    ranking::Ranking,
    translations::Translations,
    weights::Feature::{self, *},
};
use crate::find::text::vocabulary::Word;

/// A word is translated if Model 1 gives NULL less than this share of it.
const MOST_FROM_NULL: f32 = 0.02;

impl Ranking<'_> {
    /// Their score is the log odds that the pack answers the query, given that this record is best.
    pub fn answer_features(&self, translations: &Translations, best: usize) -> Vec<(Feature, f32)> {
        let [signatures, summaries, bodies] = self.fields();
        let words = &self.query.words;
        let alignment = translations.alignment(self.pack.index.records[best].tokens());
        // A word that was taken for a slip is as rare as an unknown one, and may be one.
        let information = |i: usize| match self.is_corrected[i] {
            true => signatures.greatest_rarity(),
            false => self.information(words[i]),
        };
        let unknown = self.query.unknown.len() as f32 * signatures.greatest_rarity();
        let total = (unknown + (0..words.len()).map(information).sum::<f32>()).max(f32::EPSILON);
        let share = |counts: &dyn Fn(usize, Word) -> bool| {
            (0..words.len()).filter(|&i| counts(i, words[i])).map(information).sum::<f32>() / total
        };
        let in_headline = |word| signatures.holds(best, word) || summaries.holds(best, word);
        let in_some_headline =
            |word| !signatures.holders(word).is_empty() || !summaries.holders(word).is_empty();
        vec![
            (Answered, 1.0),
            (InHeadline, share(&|_, word| in_headline(word))),
            (InText, share(&|_, word| in_headline(word) || bodies.holds(best, word))),
            (Translated, share(&|i, _| alignment[i][0] < MOST_FROM_NULL)),
            (InSomeHeadline, share(&|i, word| !self.is_corrected[i] && in_some_headline(word))),
            (Known, share(&|i, _| !self.is_corrected[i])),
            (Nearest, self.nearest()),
        ]
    }

    /// Whether this record was named or asked for, or likely answers the query.
    pub fn is_sensible(&self, translations: &Translations, best: usize) -> bool {
        let features = self.answer_features(translations, best).into_iter();
        let log_odds: f32 = features.map(|(feature, amount)| self.weights[feature] * amount).sum();
        self.is_named(best) || self.asked.contains_key(&best) || log_odds > 0.0
    }

    /// The highest cosine, or 0 without the encoder.
    pub fn nearest(&self) -> f32 {
        self.cosines.get(self.candidates()).unwrap_or_default().iter().copied().fold(0.0, f32::max)
    }
}
