//! The pipelines of text steps that write some part of every example's output, built from the
//! bottom up: select (perhaps twice), convert, rewrite.
//!
//! Pipelines that give the same in every example are kept together, and grown as one.

use std::{borrow::Cow, cell::OnceCell, collections::BTreeMap, rc::Rc};

use itertools::Itertools;

use super::{chain::Chain, patterns};
use crate::fill::{
    costs::Feature as F,
    language::{
        FAMILIES, Family, Operator, Stage,
        date::{
            Date, Translate,
            names::{FORMS, Language},
        },
        pattern::Pattern,
        site::{Budget, Column, Outputs, Proposal, Site},
    },
    text::{is_alphanumeric, skeleton, span_in, splits_run},
};

pub const CHAINS_PER_VALUE: usize = 32;
/// How many parts of a cell are narrowed further, and how many are converted.
const INNER_VALUES: usize = 40;
const CONVERTED_VALUES: usize = 14;
const CHAINS_PER_INNER_VALUE: usize = 3;
const MAX_VALUES: usize = 2_000;
/// How many times over a cell may be cleaned before it is searched.
const MAX_PREPARATIONS: usize = 2;
/// Of the unfilled rows, so many are cleaned too.
const CLEANED_CELLS: usize = 500;

/// A value for each example, or `None` where the pipeline fails.
pub type Values<'a> = Vec<Option<Cow<'a, str>>>;

/// Chains, grouped by what they give.
#[derive(Clone, Default)]
pub struct Groups<'a>(pub BTreeMap<Values<'a>, Vec<Chain>>);

impl<'a> Groups<'a> {
    pub fn merge(&mut self, other: Self) {
        for (values, chains) in other.0 {
            self.0.entry(values).or_default().extend(chains);
        }
    }

    pub fn cheapest(mut self, values: usize, chains: usize) -> Self {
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

    fn into_owned<'b>(self) -> Groups<'b> {
        let owned = |values: Values| {
            values.into_iter().map(|value| value.map(|text| text.into_owned().into())).collect()
        };
        Groups(self.0.into_iter().map(|(values, chains)| (owned(values), chains)).collect())
    }
}

/// What is being grown, which decides what is kept of the operators' results.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    /// Parts of a cell, to be narrowed or converted.
    Inner,
    /// What rewriting could make a part of the outputs.
    Outer,
    /// Whole cells, which may still differ from the outputs by words.
    Whole,
}

/// The search of one column.
struct Builder<'w> {
    outputs: &'w Outputs<'w>,
    patterns: Vec<Pattern>,
    column: &'w Column<'w>,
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

