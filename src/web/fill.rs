use rand::{SeedableRng, rngs::StdRng};
use wasm_bindgen::prelude::*;

use super::{from_js, to_js};
use crate::fill::{Example, Program, Saved, SavedColumn, applied::Applied, training};

/// It may have come from a link.
fn saved(column: JsValue) -> Result<SavedColumn, JsError> {
    let column = from_js(column).ok().filter(SavedColumn::is_sound);
    column.ok_or_else(|| JsError::new("this saved program is damaged"))
}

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

#[wasm_bindgen(js_name = applyProgram)]
pub fn apply_program(column: JsValue, rows: JsValue) -> Result<JsValue, JsError> {
    to_js(&Applied::new(&saved(column)?, &from_js::<Vec<_>>(rows)?))
}

#[wasm_bindgen(js_name = exportProgram)]
pub fn export_program(
    column: JsValue,
    target: JsValue,
    headers: Vec<String>,
) -> Result<String, JsError> {
    Ok(saved(column)?.export(from_js(target)?, &headers)?)
}

#[wasm_bindgen(js_name = exportJob)]
pub fn export_job(
    columns: Vec<JsValue>,
    target: JsValue,
    options: JsValue,
) -> Result<JsValue, JsError> {
    let job = Saved::new(columns.into_iter().map(saved).collect::<Result<_, _>>()?);
    to_js(&job.export(from_js(target)?, &from_js(options)?)?)
}

#[wasm_bindgen(js_name = parseProgram)]
pub fn parse_program(
    text: &str,
    names: Vec<String>,
    examples: JsValue,
) -> Result<JsValue, JsError> {
    let examples: Vec<Example> = from_js(examples)?;
    to_js(&SavedColumn::new(&Program::parse(text, &names)?, &names, examples.iter()))
}

#[wasm_bindgen(js_name = phraseProgram)]
pub fn phrase_program(column: JsValue) -> Result<JsValue, JsError> {
    let SavedColumn { program, inputs, .. } = saved(column)?;
    to_js(&program.phrases(&inputs))
}

#[wasm_bindgen(js_name = traceProgram)]
pub fn trace_program(column: JsValue, rows: JsValue) -> Result<JsValue, JsError> {
    let (program, rows) = (saved(column)?.program, from_js::<Vec<Vec<String>>>(rows)?);
    to_js(&rows.iter().map(|row| program.touches(row)).collect::<Vec<_>>())
}

#[wasm_bindgen(js_name = addTypos)]
pub fn add_typos(examples: JsValue, count: usize, seed: u32) -> Result<JsValue, JsError> {
    let mut examples: Vec<Example> = from_js(examples)?;
    training::add_typos(&mut examples, count, &mut StdRng::seed_from_u64(seed.into()));
    to_js(&examples)
}
