//! The Check task. A verdict is kept under the key of its sentence, and so outlasts an edit of any other.

use std::collections::BTreeMap;

use sequitur::models::ModelId;
use sequitur::service::{CheckPlan, CheckRequest};
use sequitur::uses::check::{CheckedSentence, Source};
use sequitur::{Message, message};
use serde::{Deserialize, Serialize};

use super::draft::{Aside, Draft, shared_ends};
use super::{Event, Part, Run, State, Ticket};

/// The indices of the two boxes.
pub const SOURCE: usize = 0;
pub const ANSWER: usize = 1;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Check {
    pub draft: Draft<Source>,
    pub aside: Aside<Source>,
    /// The sentences of the answer. After an edit, and until it has been split again, only those that the edit did not touch.
    plan: Option<CheckPlan>,
    is_planned: bool,
    verdicts: BTreeMap<String, CheckedSentence>,
    /// Whether those were computed when the site was made.
    pub is_precomputed: bool,
    /// The example whose verdicts are on their way.
    #[serde(skip)]
    awaited_example: Option<usize>,
    /// The key of the sentence whose quotes the visitor asked for.
    chosen: Option<String>,
    pub run: Run,
}

/// What a worker, or the site, has to tell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CheckAsk {
    Example(usize),
    Plan,
    /// The verdict on the ticket's row.
    Sentence(ModelId),
}

pub enum CheckReply {
    /// A site may have none for it.
    Example(Option<(CheckPlan, Vec<CheckedSentence>)>),
    Plan(CheckPlan),
    Sentence(Box<CheckedSentence>),
}

pub enum CheckEvent {
    Type(usize, String),
    ShowExample(usize, [String; 2]),
    BringBack,
    AddSource(Source),
    RemoveSource(String),
    /// A file's text takes the place of the answer.
    OpenAnswer(String),
    Refuse(Message),
    Start,
    Stop,
    Choose(usize),
    Reply(Ticket, Result<CheckReply, Message>),
}

impl Check {
    /// The pasted one has no name.
    pub fn sources(&self) -> Vec<Source> {
        let pasted = Some(&self.draft.texts[SOURCE]).filter(|text| !text.trim().is_empty());
        pasted
            .map(|text| Source::new("", text))
            .into_iter()
            .chain(self.draft.files.clone())
            .collect()
    }

    pub fn request(&self) -> CheckRequest {
        CheckRequest::new(&self.draft.texts[ANSWER], self.sources())
    }

    pub fn model(&self) -> Option<ModelId> {
        self.plan.as_ref().map(|plan| plan.model)
    }

    /// The one to load or to ask for. Until an edited answer has its plan, that of the old text says nothing.
    pub fn needed_model(&self) -> Option<ModelId> {
        self.model().filter(|_| self.is_precomputed || self.run.is_running && self.is_planned)
    }

    /// How many sentences have their verdict, and how many there are.
    pub fn progress(&self) -> [usize; 2] {
        [self.keys().filter(|&key| self.verdicts.contains_key(key)).count(), self.keys().count()]
    }

    /// How many sentences are shown. With no verdict and none to come, there is nothing to show.
    pub fn shown(&self) -> usize {
        let [done, all] = self.progress();
        if done > 0 || self.run.is_running { all } else { 0 }
    }

    /// Whether every sentence of the answer as it stands has its verdict.
    pub fn is_complete(&self) -> bool {
        self.is_planned && self.next_row().is_none()
    }

    /// A sentence, and whether it has been judged.
    pub fn sentence(&self, row: usize) -> Option<(CheckedSentence, bool)> {
        let planned = self.plan.as_ref()?.sentences.get(row)?;
        Some(match self.verdicts.get(&planned.key) {
            Some(verdict) => (verdict.clone().moved_to(planned.sentence.start), true),
            None => (planned.sentence.clone(), false),
        })
    }

    /// All that are shown, which is what the report has.
    pub fn sentences(&self) -> Vec<CheckedSentence> {
        (0..self.shown()).filter_map(|row| Some(self.sentence(row)?.0)).collect()
    }

    /// The row that the visitor chose, or else the first that is faulty.
    pub fn chosen_row(&self) -> Option<usize> {
        let is_faulty =
            |key: &String| self.verdicts.get(key).is_some_and(CheckedSentence::is_faulty);
        let chosen = self.keys().position(|key| Some(key) == self.chosen.as_ref());
        chosen.or_else(|| self.keys().position(is_faulty))
    }

    pub fn wanted(&self) -> Option<(Ticket, CheckAsk)> {
        let (row, ask) = match self.awaited_example {
            Some(example) => (0, CheckAsk::Example(example)),
            None if !self.is_planned && self.run.is_running => (0, CheckAsk::Plan),
            None if !self.is_planned && !self.verdicts.is_empty() => (0, CheckAsk::Plan),
            None if self.run.is_running => (self.next_row()?, CheckAsk::Sentence(self.model()?)),
            None => return None,
        };
        Some((self.run.ticket(row), ask))
    }

    fn keys(&self) -> impl Iterator<Item = &String> {
        self.plan.iter().flat_map(|plan| &plan.sentences).map(|planned| &planned.key)
    }

    fn next_row(&self) -> Option<usize> {
        self.keys().position(|key| !self.verdicts.contains_key(key))
    }

