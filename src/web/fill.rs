use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{from_js, to_js};
use crate::fill::{Doubt, Saved, SavedColumn};

#[wasm_bindgen]
pub fn fill(request: JsValue) -> Result<JsValue, JsError> {
    to_js(&crate::fill::fill(&from_js(request)?)?)
}

#[wasm_bindgen(js_name = saveProgram)]
pub fn save_program(columns: JsValue) -> Result<String, JsError> {
    Ok(Saved::new(from_js(columns)?).to_json())
}

#[wasm_bindgen(js_name = openProgram)]
pub fn open_program(json: &str) -> Result<JsValue, JsError> {
    to_js(&Saved::from_json(json)?.columns)
}

#[derive(Serialize)]
struct Applied {
    outputs: Vec<Option<String>>,
    doubts: Vec<Doubt>,
}

#[wasm_bindgen(js_name = applyProgram)]
pub fn apply_program(column: JsValue, rows: JsValue) -> Result<JsValue, JsError> {
    let (outputs, doubts) = from_js::<SavedColumn>(column)?.apply_all(&from_js::<Vec<_>>(rows)?);
    to_js(&Applied { outputs, doubts })
}

#[wasm_bindgen(js_name = exportProgram)]
pub fn export_program(
    column: JsValue,
    target: JsValue,
    headers: Vec<String>,
) -> Result<String, JsError> {
    Ok(from_js::<SavedColumn>(column)?.export(from_js(target)?, &headers)?)
}
