//! What the network thinks of contestant programs that all fit the examples.
//!
//! It has two opinions of each. The likelihood is the cost of writing the contestant, given the examples.
//! The verdict comes from the judge, which also sees what the contestant writes on a few unfilled rows,
//! as if those were examples. How much either counts is measured when the weights are exported.

use burn::tensor::Tensor;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{
    MAX_EXAMPLES, Network,
    encoding::{Programs, Vocabulary},
    model::{Memory, Model},
};
use crate::{
    fill::{Error, Example, Program, solve::soft_minimum},
    neural::{device::read, kernels::Kernels},
};

/// Only the cheapest so many are heard.
pub const MAX_CONTESTANTS: usize = 8;
/// Of the unfilled rows, so many are shown to the judge.
const ROWS: usize = 2;

/// In nats, of one contestant. It also serves as the weights of the two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Opinion {
    pub likelihood: f32,
    pub verdict: f32,
}

impl Opinion {
    pub fn weighed_by(self, weights: Self) -> f32 {
        self.likelihood * weights.likelihood + self.verdict * weights.verdict
    }
}

/// How much the network's opinions count beside the prior. By default they count for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trust {
    pub with_one_example: Opinion,
    pub with_more: Opinion,
    /// Whether the judge was trained on the examples alone.
    pub ignores_rows: bool,
}

impl Trust {
    /// Weights of version 1 were never measured. Their judge counts with one example, and with more
    /// it only breaks near ties.
    pub(super) const VERSION_1: Self = Self {
        with_one_example: Opinion { likelihood: 0.0, verdict: 0.5 },
        with_more: Opinion { likelihood: 0.0, verdict: 0.01 },
        ignores_rows: true,
    };

    pub(super) fn weights(&self, examples: usize) -> Opinion {
        if examples == 1 { self.with_one_example } else { self.with_more }
    }

    pub(super) fn is_sound(&self) -> bool {
        let both = [self.with_one_example, self.with_more];
        both.iter().all(|own| own.likelihood.is_finite() && own.verdict.is_finite())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Contestant {
    /// The tokens of each way to write it, cheapest first. There is at least one.
    pub spellings: Vec<Vec<usize>>,
    /// The unfilled rows that the judge sees, with what this contestant writes on them.
    pub written: Vec<Example>,
}

/// All that the network is shown of one choice.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hearing {
    pub examples: Vec<Example>,
    pub contestants: Vec<Contestant>,
}

/// Each row in turn is the one that parts the contestants into the most groups.
fn telling_rows<'a>(contestants: &[&Program], rows: &[&'a [String]]) -> Vec<&'a [String]> {
    let outputs =
        |row: &&[String]| contestants.iter().map(|contestant| contestant.run(row)).collect_vec();
    let (outputs, mut chosen) = (rows.iter().map(outputs).collect_vec(), Vec::<usize>::new());
    for _ in 0..ROWS.min(rows.len()) {
        let groups = |&row: &usize| {
            let seen = chosen.iter().chain([&row]);
            let behaviour =
                |contestant| seen.clone().map(|&row| &outputs[row][contestant]).collect_vec();
            (0..contestants.len()).map(behaviour).unique().count()
        };
        // Among equals the last wins, and the commonest shapes come first.
        let best = (0..rows.len()).rev().filter(|row| !chosen.contains(row)).max_by_key(groups);
        chosen.extend(best);
    }
    chosen.into_iter().map(|row| rows[row]).collect()
}

impl Vocabulary {
    /// Those of a behaviour's spellings that the network can read.
    pub fn legible(&self, spellings: &[Program]) -> Vec<Vec<usize>> {
        let encoded = spellings.iter().filter_map(|own| self.encode(&own.tokens().concat()));
        encoded.filter(|tokens| tokens.len() <= super::MAX_TOKENS).unique().collect()
    }
}

