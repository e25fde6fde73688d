//! The Check task. A verdict is kept under the key of its sentence, and so outlasts an edit of any other.

mod log;

use std::collections::BTreeMap;

pub use log::Log;
use sequitur::models::ModelId;
use sequitur::service::{CheckInput, CheckPlan};
use sequitur::uses::check::{CheckedSentence, Formatted, Source, Sources, Unread};
use sequitur::{Message, message};
use serde::{Deserialize, Serialize};

use super::draft::{Aside, Draft, shared_ends};
use super::{Event, Part, Run, State, Ticket};

/// The indices of the two boxes.
pub const SOURCE: usize = 0;
pub const ANSWER: usize = 1;

/// A file that has been read as a source.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SourceFile {
    pub name: String,
    pub text: String,
    /// The file's own size.
    pub bytes: Option<u64>,
    /// A sentence on what of it could not be read.
    pub gap: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Check {
    pub draft: Draft<SourceFile>,
    pub aside: Aside<SourceFile>,
    /// While there is one, the draft's answer is set aside.
    pub log: Option<Log>,
    /// That of any file which is not UTF-8.
    #[serde(default)]
    pub encoding: String,
    /// Whether the answer is shown as it was typed, even if it could be formatted.
    #[serde(skip)]
    pub is_editing: bool,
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
    /// That of a log's next answer.
    Logged(Result<CheckPlan, Message>),
    Sentence(Box<CheckedSentence>),
}

pub enum CheckEvent {
    Type(usize, String),
    /// The question is typed.
    Ask(String),
    Edit(bool),
    SetEncoding(String),
    OpenLog(Option<Box<Log>>),
    UseSources(bool),
    ShowExample(usize, [String; 2]),
    BringBack,
    AddSource(SourceFile),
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
    pub fn sources(&self) -> Sources {
        let pasted = Some(&self.draft.texts[SOURCE]).filter(|text| !text.trim().is_empty());
        let files = self.draft.files.iter().map(|file| Source::new(&file.name, &file.text));
        let unread = |file: &SourceFile| {
            Some(Unread { source: file.name.clone(), error: file.gap.clone()? })
        };
        Sources {
            texts: pasted.map(|text| Source::new("", text)).into_iter().chain(files).collect(),
            unread: self.draft.files.iter().filter_map(unread).collect(),
            is_unordered: false,
        }
    }

    pub fn question(&self) -> Option<String> {
        Some(self.draft.question.clone()).filter(|question| !question.trim().is_empty())
    }

    /// What is to be checked next.
    pub fn input(&self) -> CheckInput {
        match &self.log {
            Some(log) => log.input(|| self.sources()),
            None => CheckInput {
                answer: self.draft.texts[ANSWER].clone(),
                question: self.question(),
                sources: self.sources(),
                method: None,
            },
        }
    }

    /// How the answer looks, once there are verdicts to show in it.
    pub fn formatted(&self) -> Option<&Formatted> {
        self.plan
            .as_ref()
            .filter(|_| self.is_planned && self.shown() > 0)
            .map(|plan| &plan.formatted)
    }

    pub fn model(&self) -> Option<ModelId> {
        self.plan.as_ref().map(|plan| plan.model)
    }

    /// The one to load or to ask for. Until an edited answer has its plan, that of the old text says nothing.
    pub fn needed_model(&self) -> Option<ModelId> {
        match &self.log {
            Some(log) => log.model().filter(|_| self.run.is_running),
            None => self
                .model()
                .filter(|_| self.is_precomputed || self.run.is_running && self.is_planned),
        }
    }

    /// How many sentences have their verdict, and how many there are.
    pub fn progress(&self) -> [usize; 2] {
        [self.keys().filter(|&key| self.verdicts.contains_key(key)).count(), self.keys().count()]
    }

    /// How many sentences are shown. With no verdict and none to come, there is nothing to show.
    pub fn shown(&self) -> usize {
        let [done, all] = self.progress();
        if self.log.is_none() && (done > 0 || self.run.is_running) { all } else { 0 }
    }

