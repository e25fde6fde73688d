//! The requests about a corpus. The analysis worker keeps the corpus and does all the counting, so
//! the page only ever holds a screenful.

use sequitur::models::ModelId;
use sequitur::{Label, Message};
use serde::{Deserialize, Serialize};

use super::Guesses;

/// How many pairs a list shows at a time.
pub const PAGE: usize = 25;

#[derive(Serialize, Deserialize)]
pub enum CorpusRequest {
    /// Reads the file that comes with it, and replies with [`Opened`].
    Open { layout: Layout, with_model: bool },
    /// Judges some pairs from this one on or, with the model, this one. Replies with a
    /// [`ClassifyStep`](sequitur::service::ClassifyStep) whose result is how many are done.
    Advance { first: usize, guesses: Guesses },
    /// Replies with the texts of at most `count` pairs.
    Texts { first: usize, count: usize },
    /// Replies with a [`Score`] for each method, on so many of the first pairs.
    Scores(usize),
    /// Replies with a [`Listing`] from so many of the first pairs.
    List(Filter, usize),
    /// Replies with the CSV of `predict --out`. Each pair past so many has this as its error.
    Export(String, usize),
    /// Replies with [`Accuracies`] on so many of the first pairs.
    Fit(Cascade, usize),
}

/// The command line's reading options. An empty one is not given.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub premise: String,
    pub hypothesis: String,
    pub label: String,
    pub labels: String,
    pub sheet: String,
    pub encoding: String,
    pub no_header: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Opened {
    pub pairs: usize,
    pub notes: Vec<Message>,
    /// The language of many of its pairs, if that is not English.
    pub foreign: Option<String>,
    /// The encoder that suits it.
    pub model: ModelId,
    /// The one that the visitor starts from.
    pub cascade: Cascade,
}

/// A method's record on the pairs so far.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub method: String,
    /// Of all the pairs so far, labelled or not.
    pub coverage: f64,
    pub accuracy: Option<f64>,
    pub interval: Option<[f64; 2]>,
    pub labels: Vec<Label>,
    /// A row for each gold label, with a count for each label and last for abstentions.
    pub confusion: Vec<Vec<usize>>,
}

impl Score {
    /// Whether neutral and contradiction were told apart.
    pub fn is_three_way(&self) -> bool {
        self.labels.iter().any(|label| *label != label.two_way())
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub method: String,
    /// A cell of its confusion matrix: the gold label, and its answer.
    pub cell: Option<(Label, Option<Label>)>,
    /// Another method, which must have answered otherwise.
    pub against: Option<String>,
    pub page: usize,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub total: usize,
    pub rows: Vec<Row>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub texts: [String; 2],
    pub gold: Option<Label>,
    /// What each method of the filter says.
    pub answers: Vec<(String, String)>,
}

/// A cascade of the visitor's own.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Cascade {
    /// In order, each with whether it is switched on.
    pub rules: Vec<(String, bool)>,
    /// In percent, as the next two are.
    pub lexical_overlap: u32,
    /// Under this, Naive Bayes calls an overlap low. With none, that is fitted.
    pub low_overlap: Option<u32>,
    pub training_share: u32,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Accuracies {
    /// How many pairs were right, and of how many: in training, then in the test.
    pub counts: [[usize; 2]; 2],
    pub low_overlap: f64,
}
