//! Choosing the fastest sound kernel for each shape of a linear layer's products.
//!
//! burn's own autotune cannot be turned off at run time, and takes many minutes on a software
//! adapter. Nor does it ask whether the fastest kernel is right.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use cubecl::future::block_on;
use cubecl::prelude::*;
use cubecl::server::Handle;
use cubek_matmul::definition::{MatmulElems, MatmulGlobalElems};
use cubek_matmul::launch::launch_ref;
use cubek_matmul::multi_level::Strategy;
use cubek_matmul::multi_level::components::tile::TileMatmulKind;
use cubek_matmul::multi_level::routines::batch::ordered_double_buffering::OrderedSelectionArgs;
use cubek_matmul::multi_level::routines::batch::simple::SimpleArgs;
use cubek_matmul::routine::BlueprintStrategy::Inferred;
use cubek_std::InputBinding;
use half::f16;

use crate::matrix::{UNITS, argument};
use crate::product::{Product, View, narrowed};
use crate::{Matrix, trial};

/// A product with a smaller size than this is not worth tuning.
pub const SMALLEST_TUNED: usize = 64;
/// The launches that are timed together.
const LAUNCHES: usize = 8;
/// The results of each kernel that the host computes too.
const SAMPLES: usize = 256;
/// What a result holds before a kernel is tried. No sum of products of eighths is a third.
const UNWRITTEN: f32 = 1.0 / 3.0;

/// A product's sizes, and whether each factor is transposed.
type Shape = ([usize; 3], [bool; 2]);
/// One of cubek's kernels, or `None` for our own.
pub type Kernel = Option<Strategy>;

/// How the products of linear layers are computed. By default, in f32 and with no tuning.
#[derive(Clone, Default)]
pub struct Products {
    is_half: bool,
    chosen: Option<Arc<Mutex<HashMap<Shape, Kernel>>>>,
}

impl std::fmt::Debug for Products {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Products").field("is_half", &self.is_half).finish_non_exhaustive()
    }
}

impl Products {
    /// In half precision the factors are rounded to f16, as tensor cores take them. The sums and
    /// all that is stored stay f32. With tuning, each new shape has the kernels timed on it.
    pub fn new(is_half: bool, is_tuned: bool) -> Self {
        Self { is_half, chosen: is_tuned.then(Arc::default) }
    }

    /// The same without half precision.
    pub fn in_f32(&self) -> Self {
        Self::new(false, self.chosen.is_some())
    }

    /// Whether the factors are rounded to f16.
    pub fn is_half(&self) -> bool {
        self.is_half
    }

    /// `a · b`, with `bias` added to each row.
    pub(crate) fn compute(&self, a: View<'_>, b: View<'_>, bias: Option<&Matrix>) -> Matrix {
        let product = Product { bias, is_half: self.is_half, ..Product::new(a, b) };
        let is_large = product.sizes().iter().all(|&size| size >= SMALLEST_TUNED);
        let kernel = self.chosen.as_ref().filter(|_| is_large).and_then(|chosen| {
            let shape = (product.sizes(), [a, b].map(|view| view.strides[3] != 1));
            let mut chosen = chosen.lock().expect("no tuning has panicked");
            chosen.entry(shape).or_insert_with(|| fastest(product)).clone()
        });
        run(&kernel, product).expect("it ran on this shape when it was chosen")
    }
}

/// Those for tensor cores decline a device or a precision that has none.
fn candidates() -> [Kernel; 7] {
    let tile_matmul = TileMatmulKind::Cmma;
    let simple = |multi_rows| Inferred(SimpleArgs { multi_rows, tile_matmul });
    let ordered = OrderedSelectionArgs {
        partition_k: Some(2),
        row_count: Some(4),
        rows_per_plane: Some(2),
        tile_matmul,
    };
    [
        None,
        Some(Strategy::SimpleUnit(Default::default())),
        Some(Strategy::DoubleUnit(Default::default())),
        Some(Strategy::SimpleCyclicCmma(simple(false))),
        Some(Strategy::SimpleCyclicCmma(simple(true))),
        Some(Strategy::DoubleCyclicCmma(Default::default())),
        Some(Strategy::OrderedDoubleCmma(Inferred(ordered))),
    ]
}

fn fastest(product: Product<'_>) -> Kernel {
    let candidates = candidates();
    let times = times(product, &candidates, write).into_iter().zip(candidates);
    times.filter_map(|(time, kernel)| Some((time?, kernel))).min_by_key(|timed| timed.0)?.1
}

