//! The head of a noun phrase: a name, a pronoun, or a noun of one word or two.

use sequitur_language::Node;
use sequitur_language::lexicon::PartOfSpeech;

use super::Reader;
use super::anaphora::antecedent;
use crate::term::{Form, Term};
use crate::vocabulary;
use crate::word::Word;

impl Reader<'_> {
    /// The noun itself, and the other tokens that are part of it.
    pub(super) fn noun<'a>(&self, head: Node<'a>) -> (Option<Term>, Vec<Node<'a>>) {
        let person = || {
            Term::leaf(
                Form::Kind,
                Word {
                    text: "person".into(),
                    lemma: "person".into(),
                    tag: "NN".into(),
                    ..Word::of(head)
                },
            )
        };
        match head.key() {
            "someone" | "somebody" | "anyone" | "anybody" | "everyone" | "everybody" | "nobody" => {
                return (Some(person()), Vec::new());
            }
            "one" if self.determiner_at(head).is_some_and(|determiner| determiner.is_negative) => {
                return (Some(person()), Vec::new());
            }
            "something" | "anything" | "everything" | "nothing" => return (None, Vec::new()),
            _ => {}
        }
        if let Some(name) = antecedent(head) {
            return (self.noun(name).0, Vec::new());
        }
        if is_name(head) {
            let is_part =
                |node: Node<'_>| match head.entity().filter(|entity| entity.kind == "PERSON") {
                    Some(entity) => entity.tokens.contains(&node.index) && node.is(&["compound"]),
                    None => {
                        node.is(&["compound", "nummod"])
                            && node.tag.starts_with(['N', 'C'])
                            && !node.text.starts_with(char::is_lowercase)
                    }
                };
            let nodes = head.subtree(is_part);
            let is_person = head.entity().is_some_and(|entity| entity.kind == "PERSON");
            let is_place =
                head.entity().is_some_and(|entity| matches!(&*entity.kind, "GPE" | "LOC" | "ORG"));
            let mut word = Word { is_person, is_place, ..Word::spanning(&nodes) };
            if head.tag == "PRP" {
                head.key().clone_into(&mut word.lemma);
            }
            return (Some(Term::leaf(Form::Name, word)), nodes);
        }
        let word = self.singular(head);
        // A hot dog is no dog, and WordNet knows it.
        let before = head.children(&["compound", "amod"]).find(|node| node.index + 1 == head.index);
        let is_literal = |word: Word| {
            word.is(vocabulary::RELATIVE) || word.is(&["black", "white", "young", "old"])
        };
        if let Some(before) =
            before.filter(|&node| node.dependents().next().is_none() && !is_literal(Word::of(node)))
        {
            let mut lemmas = [" ", "-"]
                .map(|joint| [&*before.text.to_lowercase(), &word.lemma].join(joint))
                .into_iter();
            if let Some(lemma) = lemmas.find(|lemma| self.wordnet.knows(lemma, PartOfSpeech::Noun))
                && !self.wordnet.has_sense_under([&lemma, &word.lemma])
            {
                let word = Word { lemma, ..Word::spanning(&[before, head]) };
                return (Some(Term::leaf(Form::Kind, word)), vec![before]);
            }
        }
        (Some(Term::leaf(Form::Kind, word)), Vec::new())
    }

    /// The analyser leaves "people" and "Europeans" as they are.
    fn singular(&self, node: Node<'_>) -> Word {
        let word = Word::of(node);
        let singular = match word.lemma.as_str() {
            "people" => Some("person"),
            plural if word.tag == "NNPS" => plural.strip_suffix('s'),
            _ => None,
        };
        match singular.filter(|singular| self.wordnet.knows(singular, PartOfSpeech::Noun)) {
            Some(singular) => Word { lemma: singular.to_owned(), ..word },
            None => word,
        }
    }
}

/// A proper noun or a pronoun. "A Swede" and "the Swedes" are neither.
pub(super) fn is_name(head: Node<'_>) -> bool {
    let is_counted = head.children(&["det"]).any(|it| !it.is_word(&["the", "either"]));
    let is_capitalised = !head.text.starts_with(char::is_lowercase);
    let is_code = head.tag == "NN" && head.text.contains(|it: char| it.is_ascii_digit());
    let is_proper = head.tag == "NNP"
        || is_code
        || head.tag == "NN" && head.entity().is_some_and(|entity| entity.kind == "PERSON");
    head.tag.starts_with("PRP") || is_proper && is_capitalised && !is_counted
}
