//! The Label task.

mod corrections;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use corrections::Corrections;
use sequitur::models::ModelId;
use sequitur::service::{GivenChoice, LabelRequest};
use sequitur::uses::label::{Labeller, Labelling};
use sequitur::{Message, message};
use serde::{Deserialize, Serialize};

use super::draft::{Aside, Draft};
use super::{Attachment, Event, Part, Run, State, Ticket};
use crate::protocol::texts::{MOST_TEXTS, Texts};

/// The indices of the two boxes.
pub const CHOICES: usize = 0;
pub const PASTED: usize = 1;

/// A file of texts, which takes the place of those that are pasted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TextFile {
    pub attachment: Attachment,
    /// As the visitor typed it.
    pub column: String,
    /// For a file that is not UTF-8.
    #[serde(default)]
    pub encoding: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Label {
    pub draft: Draft<TextFile>,
    pub aside: Aside<TextFile>,
    pub is_multiple: bool,
    /// `None` while the file is being read.
    #[serde(skip)]
    texts: Option<Texts>,
    /// The choices of the last start, which the results and the corrections go by.
    question: Option<LabelRequest>,
    /// For each row, its labelling or why it gets none, once that is known.
    results: Vec<Option<Result<Labelling, Message>>>,
    /// The encoder for each row.
    #[serde(skip)]
    plan: Option<Vec<Option<ModelId>>>,
    /// Those that the results come from.
    pub models: BTreeSet<ModelId>,
    corrections: Corrections,
    /// The choices whose corrections the last start took to another name.
    #[serde(skip)]
    pub renamed: BTreeMap<String, String>,
    /// Whether the results were computed when the site was made.
    pub is_precomputed: bool,
    #[serde(skip)]
    awaited_example: Option<usize>,
    /// Which screenful of rows is shown.
    pub page: usize,
    pub run: Run,
}

/// What a worker, or the site, has to tell.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum LabelAsk {
    Example(usize),
    Read,
    Plan,
    /// The labelling of the ticket's row.
    Row(ModelId),
}

pub enum LabelReply {
    /// A site may have none for it.
    Example(Option<(ModelId, Vec<Labelling>)>),
    Read(Texts),
    Plan(Vec<Result<ModelId, Message>>),
    Row(Labelling),
}

pub enum LabelEvent {
    Type(usize, String),
    SetMultiple(bool),
    ShowExample(usize, [String; 2]),
    BringBack,
    /// With none, the pasted texts count again.
    ChooseFile(Option<Attachment>),
    TypeColumn(String),
    SetEncoding(String),
    Start,
    Stop,
    /// Gives a row a choice, or takes away one that the visitor gave it.
    Correct {
        row: usize,
        choice: usize,
    },
    TurnTo(usize),
    Reply(Ticket, Result<LabelReply, Message>),
}

impl Label {
    pub fn file(&self) -> Option<&TextFile> {
        self.draft.files.first()
    }

    pub fn texts(&self) -> Option<&Texts> {
        self.texts.as_ref()
    }

    /// That of the results.
    pub fn labeller(&self) -> Option<Labeller> {
        self.question.as_ref()?.labeller().ok()
    }

    /// For some of the rows. A faulty one stands as an empty text.
    pub fn request(&self, rows: std::ops::Range<usize>) -> LabelRequest {
        let texts =
            rows.take(self.results.len()).map(|row| self.text(row).unwrap_or_default().to_owned());
        LabelRequest { texts: texts.collect(), ..self.question.clone().unwrap_or_default() }
    }

    /// Whether the choices in the box are no longer those of the results.
    pub fn has_new_question(&self) -> bool {
        self.question.as_ref() != Some(&self.typed_question())
    }

    /// How many rows are done, and how many there are.
    pub fn progress(&self) -> [usize; 2] {
        [self.results.iter().flatten().count(), self.results.len()]
    }

