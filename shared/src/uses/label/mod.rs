//! Giving texts the user's own labels with no training: each choice becomes a hypothesis.

mod choice;
mod shortlist;

pub use choice::Choice;
use sequitur_documents::corpus::spreadsheet::{LABEL_COLUMN, PROBABILITY_COLUMN};
use sequitur_encoder::Model;
use sequitur_types::{Error, Label, Pair, Result, message};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::check::require_entailment;

/// A choice fits no text that entails it with less than this probability.
const LEAST_FIT: f64 = 0.05;

/// The choices, and how they are put to a model.
#[derive(Debug, Clone, PartialEq)]
pub struct Labeller {
    choices: Vec<Choice>,
    template: Option<String>,
    is_multiple: bool,
    shortlist: usize,
}

/// What a text was given.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Labelling {
    /// The indices of the choices that fit, the likeliest first. It is empty where none does.
    pub chosen: Vec<usize>,
    /// Each choice's probability. One that was left off the shortlist has 0.
    pub scores: Vec<f64>,
    /// Whether the text was too long to be read to its end.
    pub is_truncated: bool,
}

/// What a text was given, by the names of the choices.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct NamedLabelling {
    /// The choices that fit.
    #[serde(flatten)]
    pub chosen: Chosen,
    /// Each choice's probability.
    #[cfg_attr(feature = "schema", schemars(with = "std::collections::BTreeMap<String, f64>"))]
    pub scores: Map<String, Value>,
    /// Whether the text was too long to be read to its end.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub truncated: bool,
}

/// The choices that fit a text.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Chosen {
    /// The likeliest, unless none fits.
    Label(Option<String>),
    /// All that fit, where each is judged alone.
    Labels(Vec<String>),
}

/// The logarithms of a hypothesis's unnormalised probabilities.
#[derive(Clone, Copy)]
struct Logits {
    entailment: f64,
    /// Of contradiction, or of its like in a two-way model.
    opposite: f64,
    all: f64,
}

impl Labeller {
    /// What each choice is put into, unless there is [another](Self::with_template).
    pub const TEMPLATE: &str = "This text is about {}.";
    /// How many choices are put to the model, unless there is [another number](Self::with_shortlist).
    pub const SHORTLIST: usize = 12;

    /// One that picks one of the `choices` or, if it `is_multiple`, judges each alone.
    pub fn new(choices: Vec<Choice>, is_multiple: bool) -> Result<Self> {
        choice::check(&choices, is_multiple)?;
        Ok(Self { choices, template: None, is_multiple, shortlist: Self::SHORTLIST })
    }

    /// Puts each choice, exactly as it is written, in the place of this template's `{}`.
    pub fn with_template(self, template: &str) -> Result<Self> {
        if template.matches("{}").count() != 1 {
            return Err(Error::Unusable(message!(
                "template-without-place",
                "The template needs one {} for the choice, as in {example}",
                example = format!("{:?}", Self::TEMPLATE)
            )));
        }
        Ok(Self { template: Some(template.to_owned()), ..self })
    }

    /// The same if there is a `template`, and otherwise itself.
    pub fn with_any_template(self, template: Option<&str>) -> Result<Self> {
        template.into_iter().try_fold(self, Self::with_template)
    }

    /// Puts only so many choices to the model for each text: those closest to it in wording.
    pub fn with_shortlist(self, choices: std::num::NonZeroUsize) -> Self {
        Self { shortlist: choices.get(), ..self }
    }

    /// As they were given.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// Whether a text may get several.
    pub fn is_multiple(&self) -> bool {
        self.is_multiple
    }

    /// The names of the columns that it adds to a file's `own`. Beside a label of the file's, its own is "predicted".
    pub fn columns(&self, own: &[String]) -> Vec<String> {
        let label = if self.is_multiple { "labels" } else { LABEL_COLUMN };
        let is_taken = own.iter().any(|name| name.trim().eq_ignore_ascii_case(label));
        let probabilities = match self.is_multiple {
            true => self
                .choices
                .iter()
                .map(|choice| format!("{} {PROBABILITY_COLUMN}", choice.name))
                .collect(),
            false => vec![PROBABILITY_COLUMN.to_owned()],
        };
        [vec![if is_taken { "predicted" } else { label }.to_owned()], probabilities].concat()
    }

    /// A text's cells in those columns. Where no choice fits, the label is empty, and training leaves the row out.
    pub fn cells(&self, labelling: &Labelling) -> Vec<Value> {
        let rounded = |score: &f64| (score * 1e4).round() / 1e4;
        let probabilities = match self.is_multiple {
            true => (0..self.choices.len())
                .map(|at| labelling.scores.get(at).map(rounded).into())
                .collect(),
            false => {
                vec![
                    labelling
                        .chosen
                        .first()
                        .and_then(|&at| labelling.scores.get(at))
                        .map(rounded)
                        .into(),
                ]
            }
        };
        [vec![self.names(labelling).join("; ").into()], probabilities].concat()
    }

    /// Those of the choices that fit.
    pub fn names(&self, labelling: &Labelling) -> Vec<&str> {
        labelling.chosen.iter().map(|&at| self.choices[at].name.as_str()).collect()
    }

    /// A labelling with the names of its choices.
    pub fn named(&self, labelling: &Labelling) -> NamedLabelling {
        let mut names = self.names(labelling).into_iter().map(str::to_owned);
        let chosen = if self.is_multiple {
            Chosen::Labels(names.collect())
        } else {
            Chosen::Label(names.next())
        };
        let scores = self.choices.iter().zip(&labelling.scores);
        let scores = scores.map(|(choice, &score)| (choice.name.clone(), score.into())).collect();
        NamedLabelling { chosen, scores, truncated: labelling.is_truncated }
    }

