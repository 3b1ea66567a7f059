//! The paper's noise.

use rand::{RngExt, rngs::StdRng};
use showtell::fill::Example;

/// Inserts, deletes or replaces one character, as often in an input as in the output.
pub fn mistype(example: &mut Example, rng: &mut StdRng) {
    let count = example.inputs.len();
    let cell = example
        .inputs
        .get_mut(rng.random_range(0..(2 * count).max(1)))
        .unwrap_or(&mut example.output);
    let mut characters: Vec<char> = cell.chars().collect();
    let at = rng.random_range(0..characters.len().max(1));
    let typed = std::iter::repeat_with(|| rng.random_range(' '..='~'))
        .find(|c| characters.get(at) != Some(c));
    let (removed, typed) = [(0, typed), (1, None), (1, typed)][rng.random_range(0..3)];
    characters.splice(at..(at + removed).min(characters.len()), typed);
    *cell = characters.into_iter().collect();
}
