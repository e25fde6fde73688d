//! Verb phrases, as properties of their subject.

use sequitur_language::Node;

use super::syntax::{AUXILIARIES, SUBJECTS, condition_mark, is_punctuation, turns_a_condition};
use super::{Reader, coordinated, hoisted, phrase};
use crate::lexicon;
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::word::Word;

impl Reader<'_> {
    /// A verb and the verbs coordinated with it that share its subject.
    pub(super) fn predicates(&self, verb: Node<'_>, subject: &Term) -> Vec<Term> {
        let verbs = verb.subtree(|node| node.is(&["conj"]) && node.child(SUBJECTS).is_none());
        // In "is not singing or dancing", the negation is over both. "Never smokes and eats well" may be either.
        let has_auxiliary = verb.child(AUXILIARIES).is_some();
        let is_denied = verb.dependents().any(|it| it.is(&["neg"]) || it.is_word(&lexicon::SELDOM));
        let joint = verb
            .child(&["cc"])
            .filter(|_| is_denied && !has_auxiliary && verbs.len() > 1)
            .map(Node::key);
        if joint == Some("and") && verb.key() != "be" {
            return vec![phrase(verb).binding()];
        }
        let is_under_first = |node: &&Node<'_>| {
            let is_alone = node.child(&["aux", "auxpass", "neg"]).is_none() && node.key() != "be";
            **node == verb || is_alone && (has_auxiliary || joint == Some("or"))
        };
        let (near, far): (Vec<&Node<'_>>, Vec<_>) = verbs.iter().partition(is_under_first);
        let bare = |&node: &Node<'_>| match node == verb {
            true => Term::all(self.bare(node, subject)),
            false => Term::all(self.predicate(node, subject)),
        };
        let first = coordinated(&verbs, near.into_iter().map(bare).collect());
        let mut terms = vec![Term::all(self.scoped(verb, first.conjuncts()))];
        terms.extend(far.into_iter().map(|&node| Term::all(self.predicate(node, subject))));
        coordinated(&verbs, terms).conjuncts()
    }

    pub(super) fn predicate(&self, verb: Node<'_>, subject: &Term) -> Vec<Term> {
        self.scoped(verb, self.bare(verb, subject))
    }

    fn bare(&self, verb: Node<'_>, subject: &Term) -> Vec<Term> {
        let is_verb =
            verb.is_verb() || verb.child(&["dobj", "aux"]).is_some() || verb.text.ends_with("ing");
        // "Ana left by car, and Bo by train" does not say that Ana is Bo.
        let is_gapped = verb.ancestors().find(|it| it.is_verb()).is_some_and(|it| it.key() != "be");
        match verb.tag.starts_with('N') {
            _ if is_verb => {}
            true if is_gapped && verb.is(&["conj"]) => return vec![phrase(verb)],
            true => return predicated(&self.nominal(verb), verb),
            false => return self.modifier(verb).into_iter().take(1).collect(),
        }
        let is_copula = verb.key() == "be" && subject.form() == Form::Gap;
        let (word, particle) = self.verb(verb);
        let role = if word.is_passive { Role::Object } else { Role::Subject };
        let mut parts = vec![subject.clone().playing(role)];
        let mut siblings = Vec::new();
        for node in verb.dependents().filter(|&it| Some(it) != particle && !self.is_elsewhere(it)) {
            // The tagger takes "cooking" in "is cooking" for a noun.
            let is_mistagged =
                is_copula && node.tag != "JJ" && node.child(&["det", "poss"]).is_none();
            let is_free = subject.form() == Form::Gap && is_free_participle(verb, node);
            match node.relation.as_str() {
                "attr" | "dobj" | "acomp" if is_mistagged && self.as_verb(node).tag == "VBG" => {
                    siblings.extend(self.predicates(node, subject))
                }
                "attr" | "dobj" | "npadvmod" if is_copula => {
                    siblings.extend(predicated(&self.nominal(node), verb))
                }
                "acomp" if is_copula => siblings.extend(self.adjective(verb, node)),
                "dobj" | "attr" => {
                    parts[0].role = if word.is_passive { Role::Recipient } else { role };
                    parts.push(self.nominal(node).playing(Role::Object));
                }
                "advcl" | "xcomp" | "dep" if is_free => {
                    siblings.extend(self.predicates(node, subject))
                }
                "ccomp" if is_copula && verb.child(&["acomp"]).is_some() => {}
                _ => parts.extend(self.dependent(node, &word)),
            }
        }
        let has_complement = parts.iter().any(|part| part.role == Role::Complement);
        match is_copula && !has_complement && parts.len() + siblings.len() > 1 {
            true => siblings.extend(parts.drain(1..)),
            false => siblings.insert(0, hoisted(Term::new(Form::Event, word, parts))),
        }
        siblings
    }

    fn dependent(&self, node: Node<'_>, verb: &Word) -> Vec<Term> {
        match node.relation.as_str() {
            "agent" | "dative" | "prep" if let Some(it) = self.argument(node, verb) => vec![it],
            "xcomp" | "ccomp" => vec![self.complement(node)],
            "acomp" | "oprd" => vec![Term::all(self.modifier(node)).playing(Role::Complement)],
            "advcl" if node.is_verb() || node.child(SUBJECTS).is_some() => {
                vec![self.adverbial(node)]
            }
            "advcl" | "prep" | "advmod" | "prt" | "agent" | "compound" => self.modifier(node),
            _ => vec![phrase(node)],
        }
    }

    /// Whether a dependent of a verb is read as part of the clause around it, or not at all.
    pub(super) fn is_elsewhere(&self, node: Node<'_>) -> bool {
        node.is(SUBJECTS)
            || node.is(&["aux", "auxpass", "cc", "conj", "preconj", "mark"])
            || is_punctuation(node)
            || self.is_operator(node)
            || self.is_spent(node)
            || condition_mark(node).is_some()
            || node.is(&["advmod", "intj"]) && node.is_word(&lexicon::IDLE)
            || turns_a_condition(node)
    }

    /// The agent of a passive, or the one to whom something is given.
    fn argument(&self, node: Node<'_>, verb: &Word) -> Option<Term> {
        // "Was found by the river", "was sent by mistake".
        let is_setting = |noun: Node<'_>| {
            let is_bare = noun.tag == "NN" && noun.dependents().next().is_none();
            is_bare && self.wordnet.has_sense_under([noun.key(), "abstraction"])
                || noun.tag != "NNP" && self.is_among(noun, &lexicon::BY_A_PLACE)
        };
        let role = match (node.relation.as_str(), node.key()) {
            (_, "by") if verb.is_passive && !is_setting(node.child(&["pobj"])?) => Role::Subject,
            ("dative", _) if node.child(&["pobj"]).is_none() => {
                return Some(self.nominal(node).playing(Role::Recipient));
            }
            (_, "to") if verb.is(&lexicon::GIVING) => Role::Recipient,
            _ => return None,
        };
        Some(self.nominal(node.child(&["pobj"])?).playing(role))
    }

    /// An adjective after "is", with the clause that "it is true that" puts on the verb.
    fn adjective(&self, verb: Node<'_>, adjective: Node<'_>) -> Vec<Term> {
        let mut parts = self.modifier(adjective);
        if let (Some(clause), Some(first)) = (verb.child(&["ccomp"]), parts.first_mut()) {
            *first = first.adding([self.complement(clause)]);
        }
        parts
    }
}

/// What "is a small elephant" says of its subject.
fn predicated(nominal: &Term, verb: Node<'_>) -> Vec<Term> {
    match nominal.form() {
        Form::Nominal(Quantifier::Some) => nominal.parts().to_vec(),
        Form::And | Form::Or | Form::Not => {
            let each =
                nominal.parts().iter().map(|part| Term::all(predicated(part, verb)).modifier());
            nominal.with_parts(each.collect()).conjuncts()
        }
        _ => {
            let parts = vec![Term::gap(Role::Subject), nominal.clone().playing(Role::Object)];
            vec![Term::new(Form::Event, Word::of(verb), parts)]
        }
    }
}

/// "Laughing" in "sat at the table laughing": one more thing that the subject does.
fn is_free_participle(verb: Node<'_>, node: Node<'_>) -> bool {
    let is_governed = node.is(&["xcomp"]) && verb.tag != "VBG";
    node.tag == "VBG"
        && !is_governed
        && node.child(SUBJECTS).is_none()
        && node.children(&["mark"]).all(|mark| mark.key() == "while")
}
