//! The outer search, which assigns the examples to branches. Branches and typos share one scale of
//! cost, or a condition would absorb every typo.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{
    Ranked, Solution, Spelled,
    guards::{Split, splits},
    pool::{Entry, Pool, Subset, members},
    whole,
};
use crate::fill::{
    Program,
    costs::{Feature as F, Features},
    graph::behaviour::Digest,
    language::program::{Branch, Expr},
    look::Novelty,
};

const MAX_BRANCHES: usize = 4;
/// No program with a typo or a branch costs less than this.
const LEAST_COMPOUND: f32 = 11.0;
const PLANS: usize = 24;
const MARGIN: f32 = 8.0;

/// A branch: its guard among the splits, its entry in the pool, and the examples that it takes.
type Arm = (Option<usize>, usize, Subset);

#[derive(Clone)]
struct Plan {
    arms: Vec<Arm>,
    cost: f32,
}

struct Planner<'r, 'a> {
    pool: Pool<'r, 'a>,
    splits: Vec<Split>,
    known: FxHashMap<(Subset, usize), Rc<[Plan]>>,
}

fn typos(entry: &Entry, subset: Subset) -> f32 {
    members(subset).filter_map(|at| entry.misses[at].as_ref()).map(|miss| miss.cost).sum()
}

fn keep_best(plans: &mut Vec<Plan>) {
    plans.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    plans.truncate(PLANS);
}

impl Planner<'_, '_> {
    /// The cheapest ways to write `subset` with at most so many branches.
    fn plans(&mut self, subset: Subset, branches: usize) -> Rc<[Plan]> {
        if let Some(known) = self.known.get(&(subset, branches)) {
            return known.clone();
        }
        let mut plans = Vec::new();
        if branches == 1 {
            let weights = self.pool.weights(subset);
            for (at, entry) in
                self.pool.entries.iter().enumerate().filter(|(_, entry)| entry.fitted & subset != 0)
            {
                let is_idle = subset == self.pool.all() && entry.fit.spellings[0].is_constant();
                let cost = self.pool.cost(at, &weights)
                    + typos(entry, subset)
                    + if is_idle { F::IgnoresInputs.weight() } else { 0.0 };
                self.offer(Plan { arms: vec![(None, at, subset)], cost }, &mut plans);
            }
        } else {
            plans.extend(self.plans(subset, 1).iter().cloned());
            for split in 0..self.splits.len() {
                self.branch(subset, branches, split, &mut plans);
            }
        }
        keep_best(&mut plans);
        self.known.entry((subset, branches)).or_insert(plans.into()).clone()
    }

    fn offer(&self, plan: Plan, plans: &mut Vec<Plan>) {
        if !self.is_hollow(&plan.arms) {
            plans.push(plan);
        }
    }

    /// Adds the plans that begin with this split.
    fn branch(&mut self, subset: Subset, branches: usize, split: usize, plans: &mut Vec<Plan>) {
        let (taken, cost) = (self.splits[split].examples & subset, self.splits[split].cost);
        let bar = plans.first().map_or(f32::INFINITY, |best| best.cost + MARGIN);
        if taken == 0 || taken == subset {
            return;
        }
        let firsts = self.plans(taken, 1);
        if firsts.first().is_none_or(|first| cost + first.cost > bar) {
            return;
        }
        let rests = self.plans(subset & !taken, branches - 1);
        for (first, rest) in firsts.iter().take(3).cartesian_product(rests.iter().take(3)) {
            let cost = cost + first.cost + rest.cost;
            if cost < bar {
                let arms = [&[(Some(split), first.arms[0].1, taken)], &rest.arms[..]].concat();
                self.offer(Plan { arms, cost }, plans);
            }
        }
        keep_best(plans);
    }

    /// What the plan writes on each row of the evidence, and what is new there.
    fn rows(&self, plan: &Plan) -> Vec<Option<(Digest, Novelty)>> {
        let row = |row: usize| {
            let arm = plan
                .arms
                .iter()
                .find(|arm| arm.0.is_none_or(|split| self.splits[split].rows[row]))?;
            self.pool.entries[arm.1].fit.rows[row]
        };
        (0..self.pool.evidence.rows.len()).map(row).collect()
    }

