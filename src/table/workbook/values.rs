//! Spells a filled cell: its type, its value and its style.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{
    Book, Changes,
    area::{self, Place},
    styles::Styles,
    xml::spelled,
};
use crate::table::{
    Error,
    kind::Kind,
    number_format::{GENERAL, NumberFormat, TEXT},
    typing::{self, Model},
    xlsx_value::DAYS_TO_1904,
};

/// The style of a cell that nobody has formatted.
const PLAIN: u32 = 0;

pub struct Values<'b> {
    book: &'b Book,
    /// For each column.
    models: Vec<Vec<Model>>,
    styles: Option<Styles<'b>>,
    header: Option<u32>,
    /// The cells that are text, though their examples are not.
    pub misfits: Vec<Place>,
    /// In characters, for the columns that held nothing.
    pub widths: BTreeMap<u32, usize>,
}

impl<'b> Values<'b> {
    pub fn new(
        book: &'b Book,
        mut models: Vec<Vec<Model>>,
        styles: Option<Styles<'b>>,
        changes: &Changes,
        header: Option<u32>,
    ) -> Self {
        let filled =
            changes.iter().filter(|((row, _), text)| Some(*row) != header && !text.is_empty());
        let columns = filled.map(|((_, column), text)| (*column as usize, text.as_str()));
        for (column, texts) in columns.into_group_map() {
            models.resize(models.len().max(column + 1), Vec::new());
            if models[column].is_empty() {
                let formats = typing::format_showing(&texts).into_iter().chain([TEXT.to_owned()]);
                models[column] = formats.map(|format| Model { format, style: None }).collect();
            }
        }
        Self { book, models, styles, header, misfits: Vec::new(), widths: BTreeMap::new() }
    }

    /// The column whose style a cell starts from. A new header looks like the last of the old ones.
    pub fn styled_like(&self, (row, column): Place) -> u32 {
        if Some(row) == self.header { column.min(self.book.width as u32 - 1) } else { column }
    }

    /// `own` is the style that its place has.
    pub fn cell(&mut self, place: Place, text: &str, own: u32, prefix: &str) -> String {
        let models = std::mem::take(&mut self.models);
        let of_column = models.get(place.1 as usize).map_or(&[][..], Vec::as_slice);
        let usable = if text.is_empty() || Some(place.0) == self.header { &[] } else { of_column };
        let typed = typing::typed(usable, text);
        let written =
            typed.and_then(|(kind, model)| Some((self.stored(kind)?, self.style(own, model)?)));
        if of_column.iter().all(|model| model.style.is_none()) {
            let format = typed
                .filter(|(kind, _)| matches!(kind, Kind::Time(..)))
                .map(|(_, model)| &model.format);
            let width = self.widths.entry(place.1).or_default();
            *width = text.chars().count().max(format.map_or(0, String::len)).max(*width);
        }
        let (kind, style, content) = match written {
            Some(((kind, value), style)) => {
                (kind, style, format!("<{prefix}v>{value}</{prefix}v>"))
            }
            None if text.is_empty() => ("", own, String::new()),
            None => (" t=\"inlineStr\"", self.text_style(place, own, usable), inline(text, prefix)),
        };
        self.models = models;
        let style = if style == PLAIN { String::new() } else { format!(" s=\"{style}\"") };
        format!("<{prefix}c r=\"{}\"{style}{kind}>{content}</{prefix}c>", area::name(place))
    }

    /// The attribute for its type, and its value.
    fn stored(&self, kind: Kind) -> Option<(&'static str, f64)> {
        match kind {
            Kind::Bool(value) => Some((" t=\"b\"", f64::from(value))),
            Kind::Time(days, usual)
                if self.book.is_from_1904 && NumberFormat::new(usual).shows_day() =>
            {
                Some(("", days - DAYS_TO_1904)).filter(|(_, days)| *days >= 1.0)
            }
            Kind::Number(value) | Kind::Time(value, _) => Some(("", value)),
            _ => None,
        }
    }

    /// A cell keeps the look that it was given, and takes its examples' format unless it has a fitting one.
    /// There is none where the value has to stay text.
    fn style(&mut self, own: u32, model: &Model) -> Option<u32> {
        let format = self.book.formats.get(own as usize).map_or(GENERAL, String::as_str);
        let is_time = |format: &str| NumberFormat::new(format).is_time();
        let is_fitting =
            ![GENERAL, TEXT].contains(&format) && is_time(format) == is_time(&model.format);
        match model.style {
            Some(style) if own == PLAIN => Some(style),
            None if format == TEXT => None,
            _ if is_fitting || format == model.format => Some(own),
            _ => self.styles.as_mut()?.with_format(own, model),
        }
    }

    fn text_style(&mut self, place: Place, own: u32, models: &[Model]) -> u32 {
        let model = models.iter().find(|model| model.is_text());
        self.misfits.extend((model.is_none() && !models.is_empty()).then_some(place));
        model.and_then(|model| model.style).filter(|_| own == PLAIN).unwrap_or(own)
    }

    /// Their part, if any style was added.
    pub fn into_styles(self) -> Result<Option<String>, Error> {
        self.styles.map_or(Ok(None), Styles::finish)
    }
}

/// Text that is held in its cell, which leaves the workbook's shared strings as they are.
fn inline(text: &str, prefix: &str) -> String {
    let text = spelled(text, |own| own < ' ' && !matches!(own, '\t' | '\n' | '\r'));
    format!("<{prefix}is><{prefix}t xml:space=\"preserve\">{text}</{prefix}t></{prefix}is>")
}
