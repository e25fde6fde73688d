//! Labelling with a model that was trained on labels of its own.

use sequitur_encoder::{InputForm, Model};
use sequitur_types::{Error, Pair, Result, message};

use super::parts::parts;
use super::{Choice, Labeller, Labelling};

/// Those that a `model` gives to single texts, if it is such a one.
pub fn own_choices(model: &Model) -> Option<Vec<Choice>> {
    let labels = &model.readout().labels;
    let choices = labels.iter().map(|label| Choice::named(label.name()));
    (model.form() == InputForm::Sentence && !labels.is_empty()).then(|| choices.collect())
}

impl Labeller {
    /// Where each of its choices stands among a model's `own`.
    fn places_among(&self, own: &[Choice]) -> Result<Vec<usize>> {
        let is_plain = !self.is_multiple && self.template.is_none() && self.scorers.is_empty();
        let place = |choice: &Choice| own.iter().position(|it| it.is_named(&choice.name));
        let places = self.choices.iter().map(place).collect::<Option<_>>();
        places.filter(|_| is_plain).ok_or_else(|| only_its_own(own))
    }

    /// A long text gets the mean of its parts' probabilities.
    pub(super) fn classify(&self, model: &Model, own: &[Choice], text: &str) -> Result<Labelling> {
        let places = self.places_among(own)?;
        let mut scores = vec![0.0; places.len()];
        let mut is_truncated = false;
        for part in parts(text) {
            if !model.tokenizer().can_spell(part) {
                is_truncated = true;
                continue;
            }
            let pair = Pair::single(part, usize::MAX)?;
            is_truncated |= !model.tokenizer().encode(&pair)?.cut.is_empty();
            let verdict = model.classify_at_once(&pair)?;
            for (score, &place) in scores.iter_mut().zip(&places) {
                *score += verdict.scores[&model.readout().labels[place]] * part.len() as f64;
            }
        }
        let total = scores.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        scores.iter_mut().for_each(|score| *score /= total);
        Ok(Labelling { is_truncated, ..Labelling::new(scores, false, |_| true) })
    }
}

pub fn only_its_own(own: &[Choice]) -> Error {
    Error::Unusable(message!(
        "model-has-labels",
        "The model gives one of its own labels, and takes no other choice, no template and no examples. They are: {labels}.",
        labels = Vec::from_iter(own.iter().map(|choice| &*choice.name)).join(", ")
    ))
}
