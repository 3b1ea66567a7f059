//! One attempt on some working examples: from their fits, through plans, to ranked programs.

use itertools::Itertools;

use super::{
    guards,
    plans::{self, Arm, Plan},
    pool::FitPool,
    solution::{Ranked, Solution, Spelled},
    whole,
    working::WorkingSet,
};
use crate::fill::{
    Program,
    costs::{Feature as F, Features},
    graph::{Breadth, Outcome, behaviour::Digest},
    language::program::{Branch, Expr},
};

/// No program with a typo or a branch costs less than this.
const LEAST_COMPOUND_COST: f32 = 11.0;

/// Which programs an attempt may give.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// One concatenation that writes every working example.
    Plain,
    /// Those with branches and typos as well.
    Compound,
}

/// The cheapest programs that differ in behaviour. Adds to `work` roughly the bytes that it reads.
pub fn search(working: &WorkingSet, form: Form, breadth: Breadth, work: &mut usize) -> Solution {
    let mut pool = FitPool::new(working, breadth, work);
    let plain_cost = match pool.cheapest_fit(working.all()) {
        Some(fit) => pool.fits[fit].cost(working, &working.evidence.shares),
        None => f32::INFINITY,
    };

    let mut partitions = Vec::new();
    if form == Form::Compound && working.examples.len() > 1 && plain_cost > LEAST_COMPOUND_COST {
        pool.grow_subsets();
        partitions = guards::partitions(working);
    }

    let plans = plans::cheapest(working, &pool.fits, &partitions);
    let is_allowed =
        |plan: &&Plan| form == Form::Compound || plan.arms[0].fitted() == working.all();
    let candidates = plans.iter().filter(is_allowed).map(|plan| Costed::new(plan, working));
    let distinct = candidates
        .sorted_by(|a, b| a.ranked.cost.total_cmp(&b.ranked.cost))
        .unique_by(|own| own.written.clone());

    let mut ranked = distinct.take(breadth.k).map(|own| own.ranked).collect_vec();
    for Ranked { program, features, .. } in &mut ranked {
        *features = whole::features(program, &working.examples, working.evidence).and(features);
    }
    let mut solution = Solution { ranked, stop: pool.stop, has_too_many_keys: false };
    solution.weigh();
    solution
}

/// A plan as a program, with each row costed in the branch that really takes it.
struct Costed {
    ranked: Ranked,
    /// On each row of the evidence; `None` where it fails.
    written: Vec<Option<Digest>>,
}

impl Costed {
    fn new(plan: &Plan, working: &WorkingSet) -> Self {
        let outcomes = (0..working.evidence.rows.len()).map(|row| plan.outcome(row)).collect_vec();
        let program =
            Program { branches: plan.arms.iter().map(|arm| branch(arm, working)).collect() };
        let ignores_inputs = matches!(&program.branches[..], [only] if only.is_constant());
        let features = features(plan, &outcomes, working).with(F::IgnoresInputs, ignores_inputs);
        let cost = features.cost();
        let branches = plan.arms.iter().map(|arm| spelled(arm, working)).collect();
        Self {
            ranked: Ranked { program, features, cost, prior: Some(cost), network: None, branches },
            written: outcomes.into_iter().map(|own| Some(own?.written)).collect(),
        }
    }
}

/// Those of the rows, and of each arm's fit, typos and guard.
fn features(plan: &Plan, outcomes: &[Option<Outcome>], working: &WorkingSet) -> Features {
    let mut features = working.weigh(outcomes, &working.evidence.shares);
    for arm in &plan.arms {
        features = features.and(&arm.pooled.fit.features);
        for typo in arm.pooled.typos(arm.examples) {
            features = features.and(&typo.features);
        }
        if let Some(partition) = arm.partition {
            features = features.and(&partition.features);
        }
    }
    features
}

fn branch(arm: &Arm, working: &WorkingSet) -> Branch {
    let guard = arm.partition.map(|partition| partition.guard.clone());
    let mut branch = Branch { guard, ..arm.pooled.fit.branch().clone() };
    // The user has said that such a row is blank, so it is no failure.
    let writes_a_blank = !arm.fitted().intersection(working.blanks()).is_empty();
    if writes_a_blank
        && let [Expr::Read { default, .. } | Expr::Compute { default, .. }] = &mut branch.concat[..]
    {
        default.get_or_insert_default();
    }
    branch
}

fn spelled(arm: &Arm, working: &WorkingSet) -> Spelled {
    let filled = arm.fitted().without(working.blanks());
    Spelled {
        examples: filled.members().map(|at| working.places[at]).sorted().collect(),
        spellings: arm.pooled.fit.spellings.clone(),
    }
}
