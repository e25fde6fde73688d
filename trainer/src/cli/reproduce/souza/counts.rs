//! Yes-or-no decisions, counted against their gold.

use store::scores::mean_and_spread;

use crate::cli::reproduce::table::{Figure, Measure};

#[derive(Clone, Copy, Default)]
pub struct Counts {
    decided: f64,
    right: f64,
    true_yes: f64,
}

impl Counts {
    /// Of pairs of a decision and a gold, both true for entailment.
    pub fn new(decisions: impl IntoIterator<Item = (bool, bool)>) -> Self {
        decisions.into_iter().fold(Self::default(), |tally, (says_yes, entailed)| Self {
            decided: tally.decided + 1.0,
            right: tally.right + f64::from(says_yes == entailed),
            true_yes: tally.true_yes + f64::from(says_yes && entailed),
        })
    }

    pub fn value(&self, measure: Measure) -> Option<f64> {
        let value = match measure {
            Measure::N => self.decided,
            Measure::Accuracy => self.right / self.decided,
            Measure::F1 => 2.0 * self.true_yes / (2.0 * self.true_yes + self.decided - self.right),
            _ => return None,
        };
        value.is_finite().then_some(value)
    }

    pub fn figure(&self, measure: Measure) -> Option<Figure> {
        self.value(measure).map(Figure::from)
    }
}

/// The mean of some values, with their standard deviation if there are several.
pub fn summarise(values: impl IntoIterator<Item = f64>) -> Option<Figure> {
    let (mean, spread) = mean_and_spread(&Vec::from_iter(values));
    Some(Figure { value: mean?, spread })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn measures_match_the_sums_done_by_hand() {
        let tally = Counts::new([(true, true), (true, false), (false, false), (false, false)]);
        let values =
            [Measure::N, Measure::Accuracy, Measure::F1].map(|measure| tally.value(measure));
        assert_eq!(values, [Some(4.0), Some(0.75), Some(2.0 / 3.0)]);
        assert_eq!(Counts::new([]).value(Measure::Accuracy), None);
        let summary = summarise([1.0, 2.0, 3.0]).unwrap();
        assert_eq!((summary.value, summary.spread), (2.0, Some(1.0)));
    }
}
