//! `cnn` and `bilstm`: is one sentence grammatical? They follow Santos, Alencar, Sousa and Anchiêta.

mod forward;
mod network;

use std::sync::Arc;

use forward::Layers;
pub use forward::windows;
pub use network::{FILTERS, Network, NetworkKind, UNITS, WIDTHS};
use sequitur_language::{Language, folded};
use sequitur_tensor::Matrix;
use sequitur_types::{
    Error, Evidence, EvidenceKind, Label, Pair, Resource, Result, Side, Span, Task, Verdict,
    message,
};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::context::Context;
use super::method::{Definition, Method};
use super::profile::Profile;
use crate::vectors::WordTable;

pub struct Cnn;
pub struct Bilstm;

impl Definition for Cnn {
    const PROFILE: Profile = profile(
        "cnn",
        "For one sentence in Portuguese: is it grammatical? A convolutional network over word vectors, barely better than chance.",
    );
    type Learnt = ();

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        context.classify(Self::PROFILE.name, Resource::SentenceModel)
    }
}

impl Definition for Bilstm {
    const PROFILE: Profile = profile(
        "bilstm",
        "For one sentence in Portuguese: is it grammatical? A recurrent network that reads it both ways, barely better than chance.",
    );
    type Learnt = ();

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        context.classify(Self::PROFILE.name, Resource::SentenceModel)
    }
}

const fn profile(name: &'static str, description: &'static str) -> Profile {
    Profile { reads_single_texts: true, ..Profile::new(name, description) }
        .needing(&[Resource::SentenceModel])
        .answering(&[Task::Acceptability])
        .knowing(Some(Language::Portuguese))
}

impl NetworkKind {
    /// The method that runs such a network.
    pub fn method(self) -> &'static Method {
        match self {
            Self::Cnn => &const { Method::of::<Cnn>() },
            Self::Bilstm => &const { Method::of::<Bilstm>() },
        }
    }
}

/// Each word's effect takes a pass of its own.
pub const MOST_WORDS: usize = 100;

/// The length that every word's vector is given, which is about that of GloVe's.
const LENGTH: f32 = 5.0;

/// A fitted `cnn` or `bilstm`, with its word vectors.
pub struct SentenceModel {
    kind: NetworkKind,
    layers: Layers,
    vectors: Arc<WordTable>,
}

impl SentenceModel {
    /// Reads the `network.bin` and the `vectors.bin` of a bundle.
    pub fn from_bytes(network: &[u8], vectors: &[u8]) -> Result<Self> {
        Self::new(&Network::from_bytes(network)?, WordTable::unpack(vectors)?.into())
    }

    /// With vectors that several networks may share.
    pub fn new(network: &Network, vectors: Arc<WordTable>) -> Result<Self> {
        if (&*network.vectors, network.columns) != (vectors.name(), vectors.columns()) {
            let cause = message!(
                "other-vectors",
                "the network was fitted with {name}",
                name = format!("{:?}", network.vectors)
            );
            return Err(Error::damaged("vectors.bin", cause));
        }
        Ok(Self { kind: network.kind, layers: Layers::new(network), vectors })
    }

    /// The method that it serves.
    pub fn method(&self) -> &'static Method {
        self.kind.method()
    }

    /// Of a pair it reads the hypothesis. A word's effect is what the log odds lose without it.
    pub(crate) fn judge(&self, pair: &Pair) -> Verdict {
        let Some((spans, x)) = embed(pair, &self.vectors) else {
            return Verdict::abstained(message!(
                "sentence-limit",
                "It reads a sentence of 1 to {limit} words.",
                limit = MOST_WORDS
            ));
        };
        let logit = f64::from(self.layers.logit(&x));
        let effect = |(index, span): (usize, Span)| {
            let mut rest = x.clone();
            rest.values.drain(index * x.columns..(index + 1) * x.columns);
            let weight = logit - f64::from(self.layers.logit(&rest));
            let (kind, way) = match weight > 0.0 {
                true => (EvidenceKind::Supports, message!("less", "less")),
                false => (EvidenceKind::Opposes, message!("more", "more")),
            };
            let note = message!(
                "word-effect",
                "Without “{word}” it seems {way} acceptable.",
                word = span.text(pair),
                way
            );
            Evidence::new(kind, note, [span]).weighing(weight)
        };
        let acceptable = 1.0 / (1.0 + (-logit).exp());
        let scores = [(Label::Acceptable, acceptable), (Label::Unacceptable, 1.0 - acceptable)];
        Verdict::scored(scores.into(), spans.into_iter().enumerate().map(effect).collect())
    }
}

/// A sentence's words, and a row for each, unless they are none or too many.
pub fn embed(pair: &Pair, vectors: &WordTable) -> Option<(Vec<Span>, Matrix)> {
    let mut spans = Vec::new();
    let mut values = Vec::new();
    let mut start = 0;
    for piece in pair.text(Side::Hypothesis).split_word_bounds() {
        let end = start + piece.chars().count();
        if piece.contains(char::is_alphanumeric) {
            let vector = vectors.vector(&folded(&String::from_iter(piece.nfc())));
            let length = vector.iter().map(|x| x * x).sum::<f32>().sqrt().max(f32::EPSILON);
            values.extend(vector.iter().map(|x| x / length * LENGTH));
            spans.push(Span { side: Side::Hypothesis, start, end });
        }
        if spans.len() > MOST_WORDS {
            return None;
        }
        start = end;
    }
    (!spans.is_empty()).then(|| (spans, Matrix { columns: vectors.columns(), values }))
}
