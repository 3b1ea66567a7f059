//! A label from the words that a text holds, wherever they stand and whatever their letter case.

use std::{cmp::Reverse, collections::BTreeSet};

use super::prelude::*;
use crate::fill::language::{
    mapped_value,
    pattern::{Pattern, class::Class},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Rule {
    pub label: String,
    /// In lower case.
    pub words: Vec<String>,
}

/// The first rule that has one of the text's words gives its label. It fails where none has.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Keywords(pub Vec<Rule>);

const MAX_ADDED_WORDS: usize = 3;
const MAX_LABEL_WORDS: usize = 4;
const MAX_LABELS: usize = 32;
const MAX_COUNTED_CELLS: usize = 300;

type Words = BTreeSet<String>;

fn words(text: &str) -> Words {
    let found = Pattern::Class(Class::Alphanum).matches(text).into_iter().map(|word| &text[word]);
    found.filter(|word| word.contains(char::is_alphabetic)).map(str::to_lowercase).collect()
}

/// Whether a word is the label, starts like it, or is its first and last letter, as `sr` is.
fn resembles(word: &str, label: &str) -> bool {
    const SHARED_START: usize = 4;
    words(label).iter().any(|own| {
        let ends: String = own.chars().take(1).chain(own.chars().next_back()).collect();
        let start = own.get(..SHARED_START).unwrap_or(own);
        word == own || word == ends || start.len() == SHARED_START && word.starts_with(start)
    })
}

/// The examples as sets of words, and the rows that tell how common each word is.
struct Lesson<'a> {
    examples: Vec<(Words, &'a str)>,
    rows: Vec<Words>,
}

impl Lesson<'_> {
    /// Greedy set cover of the label's examples, by words that no example with one of the
    /// `excluded` labels holds.
    fn cover(&self, label: &str, excluded: &[&str]) -> Option<Rule> {
        let is_barred = |word: &String| {
            self.examples.iter().any(|(own, other)| excluded.contains(other) && own.contains(word))
        };
        let mut open = self
            .examples
            .iter()
            .filter(|(_, own)| *own == label)
            .map(|(words, _)| words)
            .collect_vec();
        let mut chosen = Vec::new();
        while !open.is_empty() {
            let merit = |word: &&String| {
                let count = |all: &mut dyn Iterator<Item = &Words>| {
                    all.filter(|words| words.contains(*word)).count()
                };
                (
                    resembles(word, label),
                    count(&mut open.iter().copied()),
                    count(&mut self.rows.iter()),
                    word.len(),
                )
            };
            let best = open
                .iter()
                .copied()
                .flatten()
                .unique()
                .filter(|word| !is_barred(word))
                .max_by_key(merit)?;
            open.retain(|words| !words.contains(best));
            chosen.push(best.clone());
        }
        Some(Rule { label: label.into(), words: chosen })
    }

    /// With the words of the other rows that are like a label, as `senior` is where `sr` was shown.
    fn extended(&self, mut keywords: Keywords) -> Keywords {
        let is_shown = |word: &String| self.examples.iter().any(|(own, _)| own.contains(word));
        for Rule { label, words } in &mut keywords.0 {
            let alike = self
                .rows
                .iter()
                .flatten()
                .unique()
                .filter(|word| resembles(word, label) && !is_shown(word));
            words.extend(alike.take(MAX_ADDED_WORDS).cloned());
        }
        keywords
    }

    /// Rules for all labels but the fallback. A later rule may use words of an earlier one's examples.
    fn rules(&self, labels: &[&str], fallback: Option<&str>) -> Option<Keywords> {
        let (mut left, mut rules) = (labels.to_vec(), Vec::new());
        while left.iter().any(|&label| Some(label) != fallback) {
            let rule = |&label: &&str| {
                let others = left.iter().copied().filter(|&other| other != label).collect_vec();
                let all_others =
                    labels.iter().copied().filter(|&other| other != label).collect_vec();
                self.cover(label, &all_others).or_else(|| self.cover(label, &others))
            };
            let best = left
                .iter()
                .filter(|&&label| Some(label) != fallback)
                .filter_map(rule)
                .min_by_key(|rule| rule.words.len())?;
            left.retain(|&label| label != best.label);
            rules.push(best);
        }
        Some(Keywords(rules))
    }
}

