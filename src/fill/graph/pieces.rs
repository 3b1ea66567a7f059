//! The expressions that write some part of every example's output. Those that write the same in
//! each example make one piece.

use std::{borrow::Cow, cmp::Reverse};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    chain::Chain,
    computed::{self, Task, Tree},
    steps::{self, CHAINS_PER_VALUE, Groups, Start, Values},
};
use crate::fill::{
    Example,
    language::{
        class::Class,
        pattern::Pattern,
        program::cell,
        site::{Budget, Column, Outputs},
    },
    text::skeleton,
};

/// Of a piece's chains, so many are tried with a default, and of an output's words so many as one.
const DEFAULTED_CHAINS: usize = 6;
const DEFAULT_WORDS: usize = 4;
const RELEVANCE_EXAMPLES: usize = 8;

pub struct Piece {
    pub values: Vec<String>,
    /// Cheapest first.
    pub chains: Vec<Chain>,
}

/// What could stand in for a piece that an example lacks.
fn defaults(output: &str) -> Vec<&str> {
    let parts = [Class::Alphanum, Class::Chunk].map(|class| Pattern::Class(class).matches(output));
    let parts = parts
        .into_iter()
        .flat_map(|matches| matches.into_iter().take(DEFAULT_WORDS))
        .map(|range| &output[range]);
    ["", output].into_iter().chain(parts).unique().collect()
}

/// The values with this default, if each is then a part of its output.
fn filled(values: &Values, default: &str, outputs: &[&str]) -> Option<Vec<String>> {
    let filled = values
        .iter()
        .map(|value| value.as_deref().filter(|own| !own.is_empty()).unwrap_or(default));
    filled
        .clone()
        .zip(outputs)
        .all(|(value, output)| output.contains(value))
        .then(|| filled.map(Into::into).collect())
}

/// The pieces that these values give: as they are if no example lacks one, and with each default.
fn finish(values: &Values, chains: &[Chain], outputs: &[&str]) -> Vec<Piece> {
    let whole = values.iter().all(Option::is_some).then(|| filled(values, "", outputs)).flatten();
    let mut pieces = Vec::from_iter(whole.map(|values| Piece { values, chains: chains.to_vec() }));
    let lacking = values.iter().position(|value| value.as_deref().is_none_or(str::is_empty));
    for text in lacking.map(|example| defaults(outputs[example])).unwrap_or_default() {
        let chains = || chains.iter().take(DEFAULTED_CHAINS).map(|chain| chain.or(text)).collect();
        pieces
            .extend(filled(values, text, outputs).map(|values| Piece { values, chains: chains() }));
    }
    pieces
}

fn finish_all(groups: Groups, outputs: &[&str]) -> Vec<Piece> {
    let groups = groups.cheapest(usize::MAX, CHAINS_PER_VALUE);
    groups.0.iter().flat_map(|(values, chains)| finish(values, chains, outputs)).collect()
}

/// How much of the outputs a column seems to hold: the pairs of letters and digits that they share.
fn relevance(examples: &[&Example], outputs: &Outputs, column: usize) -> usize {
    let shared = |(example, output): (&&Example, &String)| {
        let own = skeleton(cell(&example.inputs, column));
        let own: FxHashSet<&[u8]> = own.as_bytes().windows(2).collect();
        output.as_bytes().windows(2).filter(|pair| own.contains(pair)).count()
    };
    examples.iter().zip(&outputs.skeletons).take(RELEVANCE_EXAMPLES).map(shared).sum()
}

/// Those of text steps. The likeliest columns go first, in case the budget does not reach to all.
pub fn of_text(examples: &[&Example], columns: &[Column], budget: &Budget) -> Vec<Piece> {
    let outputs = Outputs::new(examples.iter().map(|example| example.output.as_str()).collect());
    let ranked = columns
        .iter()
        .enumerate()
        .sorted_by_cached_key(|&(at, _)| Reverse(relevance(examples, &outputs, at)));
    let mut groups = Groups::default();
    for (at, column) in ranked.take_while(|_| budget.left() > 0) {
        let cells = examples.iter().map(|example| cell(&example.inputs, at)).collect_vec();
        if !cells[0].is_empty() {
            let start = Start { cells, chain: Chain::of_cell(at), preparations: 0 };
            groups.merge(steps::search(&start, column, &outputs, budget));
        }
    }
    finish_all(groups, &outputs.texts)
}

/// Those of typed trees.
pub fn computed(task: &Task) -> Vec<Piece> {
    let mut groups = Groups::default();
    for tree in computed::trees(task).into_iter().unique_by(|tree| tree.term.clone()) {
        let value = |example: &&Example| {
            let text = tree.term.write(&example.inputs)?;
            (!text.is_empty() && example.output.contains(&text)).then_some(Some(Cow::Owned(text)))
        };
        if let Some(values) = task.examples.iter().map(value).collect() {
            groups.0.entry(values).or_default().push(Chain::of_tree(tree));
        }
    }
    finish_all(groups, &task.examples.iter().map(|example| example.output.as_str()).collect_vec())
}

/// The terms that each write all of every output by themselves, cheapest first.
pub fn whole_terms(examples: &[Example], budget: &Budget) -> Vec<Tree> {
    if examples.iter().any(|example| example.output.is_empty()) {
        return Vec::new();
    }
    let (examples, columns) = (examples.iter().collect_vec(), [Column::default()]);
    let task = Task {
        examples: &examples,
        columns: &columns,
        budget,
        text_cost: f32::INFINITY,
        may_recurse: false,
    };
    let is_whole =
        |piece: &Piece| piece.values.iter().eq(examples.iter().map(|example| &example.output));
    let pieces =
        of_text(&examples, &columns, budget).into_iter().chain(computed(&task)).filter(is_whole);
    let chains = pieces
        .flat_map(|piece| piece.chains)
        .filter(|chain| chain.expr().default().is_none() && !chain.expr().is_table());
    chains.sorted_by(|a, b| a.cost.total_cmp(&b.cost)).map(|chain| chain.tree()).collect()
}
