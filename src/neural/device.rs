//! Where the network runs.

#[cfg(feature = "gpu")]
use burn::tensor::wgpu::wgpu;
use burn::tensor::{Device, Tensor};

use super::kernels::Kernels;

/// How far a device's results may lie from a known answer.
const TOLERANCE: f32 = 0.05;

#[derive(Debug, thiserror::Error)]
#[error("the network's device failed: {0}")]
pub struct Failure(pub String);

/// The kind of device that a network runs on. Each needs the feature of its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// The processor, which every machine has.
    #[cfg(feature = "cpu")]
    Cpu,
    /// WebGPU in a browser; Vulkan, Metal or DirectX elsewhere.
    #[cfg(feature = "gpu")]
    Gpu,
}

impl Backend {
    /// The fastest for one model that no longer learns.
    pub(crate) fn kernels(self) -> Box<dyn Kernels> {
        match self {
            #[cfg(feature = "cpu")]
            Self::Cpu => Box::new(super::kernels::Composed),
            #[cfg(feature = "gpu")]
            Self::Gpu => Box::<super::gpu::Fused>::default(),
        }
    }
}

#[derive(Clone)]
pub struct Adapter {
    pub device: Device,
    pub name: String,
    /// Whether it is a GPU that the CPU imitates, which is far slower than the CPU itself.
    pub is_software: bool,
}

pub async fn open(backend: Backend) -> Result<Adapter, Failure> {
    match backend {
        #[cfg(feature = "cpu")]
        Backend::Cpu => {
            Ok(Adapter { device: Device::flex(), name: "CPU".into(), is_software: false })
        }
        #[cfg(feature = "gpu")]
        Backend::Gpu => Ok(open_gpu().await?.0.clone()),
    }
}

/// burn sets up a GPU once, and a second network shares it.
#[cfg(feature = "gpu")]
static OPENED: std::sync::OnceLock<(Adapter, wgpu::Device)> = std::sync::OnceLock::new();

/// Whether the GPU that is open is imitated by a driver of the system's, and not by a browser.
#[cfg(feature = "gpu")]
pub fn is_native_software() -> bool {
    !cfg!(target_family = "wasm") && OPENED.get().is_some_and(|(adapter, _)| adapter.is_software)
}

#[cfg(feature = "gpu")]
async fn open_gpu() -> Result<&'static (Adapter, wgpu::Device), Failure> {
    if let Some(opened) = OPENED.get() {
        return Ok(opened);
    }
    let (device, setup) = Device::wgpu_options().init_with_setup_async().await.map_err(failure)?;
    let info = setup.adapter.get_info();
    let is_software = info.device_type == wgpu::DeviceType::Cpu;
    let name = format!("{} through {}", info.name, info.backend);
    Ok(OPENED.get_or_init(|| (Adapter { device, name, is_software }, setup.device)))
}

/// A browser says at once that a device is lost, while a read from it may never end.
#[cfg(all(feature = "gpu", feature = "web"))]
pub async fn when_lost(report: fn(String)) -> Result<(), Failure> {
    open_gpu().await?.1.set_device_lost_callback(move |_, message| report(message));
    Ok(())
}

fn failure(error: impl std::fmt::Display) -> Failure {
    Failure(error.to_string())
}

/// A browser can only read a tensor asynchronously. No network gives a value that is not finite,
/// so one that comes back shows a faulty device.
pub async fn read<const D: usize>(tensor: Tensor<D>) -> Result<Vec<f32>, Failure> {
    let data = tensor.into_data_async().await.map_err(failure)?;
    let values: Vec<f32> = data.try_into_vec_as().map_err(failure)?;
    let is_finite = values.iter().all(|value| value.is_finite());
    is_finite.then_some(values).ok_or_else(|| failure("it gave a value that is not finite"))
}

/// Fails if a device did not compute what a file's maker did.
pub fn check(answer: &[f32], known: &[f32]) -> Result<(), Failure> {
    let is_near = |(a, b): (&f32, &f32)| (a - b).abs() <= TOLERANCE;
    let agrees = answer.len() == known.len() && answer.iter().zip(known).all(is_near);
    agrees.then_some(()).ok_or_else(|| failure("it gave wrong results in a known-answer check"))
}
