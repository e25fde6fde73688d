//! Each backward pass against finite differences of its forward pass. The trainer's tests hold the
//! forward passes, and the optimiser, to PyTorch.

use crate::*;

fn check<const N: usize>(operation: impl Operation<N>, shapes: [[usize; 2]; N]) {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut random = |count| uniform(count, 0.0, 1.0, &mut rng);
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum::<f64>();
    let inputs = shapes.map(|[rows, columns]| random(rows * columns));
    let matrices: [_; N] =
        std::array::from_fn(|at| Matrix { values: &inputs[at], columns: shapes[at][1] });

    let weights = random(operation.forward(matrices).len());
    let gradient = Matrix { values: &weights, columns: weights.len() / shapes[0][0] };
    for (at, found) in operation.backward(matrices, gradient, [true; N]).into_iter().enumerate() {
        let direction = random(inputs[at].len());
        let loss = |step: f32| {
            let moved =
                Vec::from_iter(inputs[at].iter().zip(&direction).map(|(x, d)| x + step * d));
            let mut matrices = matrices;
            matrices[at].values = &moved;
            dot(&operation.forward(matrices), &weights)
        };
        let found = dot(&found.unwrap(), &direction);
        let expected = (loss(0.01) - loss(-0.01)) / 0.02;
        let gap = (found - expected).abs() / expected.abs().max(1.0);
        assert!(gap < 2e-3, "input {at} of {operation:?}: {found}, not {expected}");
    }
}

const DROPOUT: Dropout = Dropout { rate: 0.25, seed: 7 };

#[test]
fn every_gradient_is_the_slope_of_its_operation() {
    check(Linear, [[70, 19], [37, 19], [1, 37]]);
    check(Adapted { gain: 2.0 }, [[70, 19], [37, 19], [1, 37], [3, 19], [37, 3]]);
    check(Gelu, [[70, 19]]);
    check(Norm { epsilon: 1e-5 }, [[70, 19], [1, 19], [1, 19]]);
    check(DROPOUT, [[70, 19]]);
    for queries in [21, 3] {
        let attention = Attention { heads: 2, pairs: vec![0..5, 5..18, 18..21], dropout: DROPOUT };
        check(attention, [[queries, 10], [21, 10], [21, 10]]);
    }
}

#[test]
fn dropout_keeps_the_mean_and_repeats_no_mask() {
    let ones = vec![1.0; 100_000];
    let dropped = DROPOUT.forward([Matrix { values: &ones, columns: 100 }]);
    let zeros = dropped.iter().filter(|&&x| x == 0.0).count();
    assert!((24_500..25_500).contains(&zeros), "{zeros}");
    assert!((dropped.iter().sum::<f32>() / 1e5 - 1.0).abs() < 0.01);
    assert_ne!(dropped[..3200], dropped[3200..6400]);
}
