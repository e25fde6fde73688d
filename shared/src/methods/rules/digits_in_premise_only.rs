//! A hypothesis that drops the figures (Souza 2020, Algorithm 4.2).

use sequitur_types::{Verdict, message};

use crate::methods::context::Context;
use crate::methods::method::Rule;
use crate::methods::profile::Profile;

pub struct DigitsInPremiseOnly;

impl Rule for DigitsInPremiseOnly {
    const PROFILE: Profile = Profile::new(
        "digits-in-premise-only",
        "Says yes when the premise has a number and the hypothesis has none, as in a summary.",
    );

    fn judge(context: &Context<'_>) -> Verdict {
        let [given, claimed] = &context.analysis.numbers;
        if given.is_empty() {
            return Verdict::abstained(message!(
                "no-number-in-premise",
                "The premise has no number."
            ));
        }
        if !claimed.is_empty() {
            return Verdict::abstained(message!(
                "number-in-hypothesis",
                "The hypothesis has a number too."
            ));
        }
        let note = message!(
            "numbers-in-premise-only",
            "Only the premise gives figures, so the hypothesis looks like the looser claim."
        );
        let spans = given.iter().map(|number| number.span);
        Verdict::yes(note, spans)
    }
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label;

    use super::*;
    use crate::testing::judged;

    #[test]
    fn fires_when_the_figures_are_dropped() {
        let outcome =
            judged::<DigitsInPremiseOnly>("The bridge opened in 1932.", "The bridge opened.");
        assert_eq!(outcome.label, Some(Label::Entailment));
        assert_eq!(outcome.marked, ["1932"]);
    }

    #[test]
    fn abstains_when_both_or_neither_have_numbers() {
        assert_eq!(
            judged::<DigitsInPremiseOnly>("It opened in 1932.", "It opened in 1932.").label,
            None
        );
        assert_eq!(judged::<DigitsInPremiseOnly>("It opened in May.", "It opened.").label, None);
    }
}
