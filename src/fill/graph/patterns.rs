//! The patterns worth looking for in a column.

use itertools::Itertools;

use crate::fill::{
    language::{class::Class, pattern::Pattern, shape::Shape},
    text::{is_alphanumeric, runs},
};

const MAX_DELIMITERS: usize = 16;
const MAX_WORDS: usize = 8;
const MAX_SHAPES: usize = 10;

/// The types, the delimiters in `cell`, and those of its words that most of the `sample` shares.
pub fn landmarks(cell: &str, sample: &[&str]) -> Vec<Pattern> {
    let classes = Class::PAPER.into_iter().chain(Class::ADDED).map(Pattern::Class);
    let mut patterns = classes.filter(|class| class.nth(cell, 1).is_some()).collect_vec();

    let singles = cell.matches(|c| !is_alphanumeric(c));
    let gaps = cell.split(is_alphanumeric).filter(|gap| gap.chars().count() > 1 && gap.len() <= 8);
    let delimiters =
        singles.unique().take(MAX_DELIMITERS).chain(gaps.unique().take(MAX_DELIMITERS / 2));
    patterns.extend(
        delimiters.flat_map(|text| [Pattern::Text(text.into()), Pattern::Field(text.into())]),
    );

    // A label such as `size = ` is as good a landmark as a comma.
    let with_gap = |start: usize, end: usize| {
        &cell[start..cell[end..].find(is_alphanumeric).map_or(cell.len(), |n| end + n)]
    };
    let words = Pattern::Class(Class::Word).matches(cell).into_iter();
    let labels =
        words.flat_map(|word| [&cell[word.clone()], with_gap(word.start, word.end)]).unique();
    let is_shared =
        |label: &&str| 2 * sample.iter().filter(|cell| cell.contains(label)).count() > sample.len();
    patterns.extend(
        labels.take(64).filter(is_shared).take(MAX_WORDS).map(|label| Pattern::Text(label.into())),
    );
    patterns
}

/// The shapes of the longest stretches that `output` copies from `cell`, and of its digit runs.
pub fn shapes(cell: &str, output: &str) -> Vec<Pattern> {
    let runs = runs(output);
    let (mut copied, mut end) = (Vec::new(), 0);
    for (place, run) in runs.iter().enumerate() {
        let reach = runs[place..]
            .iter()
            .take_while(|last| cell.contains(&output[run.start..last.end]))
            .last();
        if let Some(last) = reach.filter(|last| last.end > end) {
            end = last.end;
            let text = &output[run.start..end];
            copied.extend([text.trim(), text.trim_matches(|c| !is_alphanumeric(c))]);
        }
    }
    copied.extend(
        runs.into_iter().map(|run| &output[run]).filter(|run| run.len() > 1 && cell.contains(run)),
    );
    copied
        .into_iter()
        .flat_map(Shape::learn)
        .unique()
        .take(MAX_SHAPES)
        .map(Pattern::Shape)
        .collect()
}
