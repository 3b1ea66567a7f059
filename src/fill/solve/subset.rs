//! Some of the working examples, by their places among those.

/// A bit for each example, so there can be at most 64 of them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subset(u64);

impl Subset {
    /// The first `count` examples, of which there must be at least one.
    pub fn first(count: usize) -> Self {
        Self(u64::MAX >> (u64::BITS as usize - count))
    }

    pub fn only(example: usize) -> Self {
        Self(1 << example)
    }

    pub fn with(self, example: usize) -> Self {
        Self(self.0 | 1 << example)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, example: usize) -> bool {
        self.0 >> example & 1 == 1
    }

    pub fn is_within(self, other: Self) -> bool {
        self.without(other).is_empty()
    }

    /// In ascending order.
    pub fn members(self) -> impl Iterator<Item = usize> + Clone {
        let end = (u64::BITS - self.0.leading_zeros()) as usize;
        (0..end).filter(move |&example| self.contains(example))
    }
}

impl FromIterator<usize> for Subset {
    fn from_iter<I: IntoIterator<Item = usize>>(examples: I) -> Self {
        examples.into_iter().fold(Self(0), Self::with)
    }
}
