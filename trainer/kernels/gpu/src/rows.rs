//! Sums over the units of a cube, for the kernels that give each row a cube, and over columns.

use cubecl::prelude::*;

use crate::Matrix;
use crate::matrix::UNITS;

/// The units that share a row, or one long sum.
pub const LANES: usize = 32;

/// The sum of the `value` of each unit in this one's group of [`LANES`]. All must call it.
#[cube]
pub fn lane_sum(value: f32, #[comptime] units: usize) -> f32 {
    let mut shared = Shared::<[f32]>::new_slice(units);
    let unit = UNIT_POS as usize;
    shared[unit] = value;
    sync_cube();
    let mut sum = 0.0f32;
    for lane in 0..LANES {
        sum += shared[unit / LANES * LANES + lane];
    }
    sync_cube();
    sum
}

/// The highest `value` in a cube of [`LANES`] units. All must call it.
#[cube]
pub fn lane_max(value: f32) -> f32 {
    let mut shared = Shared::<[f32]>::new_slice(LANES);
    shared[UNIT_POS as usize] = value;
    sync_cube();
    let mut highest = value;
    for lane in 0..LANES {
        highest = f32::max(highest, shared[lane]);
    }
    highest
}

/// The end of this cube's row, which is 0 if there are more cubes than rows.
#[cube]
pub fn row_end(rows: usize, columns: usize) -> usize {
    select(CUBE_POS < rows, columns, 0)
}

pub fn column_sums(x: &Matrix) -> Matrix {
    let sums = x.empty(1, x.columns);
    let (cubes, units) = x.grid(x.columns * LANES, UNITS);
    sum_columns::launch(&x.client, cubes, units, x.argument(), sums.argument(), x.rows, x.columns);
    sums
}

#[cube(launch)]
fn sum_columns(x: &[f32], sums: &mut [f32], rows: usize, columns: usize) {
    let column = ABSOLUTE_POS / LANES;
    let lane = ABSOLUTE_POS % LANES;
    let mut part = 0.0f32;
    for row in range_stepped(lane, select(column < columns, rows, 0), LANES) {
        part += x[row * columns + column];
    }
    let sum = lane_sum(part, UNITS);
    if lane == 0 && column < columns {
        sums[column] = sum;
    }
}
