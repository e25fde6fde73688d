//! The Label task.

mod corrections;
pub mod listing;
pub mod running;
mod teaching;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem::take;

use corrections::Corrections;
pub use listing::Listing;
use running::LabelReply;
use sequitur::Message;
use sequitur::corpus::spreadsheet::Cell;
use sequitur::models::{ModelId, Readers};
use sequitur::service::LabelRequest;
use sequitur::uses::label::{Choice, Features, Labeller, Labelling};
use serde::{Deserialize, Serialize, Serializer};
pub use teaching::Correction;

use super::draft::{Aside, Draft};
use super::{Attachment, Event, Part, Run, State, Ticket};
use crate::protocol::files::TextPlace;
use crate::protocol::labelling::labeller_of;
use crate::protocol::texts::Texts;

/// The indices of the two boxes.
pub const CHOICES: usize = 0;
pub const PASTED: usize = 1;

/// Of more rows, the tab does not keep the vectors, which are large and quick to work out again.
const MOST_KEPT_WHOLE: usize = 200;

/// A file of texts, which takes the place of those that are pasted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TextFile {
    pub attachment: Attachment,
    #[serde(flatten)]
    pub place: TextPlace,
}

/// A saved labeller that the visitor has opened.
#[derive(Clone, Serialize, Deserialize)]
struct Opened {
    name: String,
    bytes: Vec<u8>,
    choices: Vec<Choice>,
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
    #[serde(default)]
    opened: Option<Opened>,
    /// The labeller of those two, before the corrections and after them.
    #[serde(skip)]
    base: Option<Labeller>,
    #[serde(skip)]
    taught: Option<Labeller>,
    /// For each row, its labelling or why it gets none, once that is known.
    results: Vec<Option<Result<Labelling, Message>>>,
    /// For each row, what the models made of it.
    #[serde(default, serialize_with = "within_room")]
    features: Vec<Option<Features>>,
    /// The encoders for each row.
    #[serde(skip)]
    plan: Option<Vec<Option<Readers>>>,
    /// Those that the results come from.
    pub models: BTreeSet<ModelId>,
    corrections: Corrections,
    /// Those of each corrected text, so that it goes on teaching when another file has taken its place.
    #[serde(default)]
    corrected_features: BTreeMap<String, Features>,
    /// The file whose marked rows have been taken for corrections.
    #[serde(default)]
    adopted: Option<TextFile>,
    /// Whether corrected rows have been read since it last learnt.
    #[serde(skip)]
    has_untaught_rows: bool,
    /// The row that was corrected last, and the others whose labels that changed.
    #[serde(skip)]
    pub last_corrected: Option<usize>,
    #[serde(skip)]
    pub changed: BTreeSet<usize>,
    /// Where the texts came with labels, the accuracy at first and after each correction.
    #[serde(default)]
    pub accuracies: Vec<f64>,
    /// The choices whose corrections the last start took to another name.
    #[serde(skip)]
    pub renamed: BTreeMap<String, String>,
    /// Whether the results were computed when the site was made.
    pub is_precomputed: bool,
    #[serde(skip)]
    awaited_example: Option<usize>,
    /// Whether the run leaves out the rows that have no result.
    #[serde(skip)]
    is_only_rereading: bool,
    #[serde(default)]
    pub listing: Listing,
    /// The rows of that listing. Until there is one, all are listed as they were given.
    #[serde(default)]
    order: Option<Vec<usize>>,
    /// Which screenful of rows is shown.
    page: usize,
    pub run: Run,
}

fn within_room<S: Serializer>(all: &[Option<Features>], serializer: S) -> Result<S::Ok, S::Error> {
    let kept =
        |it: &Features| if all.len() > MOST_KEPT_WHOLE { it.without_vector() } else { it.clone() };
    serializer.collect_seq(all.iter().map(|features| features.as_ref().map(kept)))
}

pub enum LabelEvent {
    Type(usize, String),
    SetMultiple(bool),
    ShowExample(usize, [String; 2]),
    BringBack,
    /// With none, the pasted texts count again.
    ChooseFile(Option<Attachment>),
    ChooseColumn(String),
    ChooseSheet(String),
    SetEncoding(String),
    /// A saved labeller's name and bytes, or none in the place of the one that is open.
    OpenLabeller(Option<(String, Vec<u8>)>),
    Start,
    Stop,
    Correct(usize, Correction),
    ForgetCorrections,
    List(Listing),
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

    pub fn text(&self, row: usize) -> Option<&str> {
        self.texts.as_ref()?.rows.get(row)?.text.as_deref().ok()
    }

    /// That of the results, before the corrections.
    pub fn labeller(&self) -> Option<&Labeller> {
        self.base.as_ref()
    }

    pub fn opened_name(&self) -> Option<&str> {
        self.opened.as_ref().map(|it| it.name.as_str())
    }

    pub fn opened_bytes(&self) -> Option<&[u8]> {
        self.opened.as_ref().map(|it| it.bytes.as_slice())
    }

    /// How many rows there are to show.
    pub fn shown(&self) -> usize {
        self.texts.as_ref().map_or(0, |texts| texts.rows.len().min(self.results.len()))
    }

