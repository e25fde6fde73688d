//! The forms that a matrix `NAME` takes among a checkpoint's tensors.
//!
//! | Tensor | Holds |
//! |---|---|
//! | `NAME` in f32 | The matrix |
//! | `NAME` in int8 | Its rows |
//! | `NAME.tiles` | A linear layer's rows, rotated and packed, a panel to a row |
//! | `NAME.bits8` to `NAME.bits2` | The word table's rows, the finest first |
//! | `NAME.codes6` to `NAME.codes2` | Either's rows, rotated and in [`codes`], the finest first. A linear layer has one width. |
//!
//! All but the first come with `NAME.scale`: row `r` stands for its integers times `scale[r]`.

use bytes::Bytes;
use rayon::prelude::*;
use sequitur_tensor::Tensors;
use sequitur_tensor::int8::codes::{self, Codebook};
use sequitur_tensor::int8::{self, BLOCK, PANEL};
use sequitur_tensor::named::{Tensor, Values};
use sequitur_tensor::table::{self, Part, Table};

use crate::families::architecture::{Architecture, names};

/// What a tensor is for, which decides the forms that it may take.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Words,
    /// A weight of the encoder. They all have one form.
    Linear,
    /// Large enough to store in int8, and small enough to run in f32.
    Minor,
    Exact,
}

