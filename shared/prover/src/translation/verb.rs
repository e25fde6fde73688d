//! A verb with its auxiliaries, and the negations, modals and hedges that have scope over it.

use sequitur_language::lexicon::PartOfSpeech;
use sequitur_language::{Node, folded};

use super::Reader;
use super::predicate::SUBJECTS;
use crate::term::{Form, Role, Term};
use crate::vocabulary;
use crate::word::Word;

pub const AUXILIARIES: &[&str] = &["aux", "auxpass"];

impl Reader<'_> {
    /// The verb with its auxiliaries, and the particle that is part of it, if any.
    pub(super) fn verb<'a>(&self, verb: Node<'a>) -> (Word, Option<Node<'a>>) {
        let mut word = self.as_verb(verb);
        let mut owner = verb;
        while owner.is(&["conj"])
            && owner.child(AUXILIARIES).is_none()
            && owner.parent().tag == verb.tag
        {
            owner = owner.parent();
        }
        let auxiliaries =
            owner.children(AUXILIARIES).filter(|&node| !self.is_operator(node) && node.tag != "TO");
        let auxiliaries: Vec<_> = auxiliaries.collect();
        let last = auxiliaries.last().map(|node| node.key());
        let is_reduced =
            owner.is(&["acl", "amod", "advcl", "acomp"]) && owner.child(SUBJECTS).is_none();
        word.is_passive = matches!(&*word.tag, "VBN" | "VBD")
            && (matches!(last, Some("be" | "get")) || last.is_none() && is_reduced);
        word.auxiliaries =
            Vec::from_iter(auxiliaries.iter().map(|node| folded(&node.text))).join(" ");
        let phrasal = |particle: &Node<'_>| format!("{} {}", word.lemma, particle.key());
        let particle = verb.child(&["prt"]).filter(|particle| {
            particle.dependents().next().is_none()
                && self.wordnet.knows(&phrasal(particle), PartOfSpeech::Verb)
        });
        if let Some(particle) = particle {
            word.lemma = phrasal(&particle);
            word.text = format!("{} {}", word.text, particle.key());
        }
        (word, particle)
    }

    /// Properties under the negations, modals and hedges of `verb`.
    pub(super) fn scoped(&self, verb: Node<'_>, mut parts: Vec<Term>) -> Vec<Term> {
        let mut operators: Vec<_> =
            verb.dependents().filter(|&node| self.is_operator(node)).collect();
        operators.sort_by_key(|&node| node.is_word(vocabulary::NEGATED_MODALS));
        for node in operators.into_iter().rev() {
            let inner = parts.into_iter().map(Term::modifier);
            parts = vec![match node.is(&["neg"]) || node.key() == "never" || is_no_longer(node) {
                true => Term::new(
                    Form::Not,
                    Word::spanning(&node.subtree(|_| true)),
                    inner.map(with_fixed_object).collect(),
                ),
                false => Term::new(Form::Operator, Word::of(node), inner.collect()),
            }];
        }
        parts
    }

    pub(super) fn is_operator(&self, node: Node<'_>) -> bool {
        let word = Word::of(node);
        !self.is_spent(node)
            && (node.is(&["neg"])
                || is_no_longer(node)
                || node.tag == "MD" && node.is(&["aux"]) && !word.is(&["will", "shall"])
                || node.is(&["advmod"]) && (word.is(vocabulary::HEDGES) || word.is(&["never"])))
    }

    /// A token that stands where a verb does, whatever its tag. The analyser has "rid" for the
    /// lemma of "riding".
    pub(super) fn as_verb(&self, node: Node<'_>) -> Word {
        let word = Word::of(node);
        match self.wordnet.stem(&word.text) {
            Some(lemma) => Word { lemma, tag: "VBG".into(), ..word },
            None => Word { lemma: self.with_silent_e(&word).unwrap_or(word.lemma), ..word },
        }
    }

    /// And "star" for that of "stared".
    fn with_silent_e(&self, verb: &Word) -> Option<String> {
        let stem = verb.text.strip_suffix("ed").filter(|stem| *stem == verb.lemma)?;
        self.wordnet.stem(&format!("{stem}ing"))
    }
}

fn is_no_longer(node: Node<'_>) -> bool {
    node.text == "longer" && node.dependents().any(|word| word.key() == "no")
}

/// Who "did not invite some friends" left out certain ones, so the negation gives them no polarity.
fn with_fixed_object(event: Term) -> Term {
    let is_particular = |part: &Term| {
        part.role == Role::Object
            && (part.word().is(&["a few", "one", "several", "some"])
                || part.parts().iter().any(|it| it.word().is(&["certain", "particular"])))
    };
    match event.parts().iter().position(is_particular) {
        Some(index) if !event.word().is_progressive() => {
            event.replacing(index, event.parts()[index].binding())
        }
        _ => event,
    }
}
