use std::rc::Rc;

use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

use super::{from_js, to_js};
use crate::Backend;

/// Each build has one back end.
#[cfg(feature = "gpu")]
const BACKEND: Backend = Backend::Gpu;
#[cfg(not(feature = "gpu"))]
const BACKEND: Backend = Backend::Cpu;

async fn agrees(proceed: &Function) -> bool {
    match proceed.call0(&JsValue::NULL) {
        Ok(answer) => JsFuture::from(Promise::resolve(&answer)).await == Ok(JsValue::TRUE),
        Err(_) => false,
    }
}

#[wasm_bindgen]
pub struct Network(Rc<crate::fill::Network>);

#[wasm_bindgen]
impl Network {
    pub async fn load(weights: Vec<u8>) -> Result<Network, JsError> {
        Ok(Self(crate::fill::Network::load(&weights, BACKEND).await?.into()))
    }

    /// Pairs of a key and its text.
    pub fn card(&self) -> Result<JsValue, JsError> {
        to_js(&Vec::from_iter(self.0.card()))
    }

    pub fn serves(&self, engine: JsValue) -> Result<bool, JsError> {
        Ok(self.0.serves(from_js(engine)?))
    }

    /// `proceed` is awaited between steps; any answer but `true` cancels.
    pub fn fill(&self, request: JsValue, proceed: Function) -> Promise {
        let network = self.0.clone();
        future_to_promise(async move {
            let reply =
                network.fill_while(&from_js(request)?, async || agrees(&proceed).await).await;
            Ok(to_js(&reply.map_err(JsError::from)?)?)
        })
    }
}

#[wasm_bindgen]
pub struct Finder(Rc<crate::find::Finder>);

#[wasm_bindgen]
impl Finder {
    pub async fn load(
        pack: Vec<u8>,
        decoder: Option<Vec<u8>>,
        encoder: Option<Vec<u8>>,
    ) -> Result<Finder, JsError> {
        let mut finder = crate::find::Finder::new(crate::find::Pack::from_bytes(&pack)?);
        if let Some(bytes) = decoder {
            finder.load_decoder(&bytes, BACKEND).await?;
        }
        if let Some(bytes) = encoder {
            finder.load_encoder(&bytes, BACKEND).await?;
        }
        Ok(Self(finder.into()))
    }

    /// `proceed` is as for `Network::fill`.
    pub fn find(&self, request: JsValue, proceed: Function) -> Promise {
        let finder = self.0.clone();
        future_to_promise(async move {
            let reply =
                finder.find_while(&from_js(request)?, async || agrees(&proceed).await).await;
            Ok(to_js(&reply.map_err(JsError::from)?)?)
        })
    }
}
