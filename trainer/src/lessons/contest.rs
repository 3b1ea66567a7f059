//! Sets the meant program against the others that fit, as `auto` will meet them.

use itertools::Itertools;
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};
use showtell::fill::{
    Example, Request,
    training::{Fitting, Hearing, MAX_CONTESTANTS, Vocabulary, contestants, trial_rows},
};

use super::Source;
use crate::columns::{Table, task};

/// With more examples there is seldom a choice.
const EXAMPLE_COUNTS: [usize; 8] = [1, 1, 1, 1, 1, 2, 2, 3];

#[derive(Clone, Serialize, Deserialize)]
pub struct Contest {
    pub hearing: Hearing,
    /// For each contestant.
    pub priors: Vec<f32>,
    pub is_meant: Vec<bool>,
}

impl Contest {
    /// The first `shown` rows are the examples. `None` if the meant program is not among the
    /// candidates, or has no contestant.
    pub fn new(vocabulary: &Vocabulary, rows: &[Example], shown: usize) -> Option<Self> {
        let (examples, rows) = rows.split_at_checked(shown).filter(|(_, rest)| !rest.is_empty())?;
        let inputs = rows.iter().map(|row| row.inputs.clone()).collect();
        let request = Request::new(examples.into(), inputs);
        let is_legible =
            |contestant: &Fitting| !vocabulary.legible(&contestant.spellings).is_empty();
        let contestants = contestants(&request)
            .into_iter()
            .filter(is_legible)
            .take(MAX_CONTESTANTS)
            .collect_vec();
        let is_meant = |contestant: &Fitting| {
            rows.iter()
                .all(|row| contestant.spellings[0].run(&row.inputs).as_ref() == Some(&row.output))
        };
        let is_meant = contestants.iter().map(is_meant).collect_vec();
        if is_meant.iter().all_equal() {
            return None;
        }
        let spellings =
            contestants.iter().map(|contestant| &contestant.spellings[..]).collect_vec();
        let hearing =
            Hearing::new(vocabulary, examples.iter().cloned(), &trial_rows(&request), &spellings);
        Some(Self {
            hearing,
            priors: contestants.iter().map(|contestant| contestant.prior).collect(),
            is_meant,
        })
    }
}

impl Source {
    pub fn contest(&self, rng: &mut StdRng) -> Option<Contest> {
        let count = rng.random_range(6..=14);
        let rows = match self.own.choose(rng).filter(|_| rng.random_bool(self.mix.own_share)) {
            Some(own) => own.rows.sample(rng, count).flatten().cloned().collect(),
            None => task(rng, count, Table::varied),
        };
        Contest::new(&self.vocabulary, &rows, *EXAMPLE_COUNTS.choose(rng)?)
    }
}
