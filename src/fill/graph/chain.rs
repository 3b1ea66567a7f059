//! An expression while it is being found, with its cost.

use std::rc::Rc;

use smallvec::SmallVec;

use super::tree::Tree;
use crate::fill::{
    costs::{Feature as F, Features},
    language::{
        program::Expr,
        site::Proposal,
        spelled_out,
        term::{Source, Term},
    },
};

/// Its steps are shared, as most are never looked at again.
#[derive(Clone)]
enum Body {
    Steps(usize, SmallVec<[Rc<Proposal>; 3]>),
    Tree(Rc<Tree>),
}

#[derive(Clone)]
pub struct Chain {
    /// That of its features.
    pub cost: f32,
    body: Body,
    default: Option<Rc<str>>,
}

/// A default's text is less expected than a constant's.
const DEFAULT_SPELLING: f32 = 1.5;

fn fallback(text: &str) -> Features {
    spelled_out(text).scaled(DEFAULT_SPELLING).with(F::Fallback, true)
}

impl Chain {
    pub fn of_cell(column: usize) -> Self {
        Self {
            cost: F::Expression.weight(),
            body: Body::Steps(column, SmallVec::new()),
            default: None,
        }
    }

    pub fn of_tree(tree: Tree) -> Self {
        Self {
            cost: F::Expression.weight() + tree.features().cost(),
            body: Body::Tree(tree.into()),
            default: None,
        }
    }

    /// A chain of steps, with one more that costs `cost`.
    pub fn then(&self, step: &Rc<Proposal>, cost: f32) -> Self {
        let mut longer = Self { cost: self.cost + cost, ..self.clone() };
        if let Body::Steps(_, steps) = &mut longer.body {
            steps.push(step.clone());
        }
        longer
    }

    pub fn or(&self, text: &str) -> Self {
        Self { cost: self.cost + fallback(text).cost(), default: Some(text.into()), ..self.clone() }
    }

    /// Without its default.
    pub fn tree(&self) -> Tree {
        match &self.body {
            Body::Steps(column, steps) => Tree {
                term: Term::Source(Source {
                    column: *column,
                    ops: steps.iter().map(|step| step.op.clone()).collect(),
                }),
                surcharge: steps.iter().map(|step| step.surcharge.clone()).sum(),
            },
            Body::Tree(tree) => Tree::clone(tree),
        }
    }

    pub fn expr(&self) -> Expr {
        Expr::of(self.tree().term, self.default.as_deref().map(Into::into))
    }

    pub fn features(&self) -> Features {
        let default = self.default.as_deref().map(fallback).unwrap_or_default();
        self.tree().features().with(F::Expression, true).and(&default)
    }
}
