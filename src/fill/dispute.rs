//! The doubts that a program cannot have alone, as they come from other programs and other rows.

use super::{
    doubt::Reason,
    language::{dates::DateOrder, program::Program},
};

/// Other candidates with this share of the probability make a row disputed, whatever else is known of it.
const DISPUTED: f32 = 0.25;

/// The probability of the other candidates that do not give a row's value.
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
        for (alternative, probability) in alternatives {
            match alternative.run(row) {
                Some(other) if other != value => dissent.disputed += probability,
                None if !value.is_empty() => dissent.abandoned += probability,
                _ => {}
            }
        }
        dissent
    }

    pub fn is_dispute(&self) -> bool {
        self.disputed > DISPUTED
    }
}

/// A reason to check a row in which [`SavedColumn::apply`](super::SavedColumn::apply) found none.
/// It serves the command and the Python package, and may change in any release.
///
/// `order` is the row's, and `is_order_contradicted` says that some row of the table has the opposite.
/// `alternatives` are the other programs that fit the examples, each with its probability.
pub fn late_doubt(
    row: &[impl AsRef<str>],
    value: Option<&str>,
    order: Option<DateOrder>,
    is_order_contradicted: bool,
    alternatives: &[(Program, f32)],
) -> Option<Reason> {
    if is_order_contradicted && order == Some(DateOrder::Assumed) {
        return Some(Reason::DateOrder);
    }
    let alternatives = alternatives.iter().map(|(program, probability)| (program, *probability));
    Dissent::new(alternatives, row, value?).is_dispute().then_some(Reason::Disputed)
}
