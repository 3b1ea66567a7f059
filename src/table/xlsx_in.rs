//! Reads one sheet of an xlsx workbook. Only filled cells are held, so the gaps between them cost nothing.

use std::{io::Cursor, iter::Peekable, vec};

use calamine::{DataRef, Reader as _, SheetType, Xlsx, XlsxError};

use super::{
    Error, Row,
    error::list,
    layout::{letters, matching},
    limits,
    row::Kind,
    xlsx_size, xlsx_value,
};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

struct Cell {
    row: u32,
    column: u32,
    text: String,
    kind: Kind,
}

pub struct Sheet {
    /// In reading order.
    cells: Peekable<vec::IntoIter<Cell>>,
    next_row: u32,
    pub width: usize,
}

impl Sheet {
    /// Opens the sheet that is wanted, or else the only one with cells. Returns its name too.
    pub fn open(
        bytes: &[u8],
        wanted: Option<&str>,
        notes: &mut Vec<String>,
    ) -> Result<(Self, String), Error> {
        if bytes.len() as u64 > limits::XLSX_BYTES {
            return Err(Error::WorkbookTooLarge);
        }
        let inflated = xlsx_size::inflated(bytes)
            .ok_or_else(|| Error::BadWorkbook("it is cut off".to_owned()))?;
        if inflated > limits::INFLATED_BYTES {
            return Err(Error::WorkbookTooLarge);
        }
        let mut workbook: Workbook<'_> = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
        let name = choose(&mut workbook, wanted, notes)?;
        let mut cells = filled_cells(&mut workbook, &name, notes)?;
        cells.sort_by_key(|cell| (cell.row, cell.column));
        let width = checked_width(&cells)?;
        Ok((Self { cells: cells.into_iter().peekable(), next_row: 0, width }, name))
    }

    pub fn read(&mut self, row: &mut Row) -> bool {
        if self.cells.peek().is_none() {
            return false;
        }
        let index = self.next_row;
        self.next_row += 1;
        row.restart(self.next_row as usize);
        row.cells.clear();
        while let Some(cell) = self.cells.next_if(|cell| cell.row == index) {
            row.put(cell.column as usize, &cell.text, cell.kind);
        }
        true
    }
}

fn choose(
    workbook: &mut Workbook<'_>,
    wanted: Option<&str>,
    notes: &mut Vec<String>,
) -> Result<String, Error> {
    let worksheets =
        workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let sheets: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
    if sheets.is_empty() {
        return Err(Error::BadWorkbook("it has no worksheets".to_owned()));
    }
    let mut filled = Vec::new();
    for name in &sheets {
        if has_cells(workbook, name).map_err(unreadable)? {
            filled.push(name.clone());
        }
    }
    let chosen = match wanted {
        Some(name) => match matching(&sheets, name).first() {
            Some(&index) => sheets[index].clone(),
            None => return Err(Error::MissingSheet { name: name.to_owned(), sheets }),
        },
        None if filled.len() > 1 => return Err(Error::SeveralSheets(filled)),
        None => filled.pop().ok_or(Error::Empty)?,
    };
    filled.retain(|name| *name != chosen);
    if !filled.is_empty() {
        notes.push(format!(
            "only the sheet {chosen:?} was read, so the output lacks {}",
            list(&filled)
        ));
    }
    Ok(chosen)
}

fn has_cells(workbook: &mut Workbook<'_>, name: &str) -> Result<bool, XlsxError> {
    let mut reader = workbook.worksheet_cells_reader(name)?;
    while let Some(cell) = reader.next_cell()? {
        if !xlsx_value::read(cell.get_value().clone()).0.is_empty() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn filled_cells(
    workbook: &mut Workbook<'_>,
    name: &str,
    notes: &mut Vec<String>,
) -> Result<Vec<Cell>, Error> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let mut cells = Vec::new();
    let (mut formulas, mut uncomputed, mut bytes) = (0, 0, 0);
    while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
        if cell.formula.is_some() {
            formulas += 1;
            uncomputed += usize::from(matches!(cell.value, DataRef::Empty));
        }
        let (row, column) = cell.pos;
        let (text, kind) = xlsx_value::read(cell.value);
        // A shared string is stored once, however many cells hold it.
        bytes += text.len() as u64;
        if bytes > limits::INFLATED_BYTES {
            return Err(Error::WorkbookTooLarge);
        }
        if !text.is_empty() {
            cells.push(Cell { row, column, text, kind });
        }
        if cells.len() as u64 > limits::CELLS {
            return Err(Error::TooManyCells);
        }
    }
    if formulas > 0 {
        notes.push(format!("formulas were read as their stored values ({formulas} in all)"));
    }
    if uncomputed > 0 {
        notes.push(format!(
            "formulas with no stored value were read as empty ({uncomputed} in all): \
             open the workbook in a spreadsheet and save it"
        ));
    }
    Ok(cells)
}

/// The number of columns, once it is clear that the rows will fit in memory with their gaps filled in.
fn checked_width(cells: &[Cell]) -> Result<usize, Error> {
    let (Some(lowest), Some(rightmost)) =
        (cells.last(), cells.iter().max_by_key(|cell| cell.column))
    else {
        return Err(Error::Empty);
    };
    let (height, last_column) = (u64::from(lowest.row) + 1, rightmost.column as usize);
    if last_column >= limits::COLUMNS {
        return Err(Error::TooWide { line: (rightmost.row as usize).saturating_add(1) });
    }
    let area = height * (last_column as u64 + 1);
    if area > limits::SPARSE_CELLS && area > 100 * cells.len() as u64 {
        return Err(Error::StrayCell { line: height, column: letters(last_column) });
    }
    if area > limits::CELLS {
        return Err(Error::TooManyCells);
    }
    Ok(last_column + 1)
}

fn unreadable(error: XlsxError) -> Error {
    Error::BadWorkbook(error.to_string())
}
