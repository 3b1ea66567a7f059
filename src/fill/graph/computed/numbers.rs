//! Arithmetic: looks for each wanted number among those that the inputs give.
//!
//! Formulas are tried by size: one number, then two, then three, each alone and with constants. A
//! formula's values are floats, and its tree is built only once it fits. The more constants a formula
//! has, the more examples it needs, as a constant can always be made to fit one.

use itertools::Itertools;
use rust_decimal::Decimal;

use super::{
    linear::{self, Line},
    lists,
    problem::Problem,
    quantities::{self, Quantity},
    times::Clocks,
};
use crate::fill::{
    Example,
    costs::{Feature as F, Features},
    graph::tree::Tree,
    language::round::Mode,
    language::term::{
        FAMILIES, Function, Term, Wanted,
        arithmetic::{Arithmetic, Sign},
        interval::Interval,
        rounding::Rounding,
    },
};

/// How many numbers of a row are tried in pairs, and in threes.
const PAIRED: usize = 24;
const TRIPLED: usize = 10;
const WEIGHTED: usize = 5;
/// So many formulas are kept for each wanted number, within this much of the cheapest.
const KEPT: usize = 8;
const MARGIN: f32 = 5.0;
/// About the least that one costs.
const WEIGHTED_SUM_COST: f32 = 12.0;
const MAX_TREES: usize = 120;

/// The numbers of a row, and sums and products of them.
struct Formulas {
    quantities: Vec<Quantity>,
    all: Vec<Formula>,
}

struct Formula {
    origin: Origin,
    values: Vec<f64>,
    cost: f32,
    /// How many of the row's numbers it reads.
    size: usize,
    is_operand: bool,
}

#[derive(Clone, Copy)]
enum Origin {
    Quantity(usize),
    /// Of two earlier formulas.
    Joined(usize, Sign, usize),
}

/// `1 + x / 100` and its like, by which a price is raised or cut.
fn markups(problem: &Problem, rate: &Quantity) -> Vec<Quantity> {
    let constant = |number: i64| Term::Constant(Decimal::from(number));
    let share = match rate.values.iter().fold(0.0_f64, |most, value| most.max(value.abs())) {
        ..1.0 => Some(rate.tree.term.clone()),
        ..100.0 => Arithmetic::join(rate.tree.term.clone(), Sign::Over, constant(100)),
        _ => None,
    };
    let markup = |sign| {
        Quantity::new(problem, Arithmetic::join(constant(1), sign, share.clone()?)?.into(), false)
    };
    [Sign::Plus, Sign::Minus].into_iter().filter_map(markup).collect()
}

impl Formulas {
    fn push(&mut self, quantity: Quantity) -> usize {
        let Quantity { cost, is_operand, .. } = quantity;
        let (origin, values) = (Origin::Quantity(self.quantities.len()), quantity.values.clone());
        self.all.push(Formula { origin, values, cost, size: 1, is_operand });
        self.quantities.push(quantity);
        self.all.len() - 1
    }

    /// The two formulas that this one joins, unless it is a single number.
    fn parts(&self, formula: usize) -> Option<[usize; 2]> {
        match self.all[formula].origin {
            Origin::Quantity(_) => None,
            Origin::Joined(left, _, right) => Some([left, right]),
        }
    }

    fn reuses(&self, left: usize, right: usize) -> bool {
        let holds = |outer, inner| self.parts(outer).is_some_and(|parts| parts.contains(&inner));
        left == right || holds(left, right) || holds(right, left)
    }

    fn join(&mut self, left: usize, sign: Sign, right: usize) {
        let (a, b) = (&self.all[left], &self.all[right]);
        let values =
            a.values.iter().zip(&b.values).map(|(&a, &b)| sign.estimate(a, b)).collect_vec();
        // A formula that gives what one of its parts does has nothing to speak for it.
        if values.iter().all(|value| value.is_finite()) && values != a.values && values != b.values
        {
            let own = Features::of(sign.feature()).with(F::ReusesNumber, self.reuses(left, right));
            let (cost, size) = (a.cost + b.cost + own.cost(), a.size + b.size);
            self.all.push(Formula {
                origin: Origin::Joined(left, sign, right),
                values,
                cost,
                size,
                is_operand: true,
            });
        }
    }

