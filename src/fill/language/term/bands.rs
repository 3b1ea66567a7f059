//! A label for each band of a number.

use super::{prelude::*, rounding::power_of_ten};
use crate::fill::language::mapped_value;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bands {
    pub lowest: String,
    /// Each from its limit on, rising.
    pub others: Vec<(Decimal, String)>,
}

/// People draw their lines at multiples of these, times a power of ten. The roundest come first.
const STEPS: [i64; 3] = [10, 5, 1];
const FINEST_POWER: i32 = -6;

/// The roundest number above `low` that is at most `high`, and of those the nearest to the middle.
fn roundest(low: Decimal, high: Decimal) -> Decimal {
    if low < Decimal::ZERO && Decimal::ZERO <= high {
        return Decimal::ZERO;
    }
    let powers = (FINEST_POWER..=super::rounding::magnitude(high.abs().max(low.abs())))
        .rev()
        .filter_map(power_of_ten);
    let multiple = |(power, step): (Decimal, i64)| {
        let step = power.checked_mul(step.into())?;
        let middle = (low.checked_add(high)? / Decimal::TWO).checked_div(step)?;
        let mut near = [middle.round(), middle.ceil(), middle.floor()]
            .into_iter()
            .filter_map(|count| count.checked_mul(step));
        near.find(|limit| low < *limit && *limit <= high)
    };
    powers.cartesian_product(STEPS).find_map(multiple).unwrap_or(high).normalize()
}

/// Its significant digits, of which a last 5 counts half. Zero has none.
fn unroundness(limit: Decimal) -> f32 {
    let digits = limit.mantissa().unsigned_abs().to_string();
    let significant = digits.trim_end_matches('0');
    significant.len() as f32 - if significant.ends_with('5') { 0.5 } else { 0.0 }
}

impl Bands {
    /// If the labels follow the numbers' order: the bands with the roundest limits, and those with
    /// the lowest and the highest. They disagree on just the rows that the examples leave open.
    pub fn learn(numbers: &[Decimal], labels: &[&str]) -> Vec<Self> {
        let sorted = numbers.iter().zip(labels).sorted().dedup().collect_vec();
        let steps = sorted.iter().tuple_windows().filter(|(a, b)| a.1 != b.1).collect_vec();
        let is_ordered = steps.len() + 1 == labels.iter().unique().count()
            && steps.iter().all(|(a, b)| a.0 < b.0);
        if steps.is_empty() || !is_ordered {
            return Vec::new();
        }
        let unit = Decimal::new(1, numbers.iter().map(Decimal::scale).max().unwrap_or(0));
        let limits: [&dyn Fn(Decimal, Decimal) -> Decimal; 3] =
            [&roundest, &|low, _| low.saturating_add(unit), &|_, high| high];
        let bands = |limit: &&dyn Fn(Decimal, Decimal) -> Decimal| Self {
            lowest: (*sorted[0].1).into(),
            others: steps.iter().map(|(a, b)| (limit(*a.0, *b.0), (*b.1).into())).collect(),
        };
        limits.iter().map(bands).unique().collect()
    }
}

impl Operation for Bands {
    fn types(&self) -> (Type, Type) {
        (Type::Number, Type::Text)
    }

    fn apply(&self, arguments: &[Value]) -> Option<Value<'static>> {
        let value = arguments[0].scalar()?;
        let band = self.others.iter().rfind(|(limit, _)| value >= *limit);
        Some(band.map_or(&self.lowest, |(_, label)| label).clone().into())
    }

    fn parse(text: &mut Scanner, receiver: Type) -> Option<Self> {
        (receiver == Type::Number).then_some(())?;
        text.call("bands", |text| {
            let mut bands = Self { lowest: text.string()?, others: Vec::new() };
            while text.has(",") {
                let label = text.string()?;
                text.word("from")?;
                let is_higher =
                    |limit: &Decimal| bands.others.last().is_none_or(|(last, _)| limit > last);
                let limit = text.attempt(|text| text.number().filter(is_higher));
                bands
                    .others
                    .push((limit.or_else(|| text.expect("a limit above the last"))?, label));
            }
            Some(bands)
        })
    }

    fn features(&self) -> Features {
        let unround: f32 = self.others.iter().map(|(limit, _)| unroundness(*limit)).sum();
        let labels = self.others.iter().map(|(_, label)| label).chain([&self.lowest]);
        labels
            .map(|label| mapped_value(label))
            .sum::<Features>()
            .with(F::Band, self.others.len())
            .with(F::UnroundBands, unround / self.others.len().max(1) as f32)
    }

    fn sample(sampler: &mut Sampler) -> Self {
        Self {
            lowest: sampler.word(),
            others: [50, 500].map(|limit| (limit.into(), sampler.word())).into(),
        }
    }
}

impl fmt::Display for Bands {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let others = self
            .others
            .iter()
            .map(|(limit, label)| format!(", {label:?} from {}", limit.normalize()));
        write!(f, "bands({:?}{})", self.lowest, others.format(""))
    }
}
