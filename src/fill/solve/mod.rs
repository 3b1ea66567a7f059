//! From a request to ranked programs. A few unlike examples drive the search; the others check it.

mod guards;
mod plans;
mod pool;

use itertools::Itertools;

use self::pool::Pool;
pub use super::graph::Breadth;
use super::{
    Error, Example, Program, Request,
    evidence::{Evidence, diverse, row_shape},
    language::program::Branch,
};
use crate::search::Stop;

/// So many examples are tried with one concatenation, and so many with branches and typos.
const MAX_PLAIN: usize = 64;
const FIRST_WORKING: usize = 8;
const MAX_WORKING: usize = 11;
/// For each example outside the working set that a program misses.
const MISS_COST: f32 = 9.0;
const LEAST_SLIPPED_LENGTH: usize = 4;

/// One branch, for the network to score.
pub struct Spelled {
    /// The request's examples that it writes.
    #[cfg_attr(not(feature = "network"), allow(dead_code))]
    pub examples: Vec<usize>,
    pub spellings: Vec<Branch>,
}

pub struct Ranked {
    pub program: Program,
    pub cost: f32,
    pub prior: Option<f32>,
    pub network: Option<f32>,

    pub branches: Vec<Spelled>,
}

pub struct Solution {
    pub ranked: Vec<Ranked>,
    pub stop: Stop,
}

impl Solution {
    pub fn sort(&mut self) {
        self.ranked.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    }

    pub fn probabilities(&self) -> Vec<f32> {
        let total = soft_minimum(self.ranked.iter().map(|ranked| ranked.cost));
        self.ranked.iter().map(|ranked| (total - ranked.cost).exp()).collect()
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

/// Whether the program misses half of the examples or more.
pub fn misses_half(program: &Program, examples: &[Example]) -> bool {
    2 * examples.iter().filter(|example| !fits(program, example)).count() >= examples.len()
}

/// Whether the example is one keystroke from what the program writes, and is too long for that to
/// be chance. Another digit is another value, and no slip.
fn is_slip(program: &Program, example: &Example) -> bool {
    let is_near = |text: String| strsim::osa_distance(&text, &example.output) == 1;
    let digits = |text: &str| text.matches(|c: char| c.is_ascii_digit()).collect::<String>();
    let keeps_value = |text: &String| digits(text) == digits(&example.output);
    example.output.chars().count() >= LEAST_SLIPPED_LENGTH
        && program.run(&example.inputs).filter(keeps_value).is_some_and(is_near)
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

pub fn solve(request: &Request, breadth: Breadth) -> Result<Solution, Error> {
    request.check()?;
    let examples = &request.examples;
    let evidence = Evidence::new(examples, &request.rows);
    let distinct = (0..examples.len()).unique_by(|&at| &examples[at]).collect_vec();
    let choose = |among: &[usize], count| {
        let shape =
            |at: usize| row_shape(&examples[at].inputs) + &super::text::shape(&examples[at].output);
        diverse(among.iter().copied(), count, shape)
            .into_iter()
            .map(|(at, _)| at)
            .sorted()
            .collect_vec()
    };
    let missed = |program: &Program, working: &[usize]| {
        distinct
            .iter()
            .copied()
            .filter(|at| !working.contains(at) && !fits(program, &examples[*at]))
            .collect_vec()
    };
    let mut work = 0;
    let mut attempt = |working: &[usize], plain: bool| {
        let mut solution =
            plans::best(Pool::new(request, working, &evidence, breadth, &mut work), plain);
        for ranked in &mut solution.ranked {
            ranked.cost += MISS_COST * missed(&ranked.program, working).len() as f32;
            ranked.prior = Some(ranked.cost);
        }
        solution.sort();
        let misses = solution.ranked.first().map(|best| missed(&best.program, working));
        (solution, misses)
    };

    if distinct.len() > FIRST_WORKING
        && let (solution, Some(misses)) = attempt(&choose(&distinct, MAX_PLAIN), true)
        && misses.is_empty()
    {
        return Ok(solution);
    }
    let mut working = choose(&distinct, FIRST_WORKING);
    let (mut solution, mut misses) = attempt(&working, false);
    while working.len() < MAX_WORKING
        && let Some(next) = choose(misses.as_deref().unwrap_or_default(), 1).pop()
    {
        working.push(next);
        let (other, other_misses) = attempt(&working, false);
        if other_misses.is_none() {
            break;
        }
        (solution, misses) = (other, other_misses);
    }
    // Typos are few: more misses than this mean that the program is wrong.
    if misses.is_some_and(|misses| 5 * misses.len() > distinct.len()) {
        solution.ranked.clear();
    }
    solution.ranked.retain(|Ranked { program, .. }| {
        !misses_half(program, examples)
            || examples.iter().all(|example| fits(program, example) || is_slip(program, example))
    });
    // A third example can say which of two contradictory ones is the typo.
    match request.contradiction() {
        Some(error) if distinct.len() < 3 || solution.ranked.is_empty() => Err(error),
        _ => Ok(solution),
    }
}
