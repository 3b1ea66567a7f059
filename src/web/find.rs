use wasm_bindgen::prelude::*;

use super::{from_js, to_js};
use crate::find::{
    Error,
    training::{self, Answer},
};

#[wasm_bindgen]
pub struct Pack(crate::find::Pack);

#[wasm_bindgen]
impl Pack {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<Self, JsError> {
        Ok(Self(crate::find::Pack::from_bytes(bytes)?))
    }

    /// Learns a pack from entries, and gives its bytes. An error names the line of its entry.
    pub fn build(entries: Vec<JsValue>, lines: &[u32]) -> Result<Vec<u8>, JsError> {
        let on_line = |entry: usize, error: String| {
            let error = error.trim_start_matches("Error: ");
            JsError::new(&format!("line {}: {error}", lines[entry]))
        };
        let read = |(at, entry): (usize, JsValue)| {
            serde_wasm_bindgen::from_value(entry).map_err(|error| on_line(at, error.to_string()))
        };
        let entries = entries.into_iter().enumerate().map(read).collect::<Result<_, _>>()?;
        match crate::find::Pack::build(entries) {
            Ok(pack) => Ok(pack.to_bytes()),
            Err(error) => Err(match error {
                Error::BlankField { entry, .. } | Error::DuplicateId { entry, .. } => {
                    on_line(entry, error.to_string())
                }
                _ => error.into(),
            }),
        }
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
