//! The numbers that a rounded output may stand for.

/// The search uses floating point, so an interval is moved by this share of its size to take in
/// its closed end and leave out its open one. Exact arithmetic checks whatever is found.
const SLACK: f64 = 1e-12;

/// The numbers that would all be written as one example shows.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn exactly(value: f64) -> Self {
        Self { low: value - SLACK * value.abs(), high: value + SLACK * value.abs() }
    }

    /// Those that round to `value` at this step, halves going away from zero.
    pub fn around(value: f64, step: f64) -> Self {
        Self::from(value - step / 2.0, step).moved(-SLACK * value)
    }

    /// From `low`, and short of `low + length`.
    pub fn from(low: f64, length: f64) -> Self {
        Self { low, high: low + length }.moved(-SLACK * length)
    }

    pub fn moved(self, by: f64) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    pub fn divided(self, by: f64) -> Self {
        let (a, b) = (self.low / by, self.high / by);
        Self { low: a.min(b), high: a.max(b) }
    }

    pub fn holds(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn middle(self) -> f64 {
        self.low.midpoint(self.high)
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        Some(Self { low: self.low.max(other.low), high: self.high.min(other.high) })
            .filter(|both| both.low <= both.high)
    }
}
