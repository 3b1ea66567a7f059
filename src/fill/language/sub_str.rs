//! `SubStr(k1, k2)`: characters by position, counted from 1 or back from -1, both ends included.

use super::{
    pattern::{Nth, indices, number_token},
    prelude::*,
};
use crate::fill::text::{character_bounds, is_alphanumeric, splits_run};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SubStr {
    pub first: i16,
    pub last: i16,
}

const MAX_POSITION: usize = 100;
/// A stretch that touches neither end is seldom longer.
const MAX_INSIDE: usize = 16;

impl Operator for SubStr {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let bounds = character_bounds(text);
        let length = bounds.len() - 1;
        let position = |k: i16| {
            let steps = usize::from(k.unsigned_abs());
            (1..=length).contains(&steps).then(|| if k > 0 { steps } else { length + 1 - steps })
        };
        let (first, last) = (position(self.first)?, position(self.last)?);
        (first <= last).then(|| text[bounds[first - 1]..bounds[last]].into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("take", |text| {
            let first = Nth::parse(text)?;
            let (first, last) = match (first, text.attempt(Scanner::number::<i16>)) {
                (1, Some(count @ 1..)) => (1, count),
                (-1, Some(count @ 1..)) => (-count, -1),
                (_, Some(_)) => return None,
                (_, None) => (first, if text.has("to") { Nth::parse(text)? } else { first }),
            };
            text.choice([("character", ()), ("characters", ())]).map(|()| Self { first, last })
        })
    }

    fn cost(&self) -> f32 {
        let far = f32::from(self.first.unsigned_abs().max(self.last.unsigned_abs()));
        let kind = match (self.first, self.last) {
            (1, 1) => 1.4,
            (1, 0..) => 2.0,
            (..=-1, -1) => 2.2,
            (1, _) | (_, -1) => 2.5,
            (0.., _) => 3.1,
            (_, ..=-1) => 3.3,
            _ => 5.0,
        };
        kind + 0.25 * far.max(1.0).ln()
    }

    fn tokens(&self) -> Vec<String> {
        vec!["SubStr".into(), number_token(self.first), number_token(self.last)]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        if site.inner {
            return;
        }
        let bounds = character_bounds(site.lead());
        let length = bounds.len() - 1;
        let reach = if site.column.is_some() { MAX_POSITION } else { 12 };
        let near = (0..length).filter(|&at| at < reach || length - at <= reach).collect_vec();
        for (place, &start) in near.iter().enumerate() {
            let wanted = |&&end: &&usize| site.wants(0, &(bounds[start]..bounds[end + 1]));
            for &end in near[place..].iter().take_while(wanted) {
                // Cutting into one word and going on past another's edge is mostly coincidence.
                let (lead, span) = (site.lead(), bounds[start]..bounds[end + 1]);
                let cuts =
                    [span.start, span.end].iter().filter(|&&at| splits_run(lead, at)).count();
                let surcharge = if lead[span].contains(|c| !is_alphanumeric(c)) {
                    1.5 * cuts as f32
                } else {
                    0.0
                };
                for (first, last) in indices(start, length, reach)
                    .flat_map(|first| indices(end, length, reach).map(move |last| (first, last)))
                {
                    let plausible = match (first, last) {
                        (1, -1) | (..=-1, 1..) => false,
                        (1, _) | (_, -1) => true,
                        (1.., ..=-1) => first.max(-last) <= 4,
                        _ if site.column.is_some() => end - start < MAX_INSIDE,
                        _ => first > 0 && end - start < 4,
                    };
                    proposals.extend(
                        plausible.then(|| Proposal { op: Self { first, last }.into(), surcharge }),
                    );
                }
            }
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let reach = sampler.max_length.min(MAX_POSITION) as i16;
        Self { first: sampler.signed(reach), last: sampler.signed(reach) }
    }

    fn needs(&self, needs: &mut Needs, _: &mut Sampler) {
        let far = self.first.unsigned_abs().max(self.last.unsigned_abs());
        needs.length = needs.length.max(far.into());
    }
}

impl fmt::Display for SubStr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.first, self.last) {
            (first, last) if first == last => write!(f, "take({} character)", Nth(first)),
            (1, last @ 1..) => write!(f, "take(first {last} characters)"),
            (first @ ..=-1, -1) => write!(f, "take(last {} characters)", first.unsigned_abs()),
            (first, last) => write!(f, "take({} to {} character)", Nth(first), Nth(last)),
        }
    }
}
