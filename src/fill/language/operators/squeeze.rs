//! Trims, and makes each run of white space inside one plain space.

use super::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Squeeze;

/// Unicode does not count the zero-width space or a stray byte order mark as white space.
fn squeezed(text: &str) -> String {
    let is_space = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    text.split(is_space).filter(|word| !word.is_empty()).join(" ")
}

impl Operator for Squeeze {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        Some(squeezed(text).into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("tidy_spaces", |_| Some(Self))
    }

    fn features(&self) -> Features {
        Features::of(F::TidiesSpaces)
    }

    fn tokens(&self) -> Vec<String> {
        vec!["Squeeze".into()]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let untidy =
            |value: &str| value.contains("  ") || value.contains(|c| !(' '..='~').contains(&c));
        if site.pairs().any(|(value, _)| untidy(value) && squeezed(value) != value.trim()) {
            proposals.push(Self.into());
        }
    }

    fn sample(_: &mut Sampler) -> Self {
        Self
    }

    fn needs(&self, needs: &mut Needs, _: &mut Sampler) {
        needs.texts.push("  ".into());
    }
}

impl fmt::Display for Squeeze {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tidy_spaces()")
    }
}
