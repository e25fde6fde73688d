//! BERT's classifier is RoBERTa's under other names: its pooler is the head's hidden layer. Every
//! tensor here goes by RoBERTa's.

use crate::neural::architecture::{Architecture, names};

/// A stored tensor's name here. A bare encoder has no prefix, and old files say gamma and beta.
pub fn ours(theirs: &str, architecture: &Architecture) -> String {
    let name = ["bert.", "roberta."].iter().find_map(|prefix| theirs.strip_prefix(prefix));
    let name = name.unwrap_or(theirs);
    let name = name.replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias");
    match name.rsplit_once('.') {
        Some(("pooler.dense", part)) if architecture.is_bert() => {
            format!("{}.{part}", names::HEAD_HIDDEN)
        }
        Some(("classifier", part)) => format!("{}.{part}", names::HEAD_OUTPUT),
        _ if name.starts_with("classifier.") => name,
        _ => format!("roberta.{name}"),
    }
}

pub fn theirs(ours: &str, architecture: &Architecture) -> String {
    if !architecture.is_bert() {
        return ours.to_owned();
    }
    (ours.replace("roberta.", "bert."))
        .replace(names::HEAD_HIDDEN, "bert.pooler.dense")
        .replace(names::HEAD_OUTPUT, "classifier")
}
