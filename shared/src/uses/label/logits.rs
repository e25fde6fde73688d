//! What a model for entailment makes of a text and one choice.

use sequitur_encoder::Model;
use sequitur_types::{Error, Label, Pair, Result};
use serde::{Deserialize, Serialize};

use crate::uses::check::require_entailment;

/// The logarithms of a hypothesis's unnormalised probabilities.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Logits {
    pub(super) entailment: f64,
    /// Of contradiction, or of its like in a two-way model.
    pub(super) opposite: f64,
    /// Of all but entailment together.
    rest: f64,
    /// Whether the pair was too long to be read to its end.
    pub(super) is_cut: bool,
}

impl Logits {
    /// Those of a premise and a hypothesis, unless the `model` lacks the premise's script. `read` gives its
    /// [outputs](Model::logits), wherever it runs.
    pub async fn read(
        model: &Model,
        [premise, hypothesis]: &[String; 2],
        read: impl AsyncFnOnce(&Pair) -> Result<Vec<f32>>,
    ) -> Result<Option<Self>> {
        require_entailment(model)?;
        if !model.tokenizer().can_spell(premise) {
            return Ok(None);
        }
        let pair = model.prompt(&Pair::with_limit(premise, hypothesis, usize::MAX)?)?.pair;
        let is_cut = !model.tokenizer().encode(&pair)?.cut.is_empty();
        let logits = Self::new(&model.readout().labels, &read(&pair).await?)?;
        Ok(Some(Self { is_cut, ..logits }))
    }

    pub(super) fn new(labels: &[Label], outputs: &[f32]) -> Result<Self> {
        if !outputs.iter().all(|output| output.is_finite()) {
            return Err(Error::damaged("The model", "its output is not a number"));
        }
        // A sigmoid is a softmax against a second logit of 0.
        let all = labels.iter().zip(outputs.iter().map(|&output| f64::from(output)).chain([0.0]));
        let of = |wanted| all.clone().find(|(label, _)| **label == wanted).map(|(_, logit)| logit);
        let opposite = of(Label::Contradiction).or(of(Label::NotEntailment)).or(of(Label::Neutral));
        let rest = all.clone().filter(|(label, _)| **label != Label::Entailment);
        Ok(Self {
            entailment: of(Label::Entailment).unwrap_or_default(),
            opposite: opposite.unwrap_or_default(),
            rest: log_sum(rest.map(|(_, logit)| logit)),
            is_cut: false,
        })
    }

    /// Those of entailment against all else.
    pub(super) fn log_odds(self) -> f64 {
        self.entailment - self.rest
    }
}

/// The logarithm of the sum of their exponentials.
pub fn log_sum(logits: impl Iterator<Item = f64> + Clone) -> f64 {
    let highest = logits.clone().fold(f64::MIN, f64::max);
    highest + logits.map(|logit| (logit - highest).exp()).sum::<f64>().ln()
}

pub fn sigmoid(logit: f64) -> f64 {
    (1.0 + (-logit).exp()).recip()
}
