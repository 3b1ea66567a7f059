//! Lists: split a cell, then rearrange, filter or change its items, and join or count them.
//!
//! Splitting the outputs too gives the items that are wanted. Where they are some of the inputs'
//! items, a test is looked for that picks them. Where there are as many, each item and its partner
//! make an example for a search of their own.

use itertools::Itertools;

use super::problem::{ItemSearch, Problem};
use crate::fill::{
    Example,
    costs::{Feature as F, Features},
    graph::{patterns::landmarks, tree::Tree},
    language::{
        Operator,
        guard::{Guard, Test},
        operators::{keep::Keep, to_case::ToCase},
        pattern::{Pattern, class::Class},
        program::cell,
        term::{
            Source, Term,
            arrange::Arrange,
            join::Join,
            map::Map,
            radix::COLOUR_DIGITS,
            split::{Split, not_blank},
            step::Step,
            summary::{SUMMARIES, Summary},
        },
    },
    text::is_alphanumeric,
};

const DELIMITERS: [&str; 11] = [",", ";", "|", "\n", " ", "/", "\t", "+", "-", "_", "."];
const MAX_CHUNK: u8 = 10;
const MAX_CODE: usize = 40;
const MAX_SEPARATORS: usize = 4;
const MAX_LISTED_COLUMNS: usize = 6;
/// Items are searched in only so many ways, and only where text steps cost more than this.
const MAX_MAPPINGS: usize = 3;
const MAPPING_COST: f32 = 13.0;
const ITEM_EXAMPLES: usize = 8;
const TESTS_KEPT: usize = 3;

#[rustfmt::skip]
const ARRANGEMENTS: [&[Arrange]; 11] = { use Arrange::*; [
    &[], &[Distinct], &[Reverse], &[Sort], &[SortByNumber], &[ExpandRanges],
    &[Sort, Reverse], &[SortByNumber, Reverse], &[Distinct, Sort], &[Distinct, SortByNumber],
    &[ExpandRanges, Distinct, SortByNumber],
]};

/// A list, with its items in each example.
#[derive(Clone)]
struct List {
    tree: Tree,
    items: Vec<Vec<String>>,
    split: Split,
}

fn splits(cells: &[&str]) -> Vec<Split> {
    let delimiters =
        DELIMITERS.into_iter().filter(|own| cells.iter().any(|cell| cell.contains(own)));
    let mut splits = delimiters.map(|own| Split::At(own.into())).collect_vec();
    // A lone range is a list of one.
    splits.extend((!cells.iter().any(|cell| cell.contains(','))).then(|| Split::At(",".into())));
    splits.extend(
        [Class::Decimal, Class::Number, Class::Name]
            .map(|class| Split::Matches(Pattern::Class(class))),
    );
    let largest = if cells.iter().any(|cell| cell.contains(' ')) { 1 } else { MAX_CHUNK };
    splits.extend((1..=largest).map(Split::Chunks));
    splits
}

fn lists(problem: &Problem) -> Vec<List> {
    let mut lists = Vec::new();
    for (column, cells) in problem.filled_columns().take(MAX_LISTED_COLUMNS) {
        let cell = Tree::of_cell(column);
        let list = |(tree, cells): (&Tree, &[&str]), split: Split| {
            let is_afforded =
                problem.budget.spend(cells.iter().map(|cell| 100 + 50 * cell.len()).sum());
            is_afforded.then(|| List {
                tree: tree.then(split.clone()),
                items: cells.iter().map(|cell| split.items(cell)).collect(),
                split,
            })
        };
        lists.extend(splits(&cells).into_iter().map_while(|split| list((&cell, &cells), split)));
        // A code may be cleaned of its marks before it is cut into groups.
        let has_marks = |cell: &&str| {
            cell.contains(|c| !is_alphanumeric(c))
                && cell.contains(|c: char| c.is_ascii_digit())
                && cell.len() <= MAX_CODE
        };
        if cells.iter().chain(&problem.columns[column].sample).any(has_marks) {
            let cleaned =
                cells.iter().map(|cell| cell.replace(|c| !is_alphanumeric(c), "")).collect_vec();
            let (tree, cleaned) = (
                cell.then(Step::of(Keep::Alphanumerics)),
                cleaned.iter().map(String::as_str).collect_vec(),
            );
            let sizes = problem.examples[0]
                .output
                .split(|c| !is_alphanumeric(c))
                .filter_map(|group| u8::try_from(group.len()).ok())
                .filter(|size| (2..=MAX_CHUNK).contains(size));
            let is_colour = cells[0].starts_with('#') && cleaned[0].len() == COLOUR_DIGITS;
            lists.extend(
                sizes
                    .take(1)
                    .chain(is_colour.then_some(2))
                    .dedup()
                    .map_while(|size| list((&tree, &cleaned), Split::Chunks(size))),
            );
        }
    }
    lists
}

