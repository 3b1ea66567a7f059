//! Cuts a page into sections. One walk over its main content sends each paragraph to the section
//! that is open: that of the last heading or, inside a definition, that of the call.

use std::{mem::take, sync::LazyLock};

use scraper::{ElementRef, Html, Node, Selector};

use super::{
    definitions,
    elements::{CHROME, MAX_DEPTH, has_class, raw_text, selector, text_of},
    section::Section,
};
use crate::index::prose::{dedent, deprecates_a_part, one_line};

/// Where the content is, the narrowest first.
static MAIN: LazyLock<[Selector; 7]> = LazyLock::new(|| {
    [
        ".theme-doc-markdown",
        ".md-content",
        "#main-content:not(a, :empty)",
        "article[role=main], .bd-article",
        "[role=main]",
        "main",
        "body",
    ]
    .map(selector)
});
/// A page that only leads on to another, or asks not to be found.
static UNLISTED: LazyLock<Selector> = LazyLock::new(|| {
    selector("head > meta[http-equiv=refresh i], meta[name=robots i][content*=noindex i]")
});
static TITLE: LazyLock<[Selector; 2]> = LazyLock::new(|| ["h1", "title"].map(selector));
static ANCHOR: LazyLock<Selector> = LazyLock::new(|| selector("[id], a[name]"));
static RUSTDOC: LazyLock<Selector> = LazyLock::new(|| selector("body.rustdoc"));

const HEADINGS: [&str; 6] = ["h1", "h2", "h3", "h4", "h5", "h6"];
/// These end a paragraph.
const BLOCKS: [&str; 15] = [
    "p",
    "div",
    "section",
    "article",
    "aside",
    "header",
    "li",
    "dl",
    "dt",
    "dd",
    "tr",
    "blockquote",
    "details",
    "summary",
    "figure",
];

pub struct Page {
    pub address: String,
    pub title: String,
    pub sections: Vec<Section>,
}

/// Its own id, that of an element inside it, or that of the section which it opens.
fn anchor_of(heading: ElementRef<'_>) -> Option<&str> {
    let opens = |parent: &ElementRef| {
        let first = parent.child_elements().find(|child| HEADINGS.contains(&child.value().name()));
        (parent.value().name() == "section" || has_class(*parent, "section"))
            && first == Some(heading)
    };
    let section = heading.parent().and_then(ElementRef::wrap).filter(opens);
    let mut holders = [heading].into_iter().chain(section).chain(heading.select(&ANCHOR));
    holders.find_map(|own| own.attr("id").or(own.attr("name")))
}

