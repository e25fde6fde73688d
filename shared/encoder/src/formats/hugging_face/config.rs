//! `config.json`

use std::collections::BTreeMap;

use sequitur_types::{Error, Label, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::checkpoint::Checkpoint;
use crate::families::architecture::{Architecture, DEBERTA};
use crate::prompt::InputForm;
use crate::readout::{Activation, Readout};

pub const FILE: &str = "config.json";
/// The most tokens of a pair that a checkpoint reads unless told otherwise, as in Souza (2020).
const MAX_TOKENS: usize = 256;
const CLASSIFIER: &str = "ForSequenceClassification";

pub struct Config {
    pub architecture: Architecture,
    /// Or why it has no head to judge with.
    pub readout: Result<Readout>,
    pub form: InputForm,
    pub max_tokens: usize,
}

/// What the file says beside the [`Architecture`]. All optional, so that the configuration of
/// another kind of model is refused as such and not for a missing field.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    model_type: String,
    architectures: Option<Vec<String>>,
    position_embedding_type: Option<String>,
    is_decoder: bool,
    problem_type: Option<String>,
    id2label: BTreeMap<usize, String>,
    num_labels: Option<usize>,
    /// Where Sentence Transformers names a cross-encoder's last function, before its version 4 and since.
    sbert_ce_default_activation_function: Option<String>,
    sentence_transformers: Value,
    sequitur: Option<Ours>,
}

/// What `transformers` has no field for. It keeps this one, and ignores it.
#[derive(Serialize, Deserialize)]
struct Ours {
    version: u32,
    #[serde(flatten)]
    readout: Readout,
    form: InputForm,
    max_tokens: usize,
}

const VERSION: u32 = 1;

impl Config {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let damaged = |cause: serde_json::Error| Error::damaged(FILE, cause.to_string());
        let config = with_defaults(serde_json::from_slice(bytes).map_err(damaged)?);
        let fields = Fields::deserialize(&config).map_err(damaged)?;
        Architecture::check_type(&fields.model_type)?;
        if let Some(kind) = fields.position_embedding_type.as_ref().filter(|k| *k != "absolute") {
            return Err(Error::UnsupportedModel(format!("its positions are {kind:?}").into()));
        }
        if fields.is_decoder {
            return Err(Error::UnsupportedModel("it is a decoder".into()));
        }
        if fields.model_type == DEBERTA {
            check_deberta(&config)?;
        }
        let architecture = Architecture::deserialize(&config).map_err(damaged)?;
        architecture.check()?;

        let (readout, form, max_tokens) = match &fields.sequitur {
            Some(ours) if ours.version > VERSION => {
                return Err(Error::newer_format(FILE, ours.version, VERSION));
            }
            // Unless `transformers` has since given it another head.
            Some(ours) if id2label(&ours.readout) == fields.id2label => {
                (Ok(ours.readout.clone()), ours.form, ours.max_tokens)
            }
            _ => (fields.readout(), InputForm::Pair, MAX_TOKENS),
        };
        let readout = readout.and_then(|readout| readout.check().map(|()| readout));
        Ok(Self {
            max_tokens: max_tokens.min(architecture.positions()),
            architecture,
            readout,
            form,
        })
    }
}

/// A file may leave out what is the default of its family's class in `transformers`.
fn with_defaults(mut config: Map<String, Value>) -> Value {
    config.retain(|_, value| !value.is_null());
    // The first BERTs were published before there were families.
    let family = config.get("model_type").map_or(Some("bert"), Value::as_str);
    let mut defaults = json!({
        "model_type": "bert", "hidden_act": "gelu", "hidden_size": 768, "intermediate_size": 3072,
        "num_hidden_layers": 12, "num_attention_heads": 12, "vocab_size": 30522, "pad_token_id": 0,
        "max_position_embeddings": 512, "type_vocab_size": 2, "layer_norm_eps": 1e-12,
    });
    let of_family = match family {
        Some("roberta") => json!({ "vocab_size": 50265, "pad_token_id": 1 }),
        Some("xlm-roberta") => json!({ "pad_token_id": 1 }),
        Some(DEBERTA) => json!({
            "hidden_size": 1536, "intermediate_size": 6144, "num_hidden_layers": 24,
            "num_attention_heads": 24, "vocab_size": 128100, "type_vocab_size": 0, "layer_norm_eps": 1e-7,
        }),
        _ => Value::Null,
    };
    for (field, value) in of_family.as_object().into_iter().flatten().chain(&config) {
        defaults[field] = value.clone();
    }
    defaults
}

