//! What it costs to take an example that a program misses for a typo.

use crate::fill::{
    Example,
    costs::{Feature as F, Features},
    evidence::{Evidence, row_shape},
};

/// An output whose length differs by more is not compared at all.
const MAX_LENGTH_GAP: usize = 12;
const LEAST_SLIPPED_LENGTH: usize = 4;

/// An example that a program misses, taken for the user's mistake.
pub struct Typo {
    pub features: Features,
    pub cost: f32,
    /// How hard it is to believe, from 1 to 3. A program may have as much of this as there are examples.
    pub severity: usize,
}

fn edits(written: &str, example: &Example) -> Option<usize> {
    let is_comparable = written.len().abs_diff(example.output.len()) <= MAX_LENGTH_GAP
        && !example.output.is_empty();
    is_comparable.then(|| strsim::osa_distance(written, &example.output))
}

/// Whether the example is one keystroke from what was written, and is too long for that to be
/// chance. Another number is another value, and no slip.
pub fn is_slip(written: &str, example: &Example) -> bool {
    let digits = |text: &str| text.matches(|c: char| c.is_ascii_digit()).collect::<String>();
    example.output.chars().count() >= LEAST_SLIPPED_LENGTH
        && edits(written, example) == Some(1)
        && digits(written) == digits(&example.output)
}

/// Whether the example differs from what was written in its digits alone.
pub fn is_another_number(written: &str, example: &Example) -> bool {
    let rest = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    rest(written) == rest(&example.output)
}

impl Typo {
    /// `None` if what was written is the example's output. `count` is the number of examples.
    pub fn new(
        written: Option<String>,
        example: &Example,
        count: usize,
        evidence: &Evidence,
    ) -> Option<Self> {
        if written.as_deref().unwrap_or_default() == example.output {
            return None;
        }
        let edits = written.and_then(|text| edits(&text, example));
        let is_odd =
            !evidence.shapes.is_empty() && !evidence.shapes.contains(&row_shape(&example.inputs));
        let kind = match edits {
            Some(1) => F::TypoOfOneEdit,
            Some(2) => F::TypoOfTwoEdits,
            _ if is_odd => F::TypoInInput,
            Some(3) => F::TypoOfThreeEdits,
            _ => F::WrongExample,
        };
        let features =
            Features::of(kind).with(F::TypoAmongTwo, count < 3).with(F::TypoAmongThree, count == 3);
        let severity = match edits {
            Some(edits @ ..=2) if 2 * edits <= example.output.len() + 1 => 1,
            _ if is_odd && count > 2 => 2,
            _ => 3,
        };
        Some(Self { cost: features.cost(), features, severity })
    }
}
