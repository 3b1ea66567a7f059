//! `Trim()`: without white space at either end.

use super::prelude::*;
use crate::fill::language::pattern::Pattern;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Trim;

impl Operator for Trim {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        Some(text.trim().into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("trim", |_| Some(Self))
    }

    fn features(&self) -> Features {
        Features::of(F::Trims)
    }

    fn tokens(&self) -> Vec<String> {
        vec!["Trim".into()]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        if site.pairs().any(|(value, _)| value.trim() != value) {
            proposals.push(Self.into());
        }
    }

    fn sample(_: &mut Sampler) -> Self {
        Self
    }

    fn needs(&self, needs: &mut Needs, _: &mut Sampler) {
        needs.index(&Pattern::Text(" ".into()), 1);
    }
}

impl fmt::Display for Trim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "trim()")
    }
}
