//! The text of a comment in Markdown.

use std::sync::LazyLock;

use itertools::Itertools;
use pulldown_cmark::{BrokenLink, Event, Options, Parser, Tag, TagEnd};
use regex::Regex;

use super::{Doc, regex};

static TAG: LazyLock<Regex> = LazyLock::new(|| regex("<[^>]*>"));

#[derive(Default)]
struct Blocks {
    /// The block that is being read.
    text: String,
    /// How many lists and quotations it stands in.
    depth: usize,
    is_past_heading: bool,
    leading: Vec<String>,
    all: Vec<String>,
    code: Vec<String>,
}

impl Blocks {
    fn end(&mut self, is_paragraph: bool) {
        let text = std::mem::take(&mut self.text);
        if is_paragraph && self.depth == 0 && !self.is_past_heading {
            self.leading.push(text.clone());
        }
        self.all.push(text);
    }

    fn read(&mut self, event: Event) {
        match event {
            Event::Start(Tag::Heading { .. }) => self.is_past_heading = !self.leading.is_empty(),
            Event::Start(Tag::BlockQuote(_) | Tag::List(_)) => {
                self.end(false);
                self.depth += 1;
            }
            Event::Start(Tag::CodeBlock(_)) => self.end(false),
            Event::End(TagEnd::BlockQuote(_) | TagEnd::List(_)) => self.depth -= 1,
            Event::End(TagEnd::Paragraph | TagEnd::HtmlBlock) => self.end(true),
            Event::End(
                TagEnd::Heading(_) | TagEnd::Item | TagEnd::TableRow | TagEnd::TableHead,
            ) => self.end(false),
            Event::End(TagEnd::CodeBlock) => {
                // Rustdoc hides these lines.
                let shown =
                    self.text.lines().filter(|line| *line != "#" && !line.starts_with("# "));
                self.code.push({ shown }.join("\n"));
                self.text.clear();
            }
            Event::Text(own) | Event::Code(own) => self.text += &own,
            // `Vec<T>` outside backticks is no tag.
            Event::InlineHtml(own) if own[1..].starts_with(char::is_uppercase) => self.text += &own,
            Event::Html(own) => self.text += &TAG.replace_all(&own, ""),
            Event::SoftBreak | Event::HardBreak | Event::End(TagEnd::TableCell) => {
                self.text.push(' ')
            }
            _ => {}
        }
    }
}

impl Doc {
    /// Links are reduced to their labels.
    pub fn markdown(text: &str) -> Self {
        // Rustdoc's links name an item, and are defined nowhere.
        let link =
            |link: BrokenLink| link.reference.starts_with('`').then(|| ("".into(), "".into()));
        let mut blocks = Blocks::default();
        Parser::new_with_broken_link_callback(text, Options::ENABLE_TABLES, Some(link))
            .for_each(|event| blocks.read(event));
        Self::new(blocks.leading.into_iter(), blocks.all, blocks.code)
    }
}
