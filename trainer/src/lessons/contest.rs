//! Sets the meant program against the others that fit, as `auto` will meet them.

use itertools::Itertools;
use rand::{
    RngExt,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use showtell::fill::{
    Example, Request,
    training::{Fitting, rivals},
};

use super::Source;
use crate::columns::realistic;

/// The cheapest few always take part, and so many of the others.
const CHEAPEST: usize = 4;
const OTHERS: usize = 3;

#[derive(Clone)]
pub struct Entrant {
    pub tokens: Vec<usize>,
    /// The spellings of a behaviour share its prior.
    pub prior: f32,
    pub is_meant: bool,
}

#[derive(Clone)]
pub struct Contest {
    pub examples: Vec<Example>,
    /// Cheapest behaviour first.
    pub entrants: Vec<Entrant>,
}

impl Source {
    /// `None` if the meant program is not among the candidates, or has no rival.
    pub fn contest(&self, rng: &mut StdRng) -> Option<Contest> {
        let count = rng.random_range(6..=14);
        let mut examples =
            match self.own.choose(rng).filter(|_| rng.random_bool(self.mix.own_share)) {
                Some(own) => own.rows.sample(rng, count).flatten().cloned().collect(),
                None => realistic(rng, count),
            };
        let rows = examples.split_off(examples.len().min(*[1, 1, 1, 1, 2].choose(rng)?));
        let request = Request::new(examples, rows.iter().map(|row| row.inputs.clone()).collect());
        let entrants = |Fitting { prior, spellings }: Fitting| {
            let is_meant =
                rows.iter().all(|row| spellings[0].run(&row.inputs).as_ref() == Some(&row.output));
            let known =
                self.vocabulary.legible(spellings.iter().map(|program| program.tokens().concat()));
            let prior = prior + (known.len() as f32).ln();
            known.into_iter().map(|tokens| Entrant { tokens, prior, is_meant }).collect_vec()
        };
        if rows.is_empty() || request.examples.is_empty() {
            return None;
        }
        let mut all =
            rivals(&request).into_iter().map(entrants).filter(|own| !own.is_empty()).collect_vec();
        let mut others = all.split_off(all.len().min(CHEAPEST));
        others.shuffle(rng);
        others.sort_by_key(|own| !own[0].is_meant);
        let entrants = all.into_iter().chain(others.into_iter().take(OTHERS)).concat();
        let is_open = entrants.iter().map(|entrant| entrant.is_meant).unique().count() == 2;
        is_open.then_some(Contest { examples: request.examples, entrants })
    }
}
