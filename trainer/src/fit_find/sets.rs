//! Packs with their questions, and what the features say of each.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use itertools::Itertools;
use serde::Deserialize;
use showtell::find::{
    Engine, Pack, Request,
    training::{Estimate, Feature, PACK, Ranking, Role, Weights},
};

use crate::{
    descent::Amounts,
    files::{json_lines, text},
};

/// The results that count towards the MRR, and among which the right one is to be picked.
const DEPTH: usize = 100;

#[derive(Clone, Deserialize)]
pub struct Question {
    query: String,
    api: Option<String>,
    /// The ids of the right answers.
    #[serde(default)]
    gold: Vec<String>,
    /// Or their pages. Any section of one is right.
    #[serde(default)]
    pages: Vec<String>,
    /// Of the query with each entry; empty without the encoder.
    #[serde(skip)]
    cosines: Vec<f32>,
}

pub struct Set {
    pub name: String,
    pack: Pack,
    pub questions: Vec<Question>,
    /// Those that the pack does not answer.
    pub unanswerable: Vec<Question>,
}

/// How a question fares under some weights.
pub struct Outcome {
    /// Of the first right result, from 1.
    pub rank: Option<usize>,
    /// The features of the log odds that the pack answers it.
    pub answer: Amounts,
    pub is_unsure: bool,
}

fn questions(path: &Path) -> anyhow::Result<Vec<Question>> {
    Ok(json_lines(path, &text(path)?)?.into_iter().map(|(_, question)| question).collect())
}

fn page(url: &str) -> &str {
    url.split('#').next().unwrap_or(url)
}

impl Question {
    fn is_answered_by(&self, (id, url): (&str, Option<&str>)) -> bool {
        self.gold.iter().any(|gold| gold == id)
            || self.pages.iter().any(|own| Some(page(own)) == url.map(page))
    }
}

impl Set {
    /// With `uses_encoder`, the pack's folder must have one.
    pub fn read(
        (folder, path): &(PathBuf, PathBuf),
        unanswerable: &Path,
        uses_encoder: bool,
    ) -> anyhow::Result<Self> {
        let bytes = fs::read(folder.join(PACK))
            .with_context(|| format!("cannot read the pack in {}", folder.display()))?;
        let mut set = Self {
            name: path.file_stem().unwrap_or_default().display().to_string(),
            pack: Pack::from_bytes(&bytes)?,
            questions: questions(path)?,
            unanswerable: questions(unanswerable)?,
        };
        if uses_encoder {
            let cosines = crate::networks::cosines(folder, &set.pack)?;
            for question in set.questions.iter_mut().chain(&mut set.unanswerable) {
                let ranking = Ranking::new(&set.pack, &Request::new(&question.query))?;
                question.cosines = cosines(&ranking.text)?;
            }
        }
        Ok(set)
    }

    pub fn ranking(&self, question: &Question) -> anyhow::Result<Ranking<'_>> {
        let mut request = Request::new(&question.query);
        (request.k, request.api) = (DEPTH, question.api.clone());
        let mut ranking = Ranking::new(&self.pack, &request)?;
        if !question.cosines.is_empty() {
            ranking.use_cosines(question.cosines.clone());
        }
        Ok(ranking)
    }

    /// The best results under the shipped weights: minus their features, and whether each is right.
    pub fn alternatives(&self, question: &Question) -> anyhow::Result<Vec<(Amounts, bool)>> {
        let ranking = self.ranking(question)?;
        let best =
            ranking.search(Engine::Auto)?.ranked.into_iter().map(|own| own.record).collect_vec();
        let translations = ranking.translations(Estimate::Smoothed);
        let translation = |&at: &usize| {
            vec![(Feature::Translation as usize, ranking.cost_by_place(&translations, at))]
        };
        let mut costs = best.iter().map(translation).collect_vec();
        for &feature in Feature::ALL.iter().filter(|feature| feature.role() != Role::Answer) {
            let mut amounts = vec![0.0; self.pack.len()];
            ranking.add(feature, -1.0, &mut amounts);
            for (own, &at) in costs.iter_mut().zip(&best).filter(|(_, at)| amounts[**at] != 0.0) {
                own.push((feature as usize, amounts[at]));
            }
        }
        let is_right = best.iter().map(|&at| question.is_answered_by(ranking.names_of(at)));
        Ok(costs.into_iter().zip(is_right).collect())
    }

    pub fn outcome(&self, question: &Question, weights: &Weights) -> anyhow::Result<Outcome> {
        let mut ranking = self.ranking(question)?;
        ranking.weights = weights;
        let ranked = ranking.search(Engine::Auto)?.ranked;
        let Some(best) = ranked.first().map(|own| own.record) else {
            return Ok(Outcome { rank: None, answer: Vec::new(), is_unsure: true });
        };
        let translations = ranking.translations(Estimate::Smoothed);
        let right =
            ranked.iter().position(|own| question.is_answered_by(ranking.names_of(own.record)));
        let answer = ranking.answer_features(&translations, best).into_iter();
        Ok(Outcome {
            rank: right.map(|place| place + 1),
            answer: answer.map(|(feature, amount)| (feature as usize, amount)).collect(),
            is_unsure: !ranking.is_sensible(&translations, best),
        })
    }
}
