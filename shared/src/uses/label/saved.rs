//! A labeller as a file. It has the choices and the weights, and none of the examples.

use std::num::NonZeroUsize;

use half::f16;
use sequitur_types::storage::Format;
use sequitur_types::{Error, Result, message};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::inputs::FIRST_VECTOR_ROW;
use super::scorer::Scorer;
use super::{Choice, Labeller};
use crate::models::ModelId;

const FORMAT: Format = Format::new("sequitur-labeller", 1, Labeller::FILE);
/// Those of the words, and of a longer vector than any model gives.
const MOST_ROWS: usize = FIRST_VECTOR_ROW + 1024;

#[derive(Serialize, Deserialize)]
struct Saved {
    choices: Vec<(String, Option<String>)>,
    template: Option<String>,
    is_multiple: bool,
    shortlist: u32,
    scorers: Vec<SavedScorer>,
}

#[derive(Serialize, Deserialize)]
struct SavedScorer {
    vectors: Option<String>,
    closeness: f32,
    entailment: f32,
    threshold: f32,
    /// Each row of weights that is not all zeros, in little-endian f16.
    rows: Vec<(u16, ByteBuf)>,
}

impl Labeller {
    /// The name of a saved one in its folder.
    pub const FILE: &str = "labeller.bin";

    /// The contents of that file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let choice = |it: &Choice| (it.name.clone(), it.description.clone());
        FORMAT.pack(&Saved {
            choices: self.choices.iter().map(choice).collect(),
            template: self.template.clone(),
            is_multiple: self.is_multiple,
            shortlist: self.shortlist.try_into().unwrap_or(u32::MAX),
            scorers: self.scorers.iter().map(|it| save(it, self.choices.len())).collect(),
        })
    }

    /// Whether some `bytes` begin as those of one do.
    pub fn is_in(bytes: &[u8]) -> bool {
        bytes.starts_with(FORMAT.name.as_bytes())
    }

    /// Opens a saved one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let Saved { choices, template, is_multiple, shortlist, scorers } = FORMAT.unpack(bytes)?;
        let choices = choices.into_iter().map(|(name, description)| Choice { name, description });
        let labeller =
            Self::new(choices.collect(), is_multiple)?.with_any_template(template.as_deref())?;
        let is_few = scorers.len() <= ModelId::FOR_LABELS.len();
        let scorers = scorers.iter().map(|it| open(it, labeller.choices.len()).filter(|_| is_few));
        let both = scorers.collect::<Option<_>>().zip(NonZeroUsize::new(shortlist as usize));
        let (scorers, shortlist) = both.ok_or_else(|| {
            let cause = message!("unsound-labeller", "its weights do not fit its choices");
            Error::damaged(Self::FILE, cause)
        })?;
        Ok(Self { scorers, ..labeller.with_shortlist(shortlist) })
    }
}

fn save(scorer: &Scorer, choices: usize) -> SavedScorer {
    let rows = (0..).zip(scorer.weights.chunks(choices));
    let used = rows.filter(|(_, row)| row.iter().any(|&weight| weight != 0.0));
    let bytes =
        |row: &[f32]| Vec::from_iter(row.iter().flat_map(|&it| f16::from_f32(it).to_le_bytes()));
    SavedScorer {
        vectors: scorer.vectors.map(|model| model.name().to_owned()),
        closeness: scorer.closeness,
        entailment: scorer.entailment,
        threshold: scorer.threshold,
        rows: used.map(|(at, row)| (at, bytes(row).into())).collect(),
    }
}

fn open(saved: &SavedScorer, choices: usize) -> Option<Scorer> {
    let SavedScorer { closeness, entailment, threshold, .. } = *saved;
    let vectors = match &saved.vectors {
        Some(name) => Some(ModelId::named(name).filter(|model| model.gives_vectors())?),
        None => None,
    };
    let rows = saved.rows.iter().map(|(at, _)| usize::from(*at) + 1).max().unwrap_or(1);
    let mut weights = vec![0.0; rows.min(MOST_ROWS) * choices];
    for (at, bytes) in &saved.rows {
        let row = weights.chunks_mut(choices).nth(usize::from(*at))?;
        let values = (bytes.len() == 2 * choices).then(|| bytes.as_chunks().0)?;
        row.iter_mut().zip(values).for_each(|(to, &it)| *to = f16::from_le_bytes(it).to_f32());
    }
    let is_sound = |number: &f32| number.abs() <= f16::MAX.to_f32();
    let is_sound = weights.iter().chain(&[closeness, entailment, threshold]).all(is_sound);
    is_sound.then_some(Scorer { vectors, weights, closeness, entailment, threshold })
}
