//! One pair with its logits, to catch an engine that runs without error and computes nonsense.

use sequitur_tensor::int8::Precision;
use sequitur_types::{Message, Pair, Result, message};
use serde::{Deserialize, Serialize};

use super::Model;

/// In double precision, engines differ by a few thousandths. A broken one is off by whole units.
const TOLERANCE: f32 = 0.05;

#[derive(Clone, Serialize, Deserialize)]
pub struct KnownAnswer {
    premise: String,
    hypothesis: String,
    logits: Vec<f32>,
}

impl KnownAnswer {
    pub fn of(model: &Model) -> Result<Self> {
        let premise = "The ferry left at noon.";
        let hypothesis = "A boat departed.";
        let logits = model.logits_at(&Pair::new(premise, hypothesis)?, Precision::SixteenBits)?;
        Ok(Self { premise: premise.to_owned(), hypothesis: hypothesis.to_owned(), logits })
    }

    pub fn pair(&self) -> Result<Pair> {
        Pair::new(&self.premise, &self.hypothesis)
    }

    /// Compares an engine's logits for [`Self::pair`] with the known ones.
    pub fn check(&self, logits: &[f32]) -> std::result::Result<(), Message> {
        let close = |(a, b): (&f32, &f32)| (a - b).abs() <= TOLERANCE;
        if logits.len() == self.logits.len() && logits.iter().zip(&self.logits).all(close) {
            return Ok(());
        }
        Err(message!(
            "wrong-known-answer",
            "the known answer is {known}, and the model gave {given}",
            known = format!("{:?}", self.logits),
            given = format!("{logits:?}")
        ))
    }
}
