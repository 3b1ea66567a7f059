//! Which of the entries' own questions a query is like.
//!
//! Two texts are alike if each holds much of the other's information, so a short query is not like
//! every long question that has its words. Every stored question is compared.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::find::{Pack, text::vocabulary::Word};

/// A query that is only this much like one of an entry's questions gains nothing by it.
const UNLIKE: f32 = 0.3;

/// The records with a question like the query, and how like, up to 1.
pub fn alike(pack: &Pack, query: &[Word]) -> BTreeMap<usize, f32> {
    let likenesses = pack.index.questions.iter().filter_map(|(record, question)| {
        let excess = share_held(pack, question, query) * share_held(pack, query, question) - UNLIKE;
        (excess > 0.0).then_some((*record, excess / (1.0 - UNLIKE)))
    });
    // The map keeps the last of one record's questions, so the likest goes last.
    likenesses.sorted_by(|a, b| a.1.total_cmp(&b.1)).collect()
}

/// The share of a text's information that the other text holds too.
fn share_held(pack: &Pack, text: &[Word], other: &[Word]) -> f32 {
    let surprisal =
        |&word: &Word| (pack.word_total / pack.index.model1.rows[word].occurrences()).ln();
    let held: f32 = text.iter().filter(|word| other.contains(word)).map(surprisal).sum();
    held / text.iter().map(surprisal).sum::<f32>().max(1.0)
}
