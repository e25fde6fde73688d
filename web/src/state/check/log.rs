//! A log of answers, which takes the place of the one answer. They are checked in order, a sentence at a time.

use sequitur::Message;
use sequitur::models::ModelId;
use sequitur::service::{CheckInput, CheckPlan};
use sequitur::uses::check::{CheckedAnswer, CheckedSentence, Sources};
use serde::{Deserialize, Serialize};

use super::CheckAsk;
use crate::protocol::files::LogFile;

#[derive(Clone, Serialize, Deserialize)]
pub struct Log {
    pub name: String,
    pub bytes: u64,
    pub file: LogFile,
    /// Whether its answers are checked against the visitor's sources, and not against their own.
    pub uses_sources: bool,
    /// The first so many answers.
    pub checked: Vec<CheckedAnswer>,
    /// Those that judged them.
    pub models: Vec<ModelId>,
    /// The plan of the next, and its sentences so far.
    #[serde(skip)]
    open: Option<(CheckPlan, Vec<CheckedSentence>)>,
}

impl Log {
    pub fn new(name: String, bytes: u64, file: LogFile) -> Self {
        let uses_sources = !file.has_sources;
        Self {
            name,
            bytes,
            file,
            uses_sources,
            checked: Vec::new(),
            models: Vec::new(),
            open: None,
        }
    }

    pub fn progress(&self) -> [usize; 2] {
        [self.checked.len(), self.file.answers.len()]
    }

    pub fn is_complete(&self) -> bool {
        self.checked.len() == self.file.answers.len()
    }

    /// The one that is reading it now.
    pub fn model(&self) -> Option<ModelId> {
        self.open.as_ref().map(|(plan, _)| plan.model).or(self.models.last().copied())
    }

    /// That of the next answer, where the visitor has these `sources`.
    pub(super) fn input(&self, sources: impl FnOnce() -> Sources) -> CheckInput {
        let answer = self.file.answers.get(self.checked.len()).cloned().unwrap_or_default();
        let sources = match self.uses_sources {
            true => Sources { is_unordered: self.file.has_sources, ..sources() },
            false => answer.sources.into(),
        };
        CheckInput { answer: answer.text, question: answer.question, sources, method: None }
    }

    /// With the row of its ticket.
    pub(super) fn wanted(&self) -> Option<(usize, CheckAsk)> {
        match &self.open {
            Some((plan, sentences)) => Some((sentences.len(), CheckAsk::Sentence(plan.model))),
            None => (!self.is_complete()).then_some((self.checked.len(), CheckAsk::Plan)),
        }
    }

    pub(super) fn clear(&mut self) {
        self.checked.clear();
        self.models.clear();
        self.open = None;
    }

    /// A plan that fails is the fault of its answer, which fails alone.
    pub(super) fn take_plan(&mut self, plan: Result<CheckPlan, Message>) {
        let problem = self.file.answers[self.checked.len()].problem.clone();
        match problem.map_or(plan, Err) {
            Ok(plan) => self.open = Some((plan, Vec::new())),
            Err(problem) => self.close(Err(sequitur::Error::Unusable(problem))),
        }
        self.close_if_judged();
    }

    pub(super) fn take_sentence(&mut self, sentence: CheckedSentence) {
        self.open.iter_mut().for_each(|(_, sentences)| sentences.push(sentence.clone()));
        self.close_if_judged();
    }

    fn close_if_judged(&mut self) {
        if let Some((plan, sentences)) =
            self.open.take_if(|(plan, done)| done.len() == plan.sentences.len())
        {
            self.models.retain(|&model| model != plan.model);
            self.models.push(plan.model);
            self.close(Ok(sentences));
        }
    }

    fn close(&mut self, outcome: sequitur::Result<Vec<CheckedSentence>>) {
        self.checked.push(self.file.answers[self.checked.len()].checked(outcome));
    }
}