    fn edit(&mut self, change: impl FnOnce(&mut Aside<Source>, &mut Draft<Source>)) {
        let old = self.draft.clone();
        change(&mut self.aside, &mut self.draft);
        if self.draft == old {
            return;
        }
        self.run.stop(None);
        self.awaited_example = None;
        self.is_planned = false;
        self.plan.take_if(|_| {
            old.files != self.draft.files || old.texts[SOURCE] != self.draft.texts[SOURCE]
        });
        let answers = [&old, &self.draft].map(|draft| &draft.texts[ANSWER]);
        let [start, end] = shared_ends(answers[0], answers[1]);
        let [before, after] = answers.map(|answer| answer.chars().count());
        if let Some(plan) = &mut self.plan {
            plan.sentences.retain(|it| it.sentence.end < start || it.sentence.start > before - end);
            for planned in plan.sentences.iter_mut().filter(|it| it.sentence.end >= start) {
                planned.sentence =
                    planned.sentence.clone().moved_to(planned.sentence.start + after - before);
            }
        }
    }

    /// A file takes the place of an example's source. Beside another text of its name, it gets a number.
    fn add_source(&mut self, Source { name, text }: Source) {
        let is_free =
            |name: &String| self.draft.files.iter().all(|it| it.name != *name || it.text == text);
        let mut names =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
        let name = names.find(is_free).unwrap_or_default();
        self.edit(|aside, draft| {
            if aside.has_example_in(SOURCE, &draft.texts[SOURCE]) {
                draft.texts[SOURCE].clear();
            }
            if draft.files.iter().all(|other| other.name != name) {
                draft.files.push(Source { name, text });
            }
        });
    }

    /// It goes on where it was, unless it was at its end.
    fn start(&mut self) {
        if self.sources().is_empty() || self.draft.texts[ANSWER].trim().is_empty() {
            return self
                .run
                .stop(Some(message!("check-needs-both", "Give it a source and an answer.")));
        }
        if self.is_precomputed || self.is_complete() {
            self.verdicts.clear();
        }
        self.is_precomputed = false;
        self.is_planned = false;
        self.awaited_example = None;
        self.run.start();
    }

    fn take(&mut self, reply: Result<CheckReply, Message>, row: usize) {
        match reply {
            Ok(CheckReply::Example(judged)) => {
                self.awaited_example = None;
                let Some((plan, sentences)) = judged else { return };
                let keys = plan.sentences.iter().map(|planned| planned.key.clone());
                self.verdicts.extend(keys.zip(sentences));
                self.plan = Some(plan);
                self.is_planned = true;
                self.is_precomputed = true;
            }
            Ok(CheckReply::Plan(plan)) => {
                self.plan = Some(plan);
                self.is_planned = true;
            }
            Ok(CheckReply::Sentence(sentence)) => {
                let key = self.keys().nth(row).cloned();
                self.verdicts.extend(key.map(|key| (key, *sentence)));
            }
            Err(problem) => {
                self.plan.take_if(|_| !self.is_planned);
                self.is_planned = true;
                self.awaited_example = None;
                // Half-typed texts are often unusable, and the visitor has not asked about them.
                self.run.stop(Some(problem).filter(|_| self.run.is_running));
            }
        }
        self.run.is_running &= !self.is_complete();
    }
}

impl Event for CheckEvent {
    type Part = Check;

    fn change(self, State { check, .. }: &mut State) {
        let replacing = |check: &mut Check, change: &dyn Fn(&mut Draft<Source>)| {
            check.edit(|aside, draft| {
                aside.keep(draft);
                change(draft);
            });
        };
        match self {
            Self::Type(side, text) => check.edit(|_, draft| draft.texts[side] = text),
            Self::ShowExample(index, texts) => {
                check.edit(|aside, draft| aside.show_example(draft, texts));
                check.run.stop(None);
                check.awaited_example = Some(index);
            }
            Self::BringBack => {
                check.edit(Aside::bring_back);
                check.is_precomputed = false;
            }
            Self::AddSource(source) => check.add_source(source),
            Self::RemoveSource(name) => {
                replacing(check, &|draft| draft.files.retain(|it| it.name != name))
            }
            Self::OpenAnswer(text) => {
                replacing(check, &|draft| draft.texts[ANSWER].clone_from(&text))
            }
            Self::Refuse(problem) => check.run.problem = Some(problem),
            Self::Start => check.start(),
            Self::Stop => check.run.stop(None),
            Self::Choose(row) => {
                let key = check.keys().nth(row).cloned();
                check.chosen = key;
            }
            Self::Reply(ticket, reply) => {
                if check
                    .wanted()
                    .is_some_and(|(wanted, ask)| wanted == ticket && ask.is_answered_by(&reply))
                {
                    check.take(reply, ticket.row);
                }
            }
        }
    }
}

impl CheckAsk {
    fn is_answered_by(self, reply: &Result<CheckReply, Message>) -> bool {
        matches!(
            (self, reply),
            (_, Err(_))
                | (Self::Example(_), Ok(CheckReply::Example(_)))
                | (Self::Plan, Ok(CheckReply::Plan(_)))
                | (Self::Sentence(_), Ok(CheckReply::Sentence(_)))
        )
    }
}

impl Part for Check {
    const NAME: &str = "check";

    fn of(state: &State) -> &Self {
        &state.check
    }

    fn restore(self, state: &mut State) {
        state.check = self;
    }

    fn lighter(&self) -> Option<Self> {
        Some(Self { draft: self.draft.clone(), aside: self.aside.clone(), ..Self::default() })
    }
}
