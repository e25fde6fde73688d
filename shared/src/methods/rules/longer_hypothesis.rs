//! A hypothesis that says more than it was given (Souza 2020, Algorithm 4.3).

use crate::methods::context::Context;
use crate::methods::method::Rule;
use crate::methods::profile::Profile;
use crate::types::{Span, Verdict};

pub struct LongerHypothesis;

impl Rule for LongerHypothesis {
    const PROFILE: Profile = Profile::new(
        "longer-hypothesis",
        "Says no when the hypothesis has more words than the premise.",
    );

    fn judge(context: &Context<'_>) -> Verdict {
        let [given, claimed] = &context.analysis.bag(context.preprocessing).words;
        let lengths =
            format!("The hypothesis has {} words to the premise's {}", claimed.len(), given.len());
        let (Some(first_extra), Some(last)) = (claimed.get(given.len()), claimed.last()) else {
            return Verdict::abstained(format!("{lengths}."));
        };
        let note = format!("{lengths}, so it probably adds something.");
        Verdict::no(note, [Span { end: last.span.end, ..first_extra.span }])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::judged;
    use crate::types::Label;

    #[test]
    fn fires_on_added_words() {
        let outcome = judged::<LongerHypothesis>("Ana plays chess.", "Ana plays chess for Brazil.");
        assert_eq!(outcome.label, Some(Label::NotEntailment));
        assert_eq!(outcome.marked, ["for Brazil."]);
    }

    #[test]
    fn abstains_at_equal_length() {
        assert_eq!(
            judged::<LongerHypothesis>("Ana plays chess.", "Anastasia teaches backgammon.").label,
            None
        );
    }
}