impl Role {
    fn of(name: &str) -> Self {
        let layer = name.strip_suffix(".weight").filter(|_| !name.contains("LayerNorm"));
        match layer {
            _ if name == names::WORDS => Self::Words,
            Some(layer) if layer.starts_with("roberta.encoder.") => Self::Linear,
            _ if name == names::POSITIONS || layer == Some(names::HEAD_HIDDEN) => Self::Minor,
            _ => Self::Exact,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    F32,
    Rows,
    Tiles,
    Bits,
    Codes,
}

fn tier_names(name: &str) -> impl Iterator<Item = (usize, String)> {
    (2..=8).rev().map(move |bits| (bits, format!("{name}.bits{bits}")))
}

fn code_names(name: &str) -> impl Iterator<Item = (usize, String)> {
    codes::WIDTHS.rev().map(move |bits| (bits, format!("{name}.codes{bits}")))
}

fn byte_rows(length: usize, bytes: Vec<u8>) -> Tensor {
    Tensor { shape: vec![bytes.len() / length, length], values: Values::U8(vec![bytes.into()]) }
}

/// The forms in which an encoder's tensors are stored.
pub trait StoredForms: Sized {
    /// Keeps the `expected` tensors and drops the others, or says which is missing or unsound.
    fn check(self, expected: impl Iterator<Item = (String, Vec<usize>)>) -> Result<Self, String>;

    /// Rounds an f32 matrix to the form that a bundle has it in.
    fn quantize(&mut self, name: &str, architecture: &Architecture);

    /// Turns an f32 matrix of whole blocks into codes. `tiers` are of so many rows, and bits.
    fn encode(&mut self, name: &str, tiers: &[(usize, usize)], outliers: &[usize]);

    /// Drops all rows of a quantised table but those that are marked as kept.
    fn keep_rows(&mut self, name: &str, is_kept: &[bool]);

    /// Takes a tensor in f32, or one of int8 rows as f32.
    fn take_floats(&mut self, name: &str) -> Vec<f32>;

    /// Takes the quantised weight of a linear layer. Codes and int8 rows are packed here.
    fn take_linear(&mut self, name: &str, bias: &[f32]) -> int8::Linear;

    fn take_table(&mut self, name: &str) -> Table;
}

impl StoredForms for Tensors {
    fn check(
        mut self,
        expected: impl Iterator<Item = (String, Vec<usize>)>,
    ) -> Result<Self, String> {
        let mut kept = Self::default();
        let mut linear_form = None;
        for (name, shape) in expected {
            let form = hand_over(&mut self, &name, &shape, &mut kept)?;
            if form != Form::F32 {
                hand_over(&mut self, &format!("{name}.scale"), &shape[..1], &mut kept)?;
            }
            if Role::of(&name) == Role::Linear && *linear_form.get_or_insert(form) != form {
                return Err(format!("{name} is not stored as the weights before it are"));
            }
        }
        Ok(kept)
    }

    fn quantize(&mut self, name: &str, architecture: &Architecture) {
        let Some((&[rows, columns], _)) = self.floats(name) else { return };
        let scales = match (Role::of(name), architecture.is_of_whole_blocks()) {
            (Role::Exact, _) | (Role::Minor, false) => return,
            (Role::Minor, true) | (_, false) => {
                let (values, scales) = int8::round_rows(&self.take_floats(name), columns);
                let values = Values::I8(values);
                self.put(name.to_owned(), Tensor { shape: vec![rows, columns], values });
                scales
            }
            (Role::Linear, true) => {
                let (tiles, scales) = int8::rotated_tiles(self.take_floats(name), columns);
                self.put(format!("{name}.tiles"), byte_rows(PANEL * columns, tiles));
                scales
            }
            (Role::Words, true) => {
                let floats = self.take_floats(name);
                let mut scales = Vec::new();
                for (rows, bits) in table::tiers(rows) {
                    let floats = &floats[scales.len() * columns..][..rows * columns];
                    let (codes, own_scales) = table::encode(floats, columns, bits);
                    let tier = byte_rows(table::row_bytes(columns, bits), codes);
                    self.put(format!("{name}.bits{bits}"), tier);
                    scales.extend(own_scales);
                }
                scales
            }
        };
        self.insert(format!("{name}.scale"), &[rows], scales);
    }

    fn encode(&mut self, name: &str, tiers: &[(usize, usize)], outliers: &[usize]) {
        let mut floats = self.take_floats(name);
        floats.as_chunks_mut().0.par_iter_mut().for_each(int8::rotate);
        let columns = floats.len() / tiers.iter().map(|(rows, _)| rows).sum::<usize>();
        let mut scales = Vec::new();
        for &(rows, bits) in tiers {
            let floats = &floats[scales.len() * columns..][..rows * columns];
            let (bytes, own_scales) = Codebook::new(bits).encode(floats, columns, outliers);
            self.put(
                format!("{name}.codes{bits}"),
                byte_rows(codes::row_bytes(columns, bits), bytes),
            );
            scales.extend(own_scales.into_iter().map(|scale| scale / BLOCK as f32));
        }
        self.insert(format!("{name}.scale"), &[scales.len()], scales);
    }

    fn keep_rows(&mut self, name: &str, is_kept: &[bool]) {
        let tiers = tier_names(name).chain(code_names(name)).map(|(_, name)| name);
        let mut marks = is_kept.iter();
        for part in tiers.chain([name.to_owned()]) {
            if let Some(rows) = self.take(&part).and_then(|rows| rows.keeping(&mut marks)) {
                self.put(part, rows);
            }
        }
        let scales = take_scales(self, name).into_iter().zip(is_kept);
        let scales = Vec::from_iter(scales.filter_map(|(scale, is_kept)| is_kept.then_some(scale)));
        self.insert(format!("{name}.scale"), &[scales.len()], scales);
    }

    fn take_floats(&mut self, name: &str) -> Vec<f32> {
        match self.take(name).map(|tensor| tensor.values) {
            Some(Values::F32(values)) => values,
            Some(Values::I8(values)) => {
                let scales = take_scales(self, name);
                let mut floats = Vec::with_capacity(values.len());
                for (row, scale) in values.chunks(values.len() / scales.len()).zip(scales) {
                    floats.extend(row.iter().map(|&x| f32::from(x) * scale));
                }
                floats
            }
            _ => unreachable!("{name} was checked"),
        }
    }

    fn take_linear(&mut self, name: &str, bias: &[f32]) -> int8::Linear {
        let tiers = take_tiers(self, code_names(name));
        if let [(bits, ..), ..] = tiers[..] {
            let codebook = Codebook::new(bits);
            let rows =
                Vec::from_iter(tiers.iter().flat_map(|(_, length, rows)| rows.chunks(*length)));
            let panels: Vec<_> = rows.par_chunks(PANEL).map(|rows| codebook.tiles(rows)).collect();
            let panels = panels.into_iter().map(Bytes::from);
            return int8::Linear::new(panels, &take_scales(self, name), bias, true);
        }
        let (pieces, panel_bytes, is_rotated) =
            match self.take(name).or_else(|| self.take(&format!("{name}.tiles"))) {
                Some(Tensor { shape, values: Values::U8(pieces) }) => (pieces, shape[1], true),
                Some(Tensor { shape, values: Values::I8(rows) }) => {
                    let packed = Bytes::from(int8::pack(&rows, shape[1]));
                    (vec![packed], PANEL * shape[1].next_multiple_of(BLOCK), false)
                }
                _ => unreachable!("{name} was checked"),
            };
        let panels = pieces
            .iter()
            .flat_map(|piece| piece.chunks(panel_bytes).map(|row| piece.slice_ref(row)));
        int8::Linear::new(panels, &take_scales(self, name), bias, is_rotated)
    }

    fn take_table(&mut self, name: &str) -> Table {
        let tiers = take_tiers(self, code_names(name));
        if !tiers.is_empty() {
            let parts = tiers.into_iter().map(|(bits, _, rows)| (Codebook::new(bits), rows));
            return Table::Rotated { parts: parts.collect(), scales: take_scales(self, name) };
        }
        let parts = match self.take(name).map(|tensor| tensor.values) {
            Some(Values::F32(values)) => return Table::F32(values),
            Some(Values::I8(rows)) => {
                vec![Part { bits: 8, rows: bytemuck::cast_vec::<_, u8>(rows).into() }]
            }
            _ => {
                let tiers = take_tiers(self, tier_names(name));
                tiers.into_iter().map(|(bits, _, rows)| Part { bits, rows }).collect()
            }
        };
        Table::Coded { parts, scales: take_scales(self, name) }
    }
}

fn hand_over(
    tensors: &mut Tensors,
    name: &str,
    shape: &[usize],
    kept: &mut Tensors,
) -> Result<Form, String> {
    let role = Role::of(name);
    if let Some(tensor) = tensors.take(name) {
        let form = match &tensor.values {
            _ if tensor.shape != shape => {
                return Err(format!("{name} has the shape {:?}, not {shape:?}", tensor.shape));
            }
            Values::F32(values) if values.iter().all(|value| value.is_finite()) => Form::F32,
            Values::I8(_) if role != Role::Exact => Form::Rows,
            _ => return Err(format!("{name} does not hold finite floating-point numbers")),
        };
        kept.put(name.to_owned(), tensor);
        return Ok(form);
    }
    let has_codes = code_names(name).any(|(_, name)| tensors.contains(&name));
    // Moves a matrix of bytes whose rows have this `length`, and counts them.
    let mut rows_of = |name: String, length: Option<usize>| {
        let tensor = tensors.take(&name)?;
        let (&[rows @ (1..), found], Values::U8(_)) = (&tensor.shape[..], &tensor.values) else {
            return None;
        };
        (Some(found) == length).then(|| kept.put(name, tensor)).map(|()| rows)
    };
    let form = match (role, shape) {
        (Role::Linear | Role::Words, &[rows, columns]) if has_codes && columns % BLOCK == 0 => {
            let tiers = code_names(name)
                .filter_map(|(bits, name)| rows_of(name, Some(codes::row_bytes(columns, bits))));
            let tiers = Vec::from_iter(tiers);
            let fits = match role {
                Role::Words => tiers.iter().sum::<usize>() == rows,
                _ => tiers == [rows] && rows % BLOCK == 0,
            };
            fits.then_some(Form::Codes)
        }
        (Role::Linear, &[rows, columns]) if rows % BLOCK == 0 && columns % BLOCK == 0 => {
            let panels = rows_of(format!("{name}.tiles"), columns.checked_mul(PANEL));
            (panels == Some(rows / PANEL)).then_some(Form::Tiles)
        }
        (Role::Words, &[rows, columns]) => {
            let length = |bits| Some(columns.checked_mul(bits)?.div_ceil(8));
            let tiers = tier_names(name).filter_map(|(bits, name)| rows_of(name, length(bits)));
            (tiers.sum::<usize>() == rows).then_some(Form::Bits)
        }
        _ => None,
    };
    form.ok_or_else(|| format!("it has no tensor {name}"))
}

fn take_scales(tensors: &mut Tensors, name: &str) -> Vec<f32> {
    tensors.take_floats(&format!("{name}.scale"))
}

/// Takes those of the `tiers` that there are, in pieces: their bits, a row's length, and the rows.
fn take_tiers(
    tensors: &mut Tensors,
    tiers: impl Iterator<Item = (usize, String)>,
) -> Vec<(usize, usize, Bytes)> {
    let mut all = Vec::new();
    for (bits, name) in tiers {
        if let Some(Tensor { shape, values: Values::U8(pieces) }) = tensors.take(&name) {
            all.extend(pieces.into_iter().map(|rows| (bits, shape[1], rows)));
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checking_names_what_is_wrong() {
        let problem = |value: f32, name: &str, shape: &[usize]| {
            let mut tensors = Tensors::default();
            tensors.insert("table".into(), &[1, 2], vec![1.0, value]);
            tensors.check([(name.to_owned(), shape.to_vec())].into_iter()).unwrap_err()
        };
        assert_eq!(problem(0.0, "other", &[1, 2]), "it has no tensor other");
        assert_eq!(problem(0.0, "table", &[2, 1]), "table has the shape [1, 2], not [2, 1]");
        assert!(problem(f32::NAN, "table", &[1, 2]).contains("finite"));
    }

    #[test]
    fn codes_must_be_of_the_matrix_that_is_expected() {
        let linear = format!("{}.weight", names::layer(0).query);
        let is_sound = |name: &str, tiers: &[(usize, usize)], shape: [usize; 2]| {
            let mut tensors = Tensors::default();
            tensors.insert(name.into(), &[BLOCK, BLOCK], vec![0.0; BLOCK * BLOCK]);
            tensors.encode(name, tiers, &[]);
            tensors.check([(name.to_owned(), shape.into())].into_iter()).is_ok()
        };
        for name in [&linear, names::WORDS] {
            assert!(is_sound(name, &[(BLOCK, 4)], [BLOCK, BLOCK]));
            for shape in [[2 * BLOCK, BLOCK], [BLOCK, 2 * BLOCK], [BLOCK, BLOCK + 1]] {
                assert!(!is_sound(name, &[(BLOCK, 4)], shape), "{name}: {shape:?}");
            }
            assert_eq!(is_sound(name, &[(64, 4), (64, 3)], [BLOCK, BLOCK]), name == names::WORDS);
        }
    }
}