/// A list's terms may stand in a `div`, or in a tag such as `b` that was left open before it.
fn unwrapped(item: ElementRef<'_>) -> Vec<ElementRef<'_>> {
    let is_term = |own: ElementRef| own.value().name() == "dt";
    let is_wrapper = item.value().name() != "dl" && item.child_elements().any(is_term);
    if is_wrapper { item.child_elements().collect() } else { vec![item] }
}

#[derive(Default)]
struct Walk {
    sections: Vec<Section>,
    /// Those that text goes to. Several calls may share one description.
    open: Vec<usize>,
    /// Inside a definition, a heading is only a line of its text.
    is_in_definition: bool,
    /// The id of the item that a page of rustdoc is about.
    rustdoc_owner: Option<String>,
    paragraph: String,
}

impl Walk {
    fn tell_open(&mut self, tell: impl Fn(&mut Section)) {
        self.open.iter().for_each(|&at| tell(&mut self.sections[at]));
    }

    fn end_paragraph(&mut self) {
        let paragraph = one_line(&take(&mut self.paragraph));
        if !paragraph.is_empty() {
            self.tell_open(|section| section.paragraphs.push(paragraph.clone()));
        }
    }

    fn begin(&mut self, sections: Vec<Section>) {
        self.end_paragraph();
        self.open = (self.sections.len()..).take(sections.len()).collect();
        self.sections.extend(sections);
    }

    /// The text inside `element` is these sections', and what follows it is the outer one's again.
    fn define(&mut self, mut sections: Vec<Section>, element: ElementRef, depth: usize) {
        let outer_anchor = self.open.first().and_then(|&at| self.sections[at].anchor.clone());
        for section in sections.iter_mut().filter(|section| section.is_repeat) {
            section.anchor.clone_from(&outer_anchor);
        }
        self.end_paragraph();
        let outer = (take(&mut self.open), std::mem::replace(&mut self.is_in_definition, true));
        self.begin(sections);
        self.children(element, depth);
        self.end_paragraph();
        (self.open, self.is_in_definition) = outer;
    }

    fn heading(&mut self, element: ElementRef) {
        let (text, anchor) = (text_of(element), anchor_of(element));
        let is_title = element.value().name() == "h1";
        if has_class(element, "doc-heading") && self.is_in_definition
            || is_title && self.rustdoc_owner.is_some()
        {
            return;
        }
        if self.is_in_definition || text.is_empty() || anchor.is_none() && !is_title {
            self.end_paragraph();
            self.paragraph = text;
            return self.end_paragraph();
        }
        let call = definitions::heading_call(&text, anchor);
        self.begin(vec![call.unwrap_or_else(|| Section::new(text, anchor))]);
    }

    fn list(&mut self, list: ElementRef, depth: usize) {
        let mut terms = Vec::new();
        for child in list.child_elements().flat_map(unwrapped) {
            match child.value().name() {
                "dt" => match definitions::sphinx_term(list, child) {
                    // A term after one with an anchor is another form of that call.
                    Some(term) if term.is_repeat && !terms.is_empty() => {}
                    Some(term) => terms.push(term),
                    None => self.element(child, depth + 1),
                },
                "dd" if !terms.is_empty() => self.define(take(&mut terms), child, depth + 1),
                _ => self.element(child, depth + 1),
            }
        }
    }

    fn code(&mut self, element: ElementRef) {
        let mut code = String::new();
        raw_text(element, 0, &mut code);
        let code = dedent(&code);
        self.end_paragraph();
        if !code.is_empty() {
            self.tell_open(|section| section.code.push(code.clone()));
        }
    }

    fn deprecation(&mut self, element: ElementRef) {
        let note = text_of(element);
        if !deprecates_a_part(&note) {
            self.tell_open(|section| section.deprecation = Some(note.clone()));
        }
    }

    fn element(&mut self, element: ElementRef, depth: usize) {
        let name = element.value().name();
        if CHROME.matches(&element) {
            return;
        } else if depth >= MAX_DEPTH {
            return self.paragraph.extend(element.text());
        } else if let Some(section) = definitions::mkdocstrings_object(element) {
            return self.define(vec![section], element, depth);
        }
        let owner = self.rustdoc_owner.as_deref();
        if let Some(member) = owner.and_then(|owner| definitions::rustdoc_member(owner, element)) {
            return self.begin(vec![member]);
        }
        if name == "div"
            && ["deprecated", "deprecated-removed"].iter().any(|own| has_class(element, own))
        {
            self.deprecation(element);
        }
        match name {
            "pre" => self.code(element),
            "dl" => self.list(element, depth),
            "br" | "td" | "th" => {
                self.paragraph.push(' ');
                self.children(element, depth);
            }
            // Rustdoc's notes come before the text, and are no summary of it.
            _ if has_class(element, "stab") => {}
            _ if HEADINGS.contains(&name) => self.heading(element),
            // A table's row is one paragraph, whatever its cells hold.
            "p" if element
                .ancestors()
                .take(1)
                .any(|own| own.value().as_element().is_some_and(|own| own.name() == "td")) =>
            {
                self.children(element, depth);
            }
            _ if BLOCKS.contains(&name) => {
                self.end_paragraph();
                self.children(element, depth);
                self.end_paragraph();
            }
            _ => self.children(element, depth),
        }
    }

    fn children(&mut self, element: ElementRef, depth: usize) {
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.paragraph.push_str(text),
                (_, Some(child)) => self.element(child, depth + 1),
                _ => {}
            }
        }
    }
}

impl Page {
    /// Broken HTML is read as a browser would read it.
    pub fn read(address: String, html: &str) -> Self {
        let document = Html::parse_document(html);
        let root = document.root_element();
        let main = MAIN.iter().find_map(|selector| root.select(selector).next()).unwrap_or(root);
        let titles = main.select(&TITLE[0]).chain(root.select(&TITLE[1])).map(text_of);
        let title = titles.into_iter().find(|title| !title.is_empty()).unwrap_or(address.clone());
        let mut walk = Walk::default();
        if root.select(&UNLISTED).next().is_none() {
            let item = root
                .select(&RUSTDOC)
                .next()
                .and_then(|_| definitions::rustdoc_item(&address, main));
            walk.rustdoc_owner = item.as_ref().and_then(|item| item.call.clone());
            walk.is_in_definition = item.is_some();
            walk.begin(vec![item.unwrap_or_else(|| Section::new(title.clone(), None))]);
            walk.children(main, 0);
            walk.end_paragraph();
        }
        Self { address, title, sections: walk.sections }
    }
}
