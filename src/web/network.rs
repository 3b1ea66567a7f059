use std::rc::Rc;

use js_sys::{Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{AbortSignal, MessageChannel};

use super::{from_js, to_js};
use crate::{Backend, fill, find};

/// Each build has one back end.
#[cfg(feature = "gpu")]
const BACKEND: Backend = Backend::Gpu;
#[cfg(not(feature = "gpu"))]
const BACKEND: Backend = Backend::Cpu;

/// Lets a waiting cancellation in, and says whether to go on. Nested timers would cost 4 ms a step.
async fn proceeds(signal: &AbortSignal) -> bool {
    if let Ok(channel) = MessageChannel::new() {
        let (near, far) = (channel.port1(), channel.port2());
        let arrival = Promise::new(&mut |resolve, _| near.set_onmessage(Some(&resolve)));
        if far.post_message(&JsValue::NULL).is_ok() {
            // It is never rejected.
            let _ = JsFuture::from(arrival).await;
        }
        near.close();
    }
    !signal.aborted()
}

/// From now on the loss of the device is an uncaught error, which ends the worker.
#[cfg(feature = "gpu")]
#[wasm_bindgen(js_name = crashOnLostDevice)]
pub async fn crash_on_lost_device() -> Result<(), JsValue> {
    #[wasm_bindgen]
    extern "C" {
        #[wasm_bindgen(js_name = reportError)]
        fn report_error(error: JsValue);
    }
    let report = |why| report_error(JsError::new(&format!("the device was lost: {why}")).into());
    crate::neural::device::when_lost(report).await.map_err(|failure| thrown(&failure, true))
}

/// A failed device has the `kind` "device", so that the page can turn to another.
fn thrown(error: &impl ToString, is_device: bool) -> JsValue {
    let thrown = JsValue::from(JsError::new(&error.to_string()));
    let kind = if is_device { "device" } else { "other" };
    Reflect::set(&thrown, &"kind".into(), &kind.into()).map_or_else(|failure| failure, |_| thrown)
}

fn fill_error(error: fill::Error) -> JsValue {
    thrown(&error, matches!(error, fill::Error::Device(_)))
}

fn find_error(error: find::Error) -> JsValue {
    thrown(&error, matches!(error, find::Error::Device(_)))
}

#[wasm_bindgen]
pub struct Network(Rc<fill::Network>);

#[wasm_bindgen]
impl Network {
    pub async fn load(weights: Vec<u8>) -> Result<Network, JsValue> {
        Ok(Self(fill::Network::load(&weights, BACKEND).await.map_err(fill_error)?.into()))
    }

    /// Pairs of a key and its text.
    pub fn card(&self) -> Result<JsValue, JsError> {
        to_js(&Vec::from_iter(self.0.card()))
    }

    pub fn serves(&self, engine: JsValue) -> Result<bool, JsError> {
        Ok(self.0.serves(from_js(engine)?))
    }

    /// `signal` is looked at between steps.
    pub fn fill(&self, request: JsValue, signal: AbortSignal) -> Promise {
        let network = self.0.clone();
        future_to_promise(async move {
            let reply =
                network.fill_while(&from_js(request)?, async || proceeds(&signal).await).await;
            Ok(to_js(&reply.map_err(fill_error)?)?)
        })
    }

    /// `program` is the readable form, with the request's names.
    pub fn attend(&self, request: JsValue, program: String, signal: AbortSignal) -> Promise {
        let network = self.0.clone();
        future_to_promise(async move {
            let request: fill::Request = from_js(request)?;
            let program = fill::Program::parse(&program, &request.names).map_err(JsError::from)?;
            let branches =
                network.attend(&request, &program, async || proceeds(&signal).await).await;
            Ok(to_js(&branches.map_err(fill_error)?)?)
        })
    }
}

#[wasm_bindgen]
pub struct Finder(Rc<find::Finder>);

#[wasm_bindgen]
impl Finder {
    pub async fn load(
        pack: Vec<u8>,
        decoder: Option<Vec<u8>>,
        encoder: Option<Vec<u8>>,
    ) -> Result<Finder, JsValue> {
        let mut finder = find::Finder::new(find::Pack::from_bytes(&pack).map_err(find_error)?);
        if let Some(bytes) = decoder {
            finder.load_decoder(&bytes, BACKEND).await.map_err(find_error)?;
        }
        if let Some(bytes) = encoder {
            finder.load_encoder(&bytes, BACKEND).await.map_err(find_error)?;
        }
        Ok(Self(finder.into()))
    }

    pub fn find(&self, request: JsValue, signal: AbortSignal) -> Promise {
        let finder = self.0.clone();
        future_to_promise(async move {
            let reply =
                finder.find_while(&from_js(request)?, async || proceeds(&signal).await).await;
            Ok(to_js(&reply.map_err(find_error)?)?)
        })
    }
}
