//! Joins our GPU kernels to burn's tensors and to its automatic differentiation.

use anyhow::Result;
use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops, OpsKind};
use burn::backend::{Autodiff, Cube};
use burn::tensor::{DType, Tensor};
use burn_cubecl::kernel::into_contiguous;
use burn_cubecl::tensor::CubeTensor;
use gpu_kernels::{Matrix, Operation};

use super::counts::{self, Event};
use super::weights::Named;

const ON_A_GPU: &str = "the tensor is on a GPU";

pub fn apply<const N: usize>(operation: impl Operation<N>, inputs: [Tensor<2>; N]) -> Tensor<2> {
    let tracked = inputs.map(|x| x.try_into_primitive::<Autodiff<Cube>>().expect(ON_A_GPU));
    let inputs = tracked.each_ref().map(|x| into_contiguous(x.primitive().clone()));
    let output = operation.forward(inputs.clone().map(to_matrix).each_ref());
    let output = from_matrix(output, &inputs[0]);
    let step = Step(operation).prepare::<NoCheckpointing>(tracked.each_ref().map(|x| x.node()));
    Tensor::from_primitive::<Autodiff<Cube>>(match step.compute_bound().stateful() {
        OpsKind::Tracked(step) => step.finish(inputs, output),
        OpsKind::UnTracked(step) => step.finish(output),
    })
}

#[derive(Debug)]
struct Step<O>(O);

impl<const N: usize, O: Operation<N>> Backward<Cube, N> for Step<O> {
    type State = [CubeTensor; N];

    fn backward(self, ops: Ops<Self::State, N>, all: &mut Gradients, _: &mut Checkpointer) {
        let gradient = all.consume::<Cube>(&ops.node);
        let inputs = ops.state.map(to_matrix);
        let wanted = ops.parents.each_ref().map(Option::is_some);
        let gradients = self.0.backward(inputs.each_ref(), &to_matrix(gradient.clone()), wanted);
        for (parent, of_parent) in ops.parents.into_iter().zip(gradients) {
            if let (Some(parent), Some(of_parent)) = (parent, of_parent) {
                all.register::<Cube>(parent.id, from_matrix(of_parent, &gradient));
            }
        }
    }
}

/// Waits until the tensors are computed, and fails if any could not be.
pub fn wait_for(tensors: &Named) -> Result<()> {
    counts::add(Event::Read, 1);
    let matrices = Vec::from_iter(tensors.values().map(matrix));
    let handles = matrices.iter().map(|x| &x.handle);
    Ok(pollster::block_on(matrices[0].client.sync_buffers(handles))?)
}

/// It shares the tensor's memory, unless that is not contiguous.
pub fn matrix(x: &Tensor<2>) -> Matrix {
    to_matrix(primitive(x))
}

/// The tensor that shares a matrix's memory, on the device that it has in common with `like`.
pub fn tensor(x: Matrix, like: &Tensor<2>) -> Tensor<2> {
    Tensor::from_primitive::<Cube>(from_matrix(x, &primitive(like)))
}

fn primitive(x: &Tensor<2>) -> CubeTensor {
    x.clone().try_into_primitive::<Cube>().expect(ON_A_GPU)
}

fn to_matrix(x: CubeTensor) -> Matrix {
    let CubeTensor { client, handle, meta, .. } = into_contiguous(x);
    Matrix { client, handle, rows: meta.shape()[0], columns: meta.shape()[1] }
}

fn from_matrix(Matrix { client, handle, rows, columns }: Matrix, like: &CubeTensor) -> CubeTensor {
    let shape = [rows, columns].into();
    CubeTensor::new_contiguous(client, like.device.clone(), shape, handle, DType::F32)
}
