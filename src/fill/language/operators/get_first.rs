//! `GetFirst(t, i)`: the first i matches, run together.

use super::prelude::*;
use crate::fill::language::pattern::{Pattern, class::Class};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GetFirst {
    pub class: Class,
    pub count: u8,
}

impl Operator for GetFirst {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let matches = Pattern::Class(self.class).matches(text);
        Some(matches.get(..self.count.into())?.iter().map(|range| &text[range.clone()]).collect())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("join", |text| {
            text.word("first")?;
            let count = text.number()?;
            text.times()?;
            Some(Self { class: Class::parse(text)?, count })
        })
    }

    fn reads(&self, text: &str) -> Vec<Range<usize>> {
        Pattern::Class(self.class).matches(text).into_iter().take(self.count.into()).collect()
    }

    fn features(&self) -> Features {
        Features::of(F::JoinFirst).and(&self.class.features())
    }

    fn tokens(&self) -> Vec<String> {
        vec![format!("GetFirst_{:?}_{}", self.class, self.count)]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        if site.column.is_some() {
            let all = Class::PAPER.into_iter().cartesian_product(2..=5);
            proposals.extend(all.map(|(class, count)| Self { class, count }.into()));
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        Self { class: sampler.choose(&Class::PAPER), count: sampler.range(1..=5) }
    }

    fn needs(&self, needs: &mut Needs, _: &mut Sampler) {
        needs.index(&Pattern::Class(self.class), self.count.into());
    }
}

impl fmt::Display for GetFirst {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "join(first {} × {})", self.count, self.class)
    }
}
