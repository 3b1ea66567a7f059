//! Lets a filter or an Excel table take in the columns and rows that were added beside it. Otherwise
//! sorting it would part them from their rows.

use itertools::Itertools;

use super::{
    Book, Changes,
    area::Area,
    package::Package,
    xml::{Edits, Element, find, spelled, within},
};
use crate::table::Error;

const FILTER_NAME: &str = "_xlnm._FilterDatabase";

pub struct Growth<'c> {
    changes: &'c Changes,
    header: Option<u32>,
    /// The last row and column that had cells.
    last: (u32, u32),
}

impl<'c> Growth<'c> {
    pub fn new(book: &Book, header: Option<u32>, changes: &'c Changes) -> Self {
        Self { changes, header, last: (book.height - 1, book.width as u32 - 1) }
    }

    /// The new headers that continue this area's first row.
    fn new_headers(&self, area: Area) -> Vec<&'c String> {
        if self.header != Some(area.top) || area.right != self.last.1 {
            return Vec::new();
        }
        (area.right + 1..).map_while(|column| self.changes.get(&(area.top, column))).collect()
    }

    fn grown(&self, mut area: Area, takes_rows: bool) -> Area {
        area.right += self.new_headers(area).len() as u32;
        let lowest = self.changes.last_key_value().map_or(0, |((row, _), _)| *row);
        if takes_rows && self.header == Some(area.top) && area.bottom == self.last.0 {
            area.bottom = area.bottom.max(lowest);
        }
        area
    }

    /// Gives its new area, if it has grown.
    fn grow(&self, element: &Element, takes_rows: bool, edits: &mut Edits) -> Option<Area> {
        let old = element.area()?;
        let new = Some(self.grown(old, takes_rows)).filter(|new| *new != old)?;
        edits.set(element, &[("ref", Some(&new.to_string()))]);
        Some(new)
    }

    /// Its stated size and its filter. `sheet` is its place among the tabs.
    pub fn grow_sheet(
        &self,
        parts: &[Element],
        sheet: usize,
        package: &mut Package,
        edits: &mut Edits,
    ) -> Result<(), Error> {
        if let Some((size, old)) = find(parts, "dimension").and_then(|own| Some((own, own.area()?)))
        {
            let new = self.changes.keys().copied().fold(old, Area::including);
            if new != old {
                edits.set(size, &[("ref", Some(&new.to_string()))]);
            }
        }
        match find(parts, "autoFilter").and_then(|filter| self.grow(filter, true, edits)) {
            Some(area) => rename_filter(area, sheet, package),
            None => Ok(()),
        }
    }

    pub fn grow_tables(&self, sheet_part: &str, package: &mut Package) -> Result<(), Error> {
        for part in package.related(sheet_part, "/table")?.into_values() {
            let xml = package.read(&part)?;
            let edits = self.grow_table(&Element::root(&xml)?)?;
            if !edits.is_empty() {
                package.replace(&part, edits.apply(&xml));
            }
        }
        Ok(())
    }

    fn grow_table(&self, table: &Element) -> Result<Edits, Error> {
        let (parts, mut edits) = (table.children()?, Edits::default());
        // The columns of a table that a query fills are the query's to say.
        let is_plain = table.attribute("tableType").is_none_or(|kind| kind == "worksheet")
            && table.number("headerRowCount") != Some(0);
        let (Some(area), Some(list), true) = (table.area(), find(&parts, "tableColumns"), is_plain)
        else {
            return Ok(edits);
        };
        let (columns, headers) = (list.children()?, self.new_headers(area));
        let old_names = columns.iter().filter_map(|column| column.attribute("name"));
        let names = old_names.chain(headers.iter().copied().cloned());
        if !names.map(|name| name.to_lowercase()).all_unique() {
            return Ok(edits);
        }
        let takes_rows = table.number("totalsRowCount").unwrap_or(0) == 0;
        for element in find(&parts, "autoFilter").into_iter().chain([table]) {
            self.grow(element, takes_rows, &mut edits);
        }
        let last_id = columns.iter().filter_map(|column| column.number::<u32>("id")).max();
        let column = |(id, name): (u64, &String)| {
            format!(
                "<{}tableColumn id=\"{id}\" name=\"{}\"/>",
                list.prefix(),
                spelled(name, char::is_control)
            )
        };
        let added = (last_id.map_or(0, u64::from) + 1..).zip(headers).map(column).collect_vec();
        if !added.is_empty() {
            edits.extend(list, &added)?;
        }
        Ok(edits)
    }
}

/// A hidden name repeats a filter's area, and LibreOffice goes by that.
fn rename_filter(area: Area, sheet: usize, package: &mut Package) -> Result<(), Error> {
    let main = package.main_part()?;
    let (xml, mut edits) = (package.read(&main)?, Edits::default());
    for name in within(&Element::root(&xml)?.children()?, "definedNames")? {
        if name.attribute("name").as_deref() == Some(FILTER_NAME)
            && name.number("localSheetId") == Some(sheet)
            && let Some((sheet_name, _)) = name.inner_source().rsplit_once('!')
        {
            edits.replace(&name.inner, format!("{sheet_name}!{}", area.absolute()));
        }
    }
    package.replace(&main, edits.apply(&xml));
    Ok(())
}
