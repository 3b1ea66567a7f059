//! Title case as an editor sets it: `Don't`, `2nd` and `McCoy`, and small words in lower case
//! unless they come first or last.

use super::{prelude::*, to_case::ToCase};
use crate::fill::language::spelled_out;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Headline {
    pub small_words: Vec<String>,
}

/// Those of English titles, and the particles of names.
const SMALL_WORDS: [&str; 2] =
    ["a an and as at but by for in nor of on or the to", "da de del der di du la le van von"];
const CONTRACTIONS: [&str; 7] = ["s", "t", "d", "m", "re", "ll", "ve"];
const ORDINALS: [&str; 4] = ["st", "nd", "rd", "th"];
/// Stands after `Mc`, so that the next letter starts a word.
const BREAK: &str = "␂";

fn capitalised(word: &str) -> String {
    ToCase::Sentence.apply(word).unwrap_or_default().into_owned()
}

fn is_usual(word: &str) -> bool {
    SMALL_WORDS.iter().flat_map(|list| list.split(' ')).contains(&word)
}

impl Operator for Headline {
    fn recipe(&self) -> Vec<Edit> {
        let mut recipe = vec![
            Edit::rewrite(r"(^|[ \-])([Mm][Cc])", &format!("$1$2{BREAK}")),
            Edit::step(ToCase::Proper),
            Edit::replace(BREAK, ""),
        ];
        let ending = |before: &str, ending: &str| {
            Edit::rewrite(format!(r"({before}){}\b", capitalised(ending)), &format!("$1{ending}"))
        };
        recipe.extend(CONTRACTIONS.map(|contraction| ending("[A-Za-z]['’]", contraction)));
        recipe.extend(ORDINALS.map(|ordinal| ending("[0-9]", ordinal)));
        let small = |word: &String| {
            Edit::replace(&format!(" {} ", capitalised(word)), &format!(" {word} "))
        };
        recipe.extend(self.small_words.iter().map(small));
        recipe
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("headline_case", |text| {
            let words = if text.has("except") { text.string()? } else { String::new() };
            Some(Self { small_words: words.split_whitespace().map(String::from).collect() })
        })
    }

    fn features(&self) -> Features {
        let unusual = self.small_words.iter().filter(|word| !is_usual(word));
        unusual
            .map(|word| spelled_out(word))
            .sum::<Features>()
            .with(F::HeadlineCase, true)
            .with(F::KeepsSmallWords, !self.small_words.is_empty())
    }

    fn tokens(&self) -> Vec<String> {
        vec!["Headline".into()]
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let is_recased = |(value, output): (&str, &str)| {
            value.trim().to_lowercase() == output.to_lowercase()
                && output.contains(char::is_lowercase)
                && !output.starts_with(char::is_lowercase)
        };
        if !site.pairs().all(is_recased)
            || site.pairs().all(|(value, output)| value.trim() == output)
        {
            return;
        }
        let words = || {
            site.pairs().flat_map(|(_, output)| {
                output.split(' ').skip(1).tuple_windows().map(|(word, _)| word)
            })
        };
        let shown = words().filter(|word| word.starts_with(char::is_lowercase)).collect_vec();
        // A list is taken whole if the examples show one of its words, less those that they capitalise.
        let lists =
            SMALL_WORDS.iter().filter(|list| list.split(' ').any(|word| shown.contains(&word)));
        let usual = lists
            .flat_map(|list| list.split(' '))
            .filter(|word| !words().any(|own| own == capitalised(word)));
        let small_words =
            usual.chain(shown.iter().copied()).sorted().dedup().map(String::from).collect();
        proposals.push(Self { small_words }.into());
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let count = sampler.range(0..4);
        Self {
            small_words: ["of", "the", "and"].into_iter().take(count).map(String::from).collect(),
        }
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        needs
            .texts
            .push(sampler.choose(&["end of the line", "MCCOY'S 2ND", "tom and o'neil"]).into());
    }
}

impl fmt::Display for Headline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.small_words.is_empty() {
            true => write!(f, "headline_case()"),
            false => write!(f, "headline_case(except {:?})", self.small_words.join(" ")),
        }
    }
}
