//! Adjectives, adverbs, comparatives and prepositional phrases.

use sequitur_language::{Node, folded};

use super::period::period;
use super::{Reader, coordinated, hoisted, is_punctuation, negation, phrase};
use crate::term::{Form, Role, Term};
use crate::vocabulary;
use crate::word::Word;

impl Reader<'_> {
    /// A modifier with all that it is coordinated with, as properties.
    pub(super) fn modifier(&self, head: Node<'_>) -> Vec<Term> {
        let nodes = head.conjuncts();
        let terms = nodes.iter().map(|&node| match node.tag.as_str() {
            _ if node.child(&["pobj", "pcomp"]).is_some() => self.link(node),
            _ if node.child(&["nsubj", "nsubjpass"]).is_some() => phrase(node),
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
        if let Some(word) = hyphenated(head) {
            return Term::leaf(Form::Quality, word);
        }
        let mut parts = Vec::new();
        let mut denial = None;
        for node in head.dependents().filter(|&node| !is_punctuation(node) && !self.is_spent(node))
        {
            match node.relation.as_str() {
                "cc" | "conj" | "preconj" => {}
                "neg" => denial = Some(node),
                "xcomp" | "ccomp" => parts.push(self.complement(node)),
                "advmod"
                    if node.is_word(vocabulary::HEDGES)
                        || node.is_word(&["too", "more", "most", "as"]) =>
                {
                    parts.push(phrase(node).playing(Role::Complement));
                }
                "advmod" | "prep" | "compound" | "amod" => parts.extend(self.modifier(node)),
                _ => parts.push(phrase(node).playing(Role::Complement)),
            }
        }
        let mut word = Word::of(head);
        if word.tag.starts_with(['J', 'R']) && word.tag.len() == 3 {
            // To be taller is not to be tall.
            word.lemma = word.text.clone();
        }
        let quality = Term::new(Form::Quality, word, parts);
        match denial {
            Some(denial) => negation(denial, vec![quality]),
            None => quality,
        }
    }

    /// "Taller than Ana", "less careful than Ana". To be as tall as Ana is for her not to be taller.
    fn comparison(&self, head: Node<'_>) -> Option<Term> {
        let degree = head.children(&["advmod"]).find(|&word| word.is_word(&["more", "less", "as"]));
        let is_equative = degree.is_some_and(|degree| degree.key() == "as");
        let than = head
            .children(&["prep"])
            .find(|link| link.key() == if is_equative { "as" } else { "than" })?;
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
        match &self.predicates(verb, &Term::gap(Role::Subject))[..] {
            [event]
                if event.form() == Form::Event
                    && event.gaps() == 1
                    && event.parts()[0].form() == Form::Gap =>
            {
                event.without(0)
            }
            _ => phrase(verb),
        }
    }

    pub(super) fn link(&self, head: Node<'_>) -> Term {
        if let Some(period) = period(head) {
            return period;
        }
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
            (_, Some(verb)) if verb.is_verb() && verb.child(&["nsubj", "nsubjpass"]).is_none() => {
                self.gerund(verb)
            }
            (_, Some(other)) => phrase(other),
            _ => return phrase(head),
        };
        let mut word = if inner.is_some() {
            Word::spanning(&Vec::from_iter([Some(head), noun, inner].into_iter().flatten()))
        } else {
            Word::of(head)
        };
        let is_hedge = head.is_word(vocabulary::HEDGING_LINKS);
        let is_without = word.lemma == "without";
        if is_without {
            word = Word::clone(&Word::new("with"));
        }
        let link = hoisted(Term::new(Form::Link, word, vec![object]));
        // Whatever else hangs on the preposition stands beside it.
        let others = [head].into_iter().chain(inner).flat_map(Node::dependents).filter(|&node| {
            !is_punctuation(node)
                && Some(node) != inner
                && !node.is(&["pobj", "pcomp", "cc", "conj", "preconj"])
        });
        let mut terms = vec![match link {
            _ if is_hedge => phrase(head).playing(Role::Complement),
            link if is_without => negation(head, vec![link]),
            link => link,
        }];
        terms.extend(others.flat_map(|node| self.modifier(node)));
        Term::all(terms)
    }
}

/// "Four-legged" as one word, where the parser has kept its pieces together.
fn hyphenated(head: Node<'_>) -> Option<Word> {
    let pieces = head.subtree(|_| true);
    let [first, hyphen, last] = pieces[..] else { return None };
    let is_joined = hyphen.text == "-" && !first.has_space_after() && !hyphen.has_space_after();
    let text = head.parse.text(first.index..last.index + 1);
    let is_whole = last.index == first.index + 2 && is_joined && text.ends_with("ed");
    is_whole.then(|| Word {
        lemma: folded(&text),
        text,
        tag: "JJ".into(),
        ..Word::spanning(&pieces)
    })
}
