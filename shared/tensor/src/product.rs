//! Small products in f32, which give the same bits on every processor.

use super::lanes::{self, LANES, Lanes};

/// The rows that are multiplied at once: as many as leave their sums in registers.
pub const GROUP: usize = if cfg!(target_arch = "wasm32") { 2 } else { 4 };

/// Some columns of a row-major matrix.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    /// From the first row's first column on.
    pub values: &'a [f32],
    pub count: usize,
    /// From one row to the next.
    pub stride: usize,
    pub width: usize,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub fn row(self, index: usize) -> &'a [f32] {
        &self.values[index * self.stride..][..self.width]
    }

    /// Appends the rows times `factor` to `strips`, as the columns of a product's right side:
    /// `[count / LANES][width]`, padded with zeros.
    #[inline(always)]
    pub fn transpose(self, factor: f32, strips: &mut Vec<Lanes>) {
        for first in (0..self.count).step_by(LANES) {
            let start = strips.len();
            strips.resize(start + self.width, [0.0; LANES]);
            for lane in 0..LANES.min(self.count - first) {
                for (lanes, x) in strips[start..].iter_mut().zip(self.row(first + lane)) {
                    lanes[lane] = x * factor;
                }
            }
        }
    }

    /// Fills `strips` with the rows as a product's right side: `[width / LANES][count]`.
    #[inline(always)]
    pub fn cut(self, strips: &mut Vec<Lanes>) {
        strips.resize(self.width.div_ceil(LANES) * self.count, [0.0; LANES]);
        for index in 0..self.count {
            let (whole, rest) = self.row(index).as_chunks();
            for (part, lanes) in whole.iter().enumerate() {
                strips[part * self.count + index] = *lanes;
            }
            if !rest.is_empty() {
                strips[whole.len() * self.count + index][..rest.len()].copy_from_slice(rest);
            }
        }
    }

    /// Multiplies a [`GROUP`] of rows, from `first` on, by `strips` of [`LANES`] columns, which start
    /// `stride` apart. Past the last row, that one is read again. `product` is `[GROUP][strips]`.
    pub fn multiply(self, first: usize, strips: &[Lanes], stride: usize, product: &mut [Lanes]) {
        let rows = std::array::from_fn(|index| self.row((first + index).min(self.count - 1)));
        let across = product.len() / GROUP;
        lanes::vectorized_by_width(
            #[inline(always)]
            |width| {
                let mut part = 0;
                // With one vector to a strip, two strips' sums fit in registers, and halve the loads.
                while width == LANES && part + 2 <= across {
                    tile::<2>(rows, &strips[part * stride..], stride, &mut product[part..], across);
                    part += 2;
                }
                for part in part..across {
                    tile::<1>(rows, &strips[part * stride..], stride, &mut product[part..], across);
                }
            },
        );
    }
}

/// The product of `rows` with the first `N` strips. The rows of `product` lie `across` apart.
#[inline(always)]
fn tile<const N: usize>(
    mut rows: [&[f32]; GROUP],
    strips: &[Lanes],
    stride: usize,
    product: &mut [Lanes],
    across: usize,
) {
    // Cut to one length here, so that the loop checks no bounds.
    let depth = rows[0].len();
    for row in &mut rows {
        *row = &row[..depth];
    }
    let mut own = [&[][..]; N];
    for (part, strip) in own.iter_mut().enumerate() {
        *strip = &strips[part * stride..][..depth];
    }
    let mut sums = [[[0.0; LANES]; N]; GROUP];
    for index in 0..depth {
        for row in 0..GROUP {
            for part in 0..N {
                sums[row][part] =
                    lanes::add_multiple(sums[row][part], rows[row][index], own[part][index]);
            }
        }
    }
    for row in 0..GROUP {
        product[row * across..][..N].copy_from_slice(&sums[row]);
    }
}
