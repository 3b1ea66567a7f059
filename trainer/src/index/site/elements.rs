//! What a reader sees of an element of HTML.

use std::sync::LazyLock;

use itertools::Itertools;
use scraper::{ElementRef, Node, Selector};

use crate::index::prose::one_line;

/// Navigation, controls, and what only a script would show.
pub static CHROME: LazyLock<Selector> = LazyLock::new(|| {
    selector(
        "script, style, template, noscript, svg, nav, footer, button, form, body > header, \
         [role=navigation], [role=search], [aria-hidden=true], [hidden], [data-pagefind-ignore], \
         showtell-find, .sidebar, .sphinxsidebar, .toc, .toctree-wrapper, .contents.local, .prev-next-area, \
         .headerlink, .hash-link, .viewcode-link, .section-number, .linenos, .autosummary, \
         .md-source-file, .mkdocstrings-source, .doc-labels, .doc-signature, .doc-class-bases, \
         .rustdoc .src, .rustdoc .anchor, .doc-anchor, .rustdoc .since, .hideme, .main-heading .sub-heading, \
         .rustdoc-breadcrumbs, .item-decl, .item-table, .impl, .rustdoc .section-header, \
         #trait-implementations-list, #synthetic-implementations-list, #blanket-implementations-list, \
         #implementors-list",
    )
});
/// Deeper elements are read as plain text, to spare the stack.
pub const MAX_DEPTH: usize = 200;

pub fn selector(css: &str) -> Selector {
    Selector::parse(css).expect("the selector is constant")
}

pub fn has_class(element: ElementRef, class: &str) -> bool {
    element.value().classes().contains(&class)
}

/// With its white space as it stands.
pub fn raw_text(element: ElementRef, depth: usize, text: &mut String) {
    for child in element.children() {
        match (child.value(), ElementRef::wrap(child)) {
            (Node::Text(own), _) => text.push_str(own),
            (_, Some(own)) if own.value().name() == "br" => text.push('\n'),
            (_, Some(own)) if depth >= MAX_DEPTH => text.extend(own.text()),
            (_, Some(own)) if !CHROME.matches(&own) => raw_text(own, depth + 1, text),
            _ => {}
        }
    }
}

/// What a reader sees of it, on one line.
pub fn text_of(element: ElementRef) -> String {
    let mut text = String::new();
    raw_text(element, 0, &mut text);
    one_line(text.trim_end_matches(|c: char| c.is_whitespace() || "¶\u{200b}".contains(c)))
}