impl Hearing {
    /// Each contestant is its spellings, of which at least one is legible.
    pub fn new(
        vocabulary: &Vocabulary,
        examples: impl Iterator<Item = Example>,
        rows: &[&[String]],
        contestants: &[&[Program]],
    ) -> Self {
        let rows = telling_rows(&contestants.iter().map(|own| &own[0]).collect_vec(), rows);
        let contestant = |spellings: &&[Program]| {
            let write =
                |row: &&[String]| Example::new(*row, spellings[0].run(row).unwrap_or_default());
            Contestant {
                spellings: vocabulary.legible(spellings),
                written: rows.iter().map(write).collect(),
            }
        };
        Self {
            examples: examples.take(MAX_EXAMPLES).collect(),
            contestants: contestants.iter().map(contestant).collect(),
        }
    }
}

/// The examples and written rows of some hearings, each encoded once.
pub struct Heard<'a> {
    hearings: &'a [&'a Hearing],
    all: Vec<&'a Example>,
    memory: Memory,
}

impl<'a> Heard<'a> {
    pub fn new(model: &Model, kernels: &dyn Kernels, hearings: &'a [&'a Hearing]) -> Self {
        let shown = hearings.iter().flat_map(|hearing| {
            hearing
                .examples
                .iter()
                .chain(hearing.contestants.iter().flat_map(|contestant| &contestant.written))
        });
        let all = shown.unique().collect_vec();
        Self { hearings, memory: model.encode(kernels, std::slice::from_ref(&all)), all }
    }

    fn places<'e>(&self, examples: impl Iterator<Item = &'e Example>) -> Vec<usize> {
        examples.filter_map(|example| self.all.iter().position(|&own| own == example)).collect()
    }

    /// Each token's part in the verdict, for the cheapest spelling of every contestant of every hearing.
    pub fn verdicts(
        &self,
        model: &Model,
        kernels: &dyn Kernels,
        vocabulary: &Vocabulary,
    ) -> (Programs, Tensor<2>) {
        let (mut tasks, mut programs) = (Vec::new(), Vec::new());
        for hearing in self.hearings {
            for contestant in &hearing.contestants {
                tasks.push(self.places(hearing.examples.iter().chain(&contestant.written)));
                programs.push(vec![contestant.spellings[0].clone()]);
            }
        }
        let programs = vocabulary.batch(programs);
        let forced = model.force(kernels, &self.memory.regroup(&tasks), &programs);
        (programs, model.verdicts(kernels, &forced))
    }
}

impl Network {
    async fn likelihoods(&self, heard: &Heard<'_>, hearing: &Hearing) -> Result<Vec<f32>, Error> {
        let memory = heard.memory.regroup(&[heard.places(hearing.examples.iter())]);
        let spellings =
            hearing.contestants.iter().flat_map(|contestant| contestant.spellings.clone());
        let programs = self.vocabulary.batch(vec![spellings.collect()]);
        let costs = read(self.model.force(&*self.kernels, &memory, &programs).costs).await?;
        let mut totals = programs.totals(&costs).into_iter();
        let any_spelling = |contestant: &Contestant| {
            soft_minimum(totals.by_ref().take(contestant.spellings.len()).collect_vec().into_iter())
        };
        Ok(hearing.contestants.iter().map(any_spelling).collect())
    }

    /// Of each contestant. An opinion that `weights` gives nothing for is not computed.
    #[doc(hidden)]
    pub async fn opinions(
        &self,
        hearing: &Hearing,
        weights: Opinion,
    ) -> Result<Vec<Opinion>, Error> {
        let (hearings, mut opinions) =
            ([hearing], vec![Opinion::default(); hearing.contestants.len()]);
        let heard = Heard::new(&self.model, &*self.kernels, &hearings);
        if weights.likelihood != 0.0 {
            let likelihoods = self.likelihoods(&heard, hearing).await?;
            opinions.iter_mut().zip(likelihoods).for_each(|(own, cost)| own.likelihood = cost);
        }
        if weights.verdict != 0.0 {
            let (programs, parts) = heard.verdicts(&self.model, &*self.kernels, &self.vocabulary);
            let verdicts = programs.totals(&read(parts).await?);
            opinions.iter_mut().zip(verdicts).for_each(|(own, verdict)| own.verdict = verdict);
        }
        Ok(opinions)
    }
}
