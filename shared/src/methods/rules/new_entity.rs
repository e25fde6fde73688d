//! A name out of nowhere (Souza 2020, Algorithm 4.5).

use std::collections::HashSet;

use sequitur_language::{Preprocessing, comparable};
use sequitur_types::{Resource, Verdict, message};

use super::phrasing::listed;
use crate::methods::context::Context;
use crate::methods::method::Rule;
use crate::methods::profile::Profile;

pub struct NewEntity;

impl Rule for NewEntity {
    const PROFILE: Profile = Profile::new("new-entity", "Says no when both texts have names, dates or amounts and the hypothesis has one that the premise lacks.")
.needing(&[Resource::Analyser]);

    fn judge(context: &Context<'_>) -> Verdict {
        let [given, claimed] = &context.analysis.entities().sides;
        if given.is_empty() || claimed.is_empty() {
            return Verdict::abstained(message!(
                "needs-entities",
                "It needs a name, a date or an amount in each text."
            ));
        }
        let words: HashSet<_> =
            comparable(context.analysis.parses()[0].nodes()).into_iter().collect();
        let masks: HashSet<_> = given.iter().map(|entity| entity.mask).collect();
        let new: Vec<_> = (claimed.iter())
            .filter(|entity| match context.preprocessing {
                Preprocessing::Plain => !entity.words.iter().all(|word| words.contains(word)),
                Preprocessing::Refined => !masks.contains(&entity.mask),
            })
            .collect();
        if new.is_empty() {
            return Verdict::abstained(message!(
                "same-entities",
                "Every entity of the hypothesis is also in the premise."
            ));
        }
        let names = listed(new.iter().map(|entity| format!("“{}”", entity.text)));
        Verdict::no(
            message!(
                "new-entities",
                "The hypothesis names what the premise does not: {names}.",
                names
            ),
            new.iter().map(|entity| entity.span),
        )
    }
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label;

    use super::*;
    use crate::testing::judged;

    #[test]
    fn fires_on_another_place() {
        let outcome =
            judged::<NewEntity>("Ana@PERSON flew to Lima@GPE", "Ana@PERSON flew to Quito@GPE");
        assert_eq!(outcome.label, Some(Label::NotEntailment));
        assert_eq!(outcome.marked, ["Quito"]);
    }

    #[test]
    fn abstains_on_part_of_a_name_or_a_spelt_number() {
        let premise = "Bill@PERSON Clinton@PERSON has 2@CARDINAL dogs";
        assert_eq!(
            judged::<NewEntity>(premise, "Clinton@PERSON has two@CARDINAL dogs").label,
            None
        );
    }

    #[test]
    fn abstains_when_the_premise_names_nothing() {
        assert_eq!(judged::<NewEntity>("She flew south", "Ana@PERSON flew").label, None);
    }
}
