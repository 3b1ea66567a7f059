//! The wasm-bindgen surface: conversions only.

#[cfg(feature = "fill")]
mod fill;
#[cfg(feature = "find")]
mod find;
#[cfg(feature = "network")]
mod network;
#[cfg(feature = "tables")]
mod table;

use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

fn from_js<T: DeserializeOwned>(value: JsValue) -> Result<T, JsError> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

/// As JSON would give it: plain objects, and `null` for `None`.
fn to_js(value: &impl Serialize) -> Result<JsValue, JsError> {
    Ok(value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}