    /// How many rows are shown.
    pub fn shown(&self) -> usize {
        if self.texts.is_some() { self.results.len() } else { 0 }
    }

    /// The encoders that the rows still to come need.
    pub fn needed_models(&self) -> BTreeSet<ModelId> {
        let open =
            self.plan.iter().flatten().zip(&self.results).filter(|(_, result)| result.is_none());
        open.filter_map(|(model, _)| *model).collect()
    }

    /// What a row shows and a download has: the model's labelling, with any correction in its place.
    pub fn outcome(&self, row: usize, labeller: &Labeller) -> Option<Result<Labelling, Message>> {
        if let Err(problem) = &self.texts.as_ref()?.rows.get(row)?.text {
            return Some(Err(problem.clone()));
        }
        let result = self.results.get(row)?.clone();
        let Some(chosen) = self.correction(row, labeller) else { return result };
        let mut labelling = result.and_then(Result::ok).unwrap_or_default();
        labelling.chosen = chosen;
        Some(Ok(labelling))
    }

    /// How many rows have a correction that names a choice which is gone.
    pub fn corrections_aside(&self, labeller: &Labeller) -> usize {
        let is_aside = |&row: &usize| {
            self.corrected_names(row).is_some() && self.correction(row, labeller).is_none()
        };
        (0..self.shown()).filter(is_aside).count()
    }

    /// As `label --out` writes it. A row that has no labelling yet has the error `unfinished`.
    pub fn download(&self, unfinished: &str) -> Option<String> {
        let labeller = self.labeller()?;
        let outcome = |row| self.outcome(row, &labeller).unwrap_or(Err(unfinished.into()));
        Some(self.texts.as_ref()?.to_csv(&labeller, outcome))
    }

    pub fn wanted(&self) -> Option<(Ticket, LabelAsk)> {
        let (row, ask) = match (self.awaited_example, &self.plan) {
            (Some(example), _) => (0, LabelAsk::Example(example)),
            _ if self.texts.is_none() && self.file().is_some() && self.run.problem.is_none() => {
                (0, LabelAsk::Read)
            }
            _ if !self.run.is_running => return None,
            (_, None) => (0, LabelAsk::Plan),
            (_, Some(plan)) => {
                let row = self.results.iter().position(Option::is_none)?;
                (row, LabelAsk::Row(plan.get(row).copied()??))
            }
        };
        Some((self.run.ticket(row), ask))
    }

    fn text(&self, row: usize) -> Option<&str> {
        self.texts.as_ref()?.rows.get(row)?.text.as_deref().ok()
    }

    fn twins_above(&self, row: usize) -> usize {
        (0..row).filter(|&above| self.text(above) == self.text(row)).count()
    }

    fn corrected_names(&self, row: usize) -> Option<&[String]> {
        self.corrections.get(self.text(row)?, || self.twins_above(row))
    }

    fn correction(&self, row: usize, labeller: &Labeller) -> Option<Vec<usize>> {
        let index =
            |name: &String| labeller.choices().iter().position(|choice| choice.name == *name);
        let chosen = self.corrected_names(row)?.iter().map(index).collect::<Option<Vec<_>>>()?;
        (labeller.is_multiple() || chosen.len() < 2).then_some(chosen)
    }

    fn correct(&mut self, row: usize, choice: usize) -> Option<()> {
        let labeller = self.labeller().filter(|labeller| choice < labeller.choices().len())?;
        let mut labelling = self.outcome(row, &labeller)?.ok()?;
        // A first click on the model's one choice confirms it.
        let is_settled = labeller.is_multiple() || self.correction(row, &labeller).is_some();
        let had = is_settled && labelling.chosen.contains(&choice);
        labelling.chosen.retain(|&other| labeller.is_multiple() && other != choice);
        labelling.chosen.extend((!had).then_some(choice));
        let names = labeller.names(&labelling).into_iter().map(str::to_owned).collect();
        let text = self.text(row)?.to_owned();
        self.corrections.set((&text, self.twins_above(row)), names);
        Some(())
    }

