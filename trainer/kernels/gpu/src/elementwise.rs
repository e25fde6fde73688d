//! GELU and dropout.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use cubecl::prelude::*;
use kernels::{Dropout, Gelu};

use crate::matrix::UNITS;
use crate::{Matrix, Operation};

impl Operation<1> for Gelu {
    fn forward(&self, [x]: [&Matrix; 1]) -> Matrix {
        let y = x.empty_like();
        let (cubes, units) = x.grid(x.len(), UNITS);
        gelu::launch(&x.client, cubes, units, x.argument(), y.argument(), x.len());
        y
    }

    fn backward(&self, [x]: [&Matrix; 1], gradient: &Matrix, _: [bool; 1]) -> [Option<Matrix>; 1] {
        let of_x = x.empty_like();
        let (cubes, units) = x.grid(x.len(), UNITS);
        let [values, of_y, into] = [x, gradient, &of_x].map(Matrix::argument);
        through_gelu::launch(&x.client, cubes, units, values, of_y, into, x.len());
        [Some(of_x)]
    }
}

#[cube(launch)]
fn gelu(x: &[f32], y: &mut [f32], count: usize) {
    if ABSOLUTE_POS < count {
        let value = x[ABSOLUTE_POS];
        y[ABSOLUTE_POS] = 0.5 * value * (1.0 + Erf::erf(value * FRAC_1_SQRT_2));
    }
}

/// The slope is `Φ(x) + x · φ(x)`.
#[cube(launch)]
fn through_gelu(x: &[f32], of_y: &[f32], of_x: &mut [f32], count: usize) {
    if ABSOLUTE_POS < count {
        let z = x[ABSOLUTE_POS] * FRAC_1_SQRT_2;
        let slope = 0.5 * (1.0 + Erf::erf(z) + z * f32::exp(-z * z) * FRAC_2_SQRT_PI);
        of_x[ABSOLUTE_POS] = of_y[ABSOLUTE_POS] * slope;
    }
}

/// It drops other values than on the CPU.
impl Operation<1> for Dropout {
    fn forward(&self, [x]: [&Matrix; 1]) -> Matrix {
        let y = x.empty_like();
        let (cubes, units) = x.grid(x.len(), UNITS);
        let [values, into] = [x, &y].map(Matrix::argument);
        let seed = self.seed as u32;
        dropout::launch(&x.client, cubes, units, values, into, x.len(), seed, self.rate);
        y
    }

    fn backward(&self, _: [&Matrix; 1], gradient: &Matrix, _: [bool; 1]) -> [Option<Matrix>; 1] {
        [Some(self.forward([gradient]))]
    }
}

#[cube(launch)]
fn dropout(x: &[f32], y: &mut [f32], count: usize, seed: u32, rate: f32) {
    if ABSOLUTE_POS < count {
        let draw = (mixed(mixed(ABSOLUTE_POS as u32) ^ seed) >> 16) as f32 / 65536.0;
        y[ABSOLUTE_POS] = x[ABSOLUTE_POS] * select(draw < rate, 0.0, 1.0 / (1.0 - rate));
    }
}

/// MurmurHash3's finaliser.
#[cube]
fn mixed(bits: u32) -> u32 {
    let once = (bits ^ (bits >> 16)) * 0x85eb_ca6bu32;
    let twice = (once ^ (once >> 13)) * 0xc2b2_ae35u32;
    twice ^ (twice >> 16)
}