impl List {
    fn is_long(&self) -> bool {
        self.items.iter().any(|items| items.len() > 1)
    }

    /// Rearranging keeps the items, so the first of them must be in each output.
    fn shows_in(&self, outputs: &[&str]) -> bool {
        self.items.iter().zip(outputs).all(|(items, output)| {
            let Some(first) = items.first() else { return false };
            output.contains(first.split('-').next().unwrap_or(first))
        })
    }

    fn joined(&self, separator: &str) -> Tree {
        let is_short = self.items.iter().all(|items| items.len() <= 2);
        self.tree
            .then(Join(separator.into()))
            .charged(&Features::none().with(F::ShortList, is_short))
    }

    /// In the letter case of the outputs, if they have another.
    fn recased(&self, outputs: &[&str]) -> Option<Self> {
        let recased = |case: ToCase| {
            let convert = |items: &Vec<String>| {
                items.iter().filter_map(|item| Some(case.apply(item)?.into_owned())).collect_vec()
            };
            outputs
                .iter()
                .all(|output| case.apply(output).is_some_and(|own| own == *output))
                .then_some(())?;
            let (items, body) = (
                self.items.iter().map(convert).collect_vec(),
                Term::Source(Source { column: 0, ops: vec![case.into()] }),
            );
            (items != self.items).then(|| Self {
                tree: self.tree.then(Map::Change(body.into())),
                items,
                split: self.split.clone(),
            })
        };
        [ToCase::Lower, ToCase::AllCaps].into_iter().find_map(recased)
    }

    /// `None` if a step fails, or changes nothing and so has nothing to speak for it.
    fn arranged(&self, steps: &[Arrange]) -> Option<Self> {
        steps.iter().try_fold(self.clone(), |list, &step| {
            let may_expand = |item: &String| {
                item.starts_with(|c: char| c.is_ascii_digit())
                    && item.contains(['-', '–', '.', 't'])
            };
            (step != Arrange::ExpandRanges || list.items.iter().flatten().any(may_expand))
                .then_some(())?;
            let items: Vec<_> =
                list.items.iter().map(|items| step.arrange(items)).collect::<Option<_>>()?;
            (items != list.items).then(|| Self {
                tree: list.tree.then(step),
                items,
                split: list.split,
            })
        })
    }
}

/// The counts, sums and extremes of the lists that the cells could be.
pub fn summaries(problem: &Problem) -> Vec<Tree> {
    let mut trees = Vec::new();
    for list in lists(problem)
        .iter()
        .filter(|list| list.is_long() && !matches!(list.split, Split::Chunks(2..)))
    {
        let has_numbers = Summary::Sum.of(&list.items[0]).is_some();
        trees.extend(
            SUMMARIES
                .iter()
                .filter(|(_, own)| has_numbers || *own == Summary::Count)
                .map(|&(_, own)| list.tree.then(own)),
        );
        let arranged = [Arrange::Distinct, Arrange::ExpandRanges]
            .into_iter()
            .filter_map(|step| list.arranged(&[step]));
        trees.extend(arranged.map(|list| list.tree.then(Summary::Count)));
    }
    for (column, cells) in problem.filled_columns().take(MAX_LISTED_COLUMNS) {
        let marks = cells[0]
            .matches(|c| !is_alphanumeric(c))
            .unique()
            .take(MAX_SEPARATORS)
            .map(|mark| Pattern::Text(mark.into()));
        let patterns = marks.chain([Class::Digit, Class::Capital, Class::Char].map(Pattern::Class));
        trees.extend(patterns.map(|pattern| {
            Tree::of_cell(column).then(Split::Matches(pattern)).then(Summary::Count)
        }));
    }
    trees
}