    /// With each sign, and both ways round where that matters.
    fn join_all(&mut self, left: usize, right: usize) {
        for sign in Sign::ALL.into_iter().filter(|&sign| left != right || sign == Sign::Times) {
            self.join(left, sign, right);
            if matches!(sign, Sign::Minus | Sign::Over) {
                self.join(right, sign, left);
            }
        }
    }

    fn operands(&self, size: usize) -> Vec<usize> {
        self.all.iter().positions(|formula| formula.is_operand && formula.size == size).collect()
    }

    fn add_pairs(&mut self) {
        for pair in self.operands(1).into_iter().take(PAIRED).combinations_with_replacement(2) {
            self.join_all(pair[0], pair[1]);
        }
    }

    fn add_triples(&mut self, problem: &Problem) {
        let singles = self.operands(1).into_iter().take(TRIPLED).collect_vec();
        let is_of_singles = |&pair: &usize| {
            self.parts(pair).is_some_and(|[a, b]| singles.contains(&a) && singles.contains(&b))
        };
        let pairs = self.operands(2).into_iter().filter(is_of_singles).collect_vec();
        for (&pair, &single) in pairs.iter().cartesian_product(&singles) {
            self.join_all(pair, single);
        }
        let rates =
            singles.iter().flat_map(|&rate| markups(problem, &self.quantities[rate])).collect_vec();
        for markup in rates {
            let markup = self.push(markup);
            for &amount in singles.iter().chain(&pairs) {
                [Sign::Times, Sign::Over]
                    .into_iter()
                    .for_each(|sign| self.join(amount, sign, markup));
            }
        }
    }

    fn tree(&self, formula: usize) -> Option<Tree> {
        match self.all[formula].origin {
            Origin::Quantity(at) => Some(self.quantities[at].tree.clone()),
            Origin::Joined(left, sign, right) => {
                let (a, b) = (self.tree(left)?, self.tree(right)?);
                let surcharge =
                    a.surcharge.and(&b.surcharge).with(F::ReusesNumber, self.reuses(left, right));
                Some(Tree { term: Arithmetic::join(a.term, sign, b.term)?, surcharge })
            }
        }
    }
}

/// A formula that gives a wanted number.
struct Hit {
    formula: usize,
    line: Line,
    cost: f32,
}

/// A wanted number, and the cheapest formulas that give it so far.
struct Sought {
    wanted: Wanted,
    hits: Vec<Hit>,
    /// No formula that costs more is of use.
    bar: f32,
    /// Whether the inputs spell the number out, so that arithmetic could only fit by accident.
    is_copied: bool,
}

fn fits(values: impl Iterator<Item = f64>, intervals: &[Interval]) -> bool {
    values.zip(intervals).all(|(value, interval)| interval.holds(value))
}

/// Whether the wanted number is whole, and some input has its digits.
fn is_in_inputs(example: &Example, wanted: &Interval) -> bool {
    let digits = (wanted.middle().abs().round() as u64).to_string();
    let has_them = |run: &str| {
        run.trim_start_matches('0') == digits.trim_start_matches('0') && !run.is_empty()
            || digits.len() > 2 && run.contains(&digits)
    };
    let mut runs = example.inputs.iter().flat_map(|cell| cell.split(|c: char| !c.is_ascii_digit()));
    wanted.holds(wanted.middle().round()) && runs.any(has_them)
}

impl Sought {
    fn new(problem: &Problem, wanted: Wanted) -> Self {
        let mut shown = problem.examples.iter().zip(&wanted.intervals);
        let is_copied = shown.all(|(example, interval)| is_in_inputs(example, interval))
            && problem.text_cost.is_finite();
        let bar = problem.ceiling() - F::Expression.weight() - wanted.features().cost();
        Self { wanted, hits: Vec::new(), bar, is_copied }
    }

    fn offer(&mut self, formula: usize, cost: f32, line: Line) {
        let cost = cost + line.cost();
        if cost <= self.bar {
            self.bar = self.bar.min(cost + MARGIN);
            self.hits.push(Hit { formula, line, cost });
        }
    }

