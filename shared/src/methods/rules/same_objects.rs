//! Two texts about the same things done to (Souza 2020, Algorithm 4.11).

use sequitur_language::Masks;
use sequitur_types::{Resource, Verdict, message};

use super::phrasing::same_lists;
use crate::methods::context::Context;
use crate::methods::method::Rule;
use crate::methods::profile::Profile;

pub struct SameObjects;

impl Rule for SameObjects {
    const PROFILE: Profile = Profile::new(
        "same-objects",
        "Says yes when both texts have the same direct and indirect objects.",
    )
    .needing(&[Resource::Analyser]);

    fn judge(context: &Context<'_>) -> Verdict {
        same_lists(&Masks::objects(context.analysis.parses()), message!("object", "object"))
    }
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label;

    use super::*;
    use crate::testing::judged;

    #[test]
    fn fires_whatever_the_verb() {
        let outcome =
            judged::<SameObjects>("Ana bought bread:NN:dobj:bought", "She got bread:NN:dobj:got");
        assert_eq!(outcome.label, Some(Label::Entailment));
        assert_eq!(outcome.marked, ["bread", "bread"]);
    }

    #[test]
    fn abstains_when_one_list_is_longer_or_both_are_empty() {
        let premise = "Ana gave Rui:NNP:dative:gave bread:NN:dobj:gave";
        assert_eq!(judged::<SameObjects>(premise, "Ana had bread:NN:dobj:had").label, None);
        assert_eq!(judged::<SameObjects>("Ana slept", "Ana rested").label, None);
    }
}
