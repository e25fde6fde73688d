//! Clauses: a subject and what is said of it, "there is", conditions and coordination.

use sequitur_language::Node;
use sequitur_language::lexicon::PartOfSpeech;

use super::predicate::SUBJECTS;
use super::quantification::is_floating;
use super::{Reader, coordinated, negation, phrase};
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::word::Word;
use crate::{safe, vocabulary};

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
        if let Some((quantifier, word)) = self.generalising(verb, noun, &subject) {
            subject = Term::new(Form::Nominal(quantifier), word, subject.parts().to_vec());
        }
        if subject.form() == Form::And && !is_said_of_each(verb, noun) {
            subject = phrase(noun);
        }
        let predicates = self.predicates(verb, &Term::gap(Role::Subject));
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

    /// How a subject stands for its whole kind: by "all" after it, or by no word at all in "Birds
    /// fly", which allows for penguins.
    fn generalising(
        &self,
        verb: Node<'_>,
        noun: Node<'_>,
        subject: &Term,
    ) -> Option<(Quantifier, Word)> {
        if subject.form() != Form::Nominal(Quantifier::Some) {
            return None;
        }
        let near = verb
            .dependents()
            .chain(noun.dependents())
            .chain(verb.children(&["attr"]).flat_map(Node::dependents));
        let floating = near.into_iter().find(|&node| node.index > noun.index && is_floating(node));
        // The capital of a sentence's first word makes the tagger take "Wine" for a name, and not "Lula".
        let is_common = match noun.tag.as_str() {
            "NNS" | "NNPS" => true,
            "NN" => !subject.is_named() && self.wordnet.knows(noun.key(), PartOfSpeech::Noun),
            _ => ["food", "substance"]
                .iter()
                .any(|class| self.wordnet.is_kind_of([noun.key(), class])),
        };
        let is_bare = is_common
            && !noun.tag.starts_with("PRP")
            && subject.word().lemma.is_empty()
            && noun.child(&["poss", "nummod"]).is_none()
            && !Word::of(noun).lemma.starts_with("some");
        let (word, _) = self.verb(verb);
        let is_located = verb.key() == "be" && verb.child(&["acomp", "attr"]).is_none();
        let is_episode =
            word.is_progressive() || is_located || verb.tag == "VBD" && verb.key() != "be";
        let generic = (is_bare && !is_episode).then(|| (Quantifier::Most, Word::default()));
        floating.map(|all| (Quantifier::Every, Word::of(all))).or(generic)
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

/// Whether a verb is known to hold of each of its subjects. "Ana and Bo are a couple" does not.
fn is_said_of_each(verb: Node<'_>, subject: Node<'_>) -> bool {
    let word = Word::of(verb);
    let is_marked = |node: Node<'_>| node.is_word(&["both", "each", "all"]);
    let is_scene = verb.tag == "VBG" || verb.children(&["auxpass"]).any(|node| node.tag == "VBG");
    let has_number = verb.dependents().any(|node| {
        node.index > verb.index && node.subtree(|_| true).iter().any(|word| word.tag == "CD")
    });
    let is_described = word.is(&["be"])
        && verb.child(&["attr"]).is_none()
        && verb
            .children(&["acomp"])
            .all(|node| node.is_word(safe::ADJECTIVES) && !node.is_word(&["married", "different"]));
    subject.dependents().chain(verb.dependents()).any(is_marked)
        || is_scene && !word.is(vocabulary::COLLECTIVE)
        || !has_number && (is_described || word.is(safe::DISTRIBUTIVE))
}

/// The "if" or "unless" of a condition.
pub fn condition_mark(node: Node<'_>) -> Option<Node<'_>> {
    let mark = node.children(&["mark"]).find(|mark| matches!(mark.key(), "if" | "unless"));
    // The parser takes many a condition for a question, as in "asked if".
    let is_question = node.parent().is_word(vocabulary::ASKING);
    mark.filter(|_| {
        node.is(&["advcl"]) || node.is(&["ccomp"]) && node.index > node.head && !is_question
    })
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
