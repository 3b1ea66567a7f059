use wasm_bindgen::prelude::*;

use super::{from_js, to_js};

#[wasm_bindgen]
pub struct Pack(crate::find::Pack);

#[wasm_bindgen]
impl Pack {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Self, JsError> {
        Ok(Self(crate::find::Pack::from_bytes(bytes)?))
    }

    /// Learns a pack from entries, and gives its bytes.
    pub fn build(entries: JsValue) -> Result<Vec<u8>, JsError> {
        Ok(crate::find::Pack::build(from_js(entries)?)?.to_bytes())
    }

    pub fn apis(&self) -> Vec<String> {
        self.0.apis().into()
    }

    pub fn find(&self, request: JsValue) -> Result<JsValue, JsError> {
        to_js(&self.0.find(&from_js(request)?)?)
    }
}

#[wasm_bindgen(js_name = findInFigure)]
pub fn find_in_figure(request: JsValue) -> Result<JsValue, JsError> {
    to_js(&crate::find::figure::find(&from_js(request)?)?)
}
