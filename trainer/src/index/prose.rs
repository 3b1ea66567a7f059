//! From the markup of documentation to plain text.

mod docstring;
mod markdown;

use itertools::Itertools;
use regex::Regex;

/// A longer summary is cut after a sentence.
const MAX_CHARS: usize = 400;
/// After the summary, so many paragraphs are learned from.
const PARAGRAPHS: usize = 2;
/// An example has so many lines, of which so many may come before the one that uses its call.
const EXAMPLE_LINES: usize = 5;
const LEADING_LINES: usize = 2;
const EXAMPLE_WIDTH: usize = 120;

#[derive(Clone, Default)]
pub struct Doc {
    pub summary: String,
    /// More text, only to be learned from.
    pub phrases: Vec<String>,
    /// All but the summary, a paragraph or a line of code each.
    pub body: Vec<String>,
    /// Its blocks of code.
    pub code: Vec<String>,
    /// The words that say it is deprecated.
    pub deprecation: Option<String>,
}

pub fn one_line(text: &str) -> String {
    text.split_whitespace().join(" ")
}

fn tidy(text: &str) -> String {
    let line = one_line(text);
    let Some((limit, _)) = line.char_indices().nth(MAX_CHARS) else { return line };
    let start = &line[..limit];
    match start.rfind(". ") {
        Some(end) => start[..=end].into(),
        None => format!("{}…", start.rsplit_once(' ').map_or(start, |(words, _)| words)),
    }
}

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is constant")
}

impl Doc {
    /// `leading` are the paragraphs before its first section, and `all` has those too.
    pub fn new(leading: impl Iterator<Item = String>, all: Vec<String>, code: Vec<String>) -> Self {
        let mut leading = leading.map(|text| tidy(&text)).filter(|text| !text.is_empty());
        let summary = leading.next().unwrap_or_default();
        let mut body =
            all.iter().map(|text| one_line(text)).filter(|text| *text != summary).collect_vec();
        let statements = code.iter().flat_map(|block| statements(block)).map(one_line);
        body.extend(statements);
        body.retain(|text| text.contains(char::is_alphabetic));
        let is_deprecated = summary.trim_start_matches(['[', '(', '*']).starts_with("Deprecated");
        let deprecation = is_deprecated.then(|| summary.clone());
        Self { phrases: leading.take(PARAGRAPHS).collect(), summary, body, code, deprecation }
    }

    /// A few lines around the first use of this name; failing that, the start of the first block.
    pub fn example(&self, name: &str) -> String {
        let uses =
            |line: &str| line.contains(&format!("{name}(")) || line.contains(&format!(".{name}"));
        let using = self.code.iter().find_map(|block| Some((block, block.lines().position(uses)?)));
        let Some((block, line)) = using.or(self.code.first().map(|block| (block, 0))) else {
            return String::new();
        };
        let lines = block.lines().collect_vec();
        // It starts with a statement, and not in the midst of one or of its output.
        let is_start = |&at: &usize| match is_session(block) {
            true => lines[at].starts_with(">>>"),
            false => lines[at].starts_with(char::is_alphabetic),
        };
        let start = (line.saturating_sub(LEADING_LINES)..line).find(is_start).unwrap_or(line);
        let shown = lines[start..].iter().take(EXAMPLE_LINES);
        shown
            .map(|line| String::from_iter(line.chars().take(EXAMPLE_WIDTH)))
            .join("\n")
            .trim_end()
            .into()
    }
}

fn is_session(block: &str) -> bool {
    block.starts_with(">>>")
}

/// The lines of a block of code. Of a session with the interpreter, only those that were typed.
fn statements(block: &str) -> impl Iterator<Item = &str> {
    block.lines().filter_map(move |line| match is_session(block) {
        true => line.strip_prefix(">>>").or(line.strip_prefix("...")),
        false => Some(line),
    })
}

/// Without the indentation that all its lines share.
pub fn dedent(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = text.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    text.lines()
        .map(|line| line.get(shared..).unwrap_or_default())
        .join("\n")
        .trim_matches('\n')
        .into()
}

/// Whether a note of deprecation is about one parameter or habit of a call, and not about the call.
pub fn deprecates_a_part(note: &str) -> bool {
    const PARTS: [&str; 9] = [
        "parameter",
        "argument",
        "keyword",
        "passing",
        "option",
        "support for",
        "behavio",
        "calling",
        "omit",
    ];
    let note = note.to_lowercase();
    PARTS.iter().any(|part| note.contains(part))
}
