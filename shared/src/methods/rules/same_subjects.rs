//! Two texts about the same doers (Souza 2020, Algorithm 4.10).

use sequitur_language::Masks;
use sequitur_types::{Resource, Verdict, message};

use super::phrasing::same_lists;
use crate::methods::context::Context;
use crate::methods::method::Rule;
use crate::methods::profile::Profile;

pub struct SameSubjects;

impl Rule for SameSubjects {
    const PROFILE: Profile = Profile::new(
        "same-subjects",
        "Says yes when both texts have the same subjects, in the same order.",
    )
    .needing(&[Resource::Analyser]);

    fn judge(context: &Context<'_>) -> Verdict {
        same_lists(&Masks::subjects(context.analysis.parses()), message!("subject", "subject"))
    }
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label;

    use super::*;
    use crate::testing::judged;

    #[test]
    fn fires_on_a_shorter_name() {
        let premise = "Ana@PERSON Lima:NNP:nsubj:resigned@PERSON resigned";
        let outcome = judged::<SameSubjects>(premise, "Lima:NNP:nsubj:left@PERSON left");
        assert_eq!(outcome.label, Some(Label::Entailment));
        assert_eq!(outcome.marked, ["Ana Lima", "Lima"]);
    }

    #[test]
    fn abstains_on_another_subject_or_none() {
        assert_eq!(
            judged::<SameSubjects>("Ana:NNP:nsubj:left left", "Rui:NNP:nsubj:left left").label,
            None
        );
        assert_eq!(judged::<SameSubjects>("Go home", "Go away").label, None);
    }
}
