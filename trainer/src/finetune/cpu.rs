//! Joins our kernels to burn's CPU tensors and to its automatic differentiation.

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops, OpsKind};
use burn::backend::flex::FlexTensor;
use burn::backend::{Autodiff, Flex};
use burn::tensor::{Tensor, TensorData};
use kernels::{AdamW, Matrix, Operation};

const ON_THE_CPU: &str = "the tensor is on the CPU";

/// The result of an operation, which has this many `columns`.
pub fn apply<const N: usize>(
    mut operation: impl Operation<N>,
    inputs: [Tensor<2>; N],
    columns: usize,
) -> Tensor<2> {
    let tracked = inputs.map(|x| x.try_into_primitive::<Autodiff<Flex>>().expect(ON_THE_CPU));
    let inputs = tracked.each_ref().map(|x| contiguous(x.primitive().clone()));
    let output = tensor(operation.forward(inputs.each_ref().map(matrix)), columns);
    let step = Step(operation).prepare::<NoCheckpointing>(tracked.each_ref().map(|x| x.node()));
    Tensor::from_primitive::<Autodiff<Flex>>(match step.compute_bound().stateful() {
        OpsKind::Tracked(step) => step.finish(inputs, output),
        OpsKind::UnTracked(step) => step.finish(output),
    })
}

#[derive(Debug)]
struct Step<O>(O);

impl<const N: usize, O: Operation<N>> Backward<Flex, N> for Step<O> {
    type State = [FlexTensor; N];

    fn backward(self, ops: Ops<Self::State, N>, all: &mut Gradients, _: &mut Checkpointer) {
        let gradient = contiguous(all.consume::<Flex>(&ops.node));
        let inputs = ops.state.each_ref().map(matrix);
        let wanted = ops.parents.each_ref().map(Option::is_some);
        let gradients = self.0.backward(inputs, matrix(&gradient), wanted);
        for ((parent, gradient), input) in ops.parents.into_iter().zip(gradients).zip(inputs) {
            if let (Some(parent), Some(gradient)) = (parent, gradient) {
                all.register::<Flex>(parent.id, tensor(gradient, input.columns));
            }
        }
    }
}

pub fn sum_of_squares(x: &Tensor<2>) -> f32 {
    kernels::sum_of_squares(matrix(&primitive(x.clone())).values)
}

/// A weight and its two running means after a step. Their memory is reused if nothing shares it.
pub fn update(step: AdamW, tensors: [Tensor<2>; 3], gradient: Tensor<2>) -> [Tensor<2>; 3] {
    let mut tensors = tensors.map(primitive);
    step.update(
        tensors.each_mut().map(FlexTensor::storage_mut),
        matrix(&primitive(gradient)).values,
    );
    tensors.map(Tensor::from_primitive::<Flex>)
}

fn primitive(x: Tensor<2>) -> FlexTensor {
    contiguous(x.try_into_primitive::<Flex>().expect(ON_THE_CPU))
}

fn contiguous(x: FlexTensor) -> FlexTensor {
    if x.is_contiguous() { x } else { x.to_contiguous() }
}

fn matrix(x: &FlexTensor) -> Matrix<'_> {
    Matrix { values: x.as_slice().expect("it is contiguous f32"), columns: x.layout().shape()[1] }
}

fn tensor(values: Vec<f32>, columns: usize) -> FlexTensor {
    let shape = [values.len() / columns, columns];
    FlexTensor::from_data(TensorData::new(values, shape))
}
