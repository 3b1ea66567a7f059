//! Which row to ask the user about: the one whose answer would settle the most rows.

use std::cmp::Reverse;

use itertools::Itertools;
use rust_decimal::Decimal;
use rustc_hash::FxHashSet;

use super::{
    Request,
    assess::{Assessment, Row},
    doubt::Reason,
    evidence::{by_shape, shuffling_key},
    familiar::row_outline,
    language::program::cell,
    verdict::Verdict,
};

/// Where numbers get labels, the examples part the number line into stretches. The one with the most
/// rows that is not between two like labels is halved, or if it is open, asked about at its far end.
fn on_number_line(request: &Request, column: usize, open: &[usize]) -> Option<usize> {
    let number = |row: &[String]| cell(row, column).trim().parse::<Decimal>().ok();
    let shown = request
        .examples
        .iter()
        .filter_map(|example| Some((number(&example.inputs)?, &example.output)))
        .sorted()
        .collect_vec();
    let has_labels = shown.iter().all(|(_, label)| {
        label.contains(char::is_alphabetic) && !label.contains(|c: char| c.is_ascii_digit())
    });
    let rows = open
        .iter()
        .filter_map(|&at| Some((number(&request.rows[at])?, shuffling_key(&request.rows[at]), at)))
        .sorted()
        .collect_vec();
    (!shown.is_empty() && has_labels && 2 * rows.len() > open.len()).then_some(())?;
    let stretch = |row: &(Decimal, _, _)| shown.partition_point(|(own, _)| *own < row.0);
    let is_open = |at: usize| at == 0 || at == shown.len() || shown[at - 1].1 != shown[at].1;
    let stretches =
        rows.chunk_by(|a, b| stretch(a) == stretch(b)).filter(|rows| is_open(stretch(&rows[0])));
    let longest = stretches.max_by_key(|rows| rows.len())?;
    Some(match stretch(&longest[0]) {
        0 => longest[0].2,
        at if at == shown.len() => longest[longest.len() - 1].2,
        _ => longest[longest.len() / 2].2,
    })
}

/// Rows with the same doubt and the same outline stand or fall together. The largest such group is
/// asked about, through its riskiest row. An outline that was asked about before counts for less,
/// as asking did not settle it.
pub fn next_example(request: &Request, assessment: &Assessment) -> Option<usize> {
    let rows = &assessment.rows;
    let answered: FxHashSet<_> = request.examples.iter().map(|example| &example.inputs).collect();
    let is_open = |&at: &usize| {
        (rows[at].reason.is_some() || assessment.verdict != Verdict::Believed)
            && !answered.contains(&request.rows[at])
    };
    let open = (0..rows.len()).filter(is_open).collect_vec();
    if let Some(row) = assessment
        .columns
        .iter()
        .exactly_one()
        .ok()
        .and_then(|&column| on_number_line(request, column, &open))
    {
        return Some(row);
    }
    let groups = by_shape(open.into_iter(), |&at| (rows[at].reason, &rows[at].outline));
    let shown = request
        .examples
        .iter()
        .counts_by(|example| row_outline(&example.inputs, &assessment.columns));
    let worth = |group: &&Vec<usize>| {
        let Row { reason, outline, .. } = &rows[group[0]];
        let asked = 1 + shown.get(outline).copied().unwrap_or(0);
        (
            *reason != Some(Reason::EmptyInput),
            reason.is_some(),
            Request::MAX_EXAMPLES * group.len() / asked,
            Reverse(outline),
        )
    };
    let risk = |at: usize| rows[at].risk.as_ref().map_or(0.0, |risk| risk.cost());
    let key = |at: usize| shuffling_key(&request.rows[at]);
    groups
        .iter()
        .max_by_key(worth)?
        .iter()
        .copied()
        .max_by(|&a, &b| risk(a).total_cmp(&risk(b)).then_with(|| key(a).cmp(&key(b))))
}
