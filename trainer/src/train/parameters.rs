//! A model's parameters as a plain list of matrices, for the optimiser and for threads.

use burn::{
    module::{Module, ModuleMapper, ModuleVisitor, Param},
    tensor::{Gradients, Tensor},
};

fn matrix<const D: usize>(tensor: Tensor<D>) -> Tensor<2> {
    let columns = tensor.dims()[D - 1];
    tensor.reshape([-1, columns as i64])
}

struct Collect<'a>(Vec<Tensor<2>>, Option<&'a mut Gradients>);

impl ModuleVisitor for Collect<'_> {
    fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
        let value = param.val();
        self.0.push(matrix(match &mut self.1 {
            Some(all) => value.grad_remove(all).unwrap_or_else(|| value.inner().zeros_like()),
            None => value,
        }));
    }
}

pub fn values(model: &impl Module) -> Vec<Tensor<2>> {
    let mut collect = Collect(Vec::new(), None);
    model.visit(&mut collect);
    collect.0
}

pub fn gradients(model: &impl Module, mut all: Gradients) -> Vec<Tensor<2>> {
    let mut collect = Collect(Vec::new(), Some(&mut all));
    model.visit(&mut collect);
    collect.0
}

struct Replace<'a>(std::slice::Iter<'a, Tensor<2>>, bool);

impl ModuleMapper for Replace<'_> {
    fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
        let value = self
            .0
            .next()
            .expect("there is a value for each parameter")
            .clone()
            .reshape(param.lazy_shape());
        Param::initialized(
            param.id,
            if self.1 { Tensor::from_inner(value).require_grad() } else { value },
        )
    }
}

/// The model with these values. If it `is_tracked`, it starts a graph of its own for autodiff.
pub fn with_values<M: Module>(model: &M, values: &[Tensor<2>], is_tracked: bool) -> M {
    model.clone().map(&mut Replace(values.iter(), is_tracked))
}
