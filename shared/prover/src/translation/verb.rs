//! A verb with its auxiliaries, and the negations, modals and hedges that have scope over it.

use sequitur_language::lexicon::PartOfSpeech;
use sequitur_language::{Node, folded};

use super::Reader;
use super::syntax::{AUXILIARIES, SUBJECTS, turns_a_condition};
use crate::lexicon;
use crate::term::{Form, Role, Term};
use crate::word::Word;

impl Reader<'_> {
    /// The verb with its auxiliaries, and the particle that is part of it, if any.
    pub(super) fn verb<'a>(&self, verb: Node<'a>) -> (Word, Option<Node<'a>>) {
        let mut word = self.as_verb(verb);
        let is_own = |it: &Node<'_>| {
            !it.is(&["conj"]) || it.child(AUXILIARIES).is_some() || it.parent().tag != verb.tag
        };
        let owner = [verb].into_iter().chain(verb.ancestors()).find(is_own).unwrap_or(verb);
        let is_plain = |&it: &Node<'_>| !self.is_operator(it) && it.tag != "TO";
        let auxiliaries = Vec::from_iter(owner.children(AUXILIARIES).filter(is_plain));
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
        operators.sort_by_key(|&node| node.is_word(&lexicon::NEGATED_MODALS));
        for node in operators.into_iter().rev() {
            let inner = parts.into_iter().map(Term::modifier);
            let (form, word, inner) = match is_denial(node) {
                true => {
                    (Form::Not, Word::spanning(&node.subtree(|_| true)), inner.map(fixed).collect())
                }
                false => (Form::Operator, Word::of(node), inner.collect()),
            };
            parts = vec![Term::new(form, word, inner)];
        }
        parts
    }

    pub(super) fn is_operator(&self, node: Node<'_>) -> bool {
        let is_modal = node.tag == "MD" && node.is(&["aux"]) && !node.is_word(&["will", "shall"]);
        // "Often does not eat" is not "does not often eat".
        let is_early = node.parent().children(&["neg"]).any(|not| node.index < not.index);
        let is_outside = is_early && !node.is_word(&lexicon::IDLE) && !node.tag.starts_with('W');
        let is_hedge = node.is(&["advmod"]) && (node.is_word(&lexicon::HEDGES) || is_outside);
        (is_denial(node) || is_modal || is_hedge)
            && !self.is_spent(node)
            && !turns_a_condition(node)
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

fn is_denial(node: Node<'_>) -> bool {
    let is_no_longer = node.text == "longer" && node.dependents().any(|word| word.key() == "no");
    node.is(&["neg"]) || node.key() == "never" || is_no_longer
}

/// Who "did not invite some friends" left out certain ones, so the negation gives them no polarity.
fn fixed(event: Term) -> Term {
    let is_particular = |it: &Term| {
        it.is(&["a few", "one", "several", "some"]) || it.has(&["certain", "particular"])
    };
    let is_fixed =
        |it: &Term| it.role == Role::Object && is_particular(it) && !event.word().is_progressive();
    event.with_parts(
        event
            .parts()
            .iter()
            .map(|it| if is_fixed(it) { it.binding() } else { it.clone() })
            .collect(),
    )
}
