//! What may be wrong with the training pairs themselves.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use sequitur::eval::{McNemar, Outcome, Outcomes};
use sequitur::uses::shortened;
use sequitur::{Gold, Label, Pair, Side, Verdict};
use store::terminal::output::{Table, summary};

use super::gain::{accuracy, majority};

const MOST_SUSPECTS: usize = 30;
const FOLDS: usize = 5;
/// The hypothesis gives the label away if it beats the commonest label by so much, with a p under this.
const LEAST_EXCESS: f64 = 0.1;
const SIGNIFICANT: f64 = 0.01;

/// The pairs whose label the model finds least likely, though it was trained on them.
pub fn suspects(pairs: &[(Pair, Gold)], verdicts: &[Verdict]) -> Option<Table> {
    let likelihood = |label: &Label, verdict: &Verdict| {
        let own = verdict.scores.iter().filter(|(it, _)| *it == label || it.two_way() == *label);
        own.map(|(_, &score)| score).reduce(|a, b| a + b)
    };
    let mut doubted =
        Vec::from_iter(pairs.iter().zip(verdicts).filter_map(|((pair, gold), verdict)| {
            let label = gold.label().filter(|&it| verdict.label.as_ref() != Some(it))?;
            Some((likelihood(label, verdict).filter(|&it| it < 0.5)?, label, verdict, pair))
        }));
    doubted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let rows = doubted.iter().take(MOST_SUSPECTS).map(|(likelihood, label, verdict, pair)| {
        let start = |side| shortened(pair.text(side));
        let own = [label.to_string(), format!("{likelihood:.2}"), summary(verdict)];
        own.into_iter().chain(Side::BOTH.map(start)).collect()
    });
    let header = ["label", "its probability", "the model says", "premise", "hypothesis"];
    let title = "The training pairs most likely to be mislabelled";
    (!doubted.is_empty()).then(|| Table::new(title, &header, rows))
}

/// A warning, if Naive Bayes over the words of the hypotheses alone predicts the labels, by cross-validation.
pub fn giveaway(pairs: &[(Pair, Gold)]) -> Option<String> {
    let words = |pair: &Pair| {
        let text = pair.text(Side::Hypothesis).to_lowercase();
        let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
        BTreeSet::from_iter(words.map(str::to_owned))
    };
    let labelled = pairs.iter().filter(|(pair, _)| !pair.is_single());
    let mut examples =
        Vec::from_iter(labelled.filter_map(|(pair, gold)| Some((words(pair), gold.label()?))));
    fastrand::Rng::with_seed(0).shuffle(&mut examples);

    let mut outcomes = Outcomes(Vec::new());
    for fold in 0..FOLDS {
        let part = |is_own| {
            examples.iter().enumerate().filter(move |(at, _)| (at % FOLDS == fold) == is_own)
        };
        let mut counts = BTreeMap::<&Label, Counts<'_>>::new();
        part(false).for_each(|(_, (words, label))| counts.entry(label).or_default().add(words));
        let vocabulary =
            BTreeSet::from_iter(counts.values().flat_map(|it| it.words.keys().copied()));
        for (_, (words, label)) in part(true) {
            let scored =
                counts.iter().map(|(&label, it)| (it.log_likelihood(words, &vocabulary), label));
            let guess = scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, guess)| guess.clone());
            outcomes.0.push(Outcome::bare((*label).clone(), guess));
        }
    }
    let majority = majority(&outcomes)?;
    let [own, chance] = [&outcomes, &majority].map(accuracy);
    (own >= chance + LEAST_EXCESS && McNemar::new(&outcomes, &majority).p < SIGNIFICANT).then(|| {
        format!(
            "The hypothesis alone predicts {:.0}% of the labels, where the commonest label has {:.0}%. A model \
             can score well here without reading the premise. Use like wording for every label.",
            100.0 * own,
            100.0 * chance
        )
    })
}

/// Of the hypotheses that have one label.
#[derive(Default)]
struct Counts<'a> {
    texts: usize,
    all_words: usize,
    words: HashMap<&'a str, usize>,
}

impl<'a> Counts<'a> {
    fn add(&mut self, words: &'a BTreeSet<String>) {
        self.texts += 1;
        self.all_words += words.len();
        words.iter().for_each(|word| *self.words.entry(word).or_default() += 1);
    }

    fn log_likelihood(&self, words: &BTreeSet<String>, vocabulary: &BTreeSet<&str>) -> f64 {
        let total = (self.all_words + vocabulary.len()) as f64;
        let known = words.iter().map(String::as_str).filter(|word| vocabulary.contains(word));
        let shares = known.map(|word| (self.words.get(word).unwrap_or(&0) + 1) as f64 / total);
        (self.texts as f64).ln() + shares.map(f64::ln).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn pairs(hypothesis: impl Fn(usize) -> String) -> Vec<(Pair, Gold)> {
        let labels = [Label::Entailment, Label::NotEntailment];
        let pair = |at| {
            (Pair::new("A text.", hypothesis(at)).unwrap(), Gold::Label(labels[at % 2].clone()))
        };
        (0..60).map(pair).collect()
    }

    #[test]
    fn a_word_that_goes_with_one_label_is_a_giveaway() {
        let biased = pairs(|at| format!("Parcel {at} did {} come.", ["", "not"][at % 2]));
        assert!(giveaway(&biased).unwrap().contains("alone predicts"));
        assert_eq!(giveaway(&pairs(|at| format!("Parcel {at} came on day {}.", at % 7))), None);
    }

    #[test]
    fn the_least_likely_label_is_the_first_suspect() {
        let verdict = |entailment: f64| {
            let label = if entailment > 0.5 { "entailment" } else { "neutral" };
            let scores = json!({ "entailment": entailment, "neutral": 1.0 - entailment });
            serde_json::from_value(json!({ "label": label, "scores": scores, "evidence": [] }))
                .unwrap()
        };
        let table = suspects(&pairs(|at| at.to_string()), &[0.3, 0.1, 0.9, 0.95].map(verdict));
        assert_eq!(
            Vec::from_iter(table.unwrap().rows.iter().map(|row| row[4].clone())),
            ["3", "0"]
        );
    }
}
