use js_sys::{Object, Reflect, Uint8Array};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::{from_js, to_js};
use crate::table::{self, Error, Format, Report, Row, Writer};

#[wasm_bindgen]
pub struct Table(table::Table);

/// The cells to set in one column.
#[derive(Deserialize)]
struct Column {
    index: usize,
    name: String,
    cells: Vec<Option<String>>,
    number_format: Option<String>,
}

/// How a column's cells are stored.
#[derive(Serialize)]
struct Storage<'t> {
    number_format: Option<&'t str>,
    /// Whether any cell was read as it is shown, and is stored otherwise.
    differs: bool,
}

/// With a `kind`, so that the page can offer the option that mends it.
fn read_error(error: &Error) -> Result<JsValue, JsValue> {
    let thrown = JsValue::from(JsError::new(&error.to_string()));
    let kind = match error {
        Error::Encoding { .. } | Error::UnknownEncoding(_) => "encoding",
        Error::SeveralSheets(sheets) | Error::MissingSheet { sheets, .. } => {
            Reflect::set(&thrown, &"sheets".into(), &to_js(sheets)?)?;
            "sheets"
        }
        _ => "other",
    };
    Reflect::set(&thrown, &"kind".into(), &kind.into())?;
    Ok(thrown)
}

/// With the number of cells that were guarded.
fn written(table: &table::Table, format: Format) -> Result<(Vec<u8>, usize, Report), Error> {
    let mut writer = Writer::in_place(Vec::new(), &table.layout, format)?;
    table.rows.iter().try_for_each(|row| writer.write(row))?;
    let guarded = writer.guarded();
    let (bytes, report) = writer.finish_with_report()?;
    Ok((bytes, guarded, report))
}

#[wasm_bindgen]
impl Table {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], options: JsValue) -> Result<Self, JsValue> {
        match table::Table::read(bytes, &from_js::<Option<_>>(options)?.unwrap_or_default()) {
            Ok(table) => Ok(Self(table)),
            Err(error) => Err(read_error(&error)?),
        }
    }

    #[wasm_bindgen(js_name = fromRows)]
    pub fn from_rows(headers: Vec<String>, rows: JsValue) -> Result<Self, JsError> {
        let rows = from_js::<Vec<Vec<String>>>(rows)?.into_iter().map(Row::from).collect();
        Ok(Self(table::Table::new(headers, rows)))
    }

    #[wasm_bindgen(getter)]
    pub fn headers(&self) -> Vec<String> {
        self.0.layout.headers().to_vec()
    }

    #[wasm_bindgen(getter)]
    pub fn rows(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.rows.iter().map(Row::cells).collect::<Vec<_>>())
    }

    #[wasm_bindgen(getter)]
    pub fn notes(&self) -> Vec<String> {
        self.0.layout.notes().to_vec()
    }

    #[wasm_bindgen(getter)]
    pub fn format(&self) -> Result<JsValue, JsError> {
        to_js(&self.0.layout.format())
    }

    #[wasm_bindgen(getter, js_name = workbookExtension)]
    pub fn workbook_extension(&self) -> Option<String> {
        self.0.layout.workbook_extension().map(str::to_owned)
    }

    #[wasm_bindgen(getter)]
    pub fn storage(&self) -> Result<JsValue, JsError> {
        let table::Table { layout, rows } = &self.0;
        let storage = |column| Storage {
            number_format: layout.number_format(column),
            differs: rows.iter().any(|row| row.stored(column) != row.cells()[column]),
        };
        to_js(&(0..layout.headers().len()).map(storage).collect::<Vec<_>>())
    }

    /// Gives `{ bytes, guarded, notes }`. An index past the headers adds a column, and cells past the rows add rows.
    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(
        &self,
        format: JsValue,
        columns: JsValue,
        guard: bool,
        for_excel: bool,
    ) -> Result<JsValue, JsValue> {
        let mut table = self.0.clone();
        table.layout.set_guard(guard);
        if for_excel {
            table.layout.mark_for_excel();
        }
        for Column { index, name, cells, number_format } in from_js::<Vec<Column>>(columns)? {
            let is_new = index >= self.0.layout.headers().len();
            let index = if is_new { table.layout.add_column(&name) } else { index };
            number_format.inspect(|format| table.layout.suggest_number_format(index, format));
            table.rows.resize_with(table.rows.len().max(cells.len()), Row::default);
            for (row, cell) in table.rows.iter_mut().zip(cells) {
                cell.inspect(|cell| row.set(index, cell));
            }
        }
        let (bytes, guarded, report) = written(&table, from_js(format)?).map_err(JsError::from)?;
        let file = Object::new();
        Reflect::set(&file, &"bytes".into(), &Uint8Array::from(&bytes[..]))?;
        Reflect::set(&file, &"guarded".into(), &guarded.into())?;
        Reflect::set(&file, &"notes".into(), &to_js(&report.notes)?)?;
        Ok(file.into())
    }
}

#[wasm_bindgen(js_name = findColumn)]
pub fn find_column(headers: Vec<String>, name: &str) -> Result<usize, JsError> {
    Ok(table::Table::new(headers, Vec::new()).layout.column(name)?)
}
