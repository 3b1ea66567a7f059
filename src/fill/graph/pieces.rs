//! The expressions that write some part of every example's output, grouped into pieces.
//!
//! **Idea.** Expressions that write the same in every example can stand in the same places of a
//! program, so the lattice needs only one edge for them all. Such a group is a piece. An expression
//! that gives nothing in some examples can still make a piece, with a default for those.
//!
//! **Invariant.** A piece has a value for each example, which is a part of that example's output.
//! It has at least one chain, and each of its chains writes exactly those values.
//!
//! **Cost.** Nearly all of it is in `steps` and `computed`, which find the expressions. Here, a
//! group's values are looked for in the outputs once as they are, and once for each of at most ten
//! defaults.

use std::{borrow::Cow, cmp::Reverse};

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{
    chain::Chain,
    steps::{self, CHAINS_PER_VALUE, Groups, Start, Values},
    tree::Tree,
};
use crate::fill::{
    Example,
    language::{
        pattern::{Pattern, class::Class},
        program::cell,
        site::{Budget, Column, Outputs},
    },
    text::skeleton,
};

/// Of a group's chains, so many are tried with a default.
const DEFAULTED_CHAINS: usize = 6;
/// Of an output's words, so many are tried as a default.
const DEFAULT_WORDS: usize = 4;
/// So many examples decide the order in which the columns are searched.
const RELEVANCE_EXAMPLES: usize = 8;

pub struct Piece {
    /// For each example.
    pub values: Vec<String>,
    /// Cheapest first.
    pub chains: Vec<Chain>,
}

impl Piece {
    pub fn least_prior(&self) -> f32 {
        self.chains[0].cost
    }

    /// Whether it writes all of every output by itself.
    pub fn is_whole(&self, examples: &[&Example]) -> bool {
        self.values.iter().eq(examples.iter().map(|example| &example.output))
    }
}

/// The pieces of text steps.
pub fn of_text(examples: &[&Example], columns: &[Column], budget: &Budget) -> Vec<Piece> {
    let outputs = Outputs::new(output_texts(examples));
    let mut groups = Groups::default();
    // The likeliest columns go first, in case the budget does not reach to all.
    let by_relevance =
        (0..columns.len()).sorted_by_cached_key(|&at| Reverse(relevance(examples, &outputs, at)));
    for at in by_relevance.take_while(|_| budget.left() > 0) {
        let cells = examples.iter().map(|example| cell(&example.inputs, at)).collect_vec();
        if !cells[0].is_empty() {
            let start = Start { cells, chain: Chain::of_cell(at), preparations: 0 };
            groups.merge(steps::search(&start, &columns[at], &outputs, budget));
        }
    }
    of_groups(groups, &outputs.texts)
}

/// The pieces of typed trees. A tree was only proposed, so here it is run on every example.
pub fn of_trees(trees: Vec<Tree>, examples: &[&Example]) -> Vec<Piece> {
    let mut groups = Groups::default();
    for tree in trees.into_iter().unique_by(|tree| tree.term.clone()) {
        if let Some(values) = parts_written(&tree, examples) {
            groups.add(values, [Chain::of_tree(tree)]);
        }
    }
    of_groups(groups, &output_texts(examples))
}

fn output_texts<'a>(examples: &[&'a Example]) -> Vec<&'a str> {
    examples.iter().map(|example| example.output.as_str()).collect()
}

/// How much of the outputs a column seems to hold: the pairs of letters and digits that they share.
fn relevance(examples: &[&Example], outputs: &Outputs, column: usize) -> usize {
    let mut shared = 0;
    for (example, output) in examples.iter().zip(&outputs.skeletons).take(RELEVANCE_EXAMPLES) {
        let input = skeleton(cell(&example.inputs, column));
        let pairs: FxHashSet<&[u8]> = input.as_bytes().windows(2).collect();
        shared += output.as_bytes().windows(2).filter(|pair| pairs.contains(pair)).count();
    }
    shared
}

/// What the tree writes in each example, if that is always a part of the output.
fn parts_written(tree: &Tree, examples: &[&Example]) -> Option<Values<'static>> {
    let mut values = Vec::new();
    for example in examples {
        let text = tree.term.write(&example.inputs)?;
        if text.is_empty() || !example.output.contains(&text) {
            return None;
        }
        values.push(Some(Cow::Owned(text)));
    }
    Some(values)
}

fn of_groups(groups: Groups, outputs: &[&str]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for (values, chains) in groups.cheapest(usize::MAX, CHAINS_PER_VALUE).iter() {
        let group = Group { values, chains, outputs };
        pieces.extend(group.as_it_is());
        pieces.extend(group.defaults().into_iter().filter_map(|text| group.with_default(text)));
    }
    pieces
}

/// Chains that give the same values, on their way to becoming pieces.
struct Group<'g> {
    values: &'g Values<'g>,
    chains: &'g [Chain],
    outputs: &'g [&'g str],
}

impl<'g> Group<'g> {
    /// The piece that needs no default, if the chains fail in no example.
    fn as_it_is(&self) -> Option<Piece> {
        if self.values.iter().any(Option::is_none) {
            return None;
        }
        Some(Piece { values: self.values_or("")?, chains: self.chains.to_vec() })
    }

    /// What could stand in for the first value that is missing: nothing, all of that example's
    /// output, or one of its first words.
    fn defaults(&self) -> Vec<&'g str> {
        let is_missing = |value: &Option<Cow<str>>| value.as_deref().is_none_or(str::is_empty);
        let Some(lacking) = self.values.iter().position(is_missing) else { return Vec::new() };
        let output = self.outputs[lacking];
        let mut defaults = vec!["", output];
        for class in [Class::Alphanum, Class::Chunk] {
            let words = Pattern::Class(class).matches(output).into_iter().take(DEFAULT_WORDS);
            defaults.extend(words.map(|word| &output[word]));
        }
        defaults.into_iter().unique().collect()
    }

    fn with_default(&self, default: &str) -> Option<Piece> {
        let values = self.values_or(default)?;
        let chains = self.chains.iter().take(DEFAULTED_CHAINS).map(|chain| chain.or(default));
        Some(Piece { values, chains: chains.collect() })
    }

    /// The values, with `default` for the missing ones, if each is then a part of its output.
    fn values_or(&self, default: &str) -> Option<Vec<String>> {
        let own = self.values.iter().map(|value| value.as_deref().unwrap_or_default());
        let values = own.map(|value| if value.is_empty() { default } else { value });
        let are_parts = values.clone().zip(self.outputs).all(|(part, whole)| whole.contains(part));
        are_parts.then(|| values.map(String::from).collect())
    }
}
