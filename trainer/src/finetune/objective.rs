//! What a run is asked to give, and what it pays for giving anything else.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use burn::tensor::Tensor;
use sequitur::encoder::{Activation, Readout};
use sequitur::{Gold, Label, Task};
use store::task::task_of;

use crate::recipe::{Output, Recipe};

/// Added to a score to rule it out of a softmax. Finite, since GPUs disagree about infinities.
pub const EXCLUDED: f32 = -1e4;

/// The head that these `golds` call for, unless the checkpoint's `own` will do.
pub fn new_head(golds: &[&Gold], own: Option<&Readout>, output: Output) -> Result<Option<Readout>> {
    let task = task_of(golds.iter().copied());
    let is_sigmoid = output == Output::Sigmoid;
    if task == Task::Similarity {
        ensure!(!is_sigmoid, "--output sigmoid is for two labels, and these pairs have scores.");
        let scores = || golds.iter().filter_map(|gold| gold.score());
        let mean = scores().sum::<f64>() / golds.len() as f64;
        let spread =
            (scores().map(|x| (x - mean).powi(2)).sum::<f64>() / golds.len() as f64).sqrt();
        ensure!(
            spread.is_finite() && spread > 1e-9 * mean.abs(),
            "The training pairs all have the score {mean}, so there is nothing to learn."
        );
        return Ok(Some(Readout::new(Vec::new(), Activation::Linear { mean, spread })));
    }

    let mut labels: BTreeSet<_> = golds.iter().filter_map(|gold| gold.label().cloned()).collect();
    if task == Task::Entailment && (is_sigmoid || labels.contains(&Label::NotEntailment)) {
        labels = labels.iter().map(Label::two_way).collect();
    }
    let labels = Vec::from_iter(labels);
    let count = labels.len();
    ensure!(count > 1, "The training pairs are all {}. Fine-tuning takes two labels.", labels[0]);
    ensure!(!is_sigmoid || count == 2, "--output sigmoid is for two labels, not {count}.");

    let activation = if is_sigmoid { Activation::Sigmoid } else { Activation::Softmax };
    let will_do = |own: &Readout| {
        let can_say = |label| {
            own.labels.contains(label) || (*label == Label::NotEntailment && own.is_of_entailment())
        };
        own.activation == activation && labels.iter().all(can_say)
    };
    Ok((!own.is_some_and(will_do)).then(|| Readout::new(labels.clone(), activation)))
}

/// For a score, its standardised self. For a label, 0 at each of the head's labels that agrees
/// with it, and [`EXCLUDED`] at the others.
///
/// Where the head has no such label, any on the same side of entailment agrees. So two-way data
/// trains a three-way head and leaves it able to say "contradiction".
pub fn target(gold: &Gold, readout: &Readout) -> Vec<f32> {
    match (gold, readout.activation) {
        (Gold::Score(score), Activation::Linear { mean, spread }) => {
            vec![((score - mean) / spread) as f32]
        }
        (gold, _) => {
            let agrees = |label: &Label| match gold.label() {
                Some(gold) if readout.labels.contains(gold) => label == gold,
                gold => gold.is_some_and(|gold| label.two_way() == gold.two_way()),
            };
            readout.labels.iter().map(|label| if agrees(label) { 0.0 } else { EXCLUDED }).collect()
        }
    }
}

/// Each pair's loss, `[pairs, 1]`: the squared error of a score, or minus the log of the
/// probability of the labels that agree with the gold.
pub fn losses(outputs: Tensor<2>, target: Tensor<2>, activation: Activation) -> Tensor<2> {
    if let Activation::Linear { .. } = activation {
        return (outputs - target).square();
    }
    let logits = logits(outputs, activation);
    log_sum_exp(logits.clone()) - log_sum_exp(logits + target)
}

/// One for each label.
pub fn logits(outputs: Tensor<2>, activation: Activation) -> Tensor<2> {
    match activation {
        Activation::Linear { .. } | Activation::Logistic => unreachable!("a score has no labels"),
        Activation::Sigmoid => Tensor::cat(vec![outputs.clone(), outputs.zeros_like()], 1),
        Activation::Softmax => outputs,
    }
}

/// How far each pair's probabilities among its agreeing labels are from its `shares` of them: the
/// Kullback–Leibler divergence, `[pairs, 1]`. It is 0 for a pair whose shares are all 0.
pub fn drift(logits: Tensor<2>, target: Tensor<2>, shares: Tensor<2>) -> Tensor<2> {
    let logs = logits.clone() - log_sum_exp(logits + target);
    ((shares.clone().clamp_min(f32::MIN_POSITIVE).log() - logs) * shares).sum_dim(1)
}

fn log_sum_exp(x: Tensor<2>) -> Tensor<2> {
    let highest = x.clone().detach().max_dim(1);
    (x - highest.clone()).exp().sum_dim(1).log() + highest
}

