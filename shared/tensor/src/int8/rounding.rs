//! From weights in f32 to weights in eight bits.

use bytes::Bytes;
use rayon::prelude::*;

use super::{BLOCK, Linear, PANEL, pack, rotate, scale_for_weights};

/// Each row in int8, scaled so that its largest value becomes ±127, and those scales.
pub fn round_rows(floats: &[f32], columns: usize) -> (Vec<i8>, Vec<f32>) {
    round(floats, columns, |_| 0.0)
}

/// A weight whose rows are whole blocks, rotated and [packed](pack), and each row's scale.
pub fn rotated_tiles(mut floats: Vec<f32>, inputs: usize) -> (Vec<u8>, Vec<f32>) {
    floats.as_chunks_mut().0.par_iter_mut().for_each(rotate);
    let (values, scales) = round(&floats, inputs, scale_for_weights);
    (pack(&values, inputs), scales.into_iter().map(|scale| scale / BLOCK as f32).collect())
}

impl Linear {
    /// The layer for a `weight` of any shape, `[outputs, inputs]`. A `bias` may be empty.
    pub fn nearest(weight: &[f32], inputs: usize, bias: &[f32]) -> Self {
        let width = inputs.next_multiple_of(BLOCK);
        let mut padded = vec![0.0; weight.len() / inputs * width];
        for (padded, row) in padded.chunks_mut(width).zip(weight.chunks(inputs)) {
            padded[..inputs].copy_from_slice(row);
        }
        let (tiles, scales) = rotated_tiles(padded, width);
        let tiles = Bytes::from(tiles);
        let panels = tiles.chunks(PANEL * width).map(|panel| tiles.slice_ref(panel));
        Self::new(panels, &scales, bias, true)
    }
}

/// No row's scale is finer than `least_scale` gives for it.
fn round(floats: &[f32], columns: usize, least_scale: fn(&[f32]) -> f32) -> (Vec<i8>, Vec<f32>) {
    let mut values = vec![0; floats.len()];
    let round_row = |(row, values): (&[f32], &mut [i8])| {
        let scale = row.iter().fold(f32::MIN_POSITIVE, |max, x| max.max(x.abs() / 127.0));
        let scale = scale.max(least_scale(row));
        values.iter_mut().zip(row).for_each(|(value, x)| *value = (x / scale).round() as i8);
        scale
    };
    let scales = floats.par_chunks(columns).zip(values.par_chunks_mut(columns)).map(round_row);
    let scales = scales.collect();
    (values, scales)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_quantised_on_its_own_scale() {
        let (values, scales) = round_rows(&[1., -2., 0., 0., 0.5, 127.], 2);
        assert_eq!(values, [64, -127, 0, 0, 1, 127]);
        assert_eq!([scales[0], scales[2]], [2.0 / 127.0, 1.0]);
    }
}
