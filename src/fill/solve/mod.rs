//! From a request to ranked programs. A few unlike examples drive the search; the others check it,
//! and one that a program misses joins the few.

mod guards;
mod plans;
mod pool;
pub mod typo;
mod whole;

use itertools::Itertools;

use self::{pool::Pool, typo::Miss};
pub use super::graph::Breadth;
use super::{
    Error, Example, Program, Request,
    costs::Features,
    evidence::{Evidence, by_shape, in_turn, row_shape, shuffling_key},
    language::program::Branch,
    text::shape,
};
use crate::search::Stop;

/// So many examples are tried with one concatenation, at first and in all.
const FIRST_PLAIN: usize = 40;
pub const MAX_PLAIN: usize = 64;
const PLAIN_ADDED: usize = 8;
/// So many are tried with branches and typos.
const FIRST_WORKING: usize = 8;
const MAX_WORKING: usize = 11;
/// A shape that fewer than one example in so many has may be a typo's, and waits its turn.
const RARE_SHAPE: usize = 20;

/// One branch, for the network to score.
#[derive(Clone)]
pub struct Spelled {
    /// The request's examples that it writes.
    #[cfg_attr(not(feature = "network"), allow(dead_code))]
    pub examples: Vec<usize>,
    pub spellings: Vec<Branch>,
}

#[derive(Clone)]
pub struct Ranked {
    pub program: Program,
    /// What its prior is made of.
    pub features: Features,
    pub cost: f32,
    pub prior: Option<f32>,
    pub network: Option<f32>,
    pub branches: Vec<Spelled>,
}

#[derive(Clone)]
pub struct Solution {
    pub ranked: Vec<Ranked>,
    pub stop: Stop,
    /// Whether the examples seem to be a table with more keys than a lookup is learned from.
    pub has_too_many_keys: bool,
}

impl Solution {
    pub fn sort(&mut self) {
        self.ranked.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }

    /// Costs each candidate by its features.
    pub fn weigh(&mut self) {
        for ranked in &mut self.ranked {
            ranked.cost = ranked.features.cost();
            ranked.prior = Some(ranked.cost);
        }
        self.sort();
    }

    pub fn probabilities(&self) -> Vec<f32> {
        let total = soft_minimum(self.ranked.iter().map(|ranked| ranked.cost));
        self.ranked.iter().map(|ranked| (total - ranked.cost).exp()).collect()
    }

    fn least_cost(&self) -> f32 {
        self.ranked.first().map_or(f32::INFINITY, |best| best.cost)
    }
}

/// The cost of any one of several things happening.
pub fn soft_minimum(costs: impl Iterator<Item = f32> + Clone) -> f32 {
    let least = costs.clone().fold(f32::INFINITY, f32::min);
    least - costs.map(|cost| (least - cost).exp()).sum::<f32>().ln()
}

/// A blank example is also met by a program that does not apply to it.
pub fn fits(program: &Program, example: &Example) -> bool {
    program.run(&example.inputs).unwrap_or_default() == example.output
}

/// The places of the examples, without repeats, in an order that their places do not decide.
pub fn distinct(examples: &[Example]) -> Vec<usize> {
    let key = |&at: &usize| (shuffling_key(&examples[at].inputs), &examples[at].output);
    (0..examples.len())
        .sorted_by_cached_key(key)
        .dedup_by(|&a, &b| examples[a] == examples[b])
        .collect()
}

/// The programs that fit the first examples without branches or typos.
pub fn concatenations<'a>(
    request: &'a Request,
    evidence: &Evidence<'a>,
    breadth: Breadth,
) -> Solution {
    let working = (0..request.examples.len().min(MAX_PLAIN)).collect_vec();
    plans::best(Pool::new(request, &working, evidence, breadth, &mut 0), true)
}

struct Solver<'a> {
    request: &'a Request,
    evidence: Evidence<'a>,
    distinct: Vec<usize>,
    breadth: Breadth,
    work: usize,
}

