//! `--device`, and weights from a file.

use std::path::Path;

use anyhow::Context;
use pollster::block_on;
use showtell::fill::{
    Backend,
    training::{Adapter, Weights, open},
};

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Choice {
    /// A real GPU if there is one, or else the CPU
    #[default]
    Auto,
    /// Any adapter that wgpu finds, even one in software
    Gpu,
    Cpu,
}

impl Choice {
    pub fn open(self) -> anyhow::Result<(Backend, Adapter)> {
        if self != Self::Cpu {
            #[cfg(feature = "gpu")]
            match block_on(open(Backend::Gpu)) {
                Ok(adapter) if self == Self::Gpu || !adapter.is_software => {
                    return Ok((Backend::Gpu, adapter));
                }
                Err(error) if self == Self::Gpu => {
                    return Err(error).context("found no GPU: check its Vulkan, Metal or DirectX driver, or use --device cpu");
                }
                _ => {}
            }
            anyhow::ensure!(self == Self::Auto, "this trainer was built without GPU support");
        }
        Ok((Backend::Cpu, block_on(open(Backend::Cpu))?))
    }
}

pub fn read_weights(path: &Path) -> anyhow::Result<Weights> {
    let read = || anyhow::Ok(Weights::from_bytes(&std::fs::read(path)?)?);
    read().with_context(|| path.display().to_string())
}
