//! `GetFrom(r)`: all that follows the last match.

use super::prelude::*;
use crate::fill::language::pattern::Pattern;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GetFrom(pub Pattern);

impl Operator for GetFrom {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        Some(text[self.0.nth(text, -1)?.end..].into())
    }

    fn features(&self) -> Features {
        let is_vague = matches!(self.0, Pattern::Class(_));
        Features::of(F::AfterLast).and(&self.0.features()).with(F::VagueAnchor, is_vague)
    }

    fn tokens(&self) -> Vec<String> {
        vec![format!("GetFrom_{}", self.0.token())]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let lead = site.lead();
        let wanted =
            |r: &&Pattern| r.nth(lead, -1).is_some_and(|m| site.wants(0, &(m.end..lead.len())));
        proposals.extend(site.landmarks().filter(wanted).map(|r| Self(r.clone()).into()));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        Self(sampler.landmark())
    }

    fn needs(&self, needs: &mut Needs, _: &mut Sampler) {
        needs.index(&self.0, 1);
    }
}

impl fmt::Display for GetFrom {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "after(last {})", self.0)
    }
}
