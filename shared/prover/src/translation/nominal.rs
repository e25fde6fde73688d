//! Noun phrases.

use sequitur_language::Node;

use super::noun::is_name;
use super::quantification::{Quantification, quantified};
use super::subordinate::is_relative_pronoun;
use super::{Reader, coordinated, hoisted, is_punctuation, phrase};
use crate::quantifier::Quantifier;
use crate::term::{Form, Role, Term};
use crate::vocabulary;
use crate::word::Word;

impl Reader<'_> {
    /// A noun with all that it is coordinated with. A negative one comes inside a negation.
    pub(super) fn nominal(&self, head: Node<'_>) -> Term {
        let mut nouns = head.conjuncts();
        nouns.retain(|&noun| noun == head || !noun.is_verb());
        let shared =
            self.quantification(head).filter(|shared| shared.quantifier != Quantifier::Unique);
        let is_bare = |&noun: &Node<'_>| self.quantification(noun).is_none() && !is_name(noun);
        if let Some(shared) = shared
            .clone()
            .filter(|shared| shared.is_negative || shared.quantifier == Quantifier::Every)
            && nouns.len() > 1
            && nouns[1..].iter().all(is_bare)
        {
            // "No cat or dog" and "every cat and dog" are about whatever is either.
            let kinds = nouns.iter().map(|&noun| Term::all(self.description(noun))).collect();
            return quantified(shared, vec![Term::joining(Form::Or, kinds)]);
        }
        coordinated(&nouns, nouns.iter().map(|&noun| self.single(noun)).collect())
    }

    fn single(&self, head: Node<'_>) -> Term {
        if is_relative_pronoun(head) {
            return Term::gap(Role::Modifier);
        }
        let mut quantification = self.quantification(head);
        let mut parts = Vec::new();
        if let Some(members) = self.members(head) {
            // "Two of the dogs" are two dogs, and "two herds of goats" are goats.
            let is_counted = self.determiner_at(head).is_some();
            quantification = quantification.filter(|own| is_counted || own.is_negative);
            parts =
                self.modifiers(head, |node| node != members.parent() && node.index > head.index);
            // A big group of ants is no group of big ants.
            let own = head.children(&["amod"]).filter(|&word| !self.is_spent(word));
            parts.extend(own.map(|word| Term::leaf(Form::Phrase, Word::spanning(&[word, head]))));
            if head.is_word(&["lot", "plenty"]) && quantification.is_none() {
                let word = Word { text: "a lot of".into(), ..Word::of(head) };
                quantification = Some(Quantification {
                    quantifier: Quantifier::Plenty,
                    is_negative: false,
                    word,
                });
            }
            let inner = self.nominal(members);
            let Form::Nominal(quantifier) = inner.form() else { return inner };
            let word = Word::clone(inner.word());
            quantification.get_or_insert(Quantification { quantifier, is_negative: false, word });
            parts.splice(..0, inner.parts().iter().cloned());
        } else {
            parts.extend(self.description(head));
        }
        let bare = || Quantification {
            quantifier: Quantifier::Some,
            is_negative: false,
            word: Word::default(),
        };
        quantified(quantification.unwrap_or_else(bare), parts)
    }

    /// The noun after "of", where `head` only counts or gathers it.
    fn members<'a>(&self, head: Node<'a>) -> Option<Node<'a>> {
        let is_partitive =
            head.is_word(vocabulary::PARTITIVES) && head.child(&["compound"]).is_none();
        let counts = self.determiner_at(head).is_some() || matches!(head.key(), "some" | "any");
        let of = head.children(&["prep"]).find(|link| link.key() == "of")?;
        of.child(&["pobj"]).filter(|_| is_partitive || counts)
    }

    /// The properties that a noun and its modifiers stand for.
    fn description(&self, head: Node<'_>) -> Vec<Term> {
        let (noun, own) = self.noun(head);
        let is_free = |node: Node<'_>| !own.contains(&node);
        let mut parts = Vec::from_iter(noun);
        // From the noun outwards, since "former" has scope over all that follows it.
        for node in head.dependents().rev().filter(|&node| node.index < head.index && is_free(node))
        {
            if node.is(&["amod", "compound"]) && node.is_word(vocabulary::NON_INTERSECTIVE) {
                let own = head.children(&["prep"]).filter(|link| link.key() == "of");
                parts.extend(own.flat_map(|link| self.modifier(link)));
                parts = vec![Term::new(Form::Operator, Word::of(node), parts)];
            } else {
                parts.splice(..0, self.noun_modifier(node));
            }
        }
        let has_operator = parts.iter().any(|part| part.form() == Form::Operator);
        parts.extend(self.modifiers(head, |node| {
            node.index > head.index && is_free(node) && !(has_operator && node.key() == "of")
        }));
        parts
    }

    fn modifiers(&self, head: Node<'_>, keep: impl Fn(Node<'_>) -> bool) -> Vec<Term> {
        head.dependents()
            .filter(|&node| keep(node))
            .flat_map(|node| self.noun_modifier(node))
            .collect()
    }

    fn noun_modifier(&self, node: Node<'_>) -> Vec<Term> {
        match node.relation.as_str() {
            _ if is_punctuation(node) || self.is_spent(node) => Vec::new(),
            "predet" | "det" | "case" | "cc" | "preconj" => Vec::new(),
            "conj" if !node.is_verb() => Vec::new(),
            _ if node.key() == "only"
                && (node.is(&["advmod"]) || node.index == node.parent().extent().start) =>
            {
                Vec::new()
            }
            "poss" => {
                let word = Word { lemma: "of".into(), text: "'s".into(), ..Word::default() };
                vec![hoisted(Term::new(Form::Link, word, vec![self.nominal(node)]))]
            }
            "relcl" | "acl" | "conj" => self.relative(node),
            "advcl" if node.child(&["mark"]).is_some_and(|it| it.key() == "than") => {
                vec![self.adverbial(node)]
            }
            "amod" if node.index > node.head && node.is_verb() => self.relative(node),
            "appos" => match self.nominal(node) {
                other if other.form() == Form::Nominal(Quantifier::Some) => other.parts().to_vec(),
                _ => vec![phrase(node)],
            },
            _ => self.modifier(node),
        }
    }
}
