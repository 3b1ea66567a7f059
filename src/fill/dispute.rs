//! The doubts that a program cannot have alone, as they come from other programs and other rows.

use super::{
    doubt::Reason,
    language::{dates::DateOrder, program::Program},
    solve::probabilities,
};

/// Other candidates whose voices add up to this make a row disputed, whatever else is known of it.
const DISPUTED: f32 = 0.25;

/// How much each candidate counts when it disagrees with the best, from its cost and its prior.
///
/// The network may change the answer, but may not silence a doubt: it is surest on tasks like those
/// that it learned from, and cannot tell when it has left them. So a candidate keeps the probability
/// that the prior alone gave it, if that was more.
pub fn voices(candidates: impl Iterator<Item = (f32, Option<f32>)> + Clone) -> Vec<f32> {
    let as_ranked = probabilities(candidates.clone().map(|(cost, _)| cost));
    let by_prior = probabilities(candidates.map(|(cost, prior)| prior.unwrap_or(cost)));
    as_ranked.into_iter().zip(by_prior).map(|(ours, theirs)| ours.max(theirs)).collect()
}

/// The voices of the other candidates that do not give a row's value.
#[derive(Default)]
pub struct Dissent {
    /// They write something else.
    pub disputed: f32,
    /// They fail on the row.
    pub abandoned: f32,
}

impl Dissent {
    pub fn new<'a>(
        alternatives: impl Iterator<Item = (&'a Program, f32)>,
        row: &[impl AsRef<str>],
        value: &str,
    ) -> Self {
        let mut dissent = Self::default();
        for (alternative, voice) in alternatives {
            match alternative.run(row) {
                Some(other) if other != value => dissent.disputed += voice,
                None if !value.is_empty() => dissent.abandoned += voice,
                _ => {}
            }
        }
        // Voices may add up to more than probabilities do.
        Self { disputed: dissent.disputed.min(1.0), abandoned: dissent.abandoned.min(1.0) }
    }

    pub fn is_dispute(&self) -> bool {
        self.disputed > DISPUTED
    }
}

// These two give reasons to check a row in which `SavedColumn::apply` found none. They serve the
// command and the Python package, and may change in any release.

/// For a row with this `order`, in a table where some other row has the opposite.
pub fn order_doubt(order: Option<DateOrder>) -> Option<Reason> {
    (order == Some(DateOrder::Assumed)).then_some(Reason::DateOrder)
}

/// `alternatives` are the other programs that fit the examples, each with its voice.
pub fn dispute(
    row: &[impl AsRef<str>],
    value: &str,
    alternatives: &[(Program, f32)],
) -> Option<Reason> {
    let alternatives = alternatives.iter().map(|(program, voice)| (program, *voice));
    Dissent::new(alternatives, row, value).is_dispute().then_some(Reason::Disputed)
}
