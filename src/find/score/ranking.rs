//! One query as a pack has read it, with the weights that score it. Every scorer and engine starts here.

use std::{collections::BTreeMap, ops::Range};

use itertools::Itertools;

use super::{
    estimate::{Estimate, Estimator},
    translations::Translations,
    weights::{Feature, WeightColumn, Weights},
};
use crate::{
    find::{
        Engine, Error, Pack, Request,
        query::{
            apis::without_apis,
            naming::{Closeness, named_by},
            questions,
            typing::{self, Guesses, Typed},
        },
        text::{
            asking::is_question,
            vocabulary::{Query, Word},
        },
    },
    search::Label,
};

/// The decoder reads no more of a text.
pub const MAX_WORDS: usize = 60;

/// Of the steps of Yen's algorithm, in a trace.
const MAX_LOGGED: usize = 1000;

pub struct Ranking<'p> {
    pub pack: &'p Pack,
    pub weights: &'p Weights,
    /// The query, without the names of APIs.
    pub text: String,
    pub query: Query,
    /// For each word, those that it may stand for.
    guesses: Vec<Guesses>,
    /// For each word, whether it was taken for a slip.
    pub is_corrected: Vec<bool>,
    /// Each of the words once, and those that two neighbours make together, as `groupby`.
    pub terms: Vec<Word>,
    /// Other words, of nearly the same meaning.
    pub related: Vec<Word>,
    pub is_question: bool,
    /// The records that the query names.
    pub named: Vec<(usize, Closeness)>,
    /// The records with a question like the query, and how like.
    pub asked: BTreeMap<usize, f32>,
    /// The APIs that the query's own words pick.
    pub picked: Vec<Label>,
    /// Of the query with each record; empty without the encoder.
    pub cosines: Vec<f32>,
    pub api: Option<Label>,
    pub k: usize,
    /// How many of the events of Yen's algorithm to keep.
    pub logged: usize,
}

/// Whole words only, as in the paper.
fn read_plainly(pack: &Pack, request: &Request) -> Typed {
    let mut query = pack.index.vocabulary.read(&request.query);
    if request.engine == Engine::Neural {
        query.words.truncate(MAX_WORDS);
        query.unknown.extend(query.known.drain(query.words.len()..));
    }
    let guesses = query.words.iter().map(|&word| vec![(word, 1.0)]).collect();
    Typed { guesses, is_corrected: vec![false; query.words.len()], query }
}

impl<'p> Ranking<'p> {
    pub fn new(pack: &'p Pack, request: &Request) -> Result<Self, Error> {
        request.check()?;
        let identifier = |api: &str| {
            let unknown = || Error::UnknownApi { api: api.into(), held: pack.apis().join(", ") };
            pack.index.alphabet.api_label(api).ok_or_else(unknown)
        };
        let api = request.api.as_deref().map(identifier).transpose()?;
        let is_auto = request.engine == Engine::Auto;
        let (text, picked) = without_apis(pack, &request.query, api);
        let Typed { query, guesses, is_corrected } =
            if is_auto { typing::read(&pack.index, &text) } else { read_plainly(pack, request) };
        let mut ranking = Self {
            weights: Weights::of(WeightColumn { has_bodies: pack.has_bodies, has_encoder: false }),
            terms: query.words.iter().copied().unique().collect(),
            related: Vec::new(),
            is_question: is_question(&text),
            named: Vec::new(),
            asked: BTreeMap::new(),
            cosines: Vec::new(),
            k: request.k,
            logged: if request.explain { MAX_LOGGED } else { 0 },
            pack,
            text,
            query,
            guesses,
            is_corrected,
            picked,
            api,
        };
        if is_auto {
            ranking.read_further(&request.query);
        }
        Ok(ranking)
    }

    /// What only `auto` makes of a query.
    fn read_further(&mut self, whole: &str) {
        let Self { pack, query, .. } = &*self;
        let joined = query
            .known
            .iter()
            .filter(|word| *word != "and")
            .tuple_windows()
            .map(|(a, b)| format!("{a}{b}"));
        let compounds = joined.filter_map(|word| pack.index.vocabulary.number(&word));
        let terms = query.words.iter().copied().chain(compounds).unique().collect_vec();
        let related =
            query.known.iter().chain(&query.unknown).flat_map(|word| pack.details.related(word));
        self.related = related.copied().filter(|word| !terms.contains(word)).unique().collect();
        self.terms = terms;
        self.asked = questions::alike(self.pack, &self.query.words);
        let candidates = self.candidates();
        self.named = named_by(self.pack, whole);
        // As in "groupby in pandas", which is one word once the API's name is gone.
        if self.named.is_empty() && !self.text.trim().contains(' ') {
            self.named = named_by(self.pack, &self.text);
        }
        self.named.retain(|(at, _)| candidates.contains(at));
    }

    /// Has the encoder's cosines count, with the weights that go with them.
    pub fn use_cosines(&mut self, cosines: Vec<f32>) {
        self.cosines = cosines;
        self.weights =
            Weights::of(WeightColumn { has_bodies: self.pack.has_bodies, has_encoder: true });
    }

    /// The column of the table of weights that suits this pack and its encoder.
    pub fn column(&self) -> WeightColumn {
        WeightColumn { has_bodies: self.pack.has_bodies, has_encoder: !self.cosines.is_empty() }
    }

    /// The id of a record, and its link.
    pub fn names_of(&self, at: usize) -> (&str, Option<&str>) {
        let record = &self.pack.index.records[at];
        (&record.id, record.url.as_deref())
    }

    /// Every word that a search looks up.
    pub fn words_read(&self) -> impl Iterator<Item = Word> {
        let guessed = self.guesses.iter().flatten().map(|&(word, _)| word);
        guessed.chain(self.terms.iter().chain(&self.related).copied())
    }

    pub fn translations(&self, estimate: Estimate) -> Translations {
        let Pack { index, word_total, .. } = self.pack;
        Estimator::new(&index.model1, estimate, self.api, *word_total).translations(&self.guesses)
    }

    /// Whether the pack knows anything of the query.
    pub fn is_known(&self) -> bool {
        let is_related = !self.related.is_empty() && self.weights[Feature::RelatedWords] > 0.0;
        !self.query.words.is_empty() || !self.named.is_empty() || is_related
    }

    /// Whether the query spells this record's name.
    pub fn is_named(&self, record: usize) -> bool {
        self.named.iter().any(|&(named, _)| named == record)
    }

    /// The records of the API that was asked for.
    pub fn candidates(&self) -> Range<usize> {
        self.api.map_or(0..self.pack.len(), |api| self.pack.records_of_api(api))
    }

    /// Of the entries with these ids, the one that Model 1 finds likeliest.
    pub fn likeliest<'i>(&self, translations: &Translations, ids: &[&'i str]) -> Option<&'i str> {
        let records = self.pack.index.records[self.candidates()].iter();
        let costs = records.filter_map(|record| {
            Some((*ids.iter().find(|&&id| id == record.id)?, translations.cost(record.tokens())))
        });
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}
