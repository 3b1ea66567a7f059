//! The random choices behind synthetic programs and their inputs.

use rand::{
    RngExt, SeedableRng,
    distr::uniform::{SampleRange, SampleUniform},
    rngs::StdRng,
    seq::SliceRandom,
};

use super::delimiter::DELIMITERS;

pub const DIGITS: &str = "0123456789";
pub const CAPITALS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const SMALL_LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

pub struct Sampler {
    rng: StdRng,
    /// Of an input, in characters.
    pub max_length: usize,
    /// Whether arguments keep to the paper's.
    pub paper: bool,
}

impl Sampler {
    pub fn new(seed: u64, max_length: usize) -> Self {
        Self { rng: StdRng::seed_from_u64(seed), max_length, paper: true }
    }

    pub fn range<T: SampleUniform>(&mut self, range: impl SampleRange<T>) -> T {
        self.rng.random_range(range)
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    pub fn choose<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.range(0..items.len())].clone()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.rng);
    }

    /// `alphabet` is ASCII.
    pub fn string(&mut self, alphabet: &str, length: usize) -> String {
        (0..length).map(|_| char::from(self.choose(alphabet.as_bytes()))).collect()
    }

    /// A few small letters.
    pub fn word(&mut self) -> String {
        let length = self.range(2..=5);
        self.string(SMALL_LETTERS, length)
    }

    /// Up to the paper's 10 in inputs of 100, and less in shorter ones, so that several fit.
    pub fn token_length(&mut self) -> usize {
        self.range(1..=(self.max_length / 6).clamp(2, 10))
    }

    /// From `-reach` to `reach`, but not 0.
    pub fn signed(&mut self, reach: i16) -> i16 {
        self.range(1..=reach) * self.choose(&[1, -1])
    }

    pub fn delimiter(&mut self) -> String {
        if !self.paper && self.chance(0.15) {
            return self.choose(&["_", "|", "\\", ", ", " - ", "=", "+"]).into();
        }
        self.choose(&DELIMITERS).0.into()
    }
}
