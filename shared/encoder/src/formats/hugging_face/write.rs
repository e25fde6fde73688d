//! Writing a folder that `transformers` loads.

use serde_json::{Value, json};

use super::{WEIGHTS, config, tensor_names};
use crate::checkpoint::Checkpoint;
use crate::families::architecture::names;
use crate::readout::Activation;
use crate::tokenizer::Tokenizer;

/// The names and contents of the files of an f32 checkpoint.
pub fn write_hugging_face(mut checkpoint: Checkpoint) -> Vec<(String, Vec<u8>)> {
    fold_scale(&mut checkpoint);
    let pretty = |value: Value| format!("{value:#}\n").into_bytes();
    let config = config::write(&checkpoint);
    let tokenizer_config = tokenizer_config(&checkpoint);
    let Checkpoint { architecture, tokenizer, tensors, .. } = checkpoint;
    let tensors = tensors.renamed(|name| tensor_names::theirs(name, &architecture));
    let files = [
        (config::FILE, pretty(config)),
        ("tokenizer_config.json", pretty(tokenizer_config)),
        (Tokenizer::FILE, tokenizer.json().to_vec()),
        (WEIGHTS, tensors.write_for_pytorch()),
    ];
    files.map(|(name, contents)| (name.to_owned(), contents)).into()
}

/// Moves a score's scale into the last layer, so that the logit is the score itself.
fn fold_scale(Checkpoint { readout, tensors, .. }: &mut Checkpoint) {
    let Activation::Linear { mean, spread } = readout.activation else { return };
    for (part, shift) in [("weight", 0.0), ("bias", mean)] {
        let tensor = tensors.floats_mut(&format!("{}.{part}", names::HEAD_OUTPUT));
        let (_, values) = tensor.expect("the head is never quantised");
        values.iter_mut().for_each(|x| *x = (shift + spread * f64::from(*x)) as f32);
    }
    readout.activation = Activation::Linear { mean: 0.0, spread: 1.0 };
}

/// Has `transformers` take `tokenizer.json` as it is.
fn tokenizer_config(Checkpoint { architecture, tokenizer, .. }: &Checkpoint) -> Value {
    let types = architecture.is_bert().then_some("token_type_ids");
    json!({
        "tokenizer_class": "PreTrainedTokenizerFast",
        "model_input_names": Vec::from_iter([Some("input_ids"), types, Some("attention_mask")].into_iter().flatten()),
        "model_max_length": tokenizer.max_tokens(),
        "pad_token": tokenizer.token(architecture.pad_token_id),
    })
}
