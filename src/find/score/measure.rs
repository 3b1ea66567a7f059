//! How much of each feature an entry has, for one query.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    ranking::Ranking,
    weights::{Feature, Role},
};
use crate::find::{Kind, pack::bm25::Bm25, text::vocabulary::Word};

/// A related word counts so much of the one that was typed.
const RELATED: f32 = 0.8;

/// Takes a record, and an amount to add for it.
type Tally<'s> = &'s mut dyn FnMut(usize, f32);

impl Ranking<'_> {
    /// What is taken off each record's cost for all but Model 1, in its nats.
    pub fn bonus(&self) -> Vec<f32> {
        let mut bonus = vec![0.0; self.pack.len()];
        for &feature in Feature::ALL.iter().filter(|feature| feature.role() != Role::Answer) {
            self.add(feature, self.weights.in_nats(feature), &mut bonus);
        }
        bonus
    }

    /// Adds each record's amount of a feature, times `weight`, to its score.
    pub fn add(&self, feature: Feature, weight: f32, scores: &mut [f32]) {
        if weight == 0.0 {
            return;
        }
        match self.prior(feature) {
            Some(amounts) => {
                scores.iter_mut().zip(amounts).for_each(|(score, own)| *score += weight * own);
            }
            None => self.measure(feature, &mut |at, amount| scores[at] += weight * amount),
        }
    }

    /// Each record's amount of a feature, unless that depends on the query.
    fn prior(&self, feature: Feature) -> Option<&[f32]> {
        let priors = &self.pack.priors;
        match feature {
            Feature::ApiShare => Some(&priors.api_share),
            Feature::Brevity => Some(&priors.brevity),
            Feature::Callable => Some(&priors.callable),
            Feature::Guide => Some(&priors.guide),
            Feature::NotReleaseNotes => Some(&priors.not_release_notes),
            Feature::Uses => Some(&priors.uses),
            Feature::UsesOfName => Some(&priors.uses_of_name),
            Feature::UsesOfOwner => Some(&priors.uses_of_owner),
            Feature::NotDeprecated => Some(&priors.not_deprecated),
            _ => None,
        }
    }

    fn measure(&self, feature: Feature, tally: Tally) {
        use Feature as F;
        let (index, details, largeness) =
            (&self.pack.index, &self.pack.details, self.pack.priors.largeness);
        let (words, terms) = (&self.query.words[..], &self.terms[..]);
        let mut of_kind = |kind: Kind, scale: f32, measure: &dyn Fn(Tally)| {
            measure(&mut |at, amount| {
                if details.facts[at].kind == kind {
                    tally(at, scale * amount);
                }
            });
        };
        let mut bm25 = |kind, scale, field: &Bm25, words: &[Word]| {
            of_kind(kind, scale, &|tally| field.score(words, tally));
        };
        match feature {
            F::Summary => bm25(Kind::Call, largeness, &index.summaries, words),
            F::Body => bm25(Kind::Call, 1.0, &details.bodies, terms),
            F::RelatedWords => {
                bm25(Kind::Call, 1.0, &details.own_names, &self.related);
                bm25(Kind::Call, 1.0, &index.summaries, &self.related);
            }
            F::GuideTitle => bm25(Kind::Guide, 1.0, &details.own_names, terms),
            F::GuideSummary => bm25(Kind::Guide, largeness, &index.summaries, terms),
            F::GuideBody => bm25(Kind::Guide, 1.0, &details.bodies, terms),
            F::WholeName => of_kind(Kind::Call, 1.0, &|tally| self.whole_names(tally)),
            F::Coverage => of_kind(Kind::Call, 1.0, &|tally| self.coverage(tally)),
            F::HeadlineCoverage => of_kind(Kind::Call, 1.0, &|tally| self.headline_coverage(tally)),
            F::UsesWhereCovered => {
                let uses = &self.pack.priors.uses;
                self.headline_coverage(&mut |at, share| tally(at, share * uses[at]));
            }
            F::GuideCoverage => of_kind(Kind::Guide, 1.0, &|tally| self.coverage(tally)),
            F::Cosine => of_kind(Kind::Call, 1.0, &|tally| each(&self.cosines, tally)),
            F::GuideCosine => of_kind(Kind::Guide, 1.0, &|tally| each(&self.cosines, tally)),
            F::CosineOfSummaries => {
                let share = index.summaries.filled_share();
                of_kind(Kind::Call, share, &|tally| each(&self.cosines, tally));
            }
            F::GuideForQuestion if self.is_question => {
                of_kind(Kind::Guide, 1.0, &|tally| self.candidates().for_each(|at| tally(at, 1.0)));
            }
            F::SummaryInTinyPack => {
                index.summaries.score(words, &mut |at, score| tally(at, (1.0 - largeness) * score));
            }
            F::TypedName => self.named.iter().for_each(|&(at, close)| tally(at, close.into())),
            F::Question => self.asked.iter().for_each(|(&at, &likeness)| tally(at, likeness)),
            F::PickedApi => {
                self.picked
                    .iter()
                    .flat_map(|&api| self.pack.records_of_api(api))
                    .for_each(|at| tally(at, 1.0));
            }
            // The rest belong to the shortlist, or to no single entry.
            _ => {}
        }
    }

    fn whole_names(&self, tally: Tally) {
        let names = &self.pack.details.own_names;
        let mut found = FxHashMap::<usize, (u32, f32)>::default();
        for &word in &self.terms {
            for &(at, count) in names.holders(word) {
                let (words, rarity) = found.entry(at as usize).or_default();
                *words += count;
                *rarity += self.information(word);
            }
        }
        let whole = found.into_iter().filter(|&(at, (words, _))| words == names.length(at));
        whole.for_each(|(at, (_, rarity))| tally(at, rarity));
    }

    fn coverage(&self, tally: Tally) {
        let words = self.query.words.iter().copied().unique().collect_vec();
        let total: f32 = words.iter().map(|&word| self.information(word)).sum();
        for word in words {
            let share = self.information(word) / total;
            let holders = self.fields().map(|field| field.holders(word).iter().map(|own| own.0));
            holders.into_iter().kmerge().dedup().for_each(|at| tally(at as usize, share));
        }
    }

    fn headline_coverage(&self, tally: Tally) {
        let fields = [&self.pack.details.own_names, &self.pack.index.summaries];
        let holders = |word: Word| fields.map(|field| field.holders(word).iter().map(|own| own.0));
        let words =
            self.query.words.iter().zip(&self.query.known).unique_by(|own| own.0).collect_vec();
        let total: f32 = words.iter().map(|(word, _)| self.information(**word)).sum();
        for (&word, spelled) in words {
            let related = self.pack.details.related(spelled).iter();
            let mut shares: FxHashMap<u32, f32> = related
                .flat_map(|&other| holders(other))
                .flatten()
                .map(|at| (at, RELATED))
                .collect();
            shares.extend(holders(word).into_iter().flatten().map(|at| (at, 1.0)));
            let part = self.information(word) / total;
            shares.into_iter().for_each(|(at, share)| tally(at as usize, share * part));
        }
    }

    /// The signatures, the summaries and the bodies.
    pub(super) fn fields(&self) -> [&Bm25; 3] {
        [&self.pack.index.names, &self.pack.index.summaries, &self.pack.details.bodies]
    }

    /// How much a word tells: its rarity in the field where it is commonest.
    pub(in crate::find) fn information(&self, word: Word) -> f32 {
        self.fields().iter().map(|field| field.rarity(word)).fold(f32::INFINITY, f32::min)
    }
}

fn each(amounts: &[f32], tally: Tally) {
    amounts.iter().enumerate().for_each(|(at, &amount)| tally(at, amount));
}
