//! `llm`: few-shot questions to a language model. The caller carries them there.

mod prompt;
mod reply;
mod shots;

pub use prompt::{Message, Prompter};
use sequitur_types::{Evidence, EvidenceKind, Gold, Pair, Resource, Result, Task, Verdict};

use super::context::Context;
use super::method::Definition;
use super::profile::Profile;

pub struct Llm;

impl Definition for Llm {
    const PROFILE: Profile = Profile::new("llm", "A language model at an address that you name, shown a few examples. It runs only when asked for.")
.needing(&[Resource::LanguageModel])
.answering(&[Task::Entailment, Task::Similarity, Task::Paraphrase])
.knowing(None);
    type Learnt = ();

    fn judge(context: &Context<'_>) -> Result<Verdict> {
        context.classify(Self::PROFILE.name, Resource::LanguageModel)
    }
}

/// The most of a reply that the evidence repeats.
const QUOTED_CHARS: usize = 200;

/// Whether a reply holds an answer.
pub type IsAnswer<'a> = &'a dyn Fn(&str) -> bool;

type Completer = dyn Fn(&[Message], IsAnswer<'_>) -> Result<String> + Send + Sync;

/// A way to put the question, and a way to have it answered.
pub struct LanguageModel {
    prompter: Prompter,
    complete: Box<Completer>,
}

impl LanguageModel {
    /// `complete` gives the next message of a conversation.
    pub fn new(
        prompter: Prompter,
        complete: impl Fn(&[Message], IsAnswer<'_>) -> Result<String> + Send + Sync + 'static,
    ) -> Self {
        Self { prompter, complete: Box::new(complete) }
    }

    pub(crate) const METHOD: &str = Llm::PROFILE.name;

    pub(crate) fn judge(&self, pair: &Pair) -> Result<Verdict> {
        let is_answer = |reply: &str| reply::answer(reply, &self.prompter.choices).is_some();
        let reply = (self.complete)(&self.prompter.messages(pair), &is_answer)?;
        let quoted =
            String::from_iter(reply::after_reasoning(&reply).trim().chars().take(QUOTED_CHARS));
        let note = format!("It replied {quoted:?}.");
        let evidence = vec![Evidence::new(EvidenceKind::Reading, note.into(), [])];
        Ok(match reply::answer(&reply, &self.prompter.choices) {
            Some(Gold::Label(label)) => Verdict::decided(label, evidence),
            Some(Gold::Score(score)) => Verdict::measured(score).with_evidence(evidence),
            None => Verdict::abstained(format!("Its reply is no answer: {quoted:?}.")),
        })
    }
}
