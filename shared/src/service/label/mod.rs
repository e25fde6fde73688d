//! The user's own labels for some texts.

mod job;

pub use job::LabelJob;
use sequitur_language::lexicon::Idf;
use sequitur_types::{Message, Pair, message};
use serde::{Deserialize, Serialize};

use super::{BadRequest, Host, Observer, Service, reading_method};
use crate::models::{Catalogue, Readers};
use crate::uses::label::{Choice, Example, Labeller, Labelling, NamedLabelling, Origin};

/// One of your own labels for each text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct LabelRequest {
    /// What is to be labelled.
    pub texts: Vec<String>,
    /// The labels, beside any that the examples have.
    #[serde(default)]
    pub choices: Vec<GivenChoice>,
    /// Labelled texts to learn from first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub examples: Vec<GivenExample>,
    /// The hypothesis that each choice is put into, at its `{}`.
    pub template: Option<String>,
    /// Whether each choice is judged alone, so that a text may get several.
    #[serde(default)]
    pub multiple: bool,
    /// `best`, which is the default, or an encoder for entailment.
    pub method: Option<String>,
}

/// A label to choose.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "A choice is a text, or an object with a name and any description.")]
pub enum GivenChoice {
    /// A name, with any description after `=`.
    Text(String),
    /// The two apart.
    Described(Choice),
}

/// A text with the label that it should have.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct GivenExample {
    /// The text.
    pub text: String,
    /// Its label, or a list of them. An empty list says that none fits.
    #[serde(alias = "labels")]
    pub label: GivenLabels,
    /// What an earlier labelling gave it. A label that a person changed counts for more than one that was left so.
    pub suggested: Option<GivenLabels>,
    /// The probability of that. It tells how many errors to expect among the labels that were left so.
    pub probability: Option<f32>,
    /// Whether a person has found that right, if it was left so.
    #[serde(default)]
    pub confirmed: bool,
}

/// The name of a label, or those of several.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "A label is a text, or a list of texts.")]
pub enum GivenLabels {
    /// One.
    One(String),
    /// Any number.
    Several(Vec<String>),
}

/// What a text was given.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LabelLine {
    /// The text's number, from 1.
    pub id: String,
    /// Its labels and scores.
    #[serde(flatten)]
    pub labelling: NamedLabelling,
    /// The share of texts like the examples that should be labelled rightly, if those are enough to tell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expected_accuracy: Option<f64>,
}

/// For each text, its encoders, or why none will do.
pub type LabelPlan = Vec<Result<Readers, Message>>;

impl GivenLabels {
    fn names(&self) -> Vec<String> {
        let names = match self {
            Self::One(only) => std::slice::from_ref(only),
            Self::Several(all) => all,
        };
        names.iter().map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect()
    }
}

impl GivenExample {
    /// It is none if nobody has labelled it.
    fn example(&self) -> Option<Example> {
        match &self.suggested {
            None if self.label == GivenLabels::Several(Vec::new()) => {
                Some(Example::new(&self.text, Vec::new(), Origin::Given))
            }
            ours => Example::of_row(
                &self.text,
                self.label.names(),
                ours.as_ref().map(GivenLabels::names),
                self.confirmed,
            )
            .map(|example| example.with_probability(self.probability)),
        }
    }
}

impl LabelRequest {
    /// What puts its choices to a model, before it has learnt anything.
    pub fn labeller(&self) -> sequitur_types::Result<Labeller> {
        let read = |choice: &GivenChoice| match choice {
            GivenChoice::Text(text) => Choice::new(text),
            GivenChoice::Described(choice) => choice.clone(),
        };
        let mut choices = self.choices.iter().map(read).collect();
        Choice::add_labels(&mut choices, &self.examples());
        Labeller::new(choices, self.multiple)?.with_any_template(self.template.as_deref())
    }

    fn examples(&self) -> Vec<Example> {
        self.examples.iter().filter_map(GivenExample::example).collect()
    }

    /// Which of the encoders of a `catalogue` a `labeller` takes for its texts.
    pub fn plan(
        &self,
        labeller: &Labeller,
        catalogue: &Catalogue,
        idf: &Idf,
    ) -> Result<LabelPlan, BadRequest> {
        check_lengths(&self.texts)?;
        let method = reading_method(self.method.as_deref())?;
        let plan = labeller.readers(self.texts.iter().map(String::as_str), method, catalogue, idf);
        Ok(plan.map(|readers| Ok(readers?)).collect())
    }
}

fn check_lengths<'a>(texts: impl IntoIterator<Item = &'a String>) -> Result<(), BadRequest> {
    let limit = Pair::MAX_CHARS;
    match texts.into_iter().position(|text| text.chars().count() > limit) {
        Some(at) => Err(BadRequest(message!(
            "nth-text-too-long",
            "Text {number} has over {limit} characters.",
            number = at + 1,
            limit
        ))),
        None => Ok(()),
    }
}

impl<H: Host> Service<H> {
    pub(super) fn label_all(
        &self,
        request: &LabelRequest,
        observer: &dyn Observer,
    ) -> Result<Vec<LabelLine>, H::Error> {
        let method = request.method.as_deref();
        check_lengths(&request.texts)?;
        check_lengths(request.examples.iter().map(|example| &example.text))?;
        let labeller = match self.own_choices() {
            Some(own) if request.choices.is_empty() && request.examples.is_empty() => {
                let choices = own.into_iter().map(GivenChoice::Described).collect();
                LabelRequest { choices, ..request.clone() }.labeller()
            }
            _ => request.labeller(),
        };
        let mut job = self.labelling(labeller.map_err(BadRequest::of)?, method)?;
        let has_foreign_texts = request.texts.iter().any(|text| job.is_foreign(text));
        let estimate = job.learn(&request.examples(), has_foreign_texts, observer)?;
        let labellings = job.label_strictly(&request.texts, observer)?;
        let line = |(labelling, id): (&Labelling, usize)| LabelLine {
            id: id.to_string(),
            labelling: job.labeller().named(labelling),
            expected_accuracy: estimate.map(|estimate| estimate.accuracy),
        };
        Ok(labellings.iter().zip(1..).map(line).collect())
    }
}