/// What may stand between the items of the outputs.
fn separators<'a>(outputs: &[&'a str]) -> Vec<&'a str> {
    let gaps = outputs
        .iter()
        .flat_map(|output| output.trim_matches(|c| !is_alphanumeric(c)).split(is_alphanumeric));
    let by_count = gaps
        .filter(|gap| !gap.is_empty())
        .counts()
        .into_iter()
        .sorted_by_key(|&(gap, count)| (std::cmp::Reverse(count), gap));
    let common = by_count.map(|(gap, _)| gap).take(MAX_SEPARATORS);
    let delimiters = [", ", ",", "; ", ";", " "]
        .into_iter()
        .filter(|own| outputs.iter().any(|output| output.contains(own)));
    common.chain(delimiters).chain([""]).unique().collect()
}

/// Whether the joined items are most of each output.
fn writes(items: &[Vec<String>], separator: &str, outputs: &[&str]) -> bool {
    items.iter().zip(outputs).all(|(items, output)| {
        let length = items.iter().map(String::len).sum::<usize>()
            + separator.len() * items.len().saturating_sub(1);
        (output.len() / 2..=output.len()).contains(&length)
            && output.contains(&items.join(separator))
    })
}

/// The tests that keep just the wanted items of each list, cheapest first.
fn filters(list: &List, wanted: &[Vec<String>]) -> Vec<Guard> {
    let all = || {
        list.items
            .iter()
            .zip(wanted)
            .flat_map(|(items, wanted)| items.iter().map(|item| (item, wanted.contains(item))))
    };
    let is_subsequence = list
        .items
        .iter()
        .zip(wanted)
        .all(|(items, wanted)| items.iter().filter(|item| wanted.contains(item)).eq(wanted));
    let (Some(kept), Some(dropped), true) =
        (all().find(|own| own.1), all().find(|own| !own.1), is_subsequence)
    else {
        return Vec::new();
    };
    let guards = |item: &String, negated| {
        Test::propose(item, &landmarks(item, &[])).into_iter().map(move |test| Guard {
            column: 0,
            test,
            negated,
        })
    };
    let smallest = all()
        .filter(|own| own.1)
        .map(|own| own.0)
        .min_by_key(|item| (item.len(), *item))
        .unwrap_or(kept.0);
    let tests = guards(smallest, false).chain(guards(dropped.0, true));
    let parting =
        tests.filter(|guard| all().all(|(item, is_kept)| guard.holds(&[item]) == is_kept));
    parting
        .sorted_by(|a, b| a.features().cost().total_cmp(&b.features().cost()))
        .take(TESTS_KEPT)
        .collect()
}

/// The terms that take each item to its partner.
fn changes(
    problem: &Problem,
    search: ItemSearch,
    list: &List,
    wanted: &[Vec<String>],
) -> Vec<Tree> {
    let pairs =
        list.items.iter().flatten().zip(wanted.iter().flatten()).unique().take(ITEM_EXAMPLES);
    let examples = pairs.map(|(item, partner)| Example::new([item], partner)).collect_vec();
    let change =
        |body: Tree| list.tree.then(Map::Change(body.term.into())).charged(&body.surcharge);
    search(&examples, problem.budget)
        .into_iter()
        .filter(|body| !body.term.has_list())
        .take(TESTS_KEPT)
        .map(change)
        .collect()
}

