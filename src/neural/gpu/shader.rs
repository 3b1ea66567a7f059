//! Runs WGSL of our own on burn's tensors, and counts dispatches.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use burn::{
    backend::Cube,
    tensor::{DType, Tensor},
};
use burn_cubecl::{
    cubecl::{
        CubeKernel, PrecompiledSource,
        ir::{UIntKind, metadata::Info},
        logging::{LaunchObservation, LaunchObserver},
        prelude::*,
        server::KernelArguments,
    },
    kernel::into_contiguous,
    tensor::CubeTensor,
};
use itertools::Itertools;

use crate::neural::{
    lstm::{FORGET_BIAS, GATES, SATURATED},
    sequences::NEVER,
};

/// In a workgroup.
pub const THREADS: usize = 128;
/// WebGPU promises no more workgroups along one dimension.
pub const MAX_GROUPS: usize = 65_535;
/// Of a string that is attended to, as its scores are held in the workgroup's memory.
pub const MAX_WIDTH: usize = 256;
/// The side of the square of a product that one thread computes, as a `mat4x4`.
pub const BLOCK: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shader {
    /// The recurrence is compiled for one hidden size.
    Forward {
        hidden: usize,
    },
    Backward {
        hidden: usize,
    },
    AdditiveForward,
    AdditiveBackward,
    Linear,
    Pool,
    Costs,
    Products,
    Totals,
}

impl Shader {
    fn text(self) -> String {
        let recurrence = |hidden: usize, own: &str| {
            format!("const H = {hidden}u;\n{}{own}", include_str!("recurrence.wgsl"))
        };
        let additive = |own: &str| [include_str!("additive.wgsl"), own].concat();
        let body = match self {
            Self::Forward { hidden } => recurrence(hidden, include_str!("forward.wgsl")),
            Self::Backward { hidden } => recurrence(hidden, include_str!("backward.wgsl")),
            Self::AdditiveForward => additive(include_str!("additive_forward.wgsl")),
            Self::AdditiveBackward => additive(include_str!("additive_backward.wgsl")),
            Self::Linear => include_str!("linear.wgsl").into(),
            Self::Pool => include_str!("pool.wgsl").into(),
            Self::Costs => include_str!("costs.wgsl").into(),
            Self::Products => format!("const BLOCK = {BLOCK}u;\n{}", include_str!("products.wgsl")),
            Self::Totals => include_str!("totals.wgsl").into(),
        };
        format!(
            "const THREADS = {THREADS}u; const MAX_WIDTH = {MAX_WIDTH}u; const GATES = {GATES}u;
            const FORGET_BIAS = {FORGET_BIAS:?}; const SATURATED = {SATURATED:?}; const NEVER = {NEVER:?};
            {body}"
        )
    }

    /// `job` is bound first, and then the tensors in order. The shader may write to those that
    /// [`blank`] made.
    pub fn run(self, groups: [usize; 2], job: &[usize], tensors: &[&Tensor<2>]) {
        let tensors =
            tensors.iter().map(|&tensor| into_contiguous(primitive(tensor))).collect_vec();
        let client = &tensors[0].client;
        let job = job.iter().map(|&word| (word as u32).to_le_bytes()).collect_vec();
        let handles = tensors.iter().map(|tensor| tensor.handle.clone());
        let buffers = [client.create_from_slice(job.as_flattened())].into_iter().chain(handles);
        let arguments =
            KernelArguments::new().with_buffers(buffers.map(|own| own.binding()).collect());
        client.launch(
            Box::new(self),
            CubeCount::Static(groups[0] as u32, groups[1] as u32, 1),
            arguments,
        );
    }
}

// burn's `template` feature has the same few lines, and would have all of CubeCL compiled for it.
impl CubeKernel for Shader {
    fn define(&self) -> KernelDefinition {
        let threads = CubeDim::new_1d(THREADS as u32);
        let settings = KernelSettings::new(threads.0, ExecutionMode::Checked, AddressType::U32);
        KernelDefinition { body: Scope::root(settings.clone()), settings, info: Info::default() }
    }

    fn source(&self) -> Option<PrecompiledSource> {
        Some(PrecompiledSource {
            source: self.text(),
            entrypoint_name: "main".into(),
            lang: "wgsl",
        })
    }
}

impl KernelMetadata for Shader {
    fn id(&self) -> KernelId {
        KernelId::new::<Self>().info(*self)
    }

    fn address_type(&self) -> ElemType {
        UIntKind::U32.into()
    }
}

fn primitive(tensor: &Tensor<2>) -> CubeTensor {
    tensor.clone().try_into_primitive::<Cube>().expect("it is on a GPU, without autodiff")
}

/// A tensor for a shader to write, on the device of `like`. It holds anything until then.
pub fn blank(shape: [usize; 2], like: &Tensor<2>) -> Tensor<2> {
    let CubeTensor { client, device, .. } = primitive(like);
    let handle = client.empty(shape[0] * shape[1] * size_of::<f32>());
    let tensor = CubeTensor::new_contiguous(client, device, shape.into(), handle, DType::F32);
    Tensor::from_primitive::<Cube>(tensor)
}

#[derive(Default)]
struct Counter(AtomicUsize);

impl LaunchObserver for Counter {
    fn launched(&self, _kernel: &'static str) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

/// How many kernels the whole process launches on a GPU during `work`, burn's and ours.
pub fn count_dispatches(work: impl FnOnce()) -> usize {
    let counter = Arc::new(Counter::default());
    let _observation = LaunchObservation::new(counter.clone());
    work();
    counter.0.load(Ordering::Relaxed)
}