/// One of those losses, on the host and after the readout's calibration.
pub fn loss(outputs: &[f32], target: &[f32], readout: &Readout) -> f64 {
    if let Activation::Linear { .. } = readout.activation {
        return f64::from(outputs[0] - target[0]).powi(2);
    }
    let agreeing = readout.probabilities(outputs).into_iter().zip(target);
    let probability: f64 = agreeing.filter(|&(_, &target)| target == 0.0).map(|(p, _)| p).sum();
    -probability.max(f64::MIN_POSITIVE).ln()
}

/// How much each label's pairs count, where that is not once.
pub fn class_weights(golds: &[&Gold], recipe: &Recipe) -> Result<BTreeMap<Label, f32>> {
    let Some(text) = &recipe.class_weights else { return Ok(BTreeMap::new()) };
    let mut counts = BTreeMap::<_, f32>::new();
    for label in golds.iter().filter_map(|gold| gold.label()) {
        *counts.entry(label.clone()).or_default() += 1.0;
    }
    ensure!(!counts.is_empty(), "--class-weights is for labels, and these pairs have scores.");
    if text.eq_ignore_ascii_case("balanced") {
        let even = golds.len() as f32 / counts.len() as f32;
        return Ok(counts.into_iter().map(|(label, count)| (label, even / count)).collect());
    }
    let weighted = |entry: &str| {
        let (name, weight) = entry.rsplit_once('=')?;
        let named = Label::from(name.trim().to_owned()).name().to_lowercase();
        let label = counts.keys().find(|label| label.name().to_lowercase() == named)?;
        let weight = weight.trim().parse().ok().filter(|weight| (1e-6..=1e6).contains(weight))?;
        Some((label.clone(), weight))
    };
    text.split(',').map(weighted).collect::<Option<_>>().with_context(|| {
        let labels = Vec::from_iter(counts.keys().map(Label::name)).join(", ");
        format!("Give --class-weights as balanced, or as LABEL=WEIGHT above 0 for any of {labels}.")
    })
}

#[cfg(test)]
mod tests {
    use burn::tensor::Device;
    use sequitur::Label::*;

    use super::*;

    fn three_way() -> Readout {
        Readout::new(vec![Contradiction, Entailment, Neutral], Activation::Softmax)
    }

    #[test]
    fn a_head_is_kept_if_it_can_say_every_label() {
        let head = |labels: [Label; 2], output| {
            let [a, b] = labels.map(Gold::Label);
            new_head(&[&a, &b], Some(&three_way()), output).unwrap().map(|head| head.labels)
        };
        assert_eq!(head([Entailment, NotEntailment], Output::Softmax), None);
        assert_eq!(
            head([Neutral, Entailment], Output::Sigmoid),
            Some(vec![Entailment, NotEntailment])
        );
        let own = [Neutral, "angry".to_owned().into()];
        assert_eq!(head(own.clone(), Output::Softmax), Some(own.into()));
    }

    #[test]
    fn the_loss_is_on_all_agreeing_labels_together() {
        let device = Device::flex();
        let outputs = [0.2_f32, 0.5, 0.3].map(|p| p.ln() + 7.0);
        for (gold, probability) in [(Entailment, 0.5_f64), (NotEntailment, 0.5), (Neutral, 0.3)] {
            let target = target(&Gold::Label(gold), &three_way());
            let [x, t] = [&outputs[..], &target].map(|row| Tensor::<1>::from_data(row, &device));
            let in_burn = losses(x.unsqueeze(), t.unsqueeze(), Activation::Softmax);
            assert!((in_burn.try_into_scalar::<f64>().unwrap() + probability.ln()).abs() < 1e-5);
            assert!((loss(&outputs, &target, &three_way()) + probability.ln()).abs() < 1e-5);
        }
    }

    #[test]
    fn only_the_shares_among_agreeing_labels_count_as_drift() {
        let drift = |probabilities: [f32; 3], shares: [f32; 3]| {
            let target = target(&Gold::Label(NotEntailment), &three_way());
            let [x, t, s] = [&probabilities.map(f32::ln)[..], &target, &shares]
                .map(|row| Tensor::<1>::from_data(row, &Device::flex()).unsqueeze());
            drift(x, t, s).try_into_scalar::<f32>().unwrap()
        };
        assert!(drift([0.1, 0.6, 0.3], [0.25, 0.0, 0.75]).abs() < 1e-6);
        assert!((drift([0.1, 0.6, 0.3], [1.0, 0.0, 0.0]) - 4_f32.ln()).abs() < 1e-5);
        assert_eq!(drift([0.1, 0.6, 0.3], [0.0; 3]), 0.0);
    }

    #[test]
    fn class_weights_are_balanced_or_named() {
        let golds = [Entailment, Neutral, Neutral, Neutral].map(Gold::Label);
        let weights = |text: &str| {
            let recipe = Recipe { class_weights: Some(text.to_owned()), ..Recipe::default() };
            class_weights(&Vec::from_iter(&golds), &recipe).ok()
        };
        assert_eq!(weights("balanced"), Some([(Entailment, 2.0), (Neutral, 2.0 / 3.0)].into()));
        assert_eq!(weights("NEUTRAL = 0.5"), Some([(Neutral, 0.5)].into()));
        assert_eq!((weights("contradiction=2"), weights("neutral=-1")), (None, None));
    }
}