    /// As `label --out` writes it. A row that has no labelling yet has the error `unfinished`.
    pub fn download(&self, unfinished: &str) -> Option<Vec<Vec<Cell>>> {
        let outcome = |row| self.outcome(row).unwrap_or(Err(unfinished.into()));
        Some(self.texts.as_ref()?.table(self.labeller()?, outcome))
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
        self.plan = None;
        self.order = None;
        self.last_corrected = None;
        self.changed.clear();
        self.accuracies.clear();
        let before = self.texts.take().filter(|_| old.files.is_empty()).unwrap_or_default();
        let read = take(&mut self.results).into_iter().zip(take(&mut self.features));
        let read = before.rows.into_iter().zip(read).filter(|(_, (result, _))| result.is_some());
        let known =
            HashMap::<_, _>::from_iter(read.filter_map(|(row, it)| Some((row.text.ok()?, it))));
        self.read_pasted();
        let rows = self.texts.iter().flat_map(|texts| &texts.rows);
        let of_row = |text: Option<&String>| known.get(text?).cloned();
        (self.results, self.features) =
            rows.map(|row| of_row(row.text.as_ref().ok()).unwrap_or_default()).unzip();
        if self.results.iter().all(Option::is_none) {
            self.clear_results();
        }
        // Which of two twins is the corrected one may have changed.
        (0..self.results.len()).for_each(|row| _ = self.label_again(row));
        self.stop(None);
    }

    fn edit_place(&mut self, change: impl Fn(&mut TextPlace)) {
        self.edit(|_, draft| draft.files.iter_mut().for_each(|file| change(&mut file.place)));
    }

    fn read_pasted(&mut self) {
        self.texts = self.file().is_none().then(|| Texts::pasted(&self.draft.texts[PASTED]));
    }

    fn choose_file(&mut self, attachment: Option<Attachment>) {
        self.edit(|aside, draft| {
            if !draft.files.is_empty() {
                aside.keep(draft);
            }
            let old = draft.files.pop();
            draft.files.extend(attachment.map(|attachment| {
                let place = old.map(|old| match old.attachment.name == attachment.name {
                    true => old.place,
                    false => TextPlace { encoding: old.place.encoding, ..TextPlace::default() },
                });
                TextFile { attachment, place: place.unwrap_or_default() }
            }));
        });
    }

    /// Its choices go into the box, and the results go, since it would give others.
    fn open_labeller(&mut self, file: Option<(String, Vec<u8>)>) {
        self.opened = match file.map(|(name, bytes)| (Labeller::from_bytes(&bytes), name, bytes)) {
            Some((Err(_), name, _)) => return self.stop(Some(not_a_labeller(&name))),
            Some((Ok(labeller), name, bytes)) => {
                let choices = labeller.choices().to_vec();
                self.is_multiple = labeller.is_multiple();
                self.edit(|aside, draft| {
                    aside.keep(draft);
                    draft.texts[CHOICES] = Vec::from_iter(choices.iter().map(line)).join("\n");
                });
                Some(Opened { name, bytes, choices })
            }
            None => None,
        };
        self.awaited_example = None;
        self.clear_results();
        self.stop(None);
    }
}

fn not_a_labeller(name: &str) -> Message {
    sequitur::message!(
        "not-a-labeller",
        "{name} is no labeller that this release can open. Choose a file that was saved as labeller.bin.",
        name
    )
}

/// A choice as it would be typed.
fn line(Choice { name, description, .. }: &Choice) -> String {
    match description {
        Some(description) => format!("{name}={description}"),
        None if name.contains([':', ',']) => format!("{name}="),
        None => name.clone(),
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
                label.stop(None);
                label.is_multiple = false;
                label.opened = None;
                label.listing = Listing::default();
                label.awaited_example = Some(index);
            }
            Self::BringBack => label.edit(Aside::bring_back),
            Self::ChooseFile(attachment) => label.choose_file(attachment),
            Self::ChooseColumn(column) => {
                label.edit_place(|place| place.column.clone_from(&column))
            }
            Self::ChooseSheet(sheet) => label.edit_place(|place| {
                place.sheet.clone_from(&sheet);
                place.column.clear();
            }),
            Self::SetEncoding(name) => label.edit_place(|place| place.encoding.clone_from(&name)),
            Self::OpenLabeller(file) => label.open_labeller(file),
            Self::Start => label.start(),
            Self::Stop => label.stop(None),
            Self::Correct(row, correction) => {
                label.correct(row, correction).inspect(|()| label.reread());
            }
            Self::ForgetCorrections => {
                label.corrections = Corrections::default();
                label.accuracies.clear();
                label.teach(None);
                label.reread();
            }
            Self::List(listing) => {
                label.listing = listing;
                label.page = 0;
                label.list();
            }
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

    fn restore(mut self, state: &mut State) {
        self.read_pasted();
        self.features.resize(self.results.len(), None);
        self.base = self.question.as_ref().and_then(|it| labeller_of(it, self.opened_bytes()).ok());
        let order = self.order.take();
        self.teach(None);
        self.order = order;
        state.label = self;
    }

    /// First without the features, then without the results, and last without a labeller that the visitor has as a file.
    fn lighter(&self) -> Option<Self> {
        let rows = self.results.len();
        Some(if self.features.iter().any(Option::is_some) {
            Self { features: vec![None; rows], ..self.clone() }
        } else if self.results.iter().any(Option::is_some) {
            Self { results: vec![None; rows], order: None, ..self.clone() }
        } else {
            self.opened.as_ref()?;
            Self { opened: None, ..self.clone() }
        })
    }
}