    /// Tries a formula as it is, and with as many constants as the examples can vouch for.
    fn try_formula(&mut self, at: usize, formula: &Formula, words: &[Vec<&str>; 2]) {
        let (values, intervals) = (&formula.values, &self.wanted.intervals);
        if formula.cost > self.bar {
            return;
        }
        if fits(values.iter().copied(), intervals) {
            return self.offer(at, formula.cost, Line(Vec::new(), Features::none()));
        }
        if !formula.is_operand || self.is_copied {
            return;
        }
        let (examples, mut lines) = (values.len(), Vec::new());
        if formula.size == 1 {
            lines.extend(linear::conversions(values, intervals, words));
        }
        if formula.size <= examples.max(2) && formula.cost + F::NumberConstant.weight() <= self.bar
        {
            lines.extend(linear::with_one_constant(values, intervals));
        }
        if formula.size < examples.min(3) {
            lines.extend(linear::with_two_constants(values, intervals));
        }
        let has_both_signs = !values.iter().map(|value| value.is_sign_negative()).all_equal();
        if formula.size > 1
            && has_both_signs
            && fits(values.iter().map(|value| value.abs()), intervals)
        {
            lines.push(Line(vec![linear::Move::Absolute], Features::none()));
        }
        lines.into_iter().for_each(|line| self.offer(at, formula.cost, line));
    }

    /// Two constants need a third example to vouch for them.
    fn try_weighted_sums(&mut self, formulas: &Formulas) {
        let operands = formulas.operands(1).into_iter().take(WEIGHTED).collect_vec();
        for pair in operands
            .into_iter()
            .permutations(2)
            .filter(|_| self.wanted.intervals.len() > 2 && !self.is_copied)
            .collect_vec()
        {
            let (first, second) = (&formulas.all[pair[0]], &formulas.all[pair[1]]);
            let Some(other) = formulas.tree(pair[1]) else { continue };
            for line in
                linear::weighted(&first.values, &second.values, &other, &self.wanted.intervals)
            {
                self.offer(pair[0], first.cost, line);
            }
        }
    }

    /// Whether the writer rounds, though no example's number needs it. Fixed decimals are a matter of
    /// layout, and do not count.
    fn rounds_idly(&self, problem: &Problem, term: &Term) -> bool {
        let rounding = match &self.wanted.writers[..] {
            [writer] => match &writer[0] {
                Function::Rounding(rounding) => *rounding,
                Function::WriteNumber(mask) if !mask.is_open && mask.decimals() == 0 => {
                    Rounding::Step(Mode::Nearest, Decimal::ONE)
                }
                _ => return false,
            },
            _ => return false,
        };
        problem
            .scalars(term)
            .is_some_and(|values| values.iter().all(|&value| rounding.round(value) == Some(value)))
    }

    /// For each formula, the trees of the pieces that write it.
    fn trees(mut self, problem: &Problem, formulas: &Formulas) -> Vec<Vec<Tree>> {
        self.hits.retain(|own| own.cost <= self.bar);
        self.hits.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let written = self.hits.iter().filter_map(|own| self.written(problem, formulas, own));
        written.take(KEPT).collect()
    }

    /// The formula under each of the wanted number's writers, the last writer first.
    fn written(&self, problem: &Problem, formulas: &Formulas, own: &Hit) -> Option<Vec<Tree>> {
        let tree = own.line.on(formulas.tree(own.formula)?)?;
        if is_a_step(&tree.term, &self.wanted) {
            return None;
        }
        let is_idle = self.rounds_idly(problem, &tree.term);
        // Digits that no example has lost are no evidence of a limit on them.
        if is_idle
            && matches!(self.wanted.writers[0][0], Function::Rounding(Rounding::Significant(_)))
        {
            return None;
        }
        let write = |writer: &Vec<Function>| {
            writer.iter().fold(tree.clone(), |tree, function| tree.then(function.clone()))
        };
        let (last, others) = self.wanted.writers.split_last()?;
        let surcharge = self.wanted.surcharge.clone().with(F::IdleRounding, is_idle);
        // The feet come of the same number as the inches, which have paid for it.
        let discount = Features::none().with(F::SharedFormula, -1.0);
        let paid_for = others.iter().map(|writer| write(writer).charged(&discount));
        Some([write(last).charged(&surcharge)].into_iter().chain(paid_for).collect())
    }
}

