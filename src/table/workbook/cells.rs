//! Puts cells into the rows of a sheet's XML. A formula is never written over, so shared formulas and the
//! order of calculation stay valid.

use std::{borrow::Cow, collections::BTreeMap};

use itertools::Itertools;

use super::{
    Changes,
    area::{self, Area, Place},
    damaged,
    values::Values,
    widths::Columns,
    xml::{Edits, Element, find, sheet_data, within},
};
use crate::table::Error;

/// Rows or cells by their index. One that states none follows the one before it.
pub type Indexed<'x> = BTreeMap<u32, Element<'x>>;

fn indexed<'x>(
    parent: &Element<'x>,
    name: &str,
    stated: impl Fn(&Element) -> Option<u32>,
) -> Result<Indexed<'x>, Error> {
    let (mut found, mut next) = (Indexed::new(), 0);
    for element in parent.children()?.into_iter().filter(|element| element.is(name)) {
        let index = stated(&element).unwrap_or(next);
        next = index.saturating_add(1);
        if found.insert(index, element).is_some() {
            return Err(damaged("two rows or cells have the same place"));
        }
    }
    Ok(found)
}

pub fn rows<'x>(data: &Element<'x>) -> Result<Indexed<'x>, Error> {
    indexed(data, "row", |row| row.number::<u32>("r")?.checked_sub(1))
}

pub fn cells<'x>(row: &Element<'x>) -> Result<Indexed<'x>, Error> {
    indexed(row, "c", |cell| Some(area::place(&cell.attribute("r")?)?.1))
}

/// Merged cells and array formulas, where the first cell speaks for all.
fn joined_areas(parts: &[Element], rows: &Indexed) -> Result<Vec<Area>, Error> {
    let mut areas: Vec<Area> =
        within(parts, "mergeCells")?.iter().filter_map(Element::area).collect();
    for row in rows.values().filter(|row| row.inner_source().contains("ref")) {
        for cell in row.children()? {
            let children = cell.children()?;
            let formula =
                find(&children, "f").filter(|own| own.attribute("t").as_deref() != Some("shared"));
            areas.extend(formula.and_then(Element::area));
        }
    }
    Ok(areas)
}

/// Takes out the changes that would be hidden. Gives the places of those that the first cell does not show.
fn withhold(areas: &[Area], changes: &mut Changes) -> Vec<Place> {
    let mut withheld = Vec::new();
    for area in areas {
        let first = (area.top, area.left);
        let within = changes.range(first..=(area.bottom, area.right)).map(|(place, _)| *place);
        let covered =
            within.filter(|place| *place != first && (area.left..=area.right).contains(&place.1));
        for place in covered.collect_vec() {
            let text = changes.remove(&place).filter(|text| !text.is_empty());
            withheld.extend(text.filter(|text| Some(text) != changes.get(&first)).map(|_| place));
        }
    }
    withheld
}

struct RowWriter<'a, 'b, 'x> {
    values: &'a mut Values<'b>,
    columns: Columns<'x>,
    prefix: &'a str,
    /// Where a value could not be written.
    withheld: Vec<Place>,
    /// The cells that are now different.
    written: Changes,
}

impl RowWriter<'_, '_, '_> {
    /// The style that the sheet gives this place, be there a cell or not.
    fn style(&self, column: u32, row: Option<&Element>, cells: &Indexed) -> u32 {
        let of_row = || row.filter(|row| row.flag("customFormat"))?.number("s");
        match cells.get(&column) {
            Some(cell) => cell.number("s").unwrap_or(0),
            None => of_row().or_else(|| self.columns.style(column)).unwrap_or(0),
        }
    }

    /// All that is between the row's tags, unless nothing changes.
    fn content(
        &mut self,
        row: Option<&Element>,
        changes: impl Iterator<Item = (Place, String)>,
    ) -> Result<Option<String>, Error> {
        let old = row.map(cells).transpose()?.unwrap_or_default();
        let mut new: BTreeMap<u32, Cow<str>> =
            old.iter().map(|(&at, cell)| (at, cell.source().into())).collect();
        let written_before = self.written.len();
        for (place @ (_, column), text) in changes {
            let held = old.get(&column).map(Element::children).transpose()?.unwrap_or_default();
            if find(&held, "f").is_some() {
                self.withheld.extend((!text.is_empty()).then_some(place));
            } else if !text.is_empty() || !held.is_empty() {
                let styled = self.values.styled_like(place);
                let cell =
                    self.values.cell(place, &text, self.style(styled, row, &old), self.prefix);
                new.insert(column, cell.into());
                self.written.insert(place, text);
            }
        }
        Ok((self.written.len() > written_before).then(|| new.values().join("")))
    }
}

/// Leaves in `changes` those that were made, and gives the places of the values that could not be written.
pub fn write(
    parts: &[Element],
    changes: &mut Changes,
    values: &mut Values,
    edits: &mut Edits,
) -> Result<Vec<Place>, Error> {
    let data = sheet_data(parts)?;
    let (rows, prefix) = (rows(data)?, data.prefix());
    let withheld = withhold(&joined_areas(parts, &rows)?, changes);
    let columns = Columns::new(parts)?;
    let mut writer = RowWriter { values, columns, prefix, withheld, written: Changes::new() };
    for (index, own) in &std::mem::take(changes).into_iter().chunk_by(|((row, _), _)| *row) {
        let row = rows.get(&index);
        let Some(content) = writer.content(row, own)? else { continue };
        if let Some(row) = row {
            // `spans` is only a hint of where the row's cells are.
            edits.replace(&row.span, row.rebuilt(&[("spans", None)], &content));
        } else {
            let at = rows.range(index..).next().map_or(data.inner.end, |(_, next)| next.span.start);
            edits.insert(at, format!("<{prefix}row r=\"{}\">{content}</{prefix}row>", index + 1));
        }
    }
    *changes = writer.written;
    Ok(writer.withheld)
}
