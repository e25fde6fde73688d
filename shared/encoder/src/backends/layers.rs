//! A checkpoint's encoder layers, on the CPU engine for their form.

use std::sync::{Mutex, MutexGuard, PoisonError};

use sequitur_tensor::int8::{Linear as Int8Linear, Precision};
use sequitur_tensor::{Linear, Matrix, Norm, Tensors};

use super::float;
use super::forward::{Encoded, Layer, Queries, forward};
use super::int8::{self, Threads, Workspace};
use crate::checkpoint::quantization::StoredForms;
use crate::families::architecture::{Architecture, LayerNames, names};
use crate::families::deberta::{Convolution, Positions};
use crate::families::{take_linear, take_norm};

pub struct Layers {
    pub heads: usize,
    engine: Engine,
    convolution: Option<Convolution>,
}

enum Engine {
    F32(Vec<Layer<Linear>>),
    Int8(Vec<Layer<Int8Linear>>, Mutex<Workspaces>),
}

#[derive(Default)]
struct Workspaces {
    idle: Vec<Workspace>,
    in_use: usize,
}

impl Workspaces {
    /// A thread that waits for others takes up another pair meanwhile, and so on without bound. So only
    /// a pass that is alone shares its work, and the rest keep to their own thread.
    fn take(&mut self) -> (Workspace, Threads) {
        self.in_use += 1;
        (
            self.idle.pop().unwrap_or_default(),
            if self.in_use == 1 { Threads::All } else { Threads::Own },
        )
    }

    fn put_back(&mut self, memory: Workspace) {
        self.in_use -= 1;
        self.idle.push(memory);
    }
}

impl Layers {
    pub fn new(architecture: &Architecture, tensors: &mut Tensors) -> Self {
        let (convolution, norm) = Convolution::take(architecture, tensors).unzip();
        let engine = match tensors.floats(&format!("{}.weight", names::layer(0).query)) {
            Some(_) => {
                Engine::F32(take_layers(architecture, tensors, norm, take_linear, Linear::apply))
            }
            None => Engine::Int8(
                take_layers(architecture, tensors, norm, take_int8, apply_int8),
                Mutex::default(),
            ),
        };
        Self { heads: architecture.num_attention_heads, engine, convolution }
    }

    /// What the convolution makes of a pair's embeddings. It is empty if there is none.
    pub fn convolved(&self, x: &Matrix) -> Matrix {
        self.convolution.as_ref().map(|convolution| convolution.apply(x)).unwrap_or_default()
    }

    pub fn count(&self) -> usize {
        match &self.engine {
            Engine::F32(layers) => layers.len(),
            Engine::Int8(layers, _) => layers.len(),
        }
    }

    #[cfg(feature = "webgpu")]
    pub fn int8(&self) -> Option<&[Layer<Int8Linear>]> {
        if let Engine::Int8(layers, _) = &self.engine { Some(layers) } else { None }
    }

    /// Every token's last hidden state.
    pub fn states(&self, x: Matrix) -> Matrix {
        let convolved = self.convolved(&x);
        match &self.engine {
            Engine::F32(layers) => {
                let mut pass = float::Pass::new(x, convolved, self.heads);
                forward(&mut pass, layers, Queries::All);
                pass.tokens
            }
            Engine::Int8(layers, workspaces) => {
                let (mut memory, threads) = lock(workspaces).take();
                let precision = Precision::EightBits;
                let mut pass =
                    int8::Pass::new(&mut memory, &x, convolved, self.heads, precision, threads);
                forward(&mut pass, layers, Queries::All);
                let tokens = pass.tokens();
                lock(workspaces).put_back(memory);
                tokens
            }
        }
    }

    /// Runs the first `count` layers on a pair's embeddings.
    pub fn run(&self, x: Matrix, count: usize, in_last: Queries, precision: Precision) -> Encoded {
        let convolved = self.convolved(&x);
        // From outside the thread pool, each parallel step would have to be handed in and waited for.
        rayon::scope(|_| match &self.engine {
            Engine::F32(layers) => {
                let mut pass = float::Pass::new(x, convolved, self.heads);
                forward(&mut pass, &layers[..count], in_last);
                let summary = pass.tokens.values[..pass.tokens.columns].to_vec();
                Encoded { summary, attention: pass.attention }
            }
            Engine::Int8(layers, workspaces) => {
                let (mut memory, threads) = lock(workspaces).take();
                let mut pass =
                    int8::Pass::new(&mut memory, &x, convolved, self.heads, precision, threads)
                        .showing(in_last);
                forward(&mut pass, &layers[..count], in_last);
                let encoded = Encoded { summary: pass.first_token(), attention: pass.attention() };
                lock(workspaces).put_back(memory);
                encoded
            }
        })
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `linear` takes one or more linear layers as one, with their outputs side by side.
fn take_layers<Linear>(
    architecture: &Architecture,
    tensors: &mut Tensors,
    mut convolution_norm: Option<Norm>,
    linear: fn(&mut Tensors, &[&str]) -> Linear,
    apply: fn(&Linear, &Matrix) -> Matrix,
) -> Vec<Layer<Linear>> {
    let table = Positions::take_table(architecture, tensors);
    let layer = |names: LayerNames| {
        let query_key_value = linear(tensors, &[&names.query, &names.key, &names.value]);
        let project = |table| Positions::new(&apply(&query_key_value, table), architecture);
        Layer {
            positions: table.as_ref().map(project),
            query_key_value,
            attention_output: linear(tensors, &[&names.attention_output]),
            attention_norm: take_norm(tensors, &names.attention_norm, architecture),
            intermediate: linear(tensors, &[&names.intermediate]),
            output: linear(tensors, &[&names.output]),
            output_norm: take_norm(tensors, &names.output_norm, architecture),
            convolution_norm: convolution_norm.take(),
        }
    };
    (0..architecture.num_hidden_layers).map(names::layer).map(layer).collect()
}

fn apply_int8(linear: &Int8Linear, x: &Matrix) -> Matrix {
    let memory = &mut Workspace::default();
    let unused = Matrix::default();
    int8::Pass::new(memory, x, unused, 1, Precision::SixteenBits, Threads::All).project(linear)
}

fn take_int8(tensors: &mut Tensors, layers: &[&str]) -> Int8Linear {
    let take = |layer: &&str| {
        let bias = tensors.take_floats(&format!("{layer}.bias"));
        tensors.take_linear(&format!("{layer}.weight"), &bias)
    };
    let join = |mut all: Int8Linear, next: Int8Linear| {
        all.panels.extend(next.panels);
        all
    };
    layers.iter().map(take).reduce(join).expect("a layer is named")
}
