//! The outer search, which assigns the working examples to branches.
//!
//! **Idea.** A program is a decision list, so it is found by recursion on the examples. Either one
//! fit takes them all, and those that it misses are typos. Or a guard sends some of them to one
//! fit, and the rest are planned in the same way. Branches and typos share one scale of cost, or a
//! condition would absorb every typo.
//!
//! **Invariant.** A plan's arms take each example of its subset exactly once, and only the last arm
//! has no guard. Its cost is an estimate: a row counts for an arm as far as it resembles that arm's
//! examples. `candidates` costs the best plans anew, with each row where the guards really send it.
//!
//! **Cost.** The plans for a subset and a number of arms are made once. That takes a pass over the
//! pool for one arm, and a pass over the partitions for more.

use std::rc::Rc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{guards::Partition, pool::PooledFit, subset::Subset, working::WorkingSet};
use crate::fill::{costs::Feature as F, graph::Outcome};

const MAX_ARMS: usize = 4;
/// So many plans are kept for each subset.
const MAX_PLANS: usize = 24;
/// No plan with a guard is made that costs this much more than the best.
const MARGIN: f32 = 8.0;
/// For each guard, so many first arms are joined with so many plans for the other examples.
const JOINED: usize = 3;

/// A branch while it is being planned.
#[derive(Clone, Copy)]
pub struct Arm<'a> {
    /// Its guard. The last arm has none.
    pub partition: Option<&'a Partition>,
    pub pooled: &'a PooledFit,
    /// The examples that it takes, whether it writes them or calls them typos.
    pub examples: Subset,
}

impl Arm<'_> {
    /// Those of its examples that it writes.
    pub fn fitted(&self) -> Subset {
        self.examples.intersection(self.pooled.fitted)
    }

    /// Whether it only repeats the output of one example.
    fn recites(&self) -> bool {
        let branch = self.pooled.fit.branch();
        branch.is_constant() && !branch.concat.is_empty() && self.fitted().len() == 1
    }
}

#[derive(Clone)]
pub struct Plan<'a> {
    pub arms: Vec<Arm<'a>>,
    cost: f32,
}

impl Plan<'_> {
    /// What the plan does on a row of the evidence: what the first arm does whose guard holds there.
    pub fn outcome(&self, row: usize) -> Option<Outcome> {
        let arm = self.arms.iter().find(|arm| arm.partition.is_none_or(|own| own.rows[row]))?;
        arm.pooled.fit.outcomes[row]
    }

    /// A plan explains nothing if it disowns too many of its examples or only repeats them. It may
    /// repeat one, if it disowns none.
    fn explains(&self, examples: usize) -> bool {
        let typos = || self.arms.iter().flat_map(|arm| arm.pooled.typos(arm.examples));
        let severity: usize = typos().map(|typo| typo.severity).sum();
        let may_recite = usize::from(typos().next().is_none());
        severity <= examples && self.arms.iter().filter(|arm| arm.recites()).count() <= may_recite
    }
}

/// The cheapest plans for all the working examples, cheapest first.
pub fn cheapest<'a>(
    working: &'a WorkingSet<'a>,
    pool: &'a [PooledFit],
    partitions: &'a [Partition],
) -> Rc<[Plan<'a>]> {
    let mut search = PlanSearch { working, pool, partitions, known: FxHashMap::default() };
    search.plans(working.all(), MAX_ARMS)
}

struct PlanSearch<'a> {
    working: &'a WorkingSet<'a>,
    pool: &'a [PooledFit],
    partitions: &'a [Partition],
    /// By their subset, and the most arms that they may have.
    known: FxHashMap<(Subset, usize), Rc<[Plan<'a>]>>,
}

impl<'a> PlanSearch<'a> {
    /// The cheapest ways to take `subset` with at most so many arms.
    fn plans(&mut self, subset: Subset, max_arms: usize) -> Rc<[Plan<'a>]> {
        if let Some(known) = self.known.get(&(subset, max_arms)) {
            return known.clone();
        }
        let plans: Rc<[Plan]> = match max_arms {
            1 => self.with_one_arm(subset).into(),
            _ => self.with_guards(subset, max_arms).into(),
        };
        self.known.insert((subset, max_arms), plans.clone());
        plans
    }

    /// Any fit that writes one of the examples may take them all.
    fn with_one_arm(&self, subset: Subset) -> Vec<Plan<'a>> {
        let (shares, is_all) = (self.working.shares(subset), subset == self.working.all());
        let mut plans = Vec::new();
        for pooled in self.pool {
            let arm = Arm { partition: None, pooled, examples: subset };
            if arm.fitted().is_empty() {
                continue;
            }
            let typos: f32 = pooled.typos(subset).map(|typo| typo.cost).sum();
            let mut cost = pooled.cost(self.working, &shares) + typos;
            if is_all && pooled.fit.branch().is_constant() {
                cost += F::IgnoresInputs.weight();
            }
            self.offer(Plan { arms: vec![arm], cost }, &mut plans);
        }
        keep_best(&mut plans);
        plans
    }

    /// The plans with one arm compete with those that begin with each guard in turn.
    fn with_guards(&mut self, subset: Subset, max_arms: usize) -> Vec<Plan<'a>> {
        let mut plans = self.plans(subset, 1).to_vec();
        for partition in self.partitions {
            let bar = plans.first().map_or(f32::INFINITY, |best| best.cost + MARGIN);
            let guarded = self.beginning_with(partition, subset, max_arms, bar);
            if !guarded.is_empty() {
                plans.extend(guarded);
                keep_best(&mut plans);
            }
        }
        plans
    }

    /// The plans whose first arm has this guard, and which cost less than `bar`.
    fn beginning_with(
        &mut self,
        partition: &'a Partition,
        subset: Subset,
        max_arms: usize,
        bar: f32,
    ) -> Vec<Plan<'a>> {
        let taken = subset.intersection(partition.examples);
        if taken.is_empty() || taken == subset {
            return Vec::new();
        }
        let firsts = self.plans(taken, 1);
        if firsts.first().is_none_or(|first| partition.cost + first.cost > bar) {
            return Vec::new();
        }
        let rests = self.plans(subset.without(taken), max_arms - 1);
        let mut plans = Vec::new();
        for (first, rest) in firsts.iter().take(JOINED).cartesian_product(rests.iter().take(JOINED))
        {
            let cost = partition.cost + first.cost + rest.cost;
            if cost < bar {
                let guarded = Arm { partition: Some(partition), ..first.arms[0] };
                self.offer(Plan { arms: [&[guarded], &rest.arms[..]].concat(), cost }, &mut plans);
            }
        }
        plans
    }

    fn offer(&self, plan: Plan<'a>, plans: &mut Vec<Plan<'a>>) {
        if plan.explains(self.working.examples.len()) {
            plans.push(plan);
        }
    }
}

fn keep_best(plans: &mut Vec<Plan>) {
    plans.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    plans.truncate(MAX_PLANS);
}