    /// Whether every sentence of the answer as it stands, or of the log, has its verdict.
    pub fn is_complete(&self) -> bool {
        self.log.as_ref().map_or(self.is_planned && self.next_row().is_none(), Log::is_complete)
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
        chosen.or_else(|| self.keys().position(is_faulty)).filter(|_| self.shown() > 0)
    }

    pub fn wanted(&self) -> Option<(Ticket, CheckAsk)> {
        let (row, ask) = match self.awaited_example {
            _ if let Some(log) = &self.log => log.wanted().filter(|_| self.run.is_running)?,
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

    fn edit(&mut self, change: impl FnOnce(&mut Aside<SourceFile>, &mut Draft<SourceFile>)) {
        let old = self.draft.clone();
        change(&mut self.aside, &mut self.draft);
        if self.draft == old {
            return;
        }
        self.run.stop(None);
        self.awaited_example = None;
        self.is_planned = false;
        let has_new_sources =
            old.files != self.draft.files || old.texts[SOURCE] != self.draft.texts[SOURCE];
        self.log.iter_mut().filter(|log| log.uses_sources && has_new_sources).for_each(Log::clear);
        self.plan.take_if(|_| has_new_sources || old.question != self.draft.question);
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
    fn add_source(&mut self, file: SourceFile) {
        let SourceFile { name, text, .. } = &file;
        let is_free =
            |name: &String| self.draft.files.iter().all(|it| it.name != *name || it.text == *text);
        let mut names =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name} ({number})")));
        let name = names.find(is_free).unwrap_or_default();
        self.edit(|aside, draft| {
            if !file.text.is_empty() && aside.has_example_in(SOURCE, &draft.texts[SOURCE]) {
                draft.texts[SOURCE].clear();
            }
            if draft.files.iter().all(|other| other.name != name) {
                draft.files.push(SourceFile { name, ..file });
            }
        });
    }

    /// It goes on where it was, unless it was at its end.
    fn start(&mut self) {
        let has_sources = !self.sources().texts.is_empty();
        if let Some(log) = &mut self.log {
            if log.uses_sources && !has_sources {
                return self.run.stop(Some(message!(
                    "check-needs-sources",
                    "Give it the sources to check the log against."
                )));
            } else if log.is_complete() {
                log.clear();
            }
            return self.run.start();
        } else if !has_sources || self.draft.texts[ANSWER].trim().is_empty() {
            return self
                .run
                .stop(Some(message!("check-needs-both", "Give it a source and an answer.")));
        }
        if self.is_precomputed || self.is_complete() {
            self.verdicts.clear();
        }
        self.is_precomputed = false;
        self.is_editing = false;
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
            Ok(CheckReply::Logged(plan)) => {
                if let Some(log) = &mut self.log {
                    log.take_plan(plan);
                }
            }
            Ok(CheckReply::Sentence(sentence)) if let Some(log) = &mut self.log => {
                log.take_sentence(*sentence)
            }
            Err(problem) if self.log.is_some() => self.run.stop(Some(problem)),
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
        let replacing = |check: &mut Check, change: &dyn Fn(&mut Draft<SourceFile>)| {
            check.edit(|aside, draft| {
                aside.keep(draft);
                change(draft);
            });
        };
        match self {
            Self::Type(side, text) => {
                check.is_editing |= side == ANSWER;
                check.edit(|_, draft| draft.texts[side] = text);
            }
            Self::Ask(question) => check.edit(|_, draft| draft.question = question),
            Self::Edit(is_editing) => check.is_editing = is_editing,
            Self::SetEncoding(encoding) => check.encoding = encoding,
            Self::OpenLog(log) => {
                check.log = log.map(|log| *log);
                check.run.stop(None);
            }
            Self::UseSources(uses_sources) => {
                check.run.stop(None);
                if let Some(log) = &mut check.log {
                    log.uses_sources = uses_sources;
                    log.clear();
                }
            }
            Self::ShowExample(index, texts) => {
                check.is_editing = false;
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
                // As its box would have it.
                let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{c}', " ");
                check.log = None;
                check.run.stop(None);
                replacing(check, &|draft| draft.texts[ANSWER] = text.trim().to_owned());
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
                | (Self::Plan, Ok(CheckReply::Plan(_) | CheckReply::Logged(_)))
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
