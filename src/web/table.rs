use js_sys::{Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

use super::{from_js, to_js};
use crate::table::{self, Error, Row, edit::Change};

#[wasm_bindgen]
pub struct Table(table::Table);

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
        to_js(&self.0.storage())
    }

    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(
        &self,
        format: JsValue,
        changes: JsValue,
        guard: bool,
        for_excel: bool,
    ) -> Result<JsValue, JsValue> {
        let changes: Vec<Change> = from_js(changes)?;
        let written = self.0.write_changed(&changes, from_js(format)?, guard, for_excel);
        let written = written.map_err(JsError::from)?;
        let file = to_js(&written)?;
        Reflect::set(&file, &"bytes".into(), &Uint8Array::from(&written.bytes[..]))?;
        Ok(file)
    }
}

#[wasm_bindgen(js_name = findColumn)]
pub fn find_column(headers: Vec<String>, name: &str) -> Result<usize, JsError> {
    Ok(table::Table::new(headers, Vec::new()).layout.column(name)?)
}
