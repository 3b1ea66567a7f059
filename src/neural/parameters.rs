//! A model's numbers, as they are stored.

use burn::{
    module::{Module, ModuleMapper, ModuleVisitor, Param},
    tensor::{Device, Tensor, TensorData},
};
use half::f16;
use serde::{Deserialize, Serialize};

/// Of a layer, in a file that is opened.
pub const MAX_SIZE: usize = 4096;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Precision {
    /// For a checkpoint.
    Single,
    /// For use.
    Half,
}

#[derive(Serialize, Deserialize)]
pub struct Parameters {
    precision: Precision,
    /// The little-endian bytes of each parameter, in the model's order.
    bytes: Vec<Vec<u8>>,
}

impl ModuleVisitor for Parameters {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        let data = param.val().into_data();
        let values = data.iter::<f32>();
        self.bytes.push(match self.precision {
            Precision::Single => values.flat_map(f32::to_le_bytes).collect(),
            Precision::Half => {
                values.flat_map(|value| f16::from_f32(value).to_le_bytes()).collect()
            }
        });
    }
}

struct Restore<'a> {
    bytes: std::slice::Iter<'a, Vec<u8>>,
    precision: Precision,
    device: &'a Device,
    is_whole: bool,
}

impl ModuleMapper for Restore<'_> {
    fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
        let bytes = self.bytes.next().map_or(&[][..], Vec::as_slice);
        let values: Vec<f32> = match self.precision {
            Precision::Single => {
                bytes.as_chunks().0.iter().map(|&b| f32::from_le_bytes(b)).collect()
            }
            Precision::Half => {
                bytes.as_chunks().0.iter().map(|&b| f16::from_le_bytes(b).to_f32()).collect()
            }
        };
        let shape = param.lazy_shape();
        self.is_whole &=
            values.len() == shape.num_elements() && values.iter().all(|value| value.is_finite());
        if self.is_whole {
            Param::from_data(TensorData::new(values, shape), self.device)
        } else {
            param
        }
    }
}

impl Parameters {
    /// Reads the model back from its device, so not for a browser.
    pub fn of(model: &impl Module, precision: Precision) -> Self {
        let mut parameters = Self { precision, bytes: Vec::new() };
        model.visit(&mut parameters);
        parameters
    }

    /// `None` if they do not fit this model, or are not all numbers.
    pub fn restore<M: Module>(&self, model: M, device: &Device) -> Option<M> {
        let (bytes, precision) = (self.bytes.iter(), self.precision);
        let mut restore = Restore { bytes, precision, device, is_whole: true };
        let model = model.map(&mut restore);
        (restore.is_whole && restore.bytes.next().is_none()).then_some(model)
    }
}
