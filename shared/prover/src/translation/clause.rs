//! Clauses: a subject and what is said of it, "there is", conditions and coordination.

use sequitur_language::Node;
use sequitur_language::lexicon::PartOfSpeech;

use super::quantification::is_floating;
use super::syntax::{SUBJECTS, condition_mark, is_imperative, previous, turns_a_condition};
use super::{Reader, coordinated, negation, phrase};
use crate::lexicon;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::word::Word;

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
            let mut clauses = [self.clause(node), consequence];
            if mark.key() == "unless" {
                clauses[0] = clauses[0].negated();
            }
            let only = previous(mark).filter(|&it| turns_a_condition(it));
            // "We only go if it is dry" may say either.
            if only.is_none() && verb.dependents().any(|it| it.key() == "only") {
                return phrase(verb);
            }
            clauses.rotate_left(usize::from(only.is_some()));
            let [condition, consequence] = clauses;
            let word = Word::spanning(&Vec::from_iter(only.into_iter().chain([mark])));
            let parts = vec![condition.playing(Role::Subject), consequence.playing(Role::Object)];
            Term::new(Form::If, word, parts)
        })
    }

    fn simple(&self, verb: Node<'_>) -> Term {
        if verb.child(&["expl"]).is_some() && verb.key() == "be" {
            return self.existential(verb);
        }
        let predicates = self.predicates(verb, &Term::gap(Role::Subject));
        if is_imperative(verb) {
            let unsaid = |lemma: &str| Word { lemma: lemma.into(), ..Word::default() };
            let order = Term::new(Form::Operator, unsaid("imperative"), predicates);
            return said_of(&Term::leaf(Form::Name, unsaid("you")), &[order]);
        }
        let mut subjects = verb.children(SUBJECTS);
        let (Some(noun), None) = (subjects.next(), subjects.next()) else { return phrase(verb) };
        let mut subject = match noun.is(&["nsubj", "nsubjpass"]) {
            true => self.nominal(noun),
            false => phrase(noun),
        };
        if subject.form() == Form::Nominal(Quantifier::Some) {
            subject = subject
                .with_head_of(&self.generalising(verb, noun, &subject).unwrap_or(subject.clone()));
        } else if subject.form() == Form::And && !is_said_of_each(verb, noun) {
            subject = phrase(noun);
        }
        // "All that glitters is not gold" can be read both ways.
        let is_denied = matches!(&predicates[..], [said] if said.form() == Form::Not);
        if is_denied && subject.is(&["all"]) {
            phrase(verb)
        } else {
            said_of(&subject, &predicates)
        }
    }

    /// How a subject stands for its whole kind: by "all" after it, or by no word at all in "Birds
    /// fly", which allows for penguins.
    fn generalising(&self, verb: Node<'_>, noun: Node<'_>, subject: &Term) -> Option<Term> {
        let hosts = [verb, noun].into_iter().chain(verb.children(&["attr"]));
        let floating =
            hosts.flat_map(Node::dependents).find(|&it| it.index > noun.index && is_floating(it));
        // The capital of a sentence's first word makes the tagger take "Wine" for a name, and not "Lula".
        let is_common = match noun.tag.as_str() {
            "NNS" | "NNPS" => true,
            "NN" => !subject.is_named() && self.wordnet.knows(noun.key(), PartOfSpeech::Noun),
            _ => noun.tag != "PRP" && self.is_among(noun, &["food", "substance"]),
        };
        let is_bare = subject.is(&[""]) && noun.child(&["poss", "nummod"]).is_none();
        let is_kind = is_common && is_bare && !noun.key().starts_with("some");
        let (word, _) = self.verb(verb);
        let is_located = verb.key() == "be" && verb.child(&["acomp", "attr"]).is_none();
        let is_episode =
            word.is_progressive() || is_located || verb.tag == "VBD" && verb.key() != "be";
        let generic = (is_kind && !is_episode)
            .then(|| Term::leaf(Form::Nominal(Quantifier::Most), Word::default()));
        floating.map(|all| Term::leaf(Form::Nominal(Quantifier::Every), Word::of(all))).or(generic)
    }

    /// "There is a dog in the garden". A parser hangs what follows the noun on either it or the verb.
    fn existential(&self, verb: Node<'_>) -> Term {
        let rest = verb.dependents().filter(|&node| !self.is_elsewhere(node));
        let own = verb.children(&["conj"]).filter(|node| node.child(SUBJECTS).is_none());
        let property = |node: Node<'_>| match node.is_verb() {
            true => self.relative(node),
            false if node.is(&["attr", "npadvmod", "dep"]) => vec![phrase(node)],
            false => self.modifier(node),
        };
        let clause = verb.child(&["ccomp", "advcl", "xcomp"]);
        let sentence = match verb.child(&["attr", "nsubj", "dobj"]) {
            Some(noun) => {
                let predicates = rest.filter(|&it| it != noun).chain(own).flat_map(property);
                said_of(&self.nominal(noun), &Vec::from_iter(predicates))
            }
            None => clause.map_or_else(|| phrase(verb), |clause| self.clause(clause)),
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
    let mut after =
        verb.dependents().filter(|it| it.index > verb.index).flat_map(|it| it.subtree(|_| true));
    let has_number = after.any(|word| word.tag == "CD");
    let is_plain = |it: Node<'_>| it.is_word(&lexicon::ADJECTIVES) && it.key() != "married";
    let is_described = word.is(&["be"]) && verb.children(&["acomp", "attr"]).all(is_plain);
    subject.dependents().chain(verb.dependents()).any(is_marked)
        || is_scene && !word.is(&lexicon::COLLECTIVE)
        || !has_number && (is_described || word.is(&lexicon::DISTRIBUTIVE))
}

/// The sentence that says some properties of a subject.
fn said_of(subject: &Term, predicates: &[Term]) -> Term {
    let said = || predicates.iter().cloned().map(Term::predicate);
    match subject.form() {
        Form::Nominal(quantifier) => subject.as_sentence(quantifier).adding(said()),
        Form::And | Form::Or | Form::Not => {
            subject.with_parts(subject.parts().iter().map(|it| said_of(it, predicates)).collect())
        }
        _ => Term::joining(Form::Sentence(Quantifier::Some), vec![subject.clone()]).adding(said()),
    }
}
