//! Expressions whose tokens leave something out, and what the examples put in its place.
//!
//! `ReadNumber 1 Round_Nearest Decimals_1` does not say to which step a number is rounded, and
//! `Lookup` does not list its table. Such tokens are a **sketch**. The operators already find their
//! own arguments from examples, so each expression that they find is filed under its tokens in a
//! trie, and a sketch is filled by whatever is filed under it.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::encoding::Vocabulary;
use crate::{
    fill::{
        Example,
        evidence::Evidence,
        graph,
        language::{
            grammar::{TOKENS, expression},
            program::Expr,
        },
    },
    search::Label,
};

/// Of a sketch's fillings that write the same in each example, only the cheapest is kept.
pub struct Filling {
    pub expr: Expr,
    pub cost: f32,
    /// In each example.
    pub values: Vec<String>,
}

/// A node of the trie: the first tokens of some sketches.
#[derive(Default)]
pub struct Sketch {
    pub next: BTreeMap<Label, usize>,
    /// Of the sketch that ends here, cheapest first.
    pub fillings: Vec<Filling>,
}

/// The trie. Its root is the first.
pub struct Sketches(pub Vec<Sketch>);

/// Whether the tokens say all of the expression, so that the grammar has it already.
fn is_spelled_out(expr: &Expr, tokens: &[String]) -> bool {
    let known: Option<Vec<_>> = tokens.iter().map(|name| TOKENS.get(name)).collect();
    known.and_then(|known| expression(&known)).as_ref() == Some(expr)
}

/// The same, but blank where it fails, as a blank example may need.
fn or_blank(expr: &Expr) -> Option<Expr> {
    let mut expr = expr.clone();
    match &mut expr {
        Expr::Read { default, .. } | Expr::Compute { default, .. } if default.is_none() => {
            *default = Some(String::new());
        }
        _ => return None,
    }
    Some(expr)
}

impl Sketches {
    pub const ROOT: usize = 0;

    pub fn new(vocabulary: &Vocabulary, examples: &[Example], rows: &[Vec<String>]) -> Self {
        let mut sketches = Self(vec![Sketch::default()]);
        let written = examples.iter().filter(|example| !example.output.is_empty()).collect_vec();
        let Some(first) = written.first() else { return sketches };
        let mut found = graph::expressions(&written, &Evidence::new(examples, rows).columns);
        found.extend(first.output.chars().unique().map(|c| (Expr::Const(c.into()), 0.0)));
        if written.len() < examples.len() {
            let or_blank = found.iter().filter_map(|(expr, cost)| Some((or_blank(expr)?, *cost)));
            found.extend(or_blank.collect_vec());
        }
        found.sort_by(|a, b| a.1.total_cmp(&b.1));
        for (expr, cost) in found {
            let tokens = expr.tokens();
            let labels = vocabulary.encode(&tokens).filter(|_| !is_spelled_out(&expr, &tokens));
            let value = |example: &Example| expr.value(&example.inputs).map(String::from);
            if let Some(labels) = labels
                && let Some(values) = examples.iter().map(value).collect()
            {
                sketches.file(&labels, Filling { expr, cost, values });
            }
        }
        sketches
    }

    /// Of this sketch, and of all that start with it.
    pub fn fillings_from(&self, at: usize) -> Vec<&Filling> {
        let (mut all, mut open) = (Vec::new(), vec![at]);
        while let Some(at) = open.pop() {
            all.extend(&self.0[at].fillings);
            open.extend(self.0[at].next.values());
        }
        all
    }

    fn file(&mut self, labels: &[usize], filling: Filling) {
        let mut at = Self::ROOT;
        for &label in labels {
            let fresh = self.0.len();
            at = *self.0[at].next.entry(label as Label).or_insert(fresh);
            if at == fresh {
                self.0.push(Sketch::default());
            }
        }
        let fillings = &mut self.0[at].fillings;
        if fillings.iter().all(|known| known.values != filling.values) {
            fillings.push(filling);
        }
    }
}
