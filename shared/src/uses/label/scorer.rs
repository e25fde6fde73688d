//! Each choice's logit: from its name alone at first, and then from examples too.
//!
//! A logit is on a scale where 0 stands for "none fits". The constants were chosen on dev sets.

use super::features::Features;
use super::inputs;
use crate::models::ModelId;

/// What a cosine is worth beside the log odds of entailment.
const CLOSENESS: f32 = 15.0;
/// It makes probabilities of the two that are about as often right as they say.
const SHARPNESS: f32 = 0.4;
/// How much more it takes to be one of several labels than to be better than none.
const MARGIN_OF_SEVERAL: f32 = 2.5;
/// The usual entailment of a wrong choice, which stands in for one that was not judged.
const UNJUDGED: f32 = -4.0;
/// How far the entailment of a right choice may lie above that.
const REACH: f32 = 12.0;

/// The weights for the texts that one model gives vectors of.
#[derive(Debug, Clone, PartialEq)]
pub struct Scorer {
    pub vectors: Option<ModelId>,
    /// `[inputs][choices]`. Before any example there are none.
    pub weights: Vec<f32>,
    pub closeness: f32,
    pub entailment: f32,
    pub threshold: f32,
}

/// The two parts of each choice's logit, before the threshold.
pub struct Terms {
    /// What takes no model for entailment, and so is known of every choice.
    pub prior: Vec<f32>,
    pub entailment: Vec<f32>,
}

impl Scorer {
    pub fn untaught(vectors: Option<ModelId>, is_multiple: bool) -> Self {
        Self {
            vectors,
            weights: Vec::new(),
            closeness: SHARPNESS * CLOSENESS,
            entailment: SHARPNESS,
            threshold: if is_multiple { SHARPNESS * MARGIN_OF_SEVERAL } else { 0.0 },
        }
    }

    /// A `catch_all` is as good as none, whatever its name suggests.
    pub fn terms(
        &self,
        text: &str,
        features: &Features,
        choices: usize,
        catch_all: Option<usize>,
    ) -> Terms {
        let mut prior = Vec::from_iter(features.closeness.iter().map(|it| self.closeness * it));
        prior.resize(choices, 0.0);
        // Of an example that no model judged, entailment says nothing either way.
        let unjudged = if features.judged.is_empty() { 0.0 } else { UNJUDGED };
        let mut entailment = vec![self.entailment * unjudged; choices];
        for &(choice, logits) in features.judged.iter().filter(|(at, _)| *at < choices) {
            let fit = logits.log_odds() - features.readers.least_fit();
            entailment[choice] = self.entailment * fit as f32;
        }
        if let Some(choice) = catch_all {
            prior[choice] = 0.0;
            entailment[choice] = 0.0;
        }
        if !self.weights.is_empty() {
            inputs::add_products(&mut prior, &inputs::all(text, &features.vector), &self.weights);
        }
        Terms { prior, entailment }
    }

    pub fn logits(&self, Terms { prior, entailment }: &Terms) -> Vec<f32> {
        prior.iter().zip(entailment).map(|(a, b)| a + b - self.threshold).collect()
    }

    /// How far behind the best prior a choice may be, and still win by its entailment.
    pub fn reach(&self) -> f32 {
        self.entailment * REACH
    }

    /// The same for other choices. Each has its index among the `known` ones, unless it is new.
    pub fn rearranged(&self, known: usize, places: &[Option<usize>]) -> Self {
        let rearrange = |row| places.iter().map(move |at| at.map_or(0.0, |at| weight(row, at)));
        Self { weights: self.weights.chunks(known).flat_map(rearrange).collect(), ..*self }
    }
}

fn weight(row: &[f32], choice: usize) -> f32 {
    row[choice]
}