/// A number that is only read, rounded to a step and laid out is found as a step of a pipeline.
fn is_a_step(term: &Term, wanted: &Wanted) -> bool {
    let is_plain = |function: &Function| match function {
        Function::WriteNumber(writer) => writer.style.is_none(),
        other => matches!(other, Function::Rounding(Rounding::Step(..))),
    };
    matches!(term, Term::Call(Function::ReadNumber(_), _))
        && wanted.writers.iter().flatten().all(is_plain)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic() && c != '/').filter(|word| !word.is_empty())
}

/// The numbers that are read and, where those will hardly do, what lists and times give.
fn single_numbers(
    problem: &Problem,
    read: &[Quantity],
    clocks: &Clocks,
    sought: &[Sought],
) -> Formulas {
    let needs_computing = sought.iter().any(|number| {
        !number.is_copied
            && matches!(
                number.wanted.writers[0].last(),
                Some(Function::WriteNumber(_) | Function::Abbreviate(_))
            )
    });
    let mut all = read.to_vec();
    if needs_computing || problem.examples.len() > 1 && problem.text_cost > F::Fails.weight() {
        let summaries =
            lists::summaries(problem).into_iter().chain(quantities::across_columns(problem));
        all.extend(summaries.filter_map(|tree| Quantity::new(problem, tree, false)));
        all.extend(clocks.quantities(problem));
    }
    let mut formulas = Formulas { quantities: Vec::new(), all: Vec::new() };
    quantities::distinct(all).into_iter().for_each(|quantity| _ = formulas.push(quantity));
    formulas
}

/// Tries the formulas of one number, then of two and of three, while any could be of use.
fn try_by_size(problem: &Problem, formulas: &mut Formulas, sought: &mut [Sought]) {
    let lead = problem.examples[0];
    let words =
        [lead.inputs.iter().flat_map(|cell| words(cell)).collect(), words(&lead.output).collect()];
    let mut tried = 0;
    for size in 1..=3 {
        let least_cost = size as f32 * (F::ReadsNumber.weight() + F::Multiplies.weight());
        let is_open = |number: &Sought| size == 1 || !number.is_copied && number.bar > least_cost;
        match size {
            _ if !sought.iter().any(is_open) || size > problem.examples.len() + 1 => break,
            2 => formulas.add_pairs(),
            3 => formulas.add_triples(problem),
            _ => {}
        }
        for number in sought.iter_mut().filter(|number| is_open(number)) {
            if problem.budget.spend(10 * (formulas.all.len() - tried)) {
                formulas
                    .all
                    .iter()
                    .enumerate()
                    .skip(tried)
                    .for_each(|(at, formula)| number.try_formula(at, formula, &words));
            }
        }
        tried = formulas.all.len();
    }
}

pub fn trees(problem: &Problem, read: &[Quantity], clocks: &Clocks) -> Vec<Tree> {
    let outputs = problem.outputs();
    let wanted = FAMILIES.iter().flat_map(|family| (family.wanted)(&outputs));
    let mut sought = wanted
        .map(|wanted| Sought::new(problem, wanted))
        .filter(|number| number.bar > 0.0)
        .collect_vec();
    if sought.is_empty() {
        return Vec::new();
    }
    let mut formulas = single_numbers(problem, read, clocks, &sought);
    try_by_size(problem, &mut formulas, &mut sought);
    sought
        .iter_mut()
        .filter(|number| number.bar > WEIGHTED_SUM_COST)
        .for_each(|number| number.try_weighted_sums(&formulas));
    let found = sought
        .into_iter()
        .flat_map(|number| number.trees(problem, &formulas))
        .map(|pieces| (pieces[0].cost(), pieces));
    found
        .sorted_by(|a, b| a.0.total_cmp(&b.0))
        .take(MAX_TREES)
        .flat_map(|(_, pieces)| pieces)
        .collect()
}
