//! Matrices in a GPU's memory.

use cubecl::calculate_cube_count_elemwise;
use cubecl::prelude::*;
use cubecl::server::{Handle, ServerError};

/// The units of a cube, in every kernel that does not work row by row.
pub const UNITS: usize = 256;

/// A row-major matrix of f32. A clone shares its memory.
#[derive(Clone)]
pub struct Matrix {
    /// Reaches its device.
    pub client: Client,
    /// Its memory.
    pub handle: Handle,
    /// How many rows it has.
    pub rows: usize,
    /// The length of a row.
    pub columns: usize,
}

impl Matrix {
    /// A matrix of whole rows of `values`.
    pub fn upload(client: &Client, values: &[f32], columns: usize) -> Self {
        let handle = client.create_from_slice(bytemuck::cast_slice(values));
        Self { client: client.clone(), handle, rows: values.len() / columns, columns }
    }

    /// Waits for the device.
    pub(crate) fn download(&self) -> Result<Vec<f32>, ServerError> {
        let bytes = self.client.read_one(self.handle.clone())?;
        Ok(bytemuck::pod_collect_to_vec(&bytes[..self.len() * size_of::<f32>()]))
    }

    /// Takes the values of another matrix of its size, and so do its clones.
    pub fn copy_from(&self, other: &Self) {
        let (cubes, units) = self.grid(self.len(), UNITS);
        copy::launch(&self.client, cubes, units, other.argument(), self.argument(), self.len());
    }

    /// A matrix on the same device, whose values are yet to be written.
    pub(crate) fn empty(&self, rows: usize, columns: usize) -> Self {
        let handle = self.client.empty(rows * columns * size_of::<f32>());
        Self { client: self.client.clone(), handle, rows, columns }
    }

    pub(crate) fn empty_like(&self) -> Self {
        self.empty(self.rows, self.columns)
    }

    pub(crate) fn zeros(&self, rows: usize, columns: usize) -> Self {
        let zeros = self.empty(rows, columns);
        let (cubes, units) = self.grid(zeros.len(), UNITS);
        clear::launch(&self.client, cubes, units, zeros.argument(), zeros.len());
        zeros
    }

    /// The matrix that shares this one's values from `start` on.
    pub(crate) fn part(&self, start: usize, rows: usize, columns: usize) -> Self {
        let [before, after] =
            [start, self.len() - start - rows * columns].map(|n| (n * size_of::<f32>()) as u64);
        let handle = self.handle.clone().offset_start(before).offset_end(after);
        Self { client: self.client.clone(), handle, rows, columns }
    }

    pub(crate) fn len(&self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn argument(&self) -> BufferArg {
        argument::<f32>(&self.handle)
    }

    /// Enough cubes of so many `units` for `total` units. There may be more, which must do nothing.
    pub(crate) fn grid(&self, total: usize, units: usize) -> (CubeCount, CubeDim) {
        let units = CubeDim::new_1d(units as u32);
        (calculate_cube_count_elemwise(&self.client, total, units), units)
    }
}

/// A buffer of such numbers, as a kernel takes it.
#[expect(unsafe_code)]
pub fn argument<E>(handle: &Handle) -> BufferArg {
    let length = handle.size_in_used() as usize / size_of::<E>();
    // SAFETY: The length is the buffer's own, and each kernel here stays within its matrices.
    unsafe { BufferArg::from_raw_parts(handle.clone(), length) }
}

#[cube(launch)]
fn copy(from: &[f32], to: &mut [f32], count: usize) {
    if ABSOLUTE_POS < count {
        to[ABSOLUTE_POS] = from[ABSOLUTE_POS];
    }
}

#[cube(launch)]
fn clear(values: &mut [f32], count: usize) {
    if ABSOLUTE_POS < count {
        values[ABSOLUTE_POS] = 0.0;
    }
}
