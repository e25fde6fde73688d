//! The head of a noun phrase: a name, a pronoun, or a noun of one word or two.

use sequitur_language::Node;
use sequitur_language::lexicon::PartOfSpeech;

use super::Reader;
use crate::lexicon;
use crate::term::{Form, Term};
use crate::word::Word;

impl Reader<'_> {
    /// The noun itself, and the other tokens that are part of it.
    pub(super) fn noun<'a>(&self, head: Node<'a>) -> (Option<Term>, Vec<Node<'a>>) {
        let is_nobody =
            head.key() == "one" && self.determiner_at(head).is_some_and(|it| it.is_negative);
        let (form, word, own) = match head.key() {
            "something" | "anything" | "everything" | "nothing" => return (None, Vec::new()),
            _ if is_nobody || head.is_word(&lexicon::ANY_PERSON) => {
                let person =
                    Word { tag: "NN".into(), span: Some(head.span), ..Word::new("person") };
                (Form::Kind, person, Vec::new())
            }
            _ if is_name(head) => name(head),
            _ if let Some((word, first)) = self.collocation(head) => {
                (Form::Kind, word, vec![first])
            }
            _ => (Form::Kind, self.singular(head), Vec::new()),
        };
        (Some(Term::leaf(form, word)), own)
    }

    /// A hot dog is no dog, and WordNet knows it.
    fn collocation<'a>(&self, head: Node<'a>) -> Option<(Word, Node<'a>)> {
        let first = head.children(&["compound", "amod"]).find(|it| it.index + 1 == head.index)?;
        let noun = self.singular(head).lemma;
        let lemmas = [" ", "-"].map(|joint| [&*first.text.to_lowercase(), &noun].join(joint));
        let lemma = lemmas.into_iter().find(|it| self.wordnet.knows(it, PartOfSpeech::Noun))?;
        let is_literal =
            first.is_word(&lexicon::LITERAL) || self.wordnet.is_kind_of([&lemma, &noun]);
        let word = Word { lemma, ..Word::spanning(&[first, head]) };
        (!is_literal && first.dependents().next().is_none()).then_some((word, first))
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

fn name(head: Node<'_>) -> (Form, Word, Vec<Node<'_>>) {
    let person = head.entity().filter(|entity| entity.kind == "PERSON");
    let is_capitalised =
        |it: Node<'_>| it.tag.starts_with(['N', 'C']) && !it.text.starts_with(char::is_lowercase);
    let nodes = head.subtree(|node| match person {
        Some(person) => person.tokens.contains(&node.index) && node.is(&["compound"]),
        None => node.is(&["compound", "nummod"]) && is_capitalised(node),
    });
    let is_place = head.entity().is_some_and(|it| matches!(&*it.kind, "GPE" | "LOC" | "ORG"));
    let mut word = Word { is_person: person.is_some(), is_place, ..Word::spanning(&nodes) };
    if head.tag == "PRP" {
        head.key().clone_into(&mut word.lemma);
    }
    (Form::Name, word, nodes)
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
