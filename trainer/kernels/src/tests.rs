//! Each backward pass against finite differences of its forward pass. The trainer's tests hold the
//! forward passes, and the optimiser, to PyTorch.

use std::sync::Arc;

use crate::*;

fn check<const N: usize>(mut operation: impl Operation<N>, shapes: [[usize; 2]; N]) {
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
        let mut loss = |step: f32| {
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
    for queries in [27, 3] {
        let attention = || Attention::new(2, vec![0..5, 5..24, 24..27], DROPOUT);
        check(attention(), [[queries, 10], [27, 10], [27, 10]]);
        // The far distances share their rows.
        let rows = (0..37).map(|distance: u32| distance.clamp(12, 24) - 12).collect();
        let relative = RelativeAttention { attention: attention(), rows };
        check(relative, [[queries, 10], [27, 10], [27, 10], [13, 10], [13, 10]]);
    }
}

/// The length of the difference, as a share of that of what is `expected`.
fn gap(found: &[f32], expected: &[f32]) -> f64 {
    assert_eq!(found.len(), expected.len());
    let square = |x: f32| f64::from(x).powi(2);
    let difference: f64 = found.iter().zip(expected).map(|(a, b)| square(a - b)).sum();
    (difference / expected.iter().map(|&x| square(x)).sum::<f64>()).sqrt()
}

#[test]
fn layers_in_int8_follow_those_in_f32_both_ways_however_small_a_rows_gradient_is() {
    const SIZES: [usize; 3] = [150, 300, 70];
    const ROWS: usize = 53;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random = |rows: usize, columns: usize, bound| Matrix {
        values: uniform(rows * columns, 0.0, bound, &mut rng).leak(),
        columns,
    };
    let x = random(ROWS, SIZES[0], 1.0);
    let [first, second] = [0, 1].map(|at| {
        let [inputs, outputs] = [SIZES[at], SIZES[at + 1]];
        [[outputs, inputs], [1, outputs], [3, inputs], [outputs, 3]].map(|[a, b]| random(a, b, 0.1))
    });
    let mut of_y = random(ROWS, SIZES[2], 1.0).values.to_vec();
    of_y[..SIZES[2]].iter_mut().for_each(|x| *x *= 1e-12);
    let of_y = Matrix { values: &of_y, columns: SIZES[2] };

    let mut adapted = Adapted { gain: 2.0 };
    let with = |x, [weight, bias, down, up]: [_; 4]| [x, weight, bias, down, up];
    let as_wide = |values: Vec<f32>| Matrix { values: values.leak(), columns: SIZES[1] };
    let wide = as_wide(adapted.forward(with(x, first)));
    let activated = as_wide(Gelu.forward([wide]));
    let y = adapted.forward(with(activated, second));
    let [of_activated, _, _, c, d] = adapted.backward(with(activated, second), of_y, [true; 5]);
    let [of_wide] = Gelu.backward([wide], as_wide(of_activated.unwrap()), [true]);
    let of_wide = as_wide(of_wide.unwrap());
    let [of_x, _, _, a, b] = adapted.backward(with(x, first), of_wide, [true; 5]);
    let expected = [of_x, a, b, c, d].map(Option::unwrap);

    let quantized = |[weight, bias, ..]: [Matrix<'_>; 4]| Quantized {
        frozen: Arc::new(Frozen::new(weight, bias.values)),
        gain: 2.0,
    };
    let mut one = quantized(first);
    let mut both = FeedForward::new([first, second].map(quantized));
    let inputs = [x, first[2], first[3], second[2], second[3]];
    let mut gaps = vec![
        gap(&one.forward([x, first[2], first[3]]), wide.values),
        gap(&both.forward(inputs), &y),
    ];
    let of_one = one.backward([x, first[2], first[3]], of_wide, [true; 3]);
    for found in [&of_one[..], &both.backward(inputs, of_y, [true; 5])] {
        let found = Vec::from_iter(found.iter().flatten());
        gaps.extend(found.iter().zip(&expected).map(|(found, expected)| gap(found, expected)));
        gaps.push(gap(&found[0][..SIZES[0]], &expected[0][..SIZES[0]]));
    }
    assert!(gaps.len() == 12 && gaps.iter().all(|&gap| gap < 0.025), "{gaps:?}");
}

#[test]
fn dropout_keeps_the_mean_and_repeats_no_mask() {
    let ones = vec![1.0; 100_000];
    let dropped = { DROPOUT }.forward([Matrix { values: &ones, columns: 100 }]);
    let zeros = dropped.iter().filter(|&&x| x == 0.0).count();
    assert!((24_500..25_500).contains(&zeros), "{zeros}");
    assert!((dropped.iter().sum::<f32>() / 1e5 - 1.0).abs() < 0.01);
    assert_ne!(dropped[..3200], dropped[3200..6400]);
}
