//! The prose of a JSDoc comment.

use itertools::Itertools;

use crate::index::prose::{Doc, dedent};

impl Doc {
    /// Reads what stands between `/**` and `*/`.
    pub fn jsdoc(comment: &str) -> Self {
        let mut lines = comment.lines().map(|line| {
            let line = line.trim().strip_prefix('*').unwrap_or(line);
            line.strip_prefix(' ').unwrap_or(line).trim_end()
        });
        let text = format!(" {}", lines.join("\n")).replace("\n@", "\n @");
        // A tag's `@` follows a space; that of `{@link}` or of an address does not.
        let mut blocks = text.split(" @");
        let description = |text: &str| Self {
            phrases: Vec::new(),
            ..Self::markdown(&without_inline_tags(text.trim()))
        };
        let mut doc = description(blocks.next().unwrap_or(""));
        for block in blocks {
            match first_word(block) {
                ("param", rest) => {
                    let (name, text) = first_word(untyped(rest));
                    doc.phrases.push(prose(text));
                    doc.body.push(format!("{}: {}", name.trim_matches(['[', ']']), prose(text)));
                }
                ("returns" | "return", rest) => {
                    doc.phrases.push(prose(untyped(rest)));
                    doc.body.push(prose(untyped(rest)));
                }
                ("summary" | "description", rest) if doc.summary.is_empty() => {
                    doc.summary = prose(rest)
                }
                ("example", rest) => {
                    let code = dedent(
                        &rest.lines().filter(|line| !line.trim().starts_with("```")).join("\n"),
                    );
                    doc.body.extend(code.lines().map(|line| line.trim().to_owned()));
                    doc.code.push(code);
                }
                ("see", rest) => doc.body.push(prose(rest)),
                ("deprecated", rest) => doc.deprecation = Some(prose(rest)),
                _ => {}
            }
        }
        doc.body.retain(|line| !line.is_empty());
        doc.phrases.retain(|phrase| !phrase.is_empty());
        doc
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// Drops a leading `{type}`.
fn untyped(text: &str) -> &str {
    let text = text.trim_start();
    if text.starts_with('{') && !text.starts_with("{@") {
        return text.split_once("} ").map_or("", |(_, rest)| rest);
    }
    text
}

/// The first paragraph on one line, with links reduced to their labels.
fn prose(text: &str) -> String {
    Doc::markdown(&without_inline_tags(text.trim().trim_start_matches("- "))).summary
}

/// `{@link target}` gives its target, and `{@link target label}` its label.
fn without_inline_tags(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, rest)) = text.split_once("{@")
        && let Some((tag, after)) = rest.split_once('}')
    {
        let body = first_word(tag).1;
        plain.push_str(before);
        plain.push_str(
            body.split_once(['|', ' ']).map_or(body, |(_, label)| label).trim_matches(['|', ' ']),
        );
        text = after;
    }
    plain + text
}
