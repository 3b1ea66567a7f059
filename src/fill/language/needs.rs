//! What a sampled program asks of its inputs.

use super::pattern::Pattern;

/// The preconditions of a program: what an input must hold for it to have a chance to run.
#[derive(Default)]
pub struct Needs {
    pub matches: Vec<(Pattern, usize)>,
    pub texts: Vec<String>,
    pub length: usize,
}

impl Needs {
    /// Enough matches for there to be one at `index`.
    pub fn index(&mut self, pattern: &Pattern, index: i16) {
        let count = usize::from(index.unsigned_abs());
        match self.matches.iter_mut().find(|(known, _)| known == pattern) {
            Some((_, most)) => *most = count.max(*most),
            None => self.matches.push((pattern.clone(), count)),
        }
    }
}
