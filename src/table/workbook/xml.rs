//! Finds elements in XML by their place in its text, so that it can be edited with all else left as it is.

use std::{fmt::Write, ops::Range, str::FromStr};

use quick_xml::{
    Reader,
    escape::{escape, unescape},
    events::{BytesStart, Event},
};

use super::{area::Area, damaged};
use crate::table::Error;

/// Attributes to set, or with no value to remove.
pub type Attributes<'a> = &'a [(&'a str, Option<&'a str>)];

#[derive(Clone)]
pub struct Element<'x> {
    document: &'x str,
    tag: BytesStart<'x>,
    pub span: Range<usize>,
    /// What is between its tags. In `<a/>` this is the end of `span`.
    pub inner: Range<usize>,
}

fn elements(document: &str, within: Range<usize>) -> Result<Vec<Element<'_>>, Error> {
    let (mut reader, mut found) = (Reader::from_str(&document[within.clone()]), Vec::new());
    let offset = |position: u64| within.start + position as usize;
    loop {
        let start = offset(reader.buffer_position());
        let (tag, inner) = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => {
                let inner = reader.read_to_end(tag.name()).map_err(damaged)?;
                (tag, inner)
            }
            Event::Empty(tag) => (tag, reader.buffer_position()..reader.buffer_position()),
            Event::Eof => return Ok(found),
            _ => continue,
        };
        let (span, inner) =
            (start..offset(reader.buffer_position()), offset(inner.start)..offset(inner.end));
        if document.get(span.clone()).and(document.get(inner.clone())).is_none() {
            return Err(damaged("it has stray text between elements"));
        }
        found.push(Element { document, tag, span, inner });
    }
}

pub fn find<'e, 'x>(elements: &'e [Element<'x>], name: &str) -> Option<&'e Element<'x>> {
    elements.iter().find(|element| element.is(name))
}

/// The children of the one of `elements` with this name, if there is one.
pub fn within<'x>(elements: &[Element<'x>], name: &str) -> Result<Vec<Element<'x>>, Error> {
    find(elements, name).map_or(Ok(Vec::new()), Element::children)
}

/// The element that holds the rows, among the parts of a sheet.
pub fn sheet_data<'p, 'x>(parts: &'p [Element<'x>]) -> Result<&'p Element<'x>, Error> {
    find(parts, "sheetData").ok_or_else(|| damaged("a sheet has no rows"))
}

impl<'x> Element<'x> {
    pub fn root(document: &'x str) -> Result<Self, Error> {
        elements(document, 0..document.len())?.pop().ok_or_else(|| damaged("a part is empty"))
    }

    pub fn children(&self) -> Result<Vec<Self>, Error> {
        elements(self.document, self.inner.clone())
    }

    pub fn is(&self, name: &str) -> bool {
        self.tag.local_name().as_ref() == name
    }

    /// Such as `x:`, which the names of new elements beside it need too.
    pub fn prefix(&self) -> &str {
        let name = self.tag.name().into_inner();
        &name[..name.find(':').map_or(0, |colon| colon + 1)]
    }

    pub fn source(&self) -> &'x str {
        &self.document[self.span.clone()]
    }

    pub fn inner_source(&self) -> &'x str {
        &self.document[self.inner.clone()]
    }

    pub fn text(&self) -> String {
        unescape(self.inner_source()).unwrap_or_default().into_owned()
    }

    /// Whatever its prefix.
    pub fn attribute(&self, name: &str) -> Option<String> {
        let found =
            self.tag.attributes().flatten().find(|own| own.key.local_name().as_ref() == name)?;
        Some(unescape(&found.value).ok()?.into_owned())
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.attribute(name)?.trim().parse().ok()
    }

    pub fn flag(&self, name: &str) -> bool {
        matches!(self.attribute(name).as_deref(), Some("1" | "true"))
    }

    pub fn area(&self) -> Option<Area> {
        Area::parse(&self.attribute("ref")?)
    }

    /// Its first tag up to the closing bracket.
    fn opening(&self, changes: Attributes) -> String {
        let mut text = format!("<{}", self.tag.name().into_inner());
        for own in self.tag.attributes().flatten() {
            let key = own.key.into_inner();
            if changes.iter().all(|(changed, _)| *changed != key) {
                _ = write!(text, " {key}=\"{}\"", own.value.replace('"', "&quot;"));
            }
        }
        for (key, value) in changes.iter().filter_map(|(key, value)| Some((key, (*value)?))) {
            _ = write!(text, " {key}=\"{}\"", escape(value));
        }
        text
    }

    pub fn rebuilt(&self, changes: Attributes, inner: &str) -> String {
        match inner {
            "" => format!("{}/>", self.opening(changes)),
            _ => format!("{}>{inner}</{}>", self.opening(changes), self.tag.name().into_inner()),
        }
    }
}

/// Replacements in one document. They must not overlap.
#[derive(Default)]
pub struct Edits(Vec<(Range<usize>, String)>);

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn replace(&mut self, span: &Range<usize>, text: String) {
        self.0.push((span.clone(), text));
    }

    pub fn insert(&mut self, at: usize, text: String) {
        self.0.push((at..at, text));
    }

    /// Leaves its children free to be edited.
    pub fn set(&mut self, element: &Element, changes: Attributes) {
        let end = if element.inner.start == element.span.end { "/>" } else { ">" };
        self.0.push((element.span.start..element.inner.start, element.opening(changes) + end));
    }

    /// Adds to a list that states its length.
    pub fn extend(&mut self, list: &Element, items: &[String]) -> Result<(), Error> {
        let count = (list.children()?.len() + items.len()).to_string();
        let inner = list.inner_source().to_owned() + &items.concat();
        self.replace(&list.span, list.rebuilt(&[("count", Some(&count))], &inner));
        Ok(())
    }

    pub fn apply(mut self, document: &str) -> String {
        self.0.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut edited, mut copied) = (String::with_capacity(document.len()), 0);
        for (span, text) in self.0 {
            edited.push_str(&document[copied..span.start]);
            edited.push_str(&text);
            copied = span.end;
        }
        edited + &document[copied..]
    }
}

/// A user's text as a workbook spells it. What XML cannot hold is written as in `_x0007_`, so text
/// that already looks like that has its underscore spelled so.
pub fn spelled(text: &str, is_unfit: impl Fn(char) -> bool) -> String {
    let looks_spelled = |rest: &str| match rest.as_bytes() {
        [b'_', b'x', a, b, c, d, b'_', ..] => {
            [a, b, c, d].iter().all(|digit| digit.is_ascii_hexdigit())
        }
        _ => false,
    };
    let mut spelled = String::new();
    for (at, next) in text.char_indices() {
        if is_unfit(next) || matches!(next, '\u{FFFE}' | '\u{FFFF}') || looks_spelled(&text[at..]) {
            _ = write!(spelled, "_x{:04X}_", u32::from(next));
        } else {
            spelled.push(next);
        }
    }
    escape(spelled).replace('\r', "&#13;")
}
