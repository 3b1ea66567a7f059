//! Writes filled cells into the workbook that they were read from.
//!
//! A workbook is a zip archive of XML parts. Those that need no change are copied without being
//! unpacked, and in the others only the elements that change are written anew. So whatever this
//! module has never heard of comes through.

mod area;
mod cells;
mod growth;
mod package;
mod references;
mod stale;
mod styles;
mod values;
mod widths;
mod xml;

use std::{collections::BTreeMap, sync::Arc};

use self::{
    area::Place,
    growth::Growth,
    package::Package,
    values::Values,
    xml::{Edits, Element},
};
use super::{Error, Layout, Report, Row, book::Book, layout::Origin, limits, typing::Model};

impl Layout {
    /// If the table came from a workbook, the ending that its kind needs: `xlsx`, `xlsm`, `xltx` or `xltm`.
    pub fn workbook_extension(&self) -> Option<&'static str> {
        let Origin::Sheet(book) = &self.origin else { return None };
        Some(
            Package::open(&book.bytes)
                .and_then(|mut package| package.extension())
                .unwrap_or("xlsx"),
        )
    }
}

/// The text of each cell that was set.
type Changes = BTreeMap<Place, String>;

/// Gathers the cells that were set, and then writes them into the book.
pub struct Amendment {
    book: Arc<Book>,
    models: Vec<Vec<Model>>,
    header: Option<u32>,
    changes: Changes,
}

impl Amendment {
    pub fn new(book: Arc<Book>, layout: &Layout) -> Self {
        let header = layout.has_header.then_some(layout.titles.len() as u32);
        Self { book, models: layout.models.clone(), header, changes: Changes::new() }
    }

    /// A row that was never in the sheet goes to `next_line`.
    pub fn write(&mut self, row: &Row, next_line: usize) -> Result<(), Error> {
        let line = if row.line == 0 { next_line } else { row.line };
        for (column, text) in row.cells.iter().enumerate().filter(|(at, _)| row.is_set(*at)) {
            let unfit = |cause: &str| Err(Error::UnfitForXlsx { line, cause: cause.to_owned() });
            if line > limits::XLSX_ROWS || column >= limits::COLUMNS {
                return unfit("it lies past the edge of a sheet");
            } else if text.encode_utf16().count() > limits::XLSX_CELL {
                return unfit("a cell is too long");
            }
            self.changes.insert((line as u32 - 1, column as u32), text.clone());
        }
        Ok(())
    }

    pub fn finish(self) -> Result<(Vec<u8>, Report), Error> {
        let Self { book, models, header, mut changes } = self;
        let mut package = Package::open(&book.bytes)?;
        let sheets = package.sheets()?;
        let place = sheets.iter().position(|sheet| sheet.name == book.sheet);
        let place = place.ok_or_else(|| damaged("a sheet is missing"))?;
        let part = &sheets[place].part;

        let xml = package.read(part)?;
        let (parts, mut edits) = (Element::root(&xml)?.children()?, Edits::default());
        let styles_part = package.styles_part()?;
        let styles_xml = styles_part.as_ref().map(|part| package.read(part)).transpose()?;
        let styles = styles_xml.as_deref().map(styles::Styles::new).transpose()?;
        let mut values = Values::new(&book, models, styles, &changes, header);
        let withheld = cells::write(&parts, &mut changes, &mut values, &mut edits)?;
        let mut report = Report { withheld: withheld.len(), notes: Vec::new() };
        report.notes.extend(note(
            &withheld,
            "values were not written where the sheet has a formula or a merged cell",
        ));
        report.notes.extend(note(
            &values.misfits,
            "values were written as text, as they are not numbers or dates like their examples",
        ));
        if changes.is_empty() {
            return Ok((book.bytes.clone(), report));
        }

        widths::widen(&parts, &values.widths, &mut edits)?;
        let growth = Growth::new(&book, header, &changes);
        growth.grow_sheet(&parts, place, &mut package, &mut edits)?;
        growth.grow_tables(part, &mut package)?;
        package.replace(part, edits.apply(&xml));
        if let Some((part, xml)) = styles_part.zip(values.into_styles()?) {
            package.replace(&part, xml);
        }
        if let count @ 1.. = stale::forget(&book, &mut package, &sheets, place, &changes)? {
            report.notes.push(format!(
                "formulas that depend on the filled cells have no value until a spreadsheet opens the workbook ({count} in all)"
            ));
        }
        Ok((package.finish()?, report))
    }
}

fn note(places: &[Place], text: &str) -> Option<String> {
    let first = area::name(*places.iter().min()?);
    Some(format!("{text} ({} in all, the first in {first})", places.len()))
}

fn damaged(cause: impl ToString) -> Error {
    Error::BadWorkbook(cause.to_string())
}
