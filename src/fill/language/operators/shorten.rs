//! The first characters of a text, or all of a shorter one.

use super::prelude::*;
use crate::fill::{language::pattern::number_token, text::character_bounds};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Shorten(pub u8);

impl Operator for Shorten {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let end = character_bounds(text).get(usize::from(self.0)).copied();
        Some(text[..end.unwrap_or(text.len())].into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("shorten_to", Scanner::number).map(Self)
    }

    fn features(&self) -> Features {
        Features::of(F::Shortens).with(F::FarPosition, f32::from(self.0.max(1)).ln())
    }

    fn tokens(&self) -> Vec<String> {
        vec!["Shorten".into(), number_token(self.0.into())]
    }

    /// The longest start of a value that its output holds.
    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let kept = |(value, output): (&str, &str)| {
            let ends = character_bounds(value).into_iter().skip(1).take(u8::MAX.into());
            ends.take_while(|&end| output.contains(&value[..end])).count() as u8
        };
        let sample = site.column.iter().flat_map(|column| &column.sample).copied();
        let shortest = site
            .pairs()
            .map(|(value, _)| value)
            .chain(sample)
            .map(|value| value.chars().count())
            .min();
        // Where no value is shorter, it does what taking the first characters does.
        let longest = site
            .pairs()
            .map(kept)
            .max()
            .filter(|&count| count > 1 && !site.inner && shortest < Some(count.into()));
        proposals.extend(longest.map(|count| Self(count).into()));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        Self(sampler.range(2..=12))
    }
}

impl fmt::Display for Shorten {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "shorten_to({})", self.0)
    }
}
