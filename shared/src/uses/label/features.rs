//! What the models make of a text. A labeller decides and learns from that alone, and so very quickly.

use serde::{Deserialize, Serialize};

use super::logits::Logits;
use crate::models::Readers;

/// A text as two models see it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Features {
    /// Those models.
    pub readers: Readers,
    /// Its sentence vector, of length 1. It is empty if no model gives one.
    pub(super) vector: Vec<f32>,
    /// For each choice, the highest cosine between a part of the text and a wording of the choice.
    pub(super) closeness: Vec<f32>,
    /// The choices that were put to the model for entailment, each with its likeliest reading.
    pub(super) judged: Vec<(usize, Logits)>,
    pub(super) is_truncated: bool,
}

/// A pair to put to the model for entailment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// The choice that it is about.
    pub choice: usize,
    /// A part of the text, and a hypothesis.
    pub texts: [String; 2],
}

impl Features {
    /// Takes in the [`Logits`] of a [`Trial`] of this `choice`.
    pub fn add(&mut self, choice: usize, logits: Option<Logits>) {
        let Some(logits) = logits else { return self.is_truncated = true };
        self.is_truncated |= logits.is_cut;
        match self.judged.iter_mut().find(|(known, _)| *known == choice) {
            Some((_, best)) if logits.log_odds() > best.log_odds() => *best = logits,
            Some(_) => {}
            None => self.judged.push((choice, logits)),
        }
    }

    /// A far smaller copy, for a store with little room. [`Self::set_vector`] makes it whole again.
    pub fn without_vector(&self) -> Self {
        Self { vector: Vec::new(), ..self.clone() }
    }

    /// What still holds when the choices are others. It does for an example, but not to label by.
    pub fn without_choices(&self) -> Self {
        Self { closeness: Vec::new(), judged: Vec::new(), ..self.clone() }
    }

    /// Whether it is a copy [without its vector](Self::without_vector).
    pub fn lacks_vector(&self) -> bool {
        self.readers.vectors.is_some() && self.vector.is_empty() && !self.judged.is_empty()
    }

    /// From those of the text's [parts](super::Labeller::parts).
    pub fn set_vector(&mut self, parts: &[Vec<f32>]) {
        let mut sum = vec![0.0; parts.first().map_or(0, Vec::len)];
        for part in parts {
            sum.iter_mut().zip(part).for_each(|(sum, x)| *sum += x);
        }
        let length = dot(&sum, &sum).sqrt().max(f32::MIN_POSITIVE);
        // Three decimals keep it short as text.
        self.vector = sum.into_iter().map(|x| (x / length * 1e3).round() / 1e3).collect();
    }
}

pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
