//! Layer normalisation.

use cubecl::prelude::*;
use kernels::Norm;

use crate::rows::{LANES, column_sums, lane_sum, row_end};
use crate::{Matrix, Operation};

impl Operation<3> for Norm {
    fn forward(&self, [x, gain, bias]: [&Matrix; 3]) -> Matrix {
        let y = x.empty_like();
        let (cubes, units) = x.grid(x.rows * LANES, LANES);
        let [values, gain, bias, into] = [x, gain, bias, &y].map(Matrix::argument);
        forward::launch(
            &x.client, cubes, units, values, gain, bias, into, x.rows, x.columns, self.epsilon,
        );
        y
    }

    fn backward(
        &self,
        [x, gain, _]: [&Matrix; 3],
        gradient: &Matrix,
        wanted: [bool; 3],
    ) -> [Option<Matrix>; 3] {
        let results = [x.empty_like(), x.empty_like()];
        let (cubes, units) = x.grid(x.rows * LANES, LANES);
        let [values, gain, of_y] = [x, gain, gradient].map(Matrix::argument);
        let [of_x, of_gain] = results.each_ref().map(Matrix::argument);
        backward::launch(
            &x.client, cubes, units, values, gain, of_y, of_x, of_gain, x.rows, x.columns,
            self.epsilon,
        );
        let [of_x, of_gain] = results;
        [
            Some(of_x),
            wanted[1].then(|| column_sums(&of_gain)),
            wanted[2].then(|| column_sums(gradient)),
        ]
    }
}

/// The mean of this cube's row, and the factor that standardises it.
#[cube]
fn moments(x: &[f32], end: usize, columns: usize, epsilon: f32) -> (f32, f32) {
    let start = CUBE_POS * columns;
    let mut sum = 0.0f32;
    for column in range_stepped(UNIT_POS as usize, end, LANES) {
        sum += x[start + column];
    }
    let mean = lane_sum(sum, LANES) / columns as f32;
    let mut squares = 0.0f32;
    for column in range_stepped(UNIT_POS as usize, end, LANES) {
        let centred = x[start + column] - mean;
        squares += centred * centred;
    }
    (mean, 1.0 / f32::sqrt(lane_sum(squares, LANES) / columns as f32 + epsilon))
}

#[cube(launch)]
fn forward(
    x: &[f32],
    gain: &[f32],
    bias: &[f32],
    y: &mut [f32],
    rows: usize,
    columns: usize,
    epsilon: f32,
) {
    let end = row_end(rows, columns);
    let (mean, factor) = moments(x, end, columns, epsilon);
    for column in range_stepped(UNIT_POS as usize, end, LANES) {
        let at = CUBE_POS * columns + column;
        y[at] = (x[at] - mean) * factor * gain[column] + bias[column];
    }
}

/// `of_gain` gets each row's share of the gain's gradient.
#[cube(launch)]
fn backward(
    x: &[f32],
    gain: &[f32],
    of_y: &[f32],
    of_x: &mut [f32],
    of_gain: &mut [f32],
    rows: usize,
    columns: usize,
    epsilon: f32,
) {
    let end = row_end(rows, columns);
    let (mean, factor) = moments(x, end, columns, epsilon);
    let mut sum = 0.0f32;
    let mut along = 0.0f32;
    for column in range_stepped(UNIT_POS as usize, end, LANES) {
        let at = CUBE_POS * columns + column;
        let of_standard = of_y[at] * gain[column];
        sum += of_standard;
        along += of_standard * (x[at] - mean) * factor;
    }
    // Neither a shift of the row nor a stretch along itself changes the result.
    let shift = lane_sum(sum, LANES) / columns as f32;
    let stretch = lane_sum(along, LANES) / columns as f32;
    for column in range_stepped(UNIT_POS as usize, end, LANES) {
        let at = CUBE_POS * columns + column;
        let standard = (x[at] - mean) * factor;
        of_x[at] = factor * (of_y[at] * gain[column] - shift - stretch * standard);
        of_gain[at] = of_y[at] * standard;
    }
}
