//! The steps of labelling that the worker for files takes. The page takes the last two itself, and the JavaScript module asks for them.

use sequitur::models::{Catalogue, Readers};
use sequitur::service::LabelRequest;
use sequitur::uses::label::{Features, Labeller, Logits, SentenceVectors};
use sequitur::{Idf, Message};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Serialize, Deserialize)]
pub enum LabelStep {
    /// Replies with each text's encoders. The bytes are those of any labeller that was opened.
    Plan(Option<Vec<u8>>),
    /// Replies with the choices' wordings, and with the first text's parts.
    Split,
    /// Given the vectors of those, replies with that text's features so far, and with its trials.
    Begin { readers: Readers, wordings: Vec<Vec<f32>>, parts: Vec<Vec<f32>> },
    /// Given each trial's choice and logits, replies with its labelling.
    Decide { features: Features, logits: Vec<(usize, Option<Logits>)> },
}

/// That of a `request`, with what any `saved` one has learnt of its choices.
pub fn labeller_of(request: &LabelRequest, saved: Option<&[u8]>) -> sequitur::Result<Labeller> {
    let typed = request.labeller()?;
    match saved.map(Labeller::from_bytes).transpose()? {
        Some(saved) if saved.is_multiple() == typed.is_multiple() => {
            saved.with_choices(typed.choices().to_vec())
        }
        _ => Ok(typed),
    }
}

impl LabelStep {
    pub fn take(
        self,
        request: &LabelRequest,
        catalogue: &Catalogue,
        idf: &Idf,
    ) -> Result<Value, Message> {
        let saved = if let Self::Plan(saved) = &self { saved.as_deref() } else { None };
        let labeller = labeller_of(request, saved)?;
        let text = request.texts.first().map_or("", String::as_str);
        Ok(match self {
            Self::Plan(_) => json!(request.plan(&labeller, catalogue, idf)?),
            Self::Split => json!((labeller.wordings(), labeller.parts(text))),
            Self::Begin { readers, wordings, parts } => {
                json!(labeller.begin(
                    text,
                    readers,
                    SentenceVectors { wordings: &wordings, parts: &parts }
                ))
            }
            Self::Decide { mut features, logits } => {
                logits.into_iter().for_each(|(choice, logits)| features.add(choice, logits));
                json!(labeller.named(&labeller.decide(text, &features)))
            }
        })
    }
}
