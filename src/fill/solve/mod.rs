//! From a request to ranked programs.
//!
//! **Idea.** A few unlike examples, the working set, drive the search. The others check it, and
//! some that the best program misses join the working set for another attempt.
//!
//! **Invariant.** A candidate's cost covers every distinct example, working or not: each one that
//! it misses is paid for as a typo. So the candidates of different attempts can be compared.
//!
//! **Cost.** There are a few attempts of each [`Form`], and each runs its candidates on all the examples.
//!
//! One attempt is `candidates::search`. It gathers fits in a `pool` and proposes `guards`, joins
//! them into `plans`, and adds the features that only a `whole` program has.

mod candidates;
mod guards;
mod plans;
mod pool;
mod solution;
mod subset;
pub mod typo;
mod whole;
mod working;

use itertools::Itertools;

pub use self::solution::{Ranked, Solution, probabilities};
#[cfg(feature = "network")]
pub use self::solution::{Spelled, soft_minimum};
use self::{candidates::Form, typo::Typo, working::WorkingSet};
pub use super::graph::Breadth;
use super::{
    Error, Example, Program, Request,
    costs::Features,
    evidence::{Evidence, by_shape, in_turn, row_shape, shuffling_key},
    text::shape,
};

/// How the working set grows from one attempt to the next.
struct Schedule {
    form: Form,
    /// So many examples are in it at first, so many are added each time, and so many at most.
    first: usize,
    added: usize,
    most: usize,
}

/// The most examples that one concatenation is searched for.
pub const MAX_PLAIN: usize = 64;
const PLAIN: Schedule = Schedule { form: Form::Plain, first: 40, added: 8, most: MAX_PLAIN };
const COMPOUND: Schedule = Schedule { form: Form::Compound, first: 8, added: 1, most: 11 };
/// A shape that fewer than one example in so many has may be a typo's, and waits its turn.
const RARE_SHAPE: usize = 20;
/// A third example can say which of two contradictory ones is the typo.
const LEAST_TO_OUTVOTE: usize = 3;

pub fn solve(request: &Request, breadth: Breadth) -> Result<Solution, Error> {
    request.check()?;
    let mut solver = Solver {
        request,
        evidence: Evidence::new(&request.examples, &request.rows),
        distinct: distinct(&request.examples),
        breadth,
        work: 0,
    };
    let count = solver.distinct.len();
    let mut solution = solver.best_of_both_forms();
    solution.has_too_many_keys = count > MAX_PLAIN && may_be_a_mapping(request, &solution);
    match request.contradiction() {
        Some(error) if count < LEAST_TO_OUTVOTE || solution.ranked.is_empty() => Err(error),
        _ => Ok(solution),
    }
}

/// The programs that fit the first examples without branches or typos.
pub fn concatenations(request: &Request, evidence: &Evidence, breadth: Breadth) -> Solution {
    let places = (0..request.examples.len().min(MAX_PLAIN)).collect_vec();
    candidates::search(&WorkingSet::new(request, &places, evidence), Form::Plain, breadth, &mut 0)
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

/// Whether the outputs vary, and nothing but a mapping was found to give them.
fn may_be_a_mapping(request: &Request, solution: &Solution) -> bool {
    let is_mapping = |best: &Ranked| best.program.expressions().any(|expr| expr.is_mapping());
    !request.examples.iter().map(|example| &example.output).all_equal()
        && solution.ranked.first().is_none_or(is_mapping)
}

struct Solver<'a> {
    request: &'a Request,
    evidence: Evidence<'a>,
    /// Here an example is named by its place in the request.
    distinct: Vec<usize>,
    breadth: Breadth,
    /// So far, roughly in bytes read.
    work: usize,
}

struct Attempt {
    solution: Solution,
    /// The examples outside the working set that the best program misses.
    missed: Vec<usize>,
}

impl Solver<'_> {
    /// Many examples are first tried with one concatenation, which can take far more of them.
    fn best_of_both_forms(&mut self) -> Solution {
        if self.distinct.len() <= COMPOUND.first {
            return self.refine(&COMPOUND).solution;
        }
        let Attempt { solution: plain, missed } = self.refine(&PLAIN);
        if missed.is_empty() && !plain.ranked.is_empty() {
            return plain;
        }
        let compound = self.refine(&COMPOUND).solution;
        if plain.least_cost() < compound.least_cost() { plain } else { compound }
    }

    /// Tries again with some of the missed examples, while there is room. The cheapest attempt wins.
    fn refine(&mut self, schedule: &Schedule) -> Attempt {
        let mut working = self.choose(&self.distinct, schedule.first);
        let mut best = self.attempt(&working, schedule.form);
        let mut missed = best.missed.clone();
        while working.len() < schedule.most && !missed.is_empty() {
            let room = schedule.most - working.len();
            working.extend(self.choose(&missed, schedule.added.min(room)));
            let next = self.attempt(&working, schedule.form);
            missed.clone_from(&next.missed);
            if next.solution.least_cost() <= best.solution.least_cost() {
                best = next;
            }
        }
        best
    }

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
        in_turn(&groups, count).items
    }

    /// Searches with the working examples, and charges each candidate for the others that it misses.
    fn attempt(&mut self, working: &[usize], form: Form) -> Attempt {
        let set = WorkingSet::new(self.request, working, &self.evidence);
        let mut solution = candidates::search(&set, form, self.breadth, &mut self.work);
        for ranked in &mut solution.ranked {
            let typos = self.typos_outside(working, &ranked.program);
            let features: Features = typos.into_iter().map(|(_, typo)| typo.features).sum();
            ranked.features = features.and(&ranked.features).merged();
        }
        solution.weigh();
        let typos = match solution.ranked.first() {
            Some(best) => self.typos_outside(working, &best.program),
            None => Vec::new(),
        };
        Attempt { solution, missed: typos.into_iter().map(|(at, _)| at).collect() }
    }

    /// The examples outside the working set that a program misses, each as a typo.
    fn typos_outside(&self, working: &[usize], program: &Program) -> Vec<(usize, Typo)> {
        let mut typos = Vec::new();
        for &at in self.distinct.iter().filter(|at| !working.contains(at)) {
            let example = &self.request.examples[at];
            let written = program.run(&example.inputs);
            let typo = Typo::new(written, example, self.distinct.len(), &self.evidence);
            typos.extend(typo.map(|typo| (at, typo)));
        }
        typos
    }
}
