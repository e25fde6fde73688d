//! How much the examples, the choices' names and entailment each count, going by examples that were held out.

use super::logits::log_sum;
use super::scorer::Terms;

/// How far each number of a blend is expected to stray from where it starts.
const SPREADS: [f32; 4] = [0.8, 0.5, 0.5, 1.0];
/// What a guess counts for. It always sides with the blend that made it.
const TRUST_IN_GUESS: f32 = 0.5;
/// One in so many examples may be taken for a text that no choice fits.
const ONE_IN: usize = 50;
/// How far the threshold stays under the weakest example that is to pass it.
const MARGIN: f32 = 0.3;

/// An example, with what was learnt without it.
pub struct HeldOut<'a> {
    pub learnt: &'a [f32],
    pub terms: &'a Terms,
    /// Each choice's probability of being right.
    pub target: &'a [f32],
    /// Whether its label is only a labeller's own.
    pub is_guess: bool,
    /// How much of all the examples it stands for, where 1 is the mean.
    pub weight: f32,
}

impl HeldOut<'_> {
    fn has_label(&self) -> bool {
        self.target.iter().any(|&share| share > 0.0)
    }
}

/// The factors of a logit's three parts, and what is taken off it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Blend {
    pub learnt: f32,
    pub prior: f32,
    pub entailment: f32,
    pub threshold: f32,
}

impl Blend {
    pub fn logits(self, example: &HeldOut<'_>) -> impl Iterator<Item = f32> + Clone {
        let Terms { prior, entailment } = example.terms;
        example.learnt.iter().zip(prior).zip(entailment).map(
            move |((learnt, prior), entailment)| {
                self.learnt * learnt + self.prior * prior + self.entailment * entailment
                    - self.threshold
            },
        )
    }

    /// The likeliest near this one. So a few examples move it little, and many as far as they need.
    pub fn fitted(self, examples: &[HeldOut<'_>], is_multiple: bool) -> Self {
        let start = [self.learnt, self.prior, self.entailment, self.threshold];
        let of = |[learnt, prior, entailment, threshold]: [f32; 4]| Self {
            learnt,
            prior,
            entailment,
            threshold,
        };
        let cost = |numbers: [f32; 4]| {
            let strays = (0..4).map(|at| ((numbers[at] - start[at]) / SPREADS[at]).powi(2) / 2.0);
            let weight =
                |it: &HeldOut<'_>| it.weight * if it.is_guess { TRUST_IN_GUESS } else { 1.0 };
            let losses = examples.iter().map(|it| weight(it) * of(numbers).loss(it, is_multiple));
            strays.chain(losses).sum::<f32>()
        };
        // The cost is convex, so steps along one number at a time find its least.
        let mut best = (cost(start), start);
        let mut step = 0.5;
        while step > 0.01 {
            let before = best.0;
            for (at, change) in (0..4).flat_map(|at| [(at, step), (at, -step)]) {
                let mut numbers = best.1;
                numbers[at] = (numbers[at] + change).max(if at < 3 { 0.0 } else { f32::MIN });
                best = Some((cost(numbers), numbers)).filter(|it| it.0 < best.0).unwrap_or(best);
            }
            if best.0 >= before {
                step /= 2.0;
            }
        }
        of(best.1)
    }

    /// Where choices compete, it is that of the right one among them, which the threshold has no part in.
    fn loss(self, example: &HeldOut<'_>, is_multiple: bool) -> f32 {
        let logits = self.logits(example).map(f64::from);
        let right = logits
            .clone()
            .zip(example.target)
            .map(|(logit, &it)| logit * f64::from(it))
            .sum::<f64>();
        let all = match is_multiple {
            true => logits.map(|logit| log_sum([logit, 0.0].into_iter())).sum(),
            false if !example.has_label() => 0.0,
            false => log_sum(logits),
        };
        (all - right) as f32
    }

    /// With the threshold that nearly all labelled examples pass. A few can show that it is too high, but not too low.
    pub fn with_passable_threshold(self, examples: &[HeldOut<'_>], may_rise: bool) -> Self {
        let labelled = examples.iter().filter(|example| example.has_label());
        let mut best = Vec::from_iter(labelled.map(|it| self.logits(it).fold(f32::MIN, f32::max)));
        best.sort_by(f32::total_cmp);
        let highest = if may_rise && best.len() >= ONE_IN { f32::MAX } else { 0.0 };
        let change = best.get(best.len() / ONE_IN).map_or(0.0, |it| highest.min(it - MARGIN));
        Self { threshold: self.threshold + change, ..self }
    }

    /// The probability that it labels the `example` rightly.
    pub fn chance(self, example: &HeldOut<'_>, is_multiple: bool) -> f32 {
        let mut both = self.logits(example).zip(example.target);
        if is_multiple {
            return f32::from(both.all(|(logit, &share)| (logit > 0.0) == (share > 0.5)));
        }
        let best = both.filter(|&(logit, _)| logit > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
        best.map_or(f32::from(!example.has_label()), |(_, &share)| share)
    }
}
