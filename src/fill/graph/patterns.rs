//! The patterns worth looking for in a column.

use itertools::Itertools;

use crate::fill::{
    language::{
        pattern::{Pattern, class::Class, known::Known, shape::Shape},
        regex::escape,
    },
    text::{is_alphanumeric, is_unspaced, runs},
};

const MAX_DELIMITERS: usize = 16;
const MAX_WORDS: usize = 8;
const MAX_SHAPES: usize = 10;
const LANDMARK_EXAMPLES: usize = 4;

/// The types, the delimiters in `cell`, and those of its words that most of the `sample` shares.
pub fn landmarks(cell: &str, sample: &[&str]) -> Vec<Pattern> {
    let classes = Class::PAPER.into_iter().chain(Class::ADDED).map(Pattern::Class);
    let known = Known::ALL.into_iter().filter(|known| known.may_be_in(cell)).map(Pattern::Known);
    let mut patterns =
        classes.chain(known).filter(|class| class.nth(cell, 1).is_some()).collect_vec();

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
    let spaced = words.flat_map(|word| [&cell[word.clone()], with_gap(word.start, word.end)]);
    // Where words have no spaces between them, one character can be a label.
    let labels = spaced.chain(cell.matches(is_unspaced)).unique();
    let is_shared =
        |label: &&str| 2 * sample.iter().filter(|cell| cell.contains(label)).count() > sample.len();
    patterns.extend(
        labels.take(64).filter(is_shared).take(MAX_WORDS).map(|label| Pattern::Text(label.into())),
    );
    patterns
}

/// The shapes of the longest stretches that `output` copies from `cell`, and of its digit runs.
fn shapes(cell: &str, output: &str) -> Vec<Pattern> {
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

/// Runs of a mark that the outputs copy, and in a script without spaces, the set of characters
/// with which the outputs end.
fn expressions(cells: &[&str], outputs: &[&str]) -> Vec<Pattern> {
    let repeated = |text: &&str| {
        text.chars()
            .tuple_windows()
            .filter(|(a, b)| a == b && !is_alphanumeric(*a) && *a != ' ')
            .map(|(mark, _)| mark)
            .collect_vec()
    };
    let marks =
        outputs.iter().flat_map(repeated).unique().filter(|&mark| cells[0].contains(mark)).take(2);
    let mut sources = marks
        .flat_map(|mark| ["+", "{2,}"].map(|count| escape(&mark.to_string()) + count))
        .collect_vec();
    let last = outputs.iter().map(|output| output.chars().next_back().filter(|&c| is_unspaced(c)));
    sources.extend(
        last.collect::<Option<Vec<_>>>()
            .map(|all| format!("[{}]", all.into_iter().sorted().dedup().join(""))),
    );
    // What comes just before the outputs serves as well.
    let before = cells.iter().zip(outputs).map(|(cell, output)| {
        cell[..cell.find(output)?].chars().next_back().filter(|&c| is_unspaced(c))
    });
    sources.extend(
        before
            .collect::<Option<Vec<_>>>()
            .map(|all| format!("[{}]", all.into_iter().sorted().dedup().join(""))),
    );
    sources.into_iter().filter_map(|source| source.try_into().ok()).map(Pattern::Regex).collect()
}

/// All that are worth trying on a column's cells in the examples.
pub fn all(cells: &[&str], sample: &[&str], outputs: &[&str]) -> Vec<Pattern> {
    let landmarks = cells.iter().take(LANDMARK_EXAMPLES).flat_map(|cell| landmarks(cell, sample));
    landmarks
        .chain(shapes(cells[0], outputs[0]))
        .chain(expressions(cells, outputs))
        .unique()
        .collect()
}
