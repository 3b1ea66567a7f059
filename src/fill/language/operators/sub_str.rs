//! `SubStr(k1, k2)`: characters by position, counted from 1 or back from -1, both ends included.

use super::prelude::*;
use crate::fill::{
    language::pattern::{Nth, indices, number_token},
    text::{character_bounds, has_one_byte_characters, is_alphanumeric, splits_run},
};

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
        let bounds = (!has_one_byte_characters(text)).then(|| character_bounds(text));
        let length = bounds.as_ref().map_or(text.len(), |bounds| bounds.len() - 1);
        let bound = |at: usize| bounds.as_ref().map_or(at, |bounds| bounds[at]);
        let position = |k: i16| {
            let steps = usize::from(k.unsigned_abs());
            (1..=length).contains(&steps).then(|| if k > 0 { steps } else { length + 1 - steps })
        };
        let (first, last) = (position(self.first)?, position(self.last)?);
        (first <= last).then(|| text[bound(first - 1)..bound(last)].into())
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

    fn features(&self) -> Features {
        let far = f32::from(self.first.unsigned_abs().max(self.last.unsigned_abs()));
        let kind = match (self.first, self.last) {
            (1, 1) => F::FirstCharacter,
            (1, 0..) => F::FirstCharacters,
            (..=-1, -1) => F::LastCharacters,
            (1, _) | (_, -1) => F::DropsCharacters,
            (0.., _) => F::CharactersFromStart,
            (_, ..=-1) => F::CharactersFromEnd,
            _ => F::CharactersFromBothEnds,
        };
        Features::of(kind).with(F::FarPosition, far.max(1.0).ln())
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
                let (lead, span) = (site.lead(), bounds[start]..bounds[end + 1]);
                let cuts =
                    [span.start, span.end].iter().filter(|&&at| splits_run(lead, at)).count();
                let inner_ends =
                    [span.start, span.end].iter().filter(|&&at| at > 0 && at < lead.len()).count();
                let ragged = if lead[span].contains(|c| !is_alphanumeric(c)) { cuts } else { 0 };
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
                    proposals.extend(plausible.then(|| {
                        Proposal::from(Self { first, last }).with(F::RaggedCut, ragged).with(
                            F::PositionAtWordEdge,
                            if end > start { inner_ends - cuts } else { 0 },
                        )
                    }));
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
