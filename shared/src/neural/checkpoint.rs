//! A classifier's configuration, tokenizer and tensors, checked against each other.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::architecture::{Architecture, names};
use super::prompt::InputForm;
use super::tensors::Tensors;
use super::tokenizer::Tokenizer;
use crate::{Error, Label, Result};

/// The most tokens of a pair that a checkpoint reads, as in Souza (2020).
const MAX_TOKENS: usize = 256;

/// A classifier at rest: what is trained, merged, quantised and stored.
#[derive(Clone)]
pub struct Checkpoint {
    pub(super) architecture: Architecture,
    pub(super) labels: Vec<Label>,
    pub(super) form: InputForm,
    pub(super) tokenizer: Tokenizer,
    pub(super) tensors: Tensors,
}

/// What `config.json` says beside the [`Architecture`]. All optional, so that the configuration of
/// another kind of model is refused as such and not for a missing field.
#[derive(Deserialize)]
struct Config {
    #[serde(default)]
    model_type: String,
    position_embedding_type: Option<String>,
    #[serde(default)]
    id2label: BTreeMap<usize, String>,
}

impl Checkpoint {
    /// Reads a Hugging Face folder, asking `read` for each file. `config.json` is judged first, so
    /// the weights of an unsupported model are never asked for.
    pub fn from_hugging_face<E: From<Error>>(
        mut read: impl FnMut(&str) -> std::result::Result<Vec<u8>, E>,
    ) -> std::result::Result<Self, E> {
        const WEIGHTS: &str = "model.safetensors";
        let (architecture, labels) = read_config(&read("config.json")?)?;
        let max_tokens = architecture.positions().min(MAX_TOKENS);
        let tokenizer = Tokenizer::new(read(Tokenizer::FILE)?, max_tokens)?;
        let mut tensors = Tensors::default();
        tensors.read(WEIGHTS, &read(WEIGHTS)?)?;
        Ok(Self::new(architecture, labels, tokenizer, tensors, WEIGHTS)?)
    }

    /// Checks the parts against each other; `source` is the file to blame for the tensors.
    pub(super) fn new(
        architecture: Architecture,
        labels: Vec<Label>,
        tokenizer: Tokenizer,
        tensors: Tensors,
        source: &str,
    ) -> Result<Self> {
        architecture.check()?;
        check_labels(&labels)?;
        if tokenizer.highest_id() as usize >= architecture.vocab_size
            || tokenizer.max_tokens() > architecture.positions()
        {
            return Err(Error::damaged(Tokenizer::FILE, "it belongs to a larger model"));
        }
        let tensors = tensors
            .check(architecture.tensors(labels.len()), is_quantized)
            .map_err(|cause| Error::damaged(source, cause))?;
        Ok(Self { architecture, labels, form: InputForm::Pair, tokenizer, tensors })
    }

    /// The checkpoint as one that was trained on pairs in this form.
    pub fn with_form(self, form: InputForm) -> Self {
        Self { form, ..self }
    }

    /// The checkpoint with its word table and its encoder's matrices in int8.
    pub fn quantized(mut self) -> Self {
        for (name, _) in self.architecture.tensors(self.labels.len()) {
            if is_quantized(&name) {
                self.tensors.quantize(&name);
            }
        }
        self
    }

    /// Its sizes.
    pub fn architecture(&self) -> &Architecture {
        &self.architecture
    }

    /// The label of each logit.
    pub fn labels(&self) -> &[Label] {
        &self.labels
    }

    /// Its tokenizer.
    pub fn tokenizer(&self) -> &Tokenizer {
        &self.tokenizer
    }

    /// Its tensors, under the names of [`names`].
    pub fn tensors(&self) -> &Tensors {
        &self.tensors
    }
}

/// The tensors that hold 99% of the parameters. The others are small, and stay in f32.
fn is_quantized(name: &str) -> bool {
    let in_encoder = name.starts_with("roberta.encoder.") && !name.contains("LayerNorm");
    name == names::WORDS || (in_encoder && name.ends_with(".weight"))
}

fn read_config(bytes: &[u8]) -> Result<(Architecture, Vec<Label>)> {
    let damaged = |cause| Error::damaged("config.json", cause);
    let unsupported = |cause| Err(Error::UnsupportedModel(cause));
    let config: Config = serde_json::from_slice(bytes).map_err(damaged)?;
    if config.model_type != "roberta" {
        return unsupported(format!("its architecture is {:?}", config.model_type));
    }
    if let Some(kind) = config.position_embedding_type.filter(|kind| kind != "absolute") {
        return unsupported(format!("its positions are {kind:?}"));
    }
    // Checkpoints order their labels in at least four ways, so only the names can be trusted.
    let label = |index| Label::named(config.id2label.get(&index)?).filter(Label::is_of_entailment);
    let Some(labels) = (0..config.id2label.len()).map(label).collect::<Option<Vec<_>>>() else {
        let names: Vec<_> = config.id2label.values().collect();
        return unsupported(format!("id2label in config.json names its labels {names:?}"));
    };
    check_labels(&labels)?;
    let architecture: Architecture = serde_json::from_slice(bytes).map_err(damaged)?;
    architecture.check()?;
    Ok((architecture, labels))
}

fn check_labels(labels: &[Label]) -> Result<()> {
    let distinct: BTreeSet<_> = labels.iter().collect();
    if labels.len() < 2 || distinct.len() < labels.len() || !distinct.contains(&Label::Entailment) {
        let cause = "it has no head that tells entailment from other labels";
        return Err(Error::UnsupportedModel(cause.to_owned()));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn config_with(field: &str, value: Value) -> Result<(Architecture, Vec<Label>)> {
        let mut config = json!({
            "model_type": "roberta", "hidden_act": "gelu", "hidden_size": 8, "intermediate_size": 16,
            "num_hidden_layers": 1, "num_attention_heads": 2, "vocab_size": 30, "pad_token_id": 1,
            "max_position_embeddings": 20, "type_vocab_size": 1, "layer_norm_eps": 1e-5,
            "id2label": {"0": "entailment", "1": "not_entailment"},
        });
        config[field] = value;
        read_config(config.to_string().as_bytes())
    }

    #[test]
    fn labels_are_mapped_by_name() {
        let order = json!({"2": "ENTAILMENT", "0": "CONTRADICTION", "1": "NEUTRAL"});
        let (_, labels) = config_with("id2label", order).unwrap();
        assert_eq!(labels, [Label::Contradiction, Label::Neutral, Label::Entailment]);
    }

    #[test]
    fn what_is_unsupported_is_named() {
        let cases = [
            ("model_type", json!("deberta-v2"), "deberta-v2"),
            ("hidden_act", json!("relu"), "relu"),
            ("position_embedding_type", json!("relative_key"), "relative_key"),
            ("id2label", json!({"0": "LABEL_0", "1": "LABEL_1"}), "LABEL_0"),
            ("id2label", json!({}), "no head"),
            ("num_attention_heads", json!(0), "sizes"),
        ];
        for (field, value, expected) in cases {
            let message = config_with(field, value).unwrap_err().to_string();
            assert!(message.starts_with("Unsupported") && message.contains(expected), "{message}");
        }
    }
}
