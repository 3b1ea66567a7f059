//! Text steps, run one after another.

use std::borrow::Cow;

use super::Op;

/// Of one pipeline.
pub const MAX_STEPS: usize = 32;
/// No value grows past this many bytes, whatever a saved program says.
pub const MAX_VALUE_BYTES: usize = 1 << 20;

/// Runs a pipeline. Also gives the last part of `text` that was selected on the way.
pub fn pipe<'a>(ops: &[Op], text: &'a str) -> Option<(Cow<'a, str>, &'a str)> {
    let (mut value, mut selected) = (Cow::Borrowed(text), text);
    for op in ops {
        value = match value {
            Cow::Borrowed(text) => op.apply(text)?,
            Cow::Owned(text) => Cow::Owned(op.apply(&text)?.into_owned()),
        };
        match value {
            Cow::Borrowed(part) => selected = part,
            Cow::Owned(ref text) if text.len() > MAX_VALUE_BYTES => return None,
            Cow::Owned(_) => {}
        }
    }
    Some((value, selected))
}
