//! The text of a docstring in Sphinx's, NumPy's or Google's style.

use std::sync::LazyLock;

use itertools::Itertools;
use regex::Regex;

use super::{Doc, dedent, regex};

/// Compiled code starts its text with its signature, and may close that with `--`.
static SIGNATURE: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"\A(?:\s*(?:(?:async )?[\w.]+\((?:[^()]|\([^()]*\))*\)[ \t]*(?:-+>.*)?|--)(?:\r?\n|\z))+",
    )
});
static SECTION: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?m)^[ \t]*(?:>>>|```|:\w+(?: [^:`\n]+)?:(?:\s|$)|@(?:param|return)|(?:Args|Arguments|Attributes|Examples?|Keyword Args|Notes?|Parameters|Raises|Returns|Usage|Yields)::?\s*$|\S.*\n[ \t]*[-=~]{3,}\s*$)",
    )
});
static RETURNS: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)^\s*(?::returns?:|Returns:)\s*(.+)"));
/// A session with the interpreter, up to an empty line; or a fenced block.
static CODE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?m)^([ \t]*>>>.*(?:\n[ \t]*\S.*)*)|^[ \t]*```.*\n((?s:.*?))```"));
/// A heading with its underline, and the markup that starts a directive or a field.
static FRAME: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"(?m)^.*\n[ \t]*[-=~]{3,}[ \t]*$|^[ \t]*(?:\.\. [\w-]+::|:(?:param|type|returns?|rtype|raises)\b)",
    )
});
static DEPRECATED: LazyLock<Regex> =
    LazyLock::new(|| regex(r"\.\. deprecated::.*(?:\n+[ \t]+\S.*){0,2}"));
/// reStructuredText's inline markup, and the Markdown that docstrings mix in.
static INLINE: LazyLock<[(Regex, &str); 9]> = LazyLock::new(|| {
    [
        (r"`([^`<]+?)\s+<[^`>]+>`(?:__?)?", "`$1`"),
        (r"(?::[\w.+-]+)+:`~(?:\w+\.)*([^`]+)`", "$1"),
        (r"(?::[\w.+-]+)+:`[.!]?([^`]+)`", "$1"),
        (r"`+(?:~(?:\.?\w+)*\.)?([^`]+)`+(?:__?\b)?", "$1"),
        (r"\s*\[\w+\]_", ""),
        (r"\B\[([^\]]+)\](?:\([^)\s]+\)|\[[\w.]*\])", "$1"),
        (r"\B\*\*?(\w(?:[^*]*[^*\s])?)\*\*?\B", "$1"),
        (r"\\([*_`|])", "$1"),
        (r"::$", "."),
    ]
    .map(|(pattern, plain)| (regex(pattern), plain))
});

fn unmarked(text: &str) -> String {
    INLINE.iter().fold(text.into(), |text, (rule, plain)| rule.replace_all(&text, *plain).into())
}

/// A paragraph ends at an empty line, or where the indentation falls back, as between two parameters.
fn paragraphs(text: &str) -> Vec<String> {
    let (mut all, mut last_indent) = (vec![String::new()], 0);
    for line in text.lines() {
        let indent = line.len() - line.trim_start().len();
        if line.trim().is_empty() || indent < last_indent {
            all.push(String::new());
        }
        last_indent = indent;
        all.last_mut().into_iter().for_each(|own| own.extend([" ", line.trim()]));
    }
    all.iter().map(|own| own.trim().to_owned()).filter(|own| !own.is_empty()).collect()
}

impl Doc {
    pub fn docstring(text: &str) -> Self {
        let text = SIGNATURE.replace(text, "");
        let prose = &text[..SECTION.find(&text).map_or(text.len(), |section| section.start())];
        let returned = RETURNS.captures(&text).map(|found| found[1].to_owned());
        let leading =
            paragraphs(prose).into_iter().filter(|text| !text.starts_with(".. ")).chain(returned);

        let code =
            CODE.captures_iter(&text).map(|found| dedent(found.extract::<1>().1[0])).collect();
        let words = FRAME.replace_all(&CODE.replace_all(&text, ""), "\n").into_owned();
        let all = paragraphs(&words).iter().map(|text| unmarked(text)).collect_vec();
        let mut doc = Self::new(leading.map(|text| unmarked(&text)), all, code);
        // Further down, such a note is about one parameter.
        let note = DEPRECATED.find(prose).map(|note| unmarked(note.as_str()));
        doc.deprecation = note.filter(|note| !super::deprecates_a_part(note)).or(doc.deprecation);
        doc
    }
}
