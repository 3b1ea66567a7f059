//! The expressions that write some part of every example's output, built from the bottom up:
//! select (perhaps twice), convert, rewrite.

use std::{borrow::Cow, cell::OnceCell, cmp::Reverse, collections::BTreeMap, rc::Rc};

use itertools::Itertools;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::patterns;
use crate::fill::{
    Example,
    language::{
        FAMILIES, Family, Op, Stage,
        class::Class,
        pattern::Pattern,
        program::{Expr, cell},
        site::{Budget, Column, Outputs, Site},
        text_cost,
    },
    text::{is_alphanumeric, skeleton, span_in, splits_run},
};

/// The prior of having one more expression.
pub const EXPRESSION_COST: f32 = 1.4;
const NESTING_COST: f32 = 0.4;
const DEFAULT_COST: f32 = 3.0;
const CHAINS_PER_VALUE: usize = 32;
/// How many parts of a cell are narrowed further, and how many are converted.
const INNER_VALUES: usize = 40;
const CONVERTED_VALUES: usize = 14;
const MAX_VALUES: usize = 2_000;

/// An expression with its prior. Its operators are shared, as most are never looked at again.
#[derive(Clone)]
pub struct Chain {
    pub cost: f32,
    column: usize,
    ops: SmallVec<[Rc<Op>; 3]>,
    default: Option<Rc<str>>,
}

impl Chain {
    pub fn expr(&self) -> Expr {
        let ops = self.ops.iter().map(|op| Op::clone(op)).collect();
        Expr::Read { column: self.column, ops, default: self.default.as_deref().map(Into::into) }
    }
}

/// The expressions that write the same in each example, cheapest first.
pub struct Piece {
    pub values: Vec<String>,
    pub chains: Vec<Chain>,
}

/// A value for each example, or `None` where the pipeline fails.
type Values<'a> = Vec<Option<Cow<'a, str>>>;

#[derive(Clone, Default)]
struct Pool<'a>(BTreeMap<Values<'a>, Vec<Chain>>);

impl<'a> Pool<'a> {
    fn merge(&mut self, other: Self) {
        for (values, chains) in other.0 {
            self.0.entry(values).or_default().extend(chains);
        }
    }

    fn cheapest(mut self, values: usize, chains: usize) -> Self {
        for group in self.0.values_mut() {
            group.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            group.truncate(chains);
        }
        if self.0.len() <= values {
            return self;
        }
        Self(
            self.0
                .into_iter()
                .k_smallest_by(values, |a, b| a.1[0].cost.total_cmp(&b.1[0].cost))
                .collect(),
        )
    }
}

/// What a pool holds, which decides what is kept of the operators' results.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    /// Parts of a cell, to be narrowed or converted.
    Inner,
    /// What rewriting could make a part of the outputs.
    Outer,
    /// Whole cells, which may still differ from the outputs by words.
    Whole,
}

struct Builder<'a, 'w> {
    outputs: &'w Outputs<'w>,
    patterns: Vec<Pattern>,
    column: &'w Column<'a>,
    budget: &'w Budget,
}

/// `part` is a selection from `text`.
fn is_fragment(text: &str, part: &str) -> bool {
    let span = span_in(text, part);
    splits_run(text, span.start) || splits_run(text, span.end)
}

fn families(stage: Stage) -> Vec<&'static Family> {
    FAMILIES.iter().filter(|family| family.stage == stage).collect()
}

