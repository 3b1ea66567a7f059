use wasm_bindgen::prelude::*;

use super::{from_js, to_js};
use crate::find::{
    Entry, lines,
    training::{self, Answer},
};

/// Its error is the message alone, without the name of JavaScript's class.
fn entry(value: JsValue) -> Result<Entry, String> {
    serde_wasm_bindgen::from_value(value)
        .map_err(|error| js_sys::Error::from(JsValue::from(error)).message().into())
}

#[wasm_bindgen]
pub struct Pack(crate::find::Pack);

#[wasm_bindgen]
impl Pack {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Self, JsError> {
        Ok(Self(crate::find::Pack::from_bytes(bytes)?))
    }

    /// Learns a pack from entries, and gives its bytes. An error names the line of its entry.
    pub fn build(entries: Vec<JsValue>, numbers: Vec<u32>) -> Result<Vec<u8>, JsError> {
        let pack = lines::build(numbers.into_iter().zip(entries.into_iter().map(entry)));
        Ok(pack.map_err(|message| JsError::new(&message))?.to_bytes())
    }

    pub fn apis(&self) -> Vec<String> {
        self.0.apis().into()
    }

    pub fn find(&self, request: JsValue) -> Result<JsValue, JsError> {
        to_js(&self.0.find(&from_js(request)?)?)
    }
}

/// The head of a large pack, to which parts are added as queries need them.
#[wasm_bindgen]
pub struct PartialPack(training::PartialPack);

#[wasm_bindgen]
impl PartialPack {
    #[wasm_bindgen(constructor)]
    pub fn new(head: &[u8]) -> Result<Self, JsError> {
        Ok(Self(training::PartialPack::new(head)?))
    }

    pub fn apis(&self) -> Vec<String> {
        self.0.apis().into()
    }

    pub fn add(&mut self, part: &[u8]) -> Result<(), JsError> {
        Ok(self.0.add(part)?)
    }

    /// The reply, or an array with the numbers of the parts to add first.
    pub fn find(&self, request: JsValue) -> Result<JsValue, JsError> {
        match self.0.find(&from_js(request)?)? {
            Answer::Reply(reply) => to_js(&reply),
            Answer::Needs(parts) => to_js(&parts),
        }
    }
}

#[wasm_bindgen(js_name = findInFigure)]
pub fn find_in_figure(request: JsValue) -> Result<JsValue, JsError> {
    to_js(&crate::find::figure::find(&from_js(request)?)?)
}
