//! `GetSpan(r1, i1, y1, r2, i2, y2)`: the text between two places that matches mark.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::fill::language::pattern::{Nth, Pattern, counting, indices, number_token, pick};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Start,
    End,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Anchor {
    pub pattern: Pattern,
    pub index: i16,
    pub side: Side,
}

/// Beyond the paper, a missing anchor is that end of the text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GetSpan {
    pub from: Option<Anchor>,
    pub to: Option<Anchor>,
}

impl Side {
    fn of(self, range: &std::ops::Range<usize>) -> usize {
        if self == Self::Start { range.start } else { range.end }
    }
}

impl Anchor {
    fn place(&self, text: &str) -> Option<usize> {
        Some(self.side.of(&self.pattern.nth(text, self.index)?))
    }

    fn features(&self) -> Features {
        let is_vague = matches!(self.pattern, Pattern::Class(_));
        self.pattern.features().and(&counting(self.index)).with(F::VagueAnchor, is_vague)
    }
}

/// Anchors that mark the same place in each example, best first, with their costs.
type Places = BTreeMap<Vec<Option<usize>>, Vec<(f32, Option<Anchor>)>>;

const ANCHORS_PER_PLACE: usize = 5;
const MAX_ANCHORS: usize = 700;
const MAX_SPANS: usize = 1200;

/// Of anchors that also agree on the unfilled rows, only the cheapest is kept.
fn places(site: &Site) -> Places {
    let sample = site.column.map_or(&[][..], |column| &column.sample);
    let examples = site.values.iter().map(|value| value.unwrap_or_default());
    let texts = examples.chain(sample.iter().copied()).collect_vec();
    site.budget
        .spend(site.patterns.len() * texts.iter().map(|text| 20 + text.len()).sum::<usize>());
    let mut found = vec![
        (F::SpanEdge.weight(), None, texts.iter().map(|_| Some(0)).collect_vec()),
        (F::SpanEdge.weight(), None, texts.iter().map(|text| Some(text.len())).collect_vec()),
    ];
    let reach = if site.column.is_some() { 10 } else { 1 };
    for pattern in site.landmarks() {
        let matches = texts.iter().map(|text| pattern.matches(text)).collect_vec();
        let count = matches[0].len();
        let counted = (0..count).flat_map(|place| indices(place, count, reach));
        for (index, side) in counted.cartesian_product([Side::Start, Side::End]) {
            let at = matches.iter().map(|all| pick(all, index).map(|m| side.of(m))).collect_vec();
            let missing = at.iter().filter(|at| at.is_none()).count() as f32 / at.len() as f32;
            let anchor = Anchor { pattern: pattern.clone(), index, side };
            found.push((anchor.features().with(F::Fails, missing).cost(), Some(anchor), at));
        }
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut places, mut seen) = (Places::new(), rustc_hash::FxHashSet::default());
    for (cost, anchor, at) in found.into_iter().take(MAX_ANCHORS) {
        let known = places.entry(at[..site.values.len()].to_vec()).or_default();
        if known.len() < ANCHORS_PER_PLACE && seen.insert(at) {
            known.push((cost, anchor));
        }
    }
    places
}

impl Operator for GetSpan {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let start = self.from.as_ref().map_or(Some(0), |anchor| anchor.place(text))?;
        let end = self.to.as_ref().map_or(Some(text.len()), |anchor| anchor.place(text))?;
        text.get(start..end).map(Cow::from)
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        let anchor = |text: &mut Scanner, side| {
            Some(Anchor { index: Nth::parse(text)?, pattern: Pattern::parse(text)?, side })
        };
        let [starts, ends] = [["from", "after"], ["before", "through"]]
            .map(|[start, end]| [(start, Side::Start), (end, Side::End)]);
        let alone = |text: &mut Scanner, words: [(&str, Side); 2]| {
            words.into_iter().find_map(|(word, side)| text.call(word, |text| anchor(text, side)))
        };
        let named =
            |text: &mut Scanner, words| text.choice(words).and_then(|side| anchor(text, side));
        let both = |text: &mut Scanner| {
            let from = Some(named(text, starts)?);
            text.word(",")?;
            Some(Self { from, to: Some(named(text, ends)?) })
        };
        text.call("span", both)
            .or_else(|| Some(Self { from: Some(alone(text, starts)?), to: None }))
            .or_else(|| Some(Self { from: None, to: Some(alone(text, ends)?) }))
            .or_else(|| text.call("whole", |_| Some(Self { from: None, to: None })))
    }

    fn features(&self) -> Features {
        let end = |anchor: &Option<Anchor>| {
            anchor.as_ref().map_or(Features::of(F::SpanEdge), Anchor::features)
        };
        Features::of(F::Span).and(&end(&self.from)).and(&end(&self.to))
    }

    fn tokens(&self) -> Vec<String> {
        let tokens = |anchor: &Option<Anchor>| match anchor {
            Some(a) => {
                [a.pattern.tokens(), vec![number_token(a.index), format!("{:?}", a.side)]].concat()
            }
            None => vec!["Edge".into()],
        };
        [vec!["GetSpan".into()], tokens(&self.from), tokens(&self.to)].concat()
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let places = places(site);
        site.budget.spend(4 * places.len().pow(2));
        let mut spans = Vec::new();
        for ((starts, froms), (ends, tos)) in places.iter().cartesian_product(&places) {
            let wanted = |example: usize| match (starts[example], ends[example]) {
                (Some(start), Some(end)) if start <= end => site.wants(example, &(start..end)),
                _ => example > 0,
            };
            if (0..starts.len()).all(wanted) {
                let pairs = froms.iter().cartesian_product(tos);
                spans.extend(pairs.map(|(from, to)| (from.0 + to.0, &from.1, &to.1)));
            }
        }
        // A part of a cell is cut at one end only: two cuts are a span of the cell itself.
        let cuts = if site.column.is_some() { 1..=2 } else { 1..=1 };
        spans.retain(|(_, from, to)| cuts.contains(&from.iter().chain(*to).count()));
        spans.sort_by(|a, b| a.0.total_cmp(&b.0));
        let best = spans.into_iter().take(if site.inner { 80 } else { MAX_SPANS });
        proposals
            .extend(best.map(|(_, from, to)| Self { from: from.clone(), to: to.clone() }.into()));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let mut anchor = || {
            let (pattern, index) = (sampler.landmark(), sampler.signed(5));
            Some(Anchor { pattern, index, side: sampler.choose(&[Side::Start, Side::End]) })
        };
        let (from, to) = (anchor(), anchor());
        match if sampler.paper { 2 } else { sampler.range(0..3) } {
            0 => Self { from, to: None },
            1 => Self { from: None, to },
            _ => Self { from, to },
        }
    }

    fn needs(&self, needs: &mut Needs, _: &mut Sampler) {
        for anchor in self.from.iter().chain(&self.to) {
            needs.index(&anchor.pattern, anchor.index);
        }
    }
}

impl fmt::Display for GetSpan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = |anchor: &Option<Anchor>, start: &'static str, end: &'static str| {
            let anchor = anchor.as_ref()?;
            let word = if anchor.side == Side::Start { start } else { end };
            Some((word, format!("{} {}", Nth(anchor.index), anchor.pattern)))
        };
        match (words(&self.from, "from", "after"), words(&self.to, "before", "through")) {
            (Some((from, a)), Some((to, b))) => write!(f, "span({from} {a}, {to} {b})"),
            (Some((word, place)), None) | (None, Some((word, place))) => {
                write!(f, "{word}({place})")
            }
            (None, None) => write!(f, "whole()"),
        }
    }
}
