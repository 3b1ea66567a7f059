//! What Fill's and Find's networks are both made of. Knows neither.

pub mod additive;
pub mod device;
#[cfg(feature = "gpu")]
pub mod gpu;
pub mod kernels;
pub mod lstm;
pub mod parameters;
pub mod sequences;
