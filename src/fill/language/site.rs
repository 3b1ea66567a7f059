//! Where an operator is proposed: the values that it would get, and the outputs that it should help
//! to write. Example 0 is the lead; an operator need only consider what works there.

use std::{
    cell::{Cell, OnceCell},
    ops::Range,
};

use itertools::Itertools;

use super::{Op, date::Survey, pattern::Pattern};
use crate::fill::{
    costs::{Amount, Feature, Features},
    text::{push_skeleton, skeleton},
};

/// What is known of one input column apart from the examples.
#[derive(Default)]
pub struct Column<'a> {
    /// The non-empty cells of the unfilled rows; of a long column, some of each shape.
    pub cells: Vec<&'a str>,
    /// The cells of the few rows that serve as evidence.
    pub sample: Vec<&'a str>,
    pub has_blanks: bool,
    pub dates: OnceCell<Survey>,
}

pub struct Outputs<'a> {
    pub texts: Vec<&'a str>,
    pub skeletons: Vec<String>,
}

impl<'a> Outputs<'a> {
    pub fn new(texts: Vec<&'a str>) -> Self {
        Self { skeletons: texts.iter().map(|text| skeleton(text)).collect(), texts }
    }
}

/// The work that is left for building one graph, roughly in bytes read.
pub struct Budget(Cell<usize>);

impl Budget {
    pub fn new(work: usize) -> Self {
        Self(Cell::new(work))
    }

    pub fn left(&self) -> usize {
        self.0.get()
    }

    /// Whether any is left afterwards.
    pub fn spend(&self, work: usize) -> bool {
        self.0.set(self.left().saturating_sub(work));
        self.left() > 0
    }
}

pub struct Site<'a> {
    /// An operator whose search is costly charges it here, and gives up when nothing is left.
    pub budget: &'a Budget,
    /// For each example, the value so far; `None` where the pipeline has failed.
    pub values: Vec<Option<&'a str>>,
    pub outputs: &'a Outputs<'a>,
    pub patterns: &'a [Pattern],
    /// Present while the values are whole cells.
    pub column: Option<&'a Column<'a>>,
    /// Whether to select text that will be narrowed further, and so need not be in the outputs.
    pub inner: bool,
    pub reach: OnceCell<Vec<Vec<usize>>>,
}

/// An operator worth trying, and what it costs here beyond its own prior.
pub struct Proposal {
    pub op: Op,
    pub surcharge: Features,
}

impl Proposal {
    pub fn with(mut self, feature: Feature, amount: impl Amount) -> Self {
        self.surcharge.add(feature, amount);
        self
    }

    pub fn features(&self) -> Features {
        self.op.features().and(&self.surcharge)
    }
}

impl<T: Into<Op>> From<T> for Proposal {
    fn from(op: T) -> Self {
        Self { op: op.into(), surcharge: Features::none() }
    }
}

impl<'a> Site<'a> {
    pub fn lead(&self) -> &'a str {
        self.values[0].unwrap_or_default()
    }

    pub fn lead_output(&self) -> &'a str {
        self.outputs.texts[0]
    }

    /// Each example's value and output, where it has a value.
    pub fn pairs(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let pairs = self.values.iter().zip(&self.outputs.texts);
        pairs.filter_map(|(value, &output)| Some((value.filter(|v| !v.is_empty())?, output)))
    }

    /// The patterns that can mark a place.
    pub fn landmarks(&self) -> impl Iterator<Item = &'a Pattern> {
        self.patterns.iter().filter(|pattern| !matches!(pattern, Pattern::Field(_)))
    }

    /// How far an index may count: far in a whole cell, little in a part of one.
    pub fn index_reach(&self) -> usize {
        if self.column.is_some() { 24 } else { 2 }
    }

    /// Whether this part of an example's value could, after rewriting, be part of its output.
    pub fn wants(&self, example: usize, range: &Range<usize>) -> bool {
        let reach = || self.reach.get_or_init(|| self.measure_reach())[example][range.start];
        range.start <= range.end
            && (example > 0 || !range.is_empty())
            && (self.inner || range.end <= reach())
    }

    /// For each example and start, the furthest end whose skeleton is in the output's.
    fn measure_reach(&self) -> Vec<Vec<usize>> {
        let measure = |(value, output): (&Option<&str>, &String)| {
            let value = value.unwrap_or_default();
            let (mut bones, mut places) = (String::new(), Vec::new());
            for (at, c) in value.char_indices() {
                places.push((at, bones.len()));
                push_skeleton(c, &mut bones);
            }
            places.push((value.len(), bones.len()));
            let (mut reach, mut end) = (vec![0; value.len() + 1], 0);
            for (start, &(at, from)) in places.iter().enumerate() {
                end = end.max(start);
                while places.get(end + 1).is_some_and(|&(_, to)| output.contains(&bones[from..to]))
                {
                    end += 1;
                }
                reach[at] = places[end].0;
            }
            reach
        };
        self.values.iter().zip(&self.outputs.skeletons).map(measure).collect_vec()
    }
}
