//! The three requests, and the lines that answer them.

use anyhow::Result;
use sequitur::uses::check::Source;
use sequitur::uses::label::{Choice, Labeller};
use sequitur::{Pair, Side};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{BadRequest, Cancellation, Service};
use crate::report::output::VerdictLine;

/// What a program asks. `docs/programs.md` has the fields of each kind.
pub struct Request(Kind);

enum Kind {
    Classify(Classify),
    Check(Check),
    Label(Label),
}

type Reader = fn(&[u8]) -> serde_json::Result<Kind>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Classify {
    premise: Option<String>,
    hypothesis: Option<String>,
    pairs: Option<Vec<Texts>>,
    #[serde(default)]
    methods: Vec<String>,
    #[serde(default)]
    explain: bool,
}

#[derive(Deserialize)]
struct Texts {
    id: Option<Value>,
    premise: Option<String>,
    hypothesis: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Check {
    answer: String,
    sources: Vec<GivenSource>,
    method: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "A source is a text, or an object with a name and a text.")]
enum GivenSource {
    Text(String),
    Named(Source),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Label {
    texts: Vec<String>,
    choices: Vec<GivenChoice>,
    template: Option<String>,
    #[serde(default)]
    multiple: bool,
    method: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "A choice is a text, or an object with a name and any description.")]
enum GivenChoice {
    Text(String),
    Described(Choice),
}

impl Kind {
    fn reader(name: &str) -> Option<Reader> {
        Some(match name {
            "classify" => |json| serde_json::from_slice(json).map(Self::Classify),
            "check" => |json| serde_json::from_slice(json).map(Self::Check),
            "label" => |json| serde_json::from_slice(json).map(Self::Label),
            _ => return None,
        })
    }
}

impl Request {
    /// Whether there are requests of this `kind`.
    pub fn is_kind(kind: &str) -> bool {
        Kind::reader(kind).is_some()
    }

    /// Reads the JSON of a request of this `kind`: `classify`, `check` or `label`.
    pub fn parse(kind: &str, json: &[u8]) -> Result<Self> {
        let unknown = || BadRequest::of("A request is to classify, to check or to label.");
        Kind::reader(kind).ok_or_else(unknown)?(json)
            .map(Self)
            .map_err(|cause| BadRequest::of(format!("The request is malformed: {cause}")))
    }

    /// How many pairs or texts it has.
    pub fn size(&self) -> usize {
        match &self.0 {
            Kind::Classify(request) => request.pairs.as_ref().map_or(1, Vec::len),
            Kind::Check(_) => 1,
            Kind::Label(request) => request.texts.len(),
        }
    }
}

impl Service {
    /// The lines that the command of the request's name would print with `--json`.
    pub fn answer(&self, request: Request, cancellation: &Cancellation) -> Result<Vec<Value>> {
        match request.0 {
            Kind::Classify(request) => request.answer(self, cancellation),
            Kind::Check(request) => request.answer(self, cancellation),
            Kind::Label(request) => request.answer(self, cancellation),
        }
    }
}

impl Classify {
    fn answer(self, service: &Service, cancellation: &Cancellation) -> Result<Vec<Value>> {
        let named = self.methods.iter().map(|name| service.method(Some(name)));
        let mut methods = named.collect::<Result<Vec<_>>>()?;
        let mut seen = std::collections::HashSet::new();
        methods.retain(|method| seen.insert(method.name()));
        if methods.is_empty() {
            methods.push(service.method(None)?);
        }
        let is_alone = self.pairs.is_none();
        let all = match (self.premise, self.hypothesis, self.pairs) {
            (None, None, Some(pairs)) => pairs,
            (premise, hypothesis @ Some(_), None) => vec![Texts { id: None, premise, hypothesis }],
            _ => return Err(BadRequest::of("Give a premise and a hypothesis, or else pairs.")),
        };
        let pairs = Vec::from_iter(all.iter().map(Texts::pair));
        let judged = service.judge(&pairs, &methods, self.explain, cancellation)?;
        // Among several pairs, one that is faulty costs the others nothing.
        if let Some(Err(error)) = judged.iter().flatten().find(|it| is_alone && it.is_err()) {
            return Err(BadRequest::of(error));
        }
        let mut lines = Vec::new();
        for ((texts, outcomes), number) in all.iter().zip(judged).zip(1..) {
            let id = match &texts.id {
                Some(Value::String(id)) => id.clone(),
                id => id.clone().unwrap_or(number.into()).to_string(),
            };
            let line = |(method, outcome): (&&_, _)| json!(VerdictLine::new(&id, method, outcome));
            lines.extend(methods.iter().zip(&outcomes).map(line));
        }
        Ok(lines)
    }
}

impl Texts {
    /// With no premise, the hypothesis is a text to judge alone.
    fn pair(&self) -> sequitur::Result<Pair> {
        match (&self.premise, &self.hypothesis) {
            (_, None) => Err(sequitur::Error::EmptyText(Side::Hypothesis)),
            (None, Some(text)) => Pair::single(text, Pair::MAX_CHARS),
            (Some(premise), Some(hypothesis)) => Pair::new(premise, hypothesis),
        }
    }
}

impl Check {
    fn answer(self, service: &Service, cancellation: &Cancellation) -> Result<Vec<Value>> {
        let named = |(source, number): (GivenSource, usize)| match source {
            GivenSource::Text(text) => Source::new(number.to_string(), text),
            GivenSource::Named(source) => source,
        };
        let sources = Vec::from_iter(self.sources.into_iter().zip(1..).map(named));
        let method = service.method(self.method.as_deref())?;
        let sentences = service.check(&self.answer, &sources, method, cancellation)?;
        Ok(sentences.iter().map(|sentence| with_id(1, json!(sentence))).collect())
    }
}

impl Label {
    fn answer(self, service: &Service, cancellation: &Cancellation) -> Result<Vec<Value>> {
        let read = |choice| match choice {
            GivenChoice::Text(text) => Choice::new(&text),
            GivenChoice::Described(choice) => choice,
        };
        let choices = self.choices.into_iter().map(read).collect();
        let labeller = Labeller::new(choices, self.multiple)
            .and_then(|labeller| labeller.with_any_template(self.template.as_deref()))
            .map_err(BadRequest::of)?;
        let method = service.method(self.method.as_deref())?;
        let labellings = service.label(&self.texts, &labeller, method, cancellation)?;
        let line = |(labelling, id)| with_id(id, labeller.json(labelling).into());
        Ok(labellings.iter().zip(1..).map(line).collect())
    }
}

fn with_id(id: usize, mut line: Value) -> Value {
    if let Some(fields) = line.as_object_mut() {
        fields.shift_insert(0, "id".to_owned(), id.to_string().into());
    }
    line
}
