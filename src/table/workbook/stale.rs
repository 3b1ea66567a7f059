//! Drops the stored values of the formulas that depend on changed cells.
//!
//! A workbook stores each formula's last result. Excel can be told to work them out again, but other
//! programs would show a total from before the cells were filled. Having no value, it is either worked
//! out or plainly missing. Staleness spreads from the changed cells until it reaches no more formulas.

use std::{
    collections::{BTreeMap, BTreeSet},
    io::Cursor,
};

use calamine::{Reader as _, SheetType, Xlsx};

use super::{
    Book, Changes,
    area::Place,
    cells, damaged,
    package::{Package, SheetPart},
    references::{Names, Reference},
    xml::{Edits, Element, find, sheet_data},
};
use crate::table::Error;

/// If it still spreads after so many sweeps, every formula is taken for stale.
const SWEEPS: usize = 40;
/// What comes before `calcPr` in the main part, which has its elements in a fixed order.
const BEFORE_SETTINGS: [&str; 4] =
    ["sheets", "functionGroups", "externalReferences", "definedNames"];

struct Formula {
    sheet: usize,
    place: Place,
    /// None if it may read any cell.
    reads: Option<Vec<Reference>>,
}

/// The rows that have changed, by sheet and column.
#[derive(Default)]
struct Changed(BTreeMap<(usize, u32), BTreeSet<u32>>);

impl Changed {
    fn add(&mut self, sheet: usize, (row, column): Place) {
        self.0.entry((sheet, column)).or_default().insert(row);
    }

    fn touches(&self, &(sheet, area): &Reference) -> bool {
        let mut columns = self.0.range((sheet, area.left)..=(sheet, area.right));
        columns.any(|(_, rows)| rows.range(area.top..=area.bottom).next().is_some())
    }
}

fn formulas(book: &Book, sheets: &[SheetPart], names: &Names) -> Result<Vec<Formula>, Error> {
    let mut workbook = Xlsx::new(Cursor::new(&book.bytes)).map_err(damaged)?;
    let mut found = Vec::new();
    for (sheet, SheetPart { name, .. }) in sheets.iter().enumerate() {
        if !workbook
            .sheets_metadata()
            .iter()
            .any(|own| own.name == *name && own.typ == SheetType::WorkSheet)
        {
            continue;
        }
        let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = reader.next_formula().map_err(damaged)? {
            if !cell.get_value().is_empty() {
                let reads = names.references(cell.get_value(), sheet);
                found.push(Formula { sheet, place: cell.get_position(), reads });
            }
        }
    }
    Ok(found)
}

fn stale(mut fresh: Vec<Formula>, mut changed: Changed) -> Vec<Formula> {
    let mut stale = Vec::new();
    for _ in 0..SWEEPS {
        let known = stale.len();
        stale.extend(fresh.extract_if(.., |Formula { sheet, place, reads }| {
            let is_stale =
                reads.as_ref().is_none_or(|reads| reads.iter().any(|own| changed.touches(own)));
            if is_stale {
                changed.add(*sheet, *place);
            }
            is_stale
        }));
        if stale.len() == known {
            return stale;
        }
        // A chain of formulas may run up a column as well as down.
        fresh.reverse();
    }
    stale.append(&mut fresh);
    stale
}

fn drop_values(package: &mut Package, part: &str, places: &BTreeSet<Place>) -> Result<(), Error> {
    let (xml, mut edits) = (package.read(part)?, Edits::default());
    for (index, row) in cells::rows(sheet_data(&Element::root(&xml)?.children()?)?)? {
        if places.range((index, 0)..=(index, u32::MAX)).next().is_none() {
            continue;
        }
        for (column, cell) in cells::cells(&row)? {
            let children = cell.children()?;
            if let (Some(formula), Some(value)) = (find(&children, "f"), find(&children, "v"))
                && places.contains(&(index, column))
                && !value.inner.is_empty()
            {
                edits.replace(
                    &cell.span,
                    cell.rebuilt(&[("t", None), ("vm", None)], formula.source()),
                );
            }
        }
    }
    if !edits.is_empty() {
        package.replace(part, edits.apply(&xml));
    }
    Ok(())
}

fn ask_for_calculation(package: &mut Package) -> Result<(), Error> {
    let main = package.main_part()?;
    let (xml, mut edits) = (package.read(&main)?, Edits::default());
    let parts = Element::root(&xml)?.children()?;
    let before = parts.iter().rfind(|part| BEFORE_SETTINGS.iter().any(|name| part.is(name)));
    match (find(&parts, "calcPr"), before) {
        (Some(settings), _) if settings.flag("fullCalcOnLoad") => return Ok(()),
        (Some(settings), _) => edits.set(settings, &[("fullCalcOnLoad", Some("1"))]),
        (None, Some(before)) => {
            edits.insert(
                before.span.end,
                format!("<{}calcPr fullCalcOnLoad=\"1\"/>", before.prefix()),
            );
        }
        (None, None) => return Ok(()),
    }
    package.replace(&main, edits.apply(&xml));
    Ok(())
}

/// `changes` are those of the sheet at the place `filled`. Gives the number of stale formulas.
pub fn forget(
    book: &Book,
    package: &mut Package,
    sheets: &[SheetPart],
    filled: usize,
    changes: &Changes,
) -> Result<usize, Error> {
    let formulas = formulas(book, sheets, &Names::read(package, sheets)?)?;
    if formulas.is_empty() {
        return Ok(0);
    }
    ask_for_calculation(package)?;
    let (mut changed, mut places) = (Changed::default(), BTreeMap::<usize, BTreeSet<Place>>::new());
    changes.keys().for_each(|place| changed.add(filled, *place));
    for Formula { sheet, place, .. } in stale(formulas, changed) {
        places.entry(sheet).or_default().insert(place);
    }
    for (sheet, places) in &places {
        drop_values(package, &sheets[*sheet].part, places)?;
    }
    Ok(places.values().map(BTreeSet::len).sum())
}
