//! A hypothesis with nothing of its own to say (Souza 2020, Algorithm 4.6).

use sequitur_language::lexicon::is_stop_word;
use sequitur_language::{Node, Parse, folded};
use sequitur_types::{Resource, Verdict, message};

use super::phrasing::listed;
use crate::methods::context::Context;
use crate::methods::method::Rule;
use crate::methods::profile::Profile;

pub struct EmptyHypothesis;

impl Rule for EmptyHypothesis {
    const PROFILE: Profile = Profile::new(
        "empty-hypothesis",
        "Says yes when the hypothesis has only names and stop words, and the premise has more.",
    )
    .needing(&[Resource::Analyser]);

    fn judge(context: &Context<'_>) -> Verdict {
        let [premise, hypothesis] = context.analysis.parses();
        if content_words(hypothesis).next().is_some() {
            let words = listed(content_words(hypothesis).map(|word| format!("“{}”", word.text)));
            return Verdict::abstained(message!(
                "own-words",
                "The hypothesis has words of its own: {words}.",
                words
            ));
        }
        if content_words(premise).next().is_none() {
            return Verdict::abstained(message!(
                "empty-premise",
                "The premise too has only names and stop words."
            ));
        }
        let note = message!(
            "empty-hypothesis",
            "Without its names and stop words the hypothesis is empty, so it seems to add nothing."
        );
        Verdict::yes(note, hypothesis.nodes().map(|word| word.span))
    }
}

fn content_words(parse: &Parse) -> impl Iterator<Item = Node<'_>> {
    let words = parse.nodes().filter(|word| word.text.contains(char::is_alphanumeric));
    words.filter(|word| word.entity().is_none() && !is_stop_word(&folded(&word.text)))
}

#[cfg(test)]
mod tests {
    use sequitur_types::Label;

    use super::*;
    use crate::testing::judged;

    #[test]
    fn fires_on_names_and_stop_words() {
        let outcome =
            judged::<EmptyHypothesis>("Lima@GPE governs Peru@GPE", "Lima@GPE is in Peru@GPE .");
        assert_eq!(outcome.label, Some(Label::Entailment));
    }

    #[test]
    fn abstains_on_a_content_word_or_an_empty_premise() {
        assert_eq!(
            judged::<EmptyHypothesis>("Lima@GPE governs Peru@GPE", "Lima@GPE is large").label,
            None
        );
        assert_eq!(
            judged::<EmptyHypothesis>("Lima@GPE is in Peru@GPE", "Lima@GPE is in Peru@GPE").label,
            None
        );
    }
}