impl Keywords {
    fn find(&self, text: &str) -> Option<(&Rule, &String)> {
        let own = words(text);
        self.0
            .iter()
            .find_map(|rule| Some((rule, rule.words.iter().find(|word| own.contains(*word))?)))
    }
}

impl Operator for Keywords {
    fn apply<'a>(&self, text: &'a str) -> Option<Cow<'a, str>> {
        self.find(text).map(|(rule, _)| rule.label.clone().into())
    }

    fn parse(text: &mut Scanner) -> Option<Self> {
        let word = |text: &mut Scanner| {
            text.quoted("one word", |word| {
                words(word).into_iter().exactly_one().ok().filter(|own| *own == word.to_lowercase())
            })
        };
        let rule = |text: &mut Scanner| {
            let label = text.string()?;
            text.word("if")?;
            Some(Rule { label, words: text.list("or", word)? })
        };
        text.call("label", |text| text.list(",", rule)).map(Self)
    }

    fn features(&self) -> Features {
        let rule = |rule: &Rule| {
            let alike = rule.words.iter().filter(|word| resembles(word, &rule.label)).count();
            let label = if alike > 0 { Features::none() } else { mapped_value(&rule.label) };
            label.with(F::KeywordLikeLabel, alike > 0).with(F::Keyword, rule.words.len() - alike)
        };
        self.0.iter().map(rule).sum::<Features>().with(F::Labels, true)
    }

    fn tokens(&self) -> Vec<String> {
        vec!["Keywords".into()]
    }

    fn choice(&self, text: &str) -> Option<Choice> {
        let (rule, word) = self.find(text)?;
        Some(if resembles(word, &rule.label) { Choice::entry(word) } else { Choice::keyword(word) })
    }

    fn propose(site: &Site, proposals: &mut Vec<Proposal>) {
        let Some(column) = site.column else { return };
        let labels = site.pairs().map(|(_, label)| label).unique().collect_vec();
        let is_copied = |(value, label): (&str, &str)| value.contains(label);
        if !(2..=MAX_LABELS).contains(&labels.len()) || site.pairs().all(is_copied) {
            return;
        }
        let examples = site.pairs().map(|(value, label)| (words(value), label)).collect_vec();
        let is_named = |(own, label): &(Words, &str)| {
            words(label).len() <= 2 && own.iter().any(|word| resembles(word, label))
        };
        let is_telling = labels.len() < examples.len()
            || examples.iter().any(is_named)
                && !site.pairs().all(|(value, label)| {
                    words(label).iter().all(|word| value.to_lowercase().contains(word))
                });
        let is_label = |label: &&str| words(label).len() <= MAX_LABEL_WORDS;
        if !is_telling
            || !labels.iter().all(is_label)
            || examples.iter().all(|(own, _)| own.len() < 2)
        {
            return;
        }
        let rows = column.cells.iter().take(MAX_COUNTED_CELLS).map(|cell| words(cell)).collect();
        let lesson = Lesson { examples, rows };
        // The label that is hardest to tell by its words is likeliest to stand for all the rest.
        let hardness = |label: &&&str| {
            let others = labels.iter().copied().filter(|other| other != *label).collect_vec();
            let unlike =
                |rule: Rule| rule.words.iter().filter(|word| !resembles(word, label)).count();
            Reverse(lesson.cover(label, &others).map_or(usize::MAX, unlike))
        };
        let fallbacks =
            labels.iter().sorted_by_cached_key(hardness).take(2).map(|&label| Some(label));
        let learned =
            fallbacks.chain([None]).filter_map(|fallback| lesson.rules(&labels, fallback));
        proposals.extend(learned.map(|keywords| lesson.extended(keywords).into()));
    }

    fn sample(sampler: &mut Sampler) -> Self {
        let rule = |_| Rule {
            label: sampler.word().to_uppercase(),
            words: vec![sampler.word(), sampler.word()],
        };
        Self((0..2).map(rule).collect())
    }

    fn needs(&self, needs: &mut Needs, sampler: &mut Sampler) {
        let words = self.0.iter().flat_map(|rule| &rule.words).collect_vec();
        needs.texts.push(format!("{} {}", sampler.word(), sampler.choose(&words)));
    }
}

impl fmt::Display for Keywords {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rule =
            |rule: &Rule| format!("{:?} if {:?}", rule.label, rule.words.iter().format(" or "));
        write!(f, "label({})", self.0.iter().map(rule).format(", "))
    }
}
