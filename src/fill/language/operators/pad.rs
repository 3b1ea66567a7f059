//! Fills a value out to a width, in characters.

use super::{get_span::Side, prelude::*};
use crate::fill::{language::pattern::number_token, text::character_bounds};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pad {
    pub side: Side,
    pub width: u8,
    pub fill: char,
}

const FILLS: [char; 6] = ['0', ' ', '*', '_', '.', '-'];

impl Pad {
    pub fn zeros(width: usize) -> Option<Self> {
        Some(Self { side: Side::Start, width: width.try_into().ok()?, fill: '0' })
    }
}

fn width(text: &str) -> usize {
    character_bounds(text).len() - 1
}

impl Operator for Pad {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let filling =
            self.fill.to_string().repeat(usize::from(self.width).saturating_sub(width(text)));
        Some(
            if self.side == Side::Start { filling + text } else { format!("{text}{filling}") }
                .into(),
        )
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        [("pad_left", Side::Start), ("pad_right", Side::End)].into_iter().find_map(
            |(name, side)| {
                text.call(name, |text| {
                    let width = text.number()?;
                    text.word(",")?;
                    Some(Self {
                        side,
                        width,
                        fill: text.quoted("one character", |fill| fill.parse().ok())?,
                    })
                })
            },
        )
    }

    fn features(&self) -> Features {
        Features::of(match (self.fill, self.side) {
            ('0', Side::Start) => F::PadsZeros,
            (' ', _) => F::PadsSpaces,
            _ => F::PadsOther,
        })
    }

    fn tokens(&self) -> Vec<String> {
        vec![format!("Pad_{:?}", self.side), number_token(self.width.into())]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let mut pads = Vec::new();
        for (value, output) in site.pairs() {
            for ((at, _), fill) in output.match_indices(value).take(3).cartesian_product(FILLS) {
                let before = output[..at].chars().rev().take_while(|&c| c == fill).count();
                let after = output[at + value.len()..].chars().take_while(|&c| c == fill).count();
                // One space or dash beside a value is a separator.
                let least = if fill == '0' { 1 } else { 2 };
                for (side, count) in [(Side::Start, before), (Side::End, after)] {
                    let width = u8::try_from(width(value) + count).ok().filter(|_| count >= least);
                    pads.extend(width.map(|width| Self { side, width, fill }));
                }
            }
        }
        proposals.extend(pads.into_iter().unique().map(Proposal::from));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let side = sampler.choose(&[Side::Start, Side::End]);
        Self { side, width: sampler.range(2..=10), fill: sampler.choose(&FILLS[..3]) }
    }
}

impl fmt::Display for Pad {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = if self.side == Side::Start { "left" } else { "right" };
        write!(f, "pad_{side}({}, {:?})", self.width, self.fill.to_string())
    }
}
