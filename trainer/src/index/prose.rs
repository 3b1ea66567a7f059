//! From the markup of documentation to plain text.

use std::sync::LazyLock;

use itertools::Itertools;
use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

/// A longer paragraph is cut after a sentence.
const MAX_CHARS: usize = 400;
/// After the summary, so many paragraphs are learned from.
const PARAGRAPHS: usize = 2;

#[derive(Clone, Default)]
pub struct Doc {
    pub summary: String,
    /// More text, only to be learned from.
    pub phrases: Vec<String>,
}

fn tidy(text: &str) -> String {
    let line = text.split_whitespace().join(" ");
    let Some((limit, _)) = line.char_indices().nth(MAX_CHARS) else { return line };
    let start = &line[..limit];
    match start.rfind(". ") {
        Some(end) => start[..=end].into(),
        None => format!("{}…", start.rsplit_once(' ').map_or(start, |(words, _)| words)),
    }
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is constant")
}

/// reStructuredText's inline markup, and the Markdown that docstrings mix in.
fn unmarked(text: &str) -> String {
    static RULES: LazyLock<[(Regex, &str); 9]> = LazyLock::new(|| {
        [
            (r"`([^`<]+?)\s+<[^`>]+>`(?:__?)?", "`$1`"),
            (r"(?::[\w.+-]+)+:`~(?:\w+\.)*([^`]+)`", "$1"),
            (r"(?::[\w.+-]+)+:`[.!]?([^`]+)`", "$1"),
            (r"`+([^`]+)`+(?:__?\b)?", "$1"),
            (r"\s*\[\w+\]_", ""),
            (r"\B\[([^\]]+)\](?:\([^)\s]+\)|\[[\w.]*\])", "$1"),
            (r"\B\*\*?(\w(?:[^*]*[^*\s])?)\*\*?\B", "$1"),
            (r"\\([*_`|])", "$1"),
            (r"::$", "."),
        ]
        .map(|(pattern, plain)| (regex(pattern), plain))
    });
    RULES.iter().fold(text.into(), |text, (rule, plain)| rule.replace_all(&text, *plain).into())
}

impl Doc {
    fn of(paragraphs: impl Iterator<Item = String>) -> Self {
        let mut all = paragraphs.map(|text| tidy(&text)).filter(|text| !text.is_empty());
        Self { summary: all.next().unwrap_or_default(), phrases: all.take(PARAGRAPHS).collect() }
    }

    /// The paragraphs before the first section, with links reduced to their labels.
    pub fn markdown(text: &str) -> Self {
        static TAG: LazyLock<Regex> = LazyLock::new(|| regex("<[^>]*>"));
        // Rustdoc's links name an item, and are defined nowhere.
        let link =
            |link: BrokenLink| link.reference.starts_with('`').then(|| ("".into(), "".into()));
        let (mut paragraphs, mut open, mut depth) = (Vec::new(), None::<String>, 0);
        for event in Parser::new_with_broken_link_callback(text, Options::ENABLE_TABLES, Some(link))
        {
            match event {
                Event::Start(Tag::Heading { .. }) if !paragraphs.is_empty() => break,
                Event::Start(Tag::BlockQuote(_) | Tag::List(_)) => depth += 1,
                Event::End(TagEnd::BlockQuote(_) | TagEnd::List(_)) => depth -= 1,
                Event::Start(Tag::Paragraph | Tag::HtmlBlock) if depth == 0 => {
                    open = Some(String::new())
                }
                Event::End(TagEnd::Paragraph | TagEnd::HtmlBlock) => paragraphs.extend(open.take()),
                Event::Text(own) | Event::Code(own) => {
                    open.iter_mut().for_each(|text| *text += &own)
                }
                // `Vec<T>` outside backticks is no tag.
                Event::InlineHtml(own) if own[1..].starts_with(char::is_uppercase) => {
                    open.iter_mut().for_each(|text| *text += &own)
                }
                Event::Html(own) => {
                    open.iter_mut().for_each(|text| *text += &TAG.replace_all(&own, ""))
                }
                Event::SoftBreak | Event::HardBreak => {
                    open.iter_mut().for_each(|text| *text += " ")
                }
                _ => {}
            }
        }
        Self::of(paragraphs.into_iter())
    }

    /// A docstring in Sphinx's, NumPy's or Google's style, up to its first section or example.
    pub fn docstring(text: &str) -> Self {
        static SIGNATURE: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"\A(?:\s*(?:async )?[\w.]+\((?:[^()]|\([^()]*\))*\)[ \t]*(?:-+>.*)?(?:\r?\n|\z))+",
            )
        });
        static SECTION: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?m)^[ \t]*(?:>>>|```|:\w+(?: [^:`\n]+)?:(?:\s|$)|@(?:param|return)|(?:Args|Arguments|Attributes|Examples?|Keyword Args|Notes?|Parameters|Raises|Returns|Usage|Yields)::?\s*$|\S.*\n[ \t]*[-=~]{3,}\s*$)",
            )
        });
        static RETURNS: LazyLock<Regex> =
            LazyLock::new(|| regex(r"(?m)^\s*(?::returns?:|Returns:)\s*(.+)"));
        let text = SIGNATURE.replace(text, "");
        let prose = &text[..SECTION.find(&text).map_or(text.len(), |section| section.start())];
        let blocks = prose.lines().map(str::trim).chunk_by(|line| line.is_empty());
        let paragraphs = blocks.into_iter().map(|(_, mut lines)| lines.join(" "));
        let returned = RETURNS.captures(&text).map(|found| found[1].to_owned());
        Self::of(
            paragraphs
                .filter(|text| !text.starts_with(".. "))
                .chain(returned)
                .map(|text| unmarked(&text)),
        )
    }
}
