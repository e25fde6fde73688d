//! A hypothesis that says more than it was given (Souza 2020, Algorithm 4.3).

use sequitur_types::{Span, Verdict, message};

use crate::methods::context::Context;
use crate::methods::method::Rule;
use crate::methods::profile::Profile;

pub struct LongerHypothesis;

impl Rule for LongerHypothesis {
    const PROFILE: Profile = Profile::new(
        "longer-hypothesis",
        "Says no when the hypothesis has more words than the premise.",
    );

    fn judge(context: &Context<'_>) -> Verdict {
        let [given, claimed] = &context.analysis.bag(context.preprocessing).words;
        let lengths = message!(
            "lengths",
            "The hypothesis has {claimed} words to the premise's {given}",
            claimed = claimed.len(),
            given = given.len()
        );
        let (Some(first_extra), Some(last)) = (claimed.get(given.len()), claimed.last()) else {
            return Verdict::abstained(message!("no-longer", "{lengths}.", lengths));
        };
        let note = message!("longer", "{lengths}, so it probably adds something.", lengths);
        Verdict::no(note, [Span { end: last.span.end, ..first_extra.span }])
    }
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label;

    use super::*;
    use crate::testing::judged;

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
