//! `--device` and `--threads`.

use pollster::block_on;
use showtell::{
    Backend,
    training::{Adapter, open},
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
                    anyhow::bail!(
                        "found no GPU: check its Vulkan, Metal or DirectX driver, or use --device cpu ({error})"
                    );
                }
                _ => {}
            }
            anyhow::ensure!(self == Self::Auto, "this trainer was built without GPU support");
        }
        Ok((Backend::Cpu, block_on(open(Backend::Cpu))?))
    }
}

/// So many as `--threads` asks for, or else one for each core.
pub fn threads(asked: Option<usize>) -> std::io::Result<usize> {
    asked.map_or_else(|| std::thread::available_parallelism().map(usize::from), Ok)
}
