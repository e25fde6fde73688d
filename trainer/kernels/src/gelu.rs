//! GELU, by the error function and not by its tanh approximation.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use rayon::prelude::*;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdUnaryOp};
use rten_vecmath::{Erf, Exp};

use crate::matrix::{BLOCK, zeros};
use crate::{Matrix, Operation};

/// `x · Φ(x)`
#[derive(Debug)]
pub struct Gelu;

impl Operation<1> for Gelu {
    fn forward(&mut self, [x]: [Matrix<'_>; 1]) -> Vec<f32> {
        let mut y = zeros(x.values.len());
        y.par_chunks_mut(BLOCK * x.columns).zip(x.blocks()).for_each(|(y, x)| {
            y.copy_from_slice(x);
            rten_vecmath::Gelu {}.map_mut(y);
        });
        y
    }

    fn backward(
        &self,
        [x]: [Matrix<'_>; 1],
        gradient: Matrix<'_>,
        _: [bool; 1],
    ) -> [Option<Vec<f32>>; 1] {
        let mut of_x = zeros(x.values.len());
        let blocks = of_x.par_chunks_mut(BLOCK * x.columns).zip(x.blocks()).zip(gradient.blocks());
        blocks.for_each(|((of_x, x), gradient)| {
            of_x.copy_from_slice(gradient);
            pass_back(x, of_x);
        });
        [Some(of_x)]
    }
}

/// Its value at each of `x`.
pub fn values(x: &[f32]) -> Vec<f32> {
    let mut y = x.to_vec();
    rten_vecmath::Gelu {}.map_mut(&mut y);
    y
}

/// Turns the `gradient` of its values into that of `x`.
pub fn pass_back(x: &[f32], gradient: &mut [f32]) {
    let mut slopes = [0.0; 1024];
    for (x, gradient) in x.chunks(slopes.len()).zip(gradient.chunks_mut(slopes.len())) {
        let slopes = &mut slopes[..x.len()];
        slopes.copy_from_slice(x);
        Slope.map_mut(slopes);
        gradient.iter_mut().zip(slopes).for_each(|(gradient, slope)| *gradient *= *slope);
    }
}

/// `Φ(x) + x · φ(x)`
struct Slope;

impl SimdUnaryOp<f32> for Slope {
    #[inline(always)]
    fn eval<I: Isa>(&self, isa: I, x: I::F32) -> I::F32 {
        let ops = isa.f32();
        let half = ops.splat(0.5);
        let z = ops.mul(x, ops.splat(FRAC_1_SQRT_2));
        let cumulative = ops.mul_add(Erf::apply(isa, z), half, half);
        // Further out the density is as good as 0, and would be a slow subnormal number.
        let exponent = ops.max(ops.sub(ops.zero(), ops.mul(z, z)), ops.splat(-30.0));
        let factor = ops.mul(z, ops.splat(FRAC_2_SQRT_PI / 2.0));
        ops.mul_add(Exp::apply(isa, exponent), factor, cumulative)
    }
}