/// The settings that DeBERTa v2 and v3 were published with, and that the encoder takes for granted.
fn deberta_settings(has_convolution: bool) -> Vec<(&'static str, Value)> {
    let mut settings = vec![
        ("relative_attention", json!(true)),
        ("share_att_key", json!(true)),
        ("position_biased_input", json!(false)),
        ("norm_rel_ebd", json!("layer_norm")),
        ("pos_att_type", json!(["p2c", "c2p"])),
        ("pooler_hidden_act", json!("gelu")),
    ];
    settings.extend(has_convolution.then(|| ("conv_act", json!("gelu"))));
    settings
}

fn check_deberta(config: &Value) -> Result<()> {
    let is_other = |(field, wanted): &(&str, Value)| match (*field, &config[field]) {
        // A list in either order, or a text with a bar between the two.
        ("pos_att_type", given) => {
            !["p2c", "c2p"].iter().all(|term| given.to_string().contains(term))
        }
        ("pooler_hidden_act", Value::Null) => false,
        (_, given) => given != wanted,
    };
    let has_convolution = config["conv_kernel_size"].as_u64().is_some_and(|window| window > 0);
    match deberta_settings(has_convolution).into_iter().find(is_other) {
        Some((field, _)) => {
            Err(Error::UnsupportedModel(format!("its {field} is {}", config[field]).into()))
        }
        None => Ok(()),
    }
}

impl Fields {
    /// Checkpoints order their labels in at least four ways, so only the names can be trusted.
    fn readout(&self) -> Result<Readout> {
        let names: Vec<_> = self.id2label.values().collect();
        let is_classifier = self.architectures.iter().flatten().all(|a| a.ends_with(CLASSIFIER));
        let has_one_output = names.len() == 1 || self.num_labels == Some(1);
        let cause = if !is_classifier || names.is_empty() && !has_one_output {
            "it has no head for whole texts, and gets one when it is fine-tuned".to_owned()
        } else if has_one_output {
            return Ok(Readout::new(Vec::new(), self.activation_of_score()?));
        } else if self.is_multi_label() {
            "it gives a text several labels".to_owned()
        } else if names[0].starts_with("LABEL_")
            || !self.id2label.keys().copied().eq(0..names.len())
        {
            format!("id2label in {FILE} does not say what its labels mean: {names:?}")
        } else {
            let labels = names.into_iter().map(|name| Label::from(name.clone()));
            return Ok(Readout::new(labels.collect(), Activation::Softmax));
        };
        Err(Error::UnsupportedModel(cause.into()))
    }

    fn is_multi_label(&self) -> bool {
        self.problem_type.as_deref() == Some("multi_label_classification")
    }

    fn activation_of_score(&self) -> Result<Activation> {
        let path = self.sentence_transformers["activation_fn"].as_str();
        let path = path.or(self.sbert_ce_default_activation_function.as_deref());
        match path.and_then(|path| path.rsplit('.').next()) {
            Some("Sigmoid") => Ok(Activation::Logistic),
            None if self.is_multi_label() => Ok(Activation::Logistic),
            None | Some("Identity") => Ok(Activation::Linear { mean: 0.0, spread: 1.0 }),
            Some(other) => {
                Err(Error::UnsupportedModel(format!("its score goes through {other}").into()))
            }
        }
    }
}

fn id2label(readout: &Readout) -> BTreeMap<usize, String> {
    let name = |index| readout.labels.get(index).map_or("score", Label::name).to_owned();
    (0..readout.outputs()).map(|index| (index, name(index))).collect()
}

