//! Reads one sheet of an xlsx workbook. Only filled cells are held, so the gaps between them cost nothing.

use std::{io::Cursor, sync::Arc};

use calamine::{DataRef, Reader as _, SheetType, Style, Xlsx, XlsxError};

use super::{
    Error, Options, Row,
    book::Book,
    error::list,
    kind::Kind,
    layout::{letters, matching},
    limits,
    number_format::{GENERAL, NumberFormat},
    typing::{Examples, Model},
    xlsx_shown::{self, Merges},
    xlsx_size, xlsx_value,
};

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

struct Cell {
    row: u32,
    column: u32,
    style: u32,
    text: String,
    kind: Kind,
}

pub struct Sheet {
    pub book: Arc<Book>,
    /// In reading order.
    cells: Vec<Cell>,
    next_row: u32,
    /// These two are empty unless cells are read as shown. There is a format for each style.
    formats: Vec<NumberFormat>,
    merges: Merges,
}

impl Sheet {
    /// Opens the sheet that is wanted, or else the only one with cells.
    pub fn open(bytes: Vec<u8>, options: &Options, notes: &mut Vec<String>) -> Result<Self, Error> {
        if bytes.len() as u64 > limits::XLSX_BYTES {
            return Err(Error::WorkbookTooLarge);
        }
        let inflated = xlsx_size::inflated(&bytes)
            .ok_or_else(|| Error::BadWorkbook("it is cut off".to_owned()))?;
        if inflated > limits::INFLATED_BYTES {
            return Err(Error::WorkbookTooLarge);
        }
        let mut workbook: Workbook<'_> = Xlsx::new(Cursor::new(&bytes[..])).map_err(unreadable)?;
        let sheet = choose(&mut workbook, options.sheet.as_deref(), notes)?;
        let (mut cells, codes) = filled_cells(&mut workbook, &sheet)?;
        note_formulas(&mut workbook, &sheet, notes).map_err(unreadable)?;
        cells.sort_by_key(|cell| (cell.row, cell.column));
        let width = checked_width(&cells)?;
        let (mut formats, mut merges) = (Vec::new(), Merges::default());
        if options.as_shown {
            formats = codes.iter().map(|code| NumberFormat::new(code)).collect();
            merges = Merges::new(workbook.merge_cells_by_sheet_name(&sheet).map_err(unreadable)?);
        }
        let (is_from_1904, height) =
            (workbook.has_1904_epoch(), cells.last().map_or(0, |cell| cell.row + 1));
        let book = Arc::new(Book { bytes, sheet, formats: codes, is_from_1904, height, width });
        Ok(Self { book, cells, next_row: 0, formats, merges })
    }

    fn cells_from(&self, row: u32) -> impl Iterator<Item = &Cell> {
        self.cells[self.cells.partition_point(|cell| cell.row < row)..].iter()
    }

    /// Gives the cells as they are stored.
    pub fn read(&mut self, row: &mut Row) -> bool {
        let index = self.next_row;
        if index == self.book.height {
            return false;
        }
        self.next_row += 1;
        row.restart(self.next_row as usize);
        row.cells.clear();
        for cell in self.cells_from(index).take_while(|cell| cell.row == index) {
            row.put(cell.column as usize, &cell.text, cell.kind);
        }
        true
    }

    /// Rewrites a data row as it is shown, if that was asked for. Titles and headers stay as they are stored.
    pub fn show(&mut self, row: &mut Row) {
        let index = row.line as u32 - 1;
        for cell in self.cells_from(index).take_while(|cell| cell.row == index) {
            let format = self.formats.get(cell.style as usize);
            if let Some((text, kind)) =
                format.and_then(|own| xlsx_shown::shown(&cell.text, cell.kind, own))
            {
                row.show(cell.column as usize, &text, kind);
            }
        }
        self.merges.carry(row, index);
    }

    /// How each column stores its cells below this line.
    pub fn models(&self, header_line: usize) -> Vec<Vec<Model>> {
        let mut columns = vec![Examples::default(); self.book.width];
        for Cell { column, style, text, kind, .. } in self.cells_from(header_line as u32) {
            let format = self.book.formats.get(*style as usize).map_or(GENERAL, String::as_str);
            columns[*column as usize].add(text, *kind, *style, format);
        }
        columns.into_iter().map(Examples::models).collect()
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
        notes.push(format!("only the sheet {chosen:?} was read, and not {}", list(&filled)));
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

/// With the number format of each style.
fn filled_cells(
    workbook: &mut Workbook<'_>,
    name: &str,
) -> Result<(Vec<Cell>, Vec<String>), Error> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let (mut cells, mut bytes) = (Vec::new(), 0);
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
        let (row, column) = cell.get_position();
        let (text, kind) = xlsx_value::read(cell.get_value().clone());
        // A shared string is stored once, however many cells hold it.
        bytes += text.len() as u64;
        if bytes > limits::INFLATED_BYTES {
            return Err(Error::WorkbookTooLarge);
        }
        if !text.is_empty() {
            cells.push(Cell { row, column, style: style as u32, text, kind });
        }
        if cells.len() as u64 > limits::CELLS {
            return Err(Error::TooManyCells);
        }
    }
    Ok((cells, reader.styles().iter().map(format_code).collect()))
}

fn format_code(style: &Style) -> String {
    let code = style.number_format.as_ref().map(|format| format.format_code.as_str());
    code.filter(|code| !code.is_empty() && !code.eq_ignore_ascii_case(GENERAL))
        .unwrap_or(GENERAL)
        .to_owned()
}

fn note_formulas(
    workbook: &mut Workbook<'_>,
    name: &str,
    notes: &mut Vec<String>,
) -> Result<(), XlsxError> {
    let mut reader = workbook.worksheet_cells_reader(name)?;
    let (mut formulas, mut uncomputed) = (0, 0);
    while let Some(cell) = reader.next_cell_with_formula_metadata()? {
        if cell.formula.is_some() {
            formulas += 1;
            uncomputed += usize::from(matches!(cell.value, DataRef::Empty));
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
    Ok(())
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
