//! Writes rows as the one sheet of an xlsx workbook.

use std::io;

use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet, XlsxError};

use super::{Error, Layout, Row, Type, kind::Kind, typing};

/// A date that is too wide for its column shows as `###`.
const TIME_COLUMN_WIDTH: f64 = 19.0;

pub struct SheetOut {
    sheet: Worksheet,
    layout: Layout,
}

impl SheetOut {
    pub fn new(name: Option<&str>, layout: &Layout) -> Self {
        let mut sheet = Worksheet::new();
        if let Some(name) = name {
            // Other programs allow names that Excel does not. Such a sheet gets the default name.
            let _ = sheet.set_name(name);
        }
        Self { sheet, layout: layout.clone() }
    }

    pub fn write(&mut self, row: &Row, width: usize, line: usize) -> Result<(), Error> {
        // A position that is out of range stays so, and the library refuses it.
        let index = u32::try_from(line - 1).unwrap_or(u32::MAX);
        for (column, (text, kind)) in row.written(width).enumerate() {
            let is_header = self.layout.has_header && line == self.layout.titles.len() + 1;
            let kind =
                if kind == Kind::Set && !is_header { self.filled_kind(row, column) } else { kind };
            self.write_cell(index, u16::try_from(column).unwrap_or(u16::MAX), text, kind)
                .map_err(|cause| Error::UnfitForXlsx { line, cause: cause.to_string() })?;
        }
        Ok(())
    }

    pub fn into_bytes(self) -> io::Result<Vec<u8>> {
        let mut workbook = Workbook::new();
        workbook.push_worksheet(self.sheet);
        workbook.save_to_buffer().map_err(|error| io::Error::other(error.to_string()))
    }

    fn filled_kind(&self, row: &Row, column: usize) -> Kind {
        let typed = typing::typed(self.layout.models(column), &row.cells[column]);
        let is_text = self.layout.cell_type(row, column) == Some(Type::Text);
        typed.filter(|_| !is_text).map_or(Kind::Set, |(kind, _)| kind)
    }

    fn write_cell(
        &mut self,
        row: u32,
        column: u16,
        text: &str,
        kind: Kind,
    ) -> Result<(), XlsxError> {
        let sheet = &mut self.sheet;
        match kind {
            Kind::Untyped | Kind::Text | Kind::Set | Kind::Guarded | Kind::LongNumber => {
                sheet.write_string(row, column, text)?
            }
            Kind::Number(value) => sheet.write_number(row, column, value)?,
            Kind::Bool(value) => sheet.write_boolean(row, column, value)?,
            Kind::Time(days, format) => sheet
                .write_number_with_format(row, column, days, &Format::new().set_num_format(format))?
                .set_column_width(column, TIME_COLUMN_WIDTH)?,
            Kind::Error => sheet.write_formula(row, column, Formula::new(text).set_result(text))?,
        };
        Ok(())
    }
}
