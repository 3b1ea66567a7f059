//! What a pack answers.

use serde::Serialize;

use super::{Engine, Trace};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reply {
    /// Cheapest first.
    pub results: Vec<Hit>,
    pub engine: Engine,
    /// Present if the request asked to `explain`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
}

/// An entry that answers a query.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hit {
    pub id: String,
    pub api: String,
    pub signature: String,
    pub summary: String,
    pub url: Option<String>,
    /// Lower is better. It may be negative, and compares only within one reply.
    pub cost: f32,
}
