//! Finds the formats in which some moments may have been written into the outputs.
//!
//! **Idea.** Only a field whose text occurs in every output can be part of a format, and few do.
//! From each place where one of them begins, the lead's output is swept from left to right. A draft
//! grows by some fixed text, which may be none, and one more field. Drafts that end at the same
//! place have written the same for the lead, so only the cheapest of them go on.
//!
//! **Invariant.** What a draft writes for an example occurs in that example's output. Drafts only
//! grow to the right, so all those that end at a place are known when the sweep gets there.
//!
//! **Cost.** There are at most [`MAX_STARTS`] sweeps. At each place, [`DRAFTS_PER_SPAN`] drafts try
//! each gap of up to [`MAX_GAP`] characters and each field behind it. A try searches every output
//! once, and is charged to the budget.

use std::{collections::BTreeMap, ops::Range};

use itertools::Itertools;

use crate::fill::{
    language::{
        dates::{
            field::{FIELDS, Field},
            format::{Format, Item},
            moment::Moment,
        },
        site::Budget,
    },
    text::splits_run,
};

/// The longest fixed text between two fields, or between the two ends of a range.
pub const MAX_GAP: usize = 8;
const MAX_STARTS: usize = 16;
const MAX_FIELDS: usize = 8;
/// Kept for each span of the lead's output.
const DRAFTS_PER_SPAN: usize = 6;
/// Of writing a field for one example, apart from looking for it in the output.
const WORK_OF_WRITING: usize = 40;

/// A format in the making, with what it has written for each example.
pub struct Draft {
    pub format: Format,
    pub texts: Vec<String>,
    pub cost: f32,
}

/// The formats that write a span of the lead's output, and a part of each other output.
pub fn formats(moments: &[Moment], outputs: &[&str], budget: &Budget) -> Vec<Draft> {
    let work_per_field: usize = outputs.iter().map(|output| WORK_OF_WRITING + output.len()).sum();
    if !budget.spend(FIELDS.len() * work_per_field) {
        return Vec::new();
    }
    let fields = FIELDS.iter().filter_map(|&(field, ..)| ShownField::new(field, moments, outputs));
    let search =
        Search { outputs, fields: fields.collect(), budget, work_per_try: 2 * work_per_field };
    search.starts().flat_map(|start| search.sweep(start)).collect()
}

/// A field whose text occurs in every output, with that text for each example.
struct ShownField {
    field: Field,
    texts: Vec<String>,
}

impl ShownField {
    fn new(field: Field, moments: &[Moment], outputs: &[&str]) -> Option<Self> {
        let mut texts = Vec::new();
        for (moment, output) in moments.iter().zip(outputs) {
            let mut text = String::new();
            field.write(moment, &mut text)?;
            if !output.contains(&text) {
                return None;
            }
            texts.push(text);
        }
        Some(Self { field, texts })
    }
}

/// Drafts, by the place in the lead's output at which they end.
type Frontier = BTreeMap<usize, Vec<Draft>>;

struct Search<'a> {
    outputs: &'a [&'a str],
    fields: Vec<ShownField>,
    budget: &'a Budget,
    work_per_try: usize,
}

impl Search<'_> {
    fn lead_output(&self) -> &str {
        self.outputs[0]
    }

    /// The fields whose text begins at this place in the lead's output.
    fn fields_at(&self, at: usize) -> impl Iterator<Item = &ShownField> {
        let rest = &self.lead_output()[at..];
        self.fields.iter().filter(move |shown| rest.starts_with(&shown.texts[0]))
    }

    /// The places at which a format can begin: at a field, and not inside a word or a number.
    fn starts(&self) -> impl Iterator<Item = usize> {
        let lead = self.lead_output();
        let places = lead.char_indices().map(|(at, _)| at);
        places
            .filter(move |&at| !splits_run(lead, at) && self.fields_at(at).next().is_some())
            .take(MAX_STARTS)
    }

    /// The drafts that begin at `start`, and do not end inside a word or a number.
    fn sweep(&self, start: usize) -> Vec<Draft> {
        let texts = vec![String::new(); self.outputs.len()];
        let empty = Draft { format: Format(Vec::new()), texts, cost: 0.0 };
        let (mut frontier, mut found) = (Frontier::new(), Vec::new());
        self.grow(&[empty], start..start, &mut frontier);
        while let Some((end, mut drafts)) = frontier.pop_first() {
            drafts.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            drafts.truncate(DRAFTS_PER_SPAN);
            drafts.retain(|draft| draft.format.fields().count() <= MAX_FIELDS);
            for gap in self.gaps(end) {
                self.grow(&drafts, gap, &mut frontier);
            }
            if !splits_run(self.lead_output(), end) {
                found.extend(drafts);
            }
        }
        found
    }

    /// The spans of fixed text that can begin at `from`, shortest first. None holds a digit.
    fn gaps(&self, from: usize) -> impl Iterator<Item = Range<usize>> {
        let characters = self.lead_output()[from..].char_indices();
        let allowed = characters.take_while(|(_, c)| !c.is_ascii_digit()).take(MAX_GAP);
        let lengths = allowed.map(|(offset, c)| offset + c.len_utf8());
        [0].into_iter().chain(lengths).map(move |length| from..from + length)
    }

    /// Tries each draft with the text of `gap` and each field that follows it.
    fn grow(&self, drafts: &[Draft], gap: Range<usize>, frontier: &mut Frontier) {
        let text = &self.lead_output()[gap.clone()];
        let fields = self.fields_at(gap.end).collect_vec();
        for draft in drafts {
            for shown in &fields {
                if self.budget.spend(self.work_per_try)
                    && let Some(longer) = self.extended(draft, text, shown)
                {
                    frontier.entry(gap.end + shown.texts[0].len()).or_default().push(longer);
                }
            }
        }
    }

    /// `draft` with a gap and a field after it, if every output holds what that writes.
    fn extended(&self, draft: &Draft, gap: &str, shown: &ShownField) -> Option<Draft> {
        let parts = draft.texts.iter().zip(&shown.texts);
        let texts = parts.map(|(so_far, field)| [so_far, gap, field].concat()).collect_vec();
        if !texts.iter().zip(self.outputs).all(|(text, output)| output.contains(text)) {
            return None;
        }
        let mut format = draft.format.clone();
        if !gap.is_empty() {
            format.0.push(Item::Text(gap.into()));
        }
        format.0.push(Item::Field(shown.field));
        Some(Draft { cost: format.features().cost(), format, texts })
    }
}