pub fn write(checkpoint: &Checkpoint) -> Value {
    let Checkpoint { architecture, readout, form, tokenizer, .. } = checkpoint;
    let family = match architecture.model_type.as_str() {
        "bert" => "Bert",
        "xlm-roberta" => "XLMRoberta",
        DEBERTA => "DebertaV2",
        _ => "Roberta",
    };
    let names = id2label(readout);
    let max_tokens = tokenizer.max_tokens();
    let mut config = json!(architecture);
    if architecture.deberta.is_some() {
        let settings = deberta_settings(architecture.convolution().is_some());
        settings.into_iter().for_each(|(field, value)| config[field] = value);
        config["pooler_hidden_size"] = architecture.hidden_size.into();
    }
    config["architectures"] = json!([format!("{family}{CLASSIFIER}")]);
    config["id2label"] = json!(names);
    config["label2id"] = json!(BTreeMap::from_iter(names.iter().map(|(id, name)| (name, id))));
    config["problem_type"] = json!(match readout.activation {
        Activation::Softmax => "single_label_classification",
        Activation::Sigmoid | Activation::Logistic => "multi_label_classification",
        Activation::Linear { .. } => "regression",
    });
    config["sequitur"] =
        json!(Ours { version: VERSION, readout: readout.clone(), form: *form, max_tokens });
    config
}

#[cfg(test)]
mod tests {
    use super::*;

    fn readout_with(field: &str, value: Value) -> Result<Readout> {
        let mut config = json!({
            "model_type": "roberta", "hidden_act": "gelu", "hidden_size": 8, "intermediate_size": 16,
            "num_hidden_layers": 1, "num_attention_heads": 2, "vocab_size": 30, "pad_token_id": 1,
            "max_position_embeddings": 20, "type_vocab_size": 1, "layer_norm_eps": 1e-5,
            "id2label": {"0": "entailment", "1": "not_entailment"},
        });
        config[field] = value;
        Config::read(config.to_string().as_bytes())?.readout
    }

    #[test]
    fn labels_are_mapped_by_name() {
        let order = json!({"2": "ENTAILMENT", "0": "CONTRADICTION", "1": "NEUTRAL"});
        let labels = readout_with("id2label", order).unwrap().labels;
        assert_eq!(labels, [Label::Contradiction, Label::Neutral, Label::Entailment]);
    }

    #[test]
    fn one_output_gets_the_function_that_its_config_asks_for() {
        let score = |fields: &str| {
            let config =
                format!(r#"{{"model_type": "bert", "id2label": {{"0": "LABEL_0"}}, {fields}}}"#);
            let readout = Config::read(config.as_bytes()).unwrap().readout.unwrap();
            readout.verdict(&[0.0]).unwrap().score
        };
        for sigmoid in [
            r#""problem_type": "multi_label_classification""#,
            r#""sbert_ce_default_activation_function": "torch.nn.modules.activation.Sigmoid""#,
            r#""sentence_transformers": {"activation_fn": "torch.nn.modules.activation.Sigmoid"}"#,
        ] {
            assert_eq!(score(sigmoid), Some(0.5), "{sigmoid}");
        }
        for plain in [
            r#""problem_type": "regression""#,
            r#""sbert_ce_default_activation_function": "torch.nn.modules.linear.Identity""#,
        ] {
            assert_eq!(score(plain), Some(0.0), "{plain}");
        }
    }

    #[test]
    fn what_is_left_out_has_its_familys_default() {
        let config = br#"{"model_type": "roberta", "hidden_size": 24, "pad_token_id": null}"#;
        let found = Config::read(config).unwrap().architecture;
        assert_eq!((found.hidden_size, found.pad_token_id, found.vocab_size), (24, 1, 50265));
    }

    #[test]
    fn what_is_unsupported_is_named() {
        let cases = [
            ("model_type", json!("albert"), "albert"),
            ("model_type", json!("deberta-v2"), "relative_attention"),
            ("hidden_act", json!("relu"), "relu"),
            ("position_embedding_type", json!("relative_key"), "relative_key"),
            ("id2label", json!({"0": "LABEL_0", "1": "LABEL_1"}), "LABEL_0"),
            ("id2label", json!({}), "no head"),
            ("architectures", json!(["RobertaForTokenClassification"]), "no head"),
            ("num_attention_heads", json!(0), "sizes"),
        ];
        for (field, value, expected) in cases {
            let message = readout_with(field, value).unwrap_err().to_string();
            assert!(message.starts_with("Unsupported") && message.contains(expected), "{message}");
        }
    }
}