impl Solver<'_> {
    /// Up to `count` of these examples, from each shape in turn.
    fn choose(&self, among: &[usize], count: usize) -> Vec<usize> {
        let examples = &self.request.examples;
        let mut groups = by_shape(among.iter().copied(), |&at| {
            row_shape(&examples[at].inputs) + &shape(&examples[at].output)
        });
        let common =
            groups.iter().take_while(|group| RARE_SHAPE * group.len() >= among.len()).count();
        if groups[..common].iter().map(Vec::len).sum::<usize>() >= count {
            groups.truncate(common);
        }
        in_turn(&groups, count).into_iter().map(|(at, _)| at).collect()
    }

    /// The examples outside the working ones that a program misses.
    fn misses(&self, program: &Program, working: &[usize]) -> Vec<(usize, Miss)> {
        let miss = |&at: &usize| {
            let example = &self.request.examples[at];
            Some((
                at,
                Miss::new(
                    program.run(&example.inputs),
                    example,
                    self.distinct.len(),
                    &self.evidence,
                )?,
            ))
        };
        self.distinct.iter().filter(|at| !working.contains(at)).filter_map(miss).collect()
    }

    /// Also gives the other examples that the best program misses.
    fn attempt(&mut self, working: &[usize], is_plain: bool) -> (Solution, Vec<usize>) {
        let mut solution = plans::best(
            Pool::new(self.request, working, &self.evidence, self.breadth, &mut self.work),
            is_plain,
        );
        for ranked in &mut solution.ranked {
            let missed: Features = self
                .misses(&ranked.program, working)
                .into_iter()
                .map(|(_, miss)| miss.features)
                .sum();
            ranked.features = missed.and(&ranked.features).merged();
        }
        solution.weigh();
        let misses = solution
            .ranked
            .first()
            .map(|best| self.misses(&best.program, working))
            .unwrap_or_default();
        (solution, misses.into_iter().map(|(at, _)| at).collect())
    }

    /// Searches again with some of the missed examples, while there is room. The cheapest answer wins.
    fn refine(
        &mut self,
        first: usize,
        added: usize,
        most: usize,
        is_plain: bool,
    ) -> (Solution, Vec<usize>) {
        let mut working = self.choose(&self.distinct, first);
        let (mut best, mut best_misses) = self.attempt(&working, is_plain);
        let mut misses = best_misses.clone();
        while working.len() < most && !misses.is_empty() {
            working.extend(self.choose(&misses, added.min(most - working.len())));
            let solution;
            (solution, misses) = self.attempt(&working, is_plain);
            if solution.least_cost() <= best.least_cost() {
                (best, best_misses) = (solution, misses.clone());
            }
        }
        (best, best_misses)
    }
}

pub fn solve(request: &Request, breadth: Breadth) -> Result<Solution, Error> {
    request.check()?;
    let (evidence, distinct) =
        (Evidence::new(&request.examples, &request.rows), distinct(&request.examples));
    let count = distinct.len();
    let mut solver = Solver { request, evidence, distinct, breadth, work: 0 };
    let plain =
        (count > FIRST_WORKING).then(|| solver.refine(FIRST_PLAIN, PLAIN_ADDED, MAX_PLAIN, true));
    let mut solution = match plain {
        Some((plain, misses)) if misses.is_empty() && !plain.ranked.is_empty() => plain,
        plain => {
            let (compound, _) = solver.refine(FIRST_WORKING, 1, MAX_WORKING, false);
            plain
                .map(|(plain, _)| plain)
                .filter(|plain| plain.least_cost() < compound.least_cost())
                .unwrap_or(compound)
        }
    };
    let outputs = request.examples.iter().map(|example| &example.output).unique().count();
    let is_table = |best: &Ranked| best.program.expressions().any(|expr| expr.is_table());
    solution.has_too_many_keys =
        count > MAX_PLAIN && outputs > 1 && solution.ranked.first().is_none_or(is_table);
    // A third example can say which of two contradictory ones is the typo.
    match request.contradiction() {
        Some(error) if count < 3 || solution.ranked.is_empty() => Err(error),
        _ => Ok(solution),
    }
}
