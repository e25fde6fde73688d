//! A number out of nowhere (Souza 2020, Algorithm 4.1).

use std::collections::HashSet;

use sequitur_types::{Verdict, message};

use crate::methods::context::Context;
use crate::methods::method::Rule;
use crate::methods::profile::Profile;

pub struct DifferentDigits;

impl Rule for DifferentDigits {
    const PROFILE: Profile = Profile::new(
        "different-digits",
        "Says no when both texts have numbers and the hypothesis has one that the premise lacks.",
    );

    fn judge(context: &Context<'_>) -> Verdict {
        let [given, claimed] = &context.analysis.numbers;
        if given.is_empty() || claimed.is_empty() {
            return Verdict::abstained(message!(
                "needs-numbers",
                "It needs a number in each text."
            ));
        }
        let known: HashSet<_> = given.iter().map(|number| &number.value).collect();
        let new: Vec<_> = claimed.iter().filter(|number| !known.contains(&number.value)).collect();
        let Some(first) = new.first() else {
            return Verdict::abstained(message!(
                "same-numbers",
                "Every number in the hypothesis is also in the premise."
            ));
        };
        let note = message!(
            "new-number",
            "The hypothesis says {number}, and the premise has no such number.",
            number = first.value
        );
        let spans = given.iter().chain(new).map(|number| number.span);
        Verdict::no(note, spans)
    }
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label;

    use super::*;
    use crate::testing::judged;

    #[test]
    fn fires_on_a_changed_number() {
        let outcome = judged::<DifferentDigits>(
            "In 2019 the ferry took 40 cars.",
            "It took 400 cars in 2019.",
        );
        assert_eq!(outcome.label, Some(Label::NotEntailment));
        assert_eq!(outcome.marked, ["2019", "40", "400"]);
    }

    #[test]
    fn abstains_when_only_the_spelling_differs() {
        assert_eq!(
            judged::<DifferentDigits>("It cost $1,200 in 2019.", "It cost 1200 dollars.").label,
            None
        );
    }

    #[test]
    fn abstains_when_the_premise_has_no_digits() {
        assert_eq!(
            judged::<DifferentDigits>("The ferry took forty cars.", "It took 40 cars.").label,
            None
        );
    }
}
