//! What every text step must provide, and where it stands in a pipeline.

use std::{borrow::Cow, fmt, ops::Range};

use super::{
    Op,
    choice::Choice,
    needs::Needs,
    recipe::{self, Edit},
    sampler::Sampler,
    scanner::Scanner,
    site::{Proposal, Site},
};
use crate::fill::costs::Features;

/// A step of a pipeline, from text to text. `Display` gives its readable form.
pub trait Operator: fmt::Display + Sized {
    /// How many times in a row a rewrite or a cleaning is tried.
    const REPEATS: usize = 1;

    /// Its meaning as edits, which every exporter can print. An operator that has none gives its
    /// own `apply`, and a case in `export/lower`.
    fn recipe(&self) -> Vec<Edit> {
        Vec::new()
    }

    /// `None` where it does not apply. A selection borrows, which tells where it read.
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        recipe::follow(&self.recipe(), text)
    }

    /// Reads what `Display` writes. One whose form is a case of another's leaves it to that one.
    fn parse(_text: &mut Scanner) -> Option<Self> {
        None
    }

    /// The parts of `text` from which it computes new text.
    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        std::iter::once(0..text.len()).collect()
    }

    /// What its cost is made of.
    fn features(&self) -> Features;

    /// The network's form. Open-ended arguments are left out, or become placeholders.
    fn tokens(&self) -> Vec<String>;

    /// May propose too much: the graph tries each proposal on every example.
    fn propose(site: &Site, proposals: &mut Vec<Proposal>);

    fn sample(sampler: &mut Sampler) -> Self;

    fn needs(&self, _needs: &mut Needs, _sampler: &mut Sampler) {}

    /// Which entry of its mapping it uses for `text`.
    fn choice(&self, _text: &str) -> Option<Choice> {
        None
    }
}

/// An operator's place in a pipeline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Cleans a whole cell, which is then searched as if it had been typed so.
    Prepare,
    /// Picks parts of the text.
    Select,
    /// Computes new text.
    Convert,
    /// Tidies what the others gave. Rewrites are tried in the order of the list below.
    Rewrite,
}

/// An operator without its arguments.
#[derive(Clone, Copy)]
pub struct Family {
    pub stage: Stage,
    pub repeats: usize,
    pub propose: fn(&Site, &mut Vec<Proposal>),
    pub sample: fn(&mut Sampler) -> Op,
    pub parse: fn(&mut Scanner) -> Option<Op>,
}

impl Family {
    pub const fn of<T: Operator + Into<Op>>(stage: Stage) -> Self {
        Self {
            stage,
            repeats: T::REPEATS,
            propose: T::propose,
            sample: |sampler| T::sample(sampler).into(),
            parse: |text| T::parse(text).map(T::into),
        }
    }
}
