//! Having the models read the rows, one at a time.

use std::collections::BTreeSet;

use sequitur::models::{ModelId, Readers};
use sequitur::service::{GivenChoice, LabelPlan, LabelRequest};
use sequitur::uses::label::{Features, Labeller};
use sequitur::{Message, message};

use super::{CHOICES, Label, Listing, line};
use crate::protocol::labelling::labeller_of;
use crate::protocol::texts::{MOST_TEXTS, Texts};
use crate::state::Ticket;

/// What a worker, or the site, has to tell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LabelAsk {
    Example(usize),
    Read,
    Plan,
    /// The features of the ticket's row.
    Row(Readers),
    /// Only the vectors of its parts, which the tab had no room to keep.
    Vectors(ModelId),
}

pub enum LabelReply {
    /// A site may have none for it.
    Example(Option<Vec<Features>>),
    Read(Texts),
    Plan(LabelPlan),
    Row(Features),
    Vectors(Vec<Vec<f32>>),
}

impl LabelAsk {
    pub fn models(self) -> Vec<ModelId> {
        match self {
            Self::Row(readers) => readers.models().collect(),
            Self::Vectors(model) => vec![model],
            Self::Example(_) | Self::Read | Self::Plan => Vec::new(),
        }
    }
}

impl Label {
    /// For all the rows. A faulty one stands as an empty text.
    pub fn request(&self) -> LabelRequest {
        let texts =
            (0..self.results.len()).map(|row| self.text(row).unwrap_or_default().to_owned());
        LabelRequest { texts: texts.collect(), ..self.question.clone().unwrap_or_default() }
    }

    /// Whether the choices in the box are no longer those of the results.
    pub fn has_new_question(&self) -> bool {
        self.question.as_ref() != Some(&self.typed_question())
    }

    /// How many rows are done, and how many there are.
    pub fn progress(&self) -> [usize; 2] {
        let is_done = |&row: &usize| {
            self.results[row].is_some() && !(self.run.is_running && self.needs_reading(row))
        };
        [(0..self.results.len()).filter(is_done).count(), self.results.len()]
    }

    /// The encoders that the rows still to come need.
    pub fn needed_models(&self) -> BTreeSet<ModelId> {
        (0..self.results.len())
            .filter_map(|row| self.ask_for(row))
            .flat_map(LabelAsk::models)
            .collect()
    }

    pub fn wanted(&self) -> Option<(Ticket, LabelAsk)> {
        let (row, ask) = match (self.awaited_example, &self.plan) {
            (Some(example), _) => (0, LabelAsk::Example(example)),
            _ if self.texts.is_none() && self.file().is_some() && self.run.problem.is_none() => {
                (0, LabelAsk::Read)
            }
            _ if !self.run.is_running => return None,
            (_, None) => (0, LabelAsk::Plan),
            (_, Some(_)) => {
                let mut rows = self.last_corrected.into_iter().chain(0..self.results.len());
                rows.find_map(|row| Some((row, self.ask_for(row)?)))?
            }
        };
        Some((self.run.ticket(row), ask))
    }

    fn needs_reading(&self, row: usize) -> bool {
        match self.results.get(row) {
            None => false,
            Some(None) => !self.is_only_rereading,
            Some(Some(result)) => result.is_ok() && self.whole_features(row).is_none(),
        }
    }

    fn ask_for(&self, row: usize) -> Option<LabelAsk> {
        let readers = (*self.plan.as_ref()?.get(row)?).filter(|_| self.needs_reading(row))?;
        let kept = self.features[row]
            .as_ref()
            .filter(|kept| kept.readers == readers && kept.lacks_vector());
        Some(kept.and(readers.vectors).map_or(LabelAsk::Row(readers), LabelAsk::Vectors))
    }

    /// There is a choice on each line, or between the commas of a single line.
    fn typed_question(&self) -> LabelRequest {
        let typed = &self.draft.texts[CHOICES];
        let separator = if typed.trim().contains(['\n', '=', ':']) { '\n' } else { ',' };
        let choices = typed.split(separator).map(str::trim).filter(|choice| !choice.is_empty());
        let read = |typed: &str| {
            // A saved name may have a sign in it that typing would take for the start of a description.
            let saved = self.opened.iter().flat_map(|it| &it.choices).find(|it| line(it) == typed);
            saved
                .cloned()
                .map_or_else(|| GivenChoice::Text(typed.to_owned()), GivenChoice::Described)
        };
        let choices = choices.map(read).collect();
        LabelRequest { choices, multiple: self.is_multiple, ..LabelRequest::default() }
    }

