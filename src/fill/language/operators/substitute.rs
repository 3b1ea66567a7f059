//! Replaces every match of a regular expression. People write these; a few common ones are found.

use super::prelude::*;
use crate::fill::language::regex::Regex;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Substitute {
    pub regex: Regex,
    /// `$1` to `$9` stand for the groups.
    pub replacement: String,
}

/// Each with a character that a text must hold for it to match: remarks in brackets, space between
/// tags, and line breaks.
const COMMON: [(char, &str, &str); 4] = [
    ('(', r" *\([^()]*\)", ""),
    ('[', r" *\[[^\[\]]*\]", ""),
    ('>', r">[ \t\r\n]+<", "><"),
    ('\n', r"[\r\n]+", " "),
];

fn common(&(_, regex, replacement): &(char, &str, &str)) -> Substitute {
    let regex = regex.to_owned().try_into().expect("the common ones are well formed");
    Substitute { regex, replacement: replacement.into() }
}

impl Operator for Substitute {
    fn recipe(&self) -> Vec<Edit> {
        vec![Edit::rewrite(self.regex.source(), &self.replacement)]
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        let removal = text
            .call("remove", Regex::parse)
            .map(|regex| Self { regex, replacement: String::new() });
        removal.or_else(|| {
            text.call("replace", |text| {
                let regex = Regex::parse(text)?;
                text.word(",")?;
                Some(Self { regex, replacement: text.string()? })
            })
        })
    }

    fn features(&self) -> Features {
        Features::of(F::ReplacesPattern)
    }

    fn tokens(&self) -> Vec<String> {
        vec!["Substitute".into()]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let may_match = |own: &&(char, _, _)| {
            site.column.is_some() && site.pairs().any(|(value, _)| value.contains(own.0))
        };
        proposals.extend(COMMON.iter().filter(may_match).map(|own| common(own).into()));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        common(&sampler.choose(&COMMON[..3]))
    }

    fn needs(&self, needs: &mut Needs, _: &mut Sampler) {
        needs.texts.push("a (b) <c> <d> [e]".into());
    }
}

impl fmt::Display for Substitute {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.replacement.as_str() {
            "" => write!(f, "remove({})", self.regex),
            replacement => write!(f, "replace({}, {replacement:?})", self.regex),
        }
    }
}
