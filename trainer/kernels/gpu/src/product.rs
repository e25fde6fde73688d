//! Matrix products of any shape and layout, on any device.

use cubecl::prelude::*;
use half::f16;

use crate::Matrix;
use crate::matrix::UNITS;
use crate::rows::{LANES, lane_sum};

/// The side of the square of results that a cube computes.
const TILE: usize = 64;
/// The same for a unit, whose results lie [`SPREAD`] apart.
const PATCH: usize = 4;
const SPREAD: usize = TILE / PATCH;
/// The terms of each sum that a cube loads at a time.
const DEPTH: usize = 16;
/// In a thin product, a sum of more terms is shared among units.
const LONGEST_OWN_SUM: usize = 192;
/// A tile's row in shared memory, one longer so that the rows start in different banks.
const PITCH: usize = TILE + 1;

/// A matrix, or one for each head of each pair, within the values of another.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub of: &'a Matrix,
    /// Pairs, heads, rows and columns.
    pub shape: [usize; 4],
    pub strides: [usize; 4],
}

impl Matrix {
    pub(crate) fn view(&self) -> View<'_> {
        View { of: self, shape: [1, 1, self.rows, self.columns], strides: [0, 0, self.columns, 1] }
    }

    pub(crate) fn transposed(&self) -> View<'_> {
        self.view().transposed()
    }
}

impl View<'_> {
    pub fn transposed(mut self) -> Self {
        self.shape.swap(2, 3);
        self.strides.swap(2, 3);
        self
    }
}

/// `scale · a · b`
#[derive(Clone, Copy)]
pub struct Product<'a> {
    pub a: View<'a>,
    pub b: View<'a>,
    pub scale: f32,
    /// Is added to each row.
    pub bias: Option<&'a Matrix>,
    /// Whether tiles hold the factors in f16. The sums are f32 even so.
    pub is_half: bool,
}

impl<'a> Product<'a> {
    pub fn new(a: View<'a>, b: View<'a>) -> Self {
        Self { a, b, scale: 1.0, bias: None, is_half: false }
    }

