//! Why a result matched: a parameter that the query names, or a passage with the query's words marked.

use std::ops::Range;

use itertools::Itertools;
use serde::Serialize;

use crate::find::{
    score::ranking::Ranking,
    text::{
        vocabulary::Word,
        words::{is_unspaced, split},
    },
};

/// A passage of the body is cut to about so many bytes, of which so many come before its first mark.
const PASSAGE_BYTES: usize = 180;
const LEAD_BYTES: usize = 50;
/// A word is not worth marking if it tells less than this share of what the query's rarest does.
const LEAST_MARKED: f32 = 0.3;
/// A word and its stem begin with the same so many characters.
const SHARED_START: usize = 2;

/// A stretch of a snippet.
///
/// ```
/// # use showtell::find::{Entry, Pack, Request};
/// # let pack = Pack::build(vec![
/// #     Entry::new("os", "mkdir", "mkdir(path)").with_summary("Create a directory."),
/// #     Entry::new("os", "unlink", "unlink(path)").with_summary("Remove a file."),
/// # ])?;
/// let reply = pack.find(&Request::new("directories"))?;
/// let mut markdown = String::new();
/// for span in &reply.results[0].snippet {
///     markdown += &if span.marked { format!("**{}**", span.text) } else { span.text.clone() };
/// }
/// assert_eq!(markdown, "Create a **directory**.");
/// # Ok::<(), showtell::find::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Span {
    /// This stretch of the snippet.
    pub text: String,
    /// Whether it is one of the query's words.
    pub marked: bool,
}

/// Where a word of the query stands in a text.
type Mark = (Range<usize>, Word);

/// Finds a query's words in texts.
pub struct Marker<'r> {
    ranking: &'r Ranking<'r>,
    /// Each with the start of its stem, which spares stemming most of a text.
    words: Vec<(Word, String)>,
}

/// Lines, and the sentences within them.
fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split_inclusive(". ")).map(str::trim)
}

/// The words of a long sentence around its first mark, with an ellipsis where it is cut.
fn shortened(sentence: &str, first_mark: usize) -> String {
    if sentence.len() <= PASSAGE_BYTES {
        return sentence.into();
    }
    let earliest = sentence.floor_char_boundary(first_mark.saturating_sub(LEAD_BYTES));
    let start = match sentence[earliest..first_mark].find(' ') {
        Some(space) if earliest > 0 => earliest + space + 1,
        _ => earliest,
    };
    let latest = sentence.floor_char_boundary(start + PASSAGE_BYTES);
    let end = match sentence[first_mark..latest].rfind(' ') {
        Some(space) if latest < sentence.len() => first_mark + space,
        _ => latest,
    };
    let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
    format!("{}{}{}", ellipsis(start > 0), &sentence[start..end], ellipsis(end < sentence.len()))
}

impl<'r> Marker<'r> {
    pub fn new(ranking: &'r Ranking<'r>) -> Self {
        let information = |word: &Word| ranking.information(*word);
        let rarest = ranking.terms.iter().map(information).fold(0.0, f32::max);
        let telling =
            ranking.terms.iter().filter(|word| information(word) >= LEAST_MARKED * rarest);
        let stems = &ranking.pack.index.vocabulary.stems;
        let start = |&word: &Word| (word, stems[word].chars().take(SHARED_START).collect());
        Self { ranking, words: telling.map(start).collect() }
    }

    fn may_match(&self, word: &str) -> bool {
        let begins_with = |start: &str| {
            word.chars().flat_map(char::to_lowercase).take(start.chars().count()).eq(start.chars())
        };
        is_unspaced(word) || self.words.iter().any(|(_, start)| begins_with(start))
    }

    fn marks(&self, text: &str) -> Vec<Mark> {
        let mut marks = Vec::new();
        for word in split(text).filter(|word| self.may_match(word)) {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            let read = self.ranking.pack.index.vocabulary.read(word).words.into_iter();
            let wanted = read.filter(|read| self.words.iter().any(|(own, _)| own == read));
            marks.extend(wanted.map(|own| (start..start + word.len(), own)));
        }
        marks
    }

    /// What the marked words tell, apart from those of `shown`.
    fn worth(&self, marks: &[Mark], shown: &[Mark]) -> f32 {
        let words = marks.iter().map(|mark| mark.1).unique();
        let new = words.filter(|word| shown.iter().all(|mark| mark.1 != *word));
        new.map(|word| self.ranking.information(word)).sum()
    }

    fn spans(&self, text: &str) -> Vec<Span> {
        let marks = self.marks(text).into_iter().map(|mark| mark.0).dedup();
        let bounds = marks.flat_map(|mark| [mark.start, mark.end]);
        let stretches = [0].into_iter().chain(bounds).chain([text.len()]).tuple_windows();
        let span = |((start, end), marked): ((usize, usize), bool)| {
            (start < end).then(|| Span { text: text[start..end].into(), marked })
        };
        stretches.zip([false, true].into_iter().cycle()).filter_map(span).collect()
    }

    /// The rarest parameter whose words are all the query's, and not just those of the call's name.
    pub fn parameter(&self, signature: &str) -> Option<String> {
        let (name, list) = signature.split_once('(')?;
        let named = self.marks(name);
        let parameters = list.split(',').filter_map(|parameter| {
            let mut names = parameter.split(|c: char| !c.is_alphanumeric() && c != '_');
            names.find(|name| !name.is_empty())
        });
        let (mut best, mut most) = (None, 0.0);
        for parameter in parameters {
            let marks = self.marks(parameter);
            let is_whole =
                marks.iter().map(|mark| &mark.0).dedup().count() == split(parameter).count();
            let worth = self.worth(&marks, &named);
            if is_whole && worth > most {
                (best, most) = (Some(parameter), worth);
            }
        }
        best.map(String::from)
    }

    /// The sentence of the body that best shows what the name and the summary do not. Failing that,
    /// the summary if it has a word to mark.
    pub fn snippet(&self, name: &str, summary: &str, body: &str) -> Vec<Span> {
        let in_summary = self.marks(summary);
        let shown = [self.marks(name), in_summary.clone()].concat();
        let (mut best, mut most) = (None, 0.0);
        let is_all_shown =
            self.words.iter().all(|(own, _)| shown.iter().any(|mark| mark.1 == *own));
        for sentence in sentences(body).filter(|_| !is_all_shown) {
            let marks = self.marks(sentence);
            let new = self.worth(&marks, &shown);
            let worth = new + self.worth(&marks, &[]);
            if new > 0.0 && worth > most {
                let first = marks.iter().find(|mark| self.worth(&[(*mark).clone()], &shown) > 0.0);
                (best, most) = (first.map(|mark| shortened(sentence, mark.0.start)), worth);
            }
        }
        match best {
            Some(passage) => self.spans(&passage),
            None if in_summary.is_empty() => Vec::new(),
            None => self.spans(summary),
        }
    }
}
