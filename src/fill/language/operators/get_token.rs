//! `GetToken(t, i)`: the i-th match.

use super::prelude::*;
use crate::fill::language::pattern::{Nth, Pattern, class::Class, counting, indices, number_token};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GetToken {
    pub pattern: Pattern,
    pub index: i16,
}

impl Operator for GetToken {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        Some(text[self.pattern.nth(text, self.index)?].into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("take", |text| {
            Some(Self { index: Nth::parse(text)?, pattern: Pattern::parse(text)? })
        })
    }

    fn features(&self) -> Features {
        Features::of(F::Take).and(&self.pattern.features()).and(&counting(self.index))
    }

    fn tokens(&self) -> Vec<String> {
        let Self { pattern, index } = self;
        match pattern {
            Pattern::Class(class) if Class::PAPER.contains(class) && index.unsigned_abs() <= 5 => {
                vec![format!("GetToken_{class:?}_{index}")]
            }
            _ => [vec!["GetToken".into()], pattern.tokens(), vec![number_token(*index)]].concat(),
        }
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        for pattern in site.patterns.iter().filter(|p| !matches!(p, Pattern::Text(_))) {
            let matches = pattern.matches(site.lead());
            if matches.len() == 1 && matches!(pattern, Pattern::Field(_)) && site.column.is_none() {
                continue;
            }
            for (place, _) in matches.iter().enumerate().filter(|(_, range)| site.wants(0, range)) {
                let ops = indices(place, matches.len(), site.index_reach());
                proposals.extend(ops.map(|index| Self { pattern: pattern.clone(), index }.into()));
            }
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        Self { pattern: sampler.token(), index: sampler.signed(5) }
    }

    fn needs(&self, needs: &mut Needs, _: &mut Sampler) {
        needs.index(&self.pattern, self.index);
    }
}

impl fmt::Display for GetToken {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "take({} {})", Nth(self.index), self.pattern)
    }
}
