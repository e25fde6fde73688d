//! Workers whose answers can be told from their texts, and whose replies can be held back.

use std::hash::{DefaultHasher, Hash, Hasher};

use sequitur::models::{Catalogue, ModelId, Readers};
use sequitur::service::CheckInput;
use sequitur::uses::check::CheckedSentence;
use sequitur::uses::label::{Features, SentenceVectors, Trial};
use sequitur::{Idf, Message};
use serde_json::{from_value, json};

use crate::protocol::corpus::{Cascade, Opened};
use crate::protocol::texts::Texts;
use crate::state::State;
use crate::state::check::{CheckAsk, CheckEvent, CheckReply};
use crate::state::corpus::{CorpusAsk, CorpusEvent, CorpusReply};
use crate::state::label::running::{LabelAsk, LabelReply};
use crate::state::label::{LabelEvent, TextFile};

pub const CORPUS_PAIRS: usize = 9;

pub type Reply = Box<dyn FnOnce(&mut State)>;

fn share(of: impl Hash) -> f64 {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    (hasher.finish() % 1024) as f64 / 1024.0
}

/// The score that a sentence gets against the sources of a request.
pub fn score(request: &CheckInput, sentence: &str) -> f64 {
    share((format!("{:?}", request.sources), sentence))
}

const READERS: Readers = Readers { entailment: ModelId::ZeroShot, vectors: Some(ModelId::Vectors) };

/// Texts that begin with the same word have the same one.
fn vectors(text: &str) -> Vec<Vec<f32>> {
    let word = text.split(' ').next();
    vec![(0..32).map(|at| share((word, at)) as f32 - 0.5).collect()]
}

/// Those of a text under the choices of the results. Its length decides which it entails.
pub fn features(state: &State, text: &str) -> Features {
    let labeller = state.label.labeller().unwrap();
    let (mut features, trials) = labeller.begin(text, READERS, SentenceVectors::default());
    features.set_vector(&vectors(text));
    for Trial { choice, texts } in trials {
        let is_entailed = choice == text.len() % labeller.choices().len();
        let entailment = share(texts) + if is_entailed { -1.0 } else { -6.0 };
        let logits = json!({ "entailment": entailment, "opposite": 0, "rest": 0, "is_cut": false });
        features.add(choice, from_value(logits).unwrap());
    }
    features
}

pub fn texts_of(TextFile { attachment, place }: &TextFile) -> Texts {
    Texts::pasted(&format!("twin\nrow of {} {}\ntwin", attachment.number, place.column))
}

/// The replies to all that the state now asks for.
pub fn replies(state: &State) -> Vec<Reply> {
    let check = state.check.wanted().map(|(ticket, ask)| {
        let reply = check_reply(state, ask, ticket.row);
        Box::new(move |state: &mut State| state.apply(CheckEvent::Reply(ticket, reply))) as Reply
    });
    let label = state.label.wanted().map(|(ticket, ask)| {
        let reply = label_reply(state, ask, ticket.row);
        Box::new(move |state: &mut State| state.apply(LabelEvent::Reply(ticket, Ok(reply))))
            as Reply
    });
    let corpus = state.corpus.wanted().map(|(ticket, ask)| {
        let cascade =
            Cascade { rules: Vec::new(), lexical_overlap: 0, low_overlap: None, training_share: 0 };
        let foreign = state.corpus.reading.as_ref().map(|reading| format!("{:?}", reading.file));
        let reply = match ask {
            CorpusAsk::Open => CorpusReply::Opened(Opened {
                pairs: CORPUS_PAIRS,
                notes: Vec::new(),
                foreign,
                model: ModelId::Roberta,
                cascade,
            }),
            CorpusAsk::Advance => CorpusReply::Advanced(CORPUS_PAIRS.min(ticket.row + 2)),
        };
        Box::new(move |state: &mut State| state.apply(CorpusEvent::Reply(ticket, Ok(reply))))
            as Reply
    });
    [check, label, corpus].into_iter().flatten().collect()
}

/// Answers so many `rounds` of what the state asks, at once.
pub fn work(state: &mut State, rounds: usize) {
    for _ in 0..rounds {
        replies(state).into_iter().for_each(|reply| reply(state));
    }
}

fn check_reply(state: &State, ask: CheckAsk, row: usize) -> Result<CheckReply, Message> {
    let request = state.check.input();
    let catalogue = Catalogue { models: vec![ModelId::Custom], ..Catalogue::default() };
    let plan = request.plan(&catalogue, &Idf::empty()).map_err(Message::from);
    if state.check.log.is_some() && ask == CheckAsk::Plan {
        return Ok(CheckReply::Logged(plan));
    }
    let plan = plan?;
    let judged = |row: usize| -> CheckedSentence {
        let mut sentence = plan.sentences[row].sentence.clone();
        sentence.score = Some(score(&request, &sentence.text));
        sentence.label = from_value(json!("unsupported")).unwrap();
        sentence
    };
    Ok(match ask {
        CheckAsk::Example(_) => CheckReply::Example(Some((
            plan.clone(),
            (0..plan.sentences.len()).map(judged).collect(),
        ))),
        CheckAsk::Plan => CheckReply::Plan(plan),
        CheckAsk::Sentence(_) => CheckReply::Sentence(judged(row).into()),
    })
}

fn label_reply(state: &State, ask: LabelAsk, row: usize) -> LabelReply {
    match ask {
        LabelAsk::Example(_) => LabelReply::Example(None),
        LabelAsk::Read => LabelReply::Read(texts_of(state.label.file().unwrap())),
        LabelAsk::Plan => LabelReply::Plan(vec![Ok(READERS); state.label.request().texts.len()]),
        LabelAsk::Row(_) => LabelReply::Row(features(state, state.label.text(row).unwrap())),
        LabelAsk::Vectors(_) => LabelReply::Vectors(vectors(state.label.text(row).unwrap())),
    }
}
