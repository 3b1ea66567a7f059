//! `GetAll(t)`: every match, with a space between each two.

use super::prelude::*;
use crate::fill::language::pattern::{Pattern, class::Class};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GetAll(pub Class);

impl Operator for GetAll {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let matches = Pattern::Class(self.0).matches(text);
        (!matches.is_empty())
            .then(|| matches.into_iter().map(|range| &text[range]).join(" ").into())
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        Pattern::Class(self.0).matches(text).into_vec()
    }

    fn features(&self) -> Features {
        Features::of(F::JoinAll).and(&self.0.features())
    }

    fn tokens(&self) -> Vec<String> {
        vec![format!("GetAll_{:?}", self.0)]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        if site.column.is_some() {
            proposals.extend(Class::PAPER.map(|class| Self(class).into()));
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        Self(sampler.choose(&Class::PAPER))
    }

    fn needs(&self, needs: &mut Needs, _: &mut Sampler) {
        needs.index(&Pattern::Class(self.0), 1);
    }
}

impl fmt::Display for GetAll {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "each({}).join(\" \")", self.0)
    }
}
