//! Each kernel against the CPU's, on whatever adapter there is.

use std::sync::LazyLock;

use cubecl::client::Client;
use cubecl::wgpu::{AutoGraphicsApi, init_setup};
use cubek_matmul::multi_level::Strategy;
use kernels::{AdamW, Dropout, Gelu, Norm, uniform};

use super::*;
use crate::product::Product;

fn client() -> Client {
    static CLIENT: LazyLock<Client> = LazyLock::new(|| {
        let adapter =
            init_setup::<AutoGraphicsApi>(&Default::default(), Default::default()).adapter;
        let native = cubecl::Device::Wgpu(Default::default()).client();
        match needs_wgsl(&adapter, &native) {
            true => cubecl::Device::Wgpu(open_in_wgsl(&adapter, &native).unwrap()).client(),
            false => native,
        }
    });
    CLIENT.clone()
}

fn random(shapes: &[[usize; 2]]) -> Vec<Matrix> {
    let client = client();
    let mut rng = fastrand::Rng::with_seed(0);
    let matrix = |&[rows, columns]: &[usize; 2]| {
        Matrix::upload(&client, &uniform(rows * columns, 0.0, 1.0, &mut rng), columns)
    };
    shapes.iter().map(matrix).collect()
}

fn values(x: &Matrix) -> Vec<f32> {
    x.download().unwrap()
}

/// As a share of the largest value.
fn gap(found: &[f32], expected: &[f32]) -> f32 {
    assert_eq!(found.len(), expected.len());
    let gaps = found.iter().zip(expected).map(|(a, b)| (a - b).abs());
    gaps.max_by(f32::total_cmp).unwrap() / expected.iter().fold(0.0, |most, x| x.abs().max(most))
}

/// The largest gap in the result or in any gradient.
fn gap_to_cpu<const N: usize>(
    on_gpu: impl Operation<N>,
    mut on_cpu: impl kernels::Operation<N>,
    shapes: [[usize; 2]; N],
) -> f32 {
    let inputs = random(&shapes);
    let inputs = std::array::from_fn(|index| &inputs[index]);
    let copies = inputs.map(values);
    let copies =
        std::array::from_fn(|i| kernels::Matrix { values: &copies[i], columns: shapes[i][1] });
    let result = on_gpu.forward(inputs);
    let mut gaps = vec![gap(&values(&result), &on_cpu.forward(copies))];

    let gradient = random(&[[result.rows, result.columns]]).remove(0);
    let copy = kernels::Matrix { values: &values(&gradient), columns: result.columns };
    let expected = on_cpu.backward(copies, copy, [true; N]);
    for (found, expected) in on_gpu.backward(inputs, &gradient, [true; N]).iter().zip(expected) {
        gaps.push(gap(&values(found.as_ref().unwrap()), &expected.unwrap()));
    }
    gaps.into_iter().max_by(f32::total_cmp).unwrap()
}

#[test]
fn each_operation_computes_what_the_cpu_does_on_shapes_that_fill_no_tile() {
    let adapted = Adapted { linear: Linear(Products::default()), gain: 2.0 };
    let shapes = [[70, 83], [201, 83], [1, 201], [5, 83], [201, 5]];
    let gaps = [
        gap_to_cpu(adapted, kernels::Adapted { gain: 2.0 }, shapes),
        gap_to_cpu(Linear(Products::default()), kernels::Linear, [[3, 70], [19, 70], [1, 19]]),
        gap_to_cpu(Norm { epsilon: 1e-5 }, Norm { epsilon: 1e-5 }, [[37, 45], [1, 45], [1, 45]]),
        gap_to_cpu(Gelu, Gelu, [[7, 45]]),
    ];
    assert!(gaps.iter().all(|&gap| gap < 1e-5), "{gaps:?}");
}

#[test]
fn half_precision_rounds_the_factors_and_no_more() {
    let shapes = [[70, 83], [131, 83], [1, 131]];
    let gap = gap_to_cpu(Linear(Products::new(true, false)), kernels::Linear, shapes);
    assert!((1e-5..1e-3).contains(&gap), "{gap}");
}

/// A software adapter takes minutes to compile those for tensor cores.
#[test]
fn a_kernel_of_cubek_passes_the_tuners_check_in_f16_and_computes_the_layer() {
    let inputs = random(&[[64, 64], [64, 64], [1, 64]]);
    let plain = Product::new(inputs[0].view(), inputs[1].transposed());
    let product = Product { bias: Some(&inputs[2]), is_half: true, ..plain };
    let kernels = [None, Some(Strategy::SimpleUnit(Default::default()))];
    let times = tuning::times(product, &kernels, tuning::write);
    assert!(times.iter().all(Option::is_some), "{times:?}");
    let [own, other] = kernels.map(|kernel| values(&tuning::run(&kernel, product).unwrap()));
    assert!(gap(&other, &own) < 1e-5);
}

