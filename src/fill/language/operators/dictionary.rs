//! Replaces whole words by a mapping, whatever their letter case. Other words stay.

use std::collections::BTreeMap;

use super::{lookup, prelude::*};
use crate::fill::language::{
    pattern::{Pattern, class::Class},
    spelled_out,
};

/// A key is a run of letters and digits in lower case. It may end in a dot, which then goes too.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Dictionary(pub BTreeMap<String, String>);

/// The words of postal addresses, with their usual short forms.
#[rustfmt::skip]
const POSTAL: [(&str, &str); 18] = [
    ("Street", "St"), ("Avenue", "Ave"), ("Road", "Rd"), ("Boulevard", "Blvd"), ("Drive", "Dr"),
    ("Lane", "Ln"), ("Court", "Ct"), ("Place", "Pl"), ("Square", "Sq"), ("Highway", "Hwy"),
    ("Parkway", "Pkwy"), ("Terrace", "Ter"), ("Apartment", "Apt"), ("Suite", "Ste"),
    ("North", "N"), ("South", "S"), ("East", "E"), ("West", "W"),
];

/// The words of a text, each with the dot that follows it.
fn dotted_words(text: &str) -> Vec<Range<usize>> {
    let words = Pattern::Class(Class::Alphanum).matches(text).into_iter();
    words
        .map(|word| word.start..word.end + usize::from(text[word.end..].starts_with('.')))
        .collect()
}

impl Dictionary {
    /// The places in `text` that the mapping has, with what it gives for each.
    fn found<'s>(&'s self, text: &str) -> Vec<(Range<usize>, &'s String)> {
        let entry = |word: Range<usize>| {
            let bare = word.start..word.start + text[word.clone()].trim_end_matches('.').len();
            [word, bare]
                .into_iter()
                .find_map(|key| Some((key.clone(), self.0.get(&text[key].to_lowercase())?)))
        };
        dotted_words(text).into_iter().filter_map(entry).collect()
    }

    /// Lines up each value's words with its output's. Most of them must stay as they are.
    fn learn(site: &Site) -> Option<Self> {
        let (mut mapping, mut kept) = (BTreeMap::new(), 0);
        for (value, output) in site.pairs() {
            let (ours, theirs) = (dotted_words(value), dotted_words(output));
            if ours.len() != theirs.len() {
                return None;
            }
            for (from, to) in ours.into_iter().zip(theirs).map(|(a, b)| (&value[a], &output[b])) {
                if from.to_lowercase() == to.to_lowercase() {
                    kept += 1;
                } else if from.contains(char::is_alphabetic) {
                    mapping.insert(from.to_lowercase(), to.to_owned());
                }
            }
        }
        (!mapping.is_empty() && kept >= mapping.len()).then_some(Self(mapping))
    }

    /// With the other postal words, if it shortens or spells out one of them.
    fn completed(&self) -> Option<Self> {
        let forms = POSTAL.iter().cartesian_product(["", "."]);
        let shortening = |dot: &str| {
            POSTAL.map(|(long, short)| (long.to_lowercase(), format!("{short}{dot}"))).to_vec()
        };
        let lengthening =
            forms.map(|((long, short), dot)| (short.to_lowercase() + dot, (*long).to_owned()));
        let is_shown = |mapping: &Vec<(String, String)>| {
            mapping.iter().any(|(key, value)| self.0.get(key) == Some(value))
        };
        let mapping =
            [shortening(""), shortening("."), lengthening.collect()].into_iter().find(is_shown)?;
        // Points of the compass are initials too, so they come only if an example has one.
        let is_point = |key: &str, value: &str| {
            key.trim_end_matches('.').len().min(value.trim_end_matches('.').len()) == 1
        };
        let has_points = self.0.iter().any(|(key, value)| is_point(key, value));
        let entries =
            mapping.into_iter().filter(|(key, value)| has_points || !is_point(key, value));
        Some(Self(entries.chain(self.0.clone()).collect()))
    }
}

fn is_postal(key: &str, value: &str) -> bool {
    let [key, value] = [key, value].map(|word| word.trim_end_matches('.'));
    let is_pair = |from: &str, to: &str| from.eq_ignore_ascii_case(key) && to == value;
    POSTAL.iter().any(|(long, short)| is_pair(long, short) || is_pair(short, long))
}

impl Operator for Dictionary {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let (mut changed, mut end) = (String::new(), 0);
        for (word, value) in self.found(text) {
            changed.extend([&text[end..word.start], value]);
            end = word.end;
        }
        Some((changed + &text[end..]).into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        text.call("replace_words", lookup::entries).map(Self)
    }

    fn features(&self) -> Features {
        let own = self.0.iter().filter(|(key, value)| !is_postal(key, value));
        own.map(|(_, value)| spelled_out(value).with(F::DictionaryEntry, true))
            .sum::<Features>()
            .with(F::Dictionary, true)
    }

    fn tokens(&self) -> Vec<String> {
        vec!["Dictionary".into()]
    }

    fn choice(&self, text: &str) -> Option<Choice> {
        let own = |(word, value): &(Range<usize>, &String)| !is_postal(&text[word.clone()], value);
        let found = self.found(text);
        match found.iter().find(|entry| own(entry)) {
            Some((_, value)) => Some(Choice::entry(value)),
            None => found.is_empty().then_some(Choice::NoEntry),
        }
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        if let Some(learned) = site.column.and_then(|_| Self::learn(site)) {
            proposals.extend(learned.completed().map(Proposal::from));
            let postal = learned.0.iter().filter(|(key, value)| is_postal(key, value)).count();
            proposals.push(Proposal::from(learned).with(F::DictionaryEntry, postal));
        }
    }

    fn sample(sampler: &mut Sampler) -> Self {
        Self((0..2).map(|_| (sampler.word(), sampler.word().to_uppercase())).collect())
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        needs.texts.push(format!(
            "{} {}",
            sampler.word(),
            sampler.choose(&self.0.keys().collect_vec())
        ));
    }
}

impl fmt::Display for Dictionary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "replace_words({})", lookup::describe(&self.0))
    }
}
