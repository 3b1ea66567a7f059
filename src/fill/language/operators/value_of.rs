//! The value of a key in a query string, a JSON object or a list of `key=value`, wherever it stands.

use super::prelude::*;
use crate::fill::language::regex::escape;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ValueOf {
    pub key: String,
    /// The characters that end a value which is not in quotes.
    pub until: String,
}

/// What ends a value in a query string, in JSON, and in other lists.
const ENDS: [&str; 6] = ["&#", ",}]", ";", "|", " >", "\n"];
const MAX_KEYS: usize = 3;

fn is_in_key(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '-' | '.')
}

/// The keys of `text`, each with all that follows its `=` or `:`.
fn keys(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices(['=', ':']).filter_map(|(at, _)| {
        let before = text[..at].trim_end_matches([' ', '"', '\'']);
        let key = &before[before.trim_end_matches(is_in_key).len()..];
        let rest = text[at + 1..].trim_start_matches([' ', '"', '\'']);
        (key.starts_with(char::is_alphabetic) && !rest.starts_with("//")).then_some((key, rest))
    })
}

impl Operator for ValueOf {
    fn recipe(&self) -> Vec<Edit> {
        let (key, ends) = (escape(&self.key), escape(&self.until).replace('-', r"\-"));
        let name = format!(r#"(?:^|[^A-Za-z0-9_.\-]){key}["']? *[=:] *"#);
        let value = format!(r#""(?:[^"\\]|\\.)*"|'[^']*'|[^{ends}]*"#);
        vec![
            Edit::capture(format!("{name}({value})")),
            Edit::capture(r#"(?s)^["']?(.*?)(?:["']| *)\z"#),
        ]
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("value_of", |text| {
            let key = text.string()?;
            text.word(", up to any of")?;
            let until = text
                .quoted("at least one character", |ends| (!ends.is_empty()).then(|| ends.into()))?;
            Some(Self { key, until })
        })
    }

    fn features(&self) -> Features {
        Features::of(F::TakesValueOfKey)
    }

    fn tokens(&self) -> Vec<String> {
        vec!["ValueOf".into()]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let Some(column) = site.column else { return };
        let (lead, output) = (site.lead(), site.lead_output().to_lowercase());
        let is_wanted = |&(_, rest): &(&str, &str)| {
            let first = rest.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty());
            first.is_some_and(|word| {
                output.contains(&word.to_lowercase())
                    || site.inner && word.starts_with(|c: char| c.is_ascii_digit())
            })
        };
        // A lone label is no list, and the other operators find what follows it.
        let texts = || site.pairs().map(|(text, _)| text).chain(column.sample.iter().copied());
        if !texts().any(|text| keys(text).nth(1).is_some()) {
            return;
        }
        let ends = ENDS.iter().filter(|ends| texts().any(|text| text.contains(&ends[..1])));
        for (key, _) in keys(lead).filter(is_wanted).take(MAX_KEYS) {
            proposals.extend(
                ends.clone().map(|&until| Self { key: key.into(), until: until.into() }.into()),
            );
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        Self { key: sampler.word(), until: sampler.choose(&ENDS[..4]).into() }
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        let quote = sampler.choose(&["", "\""]);
        let mut pairs = [self.key.clone(), sampler.word()]
            .map(|key| format!("{key}={quote}{}{quote}", sampler.word()));
        sampler.shuffle(&mut pairs);
        needs.texts.push(pairs.join(&self.until[..1]));
    }
}

impl fmt::Display for ValueOf {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "value_of({:?}, up to any of {:?})", self.key, self.until)
    }
}
