//! Every tensor here goes by RoBERTa's name. The pooler of BERT and DeBERTa is the head's hidden layer.

use crate::families::architecture::{Architecture, names};

/// Parts of DeBERTa's names, each with ours.
const DEBERTA: [[&str; 2]; 6] = [
    ["encoder.LayerNorm", "embeddings.position_embeddings.LayerNorm"],
    ["encoder.rel_embeddings", "embeddings.position_embeddings"],
    ["encoder.conv.", "embeddings.conv."],
    ["query_proj.", "query."],
    ["key_proj.", "key."],
    ["value_proj.", "value."],
];

/// A stored tensor's name here. A bare encoder has no prefix, and old files say gamma and beta.
pub fn ours(theirs: &str, architecture: &Architecture) -> String {
    let name =
        ["bert.", "roberta.", "deberta."].iter().find_map(|prefix| theirs.strip_prefix(prefix));
    let name = name.unwrap_or(theirs);
    let mut name = name.replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias");
    if architecture.deberta.is_some() {
        // Some files keep absolute positions, which only pre-training read.
        name = name.replace("embeddings.position_embeddings", "unused");
        name = DEBERTA.iter().fold(name, |name, [theirs, ours]| name.replace(theirs, ours));
    }
    match name.rsplit_once('.') {
        Some(("pooler.dense", part))
            if architecture.is_bert() || architecture.deberta.is_some() =>
        {
            format!("{}.{part}", names::HEAD_HIDDEN)
        }
        Some(("classifier", part)) => format!("{}.{part}", names::HEAD_OUTPUT),
        _ if name.starts_with("classifier.") => name,
        _ => format!("roberta.{name}"),
    }
}

pub fn theirs(ours: &str, architecture: &Architecture) -> String {
    let (name, prefix, pooler) = match architecture.deberta {
        Some(_) => {
            let renamed = |name: String, [theirs, ours]: &[&str; 2]| name.replace(ours, theirs);
            (DEBERTA.iter().fold(ours.to_owned(), renamed), "deberta.", "pooler.dense")
        }
        None if architecture.is_bert() => (ours.to_owned(), "bert.", "bert.pooler.dense"),
        None => return ours.to_owned(),
    };
    name.replace("roberta.", prefix)
        .replace(names::HEAD_HIDDEN, pooler)
        .replace(names::HEAD_OUTPUT, "classifier")
}
