//! A file of pairs. The analysis worker has its verdicts, so after a reload it is judged again as far as it had come.

use std::mem::take;

use sequitur::Message;
use serde::{Deserialize, Serialize};

use super::{Attachment, Event, Part, Run, State, Ticket};
use crate::protocol::corpus::{Filter, Layout, Opened};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Corpus {
    /// The reading options in the form.
    pub layout: Layout,
    /// Whether the visitor has typed in that form since a file was last read.
    is_layout_new: bool,
    /// The options that were cleared for a new file.
    pub cleared_layout: Option<Layout>,
    pub with_model: bool,
    /// What the results are of.
    pub reading: Option<Reading>,
    #[serde(skip)]
    pub opened: Option<Opened>,
    /// How many pairs have been judged. The figures, the lists and the download are of these and no more.
    #[serde(skip)]
    pub done: usize,
    /// How many had been when the page was last here.
    reached: usize,
    pub filter: Filter,
    pub run: Run,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Reading {
    pub file: Attachment,
    pub layout: Layout,
    pub with_model: bool,
}

/// What the worker has to do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum CorpusAsk {
    Open,
    /// Judge some pairs, from the ticket's row on.
    Advance,
}

pub enum CorpusReply {
    Opened(Opened),
    /// How many pairs are done.
    Advanced(usize),
}

pub enum CorpusEvent {
    TypeLayout(Layout),
    RestoreLayout,
    SetWithModel(bool),
    ChooseFile(Attachment),
    ReadAgain,
    Refuse(Message),
    Stop,
    GoOn,
    SetFilter(Filter),
    Reply(Ticket, Result<CorpusReply, Message>),
}

impl Corpus {
    pub fn wanted(&self) -> Option<(Ticket, CorpusAsk)> {
        let is_due = self.run.is_running || self.done < self.reached && self.run.problem.is_none();
        let ask = match &self.opened {
            _ if !is_due => return None,
            None => CorpusAsk::Open,
            Some(opened) if self.done < opened.pairs => CorpusAsk::Advance,
            Some(_) => return None,
        };
        Some((self.run.ticket(self.done), ask))
    }

    fn read(&mut self, file: Attachment) {
        let method = if self.with_model { "best" } else { "glassbox" }.to_owned();
        self.filter = Filter { method, ..Filter::default() };
        self.reading =
            Some(Reading { file, layout: self.layout.clone(), with_model: self.with_model });
        self.is_layout_new = false;
        self.opened = None;
        self.done = 0;
        self.reached = 0;
        self.run.start();
    }

    fn take(&mut self, reply: Result<CorpusReply, Message>) {
        match reply {
            Ok(CorpusReply::Opened(opened)) => self.opened = Some(opened),
            Ok(CorpusReply::Advanced(done)) => {
                self.done = if self.run.is_running { done } else { done.min(self.reached) };
                self.reached = self.reached.max(self.done);
            }
            Err(problem) => self.run.stop(Some(problem)),
        }
        self.run.is_running &= self.wanted().is_some();
    }
}

impl Event for CorpusEvent {
    type Part = Corpus;

    fn change(self, State { corpus, .. }: &mut State) {
        match self {
            Self::TypeLayout(layout) => {
                corpus.layout = layout;
                corpus.is_layout_new = true;
            }
            Self::RestoreLayout => {
                if let Some(cleared) = corpus.cleared_layout.take() {
                    let typed = std::mem::replace(&mut corpus.layout, cleared);
                    corpus.cleared_layout = Some(typed).filter(|it| *it != Layout::default());
                    corpus.is_layout_new = true;
                }
            }
            Self::SetWithModel(with_model) => corpus.with_model = with_model,
            Self::ChooseFile(file) => {
                // One file's options could invert another's labels, so only those typed since then carry over.
                let is_other = corpus.reading.as_ref().is_some_and(|it| it.file.name != file.name);
                if is_other && !corpus.is_layout_new && corpus.layout != Layout::default() {
                    corpus.cleared_layout = Some(take(&mut corpus.layout));
                }
                corpus.read(file);
            }
            Self::ReadAgain => {
                corpus.reading.clone().into_iter().for_each(|it| corpus.read(it.file))
            }
            Self::Refuse(problem) => corpus.run.problem = Some(problem),
            Self::Stop => {
                corpus.reached = corpus.done;
                corpus.run.stop(None);
            }
            Self::GoOn => corpus.run.start(),
            Self::SetFilter(filter) => corpus.filter = filter,
            Self::Reply(ticket, reply) => {
                if corpus.wanted().is_some_and(|(wanted, _)| wanted == ticket) {
                    corpus.take(reply);
                }
            }
        }
    }
}

impl Part for Corpus {
    const NAME: &str = "corpus";

    fn of(state: &State) -> &Self {
        &state.corpus
    }

    fn restore(self, state: &mut State) {
        state.corpus = self;
        // One that had not begun to be judged is read again all the same.
        if state.corpus.reading.is_some() && state.corpus.reached == 0 {
            state.corpus.run.start();
        }
    }
}
