//! The user's own labels for some texts.

use sequitur_language::lexicon::Idf;
use sequitur_types::{Pair, message};
use serde::{Deserialize, Serialize};

use super::{BadRequest, Host, Observer, Service, map, reading_method};
use crate::models::{Catalogue, ModelId, Reading};
use crate::uses::label::{Choice, Labeller, Labelling, NamedLabelling};

/// One of your own labels for each text.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct LabelRequest {
    /// What is to be labelled.
    pub texts: Vec<String>,
    /// The labels.
    pub choices: Vec<GivenChoice>,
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

/// What a text was given.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LabelLine {
    /// The text's number, from 1.
    pub id: String,
    /// Its labels and scores.
    #[serde(flatten)]
    pub labelling: NamedLabelling,
}

impl LabelRequest {
    /// What puts its choices to a model.
    pub fn labeller(&self) -> sequitur_types::Result<Labeller> {
        let read = |choice: &GivenChoice| match choice {
            GivenChoice::Text(text) => Choice::new(text),
            GivenChoice::Described(choice) => choice.clone(),
        };
        Labeller::new(self.choices.iter().map(read).collect(), self.multiple)?
            .with_any_template(self.template.as_deref())
    }

    /// For each text, its encoder among those of a `catalogue`, or why none will do.
    pub fn plan(
        &self,
        catalogue: &Catalogue,
        idf: &Idf,
    ) -> Result<Vec<sequitur_types::Result<ModelId>>, BadRequest> {
        self.labeller().map_err(BadRequest::of)?;
        check_lengths(&self.texts)?;
        let method = reading_method(self.method.as_deref())?;
        Ok(self
            .texts
            .iter()
            .map(|text| catalogue.choose(method, Reading::Text(text, &[]), idf))
            .collect())
    }
}

fn check_lengths(texts: &[String]) -> Result<(), BadRequest> {
    let limit = Pair::MAX_CHARS;
    match texts.iter().position(|text| text.chars().count() > limit) {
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
        let labeller = request.labeller().map_err(BadRequest::of)?;
        let labellings =
            self.label_strictly(&request.texts, &labeller, request.method.as_deref(), observer)?;
        let line =
            |(it, id): (&_, usize)| LabelLine { id: id.to_string(), labelling: labeller.named(it) };
        Ok(labellings.iter().zip(1..).map(line).collect())
    }

    /// What each text is given by the encoder of a `method`, or why it gets nothing.
    pub fn label(
        &self,
        texts: &[&str],
        labeller: &Labeller,
        method: Option<&str>,
        observer: &dyn Observer,
    ) -> Result<Vec<sequitur_types::Result<Labelling>>, H::Error> {
        let reader = |&text| Ok((text, self.reader(method, Reading::Text(text, &[]), observer)?));
        let assigned = texts.iter().map(reader).collect::<Result<Vec<_>, H::Error>>()?;
        Ok(map(&assigned, observer, |(text, model)| {
            labeller.label(model, text).inspect(|_| observer.advance())
        })?)
    }

    /// The same, where one text that is too long or cannot be labelled fails them all.
    pub fn label_strictly(
        &self,
        texts: &[String],
        labeller: &Labeller,
        method: Option<&str>,
        observer: &dyn Observer,
    ) -> Result<Vec<Labelling>, H::Error> {
        check_lengths(texts)?;
        let labellings = self.label(
            &Vec::from_iter(texts.iter().map(String::as_str)),
            labeller,
            method,
            observer,
        )?;
        Ok(labellings.into_iter().collect::<Result<_, _>>().map_err(BadRequest::of)?)
    }
}
