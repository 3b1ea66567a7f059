//! The RobustFill paper's noise.

use rand::{RngExt, rngs::StdRng};

use super::Example;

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

/// Makes `count` typos, each in an example picked at random. With one seed, more typos add to the fewer.
pub fn add_typos(examples: &mut [Example], count: usize, rng: &mut StdRng) {
    if examples.is_empty() {
        return;
    }
    for _ in 0..count {
        mistype(&mut examples[rng.random_range(0..examples.len())], rng);
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    fn noisy(mut examples: Vec<Example>, count: usize, seed: u64) -> Vec<Example> {
        add_typos(&mut examples, count, &mut StdRng::seed_from_u64(seed));
        examples
    }

    fn edits(from: &[Example], to: &[Example]) -> usize {
        let text = |example: &Example| format!("{}\n{}", example.inputs.join("\n"), example.output);
        from.iter().zip(to).map(|(a, b)| strsim::levenshtein(&text(a), &text(b))).sum()
    }

    #[test]
    fn with_one_seed_each_further_typo_is_one_more_edit() {
        let clean = vec![
            Example::new(["Ada Byron", "née 1815 in London"], "Byron, A. (1815)"),
            Example::new(["Émilie du Châtelet", "née 1706 in Paris"], "Châtelet, É. (1706)"),
        ];
        for seed in 0..20 {
            assert_eq!(noisy(clean.clone(), 0, seed), clean);
            for count in 0..8 {
                let fewer = noisy(clean.clone(), count, seed);
                assert_eq!(edits(&fewer, &noisy(clean.clone(), count + 1, seed)), 1);
            }
        }
        assert_ne!(noisy(clean.clone(), 8, 1), noisy(clean, 8, 2));
    }

    #[test]
    fn there_need_be_no_example_input_or_character() {
        assert_eq!(noisy(Vec::new(), 8, 1), []);
        let bare = vec![Example::new([""; 0], "")];
        assert!((0..20).any(|seed| noisy(bare.clone(), 8, seed) != bare));
    }
}