/// Each candidate's time on random factors of this shape, if it can `write` all of the result, and as
/// the host computes it.
pub fn times<K>(
    like: Product<'_>,
    candidates: &[K],
    write: impl Fn(&K, Product<'_>, &Matrix) -> Option<()>,
) -> Vec<Option<Duration>> {
    let client = &like.a.of.client;
    let mut rng = fastrand::Rng::with_seed(0);
    // Eighths are exact in f16, and their sums are exact in f32 in any order.
    let values = [like.a.of, like.b.of]
        .map(|x| Vec::from_iter((0..x.len()).map(|_| f32::from(rng.i8(-8..=8)) / 8.0)));
    let [a, b] = values.each_ref().map(|values| Matrix::upload(client, values, 1));
    let [a, b] = [View { of: &a, ..like.a }, View { of: &b, ..like.b }];
    let product = Product { a, b, bias: None, ..like };

    let [rows, columns, terms] = product.sizes();
    let expected = |at: usize| {
        let term = |k| {
            values[0][at / columns * a.strides[2] + k * a.strides[3]]
                * values[1][k * b.strides[2] + at % columns * b.strides[3]]
        };
        (at, (0..terms).map(term).sum::<f32>())
    };
    let places = (0..SAMPLES).map(|_| rng.usize(..rows * columns)).chain([rows * columns - 1]);
    let expected = Vec::from_iter(places.map(expected));
    let time = |kernel| {
        // Memory that is used again may still hold the right answer of the kernel before.
        let result = Matrix::upload(client, &vec![UNWRITTEN; rows * columns], columns);
        write(kernel, product, &result)?;
        let found = result.download().ok()?;
        let is_right = expected.iter().all(|&(at, value)| found[at] == value);
        (is_right && !found.contains(&UNWRITTEN)).then_some(())?;
        let start = Instant::now();
        (0..LAUNCHES).try_for_each(|_| write(kernel, product, &result))?;
        block_on(client.sync()).ok().map(|()| start.elapsed())
    };
    candidates.iter().map(|kernel| trial(|| time(kernel))).collect()
}

/// `None` if the kernel declines.
pub fn run(kernel: &Kernel, product: Product<'_>) -> Option<Matrix> {
    let [rows, columns, _] = product.sizes();
    let result = product.a.of.empty(rows, columns);
    write(kernel, product, &result).map(|()| result)
}

/// The same, into a given `result`.
pub fn write(kernel: &Kernel, product: Product<'_>, result: &Matrix) -> Option<()> {
    let Some(strategy) = kernel else {
        product.write_to(result.view());
        return Some(());
    };
    let [rows, columns, _] = product.sizes();
    let single = f32::elem_type_native();
    let kind = if product.is_half { f16::elem_type_native() } else { single };
    let factor = |x: View<'_>| {
        let memory = if product.is_half { in_f16(x.of) } else { x.of.handle.clone() };
        InputBinding::new(binding(x, memory), kind)
    };
    let [a, b] = [product.a, product.b].map(factor);
    let into = binding(result.view(), result.handle.clone());
    let types = MatmulGlobalElems { lhs: kind, rhs: kind, out: single };
    let client = &result.client;
    launch_ref(
        &strategy.clone().into(),
        client,
        a,
        b,
        into,
        &mut MatmulElems::from_globals(&types),
    )
    .ok()?;
    if let Some(bias) = product.bias {
        let (cubes, units) = result.grid(result.len(), UNITS);
        add_bias::launch(client, cubes, units, result.argument(), bias.argument(), rows, columns);
    }
    Some(())
}

/// `memory` is that of the view's matrix, or a copy in f16.
#[expect(unsafe_code)]
fn binding(View { shape, strides, .. }: View<'_>, memory: Handle) -> TensorBinding {
    let [strides, shape] = [strides, shape].map(|all| [all[2], all[3]]);
    // SAFETY: A view's shape and strides lie within its matrix, and the memory has as many values.
    unsafe { TensorBinding::from_raw_parts(memory, strides.into(), shape.into()) }
}

fn in_f16(x: &Matrix) -> Handle {
    let copy = x.client.empty(x.len() * size_of::<f16>());
    let (cubes, units) = x.grid(x.len(), UNITS);
    round::launch(&x.client, cubes, units, x.argument(), argument::<f16>(&copy), x.len());
    copy
}

#[cube(launch)]
fn round(x: &[f32], rounded: &mut [f16], count: usize) {
    if ABSOLUTE_POS < count {
        rounded[ABSOLUTE_POS] = f16::cast_from(narrowed(x[ABSOLUTE_POS]));
    }
}

#[cube(launch)]
fn add_bias(x: &mut [f32], bias: &[f32], rows: usize, columns: usize) {
    if ABSOLUTE_POS < rows * columns {
        x[ABSOLUTE_POS] += bias[ABSOLUTE_POS % columns];
    }
}