    /// Whether the plan only repeats its examples, or disowns too many of them.
    fn is_hollow(&self, arms: &[Arm]) -> bool {
        let arms = arms.iter().map(|&(_, entry, subset)| (&self.pool.entries[entry], subset));
        let misses = arms
            .clone()
            .flat_map(|(entry, subset)| members(subset).filter_map(|at| entry.misses[at].as_ref()));
        let recites = |&(entry, subset): &(&Entry, Subset)| {
            let branch = &entry.fit.spellings[0];
            branch.is_constant()
                && !branch.concat.is_empty()
                && (entry.fitted & subset).count_ones() == 1
        };
        misses.clone().map(|miss| miss.strain).sum::<usize>() > self.pool.examples.len()
            || arms.filter(recites).count() > usize::from(misses.count() == 0)
    }

    /// Costs the plan anew, with each row in the branch that really takes it.
    fn ranked(&self, plan: &Plan) -> Ranked {
        let novelty = self.rows(plan).into_iter().map(|row| row.map(|(_, novelty)| novelty));
        let mut features =
            Novelty::weigh(novelty, &self.pool.evidence.weights, self.pool.failure());
        let (mut branches, mut spelled) = (Vec::new(), Vec::new());
        for &(split, entry, subset) in &plan.arms {
            let (split, entry) = (split.map(|at| &self.splits[at]), &self.pool.entries[entry]);
            let typos: Features = members(subset)
                .filter_map(|at| Some(entry.misses[at].as_ref()?.features.clone()))
                .sum();
            features =
                split.iter().fold(features.and(&entry.fit.features).and(&typos), |all, split| {
                    all.and(&split.features)
                });
            let (blank, filled): (Vec<usize>, _) = members(subset & entry.fitted)
                .partition(|&at| self.pool.examples[at].output.is_empty());
            let mut branch = Branch {
                guard: split.map(|split| split.guard.clone()),
                ..entry.fit.spellings[0].clone()
            };
            // The user has said that such a row is blank, so it is no failure.
            if let (
                [
                    Expr::Read { default: default @ None, .. }
                    | Expr::Compute { default: default @ None, .. },
                ],
                false,
            ) = (&mut branch.concat[..], blank.is_empty())
            {
                *default = Some(String::new());
            }
            branches.push(branch);
            let examples = filled.iter().map(|&at| self.pool.places[at]).sorted().collect();
            spelled.push(Spelled { examples, spellings: entry.fit.spellings.clone() });
        }
        features.add(F::IgnoresInputs, branches.len() == 1 && branches[0].is_constant());
        let cost = features.cost();
        Ranked {
            program: Program { branches },
            features,
            cost,
            prior: Some(cost),
            network: None,
            branches: spelled,
        }
    }
}

/// The cheapest programs that differ in behaviour. `plain` rules out branches and typos.
pub fn best(mut pool: Pool, plain: bool) -> Solution {
    let all = pool.all();
    let single =
        pool.solve(all).map_or(f32::INFINITY, |entry| pool.cost(entry, &pool.evidence.weights));
    let is_compound = !plain && pool.examples.len() > 1 && single > LEAST_COMPOUND;
    if is_compound {
        pool.grow();
    }
    let splits = if is_compound { splits(&pool) } else { Vec::new() };
    let mut planner = Planner { pool, splits, known: FxHashMap::default() };
    let plans = planner.plans(all, MAX_BRANCHES);
    let ranked = plans
        .iter()
        .filter(|plan| !plain || planner.pool.entries[plan.arms[0].1].fitted == all)
        .map(|plan| {
            (
                planner.ranked(plan),
                planner
                    .rows(plan)
                    .into_iter()
                    .map(|row| row.map(|(digest, _)| digest))
                    .collect_vec(),
            )
        })
        .sorted_by(|a, b| a.0.cost.total_cmp(&b.0.cost))
        .unique_by(|(_, written)| written.clone());
    let Pool { examples, evidence, breadth, stop, .. } = &planner.pool;
    let completed = |(ranked, _): (Ranked, _)| Ranked {
        features: whole::features(&ranked.program, examples, evidence).and(&ranked.features),
        ..ranked
    };
    let mut solution = Solution {
        ranked: ranked.take(breadth.k).map(completed).collect(),
        stop: *stop,
        has_too_many_keys: false,
    };
    solution.weigh();
    solution
}
