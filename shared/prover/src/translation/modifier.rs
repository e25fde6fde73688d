//! Adjectives, adverbs, comparatives and prepositional phrases.

use sequitur_language::{Node, folded};

use super::syntax::{SUBJECTS, is_punctuation};
use super::{Reader, coordinated, hoisted, negation, phrase};
use crate::lexicon;
use crate::term::{Form, Role, Term};
use crate::word::Word;

impl Reader<'_> {
    /// A modifier with all that it is coordinated with, as properties.
    pub(super) fn modifier(&self, head: Node<'_>) -> Vec<Term> {
        let nodes = head.conjuncts();
        let terms = nodes.iter().map(|&node| match node.tag.as_str() {
            _ if let Some(word) = hyphenated(node) => Term::leaf(Form::Quality, word),
            _ if node.child(&["pobj", "pcomp"]).is_some() => self.link(node),
            _ if node.child(SUBJECTS).is_some() => phrase(node),
            // "According to", "compared with".
            _ if node.is_verb() && node.is(&["prep"]) => phrase(node),
            "JJ" if node.key() == "close" && node.child(&["prep"]).is_some() => self.link(node),
            "IN" | "RB" | "RP" if node.child(&["prep"]).is_some() => self.link(node),
            "VBG" | "VBN" | "VBD" if node.child(&["npadvmod", "amod"]).is_none() => {
                Term::all(self.predicate(node, &Term::gap(Role::Subject)))
            }
            _ if node.child(&["det", "poss"]).is_some() => phrase(node),
            _ => self.quality(node),
        });
        coordinated(&nodes, terms.collect()).conjuncts()
    }

    fn quality(&self, head: Node<'_>) -> Term {
        if let Some(comparison) = self.comparison(head) {
            return comparison;
        }
        let mut parts = Vec::new();
        for node in head.dependents().filter(|&it| !is_punctuation(it) && !self.is_spent(it)) {
            let is_degree =
                node.is_word(&lexicon::HEDGES) || node.is_word(&["too", "more", "most", "as"]);
            match node.relation.as_str() {
                "cc" | "conj" | "preconj" | "neg" => {}
                "xcomp" | "ccomp" => parts.push(self.complement(node)),
                "advmod" if !is_degree => parts.extend(self.modifier(node)),
                "prep" | "compound" | "amod" => parts.extend(self.modifier(node)),
                _ => parts.push(phrase(node).playing(Role::Complement)),
            }
        }
        let mut word = Word::of(head);
        if word.tag.starts_with(['J', 'R']) && word.tag.len() == 3 {
            // To be taller is not to be tall.
            word.lemma = word.text.clone();
        }
        let quality = Term::new(Form::Quality, word, parts);
        head.children(&["neg"]).fold(quality, |quality, not| negation(not, vec![quality]))
    }

    /// "Taller than Ana", "less careful than Ana". To be as tall as Ana is for her not to be taller.
    fn comparison(&self, head: Node<'_>) -> Option<Term> {
        let degree = head.children(&["advmod"]).find(|&word| word.is_word(&["more", "less", "as"]));
        let is_equative = degree.is_some_and(|degree| degree.key() == "as");
        let link = if is_equative { "as" } else { "than" };
        let than = head.children(&["prep"]).find(|it| it.key() == link)?;
        let standard = self.nominal(than.child(&["pobj"])?).playing(Role::Object);
        let mut word = Word::of(head);
        if degree.is_some() {
            word.text.insert_str(0, "more ");
        }
        let compare = |standard: &Term| {
            let (subject, object) = match degree.is_some_and(|degree| degree.key() != "more") {
                true => (standard.clone(), Term::gap(Role::Object)),
                false => (Term::gap(Role::Subject), standard.clone()),
            };
            let parts = vec![subject.playing(Role::Subject), object.playing(Role::Object)];
            let comparison = Term::new(Form::Comparison, word.clone(), parts);
            if is_equative { comparison.negated() } else { comparison }
        };
        // To be faster than one or the other is to be faster than each.
        let standards = match standard.form() {
            Form::And | Form::Or => standard.parts().to_vec(),
            Form::Nominal(_) => vec![standard],
            _ => return None,
        };
        Some(Term::all(standards.iter().map(compare).collect()))
    }

    /// "Eating" in "without eating", which does not say who eats.
    pub(super) fn gerund(&self, verb: Node<'_>) -> Term {
        let is_plain = |it: &Term| {
            it.form() == Form::Event && it.gaps() == 1 && it.parts()[0].form() == Form::Gap
        };
        match &self.predicates(verb, &Term::gap(Role::Subject))[..] {
            [event] if is_plain(event) => event.without(0),
            _ => phrase(verb),
        }
    }

    pub(super) fn link(&self, head: Node<'_>) -> Term {
        // "Out of" and "in front of" are one preposition.
        let noun = head.child(&["pobj"]).filter(|noun| {
            noun.is_word(&["front", "top"]) && noun.dependents().all(|link| link.key() == "of")
        });
        let inner = match noun.and_then(|noun| noun.child(&["prep"])) {
            None => head.child(&["prep"]).filter(|_| head.child(&["pobj", "pcomp"]).is_none()),
            of => of,
        };
        let last = inner.unwrap_or(head);
        let object = match (last.child(&["pobj"]), last.child(&["pcomp"])) {
            (Some(noun), _) => self.nominal(noun),
            (_, Some(it)) if it.is_verb() && it.child(SUBJECTS).is_none() => self.gerund(it),
            (_, Some(other)) => phrase(other),
            _ => return phrase(head),
        };
        let own = Vec::from_iter([Some(head), noun, inner].into_iter().flatten());
        let link = |word: Word| hoisted(Term::new(Form::Link, word, vec![object]));
        let mut terms = vec![match head.key() {
            _ if head.is_word(&lexicon::HEDGING_LINKS) => phrase(head).playing(Role::Complement),
            "without" => negation(head, vec![link(Word::new("with"))]),
            _ if inner.is_some() => link(Word::spanning(&own)),
            _ => link(Word::of(head)),
        }];
        // Whatever else hangs on the preposition stands beside it.
        let is_read = |it: Node<'_>| {
            Some(it.index) == inner.map(|it| it.index)
                || it.is(&["pobj", "pcomp", "cc", "conj", "preconj"])
        };
        let others = [head].into_iter().chain(inner).flat_map(Node::dependents);
        let others = others.filter(|&it| !is_punctuation(it) && !is_read(it));
        terms.extend(others.flat_map(|node| self.modifier(node)));
        Term::all(terms)
    }
}

/// "Well-known" as one word, where the parser has kept its pieces together.
fn hyphenated(head: Node<'_>) -> Option<Word> {
    let pieces = head.subtree(|_| true);
    let [first, hyphen, last] = pieces[..] else { return None };
    let is_joined = hyphen.text == "-" && !first.has_space_after() && !hyphen.has_space_after();
    let text = head.parse.text(first.index..last.index + 1);
    let word = Word { lemma: folded(&text), text, tag: "JJ".into(), ..Word::spanning(&pieces) };
    (last.index == first.index + 2 && is_joined && last.index < head.head).then_some(word)
}
