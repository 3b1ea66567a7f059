//! Where the network runs.

use burn::tensor::{Device, Tensor};

use crate::fill::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    #[cfg(feature = "cpu")]
    Cpu,
    /// WebGPU in a browser; Vulkan, Metal or DirectX elsewhere.
    #[cfg(feature = "gpu")]
    Gpu,
}

#[derive(Clone)]
pub struct Adapter {
    pub device: Device,
    pub name: String,
    /// Whether it is a GPU that the CPU imitates, which is far slower than the CPU itself.
    pub is_software: bool,
}

pub async fn open(backend: Backend) -> Result<Adapter, Error> {
    match backend {
        #[cfg(feature = "cpu")]
        Backend::Cpu => {
            Ok(Adapter { device: Device::flex(), name: "CPU".into(), is_software: false })
        }
        #[cfg(feature = "gpu")]
        Backend::Gpu => {
            // burn sets up a GPU once, and a second network shares it.
            static OPENED: std::sync::OnceLock<Adapter> = std::sync::OnceLock::new();
            if let Some(adapter) = OPENED.get() {
                return Ok(adapter.clone());
            }
            let (device, setup) =
                Device::wgpu_options().init_with_setup_async().await.map_err(failure)?;
            let info = setup.adapter.get_info();
            let is_software = info.device_type == burn::tensor::wgpu::wgpu::DeviceType::Cpu;
            let name = format!("{} through {}", info.name, info.backend);
            Ok(OPENED.get_or_init(|| Adapter { device, name, is_software }).clone())
        }
    }
}

fn failure(error: impl std::fmt::Display) -> Error {
    Error::Device(error.to_string())
}

/// A browser can only read a tensor asynchronously.
pub async fn read<const D: usize>(tensor: Tensor<D>) -> Result<Vec<f32>, Error> {
    tensor.into_data_async().await.map_err(failure)?.try_into_vec_as().map_err(failure)
}
