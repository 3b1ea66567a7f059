//! Where an operator is proposed: the values that it would get, and the outputs that it should help
//! to write. Example 0 is the lead; an operator need only consider what works there.

use std::{
    cell::{Cell, OnceCell},
    ops::Range,
};

use super::{Op, dates::survey::Survey, pattern::Pattern};
use crate::fill::{
    costs::{Amount, Feature, Features},
    text::{push_skeleton, skeleton},
};

/// How far an index may count in a whole cell, and in a part of one.
const MAX_INDEX_IN_CELL: usize = 24;
const MAX_INDEX_IN_PART: usize = 2;

/// What is known of one input column apart from the examples.
#[derive(Default)]
pub struct Column<'a> {
    /// The non-empty cells of the unfilled rows; of a long column, some of each shape.
    pub cells: Vec<&'a str>,
    /// The cells of the few rows that serve as evidence.
    pub sample: Vec<&'a str>,
    pub has_blanks: bool,
    /// The layouts of the dates in `cells`, found when they are first asked for.
    pub dates: OnceCell<Survey>,
}

/// What the user typed for each example, and the skeleton of that.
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

/// One place in a pipeline, with all that an operator may look at to propose its arguments.
pub struct Site<'a> {
    /// An operator whose search is costly charges it here, and gives up when nothing is left.
    pub budget: &'a Budget,
    /// For each example, the value so far; `None` where the pipeline has failed.
    pub values: Vec<Option<&'a str>>,
    pub outputs: &'a Outputs<'a>,
    /// What is worth looking for in the values.
    pub patterns: &'a [Pattern],
    /// Present while the values are whole cells.
    pub column: Option<&'a Column<'a>>,
    /// Whether to select text that will be narrowed further, and so need not be in the outputs.
    pub inner: bool,
    /// For each example. It starts empty, and is filled when [`Site::wants`] first needs it.
    pub reach: OnceCell<Vec<Reach>>,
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
    /// The lead's value.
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
        if self.column.is_some() { MAX_INDEX_IN_CELL } else { MAX_INDEX_IN_PART }
    }

    /// Whether this part of an example's value could, after rewriting, be part of its output.
    pub fn wants(&self, example: usize, range: &Range<usize>) -> bool {
        let is_empty_lead = example == 0 && range.is_empty();
        range.start <= range.end
            && !is_empty_lead
            && (self.inner || self.reaches()[example].covers(range))
    }

    fn reaches(&self) -> &[Reach] {
        self.reach.get_or_init(|| {
            let pairs = self.values.iter().zip(&self.outputs.skeletons);
            pairs.map(|(value, output)| Reach::new(value.unwrap_or_default(), output)).collect()
        })
    }
}

/// Which parts of a value have a skeleton that occurs in the skeleton of an output.
///
/// **Idea.** If a part occurs, so does every part of it. It is therefore enough to know the furthest
/// end for each start, and that end never moves back as the start moves on. One window slides over
/// the value.
///
/// **Invariant.** The skeleton of the window occurs in that of the output.
///
/// **Cost.** The output is searched about twice for each character of the value. After that, each
/// question takes one look-up.
pub struct Reach {
    /// By the byte at which a part starts.
    furthest_end: Vec<usize>,
}

impl Reach {
    fn new(value: &str, output_skeleton: &str) -> Self {
        let (skeleton, bounds) = aligned_skeleton(value);
        let mut furthest_end = vec![0; value.len() + 1];
        let mut end = 0;
        for (start, from) in bounds.iter().enumerate() {
            end = end.max(start);
            while let Some(to) = bounds.get(end + 1)
                && output_skeleton.contains(&skeleton[from.in_skeleton..to.in_skeleton])
            {
                end += 1;
            }
            furthest_end[from.in_text] = bounds[end].in_text;
        }
        Self { furthest_end }
    }

    fn covers(&self, range: &Range<usize>) -> bool {
        range.end <= self.furthest_end[range.start]
    }
}

/// A place between two characters of a text, in bytes.
struct Bound {
    in_text: usize,
    in_skeleton: usize,
}

/// The skeleton of `text`, and the bounds of its characters, both ends included.
fn aligned_skeleton(text: &str) -> (String, Vec<Bound>) {
    let (mut skeleton, mut bounds) = (String::new(), Vec::new());
    for (in_text, c) in text.char_indices() {
        bounds.push(Bound { in_text, in_skeleton: skeleton.len() });
        push_skeleton(c, &mut skeleton);
    }
    bounds.push(Bound { in_text: text.len(), in_skeleton: skeleton.len() });
    (skeleton, bounds)
}
