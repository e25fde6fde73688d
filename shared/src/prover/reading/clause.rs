//! Clauses: a subject and what is said of it, "there is", conditions and coordination.

use super::anaphora::elided;
use super::predicate::SUBJECTS;
use super::quantification::is_floating;
use super::{Reader, coordinated, negation, phrase};
use crate::language::Node;
use crate::prover::quantifier::Quantifier;
use crate::prover::term::{Form, Role, Term};
use crate::prover::vocabulary;
use crate::prover::word::Word;

impl Reader<'_> {
    /// A clause with those that are coordinated with it.
    pub(super) fn clause(&self, head: Node<'_>) -> Term {
        if !head.is_verb() && head.child(SUBJECTS).is_none() {
            return match head.tag.starts_with('N') {
                true => said_of(&self.nominal(head), &[]),
                false => phrase(head),
            };
        }
        let verbs = head.conjuncts();
        let heads = verbs.iter().filter(|&&verb| verb == head || verb.child(SUBJECTS).is_some());
        let clauses: Vec<_> = heads.map(|&verb| self.conditional(verb)).collect();
        coordinated(&verbs, clauses)
    }

    fn conditional(&self, verb: Node<'_>) -> Term {
        let conditions = verb.dependents().filter_map(|node| Some((node, condition_mark(node)?)));
        conditions.fold(self.simple(verb), |consequence, (node, mark)| {
            let mut condition = self.clause(node);
            if mark.key() == "unless" {
                condition = condition.negated();
            }
            let parts = vec![condition.playing(Role::Subject), consequence.playing(Role::Object)];
            Term::new(Form::If, Word::of(mark), parts)
        })
    }

    fn simple(&self, verb: Node<'_>) -> Term {
        if verb.child(&["expl"]).is_some() && verb.key() == "be" {
            return self.existential(verb);
        }
        let mut subjects = verb.children(SUBJECTS);
        let (Some(noun), None) = (subjects.next(), subjects.next()) else { return phrase(verb) };
        let mut subject = match noun.is(&["nsubj", "nsubjpass"]) {
            true => self.nominal(noun),
            false => phrase(noun),
        };
        if let Some(word) = self.generalising(verb, noun, &subject) {
            subject = Term::new(Form::Nominal(Quantifier::Every), word, subject.parts().to_vec());
        }
        if subject.form() == Form::And
            && Word::of(verb).is(vocabulary::COLLECTIVE)
            && verb.child(&["dobj"]).is_none()
        {
            subject = phrase(noun);
        }
        let predicates = self.predicates(elided(verb).unwrap_or(verb), &Term::gap(Role::Subject));
        match (subject.form(), &predicates[..]) {
            // "All that glitters is not gold" can be read both ways.
            (Form::Nominal(Quantifier::Every), [denial])
                if denial.form() == Form::Not && subject.word().is(&["all"]) =>
            {
                phrase(verb)
            }
            _ => said_of(&subject, &predicates),
        }
    }

    /// The word by which a subject stands for all of its kind: "all" after it, or no word at all in
    /// "Dogs bark".
    fn generalising(&self, verb: Node<'_>, noun: Node<'_>, subject: &Term) -> Option<Word> {
        if subject.form() != Form::Nominal(Quantifier::Some) {
            return None;
        }
        let near = verb
            .dependents()
            .chain(noun.dependents())
            .chain(verb.children(&["attr"]).flat_map(Node::dependents));
        let floating = near.into_iter().find(|&node| node.index > noun.index && is_floating(node));
        let is_bare = noun.tag.ends_with('S')
            && subject.word().lemma.is_empty()
            && noun.child(&["poss", "nummod"]).is_none();
        let is_lasting =
            verb.tag == "VBP" && (verb.key() != "be" || verb.child(&["acomp", "attr"]).is_some());
        floating.map(Word::of).or_else(|| (is_bare && is_lasting).then(Word::default))
    }

    /// "There is a dog in the garden". A parser hangs what follows the noun on either it or the verb.
    fn existential(&self, verb: Node<'_>) -> Term {
        let sentence = match (
            verb.child(&["attr", "nsubj", "dobj"]),
            verb.child(&["ccomp", "advcl", "xcomp"]),
        ) {
            (Some(noun), _) => {
                let rest =
                    verb.dependents().filter(|&node| node != noun && !self.is_elsewhere(node));
                let own = verb.children(&["conj"]).filter(|node| node.child(SUBJECTS).is_none());
                let predicates = rest.chain(own).flat_map(|node| match node.is_verb() {
                    true => self.relative(node),
                    false if node.is(&["attr", "npadvmod", "dep"]) => vec![phrase(node)],
                    false => self.modifier(node),
                });
                said_of(&self.nominal(noun), &predicates.collect::<Vec<_>>())
            }
            (None, Some(clause)) => self.clause(clause),
            (None, None) => return phrase(verb),
        };
        let denials = verb.dependents().filter(|&node| self.is_operator(node));
        denials.fold(sentence, |sentence, node| match node.is(&["neg"]) {
            true => negation(node, vec![sentence]),
            false => Term::new(Form::Operator, Word::of(node), vec![sentence]),
        })
    }
}

/// The "if" or "unless" of a condition.
pub fn condition_mark(node: Node<'_>) -> Option<Node<'_>> {
    let mark = node.children(&["mark"]).find(|mark| matches!(mark.key().as_str(), "if" | "unless"));
    mark.filter(|_| node.is(&["advcl"]))
}

/// The sentence that says some properties of a subject.
fn said_of(subject: &Term, predicates: &[Term]) -> Term {
    let said = || predicates.iter().cloned().map(Term::predicate);
    match subject.form() {
        Form::Nominal(quantifier) => {
            Term::new(Form::Sentence(quantifier), subject.word().clone(), subject.parts().to_vec())
                .adding(said())
        }
        Form::And | Form::Or | Form::Not => subject
            .with_parts(subject.parts().iter().map(|part| said_of(part, predicates)).collect()),
        _ => Term::joining(Form::Sentence(Quantifier::Some), vec![subject.clone()]).adding(said()),
    }
}
