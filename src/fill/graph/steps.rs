//! The pipelines of text steps that write some part of every example's output, built from the
//! bottom up: select (perhaps twice), convert, rewrite.
//!
//! **Idea.** Pipelines that give the same in every example are kept as one group, and grown as one,
//! so a step is proposed and run once for each group and not once for each pipeline.
//!
//! **Invariant.** Each chain of a group gives the group's values, and the first example always has
//! a value.
//!
//! **Cost.** A stage keeps at most [`MAX_VALUES`] groups of [`CHAINS_PER_VALUE`] chains. Proposing
//! and running steps is charged to the budget, and the search ends with what it has when that is spent.

use std::{borrow::Cow, cell::OnceCell, collections::BTreeMap, rc::Rc};

use itertools::Itertools;

use super::{chain::Chain, patterns};
use crate::fill::{
    costs::Feature as F,
    language::{
        FAMILIES, Family, Operator, Stage,
        operators::{
            date::Date,
            translate::{FORMS, Language, Translate},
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
/// What the budget is charged: for a value beyond its bytes, for each byte that a family of steps
/// looks through, and for each byte that is cleaned.
const WORK_OF_A_VALUE: usize = 40;
const WORK_OF_PROPOSING: usize = 8;
const WORK_OF_CLEANING: usize = 20;

/// A value for each example, or `None` where the pipeline fails.
pub type Values<'a> = Vec<Option<Cow<'a, str>>>;

/// Chains, grouped by what they give.
#[derive(Clone, Default)]
pub struct Groups<'a>(BTreeMap<Values<'a>, Vec<Chain>>);

impl<'a> Groups<'a> {
    pub fn add(&mut self, values: Values<'a>, chains: impl IntoIterator<Item = Chain>) {
        self.0.entry(values).or_default().extend(chains);
    }

    /// Adds each chain with one more step, after which they give `values`.
    fn add_longer(&mut self, values: Values<'a>, chains: &[Chain], step: &Rc<Proposal>) {
        let cost = step.features().cost();
        self.add(values, chains.iter().map(|chain| chain.then(step, cost)));
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Values<'a>, &Vec<Chain>)> {
        self.0.iter()
    }

    pub fn merge(&mut self, other: Self) {
        for (values, chains) in other.0 {
            self.add(values, chains);
        }
    }

    /// Keeps so many groups, and so many chains of each, which it sorts.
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
struct ColumnSearch<'w> {
    outputs: &'w Outputs<'w>,
    patterns: Vec<Pattern>,
    column: &'w Column<'w>,
    budget: &'w Budget,
}

/// Whether a step's result is a selection from `text` that begins or ends inside a word.
fn is_fragment(text: &str, result: &Option<Cow<str>>) -> bool {
    let Some(Cow::Borrowed(part)) = result else { return false };
    let span = span_in(text, part);
    splits_run(text, span.start) || splits_run(text, span.end)
}

fn families(stage: Stage) -> Vec<&'static Family> {
    FAMILIES.iter().filter(|family| family.stage == stage).collect()
}

impl ColumnSearch<'_> {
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

    fn work_of_proposing(&self, values: &Values, families: &[&Family]) -> usize {
        let lengths = values.iter().map(|value| value.as_deref().map_or(0, str::len));
        let size: usize = lengths.map(|length| WORK_OF_A_VALUE + length).sum();
        WORK_OF_PROPOSING * families.len() * (size + self.outputs.texts[0].len())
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
            if !self.budget.spend(self.work_of_proposing(values, families)) {
                break;
            }
            let site = self.site(values, is_whole, goal);
            families.iter().for_each(|family| (family.propose)(&site, &mut proposals));
            let work_of_a_step = WORK_OF_A_VALUE + site.lead().len();
            for step in proposals.drain(..).take_while(|_| self.budget.spend(work_of_a_step)) {
                let Some(results) = self.results(&step, values, goal) else { continue };
                // A fragment of a word is not worth narrowing further, or looking up.
                let is_idle_part = goal == Goal::Inner && is_fragment(site.lead(), &results[0]);
                // A step that changes no example has nothing to speak for it, unless it is the only one.
                let is_idle = results == *values && !(is_whole && goal == Goal::Outer);
                if !is_idle && !is_idle_part {
                    let nests = !is_whole && step.op.stage() != Stage::Rewrite;
                    grown.add_longer(results, chains, &Rc::new(step.with(F::Nesting, nests)));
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
            let searcher = ColumnSearch { outputs: &outputs, patterns: Vec::new(), ..*self };
            let dates =
                searcher.grow(whole, &[&Family::of::<Date>(Stage::Convert)], true, Goal::Outer);
            for ((values, chains), (_, form)) in dates.0.iter().cartesian_product(FORMS) {
                let step = Rc::new(Proposal::from(Translate::Into(language, form)));
                if let Some(results) =
                    self.results(&step, values, Goal::Outer).filter(|results| results != values)
                {
                    found.add_longer(results, chains, &step);
                }
            }
        }
        found
    }

    /// The steps that could clean cells which have been cleaned so many times already.
    fn cleanings(&self, cells: &Values, preparations: usize) -> Vec<Proposal> {
        let mut steps = Vec::new();
        if preparations < MAX_PREPARATIONS {
            let site = self.site(cells, true, Goal::Whole);
            families(Stage::Prepare).iter().for_each(|family| (family.propose)(&site, &mut steps));
        }
        steps.retain(|step| preparations == 0 || step.op.repeats() > 1);
        steps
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
    let searcher = ColumnSearch {
        outputs,
        patterns: patterns::all(&start.cells, &column.sample, &outputs.texts),
        column,
        budget,
    };
    let mut found =
        searcher.build(&Groups(BTreeMap::from([(values.clone(), vec![start.chain.clone()])])));

    for step in searcher.cleanings(&values, start.preparations) {
        found.merge(search_cleaned(start, &Rc::new(step), column, outputs, budget));
    }
    found
}

/// Searches the cells as they are after a step that cleans them.
fn search_cleaned(
    start: &Start,
    step: &Rc<Proposal>,
    column: &Column,
    outputs: &Outputs,
    budget: &Budget,
) -> Groups<'static> {
    budget.spend(column.cells.iter().map(|cell| WORK_OF_CLEANING * cell.len()).sum());
    let cells = cleaned(step, &start.cells);
    if cells[0].is_empty() {
        return Groups::default();
    }
    let surveyed = cleaned(step, &column.cells[..column.cells.len().min(CLEANED_CELLS)]);
    let sample = cleaned(step, &column.sample);
    let column = Column {
        cells: borrowed(&surveyed),
        sample: borrowed(&sample),
        dates: OnceCell::new(),
        has_blanks: column.has_blanks,
    };
    let start = Start {
        cells: borrowed(&cells),
        chain: start.chain.then(step, step.features().cost()),
        preparations: start.preparations + 1,
    };
    search(&start, &column, outputs, budget).into_owned()
}

fn cleaned(step: &Proposal, cells: &[&str]) -> Vec<String> {
    cells.iter().map(|cell| step.op.apply(cell).unwrap_or_default().into_owned()).collect()
}

fn borrowed(texts: &[String]) -> Vec<&str> {
    texts.iter().map(String::as_str).collect()
}
