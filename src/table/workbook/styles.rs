//! Adds styles that differ from the workbook's own only in their number format.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::xml::{Edits, Element, find, spelled, within};
use crate::table::{Error, number_format::GENERAL, typing::Model};

/// The formats that follow the reader's country, which they do only under these numbers.
const BUILT_IN: [(u32, &str); 3] = [(0, GENERAL), (14, "mm-dd-yy"), (22, "m/d/yy h:mm")];
const FIRST_CUSTOM: u32 = 164;

pub struct Styles<'x> {
    xml: &'x str,
    parts: Vec<Element<'x>>,
    styles: Vec<Element<'x>>,
    /// The workbook's own formats and then the new ones, with their numbers.
    formats: Vec<(u32, String)>,
    old_formats: usize,
    /// A conditional style may have taken a number too.
    next_format: u32,
    added: Vec<String>,
    /// By the style that it was made from, and its format.
    made: BTreeMap<(u32, u32), u32>,
}

impl<'x> Styles<'x> {
    pub fn new(xml: &'x str) -> Result<Self, Error> {
        let parts = Element::root(xml)?.children()?;
        let format = |own: &Element| Some((own.number("numFmtId")?, own.attribute("formatCode")?));
        let formats = within(&parts, "numFmts")?.iter().filter_map(format).collect_vec();
        let mut taken = formats.iter().map(|(id, _)| *id).collect_vec();
        for conditional in within(&parts, "dxfs")? {
            taken.extend(conditional.children()?.iter().filter_map(format).map(|(id, _)| id));
        }
        Ok(Self {
            xml,
            styles: within(&parts, "cellXfs")?,
            parts,
            old_formats: formats.len(),
            formats,
            next_format: taken
                .into_iter()
                .fold(FIRST_CUSTOM, |next, id: u32| next.max(id.saturating_add(1))),
            added: Vec::new(),
            made: BTreeMap::new(),
        })
    }

    fn format_id(&mut self, model: &Model) -> u32 {
        let of_style =
            model.style.and_then(|style| self.styles.get(style as usize)?.number("numFmtId"));
        let own = self.formats.iter().map(|(id, code)| (*id, code.as_str()));
        let known = BUILT_IN.into_iter().chain(own).find(|(_, code)| *code == model.format);
        if let Some(id) = of_style.or(known.map(|(id, _)| id)) {
            return id;
        }
        let id = self.next_format;
        self.next_format = id.saturating_add(1);
        self.formats.push((id, model.format.clone()));
        id
    }

    /// The style that is `base` but for its number format, which is the model's.
    pub fn with_format(&mut self, base: u32, model: &Model) -> Option<u32> {
        let old = self.styles.get(base as usize)?.clone();
        let format = self.format_id(model);
        if let Some(&style) = self.made.get(&(base, format)) {
            return Some(style);
        }
        let id = format.to_string();
        let new = old.rebuilt(
            &[("numFmtId", Some(&id)), ("applyNumberFormat", Some("1"))],
            old.inner_source(),
        );
        // An earlier run may have made it.
        let style =
            self.styles.iter().position(|style| style.source() == new).unwrap_or_else(|| {
                self.added.push(new);
                self.styles.len() + self.added.len() - 1
            });
        self.made.insert((base, format), style as u32);
        Some(style as u32)
    }

    /// The new part, unless the old one will do.
    pub fn finish(self) -> Result<Option<String>, Error> {
        let Some(list) = find(&self.parts, "cellXfs").filter(|_| !self.added.is_empty()) else {
            return Ok(None);
        };
        let (mut edits, prefix) = (Edits::default(), list.prefix());
        edits.extend(list, &self.added)?;
        let format = |(id, code): &(u32, String)| {
            format!(
                "<{prefix}numFmt numFmtId=\"{id}\" formatCode=\"{}\"/>",
                spelled(code, char::is_control)
            )
        };
        let formats = self.formats[self.old_formats..].iter().map(format).collect_vec();
        match find(&self.parts, "numFmts") {
            _ if formats.is_empty() => {}
            Some(list) => edits.extend(list, &formats)?,
            None => edits.insert(
                self.parts[0].span.start,
                format!(
                    "<{prefix}numFmts count=\"{}\">{}</{prefix}numFmts>",
                    formats.len(),
                    formats.concat()
                ),
            ),
        }
        Ok(Some(edits.apply(self.xml)))
    }
}