    /// There is a choice on each line, or between the commas of a single line.
    fn typed_question(&self) -> LabelRequest {
        let typed = &self.draft.texts[CHOICES];
        let separator = if typed.trim().contains(['\n', '=', ':']) { '\n' } else { ',' };
        let choices = typed.split(separator).map(str::trim).filter(|choice| !choice.is_empty());
        let choices = choices.map(|choice| GivenChoice::Text(choice.to_owned())).collect();
        LabelRequest { choices, multiple: self.is_multiple, ..LabelRequest::default() }
    }

    /// A pasted text keeps its labelling, wherever it now stands. Another file starts afresh.
    fn edit(&mut self, change: impl FnOnce(&mut Aside<TextFile>, &mut Draft<TextFile>)) {
        let old = self.draft.clone();
        change(&mut self.aside, &mut self.draft);
        self.awaited_example.take_if(|_| self.draft != old);
        if self.draft.files == old.files
            && (self.file().is_some() || self.draft.texts[PASTED] == old.texts[PASTED])
        {
            return;
        }
        self.run.stop(None);
        self.plan = None;
        let before = self.texts.take().filter(|_| old.files.is_empty()).unwrap_or_default();
        let results = before.rows.into_iter().zip(std::mem::take(&mut self.results));
        let known =
            HashMap::<_, _>::from_iter(results.filter_map(|(row, it)| Some((row.text.ok()?, it?))));
        self.read_pasted();
        let rows = self.texts.iter().flat_map(|texts| &texts.rows);
        self.results = rows.map(|row| known.get(row.text.as_ref().ok()?).cloned()).collect();
        if self.progress()[0] == 0 {
            self.results.clear();
            self.is_precomputed = false;
        }
        self.page =
            self.page.min(self.results.len().saturating_sub(1) / crate::protocol::corpus::PAGE);
    }

    fn read_pasted(&mut self) {
        self.texts = self.file().is_none().then(|| Texts::pasted(&self.draft.texts[PASTED]));
    }

    /// Takes the choices in the box for those of the results, and says whether they were that already.
    fn adopt_question(&mut self) -> Result<bool, Message> {
        let question = self.typed_question();
        if question.choices.len() < 2 - usize::from(question.multiple) {
            return Err(message!("label-needs-choices", "Give at least two choices."));
        }
        let labellers = [self.labeller(), Some(question.labeller()?)];
        let [old, new] = labellers.each_ref().map(|it| {
            Vec::from_iter(it.iter().flat_map(Labeller::choices).map(|it| it.name.as_str()))
        });
        self.renamed = self.corrections.follow(&old, &new);
        Ok(self.question.replace(question.clone()) == Some(question))
    }

    /// It goes on where it was, unless it was at its end or the choices have changed.
    fn start(&mut self) {
        self.awaited_example = None;
        let is_same = match self.adopt_question() {
            Ok(is_same) => is_same,
            Err(problem) => return self.run.stop(Some(problem)),
        };
        let [done, all] = self.progress();
        if !is_same || self.is_precomputed || done == all {
            self.results.clear();
            self.models.clear();
        }
        self.is_precomputed = false;
        self.plan = None;
        self.run.start();
        self.lay_out_rows();
    }

    /// Gives a run its rows, once the texts are there.
    fn lay_out_rows(&mut self) {
        let Some(count) =
            self.texts.as_ref().map(|texts| texts.rows.len()).filter(|_| self.run.is_running)
        else {
            return;
        };
        if !(1..=MOST_TEXTS).contains(&count) {
            let problem = message!(
                "label-needs-texts",
                "Give from 1 to {most} texts. The command line takes more.",
                most = MOST_TEXTS
            );
            return self.run.stop(Some(problem));
        }
        self.results.resize(count, None);
    }

