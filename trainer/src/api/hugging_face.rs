//! The text-classification and zero-shot requests of `huggingface_hub`'s `InferenceClient`.

use std::num::NonZeroUsize;

use anyhow::Result;
use schemars::JsonSchema;
use sequitur::service::{BadRequest, Cancellation};
use sequitur::uses::label::{Choice, Labeller};
use sequitur::{Method, Pair, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use store::host::Service;

/// The client sends one text, so its users put one of these between a premise and a hypothesis.
const SEPARATORS: [&str; 2] = ["</s></s>", "[SEP]"];

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "InferenceRequest")]
pub struct Request {
    inputs: Inputs,
    #[serde(default)]
    parameters: Parameters,
}

#[derive(Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "The inputs are a text, an object with text and text_pair, or a list of those."
)]
enum Inputs {
    Several(Vec<Input>),
    One(Input),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Input {
    Text(String),
    Pair { text: String, text_pair: String },
}

#[derive(Default, Deserialize, JsonSchema)]
struct Parameters {
    top_k: Option<usize>,
    function_to_apply: Option<String>,
    candidate_labels: Option<Candidates>,
    hypothesis_template: Option<String>,
    multi_label: Option<bool>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "The candidate labels are a list, or one text with commas.")]
enum Candidates {
    Listed(Vec<String>),
    Joined(String),
}

/// A label with its probability.
#[derive(Serialize, JsonSchema)]
pub struct Score<'a> {
    label: &'a str,
    score: f64,
}

/// That of a zero-shot answer. No client reads both.
#[derive(Clone, Copy)]
pub enum Shape {
    /// An object for each label.
    Rows,
    /// One object with the lists `labels` and `scores`.
    Columns,
}

impl Shape {
    /// The client changed in 1.1.5, and has its version in its `User-Agent`.
    pub fn read_by(agent: &str) -> Self {
        let version = agent.split(';').find_map(|part| part.trim().strip_prefix("hf_hub/"));
        let numbers =
            version.map(|it| Vec::from_iter(it.split('.').map_while(|it| it.parse::<u32>().ok())));
        if numbers.is_some_and(|numbers| numbers[..] < [1, 1, 5][..]) {
            Self::Columns
        } else {
            Self::Rows
        }
    }

    fn of(self, text: &str, scores: Vec<(&str, f64)>) -> Value {
        let rows = ranked(scores, None);
        let column = |field| Value::from_iter(rows.iter().map(|row| row[field].clone()));
        match self {
            Self::Columns => {
                json!({ "sequence": text, "labels": column("label"), "scores": column("score") })
            }
            Self::Rows => rows.into(),
        }
    }
}

impl Request {
    pub fn parse(json: &[u8]) -> Result<Self> {
        Ok(serde_json::from_slice(json).map_err(BadRequest::malformed)?)
    }

    fn inputs(&self) -> &[Input] {
        match &self.inputs {
            Inputs::Several(all) => all,
            Inputs::One(only) => std::slice::from_ref(only),
        }
    }

    pub fn size(&self) -> usize {
        self.inputs().len()
    }

    pub fn answer(
        &self,
        service: &Service,
        method: &Method,
        shape: Shape,
        stop: &Cancellation,
    ) -> Result<Value> {
        let candidates = match &self.parameters.candidate_labels {
            None => return self.classify(service, method, stop),
            Some(Candidates::Listed(all)) => Vec::from_iter(all.iter().map(String::as_str)),
            Some(Candidates::Joined(all)) => all.split(',').map(str::trim).collect(),
        };
        let labeller = self.labeller(&candidates).map_err(BadRequest::of)?;
        let texts = self.inputs().iter().map(|input| match input {
            Input::Text(text) => Ok(text.clone()),
            Input::Pair { .. } => Err(BadRequest::of("Candidate labels are for single texts.")),
        });
        let texts = texts.collect::<Result<Vec<_>, _>>()?;
        let labellings =
            service.labelling(labeller, Some(method.name()))?.label_strictly(&texts, stop)?;
        let scores =
            labellings.into_iter().map(|it| candidates.iter().copied().zip(it.scores).collect());
        let mut all =
            Vec::from_iter(texts.iter().zip(scores).map(|(text, scores)| shape.of(text, scores)));
        Ok(if matches!(self.inputs, Inputs::One(_)) { all.remove(0) } else { all.into() })
    }

    /// As in the pipeline of `transformers`, every candidate is judged, and has no description.
    fn labeller(&self, candidates: &[&str]) -> sequitur::Result<Labeller> {
        let choices = candidates.iter().map(|name| Choice::named(name)).collect();
        let labeller = Labeller::new(choices, self.parameters.multi_label.unwrap_or(false))?;
        let template = self.parameters.hypothesis_template.as_deref();
        labeller
            .with_shortlist(NonZeroUsize::MAX)
            .with_template(template.unwrap_or(Labeller::TEMPLATE))
    }

    fn classify(&self, service: &Service, method: &Method, stop: &Cancellation) -> Result<Value> {
        if self.parameters.function_to_apply.as_ref().is_some_and(|it| it != "softmax") {
            return Err(BadRequest::of(
                "The scores are probabilities. Leave function_to_apply out.",
            )
            .into());
        }
        let pairs = Vec::from_iter(self.inputs().iter().map(Input::pair));
        let answer =
            |(mut outcomes, pair): (Vec<sequitur::Result<Verdict>>, &sequitur::Result<Pair>)| {
                let verdict = outcomes.remove(0).map_err(|error| match pair {
                    Ok(pair) if pair.is_single() => BadRequest::of(
                        "Put </s></s> or [SEP] between the premise and the hypothesis.",
                    ),
                    _ => BadRequest::of(error),
                })?;
                Ok(Value::from(ranked(scores(&verdict), self.parameters.top_k)))
            };
        service.judge(&pairs, &[method], 0, stop)?.into_iter().zip(&pairs).map(answer).collect()
    }
}

impl Input {
    fn pair(&self) -> sequitur::Result<Pair> {
        match self {
            Self::Pair { text, text_pair } => Pair::new(text, text_pair),
            Self::Text(text) => match SEPARATORS.iter().find_map(|it| text.split_once(it)) {
                Some((premise, hypothesis)) => Pair::new(premise.trim(), hypothesis.trim()),
                None => Pair::single(text, Pair::MAX_CHARS),
            },
        }
    }
}

/// A proof or a rule is sure of its label, and an abstention has none.
fn scores(verdict: &Verdict) -> Vec<(&str, f64)> {
    match (&verdict.label, verdict.score) {
        (None, score) => Vec::from_iter(score.map(|score| ("score", score))),
        (Some(label), _) if verdict.scores.is_empty() => vec![(label.name(), 1.0)],
        _ => verdict.scores.iter().map(|(label, &score)| (label.name(), score)).collect(),
    }
}

fn ranked(mut scores: Vec<(&str, f64)>, most: Option<usize>) -> Vec<Value> {
    scores.sort_by(|a, b| b.1.total_cmp(&a.1));
    scores.truncate(most.unwrap_or(usize::MAX));
    scores.into_iter().map(|(label, score)| json!(Score { label, score })).collect()
}
