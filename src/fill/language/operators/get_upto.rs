//! `GetUpto(r)`: from the start to the end of the first match.

use super::prelude::*;
use crate::fill::language::pattern::Pattern;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GetUpto(pub Pattern);

impl Operator for GetUpto {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        Some(text[..self.0.nth(text, 1)?.end].into())
    }

    fn features(&self) -> Features {
        Features::of(F::Through).and(&self.0.features())
    }

    fn tokens(&self) -> Vec<String> {
        vec![format!("GetUpto_{}", self.0.token())]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let wanted =
            |r: &&Pattern| r.nth(site.lead(), 1).is_some_and(|m| site.wants(0, &(0..m.end)));
        proposals.extend(site.landmarks().filter(wanted).map(|r| Self(r.clone()).into()));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        Self(sampler.landmark())
    }

    fn needs(&self, needs: &mut Needs, _: &mut Sampler) {
        needs.index(&self.0, 1);
    }
}

impl fmt::Display for GetUpto {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "through(first {})", self.0)
    }
}