    pub fn times(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// The result's rows and columns, and the terms of each sum.
    pub fn sizes(&self) -> [usize; 3] {
        [self.a.shape[2], self.b.shape[3], self.a.shape[3]]
    }

    /// Of two plain matrices.
    pub fn compute(self) -> Matrix {
        let [rows, columns, _] = self.sizes();
        let result = self.a.of.empty(rows, columns);
        self.write_to(result.view());
        result
    }

    pub fn write_to(self, result: View<'_>) {
        self.launch(result, false);
    }

    pub fn add_to(self, result: &Matrix) {
        self.launch(result.view(), true);
    }

    fn launch(self, result: View<'_>, adds: bool) {
        let [rows, columns, terms] = self.sizes();
        let [pairs, heads, ..] = result.shape;
        let [of_a, of_b, of_result] = [self.a, self.b, result].map(|view| {
            let [pair, head, row, column] = view.strides;
            StridesLaunch::new(pair, head, row, column)
        });
        let [adds, has_bias] = [adds, self.bias.is_some()].map(u32::from);
        let plan = PlanLaunch::new(
            of_a, of_b, of_result, pairs, heads, rows, columns, terms, self.scale, adds, has_bias,
        );
        let on = result.of;
        let [a, b, bias, into] =
            [self.a.of, self.b.of, self.bias.unwrap_or(self.a.of), on].map(Matrix::argument);
        // Tiles would be mostly empty, and too few to fill the device.
        if rows.min(columns).min(terms) <= DEPTH {
            let lanes = if terms > LONGEST_OWN_SUM { LANES } else { 1 };
            let (cubes, units) = on.grid(pairs * heads * rows * columns * lanes, UNITS);
            thin::launch(&on.client, cubes, units, a, b, bias, into, plan, lanes);
        } else {
            let tiles = pairs * heads * rows.div_ceil(TILE) * columns.div_ceil(TILE);
            let (cubes, units) = on.grid(tiles * UNITS, UNITS);
            let launch = if self.is_half { tiled::launch::<f16> } else { tiled::launch::<f32> };
            launch(&on.client, cubes, units, a, b, bias, into, plan, self.is_half);
        }
    }
}

#[derive(CubeLaunch, CubeType)]
struct Strides {
    pair: usize,
    head: usize,
    row: usize,
    column: usize,
}

#[derive(CubeLaunch, CubeType)]
struct Plan {
    a: Strides,
    b: Strides,
    result: Strides,
    pairs: usize,
    heads: usize,
    rows: usize,
    columns: usize,
    terms: usize,
    scale: f32,
    adds: u32,
    has_bias: u32,
}

/// Where the matrix of this number starts, counting each pair's heads in turn.
#[cube]
fn start(strides: &Strides, heads: usize, matrix: usize) -> usize {
    matrix / heads * strides.pair + matrix % heads * strides.head
}

#[cube]
fn store(
    result: &mut [f32],
    bias: &[f32],
    plan: &Plan,
    matrix: usize,
    row: usize,
    column: usize,
    sum: f32,
) {
    if matrix < plan.pairs * plan.heads && row < plan.rows && column < plan.columns {
        let first = start(&plan.result, plan.heads, matrix);
        let at = first + row * plan.result.row + column * plan.result.column;
        let mut value = sum * plan.scale;
        if plan.has_bias != 0 {
            value += bias[column];
        }
        if plan.adds != 0 {
            value += result[at];
        }
        result[at] = value;
    }
}

/// Each sum is left to one unit, or shared by [`LANES`].
#[cube(launch)]
fn thin(
    a: &[f32],
    b: &[f32],
    bias: &[f32],
    result: &mut [f32],
    plan: &Plan,
    #[comptime] lanes: usize,
) {
    let lane = ABSOLUTE_POS % lanes;
    let index = ABSOLUTE_POS / lanes;
    let column = index % plan.columns;
    let row = index / plan.columns % plan.rows;
    let matrix = index / plan.columns / plan.rows;
    let in_a = start(&plan.a, plan.heads, matrix) + row * plan.a.row;
    let in_b = start(&plan.b, plan.heads, matrix) + column * plan.b.column;
    let mut part = 0.0f32;
    for term in range_stepped(lane, select(matrix < plan.pairs * plan.heads, plan.terms, 0), lanes)
    {
        part += a[in_a + term * plan.a.column] * b[in_b + term * plan.b.row];
    }
    let sum = if comptime!(lanes > 1) { lane_sum(part, UNITS) } else { part };
    if lane == 0 {
        store(result, bias, plan, matrix, row, column, sum);
    }
}

/// The part of a factor that a tile needs next: some of its rows or columns, and some terms of each.
#[derive(CubeType)]
struct Panel {
    start: usize,
    lines: usize,
    line_stride: usize,
    term_stride: usize,
}

/// `value`, unless f16 cannot hold it, and then no finite number. Vulkan may round such a value to the
/// largest f16, and the optimiser would not see the overflow.
#[cube]
pub fn narrowed(value: f32) -> f32 {
    let not_finite = f32::reinterpret(u32::reinterpret(value) | 0x7f80_0000u32);
    select(f32::abs(value) > 65504.0, not_finite, value)
}

/// Neighbouring units read neighbouring values, whichever way the factor lies.
#[cube]
fn load<E: Float>(
    factor: &[f32],
    shared: &mut [E],
    panel: &Panel,
    first: usize,
    terms: usize,
    #[comptime] is_half: bool,
) {
    #[unroll]
    for round in 0..TILE * DEPTH / UNITS {
        let index = round * UNITS + UNIT_POS as usize;
        let line = select(panel.term_stride == 1, index / DEPTH, index % TILE);
        let term = select(panel.term_stride == 1, index % DEPTH, index / TILE);
        let mut value = 0.0f32;
        if line < panel.lines && first + term < terms {
            let at = panel.start + line * panel.line_stride + (first + term) * panel.term_stride;
            value = factor[at];
        }
        if is_half {
            value = narrowed(value);
        }
        shared[term * PITCH + line] = E::cast_from(value);
    }
}

#[cube(launch)]
fn tiled<E: Float>(
    a: &[f32],
    b: &[f32],
    bias: &[f32],
    result: &mut [f32],
    plan: &Plan,
    #[comptime] is_half: bool,
) {
    let across = plan.columns.div_ceil(TILE);
    let down = plan.rows.div_ceil(TILE);
    let left = CUBE_POS % across * TILE;
    let top = CUBE_POS / across % down * TILE;
    let matrix = CUBE_POS / across / down;
    let of_a = Panel {
        start: start(&plan.a, plan.heads, matrix) + top * plan.a.row,
        lines: plan.rows - top,
        line_stride: plan.a.row,
        term_stride: plan.a.column,
    };
    let of_b = Panel {
        start: start(&plan.b, plan.heads, matrix) + left * plan.b.column,
        lines: plan.columns - left,
        line_stride: plan.b.column,
        term_stride: plan.b.row,
    };
    let terms = select(matrix < plan.pairs * plan.heads, plan.terms, 0);
    let row = UNIT_POS as usize / SPREAD;
    let column = UNIT_POS as usize % SPREAD;

    let mut shared_a = Shared::<[E]>::new_slice(DEPTH * PITCH);
    let mut shared_b = Shared::<[E]>::new_slice(DEPTH * PITCH);
    let mut sums = Array::<f32>::new(PATCH * PATCH);
    #[unroll]
    for index in 0..PATCH * PATCH {
        sums[index] = 0.0;
    }
    for first in range_stepped(0, terms, DEPTH) {
        load::<E>(a, &mut shared_a, &of_a, first, terms, is_half);
        load::<E>(b, &mut shared_b, &of_b, first, terms, is_half);
        sync_cube();
        for term in 0..DEPTH {
            let mut from_b = Array::<f32>::new(PATCH);
            #[unroll]
            for j in 0..PATCH {
                from_b[j] = f32::cast_from(shared_b[term * PITCH + column + j * SPREAD]);
            }
            #[unroll]
            for i in 0..PATCH {
                let from_a = f32::cast_from(shared_a[term * PITCH + row + i * SPREAD]);
                #[unroll]
                for j in 0..PATCH {
                    sums[i * PATCH + j] += from_a * from_b[j];
                }
            }
        }
        sync_cube();
    }
    #[unroll]
    for index in 0..PATCH * PATCH {
        let i = top + row + index / PATCH * SPREAD;
        let j = left + column + index % PATCH * SPREAD;
        store(result, bias, plan, matrix, i, j, sums[index]);
    }
}
