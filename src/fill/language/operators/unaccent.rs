//! Plain letters for accented ones.

use super::prelude::*;
use crate::fill::text::unaccented;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Unaccent;

impl Operator for Unaccent {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        Some(if text.is_ascii() { text.into() } else { unaccented(text).into() })
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("drop_accents", |_| Some(Self))
    }

    fn features(&self) -> Features {
        Features::of(F::DropsAccents)
    }

    fn tokens(&self) -> Vec<String> {
        vec!["Unaccent".into()]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        if site.pairs().any(|(value, _)| !value.is_ascii() && unaccented(value) != value) {
            proposals.push(Self.into());
        }
    }

    fn sample(_: &mut Sampler) -> Self {
        Self
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        needs.texts.push(sampler.choose(&["é", "ü", "Ñ", "ç", "Å"]).into());
    }
}

impl fmt::Display for Unaccent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "drop_accents()")
    }
}
