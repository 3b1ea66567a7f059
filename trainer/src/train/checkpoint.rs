//! All that a run needs to go on.

use std::path::Path;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use showtell::{FormatError, fill::training::Weights, training::Container};

use super::{curves::Point, optimizer::Method, options::Plan};
use crate::lessons::Mix;

pub const CONTAINER: Container = Container { kind: "checkpoint", magic: *b"SHOWCKPT", version: 1 };

/// How far one `trainer train` has come.
#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub plan: Plan,
    pub mix: Mix,
    pub steps: usize,
    pub seconds: f64,
}

/// What goes on from run to run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct History {
    pub programs: usize,
    pub contests: usize,
    pub curves: Vec<Point>,
}

#[derive(Serialize, Deserialize)]
pub struct Checkpoint {
    pub weights: Weights,
    /// The optimiser's method, steps and moments.
    pub optimizer: (Method, usize, Vec<Vec<Vec<f32>>>),
    pub run: Run,
    pub history: History,
}

pub enum Stored {
    Checkpoint(Box<Checkpoint>),
    Weights(Box<Weights>),
}

impl Stored {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let read = || {
            let bytes = std::fs::read(path)?;
            anyhow::Ok(match CONTAINER.open(&bytes) {
                Err(FormatError::Foreign(_)) => Self::Weights(Weights::from_bytes(&bytes)?.into()),
                checkpoint => Self::Checkpoint(checkpoint?),
            })
        };
        read().with_context(|| path.display().to_string())
    }

    pub fn into_weights(self) -> Weights {
        match self {
            Self::Checkpoint(checkpoint) => checkpoint.weights,
            Self::Weights(weights) => *weights,
        }
    }
}