impl Builder<'_> {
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

    fn site<'s>(&'s self, values: &'s Values, is_whole: bool, goal: Goal) -> Site<'s> {
        Site {
            budget: self.budget,
            values: values.iter().map(Option::as_deref).collect(),
            outputs: self.outputs,
            patterns: &self.patterns,
            column: is_whole.then_some(self.column),
            inner: goal == Goal::Inner,
            reach: OnceCell::new(),
        }
    }

    /// What a step makes of the values, if each result serves the goal.
    fn results<'a>(&self, step: &Proposal, values: &Values<'a>, goal: Goal) -> Option<Values<'a>> {
        let result = |(example, value): (usize, &Option<Cow<'a, str>>)| {
            let result = match value {
                Some(Cow::Borrowed(text)) => step.op.apply(text),
                Some(Cow::Owned(text)) => step.op.apply(text).map(|text| text.into_owned().into()),
                None => None,
            };
            self.is_kept(goal, example, result.as_deref()).then_some(result)
        };
        values.iter().enumerate().map(result).collect()
    }

    /// Every chain, one operator longer. `is_whole` says that they give whole cells.
    fn grow<'a>(
        &self,
        groups: &Groups<'a>,
        families: &[&Family],
        is_whole: bool,
        goal: Goal,
    ) -> Groups<'a> {
        let (mut grown, mut proposals) = (Groups::default(), Vec::new());
        for (values, chains) in &groups.0 {
            let size: usize =
                values.iter().map(|value| 40 + value.as_deref().map_or(0, str::len)).sum();
            if !self.budget.spend(8 * families.len() * (size + self.outputs.texts[0].len())) {
                break;
            }
            let site = self.site(values, is_whole, goal);
            families.iter().for_each(|family| (family.propose)(&site, &mut proposals));
            for step in
                proposals.drain(..).take_while(|_| self.budget.spend(40 + site.lead().len()))
            {
                let Some(results) = self.results(&step, values, goal) else { continue };
                // A fragment of a word is not worth narrowing further, or looking up.
                let is_idle_part = goal == Goal::Inner
                    && matches!(results[0], Some(Cow::Borrowed(part)) if is_fragment(site.lead(), part));
                // A step that changes no example has nothing to speak for it, unless it is the only one.
                let is_idle = results == *values && !(is_whole && goal == Goal::Outer);
                if !is_idle && !is_idle_part {
                    let nests = !is_whole && step.op.stage() != Stage::Rewrite;
                    let step = Rc::new(step.with(F::Nesting, nests));
                    let cost = step.features().cost();
                    grown
                        .0
                        .entry(results)
                        .or_default()
                        .extend(chains.iter().map(|chain| chain.then(&step, cost)));
                }
            }
        }
        grown.cheapest(MAX_VALUES, CHAINS_PER_VALUE)
    }

    fn rewrite<'a>(&self, mut groups: Groups<'a>, goal: Goal) -> Groups<'a> {
        for family in families(Stage::Rewrite) {
            let mut last = self.grow(&groups, &[family], goal == Goal::Whole, goal);
            for _ in 1..family.repeats {
                let next = self.grow(&last, &[family], goal == Goal::Whole, goal);
                groups.merge(std::mem::replace(&mut last, next));
            }
            groups.merge(last);
        }
        groups
    }

    /// Dates whose names the outputs have in another language. The outputs are put into English,
    /// dates are found for those, and a last step translates back.
    fn translated_dates<'a>(&self, whole: &Groups<'a>) -> Groups<'a> {
        let mut found = Groups::default();
        for language in Language::of(self.outputs.texts.iter().copied()) {
            let english = self
                .outputs
                .texts
                .iter()
                .filter_map(|text| Translate::From(language).apply(text))
                .collect_vec();
            let outputs = Outputs::new(english.iter().map(AsRef::as_ref).collect());
            let builder = Builder { outputs: &outputs, patterns: Vec::new(), ..*self };
            let dates =
                builder.grow(whole, &[&Family::of::<Date>(Stage::Convert)], true, Goal::Outer);
            for ((values, chains), (_, form)) in dates.0.iter().cartesian_product(FORMS) {
                let step = Rc::new(Proposal::from(Translate::Into(language, form)));
                if let Some(results) =
                    self.results(&step, values, Goal::Outer).filter(|results| results != values)
                {
                    found.0.entry(results).or_default().extend(
                        chains.iter().map(|chain| chain.then(&step, step.features().cost())),
                    );
                }
            }
        }
        found
    }

    fn build<'a>(&self, whole: &Groups<'a>) -> Groups<'a> {
        // Edits of the whole cell come first, as the parts of a long one can take all the budget.
        let mut found = self.rewrite(whole.clone(), Goal::Whole);
        let (select, convert) = (families(Stage::Select), families(Stage::Convert));
        let converted = self.grow(whole, &convert, true, Goal::Outer);
        let mut outer = self.translated_dates(whole);
        found.merge(self.rewrite(converted, Goal::Outer));

        let inner = self
            .grow(whole, &select, true, Goal::Inner)
            .cheapest(INNER_VALUES, CHAINS_PER_INNER_VALUE);
        outer.merge(self.grow(whole, &select, true, Goal::Outer));
        outer.merge(self.grow(&inner, &select, false, Goal::Outer));
        let on_parts = [convert, families(Stage::Prepare)].concat();
        outer.merge(self.grow(
            &inner.cheapest(CONVERTED_VALUES, CHAINS_PER_INNER_VALUE),
            &on_parts,
            false,
            Goal::Outer,
        ));
        found.merge(self.rewrite(outer.cheapest(MAX_VALUES, CHAINS_PER_VALUE), Goal::Outer));
        found
    }
}

/// One column's cells in the examples, and the chain that gives them.
pub struct Start<'a> {
    pub cells: Vec<&'a str>,
    pub chain: Chain,
    pub preparations: usize,
}

/// Searches the cells as they are, and again after each step that cleans them.
pub fn search<'a>(
    start: &Start<'a>,
    column: &Column,
    outputs: &Outputs,
    budget: &Budget,
) -> Groups<'a> {
    let values: Values =
        start.cells.iter().map(|&cell| (!cell.is_empty()).then_some(cell.into())).collect();
    let builder = Builder {
        outputs,
        patterns: patterns::all(&start.cells, &column.sample, &outputs.texts),
        column,
        budget,
    };
    let mut found =
        builder.build(&Groups(BTreeMap::from([(values.clone(), vec![start.chain.clone()])])));

    let mut cleanings = Vec::new();
    if start.preparations < MAX_PREPARATIONS {
        let site = builder.site(&values, true, Goal::Whole);
        families(Stage::Prepare).iter().for_each(|family| (family.propose)(&site, &mut cleanings));
    }
    for step in cleanings
        .into_iter()
        .filter(|step| start.preparations == 0 || step.op.repeats() > 1)
        .map(Rc::new)
    {
        let clean = |cells: &[&str]| {
            cells
                .iter()
                .map(|cell| step.op.apply(cell).unwrap_or_default().into_owned())
                .collect_vec()
        };
        budget.spend(column.cells.iter().map(|cell| 20 * cell.len()).sum());
        let (cells, all, sample) = (
            clean(&start.cells),
            clean(&column.cells[..column.cells.len().min(CLEANED_CELLS)]),
            clean(&column.sample),
        );
        let borrowed = |texts| Vec::from_iter(<[String]>::iter(texts).map(String::as_str));
        let cleaned = Column {
            cells: borrowed(&all),
            sample: borrowed(&sample),
            dates: OnceCell::new(),
            has_blanks: column.has_blanks,
        };
        let chain = start.chain.then(&step, step.features().cost());
        if !cells[0].is_empty() {
            let start =
                Start { cells: borrowed(&cells), chain, preparations: start.preparations + 1 };
            found.merge(search(&start, &cleaned, outputs, budget).into_owned());
        }
    }
    found
}
