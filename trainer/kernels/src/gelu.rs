//! GELU, by the error function and not by its tanh approximation.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use rayon::prelude::*;
use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdUnaryOp};
use rten_vecmath::{Erf, Exp};

use crate::matrix::BLOCK;
use crate::{Matrix, Operation};

/// `x · Φ(x)`
#[derive(Debug)]
pub struct Gelu;

impl Operation<1> for Gelu {
    fn forward(&self, [x]: [Matrix<'_>; 1]) -> Vec<f32> {
        let mut y = vec![0.0; x.values.len()];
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
        let mut of_x = vec![0.0; x.values.len()];
        let blocks = of_x.par_chunks_mut(BLOCK * x.columns).zip(x.blocks()).zip(gradient.blocks());
        blocks.for_each(|((of_x, x), gradient)| {
            of_x.copy_from_slice(x);
            Slope.map_mut(of_x);
            of_x.iter_mut().zip(gradient).for_each(|(slope, gradient)| *slope *= gradient);
        });
        [Some(of_x)]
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
