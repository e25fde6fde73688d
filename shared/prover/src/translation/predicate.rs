//! Verb phrases, as properties of their subject.

use sequitur_language::Node;

use super::verb::AUXILIARIES;
use super::{Reader, coordinated, hoisted, is_punctuation, phrase};
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::vocabulary;
use crate::word::Word;

pub const SUBJECTS: &[&str] = &["nsubj", "nsubjpass", "csubj", "csubjpass", "expl"];

impl Reader<'_> {
    /// A verb and the verbs coordinated with it that share its subject.
    pub(super) fn predicates(&self, verb: Node<'_>, subject: &Term) -> Vec<Term> {
        let verbs = verb.subtree(|node| node.is(&["conj"]) && node.child(SUBJECTS).is_none());
        // In "is not singing or dancing", the negation is over both.
        let is_under_first = |node: &&Node<'_>| {
            **node == verb
                || verb.child(AUXILIARIES).is_some()
                    && node.child(&["aux", "auxpass", "neg"]).is_none()
                    && node.key() != "be"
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
        if !verb.is_verb() && verb.child(&["dobj", "aux"]).is_none() && !verb.text.ends_with("ing")
        {
            let is_phrase = verb.tag != "NN" || verb.child(&["det", "poss"]).is_some();
            let is_copula = |above: Node<'_>| above.key() == "be";
            return match verb.tag.starts_with('N') {
                // "Ana left by car, and Bo by train" does not say that Ana is Bo.
                true if is_phrase
                    && verb.is(&["conj"])
                    && !verb.ancestors().find(|it| it.is_verb()).is_none_or(is_copula) =>
                {
                    vec![phrase(verb)]
                }
                true => self.attribute(verb, verb),
                false => self.modifier_alone(verb),
            };
        }
        let is_copula = verb.key() == "be" && subject.form() == Form::Gap;
        let (word, particle) = self.verb(verb);
        let role = word.surface_subject();
        let mut parts = vec![subject.clone().playing(role)];
        let mut siblings = Vec::new();
        for node in
            verb.dependents().filter(|&node| Some(node) != particle && !self.is_elsewhere(node))
        {
            match node.relation.as_str() {
                "attr" | "dobj" | "acomp"
                    if is_copula
                        && node.text.ends_with("ing")
                        && node.child(&["det", "poss"]).is_none()
                        && self.as_verb(node).tag == "VBG"
                        && node.tag != "JJ" =>
                {
                    siblings.extend(self.predicates(node, subject));
                }
                "attr" | "dobj" | "npadvmod" if is_copula => {
                    siblings.extend(self.attribute(verb, node))
                }
                "acomp" if is_copula => siblings.extend(self.adjective(verb, node)),
                "dobj" | "attr" if word.is_passive => {
                    parts[0].role = Role::Recipient;
                    parts.push(self.nominal(node).playing(Role::Object));
                }
                "dobj" | "attr" => parts.push(self.nominal(node).playing(Role::Object)),
                "agent" | "dative" | "prep" if let Some(argument) = self.argument(node, &word) => {
                    parts.push(argument);
                }
                // "Is being looked at".
                "prep" | "prt" if is_stranded(node, &word) && parts[0].role == Role::Object => {
                    parts[0] =
                        Term::new(Form::Link, Word::of(node), vec![subject.clone().modifier()]);
                }
                "advcl" | "xcomp" | "dep"
                    if is_free_participle(verb, node) && subject.form() == Form::Gap =>
                {
                    siblings.extend(self.predicates(node, subject));
                }
                "ccomp" if is_copula && verb.child(&["acomp"]).is_some() => {}
                "xcomp" | "ccomp" => parts.push(self.complement(node)),
                "acomp" | "oprd" => {
                    parts.push(Term::all(self.modifier(node)).playing(Role::Complement))
                }
                "advcl" if !node.is_verb() && node.child(SUBJECTS).is_none() => {
                    parts.extend(self.modifier(node))
                }
                "advcl" => parts.push(self.adverbial(node)),
                "prep" | "advmod" | "prt" | "agent" | "compound" => {
                    parts.extend(self.modifier(node))
                }
                _ => parts.push(phrase(node)),
            }
        }
        if is_copula
            && parts.iter().all(|part| part.role != Role::Complement)
            && parts.len() + siblings.len() > 1
        {
            siblings.extend(parts.drain(1..));
        } else {
            siblings.insert(0, hoisted(Term::new(Form::Event, word, parts)));
        }
        siblings
    }

    /// A modifier that is coordinated with a verb, without its own conjuncts.
    fn modifier_alone(&self, node: Node<'_>) -> Vec<Term> {
        self.modifier(node).into_iter().take(1).collect()
    }

    /// Whether a dependent of a verb is read as part of the clause around it, or not at all.
    pub(super) fn is_elsewhere(&self, node: Node<'_>) -> bool {
        node.is(SUBJECTS)
            || node.is(&["aux", "auxpass", "cc", "conj", "preconj", "mark"])
            || is_punctuation(node)
            || self.is_operator(node)
            || self.is_spent(node)
            || super::clause::condition_mark(node).is_some()
            || node.is(&["advmod"]) && node.is_word(vocabulary::IDLE)
    }

    /// The agent of a passive, or the one to whom something is given.
    fn argument(&self, node: Node<'_>, verb: &Word) -> Option<Term> {
        let role = match (node.relation.as_str(), node.key()) {
            (_, "by") if verb.is_passive => Role::Subject,
            ("dative", _) if node.child(&["pobj"]).is_none() => {
                return Some(self.nominal(node).playing(Role::Recipient));
            }
            (_, "to") if verb.is(vocabulary::GIVING) => Role::Recipient,
            _ => return None,
        };
        Some(self.nominal(node.child(&["pobj"])?).playing(role))
    }

    /// What "is a small elephant" says of its subject.
    fn attribute(&self, verb: Node<'_>, noun: Node<'_>) -> Vec<Term> {
        predicated(&self.nominal(noun), verb)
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

fn predicated(nominal: &Term, verb: Node<'_>) -> Vec<Term> {
    match nominal.form() {
        Form::Nominal(Quantifier::Some) => {
            let noun = nominal
                .parts()
                .iter()
                .find(|part| part.form() == Form::Kind && !part.word().is(&["person", "thing"]));
            let against_noun = |part: &Term| match noun {
                Some(noun) if part.word().is(vocabulary::RELATIVE) => {
                    part.adding([noun.clone().playing(Role::Complement)])
                }
                _ => part.clone(),
            };
            nominal.parts().iter().map(against_noun).collect()
        }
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

/// A preposition whose object has become the subject of a passive. "Is switched on" has none.
fn is_stranded(node: Node<'_>, verb: &Word) -> bool {
    verb.is_passive
        && node.dependents().next().is_none()
        && node.is_word(&["at", "into", "to", "upon", "with"])
}
