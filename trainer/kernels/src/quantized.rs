//! Layers whose own weights are [frozen](Frozen) in int8, and whose adapters are in f32.
//!
//! The gradients are those of the same layers in f32, as if nothing had been rounded.

use std::sync::Arc;

use crate::bands::Bands;
use crate::low_rank::LowRank;
use crate::matrix::zeros;
use crate::{Frozen, Matrix, Operation, gelu};

/// As [`crate::Adapted`], of `[x, down, up]`.
#[derive(Debug)]
pub struct Quantized {
    /// The weight and the bias.
    pub frozen: Arc<Frozen>,
    /// The factor on the adapter's output.
    pub gain: f32,
}

/// Both shares of one such layer, on a band of rows.
struct Layer<'a> {
    frozen: &'a Frozen,
    adapter: LowRank<'a>,
}

impl Layer<'_> {
    fn forward(&self, x: Matrix<'_>, y: &mut [f32]) {
        self.adapter.forward(x, y);
        self.frozen.forward(x, y);
    }

    fn backward(&self, x: Matrix<'_>, of_y: Matrix<'_>, of_x: &mut [f32], sums: &mut [f32]) {
        self.adapter.backward(x, of_y, of_x, sums);
        self.frozen.backward(of_y, of_x);
    }
}

impl Quantized {
    fn with<'a>(&'a self, down: Matrix<'a>, up: Matrix<'_>) -> Layer<'a> {
        Layer { frozen: &self.frozen, adapter: LowRank::new(down, up, self.gain) }
    }
}

impl Operation<3> for Quantized {
    fn forward(&mut self, [x, down, up]: [Matrix<'_>; 3]) -> Vec<f32> {
        let layer = self.with(down, up);
        let mut y = zeros(x.rows() * up.rows());
        Bands::of(x).run([x], [&mut y], [], |[x], [y], []| layer.forward(x, y));
        y
    }

    fn backward(
        &self,
        [x, down, up]: [Matrix<'_>; 3],
        gradient: Matrix<'_>,
        wanted: [bool; 3],
    ) -> [Option<Vec<f32>>; 3] {
        let layer = self.with(down, up);
        let mut of_x = wanted[0].then(|| zeros(x.values.len()));
        let [sums] = Bands::of(x).run(
            [x, gradient],
            [of_x.as_deref_mut().unwrap_or_default()],
            [layer.adapter.size()],
            |[x, of_y], [of_x], [sums]| layer.backward(x, of_y, of_x, sums),
        );
        let [of_down, of_up] = layer.adapter.gradients(&sums);
        [of_x, of_down, of_up]
    }
}

/// Two [`Quantized`] layers with GELU between them, of `x` and the `down` and `up` of each. Of the
/// wide matrices inside it, all but one exist only a band at a time.
#[derive(Debug)]
pub struct FeedForward {
    layers: [Quantized; 2],
    /// The first layer's result.
    wide: Vec<f32>,
}

impl FeedForward {
    /// In the order in which they run.
    pub fn new(layers: [Quantized; 2]) -> Self {
        Self { layers, wide: Vec::new() }
    }

    fn with<'a>(&'a self, [a, b, c, d]: [Matrix<'a>; 4]) -> [Layer<'a>; 2] {
        [self.layers[0].with(a, b), self.layers[1].with(c, d)]
    }
}

impl Operation<5> for FeedForward {
    fn forward(&mut self, [x, adapters @ ..]: [Matrix<'_>; 5]) -> Vec<f32> {
        let [first, second] = self.with(adapters);
        let columns = first.adapter.outputs();
        let mut wide = zeros(x.rows() * columns);
        let mut y = zeros(x.rows() * second.adapter.outputs());
        Bands::of(x).run([x], [&mut wide, &mut y], [], |[x], [wide, y], []| {
            first.forward(x, wide);
            second.forward(Matrix { values: &gelu::values(wide), columns }, y);
        });
        self.wide = wide;
        y
    }

    fn backward(
        &self,
        [x, adapters @ ..]: [Matrix<'_>; 5],
        gradient: Matrix<'_>,
        _: [bool; 5],
    ) -> [Option<Vec<f32>>; 5] {
        let [first, second] = self.with(adapters);
        let columns = first.adapter.outputs();
        let mut of_x = zeros(x.values.len());
        let [of_first, of_second] = Bands::of(x).run(
            [x, Matrix { values: &self.wide, columns }, gradient],
            [&mut of_x],
            [first.adapter.size(), second.adapter.size()],
            |[x, wide, of_y], [of_x], [of_first, of_second]| {
                let activated = Matrix { values: &gelu::values(wide.values), columns };
                let mut of_wide = vec![0.0; wide.values.len()];
                second.backward(activated, of_y, &mut of_wide, of_second);
                gelu::pass_back(wide.values, &mut of_wide);
                first.backward(x, Matrix { values: &of_wide, columns }, of_x, of_first);
            },
        );
        let [a, b] = first.adapter.gradients(&of_first);
        let [c, d] = second.adapter.gradients(&of_second);
        [Some(of_x), a, b, c, d]
    }
}