    /// Takes the choices in the box for those of the results. If they are others, the results go.
    fn adopt_question(&mut self) -> Result<(), Message> {
        let question = self.typed_question();
        if question.choices.len() < 2 - usize::from(question.multiple) {
            return Err(message!("label-needs-choices", "Give at least two choices."));
        }
        let base = labeller_of(&question, self.opened_bytes())?;
        let [old, new] = [self.labeller(), Some(&base)].map(|it| {
            Vec::from_iter(it.into_iter().flat_map(Labeller::choices).map(|it| it.name.clone()))
        });
        let [old, new] = [&old, &new].map(|it| Vec::from_iter(it.iter().map(String::as_str)));
        self.renamed = self.corrections.follow(&old, &new);
        if self.question.replace(question.clone()) != Some(question) {
            self.clear_results();
            // That no choice fitted a text says nothing of other choices.
            let has_label = |text: &str| self.corrections.of(text).any(|names| !names.is_empty());
            self.corrected_features.retain(|text, _| has_label(text));
            self.corrected_features.values_mut().for_each(|it| *it = it.without_choices());
        }
        self.base = Some(base);
        self.teach(None);
        Ok(())
    }

    pub(super) fn clear_results(&mut self) {
        self.results.clear();
        self.features.clear();
        self.models.clear();
        self.accuracies.clear();
        self.changed.clear();
        self.last_corrected = None;
        self.order = None;
        self.is_precomputed = false;
    }

    /// It goes on where it was, unless it was at its end or the choices have changed.
    pub(super) fn start(&mut self) {
        self.awaited_example = None;
        self.stop(None);
        if let Err(problem) = self.adopt_question() {
            return self.stop(Some(problem));
        }
        let [done, all] = self.progress();
        if self.is_precomputed || done == all {
            self.clear_results();
        }
        self.order = None;
        self.listing = Some(self.listing).filter(|&it| it == Listing::AsGiven).unwrap_or_default();
        self.page = 0;
        self.plan = None;
        self.is_only_rereading = false;
        self.run.start();
        self.lay_out_rows();
    }

    /// Has the rows that are labelled read again, if they lack what it takes to learn.
    pub(super) fn reread(&mut self) {
        self.is_only_rereading |= !self.run.is_running;
        if !self.run.is_running && (0..self.shown()).any(|row| self.needs_reading(row)) {
            self.run.start();
        }
    }

    pub(super) fn stop(&mut self, problem: Option<Message>) {
        self.run.stop(problem);
        if self.has_untaught_rows {
            self.teach(self.last_corrected);
        }
        if self.order.is_none()
            && !self.results.is_empty()
            && self.results.iter().all(Option::is_some)
        {
            self.list();
        }
    }

    /// Gives a run its rows, once the texts are there.
    fn lay_out_rows(&mut self) {
        let Some(texts) = &self.texts else { return };
        let count = texts.rows.len();
        if texts.problem.is_some() {
            self.stop(texts.problem.clone());
        } else if self.run.is_running && !(1..=MOST_TEXTS).contains(&count) {
            self.stop(Some(message!(
                "label-needs-texts",
                "Give from 1 to {most} texts. The command line takes more.",
                most = MOST_TEXTS
            )));
        } else if self.run.is_running {
            self.results.resize(count, None);
            self.features.resize(count, None);
        }
    }

    pub(super) fn take(&mut self, reply: Result<LabelReply, Message>, ask: LabelAsk, row: usize) {
        match (ask, reply) {
            (_, Err(problem)) => {
                self.awaited_example = None;
                return self.stop(Some(problem));
            }
            (LabelAsk::Example(_), Ok(LabelReply::Example(read))) => {
                self.awaited_example = None;
                let Some(read) = read.filter(|_| self.adopt_question().is_ok()) else { return };
                self.clear_results();
                self.models = read.iter().flat_map(|it| it.readers.models()).collect();
                self.results = vec![None; read.len()];
                self.features = read.into_iter().map(Some).collect();
                self.is_precomputed = true;
                self.teach(None);
            }
            (LabelAsk::Read, Ok(LabelReply::Read(texts))) => {
                self.texts = Some(texts);
                self.adopt_reviews();
                self.lay_out_rows();
            }
            (LabelAsk::Plan, Ok(LabelReply::Plan(plan))) => {
                let rows = self.texts.iter().flat_map(|texts| &texts.rows).zip(&plan);
                for (result, (row, readers)) in self.results.iter_mut().zip(rows) {
                    let problem = row.text.as_ref().err().or(readers.as_ref().err());
                    *result = problem.cloned().map(Err).or(result.take());
                }
                self.plan = Some(plan.into_iter().map(Result::ok).collect());
            }
            (LabelAsk::Row(readers), Ok(LabelReply::Row(features))) => {
                self.models.extend(readers.models());
                self.features[row] = Some(features);
                self.take_features(row);
            }
            (LabelAsk::Vectors(_), Ok(LabelReply::Vectors(parts))) => {
                self.features[row].iter_mut().for_each(|features| features.set_vector(&parts));
                self.take_features(row);
            }
            _ => {}
        }
        if self.wanted().is_none() {
            if self.run.is_running && self.is_only_rereading && self.accuracies.pop().is_some() {
                self.note_accuracy();
            }
            let problem = self.run.problem.take();
            self.stop(problem);
        }
    }

    /// A run may bring many corrected rows, which are learnt from together at its end. The one that the visitor waits for goes first.
    fn take_features(&mut self, row: usize) {
        if self.last_corrected == Some(row) {
            return self.teach(self.last_corrected);
        }
        self.has_untaught_rows |= self.correction(row).is_some();
        self.label_again(row);
    }
}