impl<'a> Builder<'a, '_> {
    fn is_kept(&self, goal: Goal, example: usize, value: Option<&str>) -> bool {
        match (value, goal) {
            (None | Some(""), _) => example > 0,
            (Some(_), Goal::Whole) => true,
            (Some(value), Goal::Inner) => example > 0 || value.contains(is_alphanumeric),
            (Some(value), Goal::Outer) if self.outputs.texts[example].contains(value) => true,
            (Some(value), Goal::Outer) => {
                let skeleton = skeleton(value);
                !skeleton.is_empty() && self.outputs.skeletons[example].contains(&skeleton)
            }
        }
    }

    /// Every chain of `pool`, one operator longer. `is_whole` says that it holds whole cells.
    fn grow(
        &mut self,
        pool: &Pool<'a>,
        families: &[&Family],
        is_whole: bool,
        goal: Goal,
    ) -> Pool<'a> {
        let (mut grown, mut proposals) = (Pool::default(), Vec::new());
        for (values, chains) in &pool.0 {
            let size: usize =
                values.iter().map(|value| 40 + value.as_deref().map_or(0, str::len)).sum();
            if !self.budget.spend(8 * families.len() * (size + self.outputs.texts[0].len())) {
                break;
            }
            let site = Site {
                budget: self.budget,
                values: values.iter().map(Option::as_deref).collect(),
                outputs: self.outputs,
                patterns: &self.patterns,
                column: is_whole.then_some(self.column),
                inner: goal == Goal::Inner,
                reach: OnceCell::new(),
            };
            families.iter().for_each(|family| (family.propose)(&site, &mut proposals));

            for proposal in proposals.drain(..) {
                if !self.budget.spend(40 + site.lead().len()) {
                    break;
                }
                let result = |(example, value): (usize, &Option<Cow<'a, str>>)| {
                    let result = match value {
                        Some(Cow::Borrowed(text)) => proposal.op.apply(text),
                        Some(Cow::Owned(text)) => {
                            proposal.op.apply(text).map(|text| text.into_owned().into())
                        }
                        None => None,
                    };
                    self.is_kept(goal, example, result.as_deref()).then_some(result)
                };
                let Some(results) =
                    values.iter().enumerate().map(result).collect::<Option<Values>>()
                else {
                    continue;
                };
                // A fragment of a word is not worth narrowing further, or looking up.
                if goal == Goal::Inner
                    && results[0].as_deref().is_some_and(|part| is_fragment(site.lead(), part))
                {
                    continue;
                }
                // A step that changes no example has nothing to speak for it, unless it is the only one.
                if results == *values && !(is_whole && goal == Goal::Outer) {
                    continue;
                }
                let nests = !is_whole && families[0].stage != Stage::Rewrite;
                let cost = proposal.op.cost()
                    + proposal.surcharge
                    + if nests { NESTING_COST } else { 0.0 };
                let op = Rc::new(proposal.op);
                grown.0.entry(results).or_default().extend(chains.iter().cloned().map(
                    |mut chain| {
                        chain.cost += cost;
                        chain.ops.push(op.clone());
                        chain
                    },
                ));
            }
        }
        grown.cheapest(MAX_VALUES, CHAINS_PER_VALUE)
    }

    fn rewrite(&mut self, mut pool: Pool<'a>, goal: Goal) -> Pool<'a> {
        for family in families(Stage::Rewrite) {
            let mut last = self.grow(&pool, &[family], goal == Goal::Whole, goal);
            for _ in 1..family.repeats {
                let next = self.grow(&last, &[family], goal == Goal::Whole, goal);
                pool.merge(std::mem::replace(&mut last, next));
            }
            pool.merge(last);
        }
        pool
    }

    fn build(&mut self, whole: Pool<'a>) -> Pool<'a> {
        let (select, convert) = (families(Stage::Select), families(Stage::Convert));
        let inner = self.grow(&whole, &select, true, Goal::Inner).cheapest(INNER_VALUES, 3);
        let mut outer = self.grow(&whole, &select, true, Goal::Outer);
        outer.merge(self.grow(&inner, &select, false, Goal::Outer));
        outer.merge(self.grow(&whole, &convert, true, Goal::Outer));
        outer.merge(self.grow(&inner.cheapest(CONVERTED_VALUES, 3), &convert, false, Goal::Outer));
        let mut pool = self.rewrite(outer.cheapest(MAX_VALUES, CHAINS_PER_VALUE), Goal::Outer);
        pool.merge(self.rewrite(whole, Goal::Whole));
        pool
    }
}

/// What could stand in for a piece that an example lacks.
fn defaults(output: &str) -> Vec<&str> {
    let parts = [Class::Alphanum, Class::Chunk].map(|class| Pattern::Class(class).matches(output));
    let parts = parts
        .into_iter()
        .flat_map(|matches| matches.into_iter().take(4))
        .map(|range| &output[range]);
    ["", output].into_iter().chain(parts).unique().collect()
}

/// The pieces that these values give: as they are if no example lacks one, and with each default.
fn finish(values: &Values, chains: &[Chain], outputs: &[&str]) -> Vec<Piece> {
    let piece = |default: &str, chains: &dyn Fn() -> Vec<Chain>| {
        let filled = values
            .iter()
            .map(|value| value.as_deref().filter(|v| !v.is_empty()).unwrap_or(default));
        let fits = filled.clone().zip(outputs).all(|(value, output)| output.contains(value));
        fits.then(|| Piece { values: filled.map(Into::into).collect(), chains: chains() })
    };
    let mut pieces = Vec::from_iter(
        values.iter().all(Option::is_some).then(|| piece("", &|| chains.to_vec())).flatten(),
    );
    if let Some(lacking) =
        values.iter().position(|value| value.as_deref().is_none_or(str::is_empty))
    {
        pieces.extend(defaults(outputs[lacking]).into_iter().filter_map(|text| {
            let with_default = |chain: &Chain| Chain {
                cost: chain.cost + DEFAULT_COST + 1.5 * text_cost(text),
                default: Some(text.into()),
                ..chain.clone()
            };
            piece(text, &|| chains.iter().take(6).map(with_default).collect())
        }));
    }
    pieces
}

/// How much of the outputs a column seems to hold: the pairs of letters and digits that they share.
fn relevance(examples: &[&Example], outputs: &Outputs, column: usize) -> usize {
    let shared = |(example, output): (&&Example, &String)| {
        let own = skeleton(cell(&example.inputs, column));
        let own: FxHashSet<&[u8]> = own.as_bytes().windows(2).collect();
        output.as_bytes().windows(2).filter(|pair| own.contains(pair)).count()
    };
    examples.iter().zip(&outputs.skeletons).take(8).map(shared).sum()
}

/// The likeliest columns go first, in case the budget does not reach to all.
pub fn pieces<'a>(examples: &[&'a Example], columns: &[Column<'a>], budget: &Budget) -> Vec<Piece> {
    let outputs = Outputs::new(examples.iter().map(|example| example.output.as_str()).collect());
    let mut pool = Pool::default();
    let ranked = columns
        .iter()
        .enumerate()
        .sorted_by_cached_key(|&(at, _)| Reverse(relevance(examples, &outputs, at)));
    for (at, column) in ranked.take_while(|_| budget.left() > 0) {
        let cells = examples.iter().map(|example| cell(&example.inputs, at)).collect_vec();
        if cells[0].is_empty() {
            continue;
        }
        let mut patterns = cells
            .iter()
            .take(4)
            .flat_map(|cell| patterns::landmarks(cell, &column.sample))
            .collect_vec();
        patterns.extend(patterns::shapes(cells[0], outputs.texts[0]));
        let values = cells.iter().map(|&cell| (!cell.is_empty()).then_some(cell.into())).collect();
        let chain =
            Chain { cost: EXPRESSION_COST, column: at, ops: SmallVec::new(), default: None };
        let patterns = patterns.into_iter().unique().collect();
        let mut builder = Builder { outputs: &outputs, patterns, column, budget };
        pool.merge(builder.build(Pool(BTreeMap::from([(values, vec![chain])]))));
    }
    let pool = pool.cheapest(usize::MAX, CHAINS_PER_VALUE);
    pool.0.iter().flat_map(|(values, chains)| finish(values, chains, &outputs.texts)).collect()
}
