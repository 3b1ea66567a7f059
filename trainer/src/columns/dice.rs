//! Random choices: those that hold for a whole column, and those made anew for each row.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    ops::RangeInclusive,
};

use rand::{RngExt, rngs::StdRng};

pub struct Dice<'a> {
    pub rng: &'a mut StdRng,
    /// Decides every named choice, so that each row of a column makes it alike.
    pub column: u64,
}

impl Dice<'_> {
    fn hash(&self, key: impl Hash) -> usize {
        let mut hasher = DefaultHasher::new();
        (self.column, key).hash(&mut hasher);
        (hasher.finish() >> 32) as usize
    }

    /// The column's choice. List an option twice to make it twice as likely.
    pub fn rule<T: Copy>(&self, name: impl Hash, options: &[T]) -> T {
        options[self.hash(name) % options.len()]
    }

    /// Whether the column is one of the share that has this trait.
    pub fn has(&self, name: impl Hash, share: f64) -> bool {
        self.hash(name) % 1000 < (1000.0 * share) as usize
    }

    /// True for some rows, in this share of columns.
    pub fn sometimes(&mut self, name: &str, share: f64) -> bool {
        self.has(name, share) && self.chance(0.4)
    }

    /// The column's choice. In this share of columns, people have also typed two others.
    pub fn mostly<T: Copy>(&mut self, name: &str, share: f64, options: &[T]) -> T {
        let stray = if self.has((name, "mixed"), share) { self.pick(&[0, 0, 1, 2]) } else { 0 };
        self.rule((name, stray), options)
    }

    /// What [`Self::mostly`] gives most often.
    pub fn usual<T: Copy>(&self, name: &str, options: &[T]) -> T {
        self.rule((name, 0), options)
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.rng.random_range(0..options.len())]
    }

    pub fn range(&mut self, range: RangeInclusive<usize>) -> usize {
        self.rng.random_range(range)
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    /// `9` gives a digit, `1` one that is not 0, `A` a capital, `a` a small letter, and `X` a digit
    /// or a capital. Other characters stand.
    pub fn mask(&mut self, mask: &str) -> String {
        let fill = |c: char| match c {
            '9' => self.rng.random_range('0'..='9'),
            '1' => self.rng.random_range('1'..='9'),
            'X' if self.rng.random_bool(0.45) => self.rng.random_range('0'..='9'),
            'A' | 'X' => self.rng.random_range('A'..='Z'),
            'a' => self.rng.random_range('a'..='z'),
            other => other,
        };
        mask.chars().map(fill).collect()
    }

    /// A whole number of so many digits.
    pub fn digits(&mut self, length: RangeInclusive<usize>) -> String {
        let more = self.range(length) - 1;
        self.mask(&format!("1{}", "9".repeat(more)))
    }
}
