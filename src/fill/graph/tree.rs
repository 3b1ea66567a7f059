//! A typed tree while it is being found.

use crate::fill::{
    costs::Features,
    language::term::{Function, Source, Term},
};

/// A tree, and what it costs here beyond its own features.
#[derive(Clone)]
pub struct Tree {
    pub term: Term,
    pub surcharge: Features,
}

impl From<Term> for Tree {
    fn from(term: Term) -> Self {
        Self { term, surcharge: Features::none() }
    }
}

impl Tree {
    pub fn of_cell(column: usize) -> Self {
        Term::Source(Source::cell(column)).into()
    }

    pub fn then(&self, function: impl Into<Function>) -> Self {
        Self { term: self.term.clone().then(function), surcharge: self.surcharge.clone() }
    }

    pub fn charged(self, surcharge: &Features) -> Self {
        Self { surcharge: self.surcharge.and(surcharge), ..self }
    }

    pub fn features(&self) -> Features {
        self.term.features().and(&self.surcharge)
    }

    pub fn cost(&self) -> f32 {
        self.features().cost()
    }
}