    /// What `label --json` says of a text, but for its id.
    pub fn json(&self, labelling: &Labelling) -> Map<String, Value> {
        json!(self.named(labelling)).as_object().cloned().unwrap_or_default()
    }

    /// Labels one text.
    pub fn label(&self, model: &Model, text: &str) -> Result<Labelling> {
        pollster::block_on(self.label_by(model, text, async |pair| model.logits(pair)))
    }

    /// The same, where `read` gives that model's [logits](Model::logits) from elsewhere.
    pub async fn label_by(
        &self,
        model: &Model,
        text: &str,
        mut read: impl AsyncFnMut(&Pair) -> Result<Vec<f32>>,
    ) -> Result<Labelling> {
        require_entailment(model)?;
        let mut judged = Vec::new();
        let mut is_truncated = false;
        let has_words = text.contains(char::is_alphanumeric) && model.tokenizer().can_spell(text);
        let shortlist = shortlist::closest(&self.choices, text, self.shortlist, model);
        for at in shortlist.into_iter().filter(|_| has_words) {
            let mut both = Vec::new();
            for hypothesis in self.hypotheses(&self.choices[at]) {
                let pair = model.prompt(&Pair::with_limit(text, hypothesis, usize::MAX)?)?.pair;
                is_truncated = is_truncated || !model.tokenizer().encode(&pair)?.cut.is_empty();
                both.push(Logits::new(&model.readout().labels, &read(&pair).await?)?);
            }
            let likelier = both.into_iter().max_by(|a, b| a.entailment.total_cmp(&b.entailment));
            judged.extend(likelier.map(|logits| (at, logits)));
        }
        Ok(Labelling { is_truncated, ..self.decide(&judged) })
    }

    /// One for a choice's name, and one for its description.
    fn hypotheses(&self, choice: &Choice) -> Vec<String> {
        let name = if self.template.is_some() { choice.name.clone() } else { choice.words() };
        let template = self.template.as_deref().unwrap_or(Self::TEMPLATE);
        [&name]
            .into_iter()
            .chain(&choice.description)
            .map(|words| template.replace("{}", words))
            .collect()
    }

    /// The scores are those of the zero-shot pipeline of `transformers`.
    fn decide(&self, judged: &[(usize, Logits)]) -> Labelling {
        let entailments = Vec::from_iter(judged.iter().map(|(_, logits)| logits.entailment));
        let mut scores = vec![0.0; self.choices.len()];
        for (at, Logits { entailment, opposite, .. }) in judged {
            let rivals =
                if self.is_multiple { &[*entailment, *opposite][..] } else { &entailments };
            scores[*at] = (entailment - log_sum(rivals)).exp();
        }
        let fits =
            |(_, logits): &&(usize, Logits)| (logits.entailment - logits.all).exp() >= LEAST_FIT;
        let mut ranked = Vec::from_iter(judged);
        ranked.sort_by(|a, b| scores[b.0].total_cmp(&scores[a.0]));
        match self.is_multiple {
            true => ranked.retain(|(at, _)| scores[*at] > 0.5),
            false => ranked.truncate(1),
        }
        let chosen = ranked.into_iter().filter(fits).map(|(at, _)| *at).collect();
        Labelling { chosen, scores, is_truncated: false }
    }
}

impl Logits {
    fn new(labels: &[Label], outputs: &[f32]) -> Result<Self> {
        if !outputs.iter().all(|output| output.is_finite()) {
            return Err(Error::damaged("The model", "its output is not a number"));
        }
        let mut all = Vec::from_iter(outputs.iter().copied().map(f64::from));
        // A sigmoid is a softmax against a second logit of 0.
        all.resize(labels.len(), 0.0);
        let of = |wanted: Label| labels.iter().position(|label| *label == wanted).map(|at| all[at]);
        let opposite = of(Label::Contradiction).or(of(Label::NotEntailment)).or(of(Label::Neutral));
        Ok(Self {
            entailment: of(Label::Entailment).unwrap_or_default(),
            opposite: opposite.unwrap_or_default(),
            all: log_sum(&all),
        })
    }
}

/// The logarithm of the sum of their exponentials.
fn log_sum(logits: &[f64]) -> f64 {
    let highest = logits.iter().copied().fold(f64::MIN, f64::max);
    highest + logits.iter().map(|logit| (logit - highest).exp()).sum::<f64>().ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each row is the odds of entailment, neutral and contradiction.
    fn decided(is_multiple: bool, rows: &[[f32; 3]]) -> (Vec<usize>, Vec<f64>) {
        let choices = (0..rows.len()).map(|at| Choice::new(&at.to_string())).collect();
        let labels = [Label::Entailment, Label::Neutral, Label::Contradiction];
        let logits = rows.iter().map(|row| Logits::new(&labels, &row.map(f32::ln)).unwrap());
        let labelling = Labeller::new(choices, is_multiple)
            .unwrap()
            .decide(&Vec::from_iter(logits.enumerate()));
        (labelling.chosen, labelling.scores.iter().map(|score| (100.0 * score).round()).collect())
    }

    #[test]
    fn choices_compete_unless_each_is_judged_alone() {
        let rows = [[3.0, 1.0, 1.0], [6.0, 1.0, 4.0], [1.0, 1.0, 9.0]];
        assert_eq!(decided(false, &rows), (vec![1], vec![30.0, 60.0, 10.0]));
        assert_eq!(decided(true, &rows), (vec![0, 1], vec![75.0, 60.0, 10.0]));
    }

    #[test]
    fn the_best_of_bad_choices_does_not_fit() {
        for is_multiple in [false, true] {
            assert_eq!(decided(is_multiple, &[[3.0, 999.0, 1.0], [1.0, 1.0, 999.0]]).0, [0; 0]);
        }
    }
}