#[test]
fn the_tuner_passes_over_a_kernel_that_leaves_any_result_unwritten_or_panics() {
    let inputs = random(&[[64, 64], [64, 64]]);
    let product = Product::new(inputs[0].view(), inputs[1].view());
    let write = |kind: &&str, product: Product<'_>, result: &Matrix| {
        match *kind {
            "sound" => product.write_to(result.view()),
            "idle" => {}
            "partial" => {
                let mut most = product;
                most.a.shape[2] -= 1;
                most.write_to(result.view());
            }
            _ => panic!("the shader is refused"),
        }
        Some(())
    };
    let times = tuning::times(product, &["sound", "idle", "partial", "faulty", "sound"], write);
    assert_eq!(
        Vec::from_iter(times.iter().map(Option::is_some)),
        [true, false, false, false, true]
    );
}

#[test]
fn a_factor_beyond_f16_overflows_even_where_it_would_round_to_the_largest() {
    let ones = Matrix::upload(&client(), &[1.0; 64 * 64], 64);
    for kernel in [None, Some(Strategy::SimpleUnit(Default::default()))] {
        for (factor, is_finite) in [(65_504.0, true), (65_510.0, false), (-1e9, false)] {
            let x = Matrix::upload(&client(), &[factor; 64 * 64], 64);
            let product = Product { is_half: true, ..Product::new(x.view(), ones.view()) };
            let found = values(&tuning::run(&kernel, product).unwrap());
            assert!(found.iter().all(|x| x.is_finite() == is_finite), "{factor}: {}", found[0]);
        }
    }
}

#[test]
fn dropout_drops_its_share_by_its_seed_and_the_same_on_the_way_back() {
    let ones = Matrix::upload(&client(), &[1.0; 10_000], 100);
    let dropout = |seed| Dropout { rate: 0.2, seed };
    let kept = values(&dropout(1).forward([&ones]));
    assert!(kept.iter().all(|&x| x == 0.0 || (x - 1.25).abs() < 1e-6));
    assert!((kept.iter().sum::<f32>() / 1e4 - 1.0).abs() < 0.02);
    let [back] = dropout(1).backward([&ones], &ones, [true]);
    assert!(values(&back.unwrap()) == kept && values(&dropout(2).forward([&ones])) != kept);
}

const STEP: AdamW = AdamW { clip: 1.0, betas: [0.9, 0.99], shrink: 0.9, rate: 0.1, epsilon: 1e-3 };

#[test]
fn a_step_over_several_groups_is_that_of_the_cpu() {
    let shapes = Vec::from_iter((1..=70).map(|rows| [rows, 33]));
    let gradients = random(&shapes);
    let weights = Vec::from_iter(gradients.iter().map(|x| (x.clone(), x.rows % 2 == 0)));
    let (mut optimizer, parts) = Optimizer::new(&weights, 4.0);
    optimizer.step(&Matrix::upload(&client(), &[0.5], 1), &gradients, STEP, 2.0, 2.0);

    let sum: f32 = gradients.iter().map(|x| kernels::sum_of_squares(&values(x))).sum();
    let length = sum.sqrt() / 4.0;
    let outcome = optimizer.read().unwrap()[0];
    assert!((outcome.length / length - 1.0).abs() < 1e-5, "{outcome:?}");
    assert_eq!((outcome.loss, values(&optimizer.scale)[0]), (0.5, 8.0));
    for ((x, decays), parts) in weights.iter().zip(parts) {
        let mut expected = [values(x), vec![0.0; x.len()], vec![0.0; x.len()]];
        let shrink = if *decays { STEP.shrink } else { 1.0 };
        let step = AdamW { clip: 2.0 / length / 4.0, shrink, ..STEP };
        step.update(expected.each_mut().map(Vec::as_mut_slice), &values(x));
        assert!(parts.iter().zip(expected).all(|(x, expected)| gap(&values(x), &expected) < 1e-4));
    }
}

#[test]
fn an_overflow_leaves_the_step_out_and_halves_the_scale_until_that_is_one() {
    let [weight, loss, gradient] =
        [3.0, 0.5, f32::INFINITY].map(|value| [Matrix::upload(&client(), &[value], 1)]);
    let (mut optimizer, parts) = Optimizer::new(&[(weight[0].clone(), true)], 2.0);
    (0..2).for_each(|_| optimizer.step(&loss[0], &gradient, STEP, 1.0, 2.0));
    let outcome = |length| Outcome { loss: 0.5, length };
    assert_eq!(optimizer.read().unwrap(), [outcome(0.0), outcome(f32::INFINITY)]);
    assert_eq!(values(&optimizer.scale), [1.0]);
    assert_eq!(parts[0].each_ref().map(values), [[3.0], [0.0], [0.0]]);
}

#[test]
fn the_scale_stops_growing() {
    let zero = [Matrix::upload(&client(), &[0.0], 1)];
    let (mut optimizer, _) = Optimizer::new(&[(zero[0].clone(), true)], 16_384.0);
    (0..4).for_each(|_| optimizer.step(&zero[0], &zero, STEP, 1.0, 2.0));
    assert_eq!(values(&optimizer.scale), [65_536.0]);
}