/// Columns that are joined in the order in which the outputs show them, skipping the blank ones.
fn joined_columns(problem: &Problem, separators: &[&str]) -> Vec<Tree> {
    let place = |example: &Example, column| {
        Some(cell(&example.inputs, column).trim())
            .filter(|own| !own.is_empty())
            .map(|own| example.output.find(own))
    };
    let is_shown = |&column: &usize| {
        let places =
            problem.examples.iter().filter_map(|example| place(example, column)).collect_vec();
        !places.is_empty() && places.iter().all(Option::is_some)
    };
    let in_table = (0..problem.columns.len()).filter(is_shown).collect_vec();
    let has_blanks = |&column: &usize| {
        problem.columns[column].has_blanks
            || problem.examples.iter().any(|example| place(example, column).is_none())
    };
    if in_table.len() < 2 || !in_table.iter().any(has_blanks) {
        return Vec::new();
    }
    let as_shown = in_table
        .iter()
        .copied()
        .sorted_by_key(|&column| place(problem.examples[0], column))
        .collect();
    let mut trees = Vec::new();
    for (order, separator) in [in_table, as_shown].iter().dedup().cartesian_product(separators) {
        let items = problem
            .examples
            .iter()
            .map(|example| not_blank(order.iter().map(|&column| cell(&example.inputs, column))))
            .collect_vec();
        let list = Term::Cells(order.iter().copied().map(Source::cell).collect());
        trees.extend(
            writes(&items, separator, &problem.outputs())
                .then(|| Tree::from(list).then(Join((*separator).into()))),
        );
    }
    trees
}

/// The lists that write the outputs once their items are rearranged, and perhaps recased.
fn rearranged(lists: &[List], separators: &[&str], outputs: &[&str]) -> Vec<Tree> {
    let long = lists.iter().filter(|list| list.is_long());
    let recased = long.filter_map(|list| list.recased(outputs)).collect_vec();
    let mut trees = Vec::new();
    for list in lists.iter().chain(&recased).filter(|list| list.shows_in(outputs)) {
        let arranged = ARRANGEMENTS
            .iter()
            // Matches that are only joined are found as a loop of text steps.
            .filter(|steps| !steps.is_empty() || !matches!(list.split, Split::Matches(_)))
            .filter_map(|steps| list.arranged(steps));
        for (list, separator) in arranged.filter(List::is_long).cartesian_product(separators) {
            trees.extend(writes(&list.items, separator, outputs).then(|| list.joined(separator)));
        }
    }
    trees
}

/// The lists that write the outputs once some of their items are dropped, or each is changed.
fn filtered_or_changed(problem: &Problem, lists: &[List], separators: &[&str]) -> Vec<Tree> {
    let (outputs, mut trees, mut mappings) = (problem.outputs(), Vec::new(), 0);
    let item_search = problem.item_search.filter(|_| problem.text_cost > MAPPING_COST);
    for &separator in separators.iter().filter(|own| !own.is_empty()) {
        let items = |output: &&str| output.split(separator).map(String::from).collect_vec();
        let wanted = outputs.iter().map(items).collect_vec();
        let join = |tree: Tree| tree.then(Join(separator.into()));
        for list in lists.iter().filter(|list| list.is_long()) {
            if wanted.iter().any(|items| items.len() > 1) && !matches!(list.split, Split::Chunks(_))
            {
                let guards = filters(list, &wanted).into_iter();
                trees.extend(guards.map(|guard| join(list.tree.then(Map::Filter(guard)))));
            }
            let are_paired = list.items.iter().map(Vec::len).eq(wanted.iter().map(Vec::len));
            if let Some(search) = item_search
                && are_paired
                && list.items != wanted
                && mappings < MAX_MAPPINGS
            {
                mappings += 1;
                trees.extend(changes(problem, search, list, &wanted).into_iter().map(join));
            }
        }
    }
    trees
}

pub fn trees(problem: &Problem) -> Vec<Tree> {
    let outputs = problem.outputs();
    let separators = separators(&outputs);
    let mut trees = joined_columns(problem, &separators);
    let least_cost = F::Expression.weight()
        + F::Splits.weight()
        + F::DropsRepeats.weight()
        + F::JoinsList.weight();
    if problem.ceiling() < least_cost {
        return trees;
    }
    let lists = lists(problem);
    trees.extend(rearranged(&lists, &separators, &outputs));
    trees.extend(filtered_or_changed(problem, &lists, &separators));
    trees
}