    fn take(&mut self, reply: Result<LabelReply, Message>, ask: LabelAsk, row: usize) {
        match (ask, reply) {
            (_, Err(problem)) => {
                self.awaited_example = None;
                self.run.stop(Some(problem));
            }
            (LabelAsk::Example(_), Ok(LabelReply::Example(judged))) => {
                self.awaited_example = None;
                let Some((model, labellings)) = judged.filter(|_| self.adopt_question().is_ok())
                else {
                    return;
                };
                self.results =
                    labellings.into_iter().map(|labelling| Some(Ok(labelling))).collect();
                self.models = [model].into();
                self.is_precomputed = true;
            }
            (LabelAsk::Read, Ok(LabelReply::Read(texts))) => {
                self.texts = Some(texts);
                self.lay_out_rows();
            }
            (LabelAsk::Plan, Ok(LabelReply::Plan(plan))) => {
                let rows = self.texts.iter().flat_map(|texts| &texts.rows).zip(&plan);
                for (result, (row, model)) in self.results.iter_mut().zip(rows) {
                    let problem = row.text.as_ref().err().or(model.as_ref().err());
                    *result = problem.cloned().map(Err).or(result.take());
                }
                self.plan = Some(plan.into_iter().map(Result::ok).collect());
            }
            (LabelAsk::Row(model), Ok(LabelReply::Row(labelling))) => {
                self.results[row] = Some(Ok(labelling));
                self.models.insert(model);
            }
            _ => {}
        }
        self.run.is_running &= self.wanted().is_some();
    }
}

impl Event for LabelEvent {
    type Part = Label;

    fn change(self, State { label, .. }: &mut State) {
        if label.texts.is_none() {
            label.read_pasted();
        }
        match self {
            Self::Type(side, text) => label.edit(|_, draft| draft.texts[side] = text),
            Self::SetMultiple(is_multiple) => {
                label.is_multiple = is_multiple;
                label.awaited_example = None;
            }
            Self::ShowExample(index, texts) => {
                label.edit(|aside, draft| aside.show_example(draft, texts));
                label.run.stop(None);
                label.is_multiple = false;
                label.awaited_example = Some(index);
            }
            Self::BringBack => label.edit(Aside::bring_back),
            Self::ChooseFile(attachment) => label.edit(|aside, draft| {
                if !draft.files.is_empty() {
                    aside.keep(draft);
                }
                let old = draft.files.pop();
                draft.files.extend(attachment.map(|attachment| {
                    let encoding = old.as_ref().map(|old| old.encoding.clone()).unwrap_or_default();
                    let same = old.filter(|old| old.attachment.name == attachment.name);
                    TextFile {
                        attachment,
                        column: same.map(|old| old.column).unwrap_or_default(),
                        encoding,
                    }
                }));
            }),
            Self::TypeColumn(column) => {
                label.edit(|_, draft| {
                    draft.files.iter_mut().for_each(|file| file.column.clone_from(&column))
                });
            }
            Self::SetEncoding(encoding) => {
                label.edit(|_, draft| {
                    draft.files.iter_mut().for_each(|file| file.encoding.clone_from(&encoding))
                });
            }
            Self::Start => label.start(),
            Self::Stop => label.run.stop(None),
            Self::Correct { row, choice } => _ = label.correct(row, choice),
            Self::TurnTo(page) => label.page = page,
            Self::Reply(ticket, reply) => {
                if let Some((_, ask)) = label.wanted().filter(|(wanted, _)| *wanted == ticket) {
                    label.take(reply, ask, ticket.row);
                }
            }
        }
    }
}

impl Part for Label {
    const NAME: &str = "label";

    fn of(state: &State) -> &Self {
        &state.label
    }

    fn restore(self, state: &mut State) {
        state.label = self;
        state.label.read_pasted();
    }

    fn lighter(&self) -> Option<Self> {
        Some(Self { results: vec![None; self.results.len()], ..self.clone() })
    }
}
