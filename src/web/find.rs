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

    pub fn apis(&self) -> Vec<String> {
        self.0.apis().into()
    }

    pub fn find(&self, request: JsValue) -> Result<JsValue, JsError> {
        to_js(&self.0.find(&from_js(request)?)?)
    }
}
